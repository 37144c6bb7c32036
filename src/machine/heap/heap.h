/* heap.h: the cells in which objects live, and the table beside them.
 *
 * The heap is cut into blocks, which hold objects, and free chunks. The table has a row for each cell:
 *
 *                   H0      H1    H2     H3   H4   H5   H6      H7    H8
 *         cells   | class | key | next |    |    |    | class | key | next |
 *         flags     BLOCK                         CHUNK BLOCK
 *         sizes     3                             3     3
 *
 * A block is described at its first cell. A chunk is described at its last cell, which stays the same when a
 * block is cut from the low end.
 *
 * Locks and keys
 *
 * Each address has a lock, which is a number. A reference holds an address and the key for that lock. To
 * dispose of an object changes the lock. So every old reference to it is known to dangle, also after the
 * cells have been given out again. A lock repeats only after 2^32 - 1 objects have been disposed of at one
 * address. `none` has a key that fits no lock, so one comparison checks a reference before its use.
 *
 * What may move
 *
 * Any allocation may run a collector, and any call may allocate. A collector changes the references that it
 * knows of, and a heap that grows moves to other memory. So C code that keeps a reference, or the address of
 * a cell of the heap, over an allocation or a call must hold it (see holds.h). */
#ifndef MACHINE_HEAP_HEAP_H
#define MACHINE_HEAP_HEAP_H

#include "machine/frames.h"
#include "machine/heap/options.h"

/* A number of cells from H0. */
typedef uint32_t HeapAddress;
#define NO_ADDRESS UINT32_MAX

/* The key in the high half, and the address in the low half. A cell holds it as an integer. */
typedef int64_t Reference;
enum { NONE_REFERENCE = 0 };

enum {
    FLAG_BLOCK = 1,       /* the first cell of a block */
    FLAG_CHUNK = 2,       /* the last cell of a free chunk */
    FLAG_BORDER = 4,      /* the first cell of a chunk of --heap=N,N; nothing merges across it */
    FLAG_MARKED = 8,      /* the collector has reached the block; under `copy`, it has been forwarded */
    FLAG_IN_USE = 16,     /* the object may not be disposed of */
    FLAG_UNASSIGNED = 32, /* see machine/marks.h */
    FLAG_SHARED = 64,     /* more than one variable may have this dynamic array */
};

/* The cells are grouped into cards, so that no search of the table has to go far. */
enum { CARD_CELLS = 64 };

/* Requests for fewer cells than this have a short way through first fit. */
enum { SMALL_BLOCK = 16 };

/* What is remembered of an object after `dispose`, for as long as a reference to it remains. */
typedef struct {
    Reference object;
    Span made, disposed;
    bool is_needed;
} Tombstone;

typedef struct {
    Cell *cells; /* NULL until a program needs the heap */
    uint32_t *locks;
    uint32_t *sizes; /* in a large block, also the distance from each card's first cell back to the block's */
    uint8_t *flags;
    union { /* each collector has its own use for this column */
        uint32_t *counts;
        HeapAddress *new_addresses;
        HeapAddress *mark_stack;
    };
    uint32_t size;
    HeapAddress start, end; /* where blocks may lie: all of the heap, or under `copy` the current half */
    uint32_t used;          /* cells in blocks */

    /* The free list; see free_list.h. */
    uint32_t *largest;
    uint32_t cards;
    HeapAddress first_fits[SMALL_BLOCK]; /* no chunk that ends before this has that many cells */
    HeapAddress rover;                   /* for next fit: the cell after the last block given out */
    HeapAddress recycled;                /* for fixed blocks: the last one that was freed, or NO_ADDRESS */

    HeapOptions options;
    uint32_t quick_limit; /* heap_allocate_quickly serves only requests for fewer cells */
    bool counts_references;
    bool has_stale_counts; /* a request has ended, and its variables are gone */
    bool is_collecting;
    bool has_dynamic_arrays; /* the program cannot free those, so they are collected even under `none` */
    uint64_t collections;
    HeapAddress named[MOST_OBJECT_NAMES]; /* see names.h */
    uint32_t named_count;

    struct Hold *holds; /* registers.holds says how many there are */
    size_t hold_capacity;
    VECTOR(Reference) unreferenced; /* under `count`: the objects whose count has reached 0 */
    VECTOR(Span) sites;             /* the text of each `new` */
    VECTOR(Tombstone) tombstones;
    size_t tombstone_limit; /* when there are more, those that nothing needs are dropped */
    uint64_t spans_stored; /* in sites and tombstones, so far. Their sources must live as long as the heap. */

    Arena arena;   /* for the vectors */
    Arena scratch; /* for one collection */
    size_t mapping_size;
} Heap;

