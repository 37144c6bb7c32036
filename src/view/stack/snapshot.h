/* snapshot.h: the stack and the heap at one moment. Every picture is made from a snapshot: text, JSON, SVG
 * and the page. A snapshot and its text live in the caller's arena and refer to nothing else, so they outlive
 * the run. All text is valid UTF-8 on one line. Taking a snapshot visits each live record, but no folded
 * cell. */
#ifndef VIEW_STACK_SNAPSHOT_H
#define VIEW_STACK_SNAPSHOT_H

#include "machine/map.h"
#include "view/stack/heap_pieces.h"
#include "view/style.h"

/* One cell, or a fold that stands for `count` cells from `address` up. A text that is absent is "". */
typedef struct {
    int64_t address;
    size_t count;
    Role role;
    bool is_whole;           /* it stands for one value, such as a string, whatever its count */
    bool is_piece;           /* it stands for a whole piece of the heap */
    size_t block;            /* the number of its block; 0 is the procedure itself */
    const char *block_title; /* "block 3 (B4)" */

    /* These are the same in every language. */
    const char *name;  /* "n", "a[3]", "old SP"; every cell of x has the name "x" */
    const char *part;  /* which cell of that name it is: "code", "environment", "lower 1" */
    const char *owner; /* the procedure that declares an own variable */

    const char *label;  /* what a picture calls the cell: "老SP", "x environment" */
    const char *value;  /* "?" if nothing has been assigned; "… 90 cells …" in a fold */
    const char *note;   /* what sort of cell it is: "formal", "control link" */
    const char *detail; /* more about it: "by name, thunk" */

    bool is_dangling; /* its object has died; only in a memory of bytes does it still have a pointer */
    bool is_dead;     /* it is drawn only because such a pointer leads near it */
    PointerKind pointer;
    int64_t points_to;           /* it may lie in a fold, or in a record that is left out */
    const char *target;          /* the name of what is there: "fib #2", "a[3]" */
    const DataType *target_type; /* of what is there, or NULL. It is needed only to find that name. */
    const char *type;            /* in a layout, the name of its DataType; otherwise NULL */
} Row;

/* The one row of a free chunk, of idle cells or of a `block` has many cells too, but it hides nothing. */
static inline bool row_is_fold(const Row *row)
{
    return row->count > 1 && !row->is_piece && !row->is_whole;
}

/* In order of address. */
typedef VECTOR(Row) Rows;

typedef struct {
    const char *procedure;
    const char *title; /* "fib #2, level 1"; under --show, "fib(3)" */
    size_t level;
    bool is_active;                  /* not a record that is being made, nor an idle one of static storage */
    bool has_returned, is_reachable; /* a heap keeps a record after its return */
    bool is_dead;                    /* it has returned; see Row */
    size_t line;                     /* where its own code stands */
    int64_t first, sp, top; /* its first cell, the one that its SP points to, and the last one in use */
    int64_t access_link;    /* the SP of the record of the declaring procedure; -1 if it has none */
    size_t omitted;         /* how many records are left out between the one before and this one */
    Rows rows;              /* they reach up to the next record, so they include arrays and copies */
} Record;

/* An actual parameter or a switch list that is being evaluated. */
typedef struct {
    const char *formal, *text;
    size_t line;         /* of the text */
    int64_t environment; /* the SP that it runs with */
    int64_t above;       /* the SP of the record that was newest when it began */
} RunningThunk;

/* A block of the heap, or a free chunk. */
typedef struct {
    HeapPiece piece;
    const char *title;      /* if the heap, or one half of it, starts here: "heap, 64 cells" */
    const char *class_name; /* of a block */
    const char *name;       /* of its object, if --objects gives one; otherwise NULL */
    const char *mark;       /* what the table beside the heap says of it: "marked", "count 2" */
    size_t omitted;         /* how many pieces are left out between the one before and this one */
    Rows rows;              /* a chunk, and a `block`, have one row for all their cells */
    const char *area;       /* if it is no part of the heap, but an area below that: its key in JSON */
} ShownPiece;

/* It has no pieces if the program has no heap, or if the style does not show it. */
typedef struct {
    VECTOR(ShownPiece) pieces; /* in order of address */
    Chunks free_list;          /* in its own order */
    size_t omitted_chunks;     /* at the end of that list */
    uint32_t size;
    bool counts_references;
} ShownHeap;

/* After this many rows, a snapshot folds as it does for a person, whatever its style says. */
enum { SNAPSHOT_ROWS = 100000 };

typedef struct {
    SnapshotStyle style;
    const char *file;
    size_t line;
    int64_t sp, top;
    const char *sp_name, *top_name; /* "SP" and "TOP", or what the book calls them */
    size_t first_level;             /* the number of the program's level */
    size_t depth;                   /* the number of live records */
    bool has_stack;                 /* if not, there is no TOP, and the active records are marked */
    bool has_only_sp;               /* records in a heap have an SP, and static ones have none */
    bool has_bytes;         /* its addresses are positions (see style.h), and SP and TOP are fp and sp */
    VECTOR(Record) records; /* in order of address */
    Rows statics;           /* own variables, at negative addresses */
    Rows display; /* the one display of the machine, with levels for addresses; empty under other schemes */
    Rows results; /* those that lie in a register; see machine/results.h */
    ShownHeap heap;
    VECTOR(RunningThunk) thunks; /* oldest first */
    size_t omitted_thunks;       /* older than those */
    size_t ranges;               /* how many ranges of cells were visited; a measure of the cost */
} Snapshot;

/* Code with the environment `sp` stands at `point`: these are an event's origin->point and sp.
 * Between the entries of a REPL, give a point in the innermost kept scope, and machine->base. */
Snapshot *snapshot_take(Arena *arena, const Machine *machine, const ProgramPoint *point, Cell *sp,
                        SnapshotStyle style);

/* A program without a heap has no graph, so it gets the usual picture. */
static inline bool snapshot_is_graph(const Snapshot *snapshot)
{
    return snapshot->style.forms & FORM_GRAPH && snapshot->heap.pieces.count;
}

/* "SP = 8, TOP = 17", without what a worksheet asks for. */
const char *snapshot_registers(Arena *arena, const Snapshot *snapshot, const char *separator);
/* "SP", "TOP", both or "": the registers that point into the row. */
const char *snapshot_mark(Arena *arena, const Snapshot *snapshot, const Row *row);

#endif
