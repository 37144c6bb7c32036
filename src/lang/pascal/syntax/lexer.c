/* Names, numbers, strings and symbols (ISO 7185, 6.1). */
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lang/pascal/syntax/token.h"
#include "lang/pasting.h"

#define SPELLING(kind, spelling) [PASCAL_##kind] = (spelling),

static const char *const spellings[] = {PASCAL_KEYWORDS(SPELLING) PASCAL_EXTENDED_KEYWORDS(SPELLING)
                                            PASCAL_SYMBOLS(SPELLING)};

/* The other spellings of the standard (6.1.9) and of Free Pascal, and the symbols as books print them. */
static const struct {
    const char *text;
    PascalTokenKind kind;
} other_symbols[] = {
    {"(.", PASCAL_OPEN_BRACKET}, {".)", PASCAL_CLOSE_BRACKET}, {"↑", PASCAL_ARROW},
    {"≠", PASCAL_NOT_EQUAL},     {"≤", PASCAL_NOT_GREATER},    {"≥", PASCAL_NOT_LESS},
    {"⩽", PASCAL_NOT_GREATER},   {"⩾", PASCAL_NOT_LESS},       {"×", PASCAL_TIMES},
    {"≔", PASCAL_ASSIGN},        {"…", PASCAL_ELLIPSIS},       {"⋯", PASCAL_ELLIPSIS},
    {"⋮", PASCAL_ELLIPSIS},      {"···", PASCAL_ELLIPSIS},     {"‥", PASCAL_RANGE},
    {"<<", PASCAL_SHL},          {">>", PASCAL_SHR},
};

const char *pascal_spelling(PascalTokenKind kind)
{
    return spellings[kind];
}

static void reject(PascalToken *token, const char *problem)
{
    token->kind = PASCAL_BAD;
    token->problem = problem;
}

Name *pascal_take_name(PascalLexer *lexer, Cursor *cursor)
{
    String name = cursor_take_name(cursor, lexer->arena);
    char room[64] = "",
         *lower = name.length <= sizeof room ? room : NEW_ARRAY(lexer->arena, char, name.length);

    for (size_t i = 0; i < name.length; i++)
        lower[i] = (char)tolower((uint8_t)name.bytes[i]);
    return names_intern(lexer->names, (String){lower, name.length});
}

static void word(PascalLexer *lexer, PascalToken *token)
{
    token->kind = PASCAL_NAME;
    token->name = pascal_take_name(lexer, &lexer->cursor);
    if (strchr(token->name->text, '_'))
        token->extension = N_("'_' in a name");
    for (PascalTokenKind kind = PASCAL_AND; kind <= (lexer->mode.is_iso ? PASCAL_WITH : PASCAL_XOR); kind++) {
        if (spellings[kind][0] == token->name->text[0] && strcmp(spellings[kind], token->name->text) == 0)
            token->kind = kind;
    }
}

static bool is_digit_in(int32_t character, int base)
{
    return base == 16 ? character > 0 && character < 0x80 && isxdigit(character)
                      : character >= '0' && character < '0' + base;
}

static bool take_digits(Cursor *cursor, int base, Text *numeral)
{
    size_t before = numeral->length;

    while (is_digit_in(cursor_peek(*cursor), base))
        text_add_character(numeral, cursor_next(cursor));
    return numeral->length > before;
}

/* Takes the point and the exponent of a real, as far as there are any. */
static void take_real_parts(PascalLexer *lexer, PascalToken *token, Text *numeral)
{
    Cursor ahead = lexer->cursor;

    if (cursor_take_text(&ahead, ".") && cursor_peek(ahead) != '.' && cursor_peek(ahead) != ')') {
        token->kind = PASCAL_REAL;
        text_add(numeral, ".");
        if (!take_digits(&ahead, 10, numeral))
            token->extension = N_("a point with no digit after it");
        lexer->cursor = ahead;
    }
    ahead = lexer->cursor;
    if (!cursor_take_text(&ahead, "e") && !cursor_take_text(&ahead, "E"))
        return;

    bool is_negative = cursor_take_text(&ahead, "-");
    if (!is_negative)
        cursor_take_text(&ahead, "+");
    if (is_digit(cursor_peek(ahead))) {
        token->kind = PASCAL_REAL;
        text_add(numeral, is_negative ? "e-" : "e");
        take_digits(&ahead, 10, numeral);
        lexer->cursor = ahead;
    }
}

static void number(PascalLexer *lexer, PascalToken *token, int base)
{
    Text numeral = {.arena = lexer->arena};

    token->kind = PASCAL_INTEGER;
    take_digits(&lexer->cursor, base, &numeral);
    if (base == 10)
        take_real_parts(lexer, token, &numeral);
    else
        token->extension = N_("a number that is not decimal");
    errno = 0;

    uint64_t value = strtoull(text_chars(&numeral), NULL, base);
    if (token->kind == PASCAL_INTEGER && !errno) {
        token->integer = (int64_t)value;
        token->is_unsigned = base == 10 && value > INT64_MAX;
    } else if (token->kind == PASCAL_INTEGER) {
        reject(token, _("this integer is too large; the largest is 18446744073709551615"));
    } else {
        token->real = strtod(text_chars(&numeral), NULL);
        if (isinf(token->real))
            reject(token, _("this number is too large for a real"));
    }
    if (is_letter(cursor_peek(lexer->cursor)))
        token->extension = N_("a word directly after a number");
}

