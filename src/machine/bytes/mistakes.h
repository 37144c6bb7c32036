/* mistakes.h: what happens when a check fails. Each is a fault or, if the run is unchecked, a warning. */
#ifndef MACHINE_BYTES_MISTAKES_H
#define MACHINE_BYTES_MISTAKES_H

#include "machine/bytes/objects.h"

/* After pointer_reaches has said no. The pointer may only lack its serial, and then nothing is wrong.
 * If this returns, the bytes lie in the memory. */
COLD void check_access(User user, BytePointer pointer, uint64_t size, bool is_write);
/* A subscript lies outside an array of `count` elements. */
COLD void mistake_in_subscript(User user, const CheckedExpr *element, int64_t subscript, uint64_t count);
/* It is a fault, also in an unchecked run, if the bytes are not in the memory. */
COLD void check_area(User user, uint64_t address, uint64_t size, bool is_write);
COLD void mistake_unassigned(User user, Address address, uint64_t size);
COLD void mistake_in_free(User user, BytePointer pointer);

/* The address of bytes that may be used. */
ALWAYS_INLINE Address checked_address(const ByteMemory *memory, User user, BytePointer pointer, uint32_t size,
                                      bool is_write)
{
    if (UNLIKELY(!pointer_reaches(memory, pointer, size, is_write)))
        check_access(user, pointer, size, is_write);
    return (Address)pointer;
}

#endif
