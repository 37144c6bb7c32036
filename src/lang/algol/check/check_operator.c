/* The types of operators (Report 3.3.4, 3.4.5). */
#include <string.h>

#include "lang/algol/check/checker.h"

CheckedExpr *arithmetic(Checker *checker, CheckedExpr *checked)
{
    if (type_is_arithmetic(checked->type) || checked->type == TYPE_ANY || checked->type == TYPE_ERROR)
        return checked;
    diag_error(checker->diags, checked->point.span, "'%s' is %s, but a number is needed here",
               checker_quote(checker, checked->point.span), kind_description(KIND_SIMPLE, checked->type));
    return new_expr(checker, CHECKED_ERROR, TYPE_ERROR, checked->point.span);
}

Type common_type(Type left, Type right)
{
    if (left == TYPE_ERROR || right == TYPE_ERROR)
        return TYPE_ERROR;
    if (left == TYPE_REAL || right == TYPE_REAL)
        return TYPE_REAL;
    return left == TYPE_ANY || right == TYPE_ANY ? TYPE_ANY : TYPE_INTEGER;
}

CheckedExpr *check_unary(Checker *checker, const Expr *expr)
{
    Operator op = expr->operation.op;

    if (op == OP_NOT)
        return new_operation(checker, op, TYPE_BOOLEAN, expr->span, NULL,
                             check_as(checker, expr->operation.right, TYPE_BOOLEAN));

    CheckedExpr *operand = arithmetic(checker, check_expression(checker, expr->operation.right));
    if (operand->kind != CHECKED_CONSTANT)
        return new_operation(checker, op, operand->type, expr->span, NULL, operand);
    if (op == OP_NEGATE && operand->type == TYPE_REAL)
        operand->real = -operand->real;
    else if (op == OP_NEGATE)
        operand->integer = -operand->integer;
    operand->point.span = expr->span;
    return operand;
}

/* The exponent keeps its type: a negative base is allowed only with an integer one. */
static CheckedExpr *check_power(Checker *checker, Span span, CheckedExpr *base, CheckedExpr *exponent)
{
    bool is_reciprocal =
        exponent->kind == CHECKED_CONSTANT && exponent->type == TYPE_INTEGER && exponent->integer < 0;
    Type type = common_type(is_reciprocal ? TYPE_REAL : base->type, exponent->type);

    if (exponent->type == TYPE_ANY || type == TYPE_ANY) {
        CheckedExpr *power =
            new_operation(checker, OP_POWER, TYPE_ANY, span, convert(checker, base, TYPE_ANY),
                          convert(checker, exponent, TYPE_ANY));

        return convert(checker, power, type);
    }
    return new_operation(checker, OP_POWER, type, span, convert(checker, base, type), exponent);
}

/* Gives both operands the type TYPE_ANY if one of them holds a power. */
static bool allow_in_either(Checker *checker, CheckedExpr **left, CheckedExpr **right)
{
    CheckedExpr *new_left = allow_negative_powers(checker, *left);
    CheckedExpr *new_right = allow_negative_powers(checker, *right);

    if (!new_left && !new_right)
        return false;
    *left = new_left ? new_left : convert(checker, *left, TYPE_ANY);
    *right = new_right ? new_right : convert(checker, *right, TYPE_ANY);
    return true;
}

