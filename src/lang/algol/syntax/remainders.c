/* A warning for a "%" that is meant as the remainder, as in C. The parser shows each new node to these
 * functions. */
#include "lang/algol/syntax/parser.h"

/* The operation "a % b" that the expression is, or NULL. Only the sign "%" can be mistaken, not "div". */
static const Expr *percent_operation(const Expr *expr)
{
    while (expr->kind == EXPR_GROUP)
        expr = expr->operation.right;
    if (expr->kind != EXPR_BINARY || expr->operation.op != OP_QUOTIENT)
        return NULL;

    Cursor sign = {expr->span.source->text, expr->operation.left->span.end};
    cursor_skip_blanks(&sign);
    return cursor_peek(sign) == '%' ? expr : NULL;
}

static bool is_same_name(const Expr *a, const Expr *b)
{
    return a->kind == EXPR_NAME && b->kind == EXPR_NAME &&
           a->named.identifier.name == b->named.identifier.name;
}

static void suspect(Parser *parser, const Expr *quotient)
{
    if (!parser->suspect_quotient.source)
        parser->suspect_quotient = quotient->span;
}

/* "n % 2 = 1" and "n % d = 0". A correct program may test "n % 10 = 0" to find its last digit. */
static bool tests_remainder(const Expr *divisor, const Expr *constant)
{
    if (constant->kind != EXPR_INTEGER)
        return false;
    if (divisor->kind != EXPR_INTEGER)
        return constant->integer == 0;
    return constant->integer < divisor->integer && divisor->integer != 10;
}

void watch_operation(Parser *parser, const Expr *expr)
{
    const Expr *left = percent_operation(expr->operation.left), *right = expr->operation.right;
    Operator op = expr->operation.op;

    if ((op == OP_EQUAL || op == OP_NOT_EQUAL) && left && tests_remainder(left->operation.right, right))
        suspect(parser, left);
    if (op == OP_MULTIPLY && (left || percent_operation(right)))
        parser->multiplies_quotient = true;
}

/* Euclid's algorithm as a call: "gcd(v, u % v)". */
void watch_call(Parser *parser, const Expr *call)
{
    if (call->named.items.count != 2)
        return;
    for (size_t i = 0; i < 2; i++) {
        const Expr *quotient = percent_operation(call->named.items.items[i]);

        if (quotient && is_same_name(quotient->operation.right, call->named.items.items[1 - i]))
            suspect(parser, quotient);
    }
}

/* Euclid's algorithm as a loop: "r := u % v; u := v". */
void watch_statements(Parser *parser, const Stmt *first, const Stmt *second)
{
    if (first->kind != STMT_ASSIGN || second->kind != STMT_ASSIGN || !second->assign.targets.count)
        return;

    const Expr *quotient = percent_operation(first->assign.value);
    if (quotient && is_same_name(quotient->operation.left, second->assign.targets.items[0]) &&
        is_same_name(quotient->operation.right, second->assign.value))
        suspect(parser, quotient);
}

/* A writer who uses "a % b * b" anywhere knows that "%" divides. */
void warn_of_remainder(const Parser *parser)
{
    if (parser->suspect_quotient.source && !parser->multiplies_quotient && !parser->diags->errors)
        diag_add(parser->diags, SEVERITY_WARNING, parser->suspect_quotient,
                 "'%%' gives the quotient, not the remainder; the remainder of a by b is a - a %% b * b");
}
