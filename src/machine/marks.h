/* marks.h: which cells of the stack have not been assigned to. Kept only while the tree has probes;
 * otherwise, and in the static area, every cell counts as assigned. */
#ifndef MACHINE_MARKS_H
#define MACHINE_MARKS_H

#include "machine/machine.h"

bool is_unassigned(const Machine *machine, const Cell *cell);
void mark_unassigned(Machine *machine, const Cell *first, size_t count, bool unassigned);

#endif
