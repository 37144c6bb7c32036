/* How an actual is passed under each mode. From low addresses to high ones, a formal has:
 *
 *     by value          | value |
 *     by reference      | address |
 *     by value-result   | value | address |     the address is null if the actual is no variable
 *     by name           | code | environment |  only for pictures; the hidden record has the real thunk */
#include "eval/bytes/calls.h"
#include "eval/engine_stack.h"
#include "eval/thunks.h"

ByteActual byte_actual(const DataModel *model, const ProgramPoint *point, const DataType *type)
{
    ByteActual actual = {
        .code = {.kind = KIND_SIMPLE, .type = datatype_held_as(type), .datatype = type, .point = point},
        .bytes = (uint32_t)actual_bytes(model, type)};

    if (datatype_is_ordinal(type))
        actual.pushed_as = actual.bytes == 8 ? SCALAR_BITS64 : SCALAR_INT32;
    else
        actual.pushed_as = datatype_is_aggregate(type) ? SCALAR_KINDS : scalar_of(type);
    return actual;
}

static int64_t value_at(const ByteActual *actual, Cell *sp, BytePointer pointer, bool only_copies)
{
    const DataType *type = actual->code.datatype;
    Machine *machine = actual->pointer->origin.machine;
    User user = {&(EventOrigin){machine, actual->code.point, NULL}, sp};
    Address address = checked_address(machine->bytes, user, pointer, (uint32_t)type->size, false);

    return datatype_is_aggregate(type) ? address : scalar_load(user, scalar_of(type), address, only_copies);
}

int64_t value_of_actual(const ByteActual *actual, Cell *sp, bool only_copies)
{
    return actual->value ? eval_integer(actual->value, sp)
                         : value_at(actual, sp, eval_integer(actual->pointer, sp), only_copies);
}

/* Whether the actual's bytes are what the formal expects. Without a prototype, a float is passed as a double.
 * It is converted back as it is pushed. */
static bool bytes_fit_formal(const DataModel *model, const DataType *actual, const Symbol *formal)
{
    const DataType *type = formal->datatype;

    if (actual->kind == DATA_REAL || type->kind == DATA_REAL)
        return actual->kind == type->kind;
    if (datatype_is_aggregate(actual) || datatype_is_aggregate(type))
        return actual->kind == type->kind && actual->size == type->size;
    return actual_bytes(model, actual) == actual_bytes(model, type);
}

static bool is_variable_for(const ByteActual *actual, const Symbol *formal)
{
    return actual->pointer && actual->code.datatype->size == formal->datatype->size &&
           (actual->code.type == TYPE_POINTER) == (formal->type == TYPE_POINTER);
}

static void match_result(const CallNode *call, Cell *sp, const Procedure *callee)
{
    const DataType *wanted = call->as_primitive.datatype,
                   *given = callee->result ? callee->result->datatype : NULL;
    bool has_record = (wanted && datatype_is_aggregate(wanted)) || (given && datatype_is_aggregate(given));

    if (!given || (!has_record && !call->is_used))
        return;
    if (!wanted || datatype_held_as(wanted) != datatype_held_as(given) || wanted->size != given->size) {
        if (has_record || !wanted || wanted->kind == DATA_REAL || given->kind == DATA_REAL ||
            wanted->size < given->size)
            fault(&call->node.origin, sp, "'%s' gives a result of type '%s', which this call does not expect",
                  callee->name, datatype_name(given));
    }
}

