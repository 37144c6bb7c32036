/* scalars.h: how a scalar lies in the bytes, and how it is held while it is in use.
 * In use, each is 64 bits: an integer has its true value, a real is a double, and a pointer has its serial.
 */
#ifndef MACHINE_BYTES_SCALARS_H
#define MACHINE_BYTES_SCALARS_H

#include "machine/bytes/objects.h"

/* The name of each, and its size. A double needs no conversion, so it is a BITS64. */
/* clang-format off */
#define FOR_EACH_SCALAR(X)                                                                         \
    X(INT8, 1)    X(UINT8, 1)   X(INT16, 2)      X(UINT16, 2)      X(INT32, 4)    X(UINT32, 4)     \
    X(BITS64, 8)  X(FLOAT, 4)   X(POINTER32, 4)  X(POINTER64, 8)
/* clang-format on */

#define SCALAR_NAME(name, size) SCALAR_##name,
typedef enum { FOR_EACH_SCALAR(SCALAR_NAME) SCALAR_KINDS } Scalar;
#undef SCALAR_NAME

ALWAYS_INLINE uint32_t scalar_size(Scalar scalar)
{
#define SCALAR_SIZE(name, size) size,
    static const uint8_t sizes[] = {FOR_EACH_SCALAR(SCALAR_SIZE)};
#undef SCALAR_SIZE

    return sizes[scalar];
}

static inline Scalar scalar_of(const DataType *type)
{
    if (type->kind == DATA_POINTER)
        return type->size == 4 ? SCALAR_POINTER32 : SCALAR_POINTER64;
    if (type->size == 8)
        return SCALAR_BITS64;
    if (type->kind == DATA_REAL)
        return SCALAR_FLOAT;

    Scalar with_sign = type->size == 1 ? SCALAR_INT8 : type->size == 2 ? SCALAR_INT16 : SCALAR_INT32;
    return datatype_is_signed(type) ? with_sign : with_sign + 1;
}

/* The types on which the operators work. */
typedef enum { SIGNED32, UNSIGNED32, SIGNED64, UNSIGNED64, REAL32, REAL64, POINTER, NUMBER_KINDS } NumberKind;

static inline NumberKind number_kind(const DataType *type)
{
    if (type->kind == DATA_POINTER)
        return POINTER;
    if (type->kind == DATA_REAL)
        return type->size == 4 ? REAL32 : REAL64;
    if (datatype_is_signed(type))
        return type->size == 8 ? SIGNED64 : SIGNED32;
    return type->size == 8 ? UNSIGNED64 : UNSIGNED32;
}

/* Whether the integer type `to` has the bits for every value of the type `from`. */
static inline bool integer_needs_no_cut(const DataType *from, const DataType *to)
{
    return to->size == 8 || (from->size < 8 && from->low >= to->low && from->high <= to->high);
}

static inline Scalar pointer_scalar(const DataModel *model)
{
    return model->word == 4 ? SCALAR_POINTER32 : SCALAR_POINTER64;
}

ALWAYS_INLINE bool scalar_is_pointer(Scalar scalar)
{
    return scalar >= SCALAR_POINTER32;
}

ALWAYS_INLINE double real_of(int64_t value)
{
    return (Cell){.integer = value}.real;
}

ALWAYS_INLINE int64_t held_real(double real)
{
    return (Cell){.real = real}.integer;
}

/* The value that has these low bits. A pointer gets no serial. */
ALWAYS_INLINE int64_t scalar_from_bits(Scalar scalar, uint64_t bits)
{
    union {
        uint32_t bits;
        float real;
    } single = {(uint32_t)bits};

    switch (scalar) {
    case SCALAR_INT8: return (int8_t)bits;
    case SCALAR_UINT8: return (uint8_t)bits;
    case SCALAR_INT16: return (int16_t)bits;
    case SCALAR_UINT16: return (uint16_t)bits;
    case SCALAR_INT32: return (int32_t)bits;
    case SCALAR_UINT32:
    case SCALAR_POINTER32: return (uint32_t)bits;
    case SCALAR_FLOAT: return held_real(single.real);
    case SCALAR_BITS64:
    case SCALAR_POINTER64:
    case SCALAR_KINDS: break;
    }
    return (int64_t)bits;
}

ALWAYS_INLINE uint64_t scalar_bits(Scalar scalar, int64_t value)
{
    union {
        float real;
        uint32_t bits;
    } single = {scalar == SCALAR_FLOAT ? (float)real_of(value) : 0};

    return scalar == SCALAR_FLOAT       ? single.bits
           : scalar == SCALAR_POINTER64 ? pointer_bits(value)
                                        : (uint64_t)value;
}

/* The value as a variable of this kind would keep it. */
static inline int64_t scalar_cut(Scalar scalar, int64_t value)
{
    return scalar_is_pointer(scalar) ? value : scalar_from_bits(scalar, scalar_bits(scalar, value));
}

/* Whether the states are such that scalar_read may be used. */
ALWAYS_INLINE bool scalar_is_whole(Scalar scalar, const uint8_t *states)
{
    uint64_t all = read_bits(states, scalar_size(scalar));

    if (scalar == SCALAR_POINTER32)
        return all == (uint32_t)POINTER_STATES;
    return scalar == SCALAR_POINTER64 ? all == POINTER_STATES : !(all & UNASSIGNED_STATES);
}

/* The table of serials has the whole upper half of a pointer, whether that is a serial or not. */
ALWAYS_INLINE int64_t scalar_read(Scalar scalar, const uint8_t *bytes, const uint8_t *states)
{
    if (scalar_is_pointer(scalar))
        return (int64_t)(read_bits(states + (states - bytes), 4) << 32 | read_bits(bytes, 4));
    return scalar_from_bits(scalar, read_bits(bytes, scalar_size(scalar)));
}

ALWAYS_INLINE void scalar_write(Scalar scalar, uint8_t *bytes, uint8_t *states, int64_t value)
{
    write_bits(bytes, scalar_size(scalar), scalar_bits(scalar, value));
    write_bits(states, scalar_size(scalar), scalar_is_pointer(scalar) ? POINTER_STATES : STATE_ASSIGNED);
    if (scalar_is_pointer(scalar))
        write_bits(states + (states - bytes), 4, pointer_serial(value));
}

/* These two take an address that has been checked. If the bytes are unassigned, that is a mistake. But for a
 * load that only copies them, it sets has_copied_unassigned. */
int64_t scalar_load(User user, Scalar scalar, Address address, bool only_copies);
void scalar_store(ByteMemory *memory, Scalar scalar, Address address, int64_t value);
/* For a view: it neither faults nor makes an object. A pointer whose serial is lost has none. */
int64_t scalar_peek(const ByteMemory *memory, Scalar scalar, Address address);

#endif
