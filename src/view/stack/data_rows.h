/* data_rows.h: the names and values of cells that belong to a variable with a DataType. Text lives in the
 * arena. */
#ifndef VIEW_STACK_DATA_ROWS_H
#define VIEW_STACK_DATA_ROWS_H

#include "view/stack/snapshot.h"

/* "t[1].key"; in an object of the heap, "key". With `wanted`, it names the whole part of that type. */
const char *data_cell_name(Arena *arena, const CellRange *range, size_t index, const DataType *wanted);
/* Makes the row of a cell stand for the whole part that holds the cell. */
void data_caption(Arena *arena, Row *row, const CellRange *range, size_t index, const Language *language);
void data_contents(Arena *arena, const Machine *machine, Row *row, const CellContents *contents,
                   const Language *language);

#endif
