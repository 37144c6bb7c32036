#include "machine/heap/names.h"

#include "base/language.h"

void heap_move_name(Heap *heap, HeapAddress from, HeapAddress to)
{
    for (HeapAddress *named = heap->named; named < heap->named + heap->named_count; named++)
        *named = *named == to ? NO_ADDRESS : *named == from ? to : *named;
}

void heap_name_new_object(Heap *heap, HeapAddress block)
{
    heap_move_name(heap, block, block); /* an earlier object there loses its name */
    if (heap->named_count < heap->options.names.count)
        heap->named[heap->named_count++] = block;
}

const char *heap_object_name(const Heap *heap, HeapAddress block)
{
    if (heap->options.collector == COLLECT_COPY && heap->flags[block] & FLAG_MARKED)
        block = heap->new_addresses[block];
    for (size_t i = 0; i < heap->named_count; i++) {
        if (heap->named[i] == block)
            return heap->options.names.items[i];
    }
    return NULL;
}

const char *heap_block_text(Arena *arena, const Heap *heap, HeapAddress block)
{
    const char *name = heap_object_name(heap, block);

    return name ? name : arena_format(arena, "H%u", block);
}

const char *reference_text(Arena *arena, const Heap *heap, Reference reference)
{
    if (heap_has_object(heap, reference))
        return heap_block_text(arena, heap, reference_address(reference));
    return arena_format(arena, "%s%s", value_text(arena, TYPE_REFERENCE, (Cell){.integer = reference}),
                        reference == NONE_REFERENCE ? "" : _(" (dangling)"));
}
