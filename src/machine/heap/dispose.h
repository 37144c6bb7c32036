/* dispose.h: freeing an object on the program's order, and explaining a reference that dangles after that. */
#ifndef MACHINE_HEAP_DISPOSE_H
#define MACHINE_HEAP_DISPOSE_H

#include "machine/machine.h"

/* The origin is the call of `dispose`. The reference has an object. It is a fault if that is in use. */
void heap_dispose(const EventOrigin *origin, Cell *sp, Reference reference);
/* Disposes of every object whose class has this number or a higher one, because these classes are about to be
 * forgotten. It leaves no tombstones, and it cannot fail. */
void heap_dispose_of_classes(Machine *machine, size_t first_number);

/* What is known of the object of a dangling reference. NULL if its class has been forgotten, or if the
 * reference stands in a cell that is not in use.
 * It takes a step for each tombstone. */
const Tombstone *tombstone_find(const Heap *heap, Reference reference);
/* Adds notes on where the object was made and disposed of, and throws. */
COLD _Noreturn void fault_dangling(const EventOrigin *origin, Cell *sp, Reference reference, Diag *message);

#endif
