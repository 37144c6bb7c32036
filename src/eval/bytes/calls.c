/* Building a call, finding its callee, and calling the library. sequence.c calls the program's functions. */
#include "eval/bytes/calls.h"

#include <inttypes.h>

#include "eval/primitive.h"
#include "machine/bytes/parts.h"

/* A library function has no event of its own for a store. */
static NEVER_INLINE void tell_writes(ByteMemory *memory, User user)
{
    ByteRange writes[NOTED_WRITES];
    size_t count = memory->write_count;

    memcpy(writes, memory->writes, sizeof writes);
    memory->write_count = 0;
    for (size_t i = 0; i < count; i++)
        tell_bytes(EVENT_STORE, user, NULL, (EventBytes){.range = writes[i]});
}

/* A call through a pointer only copies its actuals, as for a function of the program. */
static COLD NEVER_INLINE void library_reads_actual(const ByteActual *actual, Cell *sp)
{
    node_memory(actual->value)->has_copied_unassigned = false;
    bytes_mistake(node_user(actual->value, sp), "'%s' is read before anything has been assigned to it",
                  fault_quote(&actual->value->origin));
}

static int64_t call_library(const CallNode *call, Cell *sp, const Primitive *function)
{
    ByteMemory *memory = call->memory;
    const DataType *type = call->as_primitive.datatype;

    ensure_room(&call->node.origin, sp, (Cell *)(memory->newest + 1) + call->count);

    Cell operands[call->count + 1];
    for (size_t i = call->count; i-- > 0;) {
        const ByteActual *actual = actual_of(call->actuals[i]);

        operands[i].integer = primitive_assigns(function, i) ? eval_integer(actual->pointer, sp)
                                                             : value_of_actual(actual, sp, false);
        if (UNLIKELY(memory->has_copied_unassigned))
            library_reads_actual(actual, sp);
    }

    PrimitiveCall primitive = {&call->node.origin, sp, &call->as_primitive, operands, {0}, NULL};
    int64_t record = primitive.result.integer = call->result_in ? eval_integer(call->result_in, sp) : 0;

    function->run(&primitive);
    if (memory->write_count)
        tell_writes(memory, node_user(&call->node, sp));
    return !type || call->result_in ? record : scalar_cut(scalar_of(type), primitive.result.integer);
}

int64_t call_pointer(const CallNode *call, Cell *sp, BytePointer pointer)
{
    const Symbol *function = function_at(call->memory, pointer_bits(pointer));

    if (!function && !pointer)
        fault(&call->node.origin, sp, "'%s' calls a null pointer", fault_quote(&call->node.origin));
    if (!function || (!function->procedure && !function->primitive))
        fault(&call->node.origin, sp, "'%s' calls the address 0x%" PRIx64 ", where no function starts",
              fault_quote(&call->node.origin), pointer_bits(pointer));
    return function->procedure ? call_routine(call, sp, &call->memory->routines[function->procedure->index])
                               : call_library(call, sp, function->primitive);
}

int64_t run_call(const Node *node, Cell *sp)
{
    const CallNode *call = (const CallNode *)node;

    if (call->callee)
        return call_pointer(call, sp, eval_integer(call->callee, sp));
    return call->routine ? call_routine(call, sp, call->routine)
                         : call_library(call, sp, call->as_primitive.primitive.function);
}

/* Building */

/* Whether a formal may need the actual as a variable. An unknown callee is any function of the program. */
static bool may_need_variable(const CallNode *call, size_t index)
{
    const SymbolList *formals = call->routine ? &call->routine->procedure->formals : NULL;
    const Primitive *function = call->as_primitive.primitive.function;

    if (formals)
        return index < formals->count && formals->items[index]->mode != MODE_VALUE;
    return function ? primitive_assigns(function, index) : call->memory->has_modes;
}

static const ClosureCode *build_byte_actual(Builder *builder, const CallNode *call, const CheckedExpr *expr,
                                            size_t index)
{
    ByteActual *actual = NEW(builder->maker.arena, ByteActual);
    bool is_copied = !call->as_primitive.primitive.function && !may_need_variable(call, index);

    *actual = byte_actual(call->memory->model, &expr->point, expr->datatype);
    if (expr_is_variable(expr) && may_need_variable(call, index))
        actual->pointer = build_pointer_to(builder, expr, true);
    if (!actual->pointer || expr_is_formal_by_name(expr))
        actual->value = build_byte_operand(builder, expr, is_copied ? VALUE_IS_COPIED : VALUE_IS_USED);
    return &actual->code;
}

static int64_t address_of_temporary(const Node *node, Cell *sp)
{
    return frame_address(frame_of(sp), node->data.expr->result_in->offset);
}

