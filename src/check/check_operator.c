/* The types of operators (Report 3.3.4, 3.4.5). */
#include "check/checker.h"

Term *arithmetic(Checker *checker, Term *term)
{
    if (type_is_arithmetic(term->type) || term->type == TYPE_ANY || term->type == TYPE_ERROR)
        return term;
    diag_error(checker->diags, term->site.span, "'%s' is %s, but a number is needed here",
               checker_quote(checker, term->site.span), kind_description(KIND_SIMPLE, term->type));
    return new_term(checker, TERM_ERROR, TYPE_ERROR, term->site.span);
}

Type common_type(Type left, Type right)
{
    if (left == TYPE_ERROR || right == TYPE_ERROR)
        return TYPE_ERROR;
    if (left == TYPE_REAL || right == TYPE_REAL)
        return TYPE_REAL;
    return left == TYPE_ANY || right == TYPE_ANY ? TYPE_ANY : TYPE_INTEGER;
}

static Term *operation(Checker *checker, Operator op, Type type, Span span, Term *left, Term *right)
{
    Term *term = new_term(checker, left ? TERM_BINARY : TERM_UNARY, type, span);

    term->operation.op = op;
    term->operation.left = left;
    term->operation.right = right;
    return term;
}

Term *check_unary(Checker *checker, const Expr *expr)
{
    Operator op = expr->operation.op;

    if (op == OP_NOT)
        return operation(checker, op, TYPE_BOOLEAN, expr->span, NULL,
                         check_as(checker, expr->operation.right, TYPE_BOOLEAN));

    Term *operand = arithmetic(checker, check_expression(checker, expr->operation.right));
    if (operand->kind != TERM_CONSTANT)
        return operation(checker, op, operand->type, expr->span, NULL, operand);
    if (op == OP_NEGATE && operand->type == TYPE_REAL)
        operand->real = -operand->real;
    else if (op == OP_NEGATE)
        operand->integer = -operand->integer;
    operand->site.span = expr->span;
    return operand;
}

/* The exponent keeps its type: a negative base is allowed only with an integer one. */
static Term *check_power(Checker *checker, Span span, Term *base, Term *exponent)
{
    bool is_reciprocal =
        exponent->kind == TERM_CONSTANT && exponent->type == TYPE_INTEGER && exponent->integer < 0;
    Type type = common_type(is_reciprocal ? TYPE_REAL : base->type, exponent->type);

    if (exponent->type == TYPE_ANY || type == TYPE_ANY) {
        Term *power = operation(checker, OP_POWER, TYPE_ANY, span, convert(checker, base, TYPE_ANY),
                                convert(checker, exponent, TYPE_ANY));

        return convert(checker, power, type);
    }
    return operation(checker, OP_POWER, type, span, convert(checker, base, type), exponent);
}

static Term *whole_operand(Checker *checker, Term *operand)
{
    if (operand->type == TYPE_REAL)
        diag_error(checker->diags, operand->site.span,
                   "'%s' is real, but integer division needs integers; use '/' or entier",
                   checker_quote(checker, operand->site.span));
    return operand;
}

static Type operand_type(Checker *checker, Operator op, Term *left, Term *right)
{
    if (op == OP_QUOTIENT)
        return common_type(whole_operand(checker, left)->type, whole_operand(checker, right)->type) ==
                       TYPE_ANY
                   ? TYPE_ANY
                   : TYPE_INTEGER;
    return op == OP_DIVIDE ? TYPE_REAL : common_type(left->type, right->type);
}

static bool reject_comparison_slips(Checker *checker, Operator op, Span span, const Term *left,
                                    const Term *right)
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

Term *check_binary(Checker *checker, Operator op, Span span, Term *left, Term *right)
{
    if (reject_comparison_slips(checker, op, span, left, right))
        return new_term(checker, TERM_ERROR, TYPE_ERROR, span);
    if (operator_is_logical(op)) {
        left = convert(checker, left, TYPE_BOOLEAN);
        return operation(checker, op, TYPE_BOOLEAN, span, left, convert(checker, right, TYPE_BOOLEAN));
    }
    left = arithmetic(checker, left);
    right = arithmetic(checker, right);
    if (left->type == TYPE_ERROR || right->type == TYPE_ERROR)
        return new_term(checker, TERM_ERROR, TYPE_ERROR, span);
    if (op == OP_POWER)
        return check_power(checker, span, left, right);

    Type type = operand_type(checker, op, left, right);
    return operation(checker, op, operator_is_relation(op) ? TYPE_BOOLEAN : type, span,
                     convert(checker, left, type), convert(checker, right, type));
}
