/* Mark and compact (the method of LISP 2). The marked blocks slide down to H0 and keep their order, so all
 * the free cells become one chunk. After marking, it takes three passes:
 *
 *     1. Give each marked block its new address. The other blocks are garbage.
 *     2. Change every reference, in the roots and in the blocks, to the new address of its object.
 *     3. Move the blocks.
 *
 * The references are changed before anything moves, because the new address is found at the old one. */
#include <string.h>

#include "machine/heap/collection.h"
#include "machine/heap/free_list.h"

static void compute_addresses(Collection *collection)
{
    Heap *heap = collection->heap;

    FOR_EACH_BLOCK (heap, block) {
        if (heap->flags[block] & FLAG_MARKED) {
            heap->new_addresses[block] = collection->next;
            collection->next += heap->sizes[block];
            collection_tell_move(collection, HEAP_PLAN, block, block);
        } else {
            collection_free(collection, block, block + heap->sizes[block]);
        }
    }
}

static void update_reference(void *context, Cell *cell)
{
    Collection *collection = context;

    if (heap_key_fits(collection->heap, cell->integer))
        collection_forward(collection, cell);
}

static void update_references(Collection *collection)
{
    collection_update_roots(collection, update_reference);
    FOR_EACH_BLOCK (collection->heap, block)
        object_visit(collection->machine, collection->heap->cells + block, update_reference, collection);
}

static void move_blocks(Collection *collection)
{
    Heap *heap = collection->heap;

    FOR_EACH_BLOCK (heap, block) {
        HeapAddress to = heap->new_addresses[block];
        uint32_t size = heap->sizes[block], left_behind = block - to < size ? block - to : size;

        heap->flags[block] &= (uint8_t)~FLAG_MARKED;
        if (to == block)
            continue;
        object_move(collection->machine, block, to);
        memset(heap->flags + block + size - left_behind, 0, left_behind);
        collection_tell_move(collection, HEAP_MOVE, block, to);
    }
}

void mark_and_compact(Collection *collection)
{
    mark(collection);
    compute_addresses(collection);
    update_references(collection);
    move_blocks(collection);
    free_list_rebuild(collection->heap);
}
