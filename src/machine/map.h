/* map.h: the one map of what every cell holds. Views and the debugger read the stack only through it.
 *
 * The map cuts a record into ranges of cells that each have one meaning. A million array elements are one
 * range, so a reader can find or skip a cell without visiting the others. Ranges refer to the checked program
 * and to the live stack. Their vectors live in the caller's arena. */
#ifndef MACHINE_MAP_H
#define MACHINE_MAP_H

#include "machine/activation.h"
#include "machine/data_parts.h"
#include "machine/pointer.h"

typedef enum {
    ROLE_TOP,
    ROLE_OLD_SP,
    ROLE_RETURN,
    ROLE_GLOBAL_DISPLAY,
    ROLE_OLD_TOP,
    ROLE_STATE,
    ROLE_PARAMETER_COUNT, /* of the parameters */
    ROLE_FORMAL,
    ROLE_DISPLAY,
    ROLE_ACCESS,
    ROLE_SAVED_DISPLAY,
    ROLE_SEARCH_LINK,
    ROLE_RESULT,
    ROLE_LOCAL,
    ROLE_DOPE,
    ROLE_TEMPORARY,
    ROLE_ELEMENT,
    ROLE_CLASS, /* the first cell of an object */
    ROLE_FREE,  /* in the heap */
    ROLE_UNUSED,
} Role;

typedef struct {
    Role role;
    int64_t address;
    size_t count;
    const Scope *block; /* NULL if the cells belong to the procedure itself, and for own variables */
    /* One for each cell of variables and temporaries; otherwise one for the whole range; or NULL. */
    Symbol *const *symbols;
    /* What a formal holds. For an unspecified one, the actual has decided that. Elements have the type too.
     */
    Kind kind;
    Type type;
    const DataType *datatype;       /* if it is not NULL, the range is one variable of this type */
    const SourceLanguage *language; /* of that type */
    const Cell *live;               /* its first cell, if that holds something */
    const Cell *dope;               /* of elements */
    /* The cells belong to a call that has not begun yet. Those that are not filled have ROLE_TEMPORARY. */
    bool is_pending;
    size_t unfilled;    /* how many of its last cells the steps of that call have not reached yet */
    const char *label;  /* what the book or the language calls this part of a record; NULL for the usual */
    size_t first_level; /* of a display: the number of its first entry */
    /* Under shallow access: the cell saves a value, or is the static cell of a name. That value belongs to
     * the symbol in `owner`, which is NULL if there is none. */
    bool is_saved, is_name_cell;
    const Cell *owner;
    bool is_in_heap; /* the address counts from H0 */
} CellRange;

typedef VECTOR(CellRange) CellRanges;

/* What is known before the run, for a record at the address `sp`. */

/* All but the blocks, in order of address. The `temporaries` part is one range without symbols. */
void map_add_parts(Arena *arena, CellRanges *ranges, const Procedure *procedure, int64_t sp);
/* The cells of one block, without those of its inner blocks. */
void map_add_block(Arena *arena, CellRanges *ranges, const Scope *block, int64_t sp);
void map_add_owns(Arena *arena, CellRanges *ranges, const SymbolList *owns);

/* An object at this address of the heap, without the elements of its arrays. */
void map_add_object(Arena *arena, CellRanges *ranges, const Class *class, HeapAddress block);

/* What is known during the run. Each list is in order of address. */

/* The record with the blocks that are open in `scope`, their array elements, the copies of its actuals, and
 * the register for its result. */
CellRanges map_scope(Arena *arena, const Machine *machine, const Scope *scope, const Cell *record);
/* Every cell of the activation, up to and including `last` (see activation_top). */
CellRanges map_activation(Arena *arena, const Machine *machine, const Activation *activation,
                          const Cell *last);
/* A record that is being made, as far as it lies at or below `last`. */
CellRanges map_pending_call(Arena *arena, const Machine *machine, const PendingCall *call, const Cell *last);
/* The register that holds the result of a live call; see results.h. */
CellRange map_result_register(const Machine *machine, const Procedure *function, const Cell *record);
/* Under static storage: the record of one of machine->declared.procedures, active or not, with all its
 * blocks. An entry at the prompt gives only the cells that it added to the program's record. */
