/* shown.h: which records a picture shows, and what it calls each of them.
 * The result refers to the live machine, so it is valid only while the run stands still. */
#ifndef VIEW_STACK_SHOWN_H
#define VIEW_STACK_SHOWN_H

#include "machine/map.h"
#include "view/stack/heap_pieces.h"
#include "view/style.h"

typedef struct {
    const Procedure *procedure;
    const ProgramPoint
        *point; /* where its own code stands; NULL if static storage has it and it is not active */
    int64_t first, sp, top;
    bool is_pending;                   /* its caller is still making it */
    const struct KeptRecord *returned; /* in a heap: its call has returned, */
    bool is_garbage;                   /* and nothing reaches it */
    size_t omitted;                    /* the number of records that are left out just below it */
    /* Among the live records with this procedure's name, the oldest is number 1. It is 0 for the only one. */
    size_t number;
    const char *name; /* "fib", "fib #2"; under --show, "fib(3)" */
    CellRanges ranges;
} ShownRecord;

typedef struct {
    const Machine *machine;
    VECTOR(ShownRecord) records; /* in order of address */
    CellRanges statics;
    int64_t sp, top; /* the registers */
    size_t depth;    /* the number of live records */
    HeapSurvey heap; /* if the machine has one */
} ShownStack;

/* The names live in `arena`, and the rest in `scratch`. */
ShownStack shown_stack(Arena *arena, Arena *scratch, const Machine *machine, const ProgramPoint *point,
                       Cell *sp, const SnapshotStyle *style);

/* The record that holds the address, or NULL if that record is not shown. */
const ShownRecord *shown_record_at(const ShownStack *stack, int64_t address);
/* "a[3]", "H3.next", or "n in fib #2" where the name alone would not say which cell it is.
 * It is "" if the cell is not shown. */
const char *shown_cell_name(Arena *arena, const ShownStack *stack, int64_t address, const DataType *wanted,
                            const Language *language);

#endif
