#include "machine/bytes/access.h"

#include "machine/bytes/mistakes.h"
#include "machine/bytes/scalars.h"

static ByteMemory *memory_of(User user)
{
    return user.origin->machine->bytes;
}

int64_t scalar_peek(const ByteMemory *memory, Scalar scalar, Address address)
{
    const uint8_t *bytes = memory_at(memory, address), *states = memory_states(memory, address);

    if (scalar_is_whole(scalar, states))
        return scalar_read(scalar, bytes, states);

    int64_t value = scalar_from_bits(scalar, read_bits(bytes, scalar_size(scalar)));
    return scalar_is_pointer(scalar) && pointer_has_serial(value) ? value ^ INT64_C(1) << 60 : value;
}

static NEVER_INLINE int64_t load_with_states(User user, Scalar scalar, Address address, bool only_copies)
{
    ByteMemory *memory = memory_of(user);
    uint64_t bits = read_bits(memory_at(memory, address), scalar_size(scalar));

    if (!memory_is_assigned(memory, address, scalar_size(scalar))) {
        if (only_copies) {
            memory->has_copied_unassigned = true;
            return scalar_peek(memory, scalar, address);
        }
        mistake_unassigned(user, address, scalar_size(scalar));
    }
    return scalar_is_pointer(scalar) && bits ? pointer_from_bits(user, bits) : scalar_from_bits(scalar, bits);
}

/* In each case of these two, the compiler knows the size. */

