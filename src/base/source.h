/* source.h: a program's text, and places in it. */
#ifndef BASE_SOURCE_H
#define BASE_SOURCE_H

#include "base/text.h"

enum { SOURCE_LIMIT = 64 << 20 }; /* bytes in one file or entry */

typedef struct {
    const char *name;
    String text;
    size_t first_line; /* the number of its first line, which is not 1 for an entry out of a file */
    bool is_from_library;
    VECTOR(uint32_t) line_starts;
} Source;

/* The bytes from start up to end. A span with no source stands for no place at all. */
typedef struct {
    const Source *source;
    uint32_t start, end;
} Span;

String without_byte_order_mark(String text);
/* Copies the text without its byte-order mark or a last Ctrl-Z, and with every line end as '\n'.
 * The caller has checked it against SOURCE_LIMIT. */
Source *source_new(Arena *arena, const char *name, String text);
/* A line by its number, without its line end. */
String source_line(const Source *source, size_t line);

String span_text(Span span);
size_t span_line(Span span);
size_t span_column(Span span); /* in characters, from 1 */
Span span_join(Span first, Span last);
/* The span's text as a message quotes it: on one line, and short. */
const char *span_excerpt(Arena *arena, Span span);

#endif
