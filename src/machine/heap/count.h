/* count.h: reference counting. Nothing here is called unless heap->counts_references is set. */
#ifndef MACHINE_HEAP_COUNT_H
#define MACHINE_HEAP_COUNT_H

#include "machine/machine.h"

/* A reference has been stored, or has been lost. It may be `none`, or dangle, or be any pointer. */
void count_up(Heap *heap, Reference reference);
void count_down(Heap *heap, Reference reference);
void count_down_cells(Heap *heap, const Cell *first, size_t count);
/* All the pointers in `count` variables of this type. */
void count_up_data(Heap *heap, const DataType *type, Cell *first, size_t count);
void count_down_data(Heap *heap, const DataType *type, Cell *first, size_t count);
/* The variables and arrays of a block that is being left. */
void count_down_block(Heap *heap, const Scope *block, const Cell *record);
/* The attributes of an object that is being freed. */
void count_down_object(Machine *machine, HeapAddress block);

/* The cell is about to get this reference. */
void count_assignment(Heap *heap, const Cell *cell, Reference reference);
/* The same for all the elements of an array, which are about to get those of another. */
void count_copy(Heap *heap, const Cell *to_dope, const Cell *from_dope);
/* Nothing refers to a new object yet. */
void count_new_object(Heap *heap, HeapAddress block);

/* Frees the objects whose count is 0. Call it only where a collector could run. */
void count_free_garbage(const EventOrigin *origin, Cell *sp);
/* Counts all references from the start. The prompt needs that after it has forgotten some variables. */
void count_again(const EventOrigin *origin, Cell *sp);

#endif
