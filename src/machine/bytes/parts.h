/* parts.h: what the bytes hold, in words. Messages, the debugger and the views all read the memory through
 * this. Nothing here faults or changes the memory. Each text lives in the arena. */
#ifndef MACHINE_BYTES_PARTS_H
#define MACHINE_BYTES_PARTS_H

#include "machine/bytes/objects.h"

/* A scalar, a union, or the padding between two members. */
typedef struct {
    const DataType *type; /* NULL for padding */
    uint32_t offset, size;
    const char *path; /* "[1].key" */
} BytePart;

/* The element or the member that holds the byte. It has no type if there is none, and it has no path. */
BytePart part_inside(const DataType *type, uint32_t offset);
/* The part of a variable that holds the byte at `offset`. The walk ends early at a part that starts there and
 * has the size and kind of `wanted`, which may be NULL. */
BytePart part_around(Arena *arena, const DataType *type, uint32_t offset, const DataType *wanted);

/* What the object is used as: one value, or an array of them. */
const DataType *object_type(Arena *arena, const Object *object);

/* The variable, literal or block that holds an address. */
typedef struct {
    const char *name; /* NULL if nothing that lives holds the address */
    Address base;
    const DataType *type;
    const ByteFrame *frame; /* NULL outside the stack */
    const Symbol *symbol;   /* NULL unless it is a variable */
} Holder;

Holder holder_of(Arena *arena, User user, uint64_t address);
/* "a[3].key", or NULL. */
const char *bytes_name(Arena *arena, User user, uint64_t address, const DataType *wanted);

/* "0x7ffeffd4" */
const char *address_in_hex(Arena *arena, uint64_t address);
/* The value at an address that lies in the memory. It is "?" as far as it is unassigned. */
const char *bytes_text(Arena *arena, const ByteMemory *memory, const DataType *type, Address address);

/* Where the value of a formal or a variable lies: for a formal by reference, at its actual. Its type is NULL
 * if there is no such place, as for a formal by name. `frame` may be NULL for a static. */
Holder variable_value(Arena *arena, const ByteMemory *memory, const ByteFrame *frame, const Symbol *variable);
/* The text of that value; for a formal by name, the text of its actual. It also takes a function's result. */
const char *bytes_variable_text(Arena *arena, const ByteMemory *memory, const ByteFrame *frame,
                                const Symbol *variable);

#endif
