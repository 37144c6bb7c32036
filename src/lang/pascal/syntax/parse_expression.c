/* Expressions, variables and constants (6.3, 6.5, 6.7). */
#include "lang/pascal/syntax/parser.h"

static PascalExpr *member_designator(PascalParser *parser);
static PascalExpr *factor(PascalParser *parser);
static PascalExpr *group(PascalParser *parser);

static void stand_above(PascalParser *parser, PascalExpr *expr, const PascalExpr *part)
{
    if (part && part->height >= expr->height) {
        expr->height = part->height + 1;
        pascal_within_limit(parser, expr->height);
    }
}

PascalExpr *pascal_new_expr(PascalParser *parser, PascalExprKind kind, Span start, PascalExpr *left,
                            PascalExpr *right)
{
    PascalExpr *expr = NEW(parser->arena, PascalExpr);

    *expr = (PascalExpr){
        .kind = kind, .span = since(parser, start), .mode = parser->lexer.mode, .left = left, .right = right};
    stand_above(parser, expr, left);
    stand_above(parser, expr, right);
    return expr;
}

/* Reads the items of a list whose opening bracket has just been taken, and its closing bracket. */
static PascalExpr *list(PascalParser *parser, PascalExpr *expr, PascalExpr *(*item)(PascalParser *),
                        PascalTokenKind separator)
{
    Span open = parser->previous.span;
    PascalTokenKind close = parser->previous.kind == PASCAL_OPEN ? PASCAL_CLOSE : PASCAL_CLOSE_BRACKET;

    for (bool has_more = !at(parser, close); has_more;) {
        PUSH(parser->arena, expr->list, item(parser));
        stand_above(parser, expr, LAST(expr->list));
        has_more = pascal_accept(parser, separator) && (separator == PASCAL_COMMA || !at(parser, close));
    }
    pascal_close(parser, close, open);
    expr->span = since(parser, expr->span);
    return expr;
}

/* Reads the right side of an operator that has just been taken. */
static PascalExpr *join(PascalParser *parser, PascalExprKind kind, PascalExpr *left,
                        PascalExpr *(*operand)(PascalParser *))
{
    PascalToken op = parser->previous;
    PascalExpr *right = operand(parser);
    PascalExpr *expr = pascal_new_expr(parser, kind, left ? left->span : op.span, left, right);

    expr->op = op.kind;
    return expr;
}

/* actual-parameter = expression [ ":" expression [ ":" expression ] ]                     (6.7.3, 6.9.3) */
static PascalExpr *actual_parameter(PascalParser *parser)
{
    PascalExpr *expr = pascal_expression(parser);

    for (int widths = 0; widths < 2 && pascal_accept(parser, PASCAL_COLON); widths++)
        expr = join(parser, PASCAL_EXPR_WIDTH, expr, pascal_expression);
    return expr;
}

/* selector = "[" member-designator { "," member-designator } "]" | "." identifier | "^"
 *          | "(" [ actual-parameter { "," actual-parameter } ] ")"                          (6.5, 6.7.3) */
static PascalExpr *selectors(PascalParser *parser, PascalExpr *expr)
{
    for (;;) {
        Span start = parser->token.span;

        if (pascal_accept(parser, PASCAL_OPEN_BRACKET)) {
            do
                expr = join(parser, PASCAL_EXPR_INDEX, expr, member_designator);
            while (pascal_accept(parser, PASCAL_COMMA));
            pascal_close(parser, PASCAL_CLOSE_BRACKET, start);
            expr->span = since(parser, expr->span);
        } else if (pascal_accept(parser, PASCAL_DOT)) {
            PascalName field = pascal_identifier(parser);

            expr = pascal_new_expr(parser, PASCAL_EXPR_FIELD, expr->span, expr, NULL);
            expr->name = field;
        } else if (pascal_accept(parser, PASCAL_ARROW)) {
            expr = pascal_new_expr(parser, PASCAL_EXPR_DEREFERENCE, expr->span, expr, NULL);
        } else if (pascal_accept(parser, PASCAL_OPEN)) {
            expr = pascal_new_expr(parser, PASCAL_EXPR_CALL, expr->span, expr, NULL);
            if (!list(parser, expr, actual_parameter, PASCAL_COMMA)->list.count)
                pascal_extension(parser, since(parser, start), N_("empty parentheses"));
        } else {
            return expr;
        }
    }
}

