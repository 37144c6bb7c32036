#include "machine/bytes/blocks.h"

#include "machine/bytes/events.h"
#include "machine/bytes/mistakes.h"
#include "machine/heap/fit.h"
#include "machine/heap/free_list.h"
#include "platform/platform.h"

enum { FIRST_BYTES = 1 << 14, TABLE_BYTES = 2 * sizeof(uint32_t) + 1 };

void fault_out_of_memory(User user)
{
    fault_throw(user.origin, user.sp,
                fault_message(user.origin, "the heap cannot grow past the memory limit of %s, which %s sets",
                              fault_limit(user.origin), fault_limit_setter(user.origin)),
                OUTCOME_LIMIT);
}

static uint64_t words_for(const ByteMemory *memory, uint64_t bytes)
{
    uint64_t word = (uint64_t)memory->model->word;

    return bytes / word + (bytes % word != 0);
}

static uint64_t host_bytes_of_word(const ByteMemory *memory)
{
    bool uses_cells = memory->heap.options.fit == FIT_FIXED;

    return (uint64_t)memory->model->word * HOST_BYTES_PER_BYTE + TABLE_BYTES +
           (uses_cells ? sizeof(Cell) : 0);
}

void blame_full_heap(User user)
{
    const ByteMemory *memory = user.origin->machine->bytes;

    if (memory->heap.size * host_bytes_of_word(memory) > memory->machine->limit / 4 * 3)
        fault_out_of_memory(user);
}

/* The new words are in no chunk yet. */
static bool extend(ByteMemory *memory, uint64_t words)
{
    Heap *heap = &memory->heap, old = *heap;

    if (words > words_for(memory, memory->capacity - memory_heap_end(memory)) - 1 ||
        !memory_claim(memory, words * host_bytes_of_word(memory)))
        return false;
    if (!heap_reserve_columns(heap, old.size + (uint32_t)words))
        failure_throw(memory->machine->memory, OUTCOME_NO_MEMORY);
    heap->end = heap->size;
    if (!old.cells)
        return true;
    if (heap->options.fit == FIT_FIXED)
        memcpy(heap->cells, old.cells, old.size * sizeof *old.cells);
    memcpy(heap->locks, old.locks, old.size * sizeof *old.locks);
    memcpy(heap->sizes, old.sizes, old.size * sizeof *old.sizes);
    memcpy(heap->flags, old.flags, old.size);
    platform_release(old.cells, old.mapping_size);
    free_list_index(heap);
    return true;
}

void blocks_open(User user, const HeapOptions *options)
{
    ByteMemory *memory = user.origin->machine->bytes;
    Heap *heap = &memory->heap;
    uint64_t words = 0;

    heap->options = *options;
    heap->options.fixed_size = (uint32_t)words_for(memory, options->fixed_size);
    heap->options.min_chunk = (uint32_t)words_for(memory, options->min_chunk);
    heap->recycled = NO_ADDRESS;
    for (size_t i = 0; i < options->chunks.count; i++)
        words += words_for(memory, options->chunks.items[i]);
    if (!words)
        return;
    if (!extend(memory, words))
        fault_out_of_memory(user);
    for (size_t i = 0, border = 0; i + 1 < options->chunks.count; i++)
        heap->flags[border += (size_t)words_for(memory, options->chunks.items[i])] = FLAG_BORDER;
    free_list_rebuild(heap);
}

/* It doubles if it can, and takes less near the limit. */
static void grow(User user, ByteMemory *memory, uint32_t words)
{
    uint32_t old_size = memory->heap.size;
    uint64_t more = old_size ? old_size : words_for(memory, FIRST_BYTES);

    for (; !extend(memory, more > words ? more : words); more /= 2) {
        if (more <= words || more <= old_size / 64)
            fault_out_of_memory(user);
    }
    free_list_add(&memory->heap, old_size, memory->heap.size - old_size);
}

static HeapAddress find_room(User user, ByteMemory *memory, uint64_t size)
{
    Heap *heap = &memory->heap;
    uint64_t words = size ? words_for(memory, size) : 1;

    if (size >= memory->capacity || words * host_bytes_of_word(memory) > memory->machine->limit ||
        (heap->options.fit == FIT_FIXED && words > heap->options.fixed_size))
        return NO_ADDRESS;

    HeapAddress block = heap->cells ? fit_block(heap, (uint32_t)words) : NO_ADDRESS;
    if (block != NO_ADDRESS || heap->options.chunks.count)
        return block;
    grow(user, memory, heap->options.fit == FIT_FIXED ? heap->options.fixed_size : (uint32_t)words);
    return fit_block(heap, (uint32_t)words);
}