Node *build_byte_call(Builder *builder, const CheckedExpr *expr, bool is_used)
{
    Arena *arena = builder->maker.arena;
    CallNode *call = NEW(arena, CallNode);
    bool is_primitive = expr->kind == CHECKED_PRIMITIVE;
    const Symbol *function = expr->kind == CHECKED_CALL ? expr->named.use.symbol : NULL;
    CheckedExprList *operands = &call->as_primitive.primitive.operands;

    *call = (CallNode){
        .node = *node_of(builder, expr, run_call, NULL, NULL),
        .memory = builder->maker.machine->bytes,
        .is_used = is_used && expr->datatype,
        .as_primitive = {
            .kind = CHECKED_PRIMITIVE, .type = expr->type, .datatype = expr->datatype, .point = expr->point}};
    if (is_primitive)
        call->as_primitive.primitive = expr->primitive;
    else if (!function || (!function->procedure && !function->primitive))
        call->callee =
            function ? node_number(builder, expr, 0) : build_byte_value(builder, expr->named.use.object);
    else if (function->procedure)
        call->routine = &call->memory->routines[function->procedure->index];
    else
        call->as_primitive.primitive.function = function->primitive;
    for (size_t i = 0; !is_primitive && i < expr->named.argument_count; i++)
        PUSH(arena, *operands, expr->named.arguments[i].expr);

    call->count = operands->count;
    call->actuals = NEW_ARRAY(arena, const ClosureCode *, call->count);
    for (size_t i = 0; i < call->count; i++) {
        call->actuals[i] = build_byte_actual(builder, call, operands->items[i], i);
        call->bytes += actual_of(call->actuals[i])->bytes;
        if (!is_primitive)
            ((ClosureCode *)call->actuals[i])->argument = &expr->named.arguments[i];
    }
    if (expr->result_in)
        call->result_in = node_of(builder, expr, address_of_temporary, NULL, NULL);
    return &call->node;
}

/* What the callee does with its frame */

static int64_t give_scalar(const Node *node, Cell *sp)
{
    int64_t value = eval_integer(node->data.base, sp);

    frame_of(sp)->has_result = true;
    return frame_of(sp)->result = value;
}

/* No register can hold a record, so it goes straight to a temporary of the caller. */
static int64_t give_record(const Node *node, Cell *sp)
{
    Address value = (Address)eval_integer(node->data.base, sp);

    memory_move(node_memory(node), (Address)frame_of(sp)->result, value,
                (size_t)node->data.expr->datatype->size);
    frame_of(sp)->has_result = true;
    return value;
}

Node *build_result_store(Builder *builder, const CheckedExpr *expr)
{
    return node_of(builder, expr, expr->type == TYPE_AGGREGATE ? give_record : give_scalar,
                   build_byte_value(builder, expr->primitive.operands.items[1]), NULL);
}

static int64_t further_actuals(const Node *node, Cell *sp)
{
    ByteFrame *frame = frame_of(sp);
    const ByteMemory *memory = node_memory(node);
    Address first = frame_address(frame, formals_end(frame->call.procedure));

    for (uint32_t serial = frame->objects; serial; serial = object_row(memory, serial)->older) {
        if (object_row(memory, serial)->kind == OBJECT_ACTUALS)
            return object_pointer(object_row(memory, serial));
    }
    return object_add_to_frame(node_user(node, sp), frame,
                               (Object){.kind = OBJECT_ACTUALS,
                                        .base = first,
                                        .size = frame->actuals_end > first ? frame->actuals_end - first : 0,
                                        .procedure = frame->call.procedure,
                                        .made = frame->links[LINK_RETURN].point});
}

Node *build_further_actuals(Builder *builder, const CheckedExpr *expr)
{
    return node_of(builder, expr, further_actuals, NULL, NULL);
}

/* Only the sign may differ. */
static bool is_taken_as(const DataType *given, const DataType *wanted)
{
    return datatype_held_as(given) == datatype_held_as(wanted) && given->size == wanted->size;
}

static int64_t next_actual(const Node *node, Cell *sp)
{
    ByteMemory *memory = node_memory(node);
    User user = node_user(node, sp);
    const DataType *type = node->data.expr->datatype;
    Scalar pointer = pointer_scalar(memory->model);
    Address list =
        checked_address(memory, user, eval_integer(node->data.base, sp), scalar_size(pointer), true);
    BytePointer next = scalar_load(user, pointer, list, false);
    Address actual = checked_address(memory, user, next, (uint32_t)type->size, false);
    const DataType *given = bytes_actual_type(user, next);

    if (given && !is_taken_as(given, type))
        bytes_mistake(user, "va_arg asks for the type '%s', but the actual has the type '%s'",
                      datatype_name(type), datatype_name(given));
    scalar_store(memory, pointer, list, pointer_plus(next, actual_bytes(memory->model, type)));
    return datatype_is_aggregate(type) ? actual : scalar_load(user, scalar_of(type), actual, false);
}

Node *build_next_actual(Builder *builder, const CheckedExpr *expr)
{
    return node_of(builder, expr, next_actual,
                   build_pointer_to(builder, expr->primitive.operands.items[0], true), NULL);
}