/* The base of the number that starts here, or 0. It takes the mark that shows the base. */
static int take_base(Cursor *cursor)
{
    Cursor ahead = *cursor;
    int32_t mark = cursor_next(&ahead);
    int base = mark == '$' ? 16 : mark == '&' ? 8 : mark == '%' ? 2 : 0;

    if (!base || !is_digit_in(cursor_peek(ahead), base))
        return is_digit(mark) ? 10 : 0;
    *cursor = ahead;
    return base;
}

static void quoted_part(PascalLexer *lexer, PascalToken *token, Text *text)
{
    Cursor *cursor = &lexer->cursor;
    int32_t opening = cursor_next_exact(cursor);

    for (;;) {
        Cursor before = *cursor;
        int32_t character = cursor_next_exact(cursor);
        Cursor ahead = *cursor;

        if (character == '\n' || character == END_OF_TEXT) {
            *cursor = before;
            reject(token, _("this string has no closing quote on its line"));
            return;
        }
        if (character == NOT_UTF8) {
            reject(token, _(not_utf8_message));
        } else if (!quote_closes(opening, character)) {
            text_add_character(text, character);
        } else if (quote_closes(opening, cursor_next_exact(&ahead))) {
            text_add(text, "'");
            *cursor = ahead;
        } else {
            return;
        }
    }
}

static void character_code(PascalLexer *lexer, PascalToken *token, Text *text)
{
    int base = take_base(&lexer->cursor);
    Text digits = {.arena = lexer->arena};

    take_digits(&lexer->cursor, base, &digits);

    unsigned long code = strtoul(text_chars(&digits), NULL, base);
    if (!base || code > UINT8_MAX)
        reject(token, _("after '#' must come the code of a character, from 0 to 255"));
    text_add_bytes(text, &(char){(char)code}, 1);
    token->extension = N_("a character code with '#'");
}

static bool at_quote(Cursor cursor)
{
    return quote_kind(cursor_next_exact(&cursor)) == '\'';
}

static void string(PascalLexer *lexer, PascalToken *token)
{
    Text text = {.arena = lexer->arena};

    token->kind = PASCAL_STRING;
    while (token->kind == PASCAL_STRING && (at_quote(lexer->cursor) || cursor_peek(lexer->cursor) == '#')) {
        if (cursor_take_text(&lexer->cursor, "#"))
            character_code(lexer, token, &text);
        else
            quoted_part(lexer, token, &text);
    }
    if (token->kind == PASCAL_STRING)
        token->string = text_string(&text);
    if (!text.length)
        token->extension = N_("an empty string");
}

static const char *unknown_symbol(PascalLexer *lexer)
{
    String text = {lexer->cursor.text.bytes + lexer->cursor.offset, 0};
    size_t start = lexer->cursor.offset;
    int32_t character = cursor_next(&lexer->cursor);

    text.length = lexer->cursor.offset - start;
    switch (quote_kind(character) ? '"' : character) {
    case NOT_UTF8: return _(not_utf8_message);
    case '"': return _("a string stands in single quotes, as in 'text'");
    case '!': return _("Pascal writes '<>' for '!=', and 'not' for '!'");
    case '&':
    case '|': return _("Pascal writes 'and' for '&&', and 'or' for '||'");
    case '%': return _("Pascal writes 'mod' for '%'");
    case '}': return _("this '}' closes no comment");
    default:
        return arena_format(lexer->arena, _("'%s' (U+%04X) is not a symbol of Pascal"),
                            arena_excerpt(lexer->arena, text, 2), (unsigned)character);
    }
}

static PascalTokenKind take_symbol(Cursor *cursor)
{
    int32_t first = cursor_peek(*cursor);

    for (size_t i = 0; i < COUNT_OF(other_symbols); i++) {
        if ((first > 0x7F || first == other_symbols[i].text[0]) &&
            cursor_take_text(cursor, other_symbols[i].text))
            return other_symbols[i].kind;
    }
    for (PascalTokenKind kind = PASCAL_ELLIPSIS; kind <= PASCAL_AT; kind++) {
        if (first == spellings[kind][0] && cursor_take_text(cursor, spellings[kind]))
            return kind;
    }
    return PASCAL_BAD;
}

static void symbol(PascalLexer *lexer, PascalToken *token)
{
    token->kind = take_symbol(&lexer->cursor);
    if (token->kind == PASCAL_BAD) {
        token->problem = unknown_symbol(lexer);
    } else if (token->kind == PASCAL_AT && lexer->mode.is_iso) {
        token->kind = PASCAL_ARROW;
    } else if (token->kind == PASCAL_POWER) {
        token->extension = "'**'";
    } else if (token->kind == PASCAL_SHL || token->kind == PASCAL_SHR) {
        token->extension = token->kind == PASCAL_SHL ? "'<<'" : "'>>'";
    } else if (token->kind == PASCAL_ELLIPSIS) {
        token->extension = "'...'";
        while (cursor_take_text(&lexer->cursor, "."))
            continue;
    }
}

PascalToken pascal_next_token(PascalLexer *lexer)
{
    size_t start;
    const char *problem = pascal_skip_separators(lexer, &start);
    PascalToken token = {.span = {lexer->source, (uint32_t)start, (uint32_t)start}};
    int32_t first = cursor_peek(lexer->cursor);
    int base;

    if (problem) {
        reject(&token, problem);
        token.span.end++;
        return token;
    }
    if (first == END_OF_TEXT)
        token.kind = PASCAL_END_OF_TEXT;
    else if (is_letter(first))
        word(lexer, &token);
    else if ((base = take_base(&lexer->cursor)))
        number(lexer, &token, base);
    else if (first == '#' || at_quote(lexer->cursor))
        string(lexer, &token);
    else
        symbol(lexer, &token);
    token.span.end = (uint32_t)lexer->cursor.offset;
    return token;
}