uint64_t match_actuals(const CallNode *call, Cell *sp, const Procedure *callee, uint64_t *values)
{
    const SymbolList *formals = &callee->formals;
    const DataModel *model = callee->model;
    User user = node_user(&call->node, sp);
    uint64_t bytes = 0;

    match_result(call, sp, callee);
    if (call->count < formals->count)
        bytes_mistake(user,
                      PLURAL("'%s' takes %zu parameter but is given %zu",
                             "'%s' takes %zu parameters but is given %zu", formals->count),
                      callee->name, formals->count, call->count);
    for (size_t i = 0; i < call->count || i < formals->count; i++) {
        const ByteActual *actual = i < call->count ? actual_of(call->actuals[i]) : NULL;
        const Symbol *formal = i < formals->count ? formals->items[i] : NULL;
        bool fits = actual && formal && bytes_fit_formal(model, actual->code.datatype, formal);

        if (formal && !fits && formal->mode != MODE_VALUE)
            fault(&call->node.origin, sp, "the parameter '%s' of '%s' gets no actual of its type '%s'",
                  formal->name->text, callee->name, datatype_name(formal->datatype));
        if (actual && formal && !fits)
            bytes_mistake(user, "the parameter '%s' of '%s' gets no actual of its type '%s'",
                          formal->name->text, callee->name, datatype_name(formal->datatype));
        bytes += fits ? (uint64_t)formal_bytes(model, formal) : actual ? actual->bytes : 0;
        if (fits && formal->mode == MODE_REFERENCE && !is_variable_for(actual, formal))
            *values += (uint64_t)actual_bytes(model, formal->datatype);
    }
    return bytes;
}

void put_actual(ByteMemory *memory, const ByteActual *like, Address address, int64_t value)
{
    memset(memory_states(memory, address), STATE_UNASSIGNED, like->bytes);
    if (like->pushed_as == SCALAR_KINDS)
        memory_move(memory, address, (Address)value, (size_t)like->code.datatype->size);
    else if (!memory->has_copied_unassigned)
        scalar_store(memory, like->pushed_as, address, value);
    else
        write_bits(memory_at(memory, address), scalar_size(like->pushed_as),
                   scalar_bits(like->pushed_as, value));
    memory->has_copied_unassigned = false;
}

static void push_pointer(ByteMemory *memory, BytePointer pointer)
{
    scalar_store(memory, pointer_scalar(memory->model), memory->sp -= (Address)memory->model->word, pointer);
}

void pass_actual(const ByteActual *actual, Cell *sp, const Symbol *formal, ByteFrame *frame, Address *spare)
{
    const Node *node = actual->value ? actual->value : actual->pointer;
    ByteMemory *memory = node_memory(node);
    bool fits = formal && bytes_fit_formal(memory->model, actual->code.datatype, formal);
    Mode mode = fits ? formal->mode : MODE_VALUE;
    ByteActual like = fits ? byte_actual(memory->model, actual->code.point, formal->datatype) : *actual;

    if (mode == MODE_NAME) {
        push_pointer(memory, frame_of(sp)->fp);
        push_pointer(memory, memory->image->returns);
        return;
    }

    BytePointer variable =
        mode != MODE_VALUE && is_variable_for(actual, formal) ? eval_integer(actual->pointer, sp) : 0;
    if (mode == MODE_REFERENCE && is_variable_for(actual, formal)) {
        push_pointer(memory, variable);
        return;
    }

    int64_t value = variable ? value_at(actual, sp, variable, true) : value_of_actual(actual, sp, true);
    /* A formal without a prototype may be a pointer where its actual is an integer, or the other way round.
     */
    if ((like.code.type == TYPE_POINTER) != (actual->code.type == TYPE_POINTER))
        like.pushed_as = actual->pushed_as;
    if (mode == MODE_REFERENCE) {
        put_actual(memory, &like, *spare -= like.bytes, value);
        push_pointer(memory, object_add_to_frame(node_user(node, sp), frame,
                                                 (Object){.kind = OBJECT_VALUE,
                                                          .base = *spare,
                                                          .size = (uint32_t)formal->datatype->size,
                                                          .type = formal->datatype,
                                                          .made = actual->code.point}));
        return;
    }
    if (mode == MODE_VALUE_RESULT)
        push_pointer(memory, variable);
    else if (fits)
        like.bytes = (uint32_t)formal_bytes(memory->model, formal);
    put_actual(memory, &like, memory->sp -= like.bytes, value);
}

