/* contents.h: what a live cell holds, as text and as a pointer. Text lives in the arena. */
#ifndef VIEW_STACK_CONTENTS_H
#define VIEW_STACK_CONTENTS_H

#include "machine/map.h"
#include "view/stack/snapshot.h"

/* The cell's caption, with its value and what it points to. */
Row contents_row(Arena *arena, const Machine *machine, const CellRange *range, size_t index,
                 const Language *language);
/* Makes the row point to the target, which may be NULL. */
void contents_point(Arena *arena, const Machine *machine, Row *row, PointerKind pointer, const Cell *target,
                    const Language *language);
/* An actual parameter as it is written, or the name of the declaration that the code stands for. */
const char *contents_code(Arena *arena, const ClosureCode *code);

#endif
