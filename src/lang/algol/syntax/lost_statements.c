/* Warnings for a statement that will not run, because it is in a comment or after the program. */
#include "lang/algol/library/library.h"
#include "lang/algol/syntax/parser.h"

static bool starts_with_keyword(TokenKind kind)
{
    return kind == TOKEN_IF || kind == TOKEN_FOR || kind == TOKEN_BEGIN || kind == TOKEN_PROCEDURE ||
           kind == TOKEN_INTEGER || kind == TOKEN_REAL || kind == TOKEN_BOOLEAN || kind == TOKEN_ARRAY;
}

static bool is_procedure(const Name *name)
{
    return (name->flags & NAME_CALLABLE) ||
           (!(name->flags & NAME_DECLARED) && library_find(name->text, DIALECT_MARST));
}

/* A stricter test than the next one, for places where prose is usual. The text up to a ";" must start as a
 * statement does, and have only names that the program knows. A procedure or a label may be declared later.
 */
static bool is_surely_statement(const Parser *parser, Span text)
{
    enum { MOST_BYTES = 400 }; /* so that a long comment takes linear time */
    bool is_cut = text.end - text.start > MOST_BYTES;
    Lexer lexer = lexer_within(&parser->lexer,
                               (Span){text.source, text.start, is_cut ? text.start + MOST_BYTES : text.end});
    Token token = lexer_next(&lexer), next = lexer_next(&lexer);
    bool is_alone = next.kind == TOKEN_SEMICOLON || next.kind == TOKEN_END_OF_TEXT;
    bool acts = token.kind == TOKEN_NAME && is_procedure(token.name) && (is_alone || next.kind == TOKEN_OPEN);

    if (token.kind != TOKEN_NAME && token.kind != TOKEN_IF && token.kind != TOKEN_FOR &&
        token.kind != TOKEN_WHILE && token.kind != TOKEN_GOTO && token.kind != TOKEN_BEGIN)
        return false;
    for (TokenKind previous = TOKEN_SEMICOLON;
         token.kind != TOKEN_SEMICOLON && token.kind != TOKEN_END_OF_TEXT;
         previous = token.kind, token = next, next = lexer_next(&lexer)) {
        if (is_cut && next.kind == TOKEN_END_OF_TEXT)
            break;
        if (token.kind == TOKEN_BAD || token.kind == TOKEN_UNFINISHED)
            return false;
        if (token.kind == TOKEN_NAME && !(token.name->flags & NAME_DECLARED) && !is_procedure(token.name) &&
            (token.first_word ||
             (previous != TOKEN_GOTO && next.kind != TOKEN_OPEN && next.kind != TOKEN_COLON)))
            return false;
        acts = acts || token.kind == TOKEN_ASSIGN || token.kind == TOKEN_DENOTE || token.kind == TOKEN_GOTO ||
               ((previous == TOKEN_THEN || previous == TOKEN_DO || previous == TOKEN_BEGIN ||
                 previous == TOKEN_DOT) &&
                token.kind == TOKEN_NAME && is_procedure(token.name));
    }
    return acts;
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
               is_procedure(first.name);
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

/* The start of the next line of the text that is not blank. It is an empty span if there is none. */
static Span next_line(Span text)
{
    Cursor cursor = {{text.source->text.bytes, text.end}, text.start};

    cursor_skip_line(&cursor);
    cursor_skip_blanks(&cursor);
    return (Span){text.source, (uint32_t)cursor.offset, text.end};
}

/* A comment that starts with a statement, or with a line end, was made of statements on purpose. */
static void warn_of_unended_comment(Parser *parser, Span comment)
{
    Cursor start = {span_text(comment), 0};

    while (cursor_peek(start) != '\n' && is_blank(cursor_peek(start)))
        cursor_next(&start);
    if (cursor_peek(start) == '\n' || next_line(comment).start == comment.end ||
        is_surely_statement(parser, comment))
        return;
    for (Span lost = next_line(comment); lost.start < lost.end; lost = next_line(lost)) {
        if (!is_surely_statement(parser, lost))
            continue;
        comment.start += (uint32_t)start.offset;
        diag_note(
            diag_add(parser->diags, SEVERITY_WARNING, lost, "this is part of a comment and will not run"),
            comment, "a comment ends only at a %s; is one missing after this?",
            parser_show(parser, TOKEN_SEMICOLON));
        return;
    }
}

void warn_of_statement_in_comment(Parser *parser)
{
    if (!parser->lexer.comment.source)
        return;

    Lexer comments = lexer_within(&parser->lexer, parser->lexer.comment);
    for (Span comment; (comment = lexer_next_comment(&comments)).source;) {
        if (!warn_after_full_width_semicolon(parser, comment))
            warn_of_unended_comment(parser, comment);
    }
    parser->lexer.comment = (Span){0};
}

static void warn_if_statement(Parser *parser, Span after_program)
{
    if (!is_surely_statement(parser, after_program))
        return;
    after_program.end = next_line(after_program).start;
    diag_add(parser->diags, SEVERITY_WARNING, after_program,
             "this will not run, because it follows the last %s of the program",
             parser_show(parser, TOKEN_END));
}

void warn_of_statement_after_program(Parser *parser, Span first)
{
    if (parser->status == PARSE_SOUND)
        warn_if_statement(parser, (Span){first.source, first.start, (uint32_t)first.source->text.length});
}

/* The statement may come directly after the end, or on the line after a remark such as "end of loop".
 * What follows the outermost end may be data or a signature, so more proof is needed there. */
void warn_of_statement_after_end(Parser *parser, const Token *end)
{
    Span lost = end->comment;
    bool starts_line = span_line(lost) > span_line(end->span);

    if (!looks_like_statement(parser, lost, starts_line)) {
        lost = next_line(lost);
        if ((parser->depth > 1 && warn_after_full_width_semicolon(parser, end->comment)) ||
            !looks_like_statement(parser, lost, true))
            return;
    }
    if (parser->depth <= 1) {
        warn_if_statement(parser, lost);
        return;
    }

    Diag *warning =
        diag_add(parser->diags, SEVERITY_WARNING, lost,
                 "this is a comment and will not run, because it follows %s", parser_show(parser, TOKEN_END));
    diag_note(warning, end->span, "is a %s missing after this?", parser_show(parser, TOKEN_SEMICOLON));
}
