/* objects.h: how every bad pointer is caught.
 *
 * An object is a variable, a literal or a block of the heap. A pointer holds the serial number of its object
 * beside its address, and arithmetic changes only the address. The low bits of the serial choose a row of a
 * table, which has the object's bounds:
 *
 *     p  | serial 41 | address 7ffeffd4 |         row 41 | serial 41 | base 7ffeffd4 | readable 4 | 'j' ...
 *
 * When the object dies, `readable` becomes 0. A later object at the same address gets another serial, so p
 * stays bad. The row keeps where the object was made and where it died, for the message. It is used again
 * only when no stored pointer has its serial.
 *
 * A variable becomes an object when its address is first taken, so the others cost nothing. */
#ifndef MACHINE_BYTES_OBJECTS_H
#define MACHINE_BYTES_OBJECTS_H

#include "machine/bytes/frame.h"

typedef enum {
    OBJECT_VARIABLE,
    OBJECT_LITERAL,
    OBJECT_BLOCK,   /* of the heap */
    OBJECT_LIBRARY, /* see bytes_of_library */
    OBJECT_ACTUALS, /* those that follow the formals of a call */
    OBJECT_VALUE,   /* an actual that is passed by reference, but is no variable */
} ObjectKind;

typedef enum { ALIVE, DIED_AT_RETURN, DIED_WITH_BLOCK, DIED_BY_FREE } ObjectFate;

typedef struct Object {
    uint32_t serial;
    Address base;
    uint32_t readable, writable; /* how many bytes */
    uint32_t size;
    uint32_t older; /* the serial of the next live object of its frame, or 0 */
    ObjectKind kind : 8;
    ObjectFate fate : 8;
    bool is_kept; /* its row may not be used again yet */
    union {
        const Symbol *symbol;       /* of a variable; NULL if that belonged to an entry */
        const DataType *type;       /* of a value; or of a block, as an observed run first used it */
        const char *name;           /* of the library's bytes */
        const Procedure *procedure; /* that got the actuals */
    };
    const ProgramPoint *made, *died; /* a variable has no `made`, because its symbol tells that */
} Object;

ALWAYS_INLINE uint32_t pointer_serial(BytePointer pointer)
{
    return (uint32_t)((uint64_t)pointer >> 32);
}

ALWAYS_INLINE BytePointer pointer_with_serial(uint32_t serial, Address address)
{
    return (BytePointer)((uint64_t)serial << 32 | address);
}

ALWAYS_INLINE BytePointer object_pointer(const Object *object)
{
    return pointer_with_serial(object->serial, object->base);
}

/* A row is valid only until the next object is made. */
ALWAYS_INLINE Object *object_row(const ByteMemory *memory, uint32_t serial)
{
    return &memory->objects[serial & memory->object_mask];
}

/* NULL if the pointer has no serial, or if its row has been used again. */
static inline Object *object_of(const ByteMemory *memory, BytePointer pointer)
{
    Object *row = object_row(memory, pointer_serial(pointer));

    return pointer_has_serial(pointer) && row->serial == pointer_serial(pointer) ? row : NULL;
}

/* The check of nearly every access. `size` is not 0. */
ALWAYS_INLINE bool pointer_reaches(const ByteMemory *memory, BytePointer pointer, uint32_t size,
                                   bool is_write)
{
    const Object *row = object_row(memory, pointer_serial(pointer));

    return row->serial == pointer_serial(pointer) &&
           (uint64_t)((Address)pointer - row->base) + size <= (is_write ? row->writable : row->readable);
}

/* Makes the table. */
void objects_open(User user);
/* The caller gives the kind, base, size, and what that kind has. */
BytePointer object_add(User user, Object object);
/* For one that lasts for the whole run. They must come in order of address. */
BytePointer object_add_fixed(User user, Object object);
/* For one that ends with its frame, or with its block. */
BytePointer object_add_to_frame(User user, ByteFrame *frame, Object object);
void object_end(ByteMemory *memory, Object *object, ObjectFate fate, const ProgramPoint *point);
/* Ends the objects of one block or, with NULL, of the whole frame. Arrays of variable length give their
 * bytes back. */
void objects_end_in_frame(ByteMemory *memory, ByteFrame *frame, const Scope *block,
                          const ProgramPoint *point);

/* A pointer to the bytes that a formal or a variable has in the frame. */
BytePointer pointer_to_variable(User user, ByteFrame *frame, const Symbol *variable);
/* The live object that holds the address, if it is fixed or lies in the heap; otherwise NULL. */
const Object *object_outside_stack(const ByteMemory *memory, uint64_t address);
/* The frame whose bytes hold an address of the stack, or NULL. */
ByteFrame *frame_around(const ByteMemory *memory, uint64_t address);
/* The formal or variable that holds the address, among those that the frame has in this scope; or NULL. */
const Symbol *variable_around(const ByteFrame *frame, const Scope *scope, uint64_t address);
/* The innermost open scope of the frame, as far as the user and the return addresses show it. */
const Scope *frame_scope(const ByteMemory *memory, const ByteFrame *frame, User user);

/* The live object that holds the address, or NULL. A variable becomes an object for this. */
const Object *object_at(User user, Address address);
/* A pointer with these bits. It gets the serial of the live object at that address, if there is one. But it
 * cannot reach a variable that is private; see program/bytes.h. */
BytePointer pointer_from_bits(User user, uint64_t bits);
/* Its bits, for a cast to an integer. A pointer that is made from them soon will get the same serial. */
uint64_t pointer_expose(ByteMemory *memory, BytePointer pointer);

#endif
