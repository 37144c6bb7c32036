/* A program may keep a pointer as an integer, so any word that holds an address in a
 * live block counts as a pointer to it. */
#include "machine/bytes/leaks.h"

#include "machine/bytes/blocks.h"
#include "machine/bytes/scalars.h"

typedef struct {
    Arena *arena;
    const ByteMemory *memory;
    bool *is_reached;
    VECTOR(const Object *) waiting;
    size_t bytes;
} Search;

static void reach(Search *search, BytePointer pointer)
{
    const ByteMemory *memory = search->memory;
    uint64_t heap = (uint64_t)memory->image->heap_start;
    const Object *block = object_of(memory, pointer);

    if (!pointer_has_serial(pointer) && (uint64_t)pointer >= heap &&
        (uint64_t)pointer < memory_heap_end(memory))
        block = block_around(memory, (Address)pointer);
    if (!block || block->kind != OBJECT_BLOCK || block->fate)
        return;

    bool *is_reached = &search->is_reached[(block->base - heap) / (uint64_t)memory->model->word];
    if (!*is_reached)
        PUSH(search->arena, search->waiting, block);
    *is_reached = true;
}

static void search_bytes(Search *search, Address first, Address end)
{
    const ByteMemory *memory = search->memory;
    Address word = (Address)memory->model->word;

    for (Address address = (Address)aligned_up(first, word); address + word <= end; address += word) {
        if (*memory_states(memory, address) != STATE_UNASSIGNED)
            reach(search, scalar_peek(memory, pointer_scalar(memory->model), address));
    }
    search->bytes += end > first ? end - first : 0;
}

/* The bytes of a block that has ended may still hold pointers, so only the open blocks count. */
static void search_frame(Search *search, LiveFrame live)
{
    const ByteFrame *frame = live.frame;
    const Procedure *procedure = frame->call.procedure;

    search_bytes(search, live.low > frame->fp ? live.low : frame->fp, frame->high);
    if (frame->has_result && procedure->result->type == TYPE_POINTER)
        reach(search, frame->result);
    if (!live.point || !frame->is_running)
        return;
    search_bytes(search, live.low, frame_address(frame, procedure->first));
    for (const Scope *scope = live.point->scope; scope && scope->procedure == procedure;
         scope = scope->parent) {
        search_bytes(search, frame_address(frame, scope->start), frame_address(frame, scope->end));
        for (size_t i = 0; i < scope->temporaries.count; i++) {
            Address address = frame_address(frame, scope->temporaries.items[i]->offset);

            search_bytes(search, address, address + (Address)scope->temporaries.items[i]->datatype->size);
        }
    }
}

const bool *reachable_blocks(Arena *arena, const ByteMemory *memory, LiveFrames frames, Address in_hand,
                             size_t *effort)
{
    Search search = {arena, memory, .is_reached = NEW_ARRAY(arena, bool, memory->heap.size)};

    reach(&search, in_hand);
    search_bytes(&search, (Address)memory->image->initialised_start, (Address)memory->image->heap_start);
    search_bytes(&search, frames.count ? (Address)STACK_END : memory->sp, memory->library_end);
    for (size_t i = 0; i < frames.count; i++)
        search_frame(&search, frames.items[i]);
    while (search.waiting.count) {
        const Object *block = search.waiting.items[--search.waiting.count];

        search_bytes(&search, block->base, block->base + block->size);
    }
    *effort += search.bytes;
    return search.is_reached;
}
