/* Mark and sweep (McCarthy, 1960). First mark every block that the roots lead to. Then walk through the heap,
 * and free each block that has no mark. Nothing moves, so the free cells may be left in many small chunks.
 *
 * A marked block waits on a stack until its own references have been followed. So a long list needs no deep
 * recursion. That stack is a column of the table, and cannot overflow: a block enters it only once. */
#include "machine/heap/collection.h"

static inline void mark_object(void *context, Cell *cell)
{
    Collection *collection = context;
    Heap *heap = collection->heap;
    HeapAddress block = reference_address(cell->integer);

    if (!heap_key_fits(heap, cell->integer) || heap->flags[block] & FLAG_MARKED)
        return;
    heap->flags[block] |= FLAG_MARKED;
    heap->mark_stack[collection->unscanned++] = block;
    collection_tell(collection, HEAP_MARK, block);
}

static void mark_from_root(void *context, Cell *cell)
{
    Collection *collection = context;
    Heap *heap = collection->heap;

    mark_object(collection, cell);
    while (collection->unscanned) {
        HeapAddress block = heap->mark_stack[--collection->unscanned];

        object_visit(collection->machine, heap->cells + block, mark_object, collection);
    }
}

void mark(Collection *collection)
{
    collection_visit_roots(collection, mark_from_root);
}

static void sweep(Collection *collection)
{
    Heap *heap = collection->heap;
    /* Neighbours would merge in any case. It is faster to free them together, unless somebody is watching. */
    bool joins_neighbours = heap->options.fit != FIT_FIXED && !collection->is_observed;

    for (HeapAddress block, end = 0; (block = heap_next_block(heap, end)) != NO_ADDRESS;) {
        end = block + heap->sizes[block];
        if (heap->flags[block] & FLAG_MARKED) {
            heap->flags[block] &= (uint8_t)~FLAG_MARKED;
            collection_tell(collection, HEAP_KEEP, block);
            continue;
        }
        while (joins_neighbours && end < heap->size && heap->flags[end] == FLAG_BLOCK)
            end += heap->sizes[end];
        collection_free(collection, block, end);
    }
}

void mark_and_sweep(Collection *collection)
{
    mark(collection);
    sweep(collection);
}

void sweep_dynamic_arrays(Collection *collection)
{
    const Heap *heap = collection->heap;

    FOR_EACH_BLOCK (heap, block) {
        if (!object_class(collection->machine, heap->cells + block)->class->holds_elements)
            mark_from_root(collection, &(Cell){.integer = heap_reference(heap, block)});
    }
    mark_and_sweep(collection);
}
