#include "lang/algol/syntax/literal.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lang/pasting.h"

static void reject(Token *token, const char *problem)
{
    token->kind = TOKEN_BAD;
    token->problem = problem;
}

static Cursor after_blanks(Cursor cursor)
{
    cursor_skip_blanks(&cursor);
    return cursor;
}

/* Takes digits and the blanks between them. */
static bool take_digits(Cursor *cursor, Text *numeral)
{
    size_t before = numeral->length;

    for (Cursor ahead = after_blanks(*cursor); is_digit(cursor_peek(ahead)); ahead = after_blanks(ahead)) {
        text_add_character(numeral, cursor_next(&ahead));
        *cursor = ahead;
    }
    return numeral->length > before;
}

static bool at_exponent(Cursor cursor)
{
    int32_t character = cursor_next(&cursor);

    return is_digit(character) || ((character == '+' || character == '-') && is_digit(cursor_peek(cursor)));
}

/* A dialect's ten often has another meaning too, so it counts only before an exponent. */
static bool take_dialect_ten(const Symbols *dialect, Cursor *cursor)
{
    for (const char *const *ten = dialect ? dialect->tens : NULL; ten && *ten; ten++) {
        Cursor ahead = after_blanks(*cursor), exponent;

        if (!cursor_take_bytes(&ahead, *ten))
            continue;
        exponent = after_blanks(ahead);
        if (!cursor_take(&exponent, "+"))
            cursor_take(&exponent, "-");
        if (is_digit(cursor_peek(after_blanks(exponent)))) {
            *cursor = ahead;
            return true;
        }
    }
    return false;
}

bool literal_at_dialect_ten(const Lexer *lexer)
{
    Cursor ahead = lexer->cursor;

    return take_dialect_ten(lexer->spelling.dialect, &ahead);
}

static bool is_dialect_mark(const Symbols *dialect, const char *text)
{
    for (const Mark *mark = dialect ? dialect->marks : NULL; mark && mark->text; mark++) {
        if (strcmp(mark->text, text) == 0)
            return true;
    }
    return false;
}

static bool take_ten(const Lexer *lexer, Cursor *cursor, bool after_digit)
{
    Cursor ahead = *cursor;

    if (take_dialect_ten(lexer->spelling.dialect, cursor))
        return true;
    if (after_digit && (cursor_next(&ahead) | 0x20) == 'e' && at_exponent(ahead)) {
        *cursor = ahead;
        return true;
    }
    for (const char *const *ten = common_symbols.tens; *ten; ten++) {
        ahead = after_blanks(*cursor);
        /* In 1'10'THEN' the second quote opens a keyword. */
        if (cursor_take(&ahead, *ten) && !(**ten == '\'' && is_letter(cursor_peek(ahead))) &&
            !is_dialect_mark(lexer->spelling.dialect, *ten)) {
            *cursor = ahead;
            return true;
        }
    }
    ahead = after_blanks(*cursor);
    if (lexer->spelling.style != KEYWORDS_QUOTED || !cursor_take(&ahead, "'") ||
        !at_exponent(after_blanks(ahead)))
        return false;
    *cursor = ahead;
    return true;
}

/* In a quoted file a point may also start ".," ".." or ".=". */
static bool take_point(const Lexer *lexer, Cursor *cursor)
{
    Cursor ahead = after_blanks(*cursor);

    if (!cursor_take(&ahead, "."))
        return false;
    int32_t next = cursor_peek(after_blanks(ahead));
    if (spelling_is_for_cards(lexer->spelling) && (next == ',' || next == '.' || next == '='))
        return false;
    *cursor = ahead;
    return true;
}

/* British printers wrote 3·14 and ·5. With a blank on either side, the dot still means "times". */
static bool take_raised_point(Cursor *cursor)
{
    Cursor ahead = *cursor;

    if (!cursor_take_bytes(&ahead, "·") || !is_digit(cursor_peek(ahead)))
        return false;
    *cursor = ahead;
    return true;
}

static bool take_exponent(Cursor *cursor, Text *numeral)
{
    Cursor ahead = after_blanks(*cursor);

    text_add(numeral, numeral->length ? "e" : "1e");
    if (cursor_peek(ahead) == '+' || cursor_peek(ahead) == '-') {
        text_add_character(numeral, cursor_next(&ahead));
        *cursor = ahead;
    }
    return take_digits(cursor, numeral);
}

static void convert(const char *numeral, bool is_real, Token *token)
{
    if (is_real) {
        token->kind = TOKEN_REAL_NUMBER;
        token->real = strtod(numeral, NULL);
        if (isinf(token->real))
            reject(token, N_("this number is too large for a real"));
        return;
    }
    errno = 0;
    token->kind = TOKEN_INTEGER_NUMBER;
    token->integer = strtoll(numeral, NULL, 10);
    if (errno == ERANGE)
        reject(token, N_("this number is too large for an integer; maxint is 9223372036854775807"));
}

bool literal_at_raised_point(Cursor cursor)
{
    return take_raised_point(&cursor);
}

bool literal_scan_number(Lexer *lexer, Token *token)
{
    Text *numeral = &lexer->reading->scratch;
    Cursor *cursor = &lexer->cursor;

    text_truncate(numeral, 0);
    bool has_digits = take_digits(cursor, numeral);
    bool has_point = take_point(lexer, cursor) || take_raised_point(cursor);
    if (has_point) {
        text_add(numeral, ".");
        if (cursor_take(cursor, ".")) {
            reject(token, N_("'..' is not a symbol here; bounds are written as in a[1:10]"));
            return true;
        }
        if (!take_digits(cursor, numeral)) {
            reject(token,
                   has_digits ? N_("a decimal point needs a digit after it") : N_("a '.' cannot stand here"));
            return true;
        }
    }
    bool has_ten = take_ten(lexer, cursor, has_digits || has_point);
    if (!has_digits && !has_point && !has_ten)
        return false;
    if (has_ten && !take_exponent(cursor, numeral))
        reject(token, N_("the exponent of a number must be written in digits"));
    else
        convert(text_chars(numeral), has_point || has_ten, token);
    return true;
}

