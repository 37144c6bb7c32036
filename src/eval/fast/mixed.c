/* Plain nodes inside the fast tree.
 *
 * Whatever has no form is built by the plain builder. But that builder asks here for each operand first. So
 * in `outreal(1, x * y + z)`, a plain node makes the call, and fast nodes compute its actual. Only below the
 * plain call of a declared procedure is everything plain, because its actuals run above a half-filled record,
 * or later, as thunks. */
#include "eval/fast/translator.h"

static bool needs_plain_operands(const CheckedExpr *expr)
{
    return expr->kind == CHECKED_SEQUENCE || expr->kind == CHECKED_INDIRECT_CALL ||
           (expr->kind == CHECKED_CALL && !expr->named.use.symbol->builtin);
}

/* The plain tree has no node for brackets or a plus sign, so a fault points inside them. */
static bool is_worth_lowering(const CheckedExpr *expr)
{
    return (type_is_simple(expr->type) || expr->type == TYPE_AGGREGATE) && expr->kind != CHECKED_CONSTANT &&
           !(expr->kind == CHECKED_UNARY && expr->operation.op == OP_PLUS);
}

Node *build_fast_operand(Builder *builder, const CheckedExpr *expr)
{
    Translator *translator = (Translator *)builder;
    size_t terms_used = translator->terms_used;
    const Term *term = is_worth_lowering(expr) ? lower(translator, expr) : NULL;
    Node *node = NULL;

    if (term && !(term->kind == TERM_PLAIN && term->source == expr))
        node = bridge_value(&builder->maker, expr->type, &expr->point, cover_alone(translator, term));
    else if (needs_plain_operands(expr))
        node = build_expr(&translator->plain, expr);
    translator->terms_used = terms_used;
    return node;
}

const Fast *plain_value_before(Translator *translator, const Node *value, const Fast *next)
{
    Fast *node = node_before(translator, plain_value, "plain value", value->origin.point, next);

    node->plain = value;
    return node;
}

const Fast *plain_statement_before(Translator *translator, const char *name, const Node *statement,
                                   const Fast *next)
{
    Fast *node = node_before(translator, plain_statement, name, statement->origin.point, next);

    node->plain = statement;
    return node;
}
