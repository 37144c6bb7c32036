/* Copying (Cheney, 1970). Objects live in one half of the heap. A collection copies those that the roots lead
 * to into the other half, and then the halves change roles. The garbage is never looked at.
 *
 *     the other half:  | copied and scanned | copied, not scanned | free ...
 *                                           scan                  next
 *
 * The copies between `scan` and `next` still refer to the old half. They are the queue of a breadth-first
 * search, so no stack is needed. An old block remembers where its copy is: it has been forwarded. */
#include <string.h>

#include "machine/heap/collection.h"
#include "machine/heap/free_list.h"

static void forward(void *context, Cell *cell)
{
    Collection *collection = context;
    Heap *heap = collection->heap;
    HeapAddress block = reference_address(cell->integer);

    if (!heap_key_fits(heap, cell->integer))
        return;
    if (!(heap->flags[block] & FLAG_MARKED)) {
        object_move(collection->machine, block, collection->next);
        heap->flags[block] |= FLAG_MARKED;
        heap->new_addresses[block] = collection->next;
        collection->next += heap->sizes[block];
        collection_tell_move(collection, HEAP_MOVE, block, block);
    }
    collection_forward(collection, cell);
}

/* The collector has no need to do this. It is only for those who watch. */
static void tell_of_garbage(Collection *collection)
{
    const Heap *heap = collection->heap;

    FOR_EACH_BLOCK (heap, block) {
        if (block >= heap->start && block < heap->end && !(heap->flags[block] & FLAG_MARKED))
            collection_tell(collection, HEAP_ABANDON, block);
    }
}

void copy_to_other_half(Collection *collection)
{
    Heap *heap = collection->heap;
    uint32_t half = heap->end - heap->start;
    HeapAddress other_half = heap->start == 0 ? half : 0;

    collection->next = other_half;
    collection_visit_roots(collection, forward);
    for (HeapAddress scan = other_half; scan < collection->next; scan += heap->sizes[scan]) {
        collection_tell(collection, HEAP_SCAN, scan);
        object_visit(collection->machine, heap->cells + scan, forward, collection);
    }
    if (collection->is_observed)
        tell_of_garbage(collection);
    memset(heap->flags + heap->start, 0, half);
    heap->start = other_half;
    heap->end = other_half + half;
    free_list_rebuild(heap);
}
