#include "machine/bytes/memory.h"

#include "machine/bytes/blocks.h"
#include "machine/bytes/frame.h"
#include "machine/bytes/objects.h"
#include "platform/platform.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "read_bits needs a little-endian host");

enum { STACK_STEP = 1 << 14, MEBIBYTE = 1 << 20 };

bool memory_claim(ByteMemory *memory, uint64_t bytes)
{
    Machine *machine = memory->machine;

    if (bytes > machine_free_bytes(machine, (const Cell *)(memory->newest + 1)))
        return false;
    machine->claimed_bytes += (size_t)bytes;
    machine_update_reserve(machine);
    return true;
}

/* The three tables lie one after another. Each has the stack first, and then the low addresses. */
static bool reserve(ByteMemory *memory)
{
    size_t wanted = memory->machine->limit / HOST_BYTES_PER_BYTE / MEBIBYTE + 2;

    for (wanted = wanted < HEAP_END / MEBIBYTE ? wanted : HEAP_END / MEBIBYTE; wanted; wanted /= 2) {
        size_t capacity = wanted * MEBIBYTE;
        uint8_t *mapping = platform_reserve(2 * capacity * HOST_BYTES_PER_BYTE);

        if (mapping) {
            memory->capacity = capacity;
            memory->distance = 2 * capacity;
            memory->origin = mapping + capacity;
            return true;
        }
    }
    return false;
}

static void load_image(ByteMemory *memory, User user)
{
    const ProgramImage *image = memory->image;

    for (size_t i = 0; i < image->literals.count; i++) {
        const CheckedExpr *literal = image->literals.items[i];
        Address address = (Address)literal->literal.address;
        size_t size = (size_t)literal->datatype->size, length = literal->string.length;

        memcpy(memory_at(memory, address), literal->string.bytes, length < size ? length : size);
        object_add_fixed(user, (Object){.kind = OBJECT_LITERAL,
                                        .base = address,
                                        .size = (uint32_t)size,
                                        .made = &literal->point});
    }
    for (size_t i = 0; i < image->statics.count; i++) {
        const Symbol *variable = image->statics.items[i];

        object_add_fixed(user, (Object){.kind = OBJECT_VARIABLE,
                                        .base = (Address)variable->offset,
                                        .size = (uint32_t)variable->datatype->size,
                                        .symbol = variable});
    }
}

void memory_open(ByteMemory *memory, const HeapOptions *heap, Span place)
{
    Machine *machine = memory->machine;
    uint64_t fixed = (uint64_t)memory->image->heap_start;
    EventOrigin origin = {machine, frame_of(machine->base)->links[LINK_RETURN].point, NULL};

    if (!reserve(memory))
        failure_throw(machine->memory, OUTCOME_NO_MEMORY);
    objects_open((User){&origin, machine->base});
    memory->sp = memory->fp = memory->stack_floor = memory->library_end = STACK_END;
    if (fixed >= memory->capacity ||
        !memory_claim(memory, (fixed - (uint64_t)memory->image->literals_start) * HOST_BYTES_PER_BYTE)) {
        diag_add(machine->diags, SEVERITY_FAULT, place,
                 "the static variables do not fit in the memory limit of %s; %s sets the limit",
                 fault_limit(&origin), fault_limit_setter(&origin));
        failure_throw(machine->memory, OUTCOME_LIMIT);
    }
    load_image(memory, (User){&origin, machine->base});
    blocks_open((User){&origin, machine->base}, heap);
}

void memory_close(Machine *machine)
{
    ByteMemory *memory = machine->bytes;

    machine->bytes = NULL;
    machine->claimed_bytes = 0;
    if (!memory || !memory->origin)
        return;
    platform_release(memory->origin - memory->capacity, memory->distance * HOST_BYTES_PER_BYTE);
    if (memory->objects)
        platform_release(memory->objects, (memory->object_mask + (size_t)1) * sizeof(Object));
    if (memory->heap.cells)
        platform_release(memory->heap.cells, memory->heap.mapping_size);
}

bool memory_has(const ByteMemory *memory, uint64_t address, uint64_t size, bool is_write)
{
    uint64_t low = is_write ? (uint64_t)memory->image->literals_start : CODE_START;
    uint64_t end = address >= HEAP_END ? memory->library_end : memory_heap_end(memory);

    return address >= (address >= HEAP_END ? memory->stack_floor : low) && address <= end &&
           size <= end - address;
}

bool memory_is_assigned(const ByteMemory *memory, Address address, uint64_t size)
{
    return !memchr(memory_states(memory, address), STATE_UNASSIGNED, (size_t)size);
}

enum { SMALL_RECORD = 128 };

void memory_move(ByteMemory *memory, Address to, Address from, size_t size)
{
    uint8_t *target = memory_at(memory, to);
    const uint8_t *source = memory_at(memory, from);
    size_t distance = memory->distance;

    /* The serials of other bytes are never read, so their pages need not be touched. */
    if (size <= SMALL_RECORD && size % 8 == 0 && to - from >= size) {
        for (size_t i = 0; i < size; i += 8) {
            uint64_t states = read_bits(source + distance + i, 8);

            if (states & ~UNASSIGNED_STATES)
                write_bits(target + 2 * distance + i, 8, read_bits(source + 2 * distance + i, 8));
            write_bits(target + distance + i, 8, states);
            write_bits(target + i, 8, read_bits(source + i, 8));
        }
        return;
    }
    if (memchr(source + distance, STATE_POINTER, size))
        memmove(target + 2 * distance, source + 2 * distance, size);
    memmove(target + distance, source + distance, size);
    memmove(target, source, size);
}

void stack_grow(User user, uint64_t bytes)
{
    ByteMemory *memory = user.origin->machine->bytes;
    uint64_t room = memory->capacity - (MEMORY_END - memory->stack_floor);

    if (bytes > memory->capacity)
        fault_no_room(user.origin, user.sp);

    uint64_t more = (uint64_t)aligned_up((int64_t)(bytes - (memory->sp - memory->stack_floor)), STACK_STEP);
    if (more > room || !memory_claim(memory, more * HOST_BYTES_PER_BYTE))
        fault_no_room(user.origin, user.sp);
    memory->stack_floor -= (Address)more;
}
