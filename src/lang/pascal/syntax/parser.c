/* How the parser takes tokens, reports mistakes and recovers from them. */
#include "lang/pascal/syntax/parser.h"

#include <inttypes.h>
#include <string.h>

#include "lang/pasting.h"
#include "program/checker.h"

enum { LARGEST_ISO_LABEL = 9999 };

void pascal_refuse_extension(Diags *diags, Span span, const char *what)
{
    diag_error(diags, span, "ISO Pascal does not have this extension: %s", _(what));
}

void pascal_extension(PascalParser *parser, Span span, const char *what)
{
    if (parser->lexer.mode.is_iso && !parser->is_lost)
        pascal_refuse_extension(parser->diags, span, what);
}

const char *pascal_absent_feature(const Name *name)
{
    static const struct {
        const char *words, *sentence;
    } features[] = {
        {"object class constructor destructor inherited property",
         N_("this Pascal has no objects or classes; use records and pointers")},
        {"try except finally raise", N_("this Pascal has no exceptions")},
        {"generic specialize", N_("this Pascal has no generics")},
        {"operator", N_("this Pascal has no overloading of operators")},
        {"asm assembler external absolute", N_("this Pascal has no 'asm', 'external' or 'absolute'")},
        {"unit interface implementation library", N_("this Pascal runs one program, and has no units")},
    };

    for (size_t i = 0; i < COUNT_OF(features); i++) {
        if (is_among_words(name->text, features[i].words))
            return _(features[i].sentence);
    }
    return NULL;
}

void pascal_advance(PascalParser *parser)
{
    if (parser->token.extension)
        pascal_extension(parser, parser->token.span, parser->token.extension);
    parser->previous = parser->token;
    parser->token = pascal_next_token(&parser->lexer);
}

PascalToken pascal_peek(const PascalParser *parser, size_t distance)
{
    PascalLexer ahead = parser->lexer;
    PascalToken token = parser->token;

    while (distance--)
        token = pascal_next_token(&ahead);
    return token;
}

bool pascal_accept(PascalParser *parser, PascalTokenKind kind)
{
    if (!at(parser, kind))
        return false;
    pascal_advance(parser);
    return true;
}

bool pascal_at_word(const PascalParser *parser, const char *word)
{
    return at(parser, PASCAL_NAME) && strcmp(parser->token.name->text, word) == 0;
}

bool pascal_accept_word(PascalParser *parser, const char *word)
{
    return pascal_at_word(parser, word) && pascal_accept(parser, PASCAL_NAME);
}

static Diag *report(PascalParser *parser, Span span, const char *format, va_list arguments) PRINTF_LIKE(3, 0);

static Diag *report(PascalParser *parser, Span span, const char *format, va_list arguments)
{
    return parser->is_lost ? NULL : diag_vadd(parser->diags, SEVERITY_ERROR, span, format, arguments);
}

Diag *pascal_mend(PascalParser *parser, Span span, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    Diag *diag = report(parser, span, format, arguments);
    va_end(arguments);
    return diag;
}

Diag *pascal_fail(PascalParser *parser, Span span, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    Diag *diag = report(parser, span, format, arguments);
    va_end(arguments);
    parser->is_lost = parser->is_damaged = true;
    return diag;
}

static Span after_previous(const PascalParser *parser)
{
    return (Span){parser->lexer.source, parser->previous.span.end, parser->previous.span.end};
}

bool pascal_starts_line(const PascalParser *parser)
{
    return span_line(parser->token.span) > span_line(after_previous(parser));
}

/* The last token or the next one, if it is a word of a part of Free Pascal that we do not have. Or NULL. */
static const PascalToken *absent_word(const PascalParser *parser)
{
    if (parser->previous.kind == PASCAL_NAME && pascal_absent_feature(parser->previous.name))
        return &parser->previous;
    return parser->token.kind == PASCAL_NAME && pascal_absent_feature(parser->token.name) ? &parser->token
                                                                                          : NULL;
}

/* A sentence on the habit of another language that may have caused a mistake here, or NULL. */
static const char *advice(const PascalParser *parser)
{
    const PascalToken *previous = &parser->previous, *token = &parser->token;

    if (previous->kind == PASCAL_EQUAL && token->kind == PASCAL_EQUAL)
        return _("Pascal compares with a single '='");
    if (previous->kind == token->kind && (token->kind == PASCAL_PLUS || token->kind == PASCAL_MINUS))
        return _("Pascal has no '++' or '--'; write i := i + 1");
    if (pascal_at_word(parser, "step") || pascal_at_word(parser, "by"))
        return _("a 'for' loop always counts by one; use 'while' for another step");
    if (at(parser, PASCAL_NAME) && is_among_words(token->name->text, "otherwise shl shr xor uses"))
        return _("this word is an extension, which ISO Pascal does not have");
    return NULL;
}

