/* cursor.h: reads source text one character at a time. It reads a full-width form as the ASCII character.
 * A cursor is a value: copy it to look ahead. */
#ifndef ALGOL_SYNTAX_CURSOR_H
#define ALGOL_SYNTAX_CURSOR_H

#include "lang/algol/syntax/spelling.h"

enum { END_OF_TEXT = -2 };

typedef struct {
    String text;
    size_t offset;
} Cursor;

int32_t cursor_next_wide(Cursor *cursor);

/* A character, NOT_UTF8 or END_OF_TEXT. */
static inline int32_t cursor_next(Cursor *cursor)
{
    if (cursor->offset == cursor->text.length)
        return END_OF_TEXT;
    if ((uint8_t)cursor->text.bytes[cursor->offset] < 0x80)
        return cursor->text.bytes[cursor->offset++];
    return cursor_next_wide(cursor);
}

static inline int32_t cursor_peek(Cursor cursor)
{
    return cursor_next(&cursor);
}

static inline bool is_digit(int32_t character)
{
    return character >= '0' && character <= '9';
}

bool is_blank(int32_t character);
bool is_letter(int32_t character);
bool is_name_part(int32_t character);

void cursor_skip_blanks(Cursor *cursor);
void cursor_skip_line(Cursor *cursor);

/* Each of these functions moves the cursor only if it finds what it looks for. */

/* The characters of a mark, with any blanks between them. */
bool cursor_take(Cursor *cursor, const char *mark);
/* Exactly these bytes. */
bool cursor_take_bytes(Cursor *cursor, const char *bytes);
/* A keyword or operator word in this spelling; "go to" counts as one word. */
const Word *cursor_take_word(Cursor *cursor, Spelling spelling);

#endif
