/* Makes the nodes of the checked tree. */
#include <stdlib.h>

#include "program/checker.h"

size_t checked_expr_size(CheckedExprKind kind)
{
    if (kind == CHECKED_CONSTANT)
        return SIZE_UP_TO(CheckedExpr, string);
    return kind == CHECKED_BINARY ? SIZE_UP_TO(CheckedExpr, operation) : sizeof(CheckedExpr);
}

CheckedExpr *new_expr(Checker *checker, CheckedExprKind kind, Type type, Span span)
{
    CheckedExpr *checked = arena_allocate(checker->arena, 1, checked_expr_size(kind));

    checked->kind = kind;
    checked->type = type;
    checker->unit->uses_heap |= type == TYPE_REFERENCE;
    checked->point = checker_point(checker, span);
    return checked;
}

CheckedExpr *new_typed_expr(Checker *checker, CheckedExprKind kind, const DataType *type, Span span)
{
    CheckedExpr *checked = new_expr(checker, kind, type ? datatype_held_as(type) : TYPE_NONE, span);

    checked->datatype = type;
    checker->unit->has_datatypes = true;
    return checked;
}

void give_result_cells(Checker *checker, CheckedExpr *expr)
{
    Span span = expr->point.span;

    if (expr->type == TYPE_AGGREGATE && !expr_is_variable(expr))
        expr->result_in =
            checker_typed_temporary(checker, checker_quote(checker, span), span, expr->datatype);
}

CheckedExpr *new_primitive_call(Checker *checker, const Primitive *function, const DataType *result,
                                Span span, CheckedExprList operands)
{
    CheckedExpr *call = new_typed_expr(checker, CHECKED_PRIMITIVE, result, span);

    call->primitive.function = function;
    call->primitive.operands = operands;
    give_result_cells(checker, call);
    return call;
}

CheckedExpr *error_expr(Checker *checker, Span span)
{
    return new_expr(checker, CHECKED_ERROR, TYPE_ERROR, span);
}

CheckedExpr *new_constant(Checker *checker, Type type, Span span, int64_t value)
{
    CheckedExpr *checked = new_expr(checker, CHECKED_CONSTANT, type, span);

    checked->integer = value;
    return checked;
}

CheckedExpr *named_expr(Checker *checker, CheckedExprKind kind, NameUse use, Span span)
{
    Type type = use.symbol->type;
    /* Whatever captures a name brings its own type. So does a declaration that hides a standard procedure. */
    bool is_open = (use.is_capturable && type_is_arithmetic(type) && !use.symbol->datatype) ||
                   (use.symbol->builtin && !use_is_static(use));
    CheckedExpr *checked =
        new_expr(checker, kind, is_open && kind != CHECKED_WHOLE_NAME ? TYPE_ANY : type, span);

    checked->qualification = type == TYPE_REFERENCE ? use.symbol->qualification : NULL;
    checked->datatype = use.symbol->datatype;
    checked->named.use = use;
    return checked;
}

CheckedExpr *new_operation(Checker *checker, Operator op, Type type, Span span, CheckedExpr *left,
                           CheckedExpr *right)
{
    CheckedExpr *checked = new_expr(checker, left ? CHECKED_BINARY : CHECKED_UNARY, type, span);

    checked->operation.op = op;
    checked->operation.left = left;
    checked->operation.right = right;
    return checked;
}

CheckedExpr *new_conversion(Checker *checker, CheckedExpr *operand, Type type)
{
    if (operand->type == type || operand->type == TYPE_ERROR)
        return operand;

    CheckedExpr *converted = new_expr(checker, CHECKED_CONVERT, type, operand->point.span);
    if (operand->kind == CHECKED_CONSTANT && operand->type == TYPE_INTEGER && type == TYPE_REAL) {
        converted->kind = CHECKED_CONSTANT;
        converted->real = (double)operand->integer;
    } else {
        converted->operation.right = operand;
    }
    return converted;
}

/* A plus sign stands for the parentheses that make a value of a variable. */
CheckedExpr *as_value(Checker *checker, CheckedExpr *variable, Span span)
{
    CheckedExpr *checked = new_expr(checker, CHECKED_UNARY, variable->type, span);

    checked->qualification = variable->qualification;
    checked->datatype = variable->datatype;
    checked->operation.op = OP_PLUS;
    checked->operation.right = variable;
    return checked;
}

