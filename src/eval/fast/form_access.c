/* The forms that load and store a scalar in a memory of bytes.
 *
 * There is one for each kind of scalar, each number of keys, and each of two starts: a pointer, or the frame
 * and the statics. A form only handles the case in which every check passes at once. All else goes to one
 * slow form for loads and one for stores. */
#include "eval/fast/bytes.h"
#include "eval/fast/cover.h"

/* Whether every key lies within its bounds. Then `distance` is the bytes from the start to the scalar. */
ALWAYS_INLINE bool add_keys(const ByteAccess *access, const Cell *sp, size_t count, uint64_t *distance)
{
    *distance = access->offset;
#pragma GCC unroll 3
    for (size_t i = 0; i < count; i++) {
        const AccessKey *key = &access->keys[i];
        uint64_t along = (uint64_t)place_cell(key->place, sp)->integer + (uint64_t)(int64_t)key->shift;

        if (UNLIKELY(along > key->last))
            return false;
        *distance += along * key->size;
    }
    return true;
}

/* Whether the checks pass. It is the same test as pointer_reaches. */
ALWAYS_INLINE bool find(const ByteAccess *access, const Cell *sp, bool is_pointed, size_t keys, uint32_t size,
                        bool is_write, uint8_t **bytes)
{
    uint64_t distance;

    if (!add_keys(access, sp, keys, &distance))
        return false;
    if (!is_pointed) {
        *bytes = *(uint8_t *const *)((const uint8_t *)sp + access->origin) + (int64_t)distance;
        return true;
    }

    BytePointer pointer = place_cell(access->pointer, sp)->integer;
    const Object *row = object_row(access->memory, pointer_serial(pointer));
    uint64_t address = (Address)pointer + distance, along = address - row->base;
    uint64_t room = is_write ? row->writable : row->readable;

    if (UNLIKELY(row->serial != pointer_serial(pointer) || along >= room || along + size > room))
        return false;
    *bytes = memory_at(access->memory, (Address)address);
    return true;
}

/* The quick check also fails for a good pointer that has no serial yet. So this may still find the address.
 */
static Address find_slowly(const Fast *node, Cell *sp)
{
    const ByteAccess *access = &node->access;
    User user = {&node->origin, sp};
    uint32_t size = scalar_size(access->scalar);
    uint64_t distance;

    if (!add_keys(access, sp, access->key_count, &distance))
        fast_replay(node, sp);
    if (!access->is_pointed)
        return (Address)distance + (access->origin == offsetof(ByteFrame, bytes) ? frame_of(sp)->fp : 0);

    BytePointer pointer = pointer_plus(place_cell(access->pointer, sp)->integer, (int64_t)distance);
    if (!pointer_has_serial(pointer))
        pointer = pointer_from_bits(user, (uint64_t)pointer);
    if (!pointer_reaches(access->memory, pointer, size, access->is_store)) {
        replay_in_bytes(node, sp, node->replay.expr);
        check_access(user, pointer, size, access->is_store);
    }
    return (Address)pointer;
}

ALWAYS_INLINE int64_t give(const Fast *node, Cell *sp, unsigned fuel, int64_t value)
{
    return go_on_with(node, sp, fuel, *place_cell(node->access.value, sp) = (Cell){.integer = value});
}

static NEVER_INLINE FORM(load_slowly)
{
    const ByteAccess *access = &node->access;
    Address address = find_slowly(node, sp);

    if (!access->only_copies && !memory_is_assigned(access->memory, address, scalar_size(access->scalar)))
        fast_replay(node, sp);
    return give(node, sp, fuel,
                scalar_load((User){&node->origin, sp}, access->scalar, address, access->only_copies));
}

/* A byte that was copied while it was unassigned stays so. */
static NEVER_INLINE FORM(store_slowly)
{
    ByteMemory *memory = node->access.memory;
    Address address = find_slowly(node, sp);

    scalar_store(memory, node->access.scalar, address, place_cell(node->access.value, sp)->integer);
    if (memory->has_copied_unassigned)
        *memory_states(memory, address) = STATE_UNASSIGNED;
    memory->has_copied_unassigned = false;
    return go_on(node, sp, 0, fuel, real);
}

