/* names.h: the names that an exercise gives to its objects (--objects=A,B,C).
 *
 * The first object that is made gets the first name, and so on. heap->named has the block of each. A name
 * follows its object when that moves. It outlasts the object until the block is used again, so a view can say
 * what was freed. */
#ifndef MACHINE_HEAP_NAMES_H
#define MACHINE_HEAP_NAMES_H

#include "machine/heap/heap.h"

void heap_name_new_object(Heap *heap, HeapAddress block);
void heap_move_name(Heap *heap, HeapAddress from, HeapAddress to);

/* NULL if the object in this block has no name. */
const char *heap_object_name(const Heap *heap, HeapAddress block);
/* Its name, or else its address: "H3". */
const char *heap_block_text(Arena *arena, const Heap *heap, HeapAddress block);
/* The same, or "none", or "H3 (dangling)". */
const char *reference_text(Arena *arena, const Heap *heap, Reference reference);

#endif
