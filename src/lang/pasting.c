#include "lang/pasting.h"

#include <string.h>

#include "lang/characters.h"

const char not_utf8_message[] =
    N_("this text is not UTF-8; name its encoding, as in --encoding=GBK or --encoding=Latin-1");

/* Moves to the first character of the next line that is not blank. Returns false at the end of the text. */
static bool next_line(Cursor *cursor)
{
    cursor_skip_line(cursor);
    cursor_skip_blanks(cursor);
    return cursor_peek(*cursor) != END_OF_TEXT;
}

static Cursor first_line(const Source *source)
{
    Cursor cursor = {source->text, 0};

    cursor_skip_blanks(&cursor);
    return cursor;
}

/* A line such as ```pascal. The span has no source if there is none. */
static Span find_fence(const Source *source)
{
    Cursor line = first_line(source);

    do {
        Cursor end = line;

        if (!cursor_take_bytes(&end, "```") && !cursor_take_bytes(&end, "~~~"))
            continue;
        cursor_skip_line(&end);
        if (!memchr(line.text.bytes + line.offset, '\'', end.offset - line.offset))
            return (Span){source, (uint32_t)line.offset, (uint32_t)end.offset};
    } while (next_line(&line));
    return (Span){0};
}

/* Takes the number of "12", "12.", "12:" or "(12)". Returns -1 if there is none. */
static long take_line_number(Cursor *cursor)
{
    enum { MOST_DIGITS = 8 };
    long number = 0;
    int digits = 0;

    if (!cursor_take_text(cursor, "("))
        cursor_take_text(cursor, "[");
    for (; digits < MOST_DIGITS && is_digit(cursor_peek(*cursor)); digits++)
        number = 10 * number + (cursor_next(cursor) - '0');
    return digits ? number : -1;
}

/* The first line has a number, and most lines have one that is larger than the one before.
 * A long line of a listing may continue on a line with no number. */
static Span find_line_numbers(const Source *source)
{
    Cursor line = first_line(source);
    size_t start = line.offset, lines = 1, numbered = 1;
    long last = take_line_number(&line);
    Span first = {source, (uint32_t)start, (uint32_t)line.offset};

    if (last < 0)
        return (Span){0};
    for (; next_line(&line); lines++) {
        long number = take_line_number(&line);

        if (number > last) {
            numbered++;
            last = number;
        }
    }
    return numbered > 1 && 2 * numbered >= lines ? first : (Span){0};
}

bool explain_pasted_text(Diags *diags, const Source *source)
{
    Span fence = find_fence(source), number = find_line_numbers(source);

    if (!fence.source && !number.source)
        return false;
    *diags = (Diags){.arena = diags->arena};
    if (fence.source)
        diag_error(diags, fence, "this line is a Markdown fence; keep only the text between the two fences");
    else
        diag_error(diags, number, "the lines of this text start with line numbers; remove the numbers");
    return true;
}