void open_argument(Checker *checker, Argument *argument, Span span, FormalSpec spec, bool is_direct)
{
    argument->point = checker_point(checker, span);
    argument->kind = KIND_SIMPLE;
    argument->is_macro = is_direct ? spec.mode == MODE_MACRO : checker->options->has_macros;
    if (argument->is_macro)
        checker->macro = argument;
}

void close_argument(Checker *checker, Argument *argument, FormalSpec spec, const Symbol *direct_callee)
{
    Span span = argument->point.span;

    checker->macro = argument->point.macro;
    argument->is_delayed = !direct_callee || (!direct_callee->builtin &&
                                              (mode_is_delayed(spec.mode) || spec.kind == KIND_UNSPECIFIED));
    if (spec.kind != KIND_SIMPLE || spec.mode != MODE_REFERENCE || expr_is_variable(argument->expr) ||
        argument->expr->kind == CHECKED_WHOLE_NAME || checker->avoids_temporaries ||
        spec.type == TYPE_AGGREGATE)
        return;

    /* An expression that is passed by reference needs a cell, whose address the formal gets. */
    Symbol *temporary = checker_temporary(checker, checker_quote(checker, span), span, spec.type);
    temporary->qualification = spec.qualification;
    temporary->datatype = argument->expr->datatype;
    argument->temporary = temporary;
}

CheckedExpr *new_builtin_call(Checker *checker, const Builtin *builtin, Span span, CheckedExprList actuals)
{
    Identifier identifier = {names_intern(checker->names, string_of(builtin->name)), span};
    NameUse use = {.symbol = symbol_without_scope(checker, identifier, builtin)};
    CheckedExpr *call = named_expr(checker, CHECKED_CALL, use, span);

    call->named.argument_count = actuals.count;
    call->named.arguments = NEW_ARRAY(checker->arena, Argument, actuals.count);
    for (size_t i = 0; i < actuals.count; i++) {
        CheckedExpr *actual = actuals.items[i];

        call->named.arguments[i] =
            (Argument){.point = actual->point,
                       .kind = actual->kind == CHECKED_STRING ? KIND_STRING : KIND_SIMPLE,
                       .expr = actual};
    }
    return call;
}

CheckedStmt *new_stmt(Checker *checker, CheckedStmtKind kind, Span span)
{
    /* A long program is mostly assignments, so they do not get room for the larger members of the union. */
    size_t size = kind == CHECKED_ASSIGN ? SIZE_UP_TO(CheckedStmt, assign) : sizeof(CheckedStmt);
    CheckedStmt *checked = arena_allocate(checker->arena, 1, size);

    checked->kind = kind;
    checked->point = checker_point(checker, span);
    return checked;
}

CheckedStmt *new_assignment(Checker *checker, Span span, CheckedExpr *target, CheckedExpr *value)
{
    CheckedStmt *checked = new_stmt(checker, CHECKED_ASSIGN, span);

    PUSH(checker->arena, checked->assign.targets, target);
    checked->assign.value = value;
    return checked;
}

CheckedStmt *new_procedure_statement(Checker *checker, CheckedExpr *call)
{
    CheckedStmt *checked = new_stmt(checker, CHECKED_PROCEDURE_STATEMENT, call->point.span);

    checked->expr = call;
    return checked;
}

static int compare_labels(const void *a, const void *b)
{
    const PlacedLabel *left = a, *right = b;

    if (left->label.low != right->label.low)
        return left->label.low < right->label.low ? -1 : 1;
    return (left->span.start > right->span.start) - (left->span.start < right->span.start);
}

void sort_case_labels(Checker *checker, PlacedLabels *labels)
{
    if (labels->count)
        qsort(labels->items, labels->count, sizeof *labels->items, compare_labels);
    for (size_t i = 1; i < labels->count; i++) {
        if (labels->items[i].label.low <= labels->items[i - 1].label.high)
            diag_note(diag_error(checker->diags, labels->items[i].span, "this value has two case labels"),
                      labels->items[i - 1].span, "the other label is here");
    }
}