static const Quote *take_opening(Cursor *cursor, const Quote *quotes)
{
    for (const Quote *quote = quotes; quote && quote->open; quote++) {
        if (cursor_take_bytes(cursor, quote->open))
            return quote;
    }
    return NULL;
}

/* Moves past the closing quote and gives the text before it. Returns false if the quote is missing. */
static bool take_contents(Cursor *cursor, const Quote *quote, bool has_escapes, String *contents)
{
    size_t start = cursor->offset;

    for (size_t depth = 1; cursor->offset < cursor->text.length;) {
        *contents = (String){cursor->text.bytes + start, cursor->offset - start};
        if (quote->nests && cursor_take_bytes(cursor, quote->open)) {
            depth++;
        } else if (cursor_take_bytes(cursor, quote->close)) {
            if (--depth == 0)
                return true;
        } else {
            if (has_escapes)
                cursor_take_bytes(cursor, "\\");
            cursor_next(cursor);
        }
    }
    return false;
}

bool literal_skip_string(Cursor *cursor)
{
    const Quote *quote = take_opening(cursor, common_symbols.quotes);
    String contents;

    if (quote)
        take_contents(cursor, quote, !quote->nests, &contents);
    return quote != NULL;
}

/* Reads up to `most` digits in this base, and returns them as one byte. */
static char take_code(String contents, size_t *offset, int base, size_t most)
{
    char digits[4] = {0}, *end;
    size_t count = strspn(contents.bytes + *offset, base == 8 ? "01234567" : "0123456789abcdefABCDEF");

    memcpy(digits, contents.bytes + *offset, count < most ? count : most);
    long code = strtol(digits, &end, base);
    *offset += (size_t)(end - digits);
    return (char)code;
}

/* `offset` is just after a backslash. Only in "…" does an unknown escape lose that backslash, as in C. */
static void add_escape(Text *text, String contents, size_t *offset, const Quote *quote)
{
    static const char letters[] = "abfnrtv\\'\"`", meanings[] = "\a\b\f\n\r\t\v\\'\"`";
    char next = contents.bytes[*offset], byte = '\\';
    const char *letter = next ? strchr(letters, next) : NULL;

    if (letter) {
        byte = meanings[letter - letters];
        ++*offset;
    } else if (next >= '0' && next <= '7') {
        byte = take_code(contents, offset, 8, 3);
    } else if (next == 'x' && strspn(contents.bytes + *offset + 1, "0123456789abcdefABCDEF")) {
        ++*offset;
        byte = take_code(contents, offset, 16, 2);
    } else if (quote->open[0] == '"') {
        *offset += next == '\n';
        return;
    }
    text_add_bytes(text, &byte, 1);
}

static bool add_inner_quote(Text *text, String contents, size_t *offset, const Quote *quote)
{
    Cursor cursor = {contents, *offset};

    if (cursor_take_bytes(&cursor, quote->open))
        text_add(text, "‘");
    else if (cursor_take_bytes(&cursor, quote->close))
        text_add(text, "’");
    else
        return false;
    *offset = cursor.offset;
    return true;
}

/* Returns false, with `offset` at the place, if the contents are not UTF-8. */
static bool add_contents(Text *text, String contents, const Quote *quote, bool has_escapes, size_t *offset)
{
    while (*offset < contents.length) {
        if (quote->is_rewritten && add_inner_quote(text, contents, offset, quote))
            continue;

        int32_t character = string_next(contents, offset);
        if (character == NOT_UTF8)
            return false;
        if (character == '\\' && has_escapes && *offset < contents.length)
            add_escape(text, contents, offset, quote);
        else if (quote->blanks && character < 0x80 && strchr(quote->blanks, character))
            text_add(text, " ");
        else if (!quote->drops_blanks || !is_blank(character))
            text_add_character(text, character);
    }
    return true;
}

bool literal_scan_string(Lexer *lexer, Token *token, const Quote *quotes)
{
    Text text = {.arena = lexer->reading->arena};
    Cursor ahead = lexer->cursor;
    const Quote *quote = take_opening(&ahead, quotes);

    if (!quote || (quote->starts_actual && lexer->previous != TOKEN_OPEN && lexer->previous != TOKEN_COMMA))
        return false;
    token->kind = TOKEN_QUOTED;
    for (; quote; quote = take_opening(&ahead, quotes)) {
        bool has_escapes = !quote->is_plain && !(quote->open[0] == '`' && lexer->reading->plain_grave);
        uint32_t start = (uint32_t)ahead.offset;
        String contents;
        bool is_closed = take_contents(&ahead, quote, has_escapes && !quote->nests, &contents);
        size_t offset = 0;

        lexer->cursor = ahead;
        if (!is_closed) {
            token->span = (Span){lexer->source, start - (uint32_t)strlen(quote->open), start};
            token->kind = TOKEN_UNFINISHED;
            token->problem = arena_format(text.arena, _("this string has no closing %s"), quote->close);
            return true;
        }
        token->spans_lines |= memchr(contents.bytes, '\n', contents.length) != NULL;
        if (!add_contents(&text, contents, quote, has_escapes, &offset)) {
            token->span = (Span){lexer->source, start + (uint32_t)offset - 1, start + (uint32_t)offset};
            reject(token, not_utf8_message);
            return true;
        }
        cursor_skip_blanks(&ahead);
    }
    token->string = text_string(&text);
    return true;
}
