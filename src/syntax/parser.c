/* The parser's hold on the tokens, and its way of reporting and recovering. */
#include "syntax/parser.h"

#include <string.h>
#include <strings.h>

void parser_advance(Parser *parser)
{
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

static void give_up(Parser *parser)
{
    parser->lexer.cursor.offset = parser->lexer.cursor.text.length;
    parser_advance(parser);
    parser->is_lost = true;
}

Diag *parser_fail(Parser *parser, Span span, const char *format, ...)
{
    bool ran_out = parser_at(parser, TOKEN_END_OF_TEXT) || parser_at(parser, TOKEN_UNFINISHED);
    Diag *diag = NULL;
    va_list arguments;

    va_start(arguments, format);
    if (!parser->is_lost)
        diag = diag_vadd(parser->diags, SEVERITY_ERROR, span, format, arguments);
    va_end(arguments);
    if (parser->status < PARSE_DAMAGED)
        parser->status = ran_out && span.start >= parser->previous.end ? PARSE_INCOMPLETE : PARSE_DAMAGED;
    parser->is_lost = true;
    if (diags_full(parser->diags))
        give_up(parser);
    return diag;
}

Diag *parser_expected(Parser *parser, const char *wanted)
{
    const Token *token = &parser->token;

    if (token->kind == TOKEN_BAD || token->kind == TOKEN_UNFINISHED) {
        parser_fail(parser, token->span, "%s", token->problem);
        return NULL;
    }
    if (token->kind == TOKEN_COMMENT) {
        parser_fail(parser, token->span, "a comment may stand only after %s or %s",
                    parser_show(parser, TOKEN_SEMICOLON), parser_show(parser, TOKEN_BEGIN));
        return NULL;
    }
    if (token->kind == TOKEN_END_OF_TEXT) {
        Span after = {token->span.source, parser->previous.end, parser->previous.end};

        return parser_fail(parser, after, "expected %s, but the text ends here", wanted);
    }

    const char *found = span_excerpt(parser->arena, token->span);
    const char *quote = found[0] == '\'' ? "" : "'";
    return parser_fail(parser, token->span, "expected %s, but found %s%s%s", wanted, quote, found, quote);
}

Diag *parser_slip(Parser *parser, Span span, const char *format, ...)
{
    Diag *diag = NULL;
    va_list arguments;

    va_start(arguments, format);
    if (!parser->is_lost)
        diag = diag_vadd(parser->diags, SEVERITY_ERROR, span, format, arguments);
    va_end(arguments);
    return diag;
}

void parser_recover(Parser *parser)
{
    for (size_t depth = 0; !parser_at(parser, TOKEN_END_OF_TEXT); parser_advance(parser)) {
        if (depth == 0 && (parser_at(parser, TOKEN_SEMICOLON) || parser_at(parser, TOKEN_END))) {
            parser->is_lost = false;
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
    parser->is_lost = parser->is_lost && parser_at(parser, TOKEN_END_OF_TEXT);
    parser_fail(parser, parser->previous, "this is nested or chained more than %d deep, which is the limit",
                NESTING_LIMIT);
    give_up(parser);
    return false;
}

bool token_starts_with(const Token *token, const char *word)
{
    size_t length = strlen(word);

    return token->kind == TOKEN_NAME &&
           (token->first_word ? token->first_word : token->name->length) == length &&
           strncasecmp(token->name->text, word, length) == 0;
}