/* A pointer that was zeroed, as by calloc, does not have the states of a pointer. */
ALWAYS_INLINE int64_t load(const Fast *node, Cell *sp, unsigned fuel, double real, Scalar scalar,
                           bool is_pointed, size_t keys)
{
    uint32_t size = scalar_size(scalar);
    uint8_t *bytes;

    if (LIKELY(find(&node->access, sp, is_pointed, keys, size, false, &bytes))) {
        const uint8_t *states = bytes + node->access.memory->distance;

        if (LIKELY(scalar_is_whole(scalar, states)))
            return give(node, sp, fuel, scalar_read(scalar, bytes, states));
        if (scalar_is_pointer(scalar) && !read_bits(states, size) && !read_bits(bytes, size))
            return give(node, sp, fuel, 0);
    }
    return load_slowly(node, sp, 0, fuel, real);
}

ALWAYS_INLINE int64_t store(const Fast *node, Cell *sp, unsigned fuel, double real, Scalar scalar,
                            bool is_pointed, size_t keys)
{
    const ByteMemory *memory = node->access.memory;
    uint8_t *bytes;

    if (UNLIKELY(!find(&node->access, sp, is_pointed, keys, scalar_size(scalar), true, &bytes) ||
                 (scalar_size(scalar) == 1 && memory->has_copied_unassigned)))
        return store_slowly(node, sp, 0, fuel, real);
    scalar_write(scalar, bytes, bytes + memory->distance, place_cell(node->access.value, sp)->integer);
    return go_on(node, sp, 0, fuel, real);
}

#define EACH_KEY_COUNT(X, ...) X(0, __VA_ARGS__) X(1, __VA_ARGS__) X(2, __VA_ARGS__) X(3, __VA_ARGS__)
#define EACH_WAY(X, scalar) EACH_KEY_COUNT(X, 0, scalar) EACH_KEY_COUNT(X, 1, scalar)
#define DEFINE_WAY(keys, is_pointed, scalar)                                   \
    static FORM(load_##scalar##_##is_pointed##_##keys)                         \
    {                                                                          \
        return load(node, sp, fuel, real, SCALAR_##scalar, is_pointed, keys);  \
    }                                                                          \
    static FORM(store_##scalar##_##is_pointed##_##keys)                        \
    {                                                                          \
        return store(node, sp, fuel, real, SCALAR_##scalar, is_pointed, keys); \
    }
#define DEFINE_WAYS(scalar, size) EACH_WAY(DEFINE_WAY, scalar)
#define ROW(keys, is_pointed, scalar)                                             \
    [SCALAR_##scalar][is_pointed][keys] = {load_##scalar##_##is_pointed##_##keys, \
                                           store_##scalar##_##is_pointed##_##keys},
#define ROWS(scalar, size) EACH_WAY(ROW, scalar)

FOR_EACH_SCALAR(DEFINE_WAYS)

/* All the operands are places, so those that must be computed go to scratch cells. */
const Fast *cover_access(Translator *translator, const Term *term, Place destination, const Fast *next)
{
    static Form *const forms[SCALAR_KINDS][2][MOST_KEYS + 1][2] = {FOR_EACH_SCALAR(ROWS)};
    ByteAccess access = *term->detail.access;
    const Term *const *operand = term->operands;
    Pending spilled[MOST_KEYS + 2];
    Inputs inputs = {.spilled = spilled};

    if (access.is_pointed)
        access.pointer = as_place(translator, &inputs, *operand++);
    for (size_t i = 0; i < access.key_count; i++)
        access.keys[i].place = as_place(translator, &inputs, *operand++);
    access.value = access.is_store ? as_place(translator, &inputs, *operand) : destination;

    Fast *node =
        node_before(translator, forms[access.scalar][access.is_pointed][access.key_count][access.is_store],
                    access.is_store ? "store bytes" : "load bytes", term->point, next);
    node->access = access;
    return cover_inputs(translator, &inputs, node);
}
