#include "view/stack/heap_pieces.h"

#include <stdlib.h>

/* Fixed blocks that have never been used become one piece, when the free list has had this many. */
enum { SEPARATE_FIXED_BLOCKS = 16 };

HeapAddress heap_upper_half(const Heap *heap)
{
    return heap->options.collector == COLLECT_COPY ? heap->end - heap->start : 0;
}

bool heap_is_moving(const Heap *heap)
{
    return heap->is_collecting && collector_moves(heap->options.collector);
}

bool heap_is_root(const HeapSurvey *survey, const Cell *cell)
{
    for (size_t i = 0; i < survey->roots.list.count; i++) {
        const Root *root = &survey->roots.list.items[i];

        if (root->first == cell || root->address == &cell->address)
            return true;
    }
    return false;
}

static const bool *find_reached(Arena *arena, const Machine *machine, Roots *roots, Reference in_hand)
{
    Cell cell = {.integer = in_hand};

    PUSH(arena, roots->list, (Root){.first = &cell, .count = 1});

    const bool *is_reached = roots_reach(arena, machine, roots);
    roots->list.count--;
    return is_reached;
}

void heap_progress_notice(HeapProgress *progress, Arena *arena, const Event *event)
{
    const Machine *machine = event->origin->machine;
    const HeapStep *step = event->heap_step;

    progress->in_hand = event->value.type == TYPE_REFERENCE || event->value.type == TYPE_POINTER
                            ? event->value.cell.integer
                            : NONE_REFERENCE;
    if (event->kind != EVENT_HEAP)
        return;
    if (step->kind == HEAP_NEW) {
        progress->in_hand = heap_reference(&machine->heap, step->block);
    } else if (step->kind == HEAP_PLAN) {
        progress->planned_end = step->block + 1;
    } else if (step->kind == HEAP_SCAN) {
        progress->scan = step->block;
    } else if (step->kind == HEAP_ABANDON) {
        progress->scan = NO_ADDRESS;
    } else if (step->kind == HEAP_COLLECT) {
        arena_clear(arena);

        Roots roots = roots_find(arena, machine, event->origin->point, event->sp);
        *progress = (HeapProgress){.was_reached = roots_reach(arena, machine, &roots), .scan = NO_ADDRESS};
    }
}

static int compare_pieces(const void *a, const void *b)
{
    HeapAddress left = ((const HeapPiece *)a)->address, right = ((const HeapPiece *)b)->address;

    return (left > right) - (left < right);
}

/* The fixed blocks that have been freed come first in the list. Their first cells link them. */
static size_t count_recycled(const Heap *heap)
{
    size_t count = 0;

    for (HeapAddress block = heap->recycled; block != NO_ADDRESS;
         block = (HeapAddress)heap->cells[block].integer)
        count++;
    return count;
}

static HeapPieces chunk_pieces(Arena *arena, const Heap *heap, Chunks list)
{
    size_t separate = heap->options.fit != FIT_FIXED
                          ? list.count
                          : count_recycled(heap) + (heap->options.chunks.count ? SEPARATE_FIXED_BLOCKS : 1);
    HeapPieces pieces = {0};

    for (size_t i = 0; i < list.count; i++) {
        Chunk chunk = list.items[i];

        if (pieces.count && i >= separate && LAST(pieces).address + LAST(pieces).size == chunk.address)
            LAST(pieces).size += chunk.size;
        else
            PUSH(arena, pieces,
                 (HeapPiece){PIECE_CHUNK, SIGN_NONE, chunk.address, chunk.size, .count = (uint32_t)i + 1});
    }
    if (pieces.count)
        qsort(pieces.items, pieces.count, sizeof(HeapPiece), compare_pieces);
    return pieces;
}

