/* characters.h: how every lexer reads text, so that a pasted or full-width text means the same as a clean
 * one. source_new has already dealt with the byte-order mark, the line ends and a last Ctrl-Z. A cursor is a
 * value: copy it to look ahead. */
#ifndef LANG_CHARACTERS_H
#define LANG_CHARACTERS_H

#include "base/text.h"

enum { END_OF_TEXT = -2, UNDERLINE = 0x332 };

typedef struct {
    String text;
    size_t offset;
} Cursor;

int32_t cursor_next_wide(Cursor *cursor);

/* A character, NOT_UTF8 or END_OF_TEXT. A full-width or typographic form, such as "；" or "–", is read as the
 * ASCII character. An invisible character, such as the soft hyphen, is skipped. */
static inline int32_t cursor_next(Cursor *cursor)
{
    const uint8_t *bytes = (const uint8_t *)cursor->text.bytes;

    if (cursor->offset + 1 >= cursor->text.length ||
        (bytes[cursor->offset] | bytes[cursor->offset + 1]) >= 0x80)
        return cursor_next_wide(cursor);
    return bytes[cursor->offset++];
}

static inline int32_t cursor_peek(Cursor cursor)
{
    return cursor_next(&cursor);
}

/* The next character exactly as it is written. Strings are read with this. */
int32_t cursor_next_exact(Cursor *cursor);

static inline bool is_digit(int32_t character)
{
    return character >= '0' && character <= '9';
}

bool is_blank(int32_t character);
bool is_letter(int32_t character); /* of any script, or '_' */
bool is_name_part(int32_t character);

/* '"' or '\'' for each form of that quote, such as “ ” ‘ ’, and 0 for any other character. */
int32_t quote_kind(int32_t character);
/* Whether `character` ends a string that starts with `opening`. Both come from cursor_next_exact.
 * A straight quote needs a straight one. Any two curly quotes of one kind make a pair. */
bool quote_closes(int32_t opening, int32_t character);

void cursor_skip_blanks(Cursor *cursor);
/* Stops before the line end. */
void cursor_skip_line(Cursor *cursor);

/* These two move the cursor only if they find what they look for. The first reads as cursor_next does. */
bool cursor_take_text(Cursor *cursor, const char *text);
bool cursor_take_bytes(Cursor *cursor, const char *bytes);

/* The one form of a name: "ﬁ" becomes "fi", and "e" with an accent after it becomes "é". */
String name_normalized(Arena *arena, String name);
/* Takes letters and digits, and gives them in that form. Look for a keyword in the result. */
String cursor_take_name(Cursor *cursor, Arena *arena);

#endif
