/* The syntax of expressions (6.5). operators.c gives them their types. */
#include "lang/c/check/parser.h"

static CheckedExpr *cast_expression(CParser *parser);

/* Two operands stand side by side, so only the taller one counts towards the limit of nesting. */
static void keep_taller(CParser *parser, size_t other)
{
    if (parser->depth < other)
        parser->depth = other;
}

/* The sizes in a type name are found where the expression with that name is evaluated. */
static const CType *bracketed_type(CParser *parser, CStatements *sizes)
{
    CStatements outer = c_take_sizes(parser);
    const CType *type = c_type_name(parser);

    *sizes = parser->sizes;
    parser->sizes = outer;
    c_expect(parser, C_CLOSE);
    return type;
}

static CheckedExpr *after_sizes(CParser *parser, CStatements sizes, CheckedExpr *value)
{
    return sizes.count ? c_after(parser, c_group(parser, sizes, value->point.span), value, value->point.span)
                       : value;
}

/* variable-actuals = "__va_start" "(" list "," name ")" | "__va_arg" "(" list "," type-name ")"
 * The macros of stdarg.h lead here. */
static CheckedExpr *variable_actuals(CParser *parser, bool is_start)
{
    Checker *checker = parser->checker;
    Span span = c_name(parser).span;
    const CType *pointer = c_pointer(checker, parser->basic[CT_VOID]);
    CStatements sizes;

    c_expect(parser, C_OPEN);

    CheckedExpr *list = c_assignment_expression(parser);
    bool is_list = c_is_lvalue(list) && c_are_compatible(c_type_of(parser, list), pointer);
    c_expect(parser, C_COMMA);
    if (!is_list && !c_has_failed(list))
        c_error(parser, list->point.span, "'%s' is not a variable of the type va_list",
                c_quote(parser, list));
    if (is_start) {
        c_use_name(parser, c_name(parser), false);
        c_expect(parser, C_CLOSE);
        if (!parser->function || !c_type(parser->function->datatype)->heading->is_variadic)
            return c_mistake(parser, span, "va_start needs a function whose formals end with '...'");
        return c_cast(parser,
                      new_store(checker, list, new_further_actuals(checker, &pointer->data, span), span),
                      parser->basic[CT_VOID], span);
    }

    const CType *type = bracketed_type(parser, &sizes);
    if (!c_check_size(parser, type, span) || type->kind == CT_ERROR)
        return c_failed(parser, span);
    if (type->kind < CT_INT || type->kind == CT_FLOAT || type->kind == CT_ARRAY)
        return c_mistake(parser, span,
                         "no actual has the type '%s': it has become an int, a double or a pointer",
                         type->data.name);
    return after_sizes(parser, sizes, new_next_actual(checker, list, &type->data, span));
}

static CheckedExpr *name(CParser *parser)
{
    if (c_is_spelled(*parser->token, "__va_start") || c_is_spelled(*parser->token, "__va_arg"))
        return variable_actuals(parser, c_is_spelled(*parser->token, "__va_start"));

    Identifier identifier = c_name(parser);
    CheckedExpr *expr = c_use_name(parser, identifier, c_at(parser, C_OPEN));
    /* It was meant as a type, so the rest of this declaration would only bring more messages. */
    if (c_has_failed(expr) && c_at(parser, C_NAME))
        c_give_up(parser);
    return expr;
}

/* primary = name | number | character | string {string} | "(" expression ")" */
static CheckedExpr *primary(CParser *parser)
{
    Span start = parser->token->span;

    if (c_at(parser, C_NAME) && !c_starts_type(parser, parser->token))
        return name(parser);
    if (c_at(parser, C_NUMBER))
        return c_number(parser);
    if (c_at(parser, C_CHARACTER))
        return c_character(parser);
    if (c_at(parser, C_STRING)) {
        String bytes = c_strings(parser);

        return c_literal(parser, bytes, c_span_from(parser, start));
    }
    if (!c_take(parser, C_OPEN)) {
        c_expected(parser, _("an expression"));
        return c_failed(parser, start);
    }
    if (c_at(parser, C_OPEN_BRACE))
        c_refuse(parser, start, _("the extensions of GNU C"));

    CheckedExpr *inner = c_expression(parser);
    c_expect_closing(parser, C_CLOSE, start);
    inner->point.span = c_span_from(parser, start);
    parser->bracketed = inner;
    return inner;
}

