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
    Text note = {.arena = out->arena};

    /* The excerpt is that of a message, without the message's first line. */
    diag_render(&(Diag){.span = span, .message = ""}, colour, &note);
    text_format(out, "%s%s:%zu:%s %s%s", colour ? "\033[1m" : "", describe_line(out->arena, span),
                span_column(span), colour ? "\033[0m" : "", reason_text(out->arena, pause),
                strchr(text_chars(&note), '\n'));
}

void report_source(Text *out, Span current, size_t line)
{
    const Source *source = current.source;
    size_t first = source->first_line, last = first + source->line_starts.count - 1;

    if (last > first && !source_line(source, last).length)
        last--;
    line = line < first ? first : line > last ? last : line;
    first = line > first + LINES_AROUND ? line - LINES_AROUND : first;
    for (size_t i = first; i <= last && i <= line + LINES_AROUND; i++) {
        String whole = source_line(source, i), shown = string_fit(whole, LINE_WIDTH);

        text_format(out, "%s%5zu | ", i == span_line(current) ? "→" : " ", i);
        text_add_printable(out, shown);
        text_add(out, shown.length < whole.length ? "…\n" : "\n");
    }
}
