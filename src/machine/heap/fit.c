/* Each fit gives the last cell of the chunk that it chooses, or NO_ADDRESS. */
#include "machine/heap/fit.h"

#include "machine/heap/free_list.h"

static HeapAddress first_fit(Heap *heap, uint32_t size)
{
    if (size >= SMALL_BLOCK)
        return free_list_find(heap, 0, size);

    HeapAddress last = free_list_find(heap, heap->first_fits[size], size);
    if (last != NO_ADDRESS)
        heap->first_fits[size] = last;
    return last;
}

static HeapAddress next_fit(Heap *heap, uint32_t size)
{
    HeapAddress last = free_list_find(heap, heap->rover, size);

    return last != NO_ADDRESS ? last : first_fit(heap, size);
}

static HeapAddress best_fit(Heap *heap, uint32_t size)
{
    HeapAddress best = first_fit(heap, size);

    for (HeapAddress last = best; last != NO_ADDRESS; last = free_list_find(heap, last + 1, size)) {
        if (heap->sizes[last] == size)
            return last;
        if (heap->sizes[last] < heap->sizes[best])
            best = last;
    }
    return best;
}

/* A search that fails makes the bound smaller. */
static HeapAddress worst_fit(Heap *heap, uint32_t size)
{
    HeapAddress last = NO_ADDRESS;

    while (last == NO_ADDRESS && free_list_bound(heap) >= size)
        last = free_list_find(heap, 0, free_list_bound(heap));
    return last;
}

/* The remainder gets another last cell, so it enters the free list anew. */
static HeapAddress split_high_end(Heap *heap, HeapAddress last, uint32_t size, uint32_t remainder)
{
    HeapAddress block = last + 1 - size;

    heap->flags[last] &= FLAG_BORDER;
    heap_describe_block(heap, block, size);
    free_list_add(heap, block - remainder, remainder);
    heap->used += size;
    heap->rover = block - 1;
    return block;
}

/* A remainder of fewer than `min_chunk` cells goes with the block. */
static HeapAddress split(Heap *heap, HeapAddress last, uint32_t size, uint32_t min_chunk)
{
    if (last == NO_ADDRESS)
        return NO_ADDRESS;

    HeapAddress block = last + 1 - heap->sizes[last];
    uint32_t remainder = heap->sizes[last] - size;

    if (remainder && remainder >= min_chunk) {
        if (heap->options.takes_high_end && heap->options.fit != FIT_FIXED)
            return split_high_end(heap, last, size, remainder);
        heap->sizes[last] = remainder;
    } else {
        heap->flags[last] &= FLAG_BORDER;
        size += remainder;
    }
    heap_describe_block(heap, block, size);
    heap->used += size;
    heap->rover = block + size;
    return block;
}

/* The blocks that were freed come first. The others have never been used, and are cut when they are needed.
 */
static HeapAddress fixed_block(Heap *heap, uint32_t size)
{
    HeapAddress block = heap->recycled;

    if (block == NO_ADDRESS)
        return split(heap, first_fit(heap, size), size, 1);
    heap->recycled = (HeapAddress)heap->cells[block].integer;
    heap_describe_block(heap, block, size);
    heap->used += size;
    return block;
}

HeapAddress fit_block(Heap *heap, uint32_t size)
{
    const HeapOptions *options = &heap->options;

    switch (options->fit) {
    case FIT_FIRST: return split(heap, first_fit(heap, size), size, options->min_chunk);
    case FIT_NEXT: return split(heap, next_fit(heap, size), size, options->min_chunk);
    case FIT_BEST: return split(heap, best_fit(heap, size), size, options->min_chunk);
    case FIT_WORST: return split(heap, worst_fit(heap, size), size, options->min_chunk);
    case FIT_FIXED: break;
    }
    return size <= options->fixed_size ? fixed_block(heap, options->fixed_size) : NO_ADDRESS;
}