/* designator = ( identifier | group ) { selector }                                                 (6.5) */
PascalExpr *pascal_designator(PascalParser *parser)
{
    if (pascal_accept(parser, PASCAL_OPEN))
        return group(parser);

    PascalName name = pascal_identifier(parser);
    PascalExpr *expr = pascal_new_expr(parser, PASCAL_EXPR_NAME, name.span, NULL, NULL);

    expr->name = name;
    return selectors(parser, expr);
}

/* member-designator = expression [ ".." expression ]                                             (6.7.1) */
static PascalExpr *member_designator(PascalParser *parser)
{
    PascalExpr *low = pascal_expression(parser);

    return pascal_accept(parser, PASCAL_RANGE) ? join(parser, PASCAL_EXPR_RANGE, low, pascal_expression)
                                               : low;
}

/* field-value = identifier ":" expression */
static PascalExpr *field_value(PascalParser *parser)
{
    PascalName field = pascal_identifier(parser);

    pascal_expect(parser, PASCAL_COLON);

    PascalExpr *expr =
        pascal_new_expr(parser, PASCAL_EXPR_FIELD_VALUE, field.span, NULL, pascal_expression(parser));
    expr->name = field;
    return expr;
}

/* group = "(" expression ")"
 * An initial value also has  "(" expression { "," expression } ")" | "(" field-value { ";" field-value } ")"
 */
static PascalExpr *group(PascalParser *parser)
{
    Span open = parser->previous.span;
    PascalExpr *expr = pascal_new_expr(parser, PASCAL_EXPR_GROUP, open, NULL, NULL);

    if (parser->is_in_initial_value && pascal_peek(parser, 1).kind == PASCAL_COLON)
        return list(parser, expr, field_value, PASCAL_SEMICOLON);
    if (parser->is_in_initial_value)
        return list(parser, expr, pascal_expression, PASCAL_COMMA);
    PUSH(parser->arena, expr->list, pascal_expression(parser));
    stand_above(parser, expr, LAST(expr->list));
    pascal_close(parser, PASCAL_CLOSE, open);
    expr->span = since(parser, open);
    return selectors(parser, expr);
}

/* primary = designator | unsigned-constant | "[" [ member-designator { "," member-designator } ] "]"
 *         | ( "not" | "@" | "+" | "-" ) factor                                                   (6.7.1) */
static PascalExpr *primary(PascalParser *parser)
{
    PascalToken token = parser->token;

    if (at(parser, PASCAL_NAME) || at(parser, PASCAL_OPEN))
        return pascal_designator(parser);
    if (pascal_accept(parser, PASCAL_OPEN_BRACKET))
        return list(parser, pascal_new_expr(parser, PASCAL_EXPR_SET, token.span, NULL, NULL),
                    member_designator, PASCAL_COMMA);
    if (at(parser, PASCAL_PLUS) || at(parser, PASCAL_MINUS))
        pascal_extension(parser, token.span, N_("a sign directly after an operator"));
    if (pascal_accept(parser, PASCAL_NOT) || pascal_accept(parser, PASCAL_AT) ||
        pascal_accept(parser, PASCAL_PLUS) || pascal_accept(parser, PASCAL_MINUS))
        return join(parser, PASCAL_EXPR_UNARY, NULL, factor);
    if (!pascal_accept(parser, PASCAL_INTEGER) && !pascal_accept(parser, PASCAL_REAL) &&
        !pascal_accept(parser, PASCAL_STRING) && !pascal_accept(parser, PASCAL_NIL))
        pascal_expected(parser, N_("an expression"));

    PascalExpr *literal = pascal_new_expr(parser, PASCAL_EXPR_LITERAL, token.span, NULL, NULL);
    literal->token = token;
    return literal;
}

/* factor = primary { "**" primary }                                                              (6.7.1) */
static PascalExpr *factor(PascalParser *parser)
{
    parser->depth++;
    pascal_within_limit(parser, 0);

    PascalExpr *expr = primary(parser);
    while (pascal_accept(parser, PASCAL_POWER))
        expr = join(parser, PASCAL_EXPR_BINARY, expr, primary);
    parser->depth--;
    return expr;
}