/* actuals = "(" [assignment-expression {"," assignment-expression}] ")" */
static CheckedExprList actuals(CParser *parser, size_t depth)
{
    Span opening = parser->previous;
    CheckedExprList list = {0};

    for (bool has_more = !c_at(parser, C_CLOSE); has_more; has_more = c_take(parser, C_COMMA)) {
        size_t reached = parser->depth;

        parser->depth = depth;
        PUSH(parser->compilation->syntax, list, c_assignment_expression(parser));
        keep_taller(parser, reached);
    }
    c_expect_closing(parser, C_CLOSE, opening);
    return list;
}

static CheckedExpr *step(CParser *parser, CTokenKind kind, CheckedExpr *target, bool gives_old_value,
                         Span span)
{
    return c_assignment(parser, kind == C_INCREMENT ? C_PLUS : C_MINUS, target,
                        c_integer(parser, CT_INT, 1, span), gives_old_value, span);
}

/* postfix = (primary | compound-literal) {"[" expression "]" | actuals | ("." | "->") name | "++" | "--"} */
static CheckedExpr *postfix(CParser *parser, CheckedExpr *expr, size_t depth)
{
    for (;; c_descend(parser)) {
        Span start = expr->point.span, mark = parser->token->span;
        CTokenKind kind = parser->token->kind;

        if (c_take(parser, C_OPEN_BRACKET)) {
            CheckedExpr *subscript = c_expression(parser);

            c_expect_closing(parser, C_CLOSE_BRACKET, mark);
            expr = c_subscript(parser, expr, subscript, c_span_from(parser, start));
        } else if (c_take(parser, C_OPEN)) {
            CheckedExprList list = actuals(parser, depth);

            expr = c_call(parser, expr, list, c_span_from(parser, start));
        } else if (c_take(parser, C_DOT) || c_take(parser, C_ARROW)) {
            expr = c_member(parser, expr, kind == C_ARROW, c_name(parser));
        } else if (c_take(parser, C_INCREMENT) || c_take(parser, C_DECREMENT)) {
            expr = step(parser, kind, expr, true, c_span_from(parser, start));
        } else {
            return expr;
        }
    }
}

static bool at_type_in_brackets(CParser *parser)
{
    return c_at(parser, C_OPEN) && c_starts_type(parser, c_second(parser));
}

/* size-of = "sizeof" (unary | "(" type-name ")"). The operand is not evaluated, so it takes no storage. */
static CheckedExpr *size_of(CParser *parser)
{
    Checker *checker = parser->checker;
    Span start = parser->previous;
    size_t literals = checker->unit->image->literals.count;
    bool was_in_sizeof = parser->is_in_sizeof, is_type = at_type_in_brackets(parser);
    CStatements sizes = {0};
    const CType *type;

    parser->is_in_sizeof = was_in_sizeof || !is_type;
    if (is_type) {
        c_take(parser, C_OPEN);
        type = bracketed_type(parser, &sizes);
        if (c_at(parser, C_OPEN_BRACE))
            type = c_type_of(parser, postfix(parser, c_compound_literal(parser, type, start), parser->depth));
    } else {
        type = c_type_of(parser, cast_expression(parser));
        if (checker->scope != parser->file_scope)
            checker->unit->image->literals.count = literals;
    }
    parser->is_in_sizeof = was_in_sizeof;
    return after_sizes(parser, sizes, c_size_of(parser, type, c_span_from(parser, start)));
}

/* cast-expression = "(" type-name ")" cast-expression | unary
 * unary = postfix | size-of | ("++" | "--" | "&" | "*" | "+" | "-" | "~" | "!") cast-expression */
static CheckedExpr *cast_expression(CParser *parser)
{
    Span start = parser->token->span;
    CTokenKind kind = parser->token->kind;

    c_descend(parser);

    size_t depth = parser->depth;
    if (c_take(parser, C_SIZEOF))
        return size_of(parser);
    if (at_type_in_brackets(parser)) {
        CStatements sizes;

        c_take(parser, C_OPEN);

        const CType *type = bracketed_type(parser, &sizes);
        if (c_at(parser, C_OPEN_BRACE))
            return postfix(parser, after_sizes(parser, sizes, c_compound_literal(parser, type, start)),
                           depth);

        CheckedExpr *operand = cast_expression(parser);
        return after_sizes(parser, sizes, c_cast(parser, operand, type, c_span_from(parser, start)));
    }

    bool is_step = kind == C_INCREMENT || kind == C_DECREMENT;
    bool is_prefix = is_step || kind == C_AMPERSAND || kind == C_TIMES || kind == C_PLUS || kind == C_MINUS ||
                     kind == C_TILDE || kind == C_NOT;
    if (!is_prefix || !c_take(parser, kind))
        return postfix(parser, primary(parser), depth);

    CheckedExpr *operand = cast_expression(parser);
    Span span = c_span_from(parser, start);
    return is_step ? step(parser, kind, operand, false, span) : c_unary(parser, kind, operand, span);
}

