/* access.h: how a library function uses the memory of bytes.
 *
 * A library function is a Primitive (eval/primitive.h), and its Symbol names it. Its operands are the
 * actuals, however many the call has, and a call through a pointer may give it wrong types. An integer comes
 * with its true value, a real of either size as a double, and a record as a pointer. It makes no frame.
 *
 * Every function here checks as the program's own code does. A mistake is a fault at the place of `user`. If
 * the run is unchecked it is a warning, and the function goes on with the bytes that are there. */
#ifndef MACHINE_BYTES_ACCESS_H
#define MACHINE_BYTES_ACCESS_H

#include "machine/fault.h"

/* The code that uses the memory. For a library function this is {call->origin, call->sp}. */
typedef struct {
    const EventOrigin *origin;
    Cell *sp;
} User;

/* An address, and the serial number of its object; see objects.h. The null pointer is 0. */
typedef int64_t BytePointer;

enum { SERIAL_TAG = 9 }; /* the highest four bits of a pointer that has a serial */

ALWAYS_INLINE bool pointer_has_serial(BytePointer pointer)
{
    return (uint64_t)pointer >> 60 == SERIAL_TAG;
}

/* What the program sees of it. Compare these, and not the pointers. */
ALWAYS_INLINE uint64_t pointer_bits(BytePointer pointer)
{
    return pointer_has_serial(pointer) ? (uint32_t)pointer : (uint64_t)pointer;
}

/* A pointer that leaves the addresses of 32 bits loses its serial, and so does one that becomes null. */
ALWAYS_INLINE BytePointer pointer_plus(BytePointer pointer, int64_t bytes)
{
    uint64_t moved = (uint64_t)pointer + (uint64_t)bytes;

    if (LIKELY(!((moved ^ (uint64_t)pointer) >> 32) && (uint32_t)moved))
        return (BytePointer)moved;
    moved = pointer_bits(pointer) + (uint64_t)bytes;
    /* No arithmetic may make up a serial. */
    return (BytePointer)(pointer_has_serial((BytePointer)moved) ? moved ^ UINT64_C(1) << 60 : moved);
}

/* These two give the bytes themselves, which stay where they are for the whole run. All of those to read must
 * be assigned. Those to write count as assigned from now on. With a size of 0, nothing is checked. */
const uint8_t *bytes_to_read(User user, BytePointer from, uint64_t size);
uint8_t *bytes_to_write(User user, BytePointer to, uint64_t size);
/* The same as bytes_to_read, but some may be unassigned, as padding is. */
const uint8_t *bytes_to_copy(User user, BytePointer from, uint64_t size);
/* The bytes before the first `last`, which is 0 for a string, but no more than `most`. */
String bytes_until(User user, BytePointer from, uint8_t last, uint64_t most);
/* As memmove. What is unassigned stays so, and pointers keep their serials. */
void bytes_copy(User user, BytePointer to, BytePointer from, uint64_t size);
/* Exchanges two pieces in the same way. */
void bytes_swap(User user, BytePointer first, BytePointer second, uint64_t size);

/* One scalar. A store cuts an integer to the size of the type. */
Cell bytes_load(User user, BytePointer from, const DataType *type);
void bytes_assign(User user, BytePointer to, const DataType *type, Cell value);
/* The type of the actual at a pointer of new_further_actuals; NULL if no actual starts there. */
const DataType *bytes_actual_type(User user, BytePointer list);
/* The scalar at such a pointer, which then moves past it. */
Cell bytes_take_actual(User user, BytePointer *list, const DataType *type);
/* What a function would find if it looked for an actual that is missing: the 8 bytes that lie this far above
 * sp, with 0 for those above the stack. Nothing is checked. */
uint64_t bytes_above_sp(User user, uint64_t offset);

/* A new block that is unassigned, or zeroed. The null pointer if the heap can never have that much room. */
BytePointer bytes_allocate(User user, uint64_t size, bool is_zeroed);
/* These two accept the null pointer. The second gives a new block, and frees the old one if it succeeds. */
void bytes_free(User user, BytePointer pointer);
BytePointer bytes_reallocate(User user, BytePointer pointer, uint64_t size);
/* Zeroed bytes of the library's own, which last for the whole run. `name` is what messages call them. */
BytePointer bytes_of_library(User user, const char *name, uint64_t size);

/* Reports a mistake as the functions above do. It returns only if the run is unchecked. */
void bytes_mistake(User user, const char *format, ...) PRINTF_LIKE(2, 3);
/* The value as pictures show it, for a primitive that `shows_entry`. The text lives in the arena. */
const char *bytes_value_text(Arena *arena, const Machine *machine, const DataType *type, Cell value);

#endif
