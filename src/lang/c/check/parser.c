/* Tokens, and the messages about them. */
#include "lang/c/check/parser.h"

#include <string.h>

#include "lang/pasting.h"

Diag *c_report(CParser *parser, Severity severity, Span span, const char *format, ...)
{
    va_list arguments;

    if (parser->compilation->is_unreadable)
        return NULL;
    va_start(arguments, format);

    Diag *diag = diag_vadd(parser->checker->diags, severity, span, format, arguments);
    va_end(arguments);
    return diag;
}

void c_give_up(CParser *parser)
{
    parser->compilation->is_unreadable = true;
    while (!c_at(parser, C_END_OF_TEXT))
        parser->token++;
}

/* A token of a replacement has the place where its macro is used. NULL if no macro is used there. */
static const Macro *macro_at(CParser *parser, Span place)
{
    CLexer lexer = c_lexer(parser->checker->arena, parser->checker->names, place.source);

    lexer.cursor.offset = place.start;
    return *c_macro(parser->preprocessor, c_next_token(&lexer).text);
}

static Diag *report_expected(CParser *parser, const char *wanted, bool belongs_to_previous)
{
    const CToken *token = parser->token;
    Span after_previous = {parser->previous.source, parser->previous.end, parser->previous.end};

    if (token->kind != C_END_OF_TEXT) {
        const char *found = arena_excerpt(parser->checker->arena, string_of(token->text->text), 40);
        Diag *diag = c_error(parser, belongs_to_previous && token->starts_line ? after_previous : token->span,
                             "expected %s, but found '%s'", wanted, found);
        const Macro *macro = diag && token->span.source ? macro_at(parser, token->span) : NULL;

        if (macro && macro->span.source)
            diag_note(diag, macro->span, "'%s' comes from this macro", found);
        return diag;
    }
    parser->compilation->ends_too_soon |= !parser->compilation->is_unreadable && !parser->is_in_directive;
    return c_error(parser, parser->previous, "expected %s, but the text ends here", wanted);
}

void c_expected(CParser *parser, const char *wanted)
{
    report_expected(parser, wanted, false);
    c_give_up(parser);
}

void c_refuse(CParser *parser, Span span, const char *what)
{
    c_error(parser, span, "this interpreter does not have %s", what);
    c_give_up(parser);
}

/* What a word belongs to, if that is an extension of C99 or a part that is left out. */
static const char *refused_part(const CToken *token)
{
    static const struct {
        const char *words, *what;
    } parts[] = {
        {"__attribute__ __extension__ __asm__ __asm __typeof__ __typeof __int128 __label__ __alignof__ "
         "__thread",
         N_("the extensions of GNU C")},
        {"_Generic _Static_assert _Alignas _Alignof _Atomic _Noreturn _Thread_local",
         N_("the additions of C11")},
        {"_Complex _Imaginary", N_("complex numbers")},
    };
    const char *word = token->text->text;

    if (c_is_spelled(*token, "L") && !token[1].follows_blank &&
        (token[1].kind == C_STRING || token[1].kind == C_CHARACTER))
        return _("wide characters");
    for (size_t i = 0; word[0] == '_' && i < COUNT_OF(parts); i++) {
        if (is_among_words(word, parts[i].words) || strncmp(word, "__builtin_", strlen("__builtin_")) == 0)
            return _(parts[i].what);
    }
    return NULL;
}

/* Whether a later mark would close the first one, if both were written alike. */
static bool has_unlike_quotes(String text)
{
    Cursor cursor = {text, 0};
    int32_t opening = cursor_next_exact(&cursor), character;

    while ((character = cursor_next_exact(&cursor)) != END_OF_TEXT) {
        if (quote_kind(character) && quote_kind(character) == quote_kind(opening) &&
            !quote_closes(opening, character))
            return true;
    }
    return false;
}

