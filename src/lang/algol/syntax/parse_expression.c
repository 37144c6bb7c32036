/* Expressions (Report 3). Arithmetic, Boolean and designational ones share one grammar. Only the
 * declarations show which is which, so the checker decides that. */
#include "lang/algol/syntax/parser.h"

/* Report 3.3.5 and 3.4.6, from the lowest precedence to the highest. */
typedef enum {
    LEVEL_NONE,
    LEVEL_EQUIVALENCE,
    LEVEL_IMPLICATION,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_RELATION,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_POWER,
    LEVEL_PRIMARY,
} Level;

static const struct {
    Level level;
    Operator op;
} infixes[TOKEN_KINDS] = {
    [TOKEN_EQUIVALENT] = {LEVEL_EQUIVALENCE, OP_EQUIVALENT},
    [TOKEN_IMPLIES] = {LEVEL_IMPLICATION, OP_IMPLIES},
    [TOKEN_OR] = {LEVEL_OR, OP_OR},
    [TOKEN_AND] = {LEVEL_AND, OP_AND},
    [TOKEN_LESS] = {LEVEL_RELATION, OP_LESS},
    [TOKEN_NOT_GREATER] = {LEVEL_RELATION, OP_NOT_GREATER},
    [TOKEN_EQUAL] = {LEVEL_RELATION, OP_EQUAL},
    [TOKEN_NOT_LESS] = {LEVEL_RELATION, OP_NOT_LESS},
    [TOKEN_GREATER] = {LEVEL_RELATION, OP_GREATER},
    [TOKEN_NOT_EQUAL] = {LEVEL_RELATION, OP_NOT_EQUAL},
    [TOKEN_IDENTICAL] = {LEVEL_RELATION, OP_EQUAL},
    [TOKEN_NOT_IDENTICAL] = {LEVEL_RELATION, OP_NOT_EQUAL},
    [TOKEN_IS] = {.level = LEVEL_RELATION},
    [TOKEN_IN] = {.level = LEVEL_RELATION},
    [TOKEN_PLUS] = {LEVEL_SUM, OP_ADD},
    [TOKEN_MINUS] = {LEVEL_SUM, OP_SUBTRACT},
    [TOKEN_TIMES] = {LEVEL_PRODUCT, OP_MULTIPLY},
    [TOKEN_SLASH] = {LEVEL_PRODUCT, OP_DIVIDE},
    [TOKEN_DIV] = {LEVEL_PRODUCT, OP_QUOTIENT},
    [TOKEN_POWER] = {LEVEL_POWER, OP_POWER},
};

static Expr *parse_simple(Parser *parser, Level loosest);

static size_t expr_size(ExprKind kind)
{
    if (kind == EXPR_INTEGER || kind == EXPR_REAL || kind == EXPR_BOOLEAN)
        return SIZE_THROUGH(Expr, integer);
    if (kind == EXPR_GROUP || kind == EXPR_UNARY || kind == EXPR_BINARY)
        return SIZE_THROUGH(Expr, operation);
    return sizeof(Expr);
}

Expr *parser_new_expr(Parser *parser, ExprKind kind, Span span)
{
    Expr *expr = arena_allocate(parser->arena, 1, expr_size(kind));

    expr->kind = kind;
    expr->span = span;
    return expr;
}

Expr *parser_add_child(Parser *parser, Expr *parent, Expr *child)
{
    if (child->height >= parent->height)
        parent->height = child->height + 1;
    parser_within_limit(parser, parent->height);
    parent->span = parser_since(parser, parent->span);
    return child;
}

bool parse_items(Parser *parser, Expr *named)
{
    Span open = parser->token.span;
    bool is_call = parser_at(parser, TOKEN_OPEN);

    parser_advance(parser);
    if (is_call && parser_at(parser, TOKEN_CLOSE)) {
        parser_repair(parser, span_join(open, parser->token.span),
                      "a call without parameters has no parentheses");
    } else {
        do
            PUSH(parser->arena, named->named.items,
                 parser_add_child(parser, named, parse_expression(parser)));
        while (is_call ? parser_accept_delimiter(parser) : parser_accept(parser, TOKEN_COMMA));
    }
    parser_close(parser, is_call ? TOKEN_CLOSE : TOKEN_CLOSE_BRACKET, open);
    named->span = parser_since(parser, named->span);
    return named->named.items.count;
}

/* <variable> | <function designator> | <switch designator> (3.1.1, 3.2.1, 3.5.1) */
Expr *parse_named(Parser *parser, Expr *object)
{
    Expr *expr = parser_new_expr(parser, EXPR_NAME, object ? object->span : parser->token.span);

    if (!object)
        parser_refuse_simula_word(parser);
    expr->named.identifier = parse_used_name(parser, "the name of an attribute");
    if (object)
        expr->named.object = parser_add_child(parser, expr, object);

    bool is_call = parser_at(parser, TOKEN_OPEN);
    if ((is_call || parser_at(parser, TOKEN_OPEN_BRACKET)) && parse_items(parser, expr))
        expr->kind = is_call ? EXPR_CALL : EXPR_SUBSCRIPTED;
    if (expr->kind == EXPR_CALL)
        watch_call(parser, expr);
    return expr;
}