/* The type is found at run time, and not simply made real, so that a whole result stays exact. */
CheckedExpr *allow_negative_powers(Checker *checker, CheckedExpr *checked)
{
    bool is_operation = checked->kind == CHECKED_UNARY || checked->kind == CHECKED_BINARY;

    if (checked->type != TYPE_INTEGER || (!is_operation && checked->kind != CHECKED_CONDITIONAL))
        return NULL;

    /* An operation has no room for the larger members of the union. */
    CheckedExpr copy = {0};
    memcpy(&copy, checked, is_operation ? SIZE_UP_TO(CheckedExpr, operation) : sizeof copy);
    if (checked->kind == CHECKED_CONDITIONAL) {
        if (!allow_in_either(checker, &copy.conditional.then, &copy.conditional.otherwise))
            return NULL;
    } else if (checked->kind == CHECKED_UNARY) {
        copy.operation.right = allow_negative_powers(checker, copy.operation.right);
        if (!copy.operation.right)
            return NULL;
    } else if (copy.operation.op == OP_POWER && copy.operation.right->kind != CHECKED_CONSTANT) {
        CheckedExpr *base = allow_negative_powers(checker, copy.operation.left);

        copy.operation.left = base ? base : convert(checker, copy.operation.left, TYPE_ANY);
        copy.operation.right = convert(checker, copy.operation.right, TYPE_ANY);
    } else if (copy.operation.op == OP_QUOTIENT ||
               !allow_in_either(checker, &copy.operation.left, &copy.operation.right)) {
        return NULL;
    }

    CheckedExpr *result = NEW(checker->arena, CheckedExpr);
    *result = copy;
    result->type = TYPE_ANY;
    return result;
}

static CheckedExpr *whole_operand(Checker *checker, CheckedExpr *operand)
{
    if (operand->type == TYPE_REAL)
        diag_error(checker->diags, operand->point.span,
                   "'%s' is real, but integer division needs integers; use '/' or entier",
                   checker_quote(checker, operand->point.span));
    return operand;
}

static Type operand_type(Checker *checker, Operator op, CheckedExpr *left, CheckedExpr *right)
{
    if (op == OP_QUOTIENT)
        return common_type(whole_operand(checker, left)->type, whole_operand(checker, right)->type) ==
                       TYPE_ANY
                   ? TYPE_ANY
                   : TYPE_INTEGER;
    return op == OP_DIVIDE ? TYPE_REAL : common_type(left->type, right->type);
}

static bool reject_comparison_slips(Checker *checker, Operator op, Span span, const CheckedExpr *left,
                                    const CheckedExpr *right)
{
    if (op == OP_EQUIVALENT && type_is_arithmetic(left->type) && type_is_arithmetic(right->type))
        diag_error(checker->diags, span,
                   "numbers are compared with '='; this operator is for Boolean values");
    else if (op == OP_EQUAL && left->type == TYPE_BOOLEAN && right->type == TYPE_BOOLEAN)
        diag_error(checker->diags, span, "Boolean values are compared with '=='; '=' is for numbers");
    else if (op == OP_NOT_EQUAL && left->type == TYPE_BOOLEAN && right->type == TYPE_BOOLEAN)
        diag_error(checker->diags, span,
                   "that Boolean values differ is written '!(a == b)'; this operator is for numbers");
    else
        return false;
    return true;
}

CheckedExpr *check_binary(Checker *checker, Operator op, Span span, CheckedExpr *left, CheckedExpr *right)
{
    if ((op == OP_EQUAL || op == OP_NOT_EQUAL) &&
        (left->type == TYPE_REFERENCE || right->type == TYPE_REFERENCE))
        return check_identity(checker, op, span, left, right);
    if (reject_comparison_slips(checker, op, span, left, right))
        return new_expr(checker, CHECKED_ERROR, TYPE_ERROR, span);
    if (operator_is_logical(op)) {
        left = convert(checker, left, TYPE_BOOLEAN);
        return new_operation(checker, op, TYPE_BOOLEAN, span, left, convert(checker, right, TYPE_BOOLEAN));
    }
    left = arithmetic(checker, left);
    right = arithmetic(checker, right);
    if (left->type == TYPE_ERROR || right->type == TYPE_ERROR)
        return new_expr(checker, CHECKED_ERROR, TYPE_ERROR, span);
    if (op == OP_POWER)
        return check_power(checker, span, left, right);
    if (operator_is_relation(op) && left->type == TYPE_INTEGER && right->type == TYPE_INTEGER)
        allow_in_either(checker, &left, &right); /* a comparison does not need integers */

    Type type = operand_type(checker, op, left, right);
    return new_operation(checker, op, operator_is_relation(op) ? TYPE_BOOLEAN : type, span,
                         convert(checker, left, type), convert(checker, right, type));
}
