/* Numbers, characters and strings (6.4.4, 6.4.5). */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "lang/c/check/parser.h"

static CheckedExpr *malformed(CParser *parser, const CToken *token)
{
    return c_mistake(parser, token->span, "'%s' is not a number",
                     arena_excerpt(parser->checker->arena, string_of(token->text->text), 40));
}

static CheckedExpr *real(CParser *parser, const CToken *token, bool is_hexadecimal)
{
    const char *text = token->text->text;
    char *suffix;
    double value = strtod(text, &suffix);
    bool is_float = strcasecmp(suffix, "f") == 0;

    if (strcasecmp(suffix, "l") == 0)
        c_refuse(parser, token->span, "long double");
    if ((*suffix && !is_float) || (is_hexadecimal && !strpbrk(text, "pP")))
        return malformed(parser, token);

    CheckedExpr *constant =
        c_node(parser, CHECKED_CONSTANT, parser->basic[is_float ? CT_FLOAT : CT_DOUBLE], token->span);
    constant->real = is_float ? strtof(text, NULL) : value;
    return constant;
}

/* An integer gets the first type that its suffix allows and that holds it. */
CheckedExpr *c_number(CParser *parser)
{
    const CToken *token = parser->token;
    const char *text = token->text->text;
    bool is_hexadecimal = strncasecmp(text, "0x", 2) == 0;
    char *suffix;

    c_take(parser, C_NUMBER);
    if (strpbrk(text, is_hexadecimal ? ".pP" : ".eE"))
        return real(parser, token, is_hexadecimal);
    errno = 0;

    uint64_t value = strtoull(text, &suffix, is_hexadecimal ? 16 : text[0] == '0' ? 8 : 10);
    bool is_too_large = errno == ERANGE, is_unsigned = (*suffix | ' ') == 'u';
    suffix += is_unsigned;

    unsigned longs = (*suffix | ' ') != 'l' ? 0 : suffix[1] == suffix[0] ? 2 : 1;
    suffix += longs;
    if (*suffix && (is_unsigned || strcasecmp(suffix, "u") != 0))
        return malformed(parser, token);
    is_unsigned |= *suffix != '\0';
    for (CTypeKind kind = parser->is_in_directive ? CT_LONG_LONG : CT_INT + 2 * longs;
         !is_too_large && kind < CT_FLOAT; kind++) {
        const DataType *type = &parser->basic[kind]->data;

        if (value <= (uint64_t)type->high &&
            (datatype_is_signed(type) ? !is_unsigned : is_unsigned || text[0] == '0'))
            return c_integer(parser, kind, (int64_t)value, token->span);
    }
    return c_mistake(parser, token->span, "this integer does not fit in 64 bits");
}

/* Reads up to `most` digits. */
static uint32_t digits(const char **text, uint32_t base, size_t most)
{
    static const char all[] = "0123456789abcdef";
    uint32_t value = 0;

    for (const char *digit; most && **text >= '0' && (digit = memchr(all, **text | ' ', base));
         ++*text, most--)
        value = value >> 24 ? value : value * base + (uint32_t)(digit - all);
    return value;
}

/* `text` follows a backslash. This returns the text after the escape sequence, or NULL if it is none. */
static const char *escape(Text *bytes, const char *text)
{
    static const char letters[] = "abfnrtv\\'\"?", meanings[] = "\a\b\f\n\r\t\v\\'\"?";
    const char *letter = *text ? strchr(letters, *text) : NULL, *end = text + 1;
    uint32_t value;

    if (*text == 'u' || *text == 'U') {
        size_t count = *text == 'u' ? 4 : 8;

        value = digits(&end, 16, count);
        if (end != text + 1 + count || value > 0x10FFFF || (value >= 0xD800 && value < 0xE000))
            return NULL;
        text_add_character(bytes, (int32_t)value);
        return end;
    }
    if (letter) {
        value = (uint8_t)meanings[letter - letters];
    } else {
        text += *text == 'x';
        end = text;
        value = text[-1] == 'x' ? digits(&end, 16, SIZE_MAX) : digits(&end, 8, 3);
    }
    text_add_bytes(bytes, &(char){(char)value}, 1);
    return end > text && value <= UINT8_MAX ? end : NULL;
}

/* Adds what stands between the quotes of the next token. */
static void take_quoted(CParser *parser, Text *bytes)
{
    const CToken *token = parser->token;
    const char *text = token->text->text + 1, *end = token->text->text + token->text->length - 1;

    c_take(parser, token->kind);
    while (text && text < end) {
        if (*text == '\\')
            text = escape(bytes, text + 1);
        else
            text_add_bytes(bytes, text++, 1);
    }
    if (!text)
        c_error(parser, token->span,
                "a backslash here starts no escape sequence; write \\\\ for a backslash");
}

CheckedExpr *c_character(CParser *parser)
{
    Text bytes = {.arena = parser->compilation->syntax};
    uint32_t value = 0;

    take_quoted(parser, &bytes);
    if (bytes.length != 1)
        c_report(parser, bytes.length ? SEVERITY_WARNING : SEVERITY_ERROR, parser->previous,
                 "single quotes hold one character of one byte; a string needs double quotes");
    for (size_t i = 0; i < bytes.length; i++)
        value = value << 8 | (uint8_t)bytes.bytes[i];
    return c_integer(parser, CT_INT, bytes.length == 1 ? (int8_t)value : (int32_t)value, parser->previous);
}

String c_strings(CParser *parser)
{
    Text bytes = {.arena = parser->compilation->syntax};

    while (c_at(parser, C_STRING))
        take_quoted(parser, &bytes);
    return text_string(&bytes);
}

CheckedExpr *c_literal(CParser *parser, String bytes, Span span)
{
    const CType *type = c_array(parser->checker, parser->basic[CT_CHAR], (int64_t)bytes.length + 1, NULL);

    return new_literal(parser->checker, bytes, &type->data, span);
}
