/* calls.h: what the calling sequence, the modes and the calls of the library share. */
#ifndef EVAL_BYTES_CALLS_H
#define EVAL_BYTES_CALLS_H

#include "eval/bytes/nodes.h"
#include "machine/bytes/events.h"

/* An actual has a node for its value. If it is a variable, and the formal may need its address, it has a node
 * for a pointer instead. If it is itself a formal by name, it has both, because only the run can tell whether
 * that stands for a variable. */
typedef struct {
    ClosureCode code;
    const Node *value, *pointer;
    Scalar pushed_as; /* it fills whole words; SCALAR_KINDS for a record */
    uint32_t bytes;
} ByteActual;

typedef struct CallNode {
    Node node;
    ByteMemory *memory;
    const Routine *routine;      /* if the callee is known, and is no library function */
    const Node *callee;          /* if it is not known */
    const ClosureCode **actuals; /* each is the first member of a ByteActual */
    size_t count;
    uint64_t bytes;        /* that the actuals take, if all are passed by value */
    const Node *result_in; /* gives the address for a result that is a record */
    bool is_used;
    CheckedExpr as_primitive; /* it has the type of the result, and the operands for a library function */
} CallNode;

ALWAYS_INLINE const ByteActual *actual_of(const ClosureCode *code)
{
    return (const ByteActual *)code;
}

ByteActual byte_actual(const DataModel *model, const ProgramPoint *point, const DataType *type);
int64_t value_of_actual(const ByteActual *actual, Cell *sp, bool only_copies);

/* calls.c */

IntegerFunction run_call;
/* The pointer is what `callee` has given. */
int64_t call_pointer(const CallNode *call, Cell *sp, BytePointer pointer);

/* sequence.c */

int64_t call_routine(const CallNode *call, Cell *sp, const Routine *routine);
/* The callee has ended without a result, and the call uses one. */
COLD int64_t missing_result(const CallNode *call, Cell *sp, const Procedure *callee);

/* Makes the hidden record, and makes sure that the whole frame will fit. The record itself must fit.
 * `actuals` are the bytes of those, and `values` are the bytes of the values that are passed by reference. */
ALWAYS_INLINE ByteFrame *open_frame(const CallNode *call, Cell *sp, const Procedure *callee, uint64_t actuals,
                                    uint64_t values)
{
    ByteMemory *memory = call->memory;
    CallFrame *caller = memory->machine->registers.call;
    ByteFrame *frame = memory->newest + 1;
    Address links = 2 * (Address)callee->model->word;

    stack_ensure(memory, node_user(&call->node, sp), values + actuals + links + (uint64_t)-callee->first);
    frame->links[LINK_CALLER].address = caller->record;
    frame->links[LINK_RETURN].point = call->node.origin.point;
    frame->links[LINK_ACCESS].address = sp;
    frame->high = memory->sp;
    frame->actuals_end = memory->sp -= (Address)values;
    frame->fp = frame->actuals_end - (Address)actuals - links;
    frame->bytes = memory_at(memory, frame->fp);
    frame->objects = frame->register_count = 0;
    frame->is_running = frame->has_returned = frame->has_result = false;
    frame->actuals = call->actuals;
    frame->actual_count = call->count;
    frame->left_at = NULL;
    frame->call = (CallFrame){caller, frame->links, (Cell *)(frame + 1) - 1, callee, caller->depth + 1, NULL};
    return memory->newest = frame;
}

/* The return statement that has run, or else the end of the body. */
static inline const ProgramPoint *end_of_call(const ByteFrame *frame, const Routine *routine)
{
    const CheckedStmt *body = routine->procedure->body;

    if (frame->left_at)
        return frame->left_at;
    return body->kind == CHECKED_BLOCK && body->block.end.span.source ? &body->block.end : &routine->in_body;
}

/* modes.c */

/* Returns the bytes of the actuals. `values` gets those of the values that are passed by reference. */
uint64_t match_actuals(const CallNode *call, Cell *sp, const Procedure *callee, uint64_t *values);
/* Fills the bytes of a formal that is passed by value, and clears has_copied_unassigned. */
void put_actual(ByteMemory *memory, const ByteActual *like, Address address, int64_t value);
/* `formal` is NULL for a further actual. A value that is passed by reference goes just below *spare. */
void pass_actual(const ByteActual *actual, Cell *sp, const Symbol *formal, ByteFrame *frame, Address *spare);
void copy_back_formals(const CallNode *call, Cell *sp, const ByteFrame *frame);

#endif
