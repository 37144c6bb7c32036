/* pieces.h: a record cut into runs of cells that each have one meaning. A million elements are one piece,
 * so a view can find or skip a cell without visiting the others. Pieces refer to the checked tree and the
 * live stack, and their vectors live in the caller's arena. */
#ifndef VIEW_STACK_PIECES_H
#define VIEW_STACK_PIECES_H

#include "machine/activation.h"
#include "view/labels.h"

typedef struct {
    Role role;
    int64_t address;
    size_t count;
    const Scope *block; /* or NULL */
    /* One for each cell of variables and temporaries; otherwise one for the whole piece, or none. */
    Symbol *const *symbols;
    /* What a formal holds, which for an unspecified one the actual decided. Elements have the type too. */
    Kind kind;
    Type type;
    const Cell *dope; /* of elements */
    bool is_pending;  /* it belongs to a call that is still evaluating its actuals */
} Piece;

typedef VECTOR(Piece) Pieces;

/* What is fixed before the run, for a record at `sp`: the cells before the blocks, and one block's own. */
void pieces_add_head(Arena *arena, Pieces *pieces, const Procedure *procedure, int64_t sp);
void pieces_add_block(Arena *arena, Pieces *pieces, const Scope *block, int64_t sp);
void pieces_add_owns(Arena *arena, Pieces *pieces, const SymbolList *owns);

/* A formal that has been filled in. */
Piece piece_of_formal(const Machine *machine, Symbol *const *formal, const Cell *record);

/* These give pieces in order of address. The first knows only the blocks that are open in `scope`. */
Pieces pieces_in_scope(Arena *arena, const Machine *machine, const Scope *scope, const Cell *record);
/* Every cell of the frame's record, up to and including `last`. */
Pieces pieces_of_frame(Arena *arena, const Machine *machine, const Activation *frame, const Cell *last);
Pieces pieces_of_statics(Arena *arena, const Machine *machine);

/* NULL if none of them has that cell. */
const Piece *pieces_find(const Pieces *pieces, int64_t address);
/* What the piece's cell with this index belongs to, or NULL. */
const Symbol *piece_symbol(const Piece *piece, size_t index);

/* The procedure whose record it is. For a REPL entry, that is the program. */
const Procedure *record_owner(const Scope *scope);

#endif