int64_t scalar_load(User user, Scalar scalar, Address address, bool only_copies)
{
    const uint8_t *bytes = memory_at(memory_of(user), address), *states = bytes + memory_of(user)->distance;

#define LOAD(name, size)                                      \
    case SCALAR_##name:                                       \
        if (scalar_is_whole(SCALAR_##name, states))           \
            return scalar_read(SCALAR_##name, bytes, states); \
        break;
    switch (scalar) {
        FOR_EACH_SCALAR(LOAD)
    case SCALAR_KINDS: break;
    }
    return load_with_states(user, scalar, address, only_copies);
}

void scalar_store(ByteMemory *memory, Scalar scalar, Address address, int64_t value)
{
    uint8_t *bytes = memory_at(memory, address);

#define STORE(name, size) \
    case SCALAR_##name: scalar_write(SCALAR_##name, bytes, bytes + memory->distance, value); break;
    switch (scalar) {
        FOR_EACH_SCALAR(STORE)
    case SCALAR_KINDS: break;
    }
}

/* Observers are told of these when the library function ends. */
static void note_write(ByteMemory *memory, Address address, uint32_t size)
{
    ByteRange *last = memory->write_count ? &memory->writes[memory->write_count - 1] : NULL;

    if (last && address >= last->address && address <= last->address + last->size) {
        if (address + size > last->address + last->size)
            last->size = address + size - last->address;
    } else if (memory->write_count < NOTED_WRITES && address < STACK_END) {
        memory->writes[memory->write_count++] = (ByteRange){address, size};
    }
}

/* Any address will do for no bytes at all. */
static Address reach(User user, BytePointer pointer, uint64_t size, bool is_write)
{
    ByteMemory *memory = memory_of(user);

    if (!size)
        return CODE_START;
    if (size > UINT32_MAX || !pointer_reaches(memory, pointer, (uint32_t)size, is_write))
        check_access(user, pointer, size, is_write);
    if (size > 1 << 16)
        fault_if_interrupted(user.origin, user.sp);
    if (is_write && memory->machine->is_probed)
        note_write(memory, (Address)pointer, (uint32_t)size);
    return (Address)pointer;
}

const uint8_t *bytes_to_copy(User user, BytePointer from, uint64_t size)
{
    return memory_at(memory_of(user), reach(user, from, size, false));
}

const uint8_t *bytes_to_read(User user, BytePointer from, uint64_t size)
{
    Address address = reach(user, from, size, false);

    if (!memory_is_assigned(memory_of(user), address, size))
        mistake_unassigned(user, address, size);
    return memory_at(memory_of(user), address);
}

uint8_t *bytes_to_write(User user, BytePointer to, uint64_t size)
{
    Address address = reach(user, to, size, true);

    memset(memory_states(memory_of(user), address), STATE_ASSIGNED, (size_t)size);
    return memory_at(memory_of(user), address);
}

String bytes_until(User user, BytePointer from, uint8_t last, uint64_t most)
{
    const ByteMemory *memory = memory_of(user);

    if (!most)
        return string_of("");
    if (!pointer_has_serial(from))
        from = pointer_from_bits(user, (uint64_t)from);

    const uint8_t *bytes = bytes_to_copy(user, from, 1);
    const Object *object = object_of(memory, from);
    uint64_t room =
        pointer_reaches(memory, from, 1, false) ? object->base + object->readable - (Address)from : 0;
    const uint8_t *end = memchr(bytes, last, (size_t)(room < most ? room : most));
    uint64_t length = end ? (uint64_t)(end - bytes) : room < most ? room : most;

    bytes_to_read(user, from, length + (end != NULL));
    if (end || length == most)
        return (String){(const char *)bytes, (size_t)length};

    /* It runs off the end of its object. An unchecked run goes on through the bytes that follow. */
    check_access(user, from, length + 1, false);
    for (; length < most && bytes[length] != last; length++)
        check_area(user, pointer_bits(from), length + 2, false);
    return (String){(const char *)bytes, (size_t)length};
}

void bytes_copy(User user, BytePointer to, BytePointer from, uint64_t size)
{
    Address source = reach(user, from, size, false);

    memory_move(memory_of(user), reach(user, to, size, true), source, (size_t)size);
}

void bytes_swap(User user, BytePointer first, BytePointer second, uint64_t size)
{
    const ByteMemory *memory = memory_of(user);
    uint8_t *left = memory_at(memory, reach(user, first, size, true));
    uint8_t *right = memory_at(memory, reach(user, second, size, true));
    uint8_t kept[64];

    for (size_t table = 0; table < HOST_BYTES_PER_BYTE; table++) {
        for (size_t i = table * memory->distance, end = i + (size_t)size; i < end; i += sizeof kept) {
            size_t length = end - i < sizeof kept ? end - i : sizeof kept;

            memcpy(kept, left + i, length);
            memmove(left + i, right + i, length);
            memcpy(right + i, kept, length);
        }
    }
}

Cell bytes_load(User user, BytePointer from, const DataType *type)
{
    return (Cell){
        .integer = scalar_load(user, scalar_of(type), reach(user, from, (uint64_t)type->size, false), false)};
}

void bytes_assign(User user, BytePointer to, const DataType *type, Cell value)
{
    scalar_store(memory_of(user), scalar_of(type), reach(user, to, (uint64_t)type->size, true),
                 value.integer);
}

const DataType *bytes_actual_type(User user, BytePointer list)
{
    const ByteMemory *memory = memory_of(user);
    const Object *object = object_of(memory, list);

    if (!object || object->kind != OBJECT_ACTUALS || object->fate != ALIVE || !object->size)
        return NULL;

    const ByteFrame *frame = frame_around(memory, object->base);
    Address address = object->base;
    for (size_t i = object->procedure->formals.count; i < frame->actual_count; i++) {
        if (address == (Address)list)
            return frame->actuals[i]->datatype;
        address += (Address)actual_bytes(memory->model, frame->actuals[i]->datatype);
    }
    return NULL;
}

Cell bytes_take_actual(User user, BytePointer *list, const DataType *type)
{
    Cell value = bytes_load(user, *list, type);

    *list = pointer_plus(*list, actual_bytes(memory_of(user)->model, type));
    return value;
}

uint64_t bytes_above_sp(User user, uint64_t offset)
{
    const ByteMemory *memory = memory_of(user);
    uint64_t bits = 0;

    for (uint64_t i = 0, first = memory->sp + offset; i < sizeof bits && first + i < STACK_END; i++)
        bits |= (uint64_t)*memory_at(memory, (Address)(first + i)) << 8 * i;
    return bits;
}
