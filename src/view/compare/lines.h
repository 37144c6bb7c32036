/* lines.h: text that is broken into lines for a column of a table. Widths are in terminal columns. */
#ifndef VIEW_COMPARE_LINES_H
#define VIEW_COMPARE_LINES_H

#include "base/text.h"

typedef VECTOR(const char *) TextLines;

size_t line_width(const char *line);
/* The width of the widest line, or `least` if that is more. */
size_t lines_width(TextLines lines, size_t least);
/* How many lines are equal at the start of both. */
size_t lines_in_common(TextLines a, TextLines b);
/* Adds a line of any length as lines of at most `width`. It breaks the line at blanks where it can. */
void lines_wrap(Arena *arena, TextLines *lines, String line, size_t width);
/* Writes columns of equal length side by side, with a rule under their first lines. The columns from
 * `first_figure` on are aligned to the right. */
void lines_write_table(Text *out, const TextLines *columns, size_t count, size_t first_figure);

#endif
