#include "debug/report.h"

#include <string.h>

#include "debug/describe.h"

enum { LINES_AROUND = 5, LINE_WIDTH = 160 };

static const char *reason_text(Arena *arena, const Pause *pause)
{
    const Procedure *procedure = procedure_as_written(pause->at.point->scope->procedure);
    const char *name = procedure->level ? procedure->shown_name : NULL;

    switch (pause->reason) {
    case PAUSE_AT_STATEMENT: break;
    case PAUSE_AT_BREAKPOINT:
        return name ? arena_format(arena, _("breakpoint %zu in %s"), pause->breakpoint, name)
                    : arena_format(arena, _("breakpoint %zu"), pause->breakpoint);
    case PAUSE_AT_WATCHPOINT:
        return name ? arena_format(arena, _("watchpoint %zu in %s"), pause->breakpoint, name)
                    : arena_format(arena, _("watchpoint %zu"), pause->breakpoint);
    case PAUSE_IN_THUNK:
        return arena_format(arena, _("stopped in the thunk for %s"), pause->formal->name->text);
    case PAUSE_AFTER_CALL:
        return name ? arena_format(arena, _("stopped after the call in %s"), name)
                    : _("stopped after the call");
    case PAUSE_AFTER_THUNK:
        return name ? arena_format(arena, _("stopped after the thunk in %s"), name)
                    : _("stopped after the thunk");
    }
    return name ? arena_format(arena, _("stopped in %s"), name) : _("stopped");
}

void report_pause(Text *out, const Pause *pause, bool colour)
{
    Span span = pause->at.point->span;

    text_format(out, "%s%s:%zu:%s %s\n", colour ? "\033[1m" : "", describe_line(out->arena, span),
                span_column(span), colour ? "\033[0m" : "", reason_text(out->arena, pause));
    report_excerpt(out, span, colour);
}

/* The excerpt is that of a message, without the message's first line. */
void report_excerpt(Text *out, Span span, bool colour)
{
    Text note = {.arena = out->arena};

    diag_render(&(Diag){.span = span, .message = ""}, colour, &note);
    text_add(out, strchr(text_chars(&note), '\n') + 1);
}

static void add_lines(Text *out, const Source *source, size_t first, size_t last, Span current)
{
    for (size_t i = first; i <= last; i++) {
        String whole = source_line(source, i), shown = string_fit(whole, LINE_WIDTH);

        text_format(out, "%s%5zu | ", current.source == source && i == span_line(current) ? "→" : " ", i);
        text_add_printable(out, shown);
        text_add(out, shown.length < whole.length ? "…\n" : "\n");
    }
}

void report_source(Text *out, const Source *source, size_t line, Span current)
{
    size_t first = source->first_line, last = first + source->line_starts.count - 1;

    if (last > first && !source_line(source, last).length)
        last--;
    line = line < first ? first : line > last ? last : line;
    add_lines(out, source, line > first + LINES_AROUND ? line - LINES_AROUND : first,
              line + LINES_AROUND < last ? line + LINES_AROUND : last, current);
}

void report_text(Text *out, Span text, Span current)
{
    add_lines(out, text.source, span_line(text), span_line((Span){text.source, text.end, text.end}), current);
}