ALWAYS_INLINE HeapAddress reference_address(Reference reference)
{
    return (HeapAddress)reference;
}

ALWAYS_INLINE Reference heap_reference(const Heap *heap, HeapAddress block)
{
    return (Reference)((uint64_t)(heap->locks[block] + 1) << 32 | block);
}

/* For a reference that the running program has: false if it is `none`, or if it dangles. */
ALWAYS_INLINE bool heap_key_fits(const Heap *heap, Reference reference)
{
    return (uint32_t)((uint64_t)reference >> 32) == heap->locks[reference_address(reference)] + 1;
}

/* The same for any bits at all, such as those of a cell that is no longer in use. */
ALWAYS_INLINE bool heap_has_object(const Heap *heap, Reference reference)
{
    HeapAddress block = reference_address(reference);

    return block < heap->size && (heap->flags[block] & FLAG_BLOCK) && heap_key_fits(heap, reference);
}

/* The first cell of the object. */
ALWAYS_INLINE Cell *heap_object(const Heap *heap, Reference reference)
{
    return heap->cells + reference_address(reference);
}

ALWAYS_INLINE bool heap_contains(const Heap *heap, const Cell *cell)
{
    return (uintptr_t)cell - (uintptr_t)heap->cells < heap->size * sizeof(Cell);
}

ALWAYS_INLINE HeapAddress heap_address(const Heap *heap, const Cell *cell)
{
    return (HeapAddress)(cell - heap->cells);
}

/* The first block that starts at `from` or later; NO_ADDRESS if there is none. */
HeapAddress heap_next_block(const Heap *heap, HeapAddress from);
/* In order of address. The body may free or move its block. */
#define FOR_EACH_BLOCK(heap, block)                                                 \
    for (HeapAddress block = heap_next_block(heap, 0), after_##block;               \
         (block) != NO_ADDRESS && (after_##block = (block) + (heap)->sizes[block]); \
         (block) = heap_next_block(heap, after_##block))

/* The first cell of the block that holds this cell. */
HeapAddress heap_block_around(const Heap *heap, const Cell *cell);
/* Enters a block into the table. */
void heap_describe_block(Heap *heap, HeapAddress block, uint32_t size);

/* Gives the machine a heap, or makes the one that it has follow these options. Only between runs. */
void heap_open(Machine *machine, const HeapOptions *options, Span place);
void heap_close(Machine *machine);
/* What the heap and its table count against the limit of memory. */
size_t heap_bytes(const Heap *heap);
/* The largest size that leaves room for a stack that reaches up to `top`. */
uint32_t heap_size_limit(const Machine *machine, const Cell *top);
/* Gives the heap new, empty memory for its cells and its table. Returns false if the system refuses. */
bool heap_reserve_columns(Heap *heap, uint32_t size);
/* Moves the heap to new memory, with no fewer cells. Returns false if the system refuses. */
bool heap_resize(Machine *machine, uint32_t size);

/* From now on the machine works on a copy of its heap, until heap_restore gives it the original back.
 * The arena must live until then. */
void heap_back_up(Machine *machine, Arena *arena, Heap *original);
void heap_restore(Machine *machine, const Heap *original);

#endif