BytePointer bytes_allocate(User user, uint64_t size, bool is_zeroed)
{
    ByteMemory *memory = user.origin->machine->bytes;
    /* The object comes first, so that a fault leaves no block without one. */
    Object *object =
        object_of(memory, object_add(user, (Object){.kind = OBJECT_BLOCK, .made = user.origin->point}));
    HeapAddress block = find_room(user, memory, size);

    if (block == NO_ADDRESS) {
        memory->failed_request = object->made;
        object->fate = DIED_BY_FREE;
        return 0;
    }
    memory->heap.locks[block] = object->serial;
    object->base = block_address(memory, block);
    object->size = object->readable = object->writable = (uint32_t)size;
    memset(memory_states(memory, object->base), is_zeroed ? STATE_ASSIGNED : STATE_UNASSIGNED, (size_t)size);
    if (is_zeroed)
        memset(memory_at(memory, object->base), 0, (size_t)size);

    BytePointer pointer = object_pointer(object);
    if (memory->machine->is_probed)
        tell_block(user, HEAP_NEW, (ByteRange){object->base, object->size});
    return pointer;
}

Object *block_around(const ByteMemory *memory, Address address)
{
    const Heap *heap = &memory->heap;
    HeapAddress word = (address - (Address)memory->image->heap_start) / (Address)memory->model->word;
    HeapAddress block = heap_block_around(heap, heap->cells + word);

    /* In a free chunk, that search gives any number at all. */
    if (block > word || !(heap->flags[block] & FLAG_BLOCK) || word - block >= heap->sizes[block])
        return NULL;
    return block_object(memory, block);
}

/* NULL after a mistake. */
static Object *block_to_free(User user, BytePointer pointer)
{
    const ByteMemory *memory = user.origin->machine->bytes;

    if (!pointer_has_serial(pointer))
        pointer = pointer_from_bits(user, (uint64_t)pointer);

    Object *object = object_of(memory, pointer);
    if (object && object->kind == OBJECT_BLOCK && object->fate == ALIVE && object->base == (Address)pointer)
        return object;
    mistake_in_free(user, pointer);
    return NULL;
}

void bytes_free(User user, BytePointer pointer)
{
    ByteMemory *memory = user.origin->machine->bytes;
    Object *object = pointer ? block_to_free(user, pointer) : NULL;

    if (!object)
        return;

    HeapAddress block = (object->base - (Address)memory->image->heap_start) / (Address)memory->model->word;
    free_blocks(&memory->heap, block, memory->heap.sizes[block]);
    object_end(memory, object, DIED_BY_FREE, user.origin->point);
    if (memory->machine->is_probed)
        tell_block(user, HEAP_DISPOSE, (ByteRange){object->base, object->size});
}

BytePointer bytes_reallocate(User user, BytePointer pointer, uint64_t size)
{
    ByteMemory *memory = user.origin->machine->bytes;
    const Object *row = pointer ? block_to_free(user, pointer) : NULL;
    Object old = row ? *row : (Object){0};
    BytePointer block = bytes_allocate(user, size, false);

    if (block && row) {
        object_of(memory, block)->type = old.type;
        memory_move(memory, (Address)block, old.base, old.size < size ? old.size : (size_t)size);
        bytes_free(user, object_pointer(&old));
    }
    return block;
}

/* The few that a library needs lie above the stack, so that they do not disturb the fits. */
BytePointer bytes_of_library(User user, const char *name, uint64_t size)
{
    ByteMemory *memory = user.origin->machine->bytes;
    Address base = memory->library_end;

    if (size < MEMORY_END - base) {
        memory->library_end += (Address)aligned_up((int64_t)size, memory->model->word);
        return object_add_fixed(
            user, (Object){.kind = OBJECT_LIBRARY, .base = base, .size = (uint32_t)size, .name = name});
    }

    Object *object = object_of(memory, bytes_allocate(user, size, true));
    if (!object)
        fault_out_of_memory(user);
    object->kind = OBJECT_LIBRARY;
    object->name = name;
    object->made = NULL;
    return object_pointer(object);
}
