/* Variables that have a DataType, and the expressions that go with them.
 *
 * The name of an array or a record stands for its address. If the elements of `a` have the width w and the
 * lower bound l, and the field f has the offset o, then the address of a[i].f is
 *
 *     a + (o - l * w)  +  i * w
 *     constant part       variable part
 *
 * Checks of ranges and pointers get no code, as in the textbooks. */
#include "machine/data_text.h"
#include "view/quadruples/emitter.h"

Operand cell_operand(Emitter *emitter, const Symbol *temporary)
{
    for (size_t i = emitter->cells.count; i-- > 0;) {
        if (emitter->cells.items[i].symbol == temporary)
            return emitter->cells.items[i].operand;
    }
    PUSH(emitter->arena, emitter->cells, (TemporaryCell){temporary, new_temporary(emitter)});
    return LAST(emitter->cells).operand;
}

static bool is_plain_name(const CheckedExpr *expr)
{
    return expr->kind == CHECKED_VARIABLE && !is_name_formal(expr->named.use.symbol) &&
           !symbol_is_holder(expr->named.use.symbol);
}

static Operand plus_offset(Emitter *emitter, Operand base, uint64_t offset)
{
    bool is_negative = (int64_t)offset < 0;

    if (!offset)
        return base;
    return emit_operation(emitter, base, is_negative ? OP_SUBTRACT : OP_ADD,
                          integer_operand((int64_t)(is_negative ? -offset : offset)), TYPE_NONE);
}

static DataAddress find_element(Emitter *emitter, const CheckedExpr *expr)
{
    const DataType *array = expr->access.base->datatype;
    const CheckedExpr *subscript = expr->access.subscript;
    DataAddress address = find_address(emitter, expr->access.base);
    int32_t width = array->element->size;

    if (array->kind == DATA_DYNAMIC_ARRAY) {
        Operand elements =
            address.index.kind || address.offset || address.base.kind != OPERAND_NAME
                ? emit_value(emitter, QUAD_LOAD_INDEXED, plus_offset(emitter, address.base, address.offset),
                             address.index.kind ? address.index : integer_operand(0), TYPE_POINTER)
                : emit_value(emitter, QUAD_LOAD_INDIRECT, address.base, NO_OPERAND, TYPE_POINTER);

        address = (DataAddress){.base = elements};
    }
    if (expr_may_call(subscript)) {
        address.base = protect_from_calls(emitter, address.base);
        address.index = protect_from_calls(emitter, address.index);
    }

    Operand along = translate_value(emitter, subscript);
    if (width > 1)
        along = emit_operation(emitter, along, OP_MULTIPLY, integer_operand(width), TYPE_INTEGER);
    address.index =
        address.index.kind ? emit_operation(emitter, address.index, OP_ADD, along, TYPE_INTEGER) : along;
    address.offset -= (uint64_t)array->low * (uint64_t)width;
    return address;
}

static Operand translate_primitive(Emitter *emitter, const CheckedExpr *expr);

DataAddress find_address(Emitter *emitter, const CheckedExpr *expr)
{
    if (expr->kind == CHECKED_INDEX)
        return emitter->listing->unit->image ? find_element_in_bytes(emitter, expr)
                                             : find_element(emitter, expr);
    if (expr->kind == CHECKED_FIELD) {
        DataAddress address = find_address(emitter, expr->access.base);

        address.offset += (uint64_t)expr->access.member->offset;
        return address;
    }
    if (expr->kind == CHECKED_DEREFERENCE)
        return (DataAddress){.base = translate_value(emitter, expr->access.base)};
    if (expr->kind == CHECKED_PRIMITIVE && expr_is_variable(expr))
        return (DataAddress){.base = translate_primitive(emitter, expr)};
    if (expr->kind != CHECKED_VARIABLE)
        return (DataAddress){.base = translate_value(emitter, expr)};

    const Symbol *symbol = expr->named.use.symbol;
    Operand name = name_operand(emitter, symbol);
    if (is_name_formal(symbol))
        return (DataAddress){.base = emit_value(emitter, QUAD_THUNK_ADDRESS, name, NO_OPERAND, TYPE_NONE)};
    return (DataAddress){.base = symbol_is_holder(symbol) || expr->type == TYPE_AGGREGATE ? name
                                                                                          : address_of(name)};
}

Operand translate_data_address(Emitter *emitter, const CheckedExpr *expr)
{
    DataAddress address = find_address(emitter, expr);
    Operand base = plus_offset(emitter, address.base, address.offset);

    return address.index.kind ? emit_operation(emitter, base, OP_ADD, address.index, TYPE_NONE) : base;
}

LeftPart find_scalar(Emitter *emitter, const CheckedExpr *expr)
{
    if (is_plain_name(expr))
        return (LeftPart){.store = QUAD_COPY, .base = name_operand(emitter, expr->named.use.symbol)};

    DataAddress address = find_address(emitter, expr);
    if (address.index.kind)
        return (LeftPart){QUAD_STORE_INDEXED, plus_offset(emitter, address.base, address.offset),
                          address.index};
    if (expr->kind == CHECKED_FIELD)
        return (LeftPart){QUAD_STORE_INDEXED, address.base, integer_operand((int64_t)address.offset)};
    return (LeftPart){.store = QUAD_STORE_INDIRECT, .base = address.base};
}

