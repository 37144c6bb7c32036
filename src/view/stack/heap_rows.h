/* heap_rows.h: the heap's part of a snapshot. It chooses the pieces that are shown, and makes their rows. */
#ifndef VIEW_STACK_HEAP_ROWS_H
#define VIEW_STACK_HEAP_ROWS_H

#include "view/stack/rows.h"

/* The snapshot must have its records already, because the objects that they refer to are not left out. */
void heap_rows_add(const RowMaker *maker, Arena *scratch, Snapshot *snapshot);
/* "3 at H6, 12 at H20", and how many more there are. */
const char *heap_free_list_text(Arena *arena, Chunks chunks, size_t omitted, bool has_bytes,
                                const Language *language);

#endif
