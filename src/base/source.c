#include "base/source.h"

#include <string.h>

enum { EXCERPT_WIDTH = 48 };

String without_byte_order_mark(String text)
{
    size_t length = text.length >= 3 && memcmp(text.bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;

    return (String){text.bytes + length, text.length - length};
}

/* MS-DOS ended a file with Ctrl-Z. An editor may have added a line end after it. */
static String without_end_mark(String text)
{
    for (size_t i = text.length; i > 0 && text.bytes[i - 1] && strchr("\x1A\r\n", text.bytes[i - 1]); i--) {
        if (text.bytes[i - 1] == '\x1A')
            text.length = i - 1;
    }
    return text;
}

Source *source_new(Arena *arena, const char *name, String text)
{
    Source *source = NEW(arena, Source);
    char *clean = NEW_ARRAY(arena, char, text.length + 1);
    uint32_t length = 0;

    text = without_end_mark(without_byte_order_mark(text));
    PUSH(arena, source->line_starts, 0);
    for (size_t i = 0; i < text.length; i++) {
        char byte = text.bytes[i];

        if (byte == '\r' && i + 1 < text.length && text.bytes[i + 1] == '\n')
            continue;
        if (byte == '\r')
            byte = '\n';
        clean[length++] = byte;
        if (byte == '\n')
            PUSH(arena, source->line_starts, length);
    }
    source->name = arena_copy(arena, name, strlen(name));
    source->text = (String){clean, length};
    source->first_line = 1;
    return source;
}

String source_line(const Source *source, size_t line)
{
    size_t index = line - source->first_line;
    size_t start = source->line_starts.items[index];
    bool is_last = index + 1 == source->line_starts.count;
    size_t end = is_last ? source->text.length : source->line_starts.items[index + 1] - 1;

    return (String){source->text.bytes + start, end - start};
}

String span_text(Span span)
{
    return span.source ? (String){span.source->text.bytes + span.start, span.end - span.start}
                       : string_of("");
}

size_t span_line(Span span)
{
    size_t low = 0, high = span.source->line_starts.count;

    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;

        if (span.source->line_starts.items[middle] <= span.start)
            low = middle;
        else
            high = middle;
    }
    return low + span.source->first_line;
}

size_t span_column(Span span)
{
    size_t offset = span.source->line_starts.items[span_line(span) - span.source->first_line];
    size_t column = 1;

    for (; offset < span.start; column++)
        string_next(span.source->text, &offset);
    return column;
}

Span span_join(Span first, Span last)
{
    return (Span){first.source, first.start, last.end > first.end ? last.end : first.end};
}

const char *span_excerpt(Arena *arena, Span span)
{
    return arena_excerpt(arena, span_text(span), EXCERPT_WIDTH);
}
