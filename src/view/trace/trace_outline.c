/* The lines of the trace: their order, their numbers and their indentation. */
#include <errno.h>

#include "machine/activation.h"
#include "view/trace/tracer.h"

/* A deeper line gives its depth as a number, and is not indented further. */
enum { DEEPEST_INDENT = 16 };

static void write_line(Tracer *tracer, size_t depth, const ProgramPoint *place, const char *text)
{
    Text line = {.arena = &tracer->scratch};

    if (place && place->span.source)
        text_format(&line, "%4zu  ", span_line(place->span));
    else
        text_add_blanks(&line, 6);
    text_add_blanks(&line, 2 * (depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT));
    if (depth > DEEPEST_INDENT)
        text_format(&line, "[%zu] ", depth);
    text_format(&line, "%s\n", text);

    tracer->last_search = NULL;
    if (!channels_count_output(tracer->channels, line.length)) {
        tracer->is_over_limit = true;
        return;
    }
    if (tracer->before_line)
        tracer->before_line();
    if (fputs(text_chars(&line), tracer->stream) != EOF)
        return;
    /* An interrupt is no failure of the trace. The run will notice it. */
    if (errno == EINTR)
        clearerr(tracer->stream);
    else
        tracer->write_error = errno;
}

static const char *heading_text(Tracer *tracer, const Heading *heading)
{
    Narrator narrator = {.arena = &tracer->scratch, .is_short = true};

    if (heading->kind == HEADING_STATEMENT)
        return quoted_text(&tracer->scratch, heading->stop->point);
    return narrate_event(
        &narrator,
        &(Event){.kind = EVENT_THUNK, .origin = heading->thunk.use, .thunk.code = heading->thunk.actual});
}

static void write_heading(Tracer *tracer, const char *text)
{
    const Heading *heading = &tracer->headings.items[tracer->written];

    write_line(tracer, tracer->written, heading->kind == HEADING_STATEMENT ? heading->stop->point : NULL,
               text);
    tracer->written++;
}

static void write_headings(Tracer *tracer, size_t count)
{
    while (tracer->written < count)
        write_heading(tracer, heading_text(tracer, &tracer->headings.items[tracer->written]));
}

void outline_line(Tracer *tracer, const ProgramPoint *place, const char *text)
{
    write_headings(tracer, tracer->headings.count);
    write_line(tracer, tracer->headings.count, place, text);
}

void outline_amend(Tracer *tracer, const char *text)
{
    write_headings(tracer, tracer->headings.count - 1);
    write_heading(tracer, text);
}

void outline_open(Tracer *tracer, Heading heading)
{
    PUSH(&tracer->lasting, tracer->headings, heading);
}

void outline_close(Tracer *tracer, size_t depth)
{
    tracer->headings.count = depth;
    tracer->written = tracer->written < depth ? tracer->written : depth;
}

const Heading *outline_held_statement(const Tracer *tracer)
{
    bool is_held = tracer->written < tracer->headings.count;

    return is_held && LAST(tracer->headings).kind == HEADING_STATEMENT ? &LAST(tracer->headings) : NULL;
}

void outline_enter(Tracer *tracer, Cell *record, const Scope *scope)
{
    outline_open(tracer, (Heading){.kind = HEADING_CALL});
    tracer->written = tracer->headings.count;
    PUSH(&tracer->lasting, tracer->calls, (TracedCall){record, scope, tracer->headings.count});
}

void outline_leave(Tracer *tracer)
{
    outline_close(tracer, LAST(tracer->calls).headings - 1);
    tracer->calls.count--;
}

void outline_unwind(Tracer *tracer, const Cell *record)
{
    while (tracer->calls.count && LAST(tracer->calls).record != record)
        tracer->calls.count--;
    outline_close(tracer, tracer->calls.count ? LAST(tracer->calls).headings : 0);
}

static void find_calls(Tracer *tracer, const Event *event)
{
    Activation activation = activation_newest(event->origin->machine, event->origin->point, event->sp);
    VECTOR(Activation) activations = {0};

    do
        PUSH(&tracer->scratch, activations, activation);
    while (activation_older(&activation));

    tracer->calls.count = 0;
    outline_close(tracer, 0);
    PUSH(&tracer->lasting, tracer->calls, (TracedCall){activation.record, activation.point->scope, 0});
    for (size_t i = activations.count - 1; i-- > 0;)
        outline_enter(tracer, activations.items[i].record, activations.items[i].point->scope);
}

void outline_resume(Tracer *tracer, const Event *event)
{
    outline_unwind(tracer, event->sp);
    if (!tracer->calls.count)
        find_calls(tracer, event);
    LAST(tracer->calls).scope = event->origin->point->scope;
    tracer->last_search = NULL;
}