CellRanges map_static_record(Arena *arena, const Machine *machine, const Procedure *procedure);
/* A block of the heap. All the cells of a `block`, and a remainder that went with an object, have
 * ROLE_UNUSED. */
CellRanges map_object(Arena *arena, const Machine *machine, HeapAddress block);
CellRanges map_owns(Arena *arena, const Machine *machine);
/* Under static storage, the array that has this dope vector; otherwise NULL. */
const Symbol *map_fixed_array(const Machine *machine, const Cell *dope);
/* A formal that has been filled. Under shallow access, the range is where its value is now. */
CellRange map_formal(const Machine *machine, Symbol *const *formal, const Cell *record);

/* NULL if none of the ranges has that cell. */
const CellRange *map_find(const CellRanges *ranges, int64_t address);

/* One cell of a range, by its index from 0. */

static inline Cell *range_cell(const Machine *machine, const CellRange *range, size_t index)
{
    return (range->is_in_heap ? machine->heap.cells : machine->base) + range->address + index;
}

/* What the cell belongs to, or NULL. */
const Symbol *range_symbol(const CellRange *range, size_t index);

/* Whether the cell is part of a value that has a DataType. */
bool range_has_data(const CellRange *range, size_t index);
/* The part that holds such a cell. Its offset counts from the start of the range. */
DataPart range_part(const CellRange *range, size_t index, PartQuery query);

typedef enum {
    FORMAL_VALUE,
    FORMAL_ADDRESS, /* of the actual variable */
    FORMAL_CODE,
    FORMAL_ENVIRONMENT,
    FORMAL_DOPE, /* the address of a dope vector */
    FORMAL_STRING,
    FORMAL_SPARE, /* an unspecified formal does not need this cell for its actual */
} FormalCell;

FormalCell formal_cell(const CellRange *formal, size_t index);
/* The formal's cell that holds this, or NULL. */
Cell *formal_find_cell(const Machine *machine, const CellRange *formal, FormalCell wanted);

/* The references that the formal has for itself: its value, or the elements of its copy of an array. */
Cell *formal_references(const Machine *machine, const CellRange *formal, size_t *count);

/* Calls `visit` for each pointer that the range itself holds, in a value that has a DataType. */
void range_visit_pointers(const Machine *machine, const CellRange *range, ReferenceVisitor *visit,
                          void *context);

/* What an address is for. */
typedef enum {
    POINTER_NONE,
    POINTER_TOP,         /* a TOP, or the old TOP */
    POINTER_CONTROL,     /* old SP */
    POINTER_DISPLAY,     /* a display entry, saved or not, or the access link */
    POINTER_COPIED_FROM, /* the global display */
    POINTER_SEARCH,      /* the search link */
    POINTER_ENVIRONMENT, /* of a thunk, procedure, label or switch */
    POINTER_DATA,        /* to a variable, a dope vector or the elements */
    POINTER_REFERENCE,   /* to an object */
} PointerKind;

typedef struct {
    enum {
        HOLDS_NOTHING, /* the cell is not in use */
        HOLDS_UNASSIGNED,
        HOLDS_VALUE,   /* of `type` */
        HOLDS_ADDRESS, /* `target`, which may be NULL */
        HOLDS_CODE,    /* cell->code, which is NULL once a formal called by need has its value */
        HOLDS_CLASS,
        HOLDS_DATA,   /* `part`, which starts at `cell`. The cell that was asked for is `within` it. */
        HOLDS_RETURN, /* cell->point, which is NULL in the program's record */
    } what;
    Cell *cell;
    Type type;
    PointerKind pointer;
    const Cell *target;
    DataPart part;
    size_t within;
} CellContents;

CellContents range_contents(const Machine *machine, const CellRange *range, size_t index);

#endif
