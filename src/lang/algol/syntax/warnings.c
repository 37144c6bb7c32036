/* Warnings for a valid program that probably does not do what its writer meant. */
#include "lang/algol/syntax/parser.h"

/* Statements that are lost in a comment. */

static bool starts_with_keyword(TokenKind kind)
{
    return kind == TOKEN_IF || kind == TOKEN_FOR || kind == TOKEN_BEGIN || kind == TOKEN_PROCEDURE ||
           kind == TOKEN_INTEGER || kind == TOKEN_REAL || kind == TOKEN_BOOLEAN || kind == TOKEN_ARRAY;
}

/* Whether a comment looks like a statement. Text that stands apart from the words before it needs less
 * proof: it starts a line, or it follows a "；". */
static bool looks_like_statement(const Parser *parser, Span comment, bool stands_apart)
{
    Lexer lexer = lexer_within(&parser->lexer, comment);
    Token first = lexer_next(&lexer), second = lexer_next(&lexer);

    if (first.kind == TOKEN_GOTO || (first.kind == TOKEN_NAME && second.kind == TOKEN_ASSIGN))
        return true;
    if (first.kind == TOKEN_NAME && second.kind == TOKEN_OPEN && first.span.end == second.span.start)
        return stands_apart || !first.first_word;
    if (!stands_apart)
        return false;
    if (first.kind == TOKEN_NAME)
        return second.kind == TOKEN_OPEN || second.kind == TOKEN_OPEN_BRACKET || second.kind == TOKEN_COLON ||
               (first.name->flags & NAME_CALLABLE);
    return starts_with_keyword(first.kind);
}

/* A sentence such as "；例如：" or "；函数(x)" has the form of a statement, but its first word is not
 * declared. */
static bool starts_with_foreign_word(const Parser *parser, Span text)
{
    Lexer lexer = lexer_within(&parser->lexer, text);
    Token first = lexer_next(&lexer);

    if (first.kind != TOKEN_NAME || (first.name->flags & NAME_DECLARED))
        return false;
    return first.first_word || string_width(span_text(first.span)) != first.name->length ||
           lexer_next(&lexer).kind == TOKEN_COLON;
}

static bool warn_after_full_width_semicolon(Parser *parser, Span comment)
{
    enum { MOST_BYTES = 200 }; /* so that a comment with many "；" takes linear time */
    bool has_warned = false;

    for (Cursor cursor = {{comment.source->text.bytes, comment.end}, comment.start};
         cursor_peek(cursor) != END_OF_TEXT;) {
        Span semicolon = {comment.source, (uint32_t)cursor.offset, 0};

        if (!cursor_take_bytes(&cursor, "；")) {
            cursor_next(&cursor);
            continue;
        }
        semicolon.end = (uint32_t)cursor.offset;
        cursor_skip_blanks(&cursor);

        Span lost = {comment.source, (uint32_t)cursor.offset, comment.end}, start = lost;
        if (start.end - start.start > MOST_BYTES)
            start.end = start.start + MOST_BYTES;
        if (looks_like_statement(parser, start, true) && !starts_with_foreign_word(parser, start)) {
            while (cursor_peek(cursor) != END_OF_TEXT && !cursor_take_bytes(&cursor, ";"))
                cursor_next(&cursor);
            lost.end = (uint32_t)cursor.offset;
            diag_note(
                diag_add(parser->diags, SEVERITY_WARNING, lost, "this is part of a comment and will not run"),
                semicolon, "a '；' ends a comment only at the end of a line; write ';' here");
            has_warned = true;
        }
    }
    return has_warned;
}

void warn_of_statement_in_comment(Parser *parser)
{
    if (parser->lexer.comment.source)
        warn_after_full_width_semicolon(parser, parser->lexer.comment);
    parser->lexer.comment = (Span){0};
}

/* The statement may come directly after the end, or on the line after a remark such as "end of loop". */
void warn_of_statement_after_end(Parser *parser, const Token *end)
{
    Span lost = end->comment;
    Cursor next_line = {span_text(lost), 0};

    cursor_skip_line(&next_line);
    cursor_skip_blanks(&next_line);
    if (!looks_like_statement(parser, lost, span_line(lost) > span_line(end->span))) {
        lost.start += (uint32_t)next_line.offset;
        if (warn_after_full_width_semicolon(parser, end->comment) ||
            !looks_like_statement(parser, lost, true))
            return;
    }

    Diag *warning =
        diag_add(parser->diags, SEVERITY_WARNING, lost,
                 "this is a comment and will not run, because it follows %s", parser_show(parser, TOKEN_END));
    diag_note(warning, end->span, "is a %s missing after this?", parser_show(parser, TOKEN_SEMICOLON));
}

/* A "%" that is meant as the remainder, as in C. The parser shows each new node to these functions. */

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
