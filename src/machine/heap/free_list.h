/* free_list.h: the free chunks of the heap.
 *
 * The free list is in address order, so the table already holds it. A book's program walks that list from its
 * start, which takes long when there are many small chunks. To skip them, a binary tree over the cards knows
 * the largest chunk that ends in each part of the heap. Its numbers may be too large; a search corrects them.
 *
 * A fixed block that is freed joins a second list, which comes first. Its first cell holds the link. */
#ifndef MACHINE_HEAP_FREE_LIST_H
#define MACHINE_HEAP_FREE_LIST_H

#include "machine/heap/heap.h"

typedef struct {
    HeapAddress address;
    uint32_t size;
} Chunk;

typedef VECTOR(Chunk) Chunks;

/* The last cell of the first chunk that has `size` cells or more, and ends at `from` or later.
 * NO_ADDRESS if there is none. */
HeapAddress free_list_find(Heap *heap, HeapAddress from, uint32_t size);
/* No chunk is larger than this. */
uint32_t free_list_bound(const Heap *heap);
/* The cells become a chunk, and merge with the chunks on both sides. */
void free_list_add(Heap *heap, HeapAddress address, uint32_t size);
/* Frees one block or, if blocks can merge, several that follow each other. */
void free_blocks(Heap *heap, HeapAddress first, uint32_t size);

/* Makes the list anew from the gaps between the blocks. */
void free_list_rebuild(Heap *heap);
/* Makes only the tree anew. */
void free_list_index(Heap *heap);

/* The whole list, in its order. Under FIT_FIXED, each item is one block. */
Chunks free_list_chunks(Arena *arena, const Heap *heap);

#endif