/* binary = cast-expression {operator cast-expression}, where an operator with a higher number binds first */
static CheckedExpr *binary(CParser *parser, int least)
{
    static const int precedence[C_NAME] = {
        [C_TIMES] = 10,      [C_SLASH] = 10, [C_PERCENT] = 10,  [C_PLUS] = 9,      [C_MINUS] = 9,
        [C_LEFT] = 8,        [C_RIGHT] = 8,  [C_LESS] = 7,      [C_GREATER] = 7,   [C_NOT_LESS] = 7,
        [C_NOT_GREATER] = 7, [C_EQUAL] = 6,  [C_NOT_EQUAL] = 6, [C_AMPERSAND] = 5, [C_CARET] = 4,
        [C_BAR] = 3,         [C_AND] = 2,    [C_OR] = 1};
    size_t depth = parser->depth;
    CheckedExpr *left = cast_expression(parser);

    for (CTokenKind kind, last = 0; (kind = parser->token->kind) < C_NAME && precedence[kind] >= least;
         last = kind) {
        size_t reached = parser->depth;

        if (precedence[kind] == precedence[C_LESS] && precedence[last] == precedence[C_LESS])
            c_warning(parser, parser->token->span,
                      "this compares the 0 or 1 of the comparison before it; join two comparisons with '&&'");
        c_take(parser, kind);
        parser->depth = depth;
        left = c_binary(parser, kind, left, binary(parser, precedence[kind] + 1));
        keep_taller(parser, reached);
        c_descend(parser);
    }
    return left;
}

/* conditional-expression = binary ["?" expression ":" conditional-expression] */
static CheckedExpr *conditional_expression(CParser *parser)
{
    CheckedExpr *condition = binary(parser, 1);

    if (!c_take(parser, C_QUESTION))
        return condition;

    CheckedExpr *then = c_expression(parser);
    c_expect(parser, C_COLON);
    return c_conditional(parser, condition, then, conditional_expression(parser));
}

int64_t c_constant_expression(CParser *parser)
{
    size_t depth = parser->depth;
    CheckedExpr *expr = c_integer_value(parser, conditional_expression(parser));
    int64_t value;

    parser->depth = depth;
    if (!c_has_failed(expr) && c_fold(expr, &value))
        return value;
    if (!c_has_failed(expr))
        c_error(parser, expr->point.span, "'%s' is not a constant, or its value cannot be found",
                c_quote(parser, expr));
    /* Each mistake gets a value of its own, so that two of them do not clash in a switch. */
    return INT16_MAX + (int64_t)parser->checker->diags->errors + parser->previous.start;
}

/* assignment-expression = conditional-expression [("=" | "+=" | ...) assignment-expression] */
CheckedExpr *c_assignment_expression(CParser *parser)
{
    CheckedExpr *target = conditional_expression(parser);
    CTokenKind kind = parser->token->kind;

    if (kind != C_ASSIGN && (kind < C_TIMES_ASSIGN || kind > C_BAR_ASSIGN))
        return target;
    c_take(parser, kind);

    CheckedExpr *value = c_assignment_expression(parser);
    return c_assignment(parser, kind == C_ASSIGN ? kind : kind - C_TIMES_ASSIGN + C_TIMES, target, value,
                        false, c_span_around(target->point.span, value->point.span));
}

/* expression = assignment-expression {"," assignment-expression} */
CheckedExpr *c_expression(CParser *parser)
{
    size_t depth = parser->depth;
    CheckedExpr *expr = c_assignment_expression(parser);

    while (c_take(parser, C_COMMA)) {
        size_t reached = parser->depth;
        CheckedStmt *first = c_evaluation(parser, c_value(parser, expr), true);

        parser->depth = depth;
        expr = c_value(parser, c_assignment_expression(parser));
        expr = c_after(parser, first, expr, c_span_around(first->point.span, expr->point.span));
        keep_taller(parser, reached);
        c_descend(parser);
    }
    return expr;
}
