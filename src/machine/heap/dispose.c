#include "machine/heap/dispose.h"

#include <stdlib.h>

#include "machine/fault.h"
#include "machine/heap/allocate.h"
#include "machine/heap/collection.h"
#include "machine/heap/count.h"
#include "machine/heap/free_list.h"

static int compare_tombstones(const void *a, const void *b)
{
    Reference left = ((const Tombstone *)a)->object, right = ((const Tombstone *)b)->object;

    return (left > right) - (left < right);
}

static void keep_tombstone(void *context, Cell *cell)
{
    const Heap *heap = context;

    if (cell->integer == NONE_REFERENCE || heap_key_fits(heap, cell->integer))
        return;

    Tombstone *tombstone = bsearch(&(Tombstone){.object = cell->integer}, heap->tombstones.items,
                                   heap->tombstones.count, sizeof(Tombstone), compare_tombstones);
    if (tombstone)
        tombstone->is_needed = true;
}

/* Drops the tombstones to which nothing refers. The next search waits long enough to pay for this one. */
static void drop_tombstones(const EventOrigin *origin, Cell *sp)
{
    Heap *heap = &origin->machine->heap;
    Roots roots = roots_find(&heap->scratch, origin->machine, origin->point, sp);
    Tombstone *tombstones = heap->tombstones.items;
    size_t kept = 0;

    qsort(tombstones, heap->tombstones.count, sizeof *tombstones, compare_tombstones);
    references_visit_all(origin->machine, &roots, keep_tombstone, heap);
    for (size_t i = 0; i < heap->tombstones.count; i++) {
        if (tombstones[i].is_needed) {
            tombstones[kept] = tombstones[i];
            tombstones[kept++].is_needed = false;
        }
    }
    heap->tombstones.count = kept;
    heap->tombstone_limit = 2 * kept + (heap->size + roots.cells_searched) / 32;
    arena_clear(&heap->scratch);
}

static void free_and_lock(Heap *heap, HeapAddress block)
{
    /* The key is one more than the lock, and it must never be 0, which is the key of `none`. */
    heap->locks[block] = (heap->locks[block] + 1) % UINT32_MAX;
    free_blocks(heap, block, heap->sizes[block]);
}

static void bury(Machine *machine, HeapAddress block, Span place)
{
    Heap *heap = &machine->heap;

    PUSH(&heap->arena, heap->tombstones,
         (Tombstone){heap_reference(heap, block), object_site(heap, heap->cells + block), place, false});
    heap->spans_stored++;
    if (heap->counts_references)
        count_down_object(machine, block);
    free_and_lock(heap, block);
}

void heap_dispose(const EventOrigin *origin, Cell *sp, Reference reference)
{
    Heap *heap = &origin->machine->heap;
    HeapAddress block = reference_address(reference);

    heap_check_idle(origin, sp);
    if (heap->flags[block] & FLAG_IN_USE) {
        Diag *message =
            fault_message(origin, "the object cannot be disposed of now: its body or one of its "
                                  "procedures is running, or a formal holds an address inside it");

        diag_note(message, object_site(heap, heap->cells + block), "the object was made here");
        fault_throw(origin, sp, message, OUTCOME_FAULT);
    }
    if (heap->tombstones.count > heap->tombstone_limit)
        drop_tombstones(origin, sp);

    HeapStep step = heap_step(origin->machine, HEAP_DISPOSE, block);
    bury(origin->machine, block, origin->point->span);
    heap_tell(origin, sp, step);
}

void heap_dispose_of_classes(Machine *machine, size_t first_number)
{
    Heap *heap = &machine->heap;

    FOR_EACH_BLOCK (heap, block) {
        if (heap->cells[block].object.class_number >= first_number)
            free_and_lock(heap, block);
    }
}

const Tombstone *tombstone_find(const Heap *heap, Reference reference)
{
    for (size_t i = heap->tombstones.count; i-- > 0;) {
        if (heap->tombstones.items[i].object == reference)
            return &heap->tombstones.items[i];
    }
    return NULL;
}

void fault_dangling(const EventOrigin *origin, Cell *sp, Reference reference, Diag *message)
{
    const Tombstone *tombstone = tombstone_find(&origin->machine->heap, reference);

    if (tombstone) {
        diag_note(message, tombstone->made, "the object was made here");
        diag_note(message, tombstone->disposed, "the object was disposed of here");
    } else {
        diag_note(message, (Span){0}, "the object was disposed of when its class was forgotten");
    }
    fault_throw(origin, sp, message, OUTCOME_FAULT);
}
