#include "machine/heap/allocate.h"

#include <inttypes.h>

#include "machine/fault.h"
#include "machine/heap/collection.h"
#include "machine/heap/count.h"
#include "machine/heap/fit.h"
#include "machine/heap/free_list.h"
#include "machine/heap/names.h"

/* In a larger heap, a collection at each allocation would take hours. */
enum { LARGEST_STRESSED_HEAP = 4096 };

void heap_check_idle(const EventOrigin *origin, Cell *sp)
{
    if (origin->machine->registers.heap_is_frozen)
        fault(origin, sp, "the heap cannot be changed inside a statement; step to the next statement first");
}

static uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

/* Makes the space for blocks `wanted` cells large, or as large as the limit of memory allows. */
static void grow(const EventOrigin *origin, Cell *sp, uint64_t wanted)
{
    Machine *machine = origin->machine;
    Heap *heap = &machine->heap;
    uint32_t halves = heap->options.collector == COLLECT_COPY ? 2 : 1, old = heap->end - heap->start;
    uint32_t limit =
        heap_size_limit(machine, machine_stack_top(machine, sp, origin->point->scope->block->top).top);
    /* A part of the memory is left for the stack. */
    uint32_t most = (limit - limit / 16) / halves, space = wanted < most ? (uint32_t)wanted : most;

    if (space <= old)
        return;
    /* The upper half is about to start somewhere else, so the objects go to the lower half first. */
    if (heap->start)
        heap_collect(origin, sp);
    if (!heap_resize(machine, space * halves))
        return;
    heap->end = space;
    free_list_add(heap, old, space - old);
    heap_tell(origin, sp, (HeapStep){.kind = HEAP_GROW, .size = heap->size});
}

static _Noreturn void fault_full(const EventOrigin *origin, Cell *sp, uint64_t size)
{
    const Heap *heap = &origin->machine->heap;
    Chunks chunks = free_list_chunks(origin->machine->diags->arena, heap);
    uint32_t total = 0, largest = 0;

    for (size_t i = 0; i < chunks.count; i++) {
        total += chunks.items[i].size;
        largest = (uint32_t)larger(largest, chunks.items[i].size);
    }

    Diag *message =
        fault_message(origin,
                      "the heap has no room for a block of size %" PRIu64 ": the free total is %" PRIu32
                      ", and the largest free chunk has size %" PRIu32,
                      size, total, largest);
    if (!heap->options.chunks.count)
        diag_note(message, (Span){0}, "the heap cannot grow past the memory limit of %s, which %s sets",
                  fault_limit(origin), fault_limit_setter(origin));
    fault_throw(origin, sp, message, OUTCOME_LIMIT);
}

/* The heap also grows with the stack. Otherwise a deep recursion would be searched for roots again and again.
 */
static HeapAddress make_room(const EventOrigin *origin, Cell *sp, uint32_t size)
{
    Heap *heap = &origin->machine->heap;
    size_t searched = heap_collect(origin, sp);
    uint64_t space = heap->end - heap->start, wanted = larger(2 * ((uint64_t)heap->used + size), searched);
    bool may_grow = !heap->options.chunks.count;

    if (may_grow && (heap->used > space / 2 || searched > space))
        grow(origin, sp, larger(wanted, space + space / 2));

    HeapAddress block = fit_block(heap, size);
    if (block != NO_ADDRESS || !may_grow)
        return block;
    space = heap->end - heap->start;
    grow(origin, sp, larger(wanted, space + larger(size, space / 2)));
    return fit_block(heap, size);
}

/* Whatever keeps a reference or an address without a hold now fails at once. */
static void stress(const EventOrigin *origin, Cell *sp)
{
    heap_collect(origin, sp);
    if (!heap_resize(origin->machine, origin->machine->heap.size))
        failure_throw(origin->machine->memory, OUTCOME_NO_MEMORY);
}

HeapAddress heap_allocate(const EventOrigin *origin, Cell *sp, uint64_t size)
{
    Heap *heap = &origin->machine->heap;
    const HeapOptions *options = &heap->options;

    heap_check_idle(origin, sp);
    if (heap->counts_references)
        count_free_garbage(origin, sp);
    if (options->is_stressed && heap->size <= LARGEST_STRESSED_HEAP)
        stress(origin, sp);
    if (options->fit == FIT_FIXED && size > options->fixed_size)
        fault_throw(origin, sp,
                    fault_message(origin,
                                  "the object has size %" PRIu64 ", but every block has size %" PRIu32, size,
                                  options->fixed_size),
                    OUTCOME_LIMIT);
    if (size > HEAP_LIMIT)
        fault_full(origin, sp, size);

    uint32_t cells = options->fit == FIT_FIXED ? options->fixed_size : (uint32_t)size;
    HeapAddress block = fit_block(heap, cells);

    if (block == NO_ADDRESS)
        block = make_room(origin, sp, cells);
    if (block == NO_ADDRESS)
        fault_full(origin, sp, size);
    /* Until the caller fills it, it is a `block`, so that a failure leaves the heap in order. */
    heap->cells[block].object = (ObjectHeader){0};
    heap_name_new_object(heap, block);
    if (heap->counts_references)
        count_new_object(heap, block);
    return block;
}
