/* marks.h: which cells of the stack have not been assigned to. The marks are kept only while the
 * tree has probes. Otherwise every cell counts as assigned, and so does every own variable. */
#ifndef MACHINE_MARKS_H
#define MACHINE_MARKS_H

#include "machine/machine.h"

bool is_unassigned(const Machine *machine, const Cell *cell);
void mark_unassigned(Machine *machine, const Cell *first, size_t count, bool unassigned);
void copy_with_marks(Machine *machine, Cell *to, const Cell *from, size_t count);

/* The value of the cell as text, or "?" if it is unassigned. A reference that dangles says so. */
const char *cell_text(Arena *arena, const Machine *machine, Type type, const Cell *cell);

#endif
