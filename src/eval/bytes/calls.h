/* calls.h: what the calling sequence, the modes and the calls of the library share. */
#ifndef EVAL_BYTES_CALLS_H
#define EVAL_BYTES_CALLS_H

#include "eval/bytes/places.h"
#include "machine/bytes/events.h"

/* It has a pointer in place of a value if it is a variable that a formal may need as such. A formal by name
 * has both, because only the run can tell whether it is a variable. */
typedef struct {
    ClosureCode code;
    const Node *value, *pointer;
    Scalar pushed_as; /* it fills whole words; SCALAR_KINDS for a record */
    uint32_t bytes;
} ByteActual;

typedef struct {
    Node node;
    ByteMemory *memory;
    const Routine *routine;      /* if the callee is known, and is no library function */
    const Node *callee;          /* if it is not known */
    const ClosureCode **actuals; /* each is the first member of a ByteActual */
    size_t count;
    uint64_t bytes;        /* that the actuals take, if all are passed by value */
    const Node *result_in; /* gives the address for a result that is a record */
    bool is_used;
    const Routine *
        *plain; /* by their index: some callees that `callee` gave, and that can be called plainly */
    CheckedExpr as_primitive; /* it has the type of the result, and the operands for a library function */
} CallNode;

ALWAYS_INLINE const ByteActual *actual_of(const ClosureCode *code)
{
    return (const ByteActual *)code;
}

ByteActual byte_actual(const DataModel *model, const ProgramPoint *point, const DataType *type);
int64_t value_of_actual(const ByteActual *actual, Cell *sp, bool only_copies);

/* sequence.c */

/* For a callee whose formals are all passed by value, and fit the actuals, in a run without observers. */
int64_t call_plainly(const Node *node, Cell *sp);
int64_t call_routine_plainly(const CallNode *call, Cell *sp, const Routine *routine);
int64_t call_routine(const CallNode *call, Cell *sp, const Routine *routine);

ALWAYS_INLINE void push_scalar(ByteMemory *memory, Scalar scalar, uint32_t bytes, int64_t value)
{
    uint8_t *first = memory_at(memory, memory->sp -= bytes);

    if (scalar == SCALAR_BITS64)
        scalar_write(SCALAR_BITS64, first, first + memory->distance, value);
    else if (scalar == SCALAR_POINTER64)
        scalar_write(SCALAR_POINTER64, first, first + memory->distance, value);
    else if (scalar == SCALAR_INT32)
        scalar_write(SCALAR_INT32, first, first + memory->distance, value);
    else
        scalar_store(memory, scalar, memory->sp, value);
}

/* modes.c */

/* Whether the actual's bytes are what the formal expects. */
bool bytes_fit_formal(const DataModel *model, const DataType *actual, const Symbol *formal);
/* Returns the bytes of the actuals. `values` gets those of the values that are passed by reference. */
uint64_t match_actuals(const CallNode *call, Cell *sp, const Procedure *callee, uint64_t *values);
/* `formal` is NULL for a further actual. A value that is passed by reference goes just below *spare. */
void pass_actual(const ByteActual *actual, Cell *sp, const Symbol *formal, ByteFrame *frame, Address *spare);
void copy_back_formals(const CallNode *call, Cell *sp, const ByteFrame *frame);

#endif
