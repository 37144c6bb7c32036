/* caption.h: what to call each cell of a range. It reads no value, so it serves layouts as well as
 * snapshots. The text lives in the arena. */
#ifndef VIEW_STACK_CAPTION_H
#define VIEW_STACK_CAPTION_H

#include "machine/map.h"
#include "view/stack/snapshot.h"

/* The columns after which a name, or a quotation from the program, is cut short. */
enum { QUOTE_WIDTH = 64 };

/* A row with an empty value and no pointer. */
Row caption_row(Arena *arena, const CellRange *range, size_t index, const Language *language);
/* Just its name. If a part of the type `wanted` starts at the cell, it is the name of that whole part. */
const char *caption_name(Arena *arena, const CellRange *range, size_t index, const DataType *wanted);
const char *caption_identifier(Arena *arena, const char *identifier);
const char *caption_procedure(Arena *arena, const Procedure *procedure, const Language *language);
/* "block 3", or "block 3 (B4)" if it has a label. */
const char *caption_block(Arena *arena, const Scope *block, const Language *language);
/* The cells of a call that is still being prepared count as temporaries of the caller. Those of a
 * variable that is an array count as elements. */
Role caption_role(const CellRange *range);
/* "17", "H3" */
const char *caption_address(Arena *arena, int64_t address);
/* "3 cells" */
const char *caption_cells(Arena *arena, size_t count, const Language *language);
/* "line 12" */
const char *caption_line(Arena *arena, size_t line, const Language *language);
/* "a, b", or the one of them that is not empty. */
const char *caption_join(Arena *arena, const char *first, const char *second);

#endif
