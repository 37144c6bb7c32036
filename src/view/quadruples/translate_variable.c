/* Variables, formals called by name, and array elements.
 *
 * The elements of an array lie row by row, and each takes one cell. If dimension k has the lower bound lk and
 * the extent dk, then the address of a[i1, i2, i3] is
 *
 *     a - C  +  (i1 * d2 + i2) * d3 + i3        where C = (l1 * d2 + l2) * d3 + l3
 *     -----     ------------------------
 *     constant part        variable part
 */
#include "view/quadruples/emitter.h"

bool is_variable(const CheckedExpr *expr)
{
    return expr_is_variable(expr) ||
           (expr->kind == CHECKED_WHOLE_NAME && expr->named.use.symbol->kind == KIND_UNSPECIFIED);
}

bool is_name_formal(const Symbol *symbol)
{
    if (symbol->storage != STORAGE_FORMAL || symbol_is_open_array(symbol))
        return false;
    return symbol->kind == KIND_UNSPECIFIED ||
           ((symbol->kind == KIND_SIMPLE || symbol->kind == KIND_LABEL) && symbol->mode == MODE_NAME);
}

/* These two compute without a sign, so that absurd bounds wrap around as machine addresses do. */
int64_t fixed_extent(const NameEntry *array, size_t dimension)
{
    int64_t lower = array->bounds[2 * dimension]->integer, upper = array->bounds[2 * dimension + 1]->integer;

    return upper < lower ? 0 : (int64_t)((uint64_t)upper - (uint64_t)lower + 1);
}

int64_t fixed_array_offset(const NameEntry *array)
{
    uint64_t offset = 0;

    for (size_t i = 0; i < array->symbol->rank; i++)
        offset = offset * (uint64_t)fixed_extent(array, i) + (uint64_t)array->bounds[2 * i]->integer;
    return (int64_t)offset;
}

static LeftPart translate_element(Emitter *emitter, const CheckedExpr *expr)
{
    OperandList subscripts = translate_values(emitter, expr->named.subscripts);
    Operand array = name_operand(emitter, expr->named.use.symbol), variable_part = subscripts.items[0];
    bool is_fixed = array.name->bounds != NULL;

    for (size_t i = 1; i < subscripts.count; i++) {
        Operand extent = is_fixed ? integer_operand(fixed_extent(array.name, i))
                                  : (Operand){.kind = OPERAND_EXTENT, .name = array.name, .number = i + 1};

        variable_part = emit_operation(emitter, variable_part, OP_MULTIPLY, extent, TYPE_INTEGER);

        Quadruple *sum = emit(emitter, QUAD_BINARY, variable_part, subscripts.items[i], variable_part);
        sum->op = OP_ADD;
        sum->type = TYPE_INTEGER;
    }

    Operand offset = is_fixed ? integer_operand(fixed_array_offset(array.name))
                              : (Operand){.kind = OPERAND_ARRAY_OFFSET, .name = array.name};
    Operand constant_part = emit_operation(emitter, array, OP_SUBTRACT, offset, TYPE_NONE);
    return (LeftPart){QUAD_STORE_INDEXED, constant_part, variable_part};
}

/* If s is a formal without a specification, only the run can tell whether s[i] is a label or an element. */
static bool may_be_switch_designator(const CheckedExpr *expr)
{
    return expr->kind == CHECKED_SWITCH ||
           (expr->named.use.symbol->kind == KIND_UNSPECIFIED && expr->named.subscripts.count == 1);
}

static Operand translate_selection(Emitter *emitter, const CheckedExpr *expr, Opcode opcode, Type type)
{
    Operand index = translate_value(emitter, expr->named.subscripts.items[0]);

    return emit_value(emitter, opcode, name_operand(emitter, expr->named.use.symbol), index, type);
}

Operand translate_variable(Emitter *emitter, const CheckedExpr *expr)
{
    const Symbol *symbol = expr->named.use.symbol;

    if (may_be_switch_designator(expr))
        return translate_selection(emitter, expr, QUAD_SELECT_VALUE, expr->type);
    if (expr->named.subscripts.count) {
        LeftPart element = translate_element(emitter, expr);

        return emit_value(emitter, QUAD_LOAD_INDEXED, element.base, element.index, expr->type);
    }

    Operand name = name_operand(emitter, symbol);
    return is_name_formal(symbol) ? emit_value(emitter, QUAD_THUNK_VALUE, name, NO_OPERAND, expr->type)
                                  : name;
}

LeftPart translate_left_part(Emitter *emitter, const CheckedExpr *expr)
{
    if (expr->named.subscripts.count)
        return translate_element(emitter, expr);

    Operand name = name_operand(emitter, expr->named.use.symbol);
    if (!is_name_formal(expr->named.use.symbol))
        return (LeftPart){.store = QUAD_COPY, .base = name};
    return (LeftPart){.store = QUAD_STORE_INDIRECT,
                      .base = emit_value(emitter, QUAD_THUNK_ADDRESS, name, NO_OPERAND, TYPE_NONE)};
}

Operand translate_address(Emitter *emitter, const CheckedExpr *expr)
{
    if (expr->datatype)
        return translate_data_address(emitter, expr);
    if (may_be_switch_designator(expr))
        return translate_selection(emitter, expr, QUAD_SELECT_ADDRESS, TYPE_NONE);

    LeftPart place = translate_left_part(emitter, expr);
    if (place.store == QUAD_STORE_INDEXED)
        return emit_operation(emitter, place.base, OP_ADD, place.index, TYPE_NONE);
    return place.store == QUAD_COPY ? address_of(place.base) : place.base;
}
