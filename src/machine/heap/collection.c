#include "machine/heap/collection.h"

#include "machine/heap/free_list.h"

void heap_tell(const EventOrigin *origin, Cell *sp, HeapStep step)
{
    if (origin->machine->is_probed)
        machine_tell(&(Event){.kind = EVENT_HEAP, .origin = origin, .sp = sp, .heap_step = &step});
}

typedef struct {
    const Collection *collection;
    HeapStep step;
} Report;

static void report(void *context)
{
    const Report *report = context;

    heap_tell(report->collection->origin, report->collection->sp, report->step);
}

/* An observer may end the run. The collection is finished first, because the prompt goes on with this heap.
 */
void collection_tell_observers(Collection *collection, HeapStep step)
{
    if (!collection->is_observed)
        return;
    collection->outcome = failure_catch(collection->machine->memory, report, &(Report){collection, step});
    collection->machine->registers.heap_is_frozen = false;
    collection->is_observed = collection->outcome == OUTCOME_DONE;
}

typedef struct {
    Collection *collection;
    ReferenceVisitor *visit;
    bool tells;
} RootVisit;

static void visit_root(void *context, Cell *cell)
{
    const RootVisit *roots = context;
    Collection *collection = roots->collection;

    if (!heap_key_fits(collection->heap, cell->integer))
        return;
    if (roots->tells && collection->is_observed) {
        HeapStep step = heap_step(collection->machine, HEAP_ROOT, reference_address(cell->integer));

        step.cell = cell;
        step.root = collection->root;
        collection_tell_observers(collection, step);
    }
    roots->visit(collection, cell);
}

static void visit_roots(Collection *collection, ReferenceVisitor *visit, bool tells)
{
    for (size_t i = 0; i < collection->roots.list.count; i++) {
        const Root *root = collection->root = &collection->roots.list.items[i];

        for (Cell *cell = root->first; cell < root->first + root->count; cell++)
            pointer_visit(collection->heap, cell, visit_root, &(RootVisit){collection, visit, tells});
    }
    collection->root = NULL;
}

void collection_visit_roots(Collection *collection, ReferenceVisitor *visit)
{
    visit_roots(collection, visit, true);
}

void collection_update_roots(Collection *collection, ReferenceVisitor *visit)
{
    visit_roots(collection, visit, false);
}

void collection_forward(Collection *collection, Cell *cell)
{
    Heap *heap = collection->heap;
    const Root *root = collection->root;
    HeapAddress from = reference_address(cell->integer), to = heap->new_addresses[from];

    cell->integer = heap_reference(heap, to);
    if (root && root->address)
        *root->address += (ptrdiff_t)to - (ptrdiff_t)from;
    if (UNLIKELY(collection->is_observed) && to != from)
        collection_tell_observers(
            collection,
            (HeapStep){.kind = HEAP_FORWARD, .block = from, .to = to, .cell = cell, .root = root});
}

void collection_free(Collection *collection, HeapAddress block, HeapAddress end)
{
    HeapStep step = heap_step(collection->machine, HEAP_SWEEP, block);

    free_blocks(collection->heap, block, end - block);
    collection_tell_observers(collection, step);
}

size_t heap_collect(const EventOrigin *origin, Cell *sp)
{
    Machine *machine = origin->machine;
    Heap *heap = &machine->heap;
    Collection collection = {machine, heap, origin, sp,
                             .is_observed = machine->is_probed && machine->observers};
    bool frees_only_arrays = heap->options.collector == COLLECT_NONE && heap->has_dynamic_arrays;

    if (!collector_traces(heap->options.collector) && !frees_only_arrays)
        return 0;
    arena_clear(&heap->scratch);
    collection.roots = roots_find(&heap->scratch, machine, origin->point, sp);

    uint32_t used = heap->used;
    heap->is_collecting = true;
    heap->collections += !frees_only_arrays;
    collection.is_observed = collection.is_observed && !frees_only_arrays;
    collection_tell_observers(&collection, (HeapStep){.kind = HEAP_COLLECT, .size = used});
    if (heap->options.collector == COLLECT_COPY)
        copy_to_other_half(&collection);
    else if (heap->options.collector == COLLECT_COMPACT)
        mark_and_compact(&collection);
    else if (frees_only_arrays)
        sweep_dynamic_arrays(&collection);
    else
        mark_and_sweep(&collection);
    heap->is_collecting = false;
    collection_tell_observers(&collection, (HeapStep){.kind = HEAP_COLLECTED, .size = used - heap->used});
    arena_clear(&heap->scratch);
    if (collection.outcome != OUTCOME_DONE)
        failure_throw(machine->memory, collection.outcome);
    return collection.roots.cells_searched;
}
