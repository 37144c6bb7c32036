#include "machine/heap/free_list.h"

#include <string.h>

/* The tree is an array. The root is at 1, the children of n are at 2n and 2n + 1, and the leaves are cards.
 */
static uint32_t leaf_of(const Heap *heap, HeapAddress address)
{
    return heap->cards + address / CARD_CELLS;
}

static uint32_t chunk_ending_at(const Heap *heap, HeapAddress last)
{
    return heap->flags[last] & FLAG_CHUNK ? heap->sizes[last] : 0;
}

static HeapAddress search_card(Heap *heap, HeapAddress from, uint32_t size)
{
    HeapAddress first = from - from % CARD_CELLS;
    HeapAddress end = first + CARD_CELLS < heap->size ? first + CARD_CELLS : heap->size;
    uint32_t *largest = heap->largest, node = leaf_of(heap, from);

    for (HeapAddress last = from; last < end; last++) {
        if (chunk_ending_at(heap, last) >= size)
            return last;
    }
    largest[node] = 0;
    for (HeapAddress last = first; last < end; last++) {
        if (chunk_ending_at(heap, last) > largest[node])
            largest[node] = chunk_ending_at(heap, last);
    }
    for (; node > 1; node /= 2)
        largest[node / 2] = largest[node] > largest[node ^ 1] ? largest[node] : largest[node ^ 1];
    return NO_ADDRESS;
}

HeapAddress free_list_find(Heap *heap, HeapAddress from, uint32_t size)
{
    const uint32_t *largest = heap->largest;

    while (from < heap->size) {
        uint32_t node = leaf_of(heap, from);
        HeapAddress last = largest[node] >= size ? search_card(heap, from, size) : NO_ADDRESS;

        if (last != NO_ADDRESS)
            return last;
        /* Go up until the subtree on the right may have such a chunk, and then go down into it. */
        while (node > 1 && (node % 2 || largest[node + 1] < size))
            node /= 2;
        if (node == 1)
            break;
        for (node++; node < heap->cards;)
            node = 2 * node + (largest[2 * (size_t)node] < size);
        from = (node - heap->cards) * CARD_CELLS;
    }
    return NO_ADDRESS;
}

uint32_t free_list_bound(const Heap *heap)
{
    return heap->largest[1];
}

static void index_chunk(Heap *heap, HeapAddress last)
{
    uint32_t size = heap->sizes[last];

    for (uint32_t node = leaf_of(heap, last); node && heap->largest[node] < size; node /= 2)
        heap->largest[node] = size;
    for (size_t i = 0; i < SMALL_BLOCK; i++)
        heap->first_fits[i] = last < heap->first_fits[i] ? last : heap->first_fits[i];
}

void free_list_add(Heap *heap, HeapAddress address, uint32_t size)
{
    HeapAddress end = address + size;

    if (address > 0 && !(heap->flags[address] & FLAG_BORDER) && chunk_ending_at(heap, address - 1)) {
        heap->flags[address - 1] &= FLAG_BORDER;
        address -= heap->sizes[address - 1];
    }
    if (end < heap->end && !(heap->flags[end] & (FLAG_BLOCK | FLAG_BORDER))) {
        HeapAddress last = free_list_find(heap, end, 1);

        if (last != NO_ADDRESS && last + 1 - heap->sizes[last] == end)
            end = last + 1;
    }
    heap->flags[end - 1] |= FLAG_CHUNK;
    heap->sizes[end - 1] = end - address;
    index_chunk(heap, end - 1);
}

void free_blocks(Heap *heap, HeapAddress first, uint32_t size)
{
    heap->flags[first] &= FLAG_BORDER;
    memset(heap->flags + first + 1, 0, size - 1);
    heap->used -= size;
    if (heap->options.fit == FIT_FIXED && size == heap->options.fixed_size) {
        heap->cells[first].integer = heap->recycled;
        heap->recycled = first;
    } else {
        free_list_add(heap, first, size);
    }
}

static void clear_index(Heap *heap)
{
    memset(heap->largest, 0, 2 * (size_t)heap->cards * sizeof *heap->largest);
    memset(heap->first_fits, 0, sizeof heap->first_fits);
}

void free_list_index(Heap *heap)
{
    clear_index(heap);
    for (HeapAddress last = 0; last < heap->size; last++) {
        if (heap->flags[last] & FLAG_CHUNK)
            index_chunk(heap, last);
    }
}

void free_list_rebuild(Heap *heap)
{
    for (HeapAddress address = 0; address < heap->size; address++) {
        if (heap->flags[address] & FLAG_CHUNK)
            heap->flags[address] &= FLAG_BORDER;
    }
    clear_index(heap);
    heap->used = heap->rover = 0;
    heap->recycled = NO_ADDRESS;
    for (HeapAddress address = heap->start, next; address < heap->end; address = next) {
        if (heap->flags[address] & FLAG_BLOCK) {
            heap->used += heap->sizes[address];
            next = address + heap->sizes[address];
            continue;
        }
        for (next = address + 1; next < heap->end && !(heap->flags[next] & (FLAG_BLOCK | FLAG_BORDER));)
            next++;
        free_list_add(heap, address, next - address);
    }
}

Chunks free_list_chunks(Arena *arena, const Heap *heap)
{
    uint32_t fixed_size = heap->options.fixed_size;
    Chunks chunks = {0};

    for (HeapAddress block = heap->recycled; heap->cells && block != NO_ADDRESS;
         block = (HeapAddress)heap->cells[block].integer)
        PUSH(arena, chunks, (Chunk){block, fixed_size});
    for (HeapAddress last = heap->start; last < heap->end; last++) {
        uint32_t size = chunk_ending_at(heap, last),
                 step = heap->options.fit == FIT_FIXED ? fixed_size : size;

        for (; size && size >= step; size -= step)
            PUSH(arena, chunks, (Chunk){last + 1 - size, step});
    }
    return chunks;
}
