/* heap_pieces.h: the heap as a picture sees it: blocks and free chunks, one after another, each with its
 * state. A survey refers to the live machine, so it is valid only while the run stands still. */
#ifndef VIEW_STACK_HEAP_PIECES_H
#define VIEW_STACK_HEAP_PIECES_H

#include "machine/heap/free_list.h"
#include "machine/heap/roots.h"
#include "machine/observer.h"

typedef enum {
    PIECE_BLOCK,
    PIECE_CHUNK, /* of the free list */
    /* Cells that are neither: the other half under `copy`, a remainder that is too small for a fixed block,
     * and all free cells while a collector moves objects. */
    PIECE_IDLE,
} PieceKind;

/* What a collector, or the allocator, has to do with a piece at this moment. */
typedef enum {
    SIGN_NONE,
    SIGN_MARKED,
    SIGN_WILL_MOVE, /* compaction has chosen the address `link` for it */
    SIGN_COPIED,    /* its copy is at `link` */
    SIGN_SCAN,      /* Cheney's `scan` is here */
    SIGN_NEXT,      /* Cheney's `next` is here */
} PieceSign;

typedef struct {
    PieceKind kind;
    PieceSign sign;
    HeapAddress address;
    uint32_t size;
    HeapAddress link; /* see PieceSign */
    uint32_t count;   /* of references, under the collector `count`; of a chunk, its place in the free list */
    bool is_reachable;
} HeapPiece;

typedef VECTOR(HeapPiece) HeapPieces;

/* What a picture between two statements does not need, but a picture inside one does. */
typedef struct HeapProgress {
    Reference in_hand; /* the interpreter has just made or read it, and has not stored it yet */
    /* During a collection the references may be out of date. So this tells what was reachable at its start.
     */
    const bool *was_reached;
    HeapAddress planned_end; /* compaction has chosen new addresses for the blocks before this */
    HeapAddress scan;        /* or NO_ADDRESS */
} HeapProgress;

/* Call it for every event. What it keeps for a collection lives in the arena, which it clears. */
void heap_progress_notice(HeapProgress *progress, Arena *arena, const Event *event);

typedef struct {
    const Machine *machine;
    HeapProgress progress;
    Roots roots;
    const bool *is_reached; /* by the address of a block */
    Chunks free_list;       /* in its order */
    HeapPieces chunks;      /* in order of address */
} HeapSurvey;

/* Code with the environment `sp` stands at `point`. `progress` may be NULL if no collection is under way. */
HeapSurvey heap_survey(Arena *arena, const Machine *machine, const ProgramPoint *point, Cell *sp,
                       const HeapProgress *progress);

/* The piece that starts at this address. Past the end of the heap, its size is 0. */
HeapPiece heap_piece_at(const HeapSurvey *survey, HeapAddress address);
#define FOR_EACH_PIECE(survey, piece)                              \
    for (HeapPiece piece = heap_piece_at(survey, 0); (piece).size; \
         (piece) = heap_piece_at(survey, (piece).address + (piece).size))

/* How many references in the piece lead to an object. */
uint32_t heap_live_references(const HeapSurvey *survey, const HeapPiece *piece);

/* The first address of the upper half under `copy`; otherwise 0. */
HeapAddress heap_upper_half(const Heap *heap);
/* Whether objects are being moved, so that an address may lead to the wrong one. */
bool heap_is_moving(const Heap *heap);
/* Whether the collector looks at this cell of the stack. It takes a step for each root. */
bool heap_is_root(const HeapSurvey *survey, const Cell *cell);

#endif
