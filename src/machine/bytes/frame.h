/* frame.h: the hidden record of a call.
 *
 * A program can overwrite any byte of its frames, so the interpreter trusts none of them. Each call also has
 * a hidden record on the stack of cells, and that is what the nodes get as `sp`. It starts with the links of
 * an ordinary record. So the chain of calls, the faults and the stepper serve both kinds of storage.
 *
 *          memory of bytes                    hidden records
 *       | actuals of f   |  <- high         | the unit |
 *       | return address |                  | main     |
 *       | control link   |  <- fp ......... | f        |  <- newest
 *       | variables of f |  <- sp
 *
 * The records follow each other without gaps. A call makes its record before it pushes the first actual. */
#ifndef MACHINE_BYTES_FRAME_H
#define MACHINE_BYTES_FRAME_H

#include "machine/bytes/memory.h"

/* layout_frame has the same numbers. */
enum { LINK_CALLER, LINK_RETURN, LINK_ACCESS, LINKS };

typedef struct ByteFrame {
    Cell links[LINKS];
    /* Only the fast tree sets the next four; see eval/fast/registers.c. */
    Cell registers, constants;
    uint8_t *statics;
    uint32_t register_count;
    Address fp;
    uint8_t *bytes;      /* at fp */
    Address actuals_end; /* above it lie the values that are passed by reference, but are no variables, */
    Address high;        /* up to here */
    uint32_t objects;    /* the serial of its newest live object, or 0 */
    bool is_running;     /* its actuals and its links have been pushed */
    bool has_returned, has_result;
    int64_t result;                    /* for a record, the address to which it is to be copied */
    const ClosureCode *const *actuals; /* each leads to the nodes of an actual; see eval/bytes/calls.h */
    size_t actual_count;
    const ProgramPoint *left_at; /* its return statement, once that has run */
    CallFrame call;
} ByteFrame;

ALWAYS_INLINE ByteFrame *frame_of(const Cell *sp)
{
    return (ByteFrame *)sp;
}

/* The first is that of the unit. */
static inline ByteFrame *memory_frames(const ByteMemory *memory)
{
    return frame_of(memory->machine->base);
}

ALWAYS_INLINE Address frame_address(const ByteFrame *frame, int32_t offset)
{
    return frame->fp + (Address)offset;
}

/* `frame` is that of the variable's procedure. */
static inline Address variable_address(const ByteFrame *frame, const Symbol *variable)
{
    return variable->storage == STORAGE_OWN ? (Address)variable->offset
                                            : frame_address(frame, variable->offset);
}

/* What the formal or variable has in its frame. */
static inline uint32_t symbol_bytes(const DataModel *model, const Symbol *variable)
{
    bool is_indirect = variable->storage == STORAGE_FORMAL && !mode_copies(variable->mode);

    return (uint32_t)(is_indirect ? formal_bytes(model, variable)
                                  : variable_bytes(model, variable->datatype));
}

/* The offset from fp of the byte after the last formal. */
static inline int32_t formals_end(const Procedure *procedure)
{
    return procedure->first + procedure->length;
}

#endif
