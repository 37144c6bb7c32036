/* cost.h: what each storage scheme costs. The program runs once under each, and an observer counts. */
#ifndef VIEW_COMPARE_COST_H
#define VIEW_COMPARE_COST_H

#include "session/compare.h"

typedef struct {
    uint64_t records;        /* with the program's */
    uint64_t link_cells;     /* written to make them, other than formals, results, locals and temporaries */
    uint64_t block_cells;    /* TOP cells that were written on entering a block */
    uint64_t links_followed; /* access links that were read */
    int64_t highest_top;
    uint64_t kept_records; /* that stayed in the heap at their return */
    uint64_t searches;     /* for a variable, through the records */
    uint64_t saves;        /* of the static cell of a name */
} Cost;

typedef struct {
    Comparison comparison;
    Cost *costs; /* one for each of its runs */
} CostTable;

/* The request's variants and watcher are not used. If its settings have a scheme that is not among the usual
 * ones, that scheme gets a row too. The outcome is as for compare_runs, and the table lives in the arena. */
Outcome count_costs(Arena *arena, CompareRequest request, CostTable *table);

/* Each adds whole lines to `out`, and works in its arena. */
void cost_text(Text *out, const CostTable *table);
void cost_json(Text *out, const CostTable *table);

#endif
