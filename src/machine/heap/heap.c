/* The memory of the heap, and its table. */
#include "machine/heap/heap.h"

#include <string.h>

#include "base/language.h"
#include "machine/fault.h"
#include "machine/heap/free_list.h"
#include "machine/heap/holds.h"
#include "machine/heap/object.h"
#include "platform/platform.h"

/* A cell, and its row of the table. */
enum { ROW_BYTES = sizeof(Cell) + 3 * sizeof(uint32_t) + 1 };
enum { FIRST_SIZE = 1 << 12, FIRST_STRESSED_SIZE = 64, HEAVY_BYTES = 16 << 20 };

HeapAddress heap_next_block(const Heap *heap, HeapAddress from)
{
    uint64_t eight_flags;

    if (from < heap->size && heap->flags[from] & FLAG_BLOCK)
        return from;
    for (; from + sizeof eight_flags <= heap->size; from += sizeof eight_flags) {
        memcpy(&eight_flags, heap->flags + from, sizeof eight_flags);
        if (eight_flags & FLAG_BLOCK * 0x0101010101010101U)
            break;
    }
    for (; from < heap->size; from++) {
        if (heap->flags[from] & FLAG_BLOCK)
            return from;
    }
    return NO_ADDRESS;
}

HeapAddress heap_block_around(const Heap *heap, const Cell *cell)
{
    HeapAddress address = heap_address(heap, cell), card = address - address % CARD_CELLS;

    for (uint32_t distance = 0; distance < CARD_CELLS && distance <= address; distance++) {
        if (heap->flags[address - distance] & FLAG_BLOCK)
            return address - distance;
    }
    return card - heap->sizes[card];
}

void heap_describe_block(Heap *heap, HeapAddress block, uint32_t size)
{
    heap->flags[block] |= FLAG_BLOCK;
    heap->sizes[block] = size;
    for (HeapAddress card = (block / CARD_CELLS + 1) * CARD_CELLS; card < block + size; card += CARD_CELLS)
        heap->sizes[card] = card - block;
}

size_t heap_bytes(const Heap *heap)
{
    return (size_t)heap->size * ROW_BYTES;
}

uint32_t heap_size_limit(const Machine *machine, const Cell *top)
{
    size_t cells = (machine_free_bytes(machine, top) + heap_bytes(&machine->heap)) / ROW_BYTES;

    return cells < HEAP_LIMIT ? (uint32_t)cells : HEAP_LIMIT;
}

/* The columns lie one after another, so a column that no collector touches takes no real memory. */
bool heap_reserve_columns(Heap *heap, uint32_t size)
{
    uint32_t cards = 1;

    while (cards * CARD_CELLS < size)
        cards *= 2;

    size_t bytes = (size_t)size * ROW_BYTES + 2 * (size_t)cards * sizeof *heap->largest;
    Cell *cells = platform_reserve(bytes);

    if (!cells)
        return false;
    if (bytes >= HEAVY_BYTES)
        platform_expect_heavy_use(cells, size * sizeof(Cell));
    heap->cells = cells;
    heap->locks = (uint32_t *)(cells + size);
    heap->sizes = heap->locks + size;
    heap->counts = heap->sizes + size;
    heap->largest = heap->counts + size;
    heap->flags = (uint8_t *)(heap->largest + 2 * (size_t)cards);
    heap->size = size;
    heap->cards = cards;
    heap->mapping_size = bytes;
    return true;
}

/* Leaves the old memory as it is. */
static bool copy_to_new_memory(Machine *machine, uint32_t size)
{
    Heap *heap = &machine->heap, old = *heap;

    if (!heap_reserve_columns(heap, size))
        return false;
    memcpy(heap->cells, old.cells, old.size * sizeof *old.cells);
    memcpy(heap->sizes, old.sizes, old.size * sizeof *old.sizes);
    memcpy(heap->flags, old.flags, old.size);
    for (HeapAddress address = 0; address < old.size; address++) {
        if (old.locks[address])
            heap->locks[address] = old.locks[address];
    }
    if (heap->counts_references)
        memcpy(heap->counts, old.counts, old.size * sizeof *old.counts);
    FOR_EACH_BLOCK (heap, block)
        object_follow_elements(machine, heap->cells + block, old.cells + block);
    holds_follow_heap(machine, &old);
    free_list_index(heap);
    machine_update_reserve(machine);
    return true;
}

bool heap_resize(Machine *machine, uint32_t size)
{
    Heap old = machine->heap;

    if (!copy_to_new_memory(machine, size))
        return false;
    platform_release(old.cells, old.mapping_size);
    return true;
}

