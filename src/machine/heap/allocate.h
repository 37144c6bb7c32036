/* allocate.h: taking a block from the heap, with the help of the collector, or by making the heap larger. */
#ifndef MACHINE_HEAP_ALLOCATE_H
#define MACHINE_HEAP_ALLOCATE_H

#include "machine/machine.h"

/* A block of `size` cells or more. If there is none, it ends the run. Objects may move (see heap.h).
 * The caller must fill the first cell, the references and the dope vectors before anything else happens. */
HeapAddress heap_allocate(const EventOrigin *origin, Cell *sp, uint64_t size);

/* Faults if the program may not change the heap now: the debugger has stopped inside a statement. */
void heap_check_idle(const EventOrigin *origin, Cell *sp);

#endif