void c_check_tokens(CParser *parser)
{
    for (const CToken *token = parser->token; token->kind != C_END_OF_TEXT; token++) {
        const char *refused = token->kind == C_NAME ? refused_part(token) : NULL;

        if (refused)
            c_error(parser, token->span, "'%s' is refused: this interpreter does not have %s",
                    token->text->text, refused);
        else if (token->kind == C_NOT_UTF8)
            c_error(parser, token->span, "%s", _(not_utf8_message));
        else if (token->kind == C_OPEN_QUOTE && has_unlike_quotes(span_text(token->span)))
            c_error(parser, token->span,
                    "this has a straight quotation mark at one end and a curly one at the other");
        else if (token->kind == C_OPEN_QUOTE)
            c_error(parser, token->span, "this quotation mark is not closed on its line");
        else if (token->kind == C_STRAY)
            c_error(parser, token->span, "C has no use for this character outside strings and comments");
        else
            continue;
        c_give_up(parser);
        return;
    }
}

bool c_explain_cplusplus(Diags *diags, CTokens tokens)
{
    /* A word, and what follows it. Without a text, that is any other word. */
    static const struct {
        const char *first, *second;
    } signs[] = {{"using", "namespace"}, {"namespace", NULL}, {"class", NULL},   {"template", "<"},
                 {"cout", "<<"},         {"cin", ">>"},       {"new", NULL},     {"delete", NULL},
                 {"public", ":"},        {"std", ":"},        {"virtual", NULL}, {"extern", "\"C\""}};

    for (size_t i = 0; i + 1 < tokens.count; i++) {
        const CToken *token = &tokens.items[i];

        for (size_t j = 0; c_is_word(*token) && j < COUNT_OF(signs); j++) {
            if (!c_is_spelled(*token, signs[j].first) ||
                !(signs[j].second ? c_is_spelled(token[1], signs[j].second)
                                  : c_is_word(token[1]) && !token[1].starts_line))
                continue;
            *diags = (Diags){.arena = diags->arena};
            diag_error(diags, token->span, "this is C++, not C: '%s' is a word of C++", signs[j].first);
            return true;
        }
    }
    return false;
}

bool c_take(CParser *parser, CTokenKind kind)
{
    if (!c_at(parser, kind) || kind == C_END_OF_TEXT)
        return false;
    parser->previous = parser->token++->span;
    return true;
}

void c_expect_closing(CParser *parser, CTokenKind kind, Span opening)
{
    /* An entry needs no semicolon at its end. */
    if (c_take(parser, kind) ||
        (kind == C_SEMICOLON && parser->compilation->is_entry && c_at(parser, C_END_OF_TEXT)))
        return;

    Diag *diag =
        report_expected(parser, arena_format(parser->checker->arena, "'%s'", c_spellings[kind]), true);
    if (diag && opening.source && span_line(opening) != span_line(diag->span))
        diag_note(diag, opening, "this bracket is still open");
    if (kind != C_SEMICOLON || !parser->token->starts_line || c_at(parser, C_END_OF_TEXT))
        c_give_up(parser);
}

void c_expect(CParser *parser, CTokenKind kind)
{
    c_expect_closing(parser, kind, (Span){0});
}

Identifier c_name(CParser *parser)
{
    const CToken *token = parser->token;

    if (c_at(parser, C_AMPERSAND) && token[1].kind == C_NAME && token[2].kind == C_ASSIGN) {
        c_error(parser, token->span,
                "this is C++, not C: here only a formal may be a reference; use a pointer");
        c_give_up(parser);
    } else if (!c_take(parser, C_NAME)) {
        c_expected(parser, _("a name"));
    }
    return (Identifier){token->text, token->span};
}

Span c_span_from(const CParser *parser, Span start)
{
    return parser->previous.end > start.start ? c_span_around(start, parser->previous) : start;
}

void c_descend(CParser *parser)
{
    if (++parser->depth <= NESTING_LIMIT)
        return;
    c_error(parser, parser->previous, "this is nested or chained more than %d deep, which is the limit",
            NESTING_LIMIT);
    c_give_up(parser);
}
