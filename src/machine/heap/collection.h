/* collection.h: what the three tracing collectors share. Each has a file of its own. */
#ifndef MACHINE_HEAP_COLLECTION_H
#define MACHINE_HEAP_COLLECTION_H

#include "machine/heap/roots.h"
#include "machine/observer.h"

/* One run of a collector. */
typedef struct {
    Machine *machine;
    Heap *heap;
    const EventOrigin *origin; /* the `new` or the `collect` */
    Cell *sp;
    Roots roots;
    const Root *root; /* the one that is being visited, or NULL */
    bool is_observed;
    Outcome outcome;  /* what an observer has thrown; it is thrown again when the heap is in order */
    HeapAddress next; /* where a moving collector puts the next block */
    size_t unscanned; /* how many blocks are on the mark stack */
} Collection;

/* Runs the heap's collector, if that is one that traces. Returns how many cells it searched for roots. */
size_t heap_collect(const EventOrigin *origin, Cell *sp);

void mark_and_sweep(Collection *collection);
void mark_and_compact(Collection *collection);
void copy_to_other_half(Collection *collection);
/* Frees the dynamic arrays that neither a root nor any other kind of object leads to. */
void sweep_dynamic_arrays(Collection *collection);
/* Gives FLAG_MARKED to every block that the roots lead to. */
void mark(Collection *collection);

/* Calls visit(collection, cell) for each root that has an object, in order, and tells the observers of it. */
void collection_visit_roots(Collection *collection, ReferenceVisitor *visit);
/* The same for a second pass, which does not tell of the roots again. */
void collection_update_roots(Collection *collection, ReferenceVisitor *visit);
/* Changes the reference to the new address of its object, which is in heap->new_addresses. */
void collection_forward(Collection *collection, Cell *cell);

void collection_tell_observers(Collection *collection, HeapStep step);

/* A step that concerns the object in this block. */
ALWAYS_INLINE HeapStep heap_step(const Machine *machine, HeapStepKind kind, HeapAddress block)
{
    const Heap *heap = &machine->heap;

    return (HeapStep){.kind = kind,
                      .block = block,
                      .size = heap->sizes[block],
                      .class = object_class(machine, heap->cells + block)->class};
}

ALWAYS_INLINE void collection_tell(Collection *collection, HeapStepKind kind, HeapAddress block)
{
    if (UNLIKELY(collection->is_observed))
        collection_tell_observers(collection, heap_step(collection->machine, kind, block));
}

/* The object that was in `block` lies at `now`. Its new address is in heap->new_addresses. */
ALWAYS_INLINE void collection_tell_move(Collection *collection, HeapStepKind kind, HeapAddress block,
                                        HeapAddress now)
{
    if (LIKELY(!collection->is_observed))
        return;

    HeapStep step = heap_step(collection->machine, kind, now);
    step.block = block;
    step.to = collection->heap->new_addresses[block];
    collection_tell_observers(collection, step);
}

/* Frees the block, and the blocks after it up to `end`. */
void collection_free(Collection *collection, HeapAddress block, HeapAddress end);

/* For a step that is not part of a collection. */
void heap_tell(const EventOrigin *origin, Cell *sp, HeapStep step);

#endif