static Operand translate_contents(Emitter *emitter, const CheckedExpr *expr)
{
    if (expr->type == TYPE_AGGREGATE)
        return translate_data_address(emitter, expr);
    if (expr->kind == CHECKED_VARIABLE && is_name_formal(expr->named.use.symbol))
        return emit_value(emitter, QUAD_THUNK_VALUE, name_operand(emitter, expr->named.use.symbol),
                          NO_OPERAND, expr->type);

    LeftPart place = find_scalar(emitter, expr);
    if (place.store == QUAD_COPY)
        return place.base;
    return emit_value(emitter, place.store == QUAD_STORE_INDEXED ? QUAD_LOAD_INDEXED : QUAD_LOAD_INDIRECT,
                      place.base, place.index, expr->type);
}

void translate_data_assignment(Emitter *emitter, const CheckedStmt *stmt)
{
    const CheckedExpr *target = stmt->assign.targets.items[0];
    Operand value = translate_value(emitter, stmt->assign.value);

    if (target->type == TYPE_AGGREGATE) {
        emit(emitter, QUAD_MOVE, value, integer_operand(target->datatype->size),
             translate_data_address(emitter, target));
        return;
    }
    if (expr_may_call(target))
        value = protect_from_calls(emitter, value);

    LeftPart place = find_scalar(emitter, target);
    emit(emitter, place.store, value, place.index, place.base)->type = target->type;
}

static Operand translate_primitive(Emitter *emitter, const CheckedExpr *expr)
{
    const Primitive *function = expr->primitive.function;
    size_t count = expr->primitive.operands.count, last_call = 0;
    Operand *operands = NEW_ARRAY(emitter->arena, Operand, count);

    for (size_t i = 0; i < count; i++)
        last_call = expr_may_call(expr->primitive.operands.items[i]) ? i : last_call;
    for (size_t i = 0; i < count; i++) {
        const CheckedExpr *operand = expr->primitive.operands.items[i];

        operands[i] = primitive_assigns(function, i) ? translate_data_address(emitter, operand)
                                                     : translate_value(emitter, operand);
        if (i < last_call)
            operands[i] = protect_from_calls(emitter, operands[i]);
    }
    for (size_t i = 0; i < count; i++) {
        Quadruple *par = emit(emitter, QUAD_PAR, operands[i], NO_OPERAND, NO_OPERAND);

        par->call = expr;
        par->index = i;
        par->mode = primitive_assigns(function, i) ? MODE_REFERENCE : MODE_VALUE;
    }

    Operand result = expr->type == TYPE_NONE ? NO_OPERAND : new_temporary(emitter);
    Quadruple *call = emit(emitter, result.kind ? QUAD_CALL_FUNCTION : QUAD_CALL,
                           (Operand){.kind = OPERAND_STANDARD, .text = function->name},
                           integer_operand((int64_t)count), result);
    call->type = expr->type;
    call->call = expr;
    return result;
}

static Operand translate_wrap(Emitter *emitter, const CheckedExpr *expr)
{
    const DataType *from = expr->operation.right->datatype, *to = expr->datatype;
    Operand value = translate_value(emitter, expr->operation.right);

    if (from && to->low <= from->low && from->high <= to->high)
        return value;
    return emit_value(emitter, QUAD_WRAP, value,
                      (Operand){.kind = OPERAND_CONSTANT,
                                .text = arena_format(emitter->arena, "%lld..%lld", (long long)to->low,
                                                     (long long)to->high)},
                      expr->type);
}

Operand data_constant(Emitter *emitter, const DataType *type, const int64_t *cells)
{
    return (Operand){.kind = OPERAND_CONSTANT,
                     .type = datatype_held_as(type),
                     .text = data_constant_text(emitter->arena, emitter->section->procedure->language, type,
                                                (const Cell *)cells)};
}

Operand translate_data(Emitter *emitter, const CheckedExpr *expr)
{
    if (expr_is_variable(expr))
        return translate_contents(emitter, expr);
    if (expr->kind == CHECKED_ADDRESS)
        return translate_data_address(emitter, expr->access.base);
    if (expr->kind == CHECKED_RANGE_CHECK)
        return translate_value(emitter, expr->operation.right);
    if (expr->kind == CHECKED_WRAP)
        return translate_wrap(emitter, expr);
    if (expr->kind == CHECKED_PROCEDURE_VALUE)
        return emit_value(emitter, QUAD_CLOSURE, name_operand(emitter, expr->named.use.symbol), NO_OPERAND,
                          expr->type);
    if (expr->kind == CHECKED_PRIMITIVE)
        return translate_primitive(emitter, expr);

    JumpTarget *after = new_target(emitter);
    translate_statement(emitter, expr->sequence.effect, after);
    place_target(emitter, after);
    return translate_value(emitter, expr->sequence.value);
}
