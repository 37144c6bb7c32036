/* Makes the nodes of the checked tree, with their types. An operation on constants becomes a constant. If it
 * would be a fault, that is left to the run. */
#include <math.h>

#include "lang/pascal/check/checker.h"
#include "program/fold.h"

CheckedExpr *pascal_typed(CheckedExpr *expr, const DataType *type)
{
    expr->datatype = type;
    if (!type)
        expr->type = TYPE_NONE;
    else if (details_of(type)->is_error)
        expr->type = TYPE_ERROR;
    else
        expr->type = datatype_held_as(type);
    return expr;
}

CheckedExpr *pascal_node(PascalChecker *checker, CheckedExprKind kind, const DataType *type, Span span)
{
    return pascal_typed(new_expr(&checker->base, kind, TYPE_NONE, span), type);
}

CheckedExpr *pascal_error(PascalChecker *checker, Span span)
{
    return pascal_node(checker, CHECKED_ERROR, checker->types.error, span);
}

CheckedExpr *pascal_ordinal(PascalChecker *checker, const DataType *type, Span span, int64_t value)
{
    return pascal_typed(new_constant(&checker->base, TYPE_INTEGER, span, value), type);
}

CheckedExpr *pascal_integer(PascalChecker *checker, Span span, int64_t value)
{
    const DataType *integer = checker->types.integer;

    return pascal_ordinal(checker,
                          value >= integer->low && value <= integer->high ? integer : checker->types.wide,
                          span, value);
}

/* Free Pascal gives a constant the smallest type that holds it exactly. That decides how it is written. */
CheckedExpr *pascal_real(PascalChecker *checker, Span span, double value)
{
    bool is_single = fabs(value) < 0x1p127 && (float)value == value;
    CheckedExpr *constant = pascal_node(
        checker, CHECKED_CONSTANT, checker->types.reals[is_single ? PASCAL_SINGLE : PASCAL_EXTENDED], span);

    constant->real = value;
    return constant;
}

CheckedExpr *pascal_string(PascalChecker *checker, Span span, String text)
{
    if (text.length == 1)
        return pascal_ordinal(checker, checker->types.character, span, (uint8_t)text.bytes[0]);

    CheckedExpr *constant =
        pascal_node(checker, CHECKED_CONSTANT, pascal_string_type(checker, (int64_t)text.length), span);
    int64_t *cells = NEW_ARRAY(checker->arena, int64_t, text.length + 1);
    cells[0] = (int64_t)text.length;
    for (size_t i = 0; i < text.length; i++)
        cells[i + 1] = (uint8_t)text.bytes[i];
    constant->cells = cells;
    return constant;
}

CheckedExpr *pascal_again(PascalChecker *checker, const CheckedExpr *expr, Span span)
{
    CheckedExpr *copy = NEW(checker->arena, CheckedExpr);

    memcpy(copy, expr, checked_expr_size(expr->kind));
    copy->point = checker_point(&checker->base, span);
    return copy;
}

CheckedExpr *pascal_variable(PascalChecker *checker, const Symbol *symbol, Span span)
{
    NameUse use = {.symbol = symbol};

    /* Dynamic scope finds only the names that a block or a heading declares. */
    if (symbol->storage == STORAGE_RESULT)
        check_reach(&checker->base, span, symbol);
    else if (environment_find(checker->base.environment, symbol->name) == symbol ||
             pascal_facts(checker, symbol)->is_of_callers)
        use = checker_use(&checker->base, span, symbol);
    checker->effects += symbol->storage == STORAGE_FORMAL && mode_is_delayed(symbol->mode);
    return pascal_typed(named_expr(&checker->base, CHECKED_VARIABLE, use, span), symbol->datatype);
}

CheckedExpr *pascal_field(PascalChecker *checker, CheckedExpr *record, const Member *member, Span span)
{
    CheckedExpr *field = pascal_node(checker, CHECKED_FIELD, member->type, span);

    field->access.base = record;
    field->access.member = member;
    return field;
}

CheckedExpr *pascal_element(PascalChecker *checker, CheckedExpr *array, CheckedExpr *subscript, Span span)
{
    CheckedExpr *element = pascal_node(checker, CHECKED_INDEX, array->datatype->element, span);

    element->access.base = array;
    element->access.subscript = subscript;
    return element;
}

