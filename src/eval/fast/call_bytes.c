/* Calls in a memory of bytes.
 *
 * A fast call makes the same frame at the same address as the plain one. But the actuals go straight into the
 * callee's registers, and the two links are not written, because no checked program can read them. The
 * registers lie on the C stack. Any call that does not fit its callee takes the plain sequence, and the
 * callee then loads its registers from the bytes. */
#include "eval/fast/bytes.h"
#include "eval/statements.h"

enum { KNOWN_CALLEES = 16 };

typedef struct {
    CallNode call;
    /* By their index: some callees that the pointer has given, and that fit. */
    const Routine *known[KNOWN_CALLEES];
} PointerCall;

/* The body */

ALWAYS_INLINE void set_registers(const ByteMemory *memory, ByteFrame *frame, Cell *registers, int32_t count)
{
    frame->registers.address = registers;
    frame->register_count = (uint32_t)count;
    frame->constants.address = memory->machine->base;
    frame->statics = memory->origin;
}

/* Returns false if one of them is unassigned. */
static bool load_formals(const ByteFunction *function, const ByteMemory *memory, ByteFrame *frame)
{
    const SymbolList *formals = &frame->call.procedure->formals;

    for (size_t i = 0; i < formals->count && i < VARIABLE_REGISTERS; i++) {
        const uint8_t *bytes = frame->bytes + formals->items[i]->offset;

        if (!(function->formals >> i & 1))
            continue;

        Scalar scalar = scalar_of(formals->items[i]->datatype);
        if (!scalar_is_whole(scalar, bytes + memory->distance))
            return false;
        frame->registers.address[i].integer = scalar_read(scalar, bytes, bytes + memory->distance);
    }
    return true;
}

const Node *enter_function(const Node *node, Cell *sp, unsigned fuel)
{
    const ByteFunction *function = (const ByteFunction *)node;
    const ByteMemory *memory = node_memory(node);
    ByteFrame *frame = frame_of(sp);

    (void)fuel;
    ensure_room(&node->origin, sp, (Cell *)(frame + 1) + function->register_count);

    Cell registers[function->register_count];
    set_registers(memory, frame, registers, function->register_count);

    bool has_loaded = load_formals(function, memory, frame);
    if (has_loaded)
        fast_run(function->body, sp);
    frame->register_count = 0;
    return has_loaded ? NULL : function->plain;
}

FORM(leave_function)
{
    frame_of(sp)->left_at = node->origin.point;
    return 0;
}

FORM(leave_with_result)
{
    ByteFrame *frame = frame_of(sp);

    frame->left_at = node->origin.point;
    frame->has_result = true;
    return frame->result = place_cell(node->left, sp)->integer;
}

/* The call */

ALWAYS_INLINE int64_t evaluate_actual(const Node *node, Cell *sp)
{
    if (node->as.integer == read_register)
        return frame_of(sp)->registers.address[node->constant.integer].integer;
    return node->as.integer == bridge_integer ? fast_run(((const Bridge *)node)->fast, sp).integer
                                              : eval_integer(node, sp);
}

/* The actual at `last` is unassigned. So the body will be plain, and needs all its formals in the bytes. */
static COLD NEVER_INLINE void move_to_bytes(const CallNode *call, const ByteFrame *frame, RegisterSet formals,
                                            size_t last)
{
    call->memory->has_copied_unassigned = false;
    for (size_t i = last + 1; i < call->count; i++) {
        if (formals >> i & 1)
            put_actual(call->memory, actual_of(call->actuals[i]),
                       frame_address(frame, frame->call.procedure->formals.items[i]->offset),
                       frame->registers.address[i].integer);
    }
    call->memory->has_copied_unassigned = true;
}

/* Returns whether all the actuals are assigned. */
ALWAYS_INLINE bool fill_formals(const CallNode *call, Cell *sp, const ByteFrame *frame, RegisterSet formals,
                                Cell *registers)
{
    ByteMemory *memory = call->memory;
    bool are_assigned = true;

    for (size_t i = call->count; i-- > 0;) {
        const ByteActual *actual = actual_of(call->actuals[i]);
        int64_t value = evaluate_actual(actual->value, sp);

        if (UNLIKELY(memory->has_copied_unassigned)) {
            move_to_bytes(call, frame, formals, i);
            formals = 0;
            are_assigned = false;
        }
        memory->sp -= actual->bytes;
        if (LIKELY(formals >> i & 1))
            registers[i].integer = value;
        else
            put_actual(memory, actual, memory->sp, value);
    }
    return are_assigned;
}