static _Noreturn void refuse(Machine *machine, Span place, const char *message)
{
    diag_add(machine->diags, SEVERITY_FAULT, place, "%s", message);
    failure_throw(machine->memory, OUTCOME_LIMIT);
}

static void create(Machine *machine, const HeapOptions *options, Span place)
{
    Heap *heap = &machine->heap;
    uint32_t limit = heap_size_limit(machine, machine->program_call.top), size = 0;

    for (size_t i = 0; i < options->chunks.count; i++)
        size += options->chunks.items[i];
    if (size > limit)
        refuse(
            machine, place,
            arena_format(machine->diags->arena,
                         _("a heap of %u cells does not fit in the memory limit of %s; --max-memory sets it"),
                         size, size_text(machine->diags->arena, machine->limit)));
    if (!size) {
        size = options->is_stressed ? FIRST_STRESSED_SIZE : FIRST_SIZE;
        size = size <= limit / 4 ? size : limit / 4 + 1;
    }
    if (!heap_reserve_columns(heap, size))
        failure_throw(machine->memory, OUTCOME_NO_MEMORY);
    for (size_t i = 0, border = 0; i + 1 < options->chunks.count; i++)
        heap->flags[border += options->chunks.items[i]] = FLAG_BORDER;
    machine_update_reserve(machine);
}

/* At the prompt, a comparison may ask for two halves when there are objects already. */
static void make_halves(Machine *machine, const HeapOptions *options, Span place)
{
    Heap *heap = &machine->heap;
    bool may_grow =
        !options->chunks.count && heap->size <= heap_size_limit(machine, machine->program_call.top) / 2;
    HeapAddress end = 0;

    FOR_EACH_BLOCK (heap, block)
        end = block + heap->sizes[block];
    if (end > heap->size / 2 && !(may_grow && heap_resize(machine, 2 * heap->size)))
        refuse(machine, place, _("the collector 'copy' needs an empty half, but the upper half has objects"));
}

static bool need_new_free_list(const HeapOptions *old, const HeapOptions *new)
{
    return (old->collector == COLLECT_COPY) != (new->collector == COLLECT_COPY) ||
           (old->fit == FIT_FIXED) != (new->fit == FIT_FIXED) || old->fixed_size != new->fixed_size;
}

void heap_open(Machine *machine, const HeapOptions *options, Span place)
{
    Heap *heap = &machine->heap;
    const char *conflict = heap_options_conflict(options);
    bool is_new = !heap->cells;

    if (conflict)
        refuse(machine, place, conflict);
    if (is_new)
        create(machine, options, place);
    if (is_new || need_new_free_list(&heap->options, options)) {
        if (options->collector == COLLECT_COPY)
            make_halves(machine, options, place);
        heap->start = 0;
        heap->end = options->collector == COLLECT_COPY ? heap->size / 2 : heap->size;
        free_list_rebuild(heap);
    }
    heap->has_stale_counts = heap->has_stale_counts || !heap->counts_references;
    heap->counts_references = options->collector == COLLECT_COUNT;
    heap->options = *options;

    bool is_simple = options->fit == FIT_FIRST && options->min_chunk <= 1 && !options->is_stressed &&
                     !options->takes_high_end && !options->names.count && !heap->counts_references &&
                     !machine->is_probed;
    heap->quick_limit = is_simple ? SMALL_BLOCK : 0;
}

void heap_close(Machine *machine)
{
    Heap *heap = &machine->heap;

    if (heap->cells)
        platform_release(heap->cells, heap->mapping_size);
    arena_clear(&heap->arena);
    arena_clear(&heap->scratch);
    *heap = (Heap){.arena.memory = machine->memory, .scratch.memory = machine->memory};
    machine_update_reserve(machine);
}

void heap_back_up(Machine *machine, Arena *arena, Heap *original)
{
    Heap *heap = &machine->heap;
    VECTOR(Tombstone) tombstones = {0};

    for (size_t i = 0; i < heap->tombstones.count; i++)
        PUSH(arena, tombstones, heap->tombstones.items[i]);
    *original = *heap;
    if (heap->cells && !copy_to_new_memory(machine, heap->size))
        failure_throw(machine->memory, OUTCOME_NO_MEMORY);
    /* The other vectors can be shared: the sites only grow, and the rest are in use only during a run. */
    memcpy(&heap->tombstones, &tombstones, sizeof tombstones);
    heap->arena = heap->scratch = (Arena){.memory = machine->memory};
}

void heap_restore(Machine *machine, const Heap *original)
{
    heap_close(machine);
    machine->heap = *original;
    machine->heap.has_stale_counts = true;
    machine_update_reserve(machine);
}
