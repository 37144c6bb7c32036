/* text.h: byte strings, text that grows in an arena, and how wide text is on a terminal. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/attributes.h"
#include "base/language.h"

/* Bytes that someone else owns. They may include NUL. */
typedef struct {
    const char *bytes;
    size_t length;
} String;

/* An empty text is (Text){.arena = arena}. */
typedef struct {
    Arena *arena;
    char *bytes;
    size_t length, capacity;
} Text;

enum { NOT_UTF8 = -1 };

String string_of(const char *terminated);
/* Whether it is one of the words in a list that has a blank between each two. */
bool is_among_words(const char *word, const char *list);
/* The character at `offset`, or NOT_UTF8 for one bad byte. Moves `offset` past it. */
int32_t string_next(String string, size_t *offset);
/* Terminal columns. A bad byte or a control character counts as the one that stands in for it. */
size_t string_width(String string);
/* The longest start of the string that fits in `width` columns. */
String string_fit(String string, size_t width);

void text_add(Text *text, const char *terminated);
void text_add_bytes(Text *text, const char *bytes, size_t length);
void text_add_character(Text *text, int32_t character);
void text_add_blanks(Text *text, size_t count);
/* Adds the string, then blanks up to `width` columns. */
void text_add_padded(Text *text, const char *terminated, size_t width);
/* For one line of a terminal. U+FFFD replaces control characters and bad bytes, and a blank replaces white
 * space. */
void text_add_printable(Text *text, String string);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vformat(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
void text_truncate(Text *text, size_t length);
/* The text so far, NUL-terminated, valid until it next changes. */
const char *text_chars(const Text *text);
String text_string(const Text *text);

const char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
/* A copy with U+FFFD in place of bytes that are not UTF-8. */
String arena_valid(Arena *arena, String string);
/* The string on one line with single blanks, cut with an ellipsis after `width` columns. */
const char *arena_excerpt(Arena *arena, String string, size_t width);

/* The value of an option with "," and "=" in place of the forms that a Chinese keyboard gives. */
const char *with_plain_separators(Arena *arena, const char *list);

#endif