ALWAYS_INLINE int64_t call_function(const CallNode *call, Cell *sp, const Routine *routine)
{
    const ByteFunction *function = (const ByteFunction *)routine->body;
    ByteMemory *memory = call->memory;
    Machine *machine = memory->machine;

    ensure_room(&call->node.origin, sp, (Cell *)(memory->newest + 2) + function->register_count);

    Cell registers[function->register_count];
    ByteFrame *frame = open_frame(call, sp, routine->procedure, call->bytes, 0);
    set_registers(memory, frame, registers, function->register_count);
    if (call->result_in)
        frame->result = eval_integer(call->result_in, sp);

    bool are_assigned = fill_formals(call, sp, frame, function->formals, registers);
    machine->registers.call = &frame->call;
    memory->sp = frame_address(frame, routine->procedure->first);
    frame->is_running = true;
    if (LIKELY(are_assigned))
        fast_run(function->body, frame->links);
    else
        run_statements(function->plain, frame->links);
    if (frame->objects)
        objects_end_in_frame(memory, frame, NULL, end_of_call(frame, routine));
    machine->registers.call = frame->call.caller;
    memory->sp = frame->high;
    memory->newest = frame - 1;
    return frame->has_result || !call->is_used ? frame->result : missing_result(call, sp, routine->procedure);
}

static bool is_held_alike(const DataType *a, const DataType *b)
{
    if (datatype_is_aggregate(a) || datatype_is_aggregate(b))
        return a->kind == b->kind && a->size == b->size;
    return scalar_of(a) == scalar_of(b) && (a->kind == DATA_REAL) == (b->kind == DATA_REAL);
}

/* Whether the actuals and the result need no check and no conversion. */
static bool fits(const CallNode *call, const Procedure *callee)
{
    const DataType *wanted = call->as_primitive.datatype;

    if (call->count != callee->formals.count || call->count > VARIABLE_REGISTERS ||
        (callee->result ? !wanted || !is_held_alike(wanted, callee->result->datatype)
                        : call->result_in != NULL))
        return false;
    for (size_t i = 0; i < call->count; i++) {
        const Symbol *formal = callee->formals.items[i];
        const ByteActual *actual = actual_of(call->actuals[i]);

        if (!is_held_alike(actual->code.datatype, formal->datatype) ||
            actual->bytes != (uint32_t)formal_bytes(callee->model, formal))
            return false;
    }
    return true;
}

static int64_t call_directly(const Node *node, Cell *sp)
{
    return call_function((const CallNode *)node, sp, ((const CallNode *)node)->routine);
}

static int64_t call_through_pointer(const Node *node, Cell *sp)
{
    PointerCall *fast = (PointerCall *)node;
    BytePointer pointer = evaluate_actual(fast->call.callee, sp);
    const Symbol *symbol = function_at(fast->call.memory, pointer_bits(pointer));
    const Procedure *callee = symbol ? symbol->procedure : NULL;

    if (callee) {
        const Routine *routine = &fast->call.memory->routines[callee->index];
        const Routine **known = &fast->known[callee->index % KNOWN_CALLEES];

        if (*known == routine || fits(&fast->call, callee))
            return call_function(&fast->call, sp, *known = routine);
    }
    return call_pointer(&fast->call, sp, pointer);
}

IntegerFunction *direct_call(const CallNode *call)
{
    return call->routine && fits(call, call->routine->procedure) ? call_directly : run_call;
}

Node *build_fast_call(Translator *translator, const CheckedExpr *expr, Usage usage)
{
    CallNode *call = (CallNode *)build_byte_call(&translator->mixed, expr, usage != VALUE_IS_DROPPED);

    if (call->callee) {
        PointerCall *longer = NEW(translator->arena, PointerCall);

        longer->call = *call;
        call = &longer->call;
    }
    call->node.as.integer = call->callee ? call_through_pointer : direct_call(call);
    return &call->node;
}
