#include "base/diag.h"

/* Columns of a long line that are shown before and after the caret. */
enum { SHOWN_BEFORE = 70, SHOWN_AFTER = 70 };

static Diag *make(Arena *arena, Severity severity, Span span, const char *format, va_list arguments)
    PRINTF_LIKE(4, 0);

static Diag *make(Arena *arena, Severity severity, Span span, const char *format, va_list arguments)
{
    Diag *diag = NEW(arena, Diag);
    Text message = {.arena = arena};

    text_vformat(&message, _(format), arguments);
    *diag = (Diag){.severity = severity, .span = span, .message = text_chars(&message), .arena = arena};
    return diag;
}

Diag *diag_vadd(Diags *diags, Severity severity, Span span, const char *format, va_list arguments)
{
    size_t *count = severity >= SEVERITY_ERROR ? &diags->errors : &diags->warnings;

    if (++*count > ERROR_LIMIT)
        return NULL;
    PUSH(diags->arena, diags->list, make(diags->arena, severity, span, format, arguments));
    return LAST(diags->list);
}

Diag *diag_add(Diags *diags, Severity severity, Span span, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    Diag *diag = diag_vadd(diags, severity, span, format, arguments);
    va_end(arguments);
    return diag;
}

void diag_note(Diag *diag, Span span, const char *format, ...)
{
    va_list arguments;

    if (!diag)
        return;
    va_start(arguments, format);
    PUSH(diag->arena, diag->notes, make(diag->arena, SEVERITY_NOTE, span, format, arguments));
    va_end(arguments);
}

bool diags_full(const Diags *diags)
{
    return diags->errors > ERROR_LIMIT;
}

void diags_sort(Diags *diags)
{
    Diag **items = diags->list.items;

    /* Insertion sort: it is stable, and the list is short. */
    for (size_t i = 1; i < diags->list.count; i++) {
        Diag *moved = items[i];
        size_t j = i;

        for (; j > 0 && items[j - 1]->span.source == moved->span.source &&
               items[j - 1]->span.start > moved->span.start;
             j--)
            items[j] = items[j - 1];
        items[j] = moved;
    }
}

/* The end of `before`, if all of it would push the caret too far to the right. */
static String clip_start(String before)
{
    size_t width = string_width(before);

    if (width <= SHOWN_BEFORE + 10)
        return before;
    size_t dropped = string_fit(before, width - SHOWN_BEFORE).length;
    return (String){before.bytes + dropped, before.length - dropped};
}

static void render_source(Span span, bool colour, Text *text)
{
    size_t number = span_line(span);
    String line = source_line(span.source, number);
    const char *caret = span.source->text.bytes + span.start;
    String before = {line.bytes, (size_t)(caret - line.bytes)};
    String after = {caret, line.length - before.length};
    String shown_before = clip_start(before), shown_after = string_fit(after, SHOWN_AFTER);
    bool is_clipped = shown_before.length < before.length;
    String marked = span_text(span);

    if (marked.length > shown_after.length)
        marked.length = shown_after.length;
    text_format(text, "%5zu | %s", number, is_clipped ? "…" : "");
    text_add_printable(text, shown_before);
    text_add_printable(text, shown_after);
    text_format(text, "%s\n%*s | ", shown_after.length < after.length ? "…" : "", number > 99999 ? 6 : 5, "");
    text_add_blanks(text, string_width(shown_before) + is_clipped);
    text_add(text, colour ? "\033[1;32m^" : "^");
    for (size_t width = string_width(marked); width > 1; width--)
        text_add(text, "~");
    text_add(text, colour ? "\033[0m\n" : "\n");
}

static void render_one(const Diag *diag, bool colour, Text *text)
{
    static const struct {
        const char *word, *colour;
    } severities[] = {
        [SEVERITY_NOTE] = {N_("note"), "\033[36m"},
        [SEVERITY_WARNING] = {N_("warning"), "\033[35m"},
        [SEVERITY_ERROR] = {N_("error"), "\033[31m"},
        [SEVERITY_FAULT] = {N_("fault"), "\033[31m"},
    };
    Span span = diag->span;

    text_add(text, colour ? "\033[1m" : "");
    if (span.source) {
        text_add_printable(text, string_of(span.source->name));
        text_format(text, ":%zu:%zu: ", span_line(span), span_column(span));
    } else if (diag->severity != SEVERITY_NOTE) {
        text_add(text, "algol60: ");
    }
    text_format(text, "%s%s:%s ", colour ? severities[diag->severity].colour : "",
                _(severities[diag->severity].word), colour ? "\033[0m" : "");
    text_add_printable(text, string_of(diag->message));
    text_add(text, "\n");
    if (span.source)
        render_source(span, colour, text);
}

void diag_render(const Diag *diag, bool colour, Text *text)
{
    render_one(diag, colour, text);
    for (size_t i = 0; i < diag->notes.count; i++)
        render_one(diag->notes.items[i], colour, text);
}