/* From left to right. This is the work of the caller, so a fault in it belongs to the actual. */
void copy_back_formals(const CallNode *call, Cell *sp, const ByteFrame *frame)
{
    ByteMemory *memory = call->memory;
    const SymbolList *formals = &frame->call.procedure->formals;

    for (size_t i = 0; i < formals->count; i++) {
        const Symbol *formal = formals->items[i];

        if (formal->mode != MODE_VALUE_RESULT)
            continue;

        Address value = frame_address(frame, formal->offset);
        uint32_t size = (uint32_t)formal->datatype->size;
        User user = {&(EventOrigin){memory->machine, call->actuals[i]->point, NULL}, sp};
        BytePointer variable = scalar_peek(memory, pointer_scalar(memory->model),
                                           value + (Address)actual_bytes(memory->model, formal->datatype));
        if (!variable)
            continue;
        memory_move(memory, checked_address(memory, user, variable, size, true), value, size);
        if (memory->machine->is_probed)
            tell_bytes(EVENT_COPY_BACK, user, formal,
                       (EventBytes){{(Address)variable, size}, formal->datatype, {0}});
    }
}

/* By name */

typedef struct {
    const ByteActual *actual;
    Cell *environment;
    bool wants_value;
    BytePointer variable;
    int64_t value;
} Thunk;

static void run_thunk(void *context)
{
    Thunk *thunk = context;
    const ByteActual *actual = thunk->actual;

    if (thunk->wants_value && actual->value) {
        thunk->value = eval_integer(actual->value, thunk->environment);
    } else if (actual->pointer) {
        thunk->variable = eval_integer(actual->pointer, thunk->environment);
        if (thunk->wants_value)
            thunk->value = value_at(actual, thunk->environment, thunk->variable, false);
    }
}

static void tell_of_thunk(EventKind kind, const AuxFrame *frame, const Thunk *thunk)
{
    const DataType *type = thunk->actual->code.datatype;
    bool has_variable = thunk->variable != 0;

    machine_tell(
        &(Event){.kind = kind,
                 .origin = frame->origin,
                 .sp = frame->sp,
                 .symbol = frame->origin->symbol,
                 .thunk = frame->thunk,
                 .bytes = &(EventBytes){{(Address)thunk->variable, has_variable ? (uint32_t)type->size : 0},
                                        thunk->wants_value ? type : NULL,
                                        {.integer = thunk->value}}});
}

static Thunk use_by_name(const Node *node, Cell *sp, bool wants_value)
{
    const ByteFrame *frame = frame_with_variable(node, sp);
    const Symbol *formal = node->origin.symbol;
    Thunk thunk = {actual_of(frame->actuals[node->constant.integer]), frame->links[LINK_ACCESS].address,
                   wants_value, 0, 0};
    AuxFrame running;

    if (!wants_value && !is_variable_for(thunk.actual, formal))
        fault(&node->origin, sp, "'%s' cannot be assigned to, because its actual is not a variable",
              formal->name->text);
    platform_poll();
    frame_open(&running, node, sp);
    running.thunk = (Closure){&thunk.actual->code, thunk.environment};
    if (node->origin.machine->is_probed)
        tell_of_thunk(EVENT_THUNK, &running, &thunk);
    if (platform_engine_stack_is_short())
        run_on_new_engine_stack(&node->origin, sp, run_thunk, &thunk);
    else
        run_thunk(&thunk);
    if (node->origin.machine->is_probed)
        tell_of_thunk(EVENT_THUNK_END, &running, &thunk);
    frame_close(&running);
    return thunk;
}

/* Without a prototype, the actual may be wider than the formal. */
static int64_t value_by_name(const Node *node, Cell *sp)
{
    return scalar_cut(scalar_of(node->origin.symbol->datatype), use_by_name(node, sp, true).value);
}

static int64_t pointer_by_name(const Node *node, Cell *sp)
{
    return use_by_name(node, sp, false).variable;
}

Node *build_use_by_name(Builder *builder, const CheckedExpr *use, bool wants_pointer)
{
    const Symbol *formal = use->named.use.symbol;
    Node *node = node_of(builder, use, wants_pointer ? pointer_by_name : value_by_name, NULL, NULL);

    node->constant.integer = 0;
    while (formal->scope->procedure->formals.items[node->constant.integer] != formal)
        node->constant.integer++;
    return node;
}