static Expr *parse_group(Parser *parser)
{
    Span open = parser->token.span;
    Expr *expr = parser_new_expr(parser, EXPR_GROUP, open);

    parser_advance(parser);
    Expr *inner = parse_expression(parser);
    parser_close(parser, TOKEN_CLOSE, open);
    expr->operation.right = parser_add_child(parser, expr, inner);
    return expr;
}

/* <primary> ::= <unsigned number> | <variable> | <function designator> | ( <expression> ) (3.3.1) */
static Expr *parse_primary(Parser *parser)
{
    const Token *token = &parser->token;

    if (token->kind == TOKEN_NAME)
        return parse_named(parser, NULL);
    if (token->kind == TOKEN_NONE || token->kind == TOKEN_NEW || token->kind == TOKEN_THIS)
        return parse_object(parser);
    if (token->kind == TOKEN_OPEN)
        return parse_group(parser);
    if (token->kind == TOKEN_IF) {
        parser_repair(parser, token->span, "a conditional expression needs parentheses here");
        return parse_expression(parser);
    }

    Expr *expr;
    if (token->kind == TOKEN_INTEGER_NUMBER) {
        expr = parser_new_expr(parser, EXPR_INTEGER, token->span);
        expr->integer = token->integer;
    } else if (token->kind == TOKEN_REAL_NUMBER) {
        expr = parser_new_expr(parser, EXPR_REAL, token->span);
        expr->real = token->real;
    } else if (token->kind == TOKEN_TRUE || token->kind == TOKEN_FALSE) {
        expr = parser_new_expr(parser, EXPR_BOOLEAN, token->span);
        expr->integer = token->kind == TOKEN_TRUE;
    } else if (token->kind == TOKEN_QUOTED) {
        expr = parser_new_expr(parser, EXPR_STRING, token->span);
        expr->string = token->string;
    } else {
        expr = parser_new_expr(parser, EXPR_ERROR, token->span);
        parser_expected(parser, "an expression");
        return expr;
    }
    parser_advance(parser);
    return expr;
}

Expr *parse_operand(Parser *parser)
{
    return parse_selections(parser, parse_primary(parser));
}

/* A sign may stand only at the start of a sum, and "not" only before a Boolean secondary. */
static Expr *parse_prefixed(Parser *parser, Level loosest)
{
    bool is_not = parser_at(parser, TOKEN_NOT);

    if (!is_not && !parser_at(parser, TOKEN_PLUS) && !parser_at(parser, TOKEN_MINUS))
        return parse_operand(parser);

    Expr *expr = parser_new_expr(parser, EXPR_UNARY, parser->token.span);
    Level operand = is_not ? LEVEL_RELATION : LEVEL_PRODUCT;

    expr->operation.op = is_not ? OP_NOT : parser_at(parser, TOKEN_PLUS) ? OP_PLUS : OP_NEGATE;
    if (loosest >= operand)
        parser_repair(parser, expr->span,
                      "two operators cannot stand together; put '%s' and its operand in parentheses",
                      span_excerpt(parser->arena, expr->span));
    parser_advance(parser);
    expr->operation.right =
        parser_add_child(parser, expr, parse_simple(parser, loosest > operand ? loosest : operand));
    return expr;
}

/* <simple arithmetic expression> | <simple Boolean> (3.3.1, 3.4.1), by precedence climbing */
static Expr *parse_simple(Parser *parser, Level loosest)
{
    if (!parser_within_limit(parser, parser->depth + 1))
        return parser_new_expr(parser, EXPR_ERROR, parser->token.span);
    parser->depth++;

    Expr *left = parse_prefixed(parser, loosest);
    for (Level level; (level = infixes[parser->token.kind].level) >= loosest;) {
        if (parser_at(parser, TOKEN_IS) || parser_at(parser, TOKEN_IN)) {
            left = parse_class_test(parser, left);
            continue;
        }

        bool is_identity = parser_at(parser, TOKEN_IDENTICAL) || parser_at(parser, TOKEN_NOT_IDENTICAL);
        Expr *expr = parser_new_expr(parser, is_identity ? EXPR_IDENTITY : EXPR_BINARY, left->span);

        expr->operation.op = infixes[parser->token.kind].op;
        expr->operation.left = parser_add_child(parser, expr, left);
        parser_advance(parser);
        expr->operation.right = parser_add_child(parser, expr, parse_simple(parser, level + 1));
        watch_operation(parser, expr);
        left = expr;
    }
    parser->depth--;
    return left;
}

/* <expression> ::= <simple expression> | if <expression> then <simple expression> else <expression> */
Expr *parse_expression(Parser *parser)
{
    if (!parser_at(parser, TOKEN_IF))
        return parse_simple(parser, LEVEL_EQUIVALENCE);

    Expr *expr = parser_new_expr(parser, EXPR_ERROR, parser->token.span);
    parser_advance(parser);
    if (!parser_within_limit(parser, parser->depth + 1))
        return expr;
    parser->depth++;
    expr->kind = EXPR_CONDITIONAL;
    expr->conditional.condition = parser_add_child(parser, expr, parse_expression(parser));
    parser_expect(parser, TOKEN_THEN);
    expr->conditional.then = parser_add_child(parser, expr, parse_simple(parser, LEVEL_EQUIVALENCE));
    parser_expect(parser, TOKEN_ELSE);
    expr->conditional.otherwise = parser_add_child(parser, expr, parse_expression(parser));
    parser->depth--;
    return expr;
}
