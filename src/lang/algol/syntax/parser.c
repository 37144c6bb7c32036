/* How the parser takes tokens, reports errors and recovers from them. */
#include "lang/algol/syntax/parser.h"

#include <string.h>
#include <strings.h>

#include "lang/algol/syntax/hints.h"
#include "lang/pasting.h"

static Span end_of(Span span)
{
    return (Span){span.source, span.end, span.end};
}

static bool has_line_end(Span span)
{
    return memchr(span_text(span).bytes, '\n', span_text(span).length) != NULL;
}

void parser_advance(Parser *parser)
{
    if (parser_at(parser, TOKEN_SEMICOLON))
        parser->long_string = (Span){0};
    else if (parser_at(parser, TOKEN_QUOTED) && !parser->long_string.source && parser->token.spans_lines)
        parser->long_string = parser->token.span;
    parser->previous_kind = parser->token.kind;
    parser->previous = parser->token.span;
    parser->token = lexer_next(&parser->lexer);
}

Token parser_peek(const Parser *parser)
{
    Lexer ahead = parser->lexer;

    return lexer_next(&ahead);
}

bool parser_accept(Parser *parser, TokenKind kind)
{
    if (!parser_at(parser, kind))
        return false;
    parser_advance(parser);
    return true;
}

bool parser_expect(Parser *parser, TokenKind kind)
{
    if (parser_accept(parser, kind))
        return true;
    parser_expected(parser, parser_show(parser, kind));
    return false;
}

void parser_close(Parser *parser, TokenKind kind, Span open)
{
    if (!parser_accept(parser, kind))
        diag_note(parser_expected(parser, parser_show(parser, kind)), open, "to match this '%s'",
                  span_excerpt(parser->arena, open));
}

bool parser_accept_delimiter(Parser *parser)
{
    if (parser_accept(parser, TOKEN_COMMA))
        return true;
    if (!parser_at(parser, TOKEN_CLOSE) ||
        (parser->in_lower_bound && parser_peek(parser).kind != TOKEN_NAME) ||
        !lexer_take_delimiter(&parser->lexer, parser->token.span))
        return false;
    parser_advance(parser);
    return true;
}

const char *parser_show(const Parser *parser, TokenKind kind)
{
    return spelling_show(parser->arena, parser->lexer.spelling, kind);
}

Span parser_since(const Parser *parser, Span start)
{
    return span_join(start, parser->previous);
}

static void skip_rest_of_text(Parser *parser)
{
    parser->lexer.cursor.offset = parser->lexer.cursor.text.length;
    parser_advance(parser);
    parser->is_recovering = true;
}

Diag *parser_fail(Parser *parser, Span span, const char *format, ...)
{
    bool ran_out = parser_at(parser, TOKEN_END_OF_TEXT) || parser_at(parser, TOKEN_UNFINISHED);
    Diag *diag = NULL;
    va_list arguments;

    va_start(arguments, format);
    if (!parser->is_recovering)
        diag = diag_vadd(parser->diags, SEVERITY_ERROR, span, format, arguments);
    va_end(arguments);
    if (parser->status < PARSE_DAMAGED)
        parser->status = ran_out && span.start >= parser->previous.end ? PARSE_INCOMPLETE : PARSE_DAMAGED;
    parser->is_recovering = true;
    if (diags_full(parser->diags))
        skip_rest_of_text(parser);
    return diag;
}

const char *parser_misplaced_comment(const Parser *parser)
{
    return arena_format(parser->arena, _("a comment may stand only after %s or %s"),
                        parser_show(parser, TOKEN_SEMICOLON), parser_show(parser, TOKEN_BEGIN));
}

/* A hint for a mistake at the current token, if another language may be its cause. Otherwise NULL. */
static const char *advice(const Parser *parser)
{
    const char *found = hint_in_marks(parser->token.span);

    if (!found && parser->previous.end == parser->token.span.start)
        found = hint_in_marks(parser->previous);
    if (!found && parser->previous_kind == TOKEN_NAME)
        found = hint_in_name(parser->arena, parser->previous, parser->lexer.spelling);
    if (!found && parser_at(parser, TOKEN_NAME))
        found = hint_in_name(parser->arena, parser->token.span, parser->lexer.spelling);
    return found;
}

/* After a missing quote the lexer reads strings as program and program as strings, so the parser stops. */
static void reject_long_string(Parser *parser)
{
    Diag *diag = parser_fail(parser, parser->long_string,
                             "this string runs past the end of its line; is its closing quote missing?");

    diag_note(diag, parser->token.span, "what follows it makes no sense here");
    skip_rest_of_text(parser);
}

