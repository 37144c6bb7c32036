/* Values that are checked, converted or copied on their way. */
#include <math.h>

#include "eval/data_nodes.h"
#include "eval/statements.h"
#include "machine/data_text.h"

static _Noreturn void fault_range(const Node *node, Cell *sp, int64_t value)
{
    const Machine *machine = node->origin.machine;
    const DataType *type = node->data.expr->datatype;
    Arena *arena = machine->diags->arena;

    fault(&node->origin, sp, "the value %s is outside the range %s..%s",
          data_text(arena, machine, type, &(Cell){.integer = value}),
          data_text(arena, machine, type, &(Cell){.integer = type->low}),
          data_text(arena, machine, type, &(Cell){.integer = type->high}));
}

ALWAYS_INLINE int64_t converted_ordinal(const Node *node, Cell *sp, int64_t value)
{
    const DataType *type = node->data.expr->datatype;
    uint64_t along = (uint64_t)value - (uint64_t)type->low, last = (uint64_t)type->high - (uint64_t)type->low;

    if (node->data.expr->kind == CHECKED_WRAP)
        return datatype_wrapped(type, value);
    if (UNLIKELY(along > last))
        fault_range(node, sp, value);
    return value;
}

static int64_t ordinal_conversion(const Node *node, Cell *sp)
{
    return converted_ordinal(node, sp, eval_integer(node->data.base, sp));
}

Node *node_ordinal_conversion(NodeMaker *maker, const CheckedExpr *expr, const Node *operand)
{
    Node *node = node_for_data(maker, expr, operand);

    node->as.integer = ordinal_conversion;
    return node;
}

static Value copied_conversion(const Node *node, Cell *sp)
{
    const CheckedExpr *expr = node->data.expr;
    Value value = {.type = node->type, .cell.integer = eval_integer(node->data.base, sp)};

    if (data_is_unassigned(node->origin.machine, expr->operation.right->datatype, &value.cell))
        return value;
    if (node->type == TYPE_REAL)
        value.cell.real = (double)value.cell.integer;
    else
        value.cell.integer = converted_ordinal(node, sp, value.cell.integer);
    return value;
}

TYPED_EVALUATORS(copied_conversion)

Node *node_copied_conversion(NodeMaker *maker, const CheckedExpr *expr, const Node *operand)
{
    Node *node = node_for_data(maker, expr, operand);

    node->as = copied_conversion_for(node->type);
    return node;
}

void fault_real_overflow(const EventOrigin *origin, Cell *sp)
{
    fault(origin, sp, "real overflow: the result of '%s' is too large", fault_quote(origin));
}

static double finite_result(const Node *node, Cell *sp)
{
    double value = eval_real(node->data.base, sp);

    if (UNLIKELY(!isfinite(value)))
        fault_real_overflow(&node->origin, sp);
    return value;
}

Node *node_finite(NodeMaker *maker, const CheckedExpr *expr, const Node *result)
{
    Node *node = node_for_data(maker, expr, result);

    node->as.real = finite_result;
    return node;
}

static Value sequence(const Node *node, Cell *sp)
{
    run_statements(node->data.base, sp);
    return eval_value(node->data.other, sp);
}

TYPED_EVALUATORS(sequence)

Node *node_sequence(NodeMaker *maker, const CheckedExpr *expr, const Node *effect, const Node *value)
{
    Node *node = node_for_data(maker, expr, effect);

    node->as = sequence_for(node->type);
    node->data.other = value;
    node->may_call = true;
    return node;
}

/* An aggregate still lies in the record of the call that has just ended. */
static Value result(const Node *node, Cell *sp)
{
    Machine *machine = node->origin.machine;
    const DataType *type = node->data.expr->datatype;
    Value value = eval_value(node->data.base, sp);

    if (UNLIKELY(data_is_all_unassigned(machine, type, data_cells(type, &value.cell)))) {
        const Symbol *function = node->data.base->origin.symbol;

        data_missing_result(&node->origin, sp, function ? function->name->text : NULL);
        data_give_zero(type, &value.cell);
    }
    if (node->type == TYPE_AGGREGATE) {
        Cell *temporary = eval_lvalue(node->data.other, sp).cell;

        data_copy(machine, type, temporary, value.cell.address);
        value.cell.address = temporary;
    }
    return value;
}

TYPED_EVALUATORS(result)

Node *node_result(NodeMaker *maker, const CheckedExpr *expr, const Node *call, const Node *temporary)
{
    Node *node = node_for_data(maker, expr, call);

    node->as = result_for(node->type);
    node->data.other = temporary;
    return node;
}