static CheckedExpr *fold_reals(PascalChecker *checker, Operator op, const DataType *type, Span span,
                               double left, double right)
{
    if (operator_is_relation(op))
        return pascal_ordinal(checker, type, span, relation_holds(op, (left > right) - (left < right)));

    double value = op == OP_ADD        ? left + right
                   : op == OP_SUBTRACT ? left - right
                   : op == OP_MULTIPLY ? left * right
                   : op == OP_NEGATE   ? -right
                                       : left / right;
    return isfinite(value) ? pascal_typed(pascal_real(checker, span, value), type) : NULL;
}

CheckedExpr *pascal_operation(PascalChecker *checker, Operator op, const DataType *type, Span span,
                              CheckedExpr *left, CheckedExpr *right)
{
    CheckedExpr *folded = NULL;
    int64_t value;

    if (is_constant(right) && (!left || is_constant(left))) {
        if (right->type == TYPE_REAL)
            folded = fold_reals(checker, op, type, span, left ? left->real : 0, right->real);
        else if (fold_integers(op, op != OP_SHIFT_RIGHT, left ? left->integer : 0, right->integer, &value))
            folded = type->kind == DATA_INTEGER && !type->is_unsigned
                         ? pascal_integer(checker, span, value)
                         : pascal_ordinal(checker, type, span, value);
    }
    return folded ? folded
                  : pascal_typed(new_operation(&checker->base, op, TYPE_NONE, span, left, right), type);
}

CheckedExpr *pascal_retype(PascalChecker *checker, CheckedExprKind kind, const DataType *type,
                           CheckedExpr *value)
{
    if (is_error(value))
        return value;
    if (is_constant(value) && kind == CHECKED_WRAP)
        return pascal_ordinal(checker, type, value->point.span, datatype_wrapped(type, value->integer));
    if (is_constant(value) && value->integer >= type->low && value->integer <= type->high)
        return pascal_ordinal(checker, type, value->point.span, value->integer);

    CheckedExpr *retyped = pascal_node(checker, kind, type, value->point.span);
    retyped->operation.right = value;
    return retyped;
}

CheckedExprList pascal_list(PascalChecker *checker, CheckedExpr *const *items, size_t count)
{
    CheckedExprList list = {NEW_ARRAY(checker->arena, CheckedExpr *, count), count, count};

    memcpy(list.items, items, count * sizeof *items);
    return list;
}

static CheckedExpr *primitive_node(PascalChecker *checker, const Primitive *function, const DataType *type,
                                   Span span, CheckedExprList operands)
{
    CheckedExpr *call = pascal_node(checker, CHECKED_PRIMITIVE, type, span);

    call->primitive.function = function;
    call->primitive.operands = operands;
    return call;
}

CheckedExpr *pascal_primitive(PascalChecker *checker, const Primitive *function, const DataType *type,
                              Span span, CheckedExprList operands)
{
    CheckedExpr *call = primitive_node(checker, function, type, span, operands);

    checker->base.unit->uses_heap |= type && datatype_is_long_string(type);
    for (size_t i = 0; i < operands.count; i++)
        checker->base.unit->uses_heap |= datatype_is_long_string(operands.items[i]->datatype);
    if (call->type == TYPE_AGGREGATE && !function->gives_variable)
        call->result_in = pascal_temporary(checker, type->kind == DATA_SET ? N_("set") : N_("string"), type,
                                           MODE_VALUE, span);
    return call;
}

/* NULL if the routine would end in a fault, or would give a very long string. */
static CheckedExpr *run_now(PascalChecker *checker, const Primitive *function, const DataType *type,
                            Span span, CheckedExprList operands)
{
    enum { LONGEST_CONSTANT = 4096 };
    Cell *values = NEW_ARRAY(checker->arena, Cell, operands.count);
    int64_t characters = 0;

    for (size_t i = 0; i < operands.count; i++) {
        const CheckedExpr *operand = operands.items[i];

        if (operand->type == TYPE_AGGREGATE)
            values[i].address = (Cell *)operand->cells;
        else
            values[i].integer = operand->integer;
        characters += has_kind(operand, DATA_STRING) ? operand->cells[0] : 1;
    }
    /* Only a concatenation gives a string. */
    if (is_string(type) && characters > LONGEST_CONSTANT)
        return NULL;
    if (is_string(type))
        type = pascal_string_type(checker, type->kind == DATA_STRING && type->high < characters ? type->high
                                                                                                : characters);

    PrimitiveCall call = {.expr = primitive_node(checker, function, type, span, operands),
                          .operands = values};
    if (datatype_is_aggregate(type))
        call.result.address = NEW_ARRAY(checker->arena, Cell, (size_t)type->size);
    function->run(&call);
    if (!call.expr)
        return NULL;
    if (type->kind == DATA_INTEGER && !type->is_unsigned)
        return pascal_integer(checker, span, call.result.integer);

    CheckedExpr *constant = pascal_ordinal(checker, type, span, call.result.integer);
    if (datatype_is_aggregate(type))
        constant->cells = &call.result.address->integer;
    return constant;
}