Diag *parser_expected(Parser *parser, const char *wanted)
{
    const Token *token = &parser->token;
    Diag *diag = NULL;

    if (parser->is_recovering)
        return NULL;
    wanted = _(wanted);
    if (token->kind == TOKEN_END_OF_TEXT)
        return parser_fail(parser, end_of(parser->previous), "expected %s, but the text ends here", wanted);
    if (parser->long_string.source && parser->previous_kind == TOKEN_QUOTED &&
        token->kind != TOKEN_SEMICOLON) {
        reject_long_string(parser);
        return NULL;
    }

    if (parser_refuse_simula_symbol(parser))
        return NULL;

    const char *hint = advice(parser);
    if (token->kind == TOKEN_BAD || token->kind == TOKEN_UNFINISHED) {
        diag = parser_fail(parser, token->span, "%s", _(token->problem));
        if (token->problem == not_utf8_message)
            skip_rest_of_text(parser);
    } else if (token->kind == TOKEN_COMMENT) {
        diag = parser_fail(parser, token->span, "%s", parser_misplaced_comment(parser));
    } else {
        const char *found = span_excerpt(parser->arena, token->span);
        const char *quote = found[0] == '\'' ? "" : "'";

        diag = parser_fail(parser, token->span, "expected %s, but found %s%s%s", wanted, quote, found, quote);
        if (!hint)
            return diag;
    }
    if (hint)
        diag_note(diag, (Span){0}, "%s", hint);
    return NULL;
}

Diag *parser_repair(Parser *parser, Span span, const char *format, ...)
{
    Diag *diag = NULL;
    va_list arguments;

    va_start(arguments, format);
    if (!parser->is_recovering)
        diag = diag_vadd(parser->diags, SEVERITY_ERROR, span, format, arguments);
    va_end(arguments);
    return diag;
}

bool parser_repair_line_end(Parser *parser)
{
    bool starts_item = parser_at(parser, TOKEN_NAME) || parser_at(parser, TOKEN_BEGIN) ||
                       parser_at(parser, TOKEN_IF) || parser_at(parser, TOKEN_FOR) ||
                       parser_at(parser, TOKEN_GOTO) || parser_at(parser, TOKEN_WHILE) ||
                       parser_at(parser, TOKEN_VALUE) || parser_at_declaration(parser);

    if (!starts_item || span_line(parser->token.span) == span_line(end_of(parser->previous)) ||
        advice(parser))
        return false;
    parser_repair(parser, end_of(parser->previous), "expected %s at the end of this line",
                  parser_show(parser, TOKEN_SEMICOLON));
    return true;
}

bool parser_reject_joined_lines(Parser *parser)
{
    if (parser->previous_kind != TOKEN_NAME || !has_line_end(parser->previous))
        return false;
    parser_fail(parser, parser->previous, "expected %s at the end of this line",
                parser_show(parser, TOKEN_SEMICOLON));
    return true;
}

/* A ";" inside parentheses, as in C's for or Pascal's heading, does not end a statement. */
static void skip_open_parenthesis(Parser *parser)
{
    enum { MOST_TOKENS = 100 };
    size_t line = span_line(parser->token.span), depth = 0;
    Parser ahead = *parser;

    for (size_t i = 0; i < MOST_TOKENS && span_line(ahead.token.span) == line; i++, parser_advance(&ahead)) {
        if (parser_at(&ahead, TOKEN_BEGIN) || parser_at(&ahead, TOKEN_END) ||
            parser_at(&ahead, TOKEN_END_OF_TEXT))
            return;
        depth += parser_at(&ahead, TOKEN_OPEN);
        if (parser_at(&ahead, TOKEN_CLOSE) && depth-- == 0) {
            *parser = ahead;
            return;
        }
    }
}

void parser_recover(Parser *parser)
{
    skip_open_parenthesis(parser);
    for (size_t depth = 0; !parser_at(parser, TOKEN_END_OF_TEXT); parser_advance(parser)) {
        if (depth == 0 && (parser_at(parser, TOKEN_SEMICOLON) || parser_at(parser, TOKEN_END))) {
            parser->is_recovering = false;
            return;
        }
        depth += parser_at(parser, TOKEN_BEGIN);
        depth -= parser_at(parser, TOKEN_END);
    }
}

bool parser_within_limit(Parser *parser, size_t depth)
{
    if (depth <= NESTING_LIMIT)
        return true;
    parser->is_recovering = parser->is_recovering && parser_at(parser, TOKEN_END_OF_TEXT);
    parser_fail(parser, parser->previous, "this is nested or chained more than %d deep, which is the limit",
                NESTING_LIMIT);
    skip_rest_of_text(parser);
    return false;
}

bool parser_may_split(Parser *parser, NameFlag flag)
{
    if (parser->token.name->flags & flag)
        return false;
    PUSH(parser->arena, parser->lexer.reading->guesses, (Guess){parser->token.name, flag});
    return true;
}

bool token_starts_with(const Token *token, const char *word)
{
    size_t length = strlen(word);

    return token->kind == TOKEN_NAME &&
           (token->first_word ? token->first_word : token->name->length) == length &&
           strncasecmp(token->name->text, word, length) == 0;
}
