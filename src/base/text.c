#include "base/text.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

enum { REPLACEMENT = 0xFFFD };

String string_of(const char *terminated)
{
    return (String){terminated, strlen(terminated)};
}

bool is_among_words(const char *word, const char *list)
{
    for (size_t length; *list; list += length + (list[length] == ' ')) {
        length = strcspn(list, " ");
        if (strncmp(list, word, length) == 0 && !word[length])
            return true;
    }
    return false;
}

int32_t string_next(String string, size_t *offset)
{
    const uint8_t *bytes = (const uint8_t *)string.bytes + *offset;
    int32_t character = bytes[0];
    utf8proc_ssize_t size = 1;

    if (character >= 0x80)
        size = utf8proc_iterate(bytes, (utf8proc_ssize_t)(string.length - *offset), &character);
    *offset += size > 0 ? (size_t)size : 1;
    return size > 0 ? character : NOT_UTF8;
}

static int32_t printable(int32_t character)
{
    if (character >= '\t' && character <= '\r')
        return ' ';
    if (character < ' ' || (character >= 0x7F && character < 0xA0) || (character | 1) == 0xFFFF)
        return REPLACEMENT;
    return character;
}

static size_t next_width(String string, size_t *offset)
{
    int32_t character = printable(string_next(string, offset));

    return character < 0x80 ? 1 : (size_t)utf8proc_charwidth(character);
}

size_t string_width(String string)
{
    size_t width = 0;

    for (size_t offset = 0; offset < string.length;)
        width += next_width(string, &offset);
    return width;
}

String string_fit(String string, size_t width)
{
    size_t used = 0, fitting = 0;

    for (size_t offset = 0; offset < string.length; fitting = offset) {
        used += next_width(string, &offset);
        if (used > width)
            break;
    }
    return (String){string.bytes, fitting};
}

/* Lengthens the text and returns the new part, for the caller to fill. */
static char *extend(Text *text, size_t extra)
{
    size_t needed = text->length + extra + 1;

    if (!text->bytes || needed > text->capacity) {
        size_t capacity = needed > 2 * text->capacity ? needed + 16 : 2 * text->capacity;
        char *bytes = NEW_ARRAY(text->arena, char, capacity);

        if (text->bytes)
            memcpy(bytes, text->bytes, text->length);
        text->bytes = bytes;
        text->capacity = capacity;
    }
    text->length += extra;
    text->bytes[text->length] = '\0';
    return text->bytes + text->length - extra;
}

void text_add_bytes(Text *text, const char *bytes, size_t length)
{
    if (length)
        memcpy(extend(text, length), bytes, length);
}

void text_add(Text *text, const char *terminated)
{
    text_add_bytes(text, terminated, strlen(terminated));
}

void text_add_character(Text *text, int32_t character)
{
    uint8_t bytes[4];

    if (character < 0x80)
        *extend(text, 1) = (char)character;
    else
        text_add_bytes(text, (const char *)bytes, (size_t)utf8proc_encode_char(character, bytes));
}

void text_add_blanks(Text *text, size_t count)
{
    memset(extend(text, count), ' ', count);
}

void text_add_padded(Text *text, const char *terminated, size_t width)
{
    size_t used = string_width(string_of(terminated));

    text_add(text, terminated);
    text_add_blanks(text, used < width ? width - used : 0);
}

/* Adds the string with U+FFFD in place of bytes that are not UTF-8. */
static void text_add_valid(Text *text, String string)
{
    for (size_t offset = 0; offset < string.length;) {
        int32_t character = string_next(string, &offset);

        text_add_character(text, character == NOT_UTF8 ? REPLACEMENT : character);
    }
}

void text_add_printable(Text *text, String string)
{
    for (size_t offset = 0; offset < string.length;)
        text_add_character(text, printable(string_next(string, &offset)));
}

void text_vformat(Text *text, const char *format, va_list arguments)
{
    char small[128];
    va_list again;

    va_copy(again, arguments);
    int length = vsnprintf(small, sizeof small, format, again);
    va_end(again);
    if (length < 0)
        failure_throw(text->arena->memory, OUTCOME_NO_MEMORY);
    if ((size_t)length < sizeof small)
        text_add_bytes(text, small, (size_t)length);
    else
        vsnprintf(extend(text, (size_t)length), (size_t)length + 1, format, arguments);
}

void text_format(Text *text, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

void text_truncate(Text *text, size_t length)
{
    text->length = length;
    if (text->bytes)
        text->bytes[length] = '\0';
}

const char *text_chars(const Text *text)
{
    return text->bytes ? text->bytes : "";
}

String text_string(const Text *text)
{
    return (String){text_chars(text), text->length};
}

const char *arena_format(Arena *arena, const char *format, ...)
{
    Text text = {.arena = arena};
    va_list arguments;

    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    return text_chars(&text);
}

String arena_valid(Arena *arena, String string)
{
    Text text = {.arena = arena};

    text_add_valid(&text, string);
    return text_string(&text);
}

const char *arena_excerpt(Arena *arena, String string, size_t width)
{
    Text text = {.arena = arena};
    size_t offset = 0;
    int32_t previous = ' ';

    /* No column takes more than eight bytes in practice, which bounds the work on a long string. */
    while (offset < string.length && text.length <= 8 * width) {
        int32_t character = printable(string_next(string, &offset));

        if (character != ' ' || previous != ' ')
            text_add_character(&text, character);
        previous = character;
    }
    if (offset < string.length || string_width(text_string(&text)) > width) {
        text_truncate(&text, string_fit(text_string(&text), width - 1).length);
        text_add(&text, "…");
    }
    return text_chars(&text);
}

const char *with_plain_separators(Arena *arena, const char *list)
{
    Text plain = {.arena = arena};

    while (*list) {
        size_t length = strlen("，"); /* and of the other two */
        bool is_comma = strncmp(list, "，", length) == 0 || strncmp(list, "、", length) == 0;

        if (is_comma || strncmp(list, "＝", length) == 0) {
            text_add(&plain, is_comma ? "," : "=");
            list += length;
        } else {
            text_add_bytes(&plain, list++, 1);
        }
    }
    return text_chars(&plain);
}
