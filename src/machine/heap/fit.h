/* fit.h: which free chunk serves a request. A block takes the low end of its chunk, unless the options say
 * otherwise. */
#ifndef MACHINE_HEAP_FIT_H
#define MACHINE_HEAP_FIT_H

#include "machine/heap/heap.h"

/* A block of `size` cells or more, by the heap's fit. NO_ADDRESS if no chunk can give it. */
HeapAddress fit_block(Heap *heap, uint32_t size);

/* First fit, for the usual case: the chunk that served the last request of this size still has room.
 * It never collects. Returns NO_ADDRESS if heap_allocate must do the work. */
ALWAYS_INLINE HeapAddress heap_allocate_quickly(Heap *heap, uint32_t size)
{
    if (UNLIKELY(size >= heap->quick_limit))
        return NO_ADDRESS;

    HeapAddress last = heap->first_fits[size];
    uint32_t *sizes = heap->sizes, chunk_size = sizes[last];

    if (UNLIKELY(!(heap->flags[last] & FLAG_CHUNK) || chunk_size <= size))
        return NO_ADDRESS;

    HeapAddress block = last + 1 - chunk_size;
    sizes[last] = chunk_size - size;
    sizes[block] = size;
    heap->used += size;
    heap->flags[block] |= FLAG_BLOCK;
    return block;
}

#endif