CheckedExpr *pascal_apply(PascalChecker *checker, const PascalRoutine *routine, const DataType *type,
                          Span span, CheckedExprList operands)
{
    bool can_run = routine->is_pure;

    for (size_t i = 0; i < operands.count; i++) {
        if (is_error(operands.items[i]))
            return pascal_error(checker, span);
        can_run =
            can_run && is_constant(operands.items[i]) && !has_kind(operands.items[i], DATA_DYNAMIC_ARRAY);
    }
    checker->effects += !routine->is_pure;

    CheckedExpr *constant = can_run ? run_now(checker, &routine->primitive, type, span, operands) : NULL;
    return constant ? constant : pascal_primitive(checker, &routine->primitive, type, span, operands);
}

Symbol *pascal_temporary(PascalChecker *checker, const char *purpose, const DataType *type, Mode mode,
                         Span span)
{
    enum { MOST_TRIED = 64 };
    SymbolList *free = &checker->block->free_temporaries;
    Symbol *temporary = NULL;

    for (size_t i = free->count; i > 0 && free->count - i < MOST_TRIED && !temporary; i--) {
        Symbol *each = free->items[i - 1];

        if (each->mode == mode && strcmp(each->name->text, purpose) == 0 &&
            pascal_alike(each->datatype, type)) {
            temporary = each;
            free->items[i - 1] = LAST(*free);
            free->count--;
        }
    }
    if (!temporary) {
        temporary = checker_typed_temporary(&checker->base, purpose, span, type);
        temporary->mode = mode;
    }
    PUSH(checker->arena, checker->block->busy_temporaries, temporary);
    return temporary;
}

void pascal_release_temporaries(PascalChecker *checker, size_t still_busy)
{
    for (BlockState *block = checker->block; block->busy_temporaries.count > still_busy;
         block->busy_temporaries.count--)
        PUSH(checker->arena, block->free_temporaries, LAST(block->busy_temporaries));
}

CheckedStmt *pascal_evaluate(PascalChecker *checker, CheckedExpr *expr)
{
    return new_procedure_statement(&checker->base, expr);
}

CheckedStmt *pascal_steps(PascalChecker *checker, Span span, StmtVector steps)
{
    if (!steps.count)
        return new_stmt(&checker->base, CHECKED_DUMMY, span);
    steps.items[0]->point.span = span;
    if (steps.count == 1)
        return steps.items[0];

    CheckedStmt *block = implicit(new_stmt(&checker->base, CHECKED_BLOCK, span));
    for (size_t i = 0; i < steps.count; i++)
        PUSH(checker->arena, block->block.statements, i ? implicit(steps.items[i]) : steps.items[i]);
    block->block.end = block->point;
    return block;
}

CheckedExpr *pascal_built_in(PascalChecker *checker, const Symbol *temporary, Span span, StmtVector steps)
{
    CheckedExpr *sequence = pascal_node(checker, CHECKED_SEQUENCE, temporary->datatype, span);

    implicit(steps.items[0]);
    sequence->sequence.effect = pascal_steps(checker, span, steps);
    sequence->sequence.value = pascal_variable(checker, temporary, span);
    return sequence;
}

CheckedStmt *pascal_hold(PascalChecker *checker, CheckedExpr **variable)
{
    const CheckedExpr *expr = *variable;
    const Symbol *symbol = expr->kind == CHECKED_VARIABLE ? expr->named.use.symbol : NULL;

    if (is_error(expr) || is_constant(expr) ||
        (symbol && !(symbol->storage == STORAGE_FORMAL && mode_is_delayed(symbol->mode))))
        return NULL;

    CheckedStmt *hold = new_stmt(&checker->base, CHECKED_WITH, expr->point.span);
    hold->with.holder = pascal_temporary(checker, "with", expr->datatype, MODE_REFERENCE, expr->point.span);
    hold->with.variable = *variable;
    *variable = pascal_variable(checker, hold->with.holder, expr->point.span);
    return hold;
}

CheckedStmt *pascal_within(CheckedStmt *hold, CheckedStmt *body)
{
    if (!hold)
        return body;
    hold->with.body = body;
    return implicit(hold);
}
