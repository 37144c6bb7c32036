/* rows.h: turns ranges of cells into rows, as a style asks.
 * It leaves out the cells that are not shown, folds long ranges, and empties the cells of a worksheet. */
#ifndef VIEW_STACK_ROWS_H
#define VIEW_STACK_ROWS_H

#include "machine/one_display.h"
#include "view/stack/shown.h"
#include "view/stack/snapshot.h"

typedef struct {
    Arena *arena; /* for the rows and their text */
    const SnapshotStyle *style;
    const ShownStack *stack;
    size_t made; /* the number of rows so far */
} RowMaker;

Rows rows_make(RowMaker *maker, const CellRanges *ranges);
/* One row for each entry. Its address is its level. */
Rows rows_of_display(RowMaker *maker, const OneDisplay *display, const Scheme *scheme);
/* The result register of the newest function, and of each older one that has assigned its result. */
Rows rows_of_results(RowMaker *maker);
/* Empties what --blank names in this row. */
void row_blank(Row *row, const SnapshotStyle *style);
/* All that stands beside the row: "formal, by reference → count". */
const char *row_remarks(Arena *arena, const Row *row);
/* The address as text, or "" in a worksheet that asks for it. */
const char *address_text(Arena *arena, const SnapshotStyle *style, int64_t address);

#endif