/* term = factor { ( "*" | "/" | "div" | "mod" | "and" | "shl" | "shr" ) factor }                 (6.7.1) */
static PascalExpr *term(PascalParser *parser)
{
    PascalExpr *expr = factor(parser);

    while (pascal_accept(parser, PASCAL_TIMES) || pascal_accept(parser, PASCAL_SLASH) ||
           pascal_accept(parser, PASCAL_DIV) || pascal_accept(parser, PASCAL_MOD) ||
           pascal_accept(parser, PASCAL_AND) || pascal_accept(parser, PASCAL_SHL) ||
           pascal_accept(parser, PASCAL_SHR))
        expr = join(parser, PASCAL_EXPR_BINARY, expr, factor);
    return expr;
}

/* simple-expression = [ sign ] term { ( "+" | "-" | "or" | "xor" ) term }                        (6.7.1)
 * In Free Pascal a sign belongs to the first factor, and not to the whole term. */
static PascalExpr *simple_expression(PascalParser *parser)
{
    bool has_sign = parser->lexer.mode.is_iso &&
                    (pascal_accept(parser, PASCAL_PLUS) || pascal_accept(parser, PASCAL_MINUS));
    PascalExpr *expr = has_sign ? join(parser, PASCAL_EXPR_UNARY, NULL, term) : term(parser);

    while (pascal_accept(parser, PASCAL_PLUS) || pascal_accept(parser, PASCAL_MINUS) ||
           pascal_accept(parser, PASCAL_OR) || pascal_accept(parser, PASCAL_XOR))
        expr = join(parser, PASCAL_EXPR_BINARY, expr, term);
    return expr;
}

static bool accept_relational_operator(PascalParser *parser)
{
    return pascal_accept(parser, PASCAL_EQUAL) || pascal_accept(parser, PASCAL_NOT_EQUAL) ||
           pascal_accept(parser, PASCAL_LESS) || pascal_accept(parser, PASCAL_NOT_GREATER) ||
           pascal_accept(parser, PASCAL_GREATER) || pascal_accept(parser, PASCAL_NOT_LESS) ||
           pascal_accept(parser, PASCAL_IN);
}

/* expression = simple-expression { relational-operator simple-expression }                       (6.7.1) */
PascalExpr *pascal_expression(PascalParser *parser)
{
    PascalExpr *expr = simple_expression(parser);

    for (bool is_first = true; accept_relational_operator(parser); is_first = false) {
        if (!is_first && parser->lexer.mode.is_iso)
            pascal_fail(parser, parser->previous.span,
                        "put each comparison in parentheses, as in (a < b) and (b < c)");
        expr = join(parser, PASCAL_EXPR_BINARY, expr, simple_expression);
    }
    return expr;
}

/* constant = [ sign ] ( unsigned-number | identifier ) | character-string | simple-expression      (6.3) */
PascalExpr *pascal_constant(PascalParser *parser)
{
    PascalExpr *expr = simple_expression(parser);
    const PascalExpr *bare = expr->kind == PASCAL_EXPR_UNARY && expr->op != PASCAL_NOT ? expr->right : expr;

    if (bare->kind != PASCAL_EXPR_NAME &&
        (bare->kind != PASCAL_EXPR_LITERAL || bare->token.kind == PASCAL_NIL))
        pascal_extension(parser, expr->span, N_("an expression as a constant"));
    return expr;
}

/* case-constant-list = constant [ ".." constant ] { "," constant [ ".." constant ] }           (6.4.3.3) */
PascalExprs pascal_case_constants(PascalParser *parser)
{
    PascalExprs labels = {0};

    do {
        PascalExpr *label = pascal_constant(parser);

        if (pascal_accept(parser, PASCAL_RANGE)) {
            label = join(parser, PASCAL_EXPR_RANGE, label, pascal_constant);
            pascal_extension(parser, label->span, N_("a range as a case label"));
        }
        PUSH(parser->arena, labels, label);
    } while (pascal_accept(parser, PASCAL_COMMA));
    return labels;
}