Diag *pascal_expected(PascalParser *parser, const char *wanted)
{
    const PascalToken *token = &parser->token;

    if (parser->is_lost)
        return NULL;
    if (token->kind == PASCAL_END_OF_TEXT)
        return pascal_fail(parser, after_previous(parser), "expected %s, but the text ends here", _(wanted));
    if (token->kind == PASCAL_BAD) {
        pascal_fail(parser, token->span, "%s", token->problem);
        if (token->problem == _(not_utf8_message))
            pascal_stop(parser);
        return NULL;
    }

    const PascalToken *absent = absent_word(parser);
    if (absent) {
        pascal_fail(parser, absent->span, "%s", pascal_absent_feature(absent->name));
        pascal_stop(parser);
        return NULL;
    }

    const char *hint = advice(parser), *found = span_excerpt(parser->arena, token->span);
    const char *quote = token->kind == PASCAL_STRING ? "" : "'";
    Diag *diag =
        pascal_fail(parser, token->span, "expected %s, but found %s%s%s", _(wanted), quote, found, quote);

    if (hint)
        diag_note(diag, (Span){0}, "%s", hint);
    return hint ? NULL : diag;
}

static const char *quoted(const PascalParser *parser, PascalTokenKind kind)
{
    return arena_format(parser->arena, "'%s'", pascal_spelling(kind));
}

static bool is_word(PascalTokenKind kind)
{
    return kind == PASCAL_NAME || (kind >= PASCAL_AND && kind <= PASCAL_XOR);
}

void pascal_expect(PascalParser *parser, PascalTokenKind kind)
{
    bool may_end_line = kind == PASCAL_SEMICOLON || kind == PASCAL_THEN || kind == PASCAL_DO;

    if (pascal_accept(parser, kind))
        return;
    if (kind == PASCAL_ASSIGN && pascal_accept(parser, PASCAL_EQUAL))
        pascal_mend(parser, parser->previous.span, "an assignment is written ':='; '=' only compares");
    else if (kind == PASCAL_EQUAL && pascal_accept(parser, PASCAL_ASSIGN))
        pascal_mend(parser, parser->previous.span, "a declaration is written with '=', not with ':='");
    else if (may_end_line && is_word(next_kind(parser)) && pascal_starts_line(parser) && !advice(parser) &&
             !absent_word(parser))
        pascal_mend(parser, after_previous(parser), "expected %s at the end of this line",
                    quoted(parser, kind));
    else
        pascal_expected(parser, quoted(parser, kind));
}

void pascal_close(PascalParser *parser, PascalTokenKind kind, Span open)
{
    if (!pascal_accept(parser, kind) && !parser->is_lost)
        diag_note(pascal_expected(parser, quoted(parser, kind)), open, "to match this '%s'",
                  span_excerpt(parser->arena, open));
}

PascalName pascal_identifier(PascalParser *parser)
{
    PascalToken token = parser->token;

    if (pascal_accept(parser, PASCAL_NAME))
        return (PascalName){token.name, token.span};

    Diag *diag = pascal_expected(parser, N_("a name"));
    if (is_word(token.kind))
        diag_note(diag, (Span){0}, "'%s' is a keyword, so it cannot be a name", pascal_spelling(token.kind));
    return (PascalName){names_intern(parser->lexer.names, string_of("?")), token.span};
}

/* label = digit-sequence | identifier                                                            (6.1.6) */
PascalName pascal_label(PascalParser *parser)
{
    PascalToken token = parser->token;

    if (at(parser, PASCAL_NAME))
        pascal_extension(parser, token.span, N_("a name as a label"));
    if (!pascal_accept(parser, PASCAL_INTEGER))
        return pascal_identifier(parser);
    if (token.integer > LARGEST_ISO_LABEL)
        pascal_extension(parser, token.span, N_("a label above 9999"));

    const char *digits = arena_format(parser->arena, "%" PRId64, token.integer);
    return (PascalName){names_intern(parser->lexer.names, string_of(digits)), token.span};
}

void pascal_stop(PascalParser *parser)
{
    parser->lexer.cursor.offset = parser->lexer.cursor.text.length;
    parser->token.kind = PASCAL_END_OF_TEXT;
}

bool pascal_within_limit(PascalParser *parser, size_t height)
{
    if (parser->depth + height <= NESTING_LIMIT)
        return true;
    pascal_fail(parser, parser->previous.span,
                "this is nested or chained more than %d deep, which is the limit", NESTING_LIMIT);
    pascal_stop(parser);
    return false;
}

/* Skips to a ';' that ends a line, or to the end of the sequence of statements. */
void pascal_recover(PascalParser *parser)
{
    if (diags_full(parser->diags))
        pascal_stop(parser);
    for (size_t depth = 0; parser->token.kind != PASCAL_END_OF_TEXT; pascal_advance(parser)) {
        PascalTokenKind kind = parser->token.kind;
        bool closes = kind == PASCAL_END || kind == PASCAL_UNTIL;

        if (kind == PASCAL_PROCEDURE || kind == PASCAL_FUNCTION || kind == PASCAL_ELSE)
            pascal_stop(parser);
        if (depth == 0 && (closes || (kind == PASCAL_SEMICOLON && span_line(pascal_peek(parser, 1).span) >
                                                                      span_line(parser->token.span)))) {
            parser->is_lost = false;
            return;
        }
        depth += kind == PASCAL_BEGIN || kind == PASCAL_CASE || kind == PASCAL_REPEAT;
        depth -= closes;
    }
}
