/* memory.h: a memory of bytes, for a language in which a program can see its addresses.
 *
 *     0    CODE_START                                       HEAP_END                    STACK_END       2^31
 *     |    | code | literals | statics | heap ->               |                <- stack | library's own |
 *
 * Two tables lie beside the bytes, and the program cannot reach them. The first has a state for each byte.
 * The second has the serial of each pointer that is stored (see objects.h), at the place of that pointer:
 *
 *                  int n = 7;      int k;          int *p = &n;
 *     bytes      | 07 00 00 00   | xx xx xx xx   | f4 ff fe 7f   |
 *     states     | 0  0  0  0    | U  U  U  U    | P  p  p  p    |      U: unassigned;  P, p: a pointer
 *     serials    |               |               | serial of n   |
 *
 * Every store sets the states. So a pointer whose bytes are overwritten loses its serial. */
#ifndef MACHINE_BYTES_MEMORY_H
#define MACHINE_BYTES_MEMORY_H

#include <string.h>

#include "machine/bytes/access.h"
#include "program/bytes.h"

typedef uint32_t Address;
#define MEMORY_END (UINT64_C(1) << 31)

enum { STATE_ASSIGNED = 0, STATE_UNASSIGNED = 1, STATE_POINTER = 2, STATE_IN_POINTER = 4 };
/* The states of eight bytes, read as one number. The low half serves for four. */
#define UNASSIGNED_STATES UINT64_C(0x0101010101010101)
#define POINTER_STATES UINT64_C(0x0404040404040402)

typedef struct {
    Address address;
    uint32_t size;
} ByteRange;

/* A frame that has returned, and whose bytes no later frame has taken yet. */
typedef struct {
    const ProgramPoint *point; /* where its code stood last */
    Address low, fp, high;
} DeadFrame;

enum { NOTED_WRITES = 8 };

struct Node;
struct CallNode;
typedef int64_t CallFunction(const struct Node *node, Cell *sp);

typedef struct ByteMemory {
    uint8_t *origin; /* the byte at address 0. The stack lies just below it. */
    size_t distance; /* from a byte to its state, and from there to its serial */
    struct Object *objects;
    uint32_t object_mask, next_serial;
    Address sp;
    Address stack_floor;        /* the stack may use the bytes from here up; they count against the limit */
    struct ByteFrame *newest;   /* its call may still be pushing actuals */
    int64_t old_value, amount;  /* for the update that is being evaluated */
    bool has_copied_unassigned; /* a load that only copies has met such bytes */

    Machine *machine;
    const DataModel *model;
    const ProgramImage *image;
    const struct Routine *routines; /* by the index of a procedure */
    /* Under the fast tree: chooses what runs a call whose callee is known. */
    CallFunction *(*direct_call)(const struct CallNode *call);
    bool has_modes;            /* some formal is not passed by value */
    size_t capacity;           /* of the stack, and also of all that lies below HEAP_END */
    Heap heap;                 /* only its table is used; a cell of it stands for a word */
    VECTOR(BytePointer) fixed; /* the objects that last for the whole run, in order of address */
    Address library_end;
    BytePointer exposed[64]; /* some pointers that have become integers, by a hash of their addresses */
    const ProgramPoint *failed_request; /* the last request for a block that got the null pointer */

    /* An entry at a breakpoint is freed after its run. So what it makes or ends gets the point of the stop.
     */
    const Procedure *entry;
    const ProgramPoint *stop;

    /* These are kept only for observers. */
    Address fp;
    VECTOR(DeadFrame) dead_frames;  /* in order of address */
    ByteRange writes[NOTED_WRITES]; /* by the library function that is running */
    size_t write_count;
} ByteMemory;

/* Loads the image. It is a fault at `place` if that does not fit. */
void memory_open(ByteMemory *memory, const HeapOptions *heap, Span place);
/* The machine need not have such a memory. */
void memory_close(Machine *machine);
/* Counts more of the host's bytes against the limit. Returns false if they do not fit. */
bool memory_claim(ByteMemory *memory, uint64_t bytes);

/* A byte has a state and a serial, so it takes three of the host's. */
enum { HOST_BYTES_PER_BYTE = 3 };

/* The address must lie in an area. Those of the stack have bit 30 set, and become negative here. */
ALWAYS_INLINE uint8_t *memory_at(const ByteMemory *memory, Address address)
{
    return memory->origin + ((int32_t)(address << 1) >> 1);
}

ALWAYS_INLINE uint8_t *memory_states(const ByteMemory *memory, Address address)
{
    return memory_at(memory, address) + memory->distance;
}

static inline Address memory_heap_end(const ByteMemory *memory)
{
    return (Address)memory->image->heap_start + memory->heap.size * (Address)memory->model->word;
}

/* The function that starts at the address, or NULL. */
static inline const Symbol *function_at(const ByteMemory *memory, uint64_t address)
{
    uint64_t index = (address - CODE_START) / FUNCTION_BYTES;

    return address % FUNCTION_BYTES == 0 && index < memory->image->functions.count
               ? memory->image->functions.items[index]
               : NULL;
}

/* Whether all these bytes lie in the areas. The code can be read, but not written. */
bool memory_has(const ByteMemory *memory, uint64_t address, uint64_t size, bool is_write);
bool memory_is_assigned(const ByteMemory *memory, Address address, uint64_t size);
/* Copies bytes with their states and serials. The two pieces may overlap. */
void memory_move(ByteMemory *memory, Address to, Address from, size_t size);

COLD void stack_grow(User user, uint64_t bytes);

/* Makes sure that sp may come down by this much. */
ALWAYS_INLINE void stack_ensure(const ByteMemory *memory, User user, uint64_t bytes)
{
    if (UNLIKELY(memory->sp - memory->stack_floor < bytes))
        stack_grow(user, bytes);
}

/* Numbers of 1, 2, 4 or 8 bytes, at any alignment. The host is little-endian too. */

ALWAYS_INLINE uint64_t read_bits(const uint8_t *bytes, size_t size)
{
    uint64_t bits = 0;

    memcpy(&bits, bytes, size);
    return bits;
}

ALWAYS_INLINE void write_bits(uint8_t *bytes, size_t size, uint64_t bits)
{
    memcpy(bytes, &bits, size);
}

#endif