HeapSurvey heap_survey(Arena *arena, const Machine *machine, const ProgramPoint *point, Cell *sp,
                       const HeapProgress *progress)
{
    const Heap *heap = &machine->heap;
    HeapSurvey survey = {.machine = machine,
                         .progress = progress ? *progress : (HeapProgress){0},
                         .roots = roots_find(arena, machine, point, sp)};

    survey.is_reached = heap->is_collecting && progress
                            ? progress->was_reached
                            : find_reached(arena, machine, &survey.roots, survey.progress.in_hand);
    if (!heap_is_moving(heap))
        survey.free_list = free_list_chunks(arena, heap);
    survey.chunks = chunk_pieces(arena, heap, survey.free_list);
    return survey;
}

static bool is_in_to_space(const Heap *heap, HeapAddress address)
{
    return heap->is_collecting && (address < heap->start || address >= heap->end) &&
           address < 2 * heap_upper_half(heap);
}

static PieceSign sign_of_block(const HeapSurvey *survey, HeapAddress block)
{
    const Heap *heap = &survey->machine->heap;

    if (!(heap->flags[block] & FLAG_MARKED))
        return is_in_to_space(heap, block) && block == survey->progress.scan ? SIGN_SCAN : SIGN_NONE;
    if (heap->options.collector == COLLECT_COPY)
        return SIGN_COPIED;
    return block < survey->progress.planned_end ? SIGN_WILL_MOVE : SIGN_MARKED;
}

static HeapPiece block_at(const HeapSurvey *survey, HeapAddress block)
{
    const Heap *heap = &survey->machine->heap;
    PieceSign sign = sign_of_block(survey, block);
    /* Only a reachable block is ever copied, or given a new address. */
    bool may_have_moved =
        is_in_to_space(heap, block) || (heap->is_collecting && block < survey->progress.planned_end);

    return (HeapPiece){.kind = PIECE_BLOCK,
                       .sign = sign,
                       .address = block,
                       .size = heap->sizes[block],
                       .link = sign == SIGN_COPIED || sign == SIGN_WILL_MOVE ? heap->new_addresses[block]
                                                                             : NO_ADDRESS,
                       .count = heap->counts_references ? heap->counts[block] : 0,
                       .is_reachable = may_have_moved || survey->is_reached[block]};
}

typedef struct {
    const Heap *heap;
    uint32_t count;
} LiveReferences;

static void count_if_live(void *context, Cell *cell)
{
    LiveReferences *live = context;

    live->count += heap_has_object(live->heap, cell->integer);
}

uint32_t heap_live_references(const HeapSurvey *survey, const HeapPiece *piece)
{
    LiveReferences live = {&survey->machine->heap, 0};

    if (piece->kind == PIECE_BLOCK)
        object_visit(survey->machine, live.heap->cells + piece->address, count_if_live, &live);
    return live.count;
}

/* The first chunk that starts at this address or later, or NULL. */
static const HeapPiece *chunk_from(const HeapPieces *chunks, HeapAddress address)
{
    size_t low = 0, high = chunks->count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if (chunks->items[middle].address < address)
            low = middle + 1;
        else
            high = middle;
    }
    return low < chunks->count ? &chunks->items[low] : NULL;
}

HeapPiece heap_piece_at(const HeapSurvey *survey, HeapAddress address)
{
    const Heap *heap = &survey->machine->heap;
    HeapAddress half = heap_upper_half(heap);
    /* If the heap has an odd size, its last cell belongs to neither half. */
    HeapAddress end = !half ? heap->size : address < half ? half : 2 * half;

    if (address >= end)
        return (HeapPiece){0};
    if (heap->flags[address] & FLAG_BLOCK)
        return block_at(survey, address);

    const HeapPiece *chunk = chunk_from(&survey->chunks, address);
    if (chunk && chunk->address == address)
        return *chunk;

    HeapAddress block = heap_next_block(heap, address);
    end = block < end ? block : end;
    end = chunk && chunk->address < end ? chunk->address : end;
    return (HeapPiece){PIECE_IDLE, is_in_to_space(heap, address) ? SIGN_NEXT : SIGN_NONE, address,
                       end - address, .link = NO_ADDRESS};
}
