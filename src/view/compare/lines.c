#include "view/compare/lines.h"

#include <string.h>

enum { COLUMN_GAP = 3 };

size_t line_width(const char *line)
{
    return string_width(string_of(line));
}

size_t lines_width(TextLines lines, size_t least)
{
    for (size_t i = 0; i < lines.count; i++)
        least = line_width(lines.items[i]) > least ? line_width(lines.items[i]) : least;
    return least;
}

static String without_last_blanks(String string)
{
    while (string.length && string.bytes[string.length - 1] == ' ')
        string.length--;
    return string;
}

/* Chinese has no blanks between its words. A line may end before any wide character but a closing mark. */
static bool may_break_before(String text, size_t offset)
{
    size_t end = offset;

    if (string_next(text, &end) == NOT_UTF8)
        return false; /* the middle of a character */

    String next = {text.bytes + offset, end - offset};
    char character[5] = {0};
    memcpy(character, next.bytes, next.length);
    return character[0] == ' ' || (string_width(next) == 2 && !strstr("，。、；：？！）》」』", character));
}

void lines_wrap(Arena *arena, TextLines *lines, String line, size_t width)
{
    Text printable = {.arena = arena};

    text_add_printable(&printable, line);

    String rest = without_last_blanks(text_string(&printable));
    do {
        String piece = string_fit(rest, width);
        size_t end = piece.length;

        while (end > 0 && end < rest.length && !may_break_before(rest, end))
            end--;
        piece.length = end ? end : piece.length;
        PUSH(arena, *lines, arena_copy(arena, piece.bytes, without_last_blanks(piece).length));
        while (piece.length < rest.length && rest.bytes[piece.length] == ' ')
            piece.length++;
        rest = (String){rest.bytes + piece.length, rest.length - piece.length};
    } while (rest.length);
}

size_t lines_in_common(TextLines a, TextLines b)
{
    size_t count = 0;

    while (count < a.count && count < b.count && strcmp(a.items[count], b.items[count]) == 0)
        count++;
    return count;
}

static void write_row(Text *out, const TextLines *columns, size_t count, size_t first_figure, size_t row)
{
    size_t blanks = 0; /* they are written only before a text, so that no line ends with one */

    for (size_t i = 0; i < count; i++) {
        const char *text = columns[i].items[row];
        size_t padding = lines_width(columns[i], 0) - line_width(text);

        if (*text) {
            text_add_blanks(out, blanks + (i < first_figure ? 0 : padding));
            text_add(out, text);
            blanks = (i < first_figure ? padding : 0) + COLUMN_GAP;
        } else {
            blanks += padding + COLUMN_GAP;
        }
    }
    text_add(out, "\n");
}

void lines_write_table(Text *out, const TextLines *columns, size_t count, size_t first_figure)
{
    write_row(out, columns, count, first_figure, 0);
    for (size_t i = 0; i < count; i++) {
        for (size_t width = lines_width(columns[i], 0); width > 0; width--)
            text_add(out, "─");
        text_format(out, "%*s", i + 1 < count ? COLUMN_GAP : 0, "");
    }
    text_add(out, "\n");
    for (size_t row = 1; row < columns->count; row++)
        write_row(out, columns, count, first_figure, row);
}
