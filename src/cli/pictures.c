#include "cli/pictures.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli/console.h"
#include "machine/fault.h"
#include "view/draw/svg.h"
#include "view/stack/stack_json.h"
#include "view/stack/stack_text.h"

/* When pictures have cost this much, in bytes written and records walked, only numbered ones are drawn. */
enum { EFFORT_LIMIT = 64 << 20 };

/* "12", "fib" or "L6:3". */
typedef struct {
    const char *text; /* as it was given */
    const char *name; /* without the count */
    size_t line;      /* 0 for a label or procedure */
    size_t wanted;    /* the one arrival to draw, or 0 for all */
    size_t arrivals, skipped;
} Where;

struct Pictures {
    Observer observer;
    const Options *options;
    Memory *memory;
    FILE *stream;
    VECTOR(Where) places;
    size_t effort;
};

/* 0 unless it is all digits. */
static size_t positive_number(const char *text)
{
    if (text[strspn(text, "0123456789")])
        return 0;
    return strtoull(text, NULL, 10);
}

static bool is_at_stop(const Where *where, const StopPoint *stop)
{
    if (where->line)
        return stop->stands_for_line && stop->line == where->line;
    return stop->label && strcmp(stop->label->name->text, where->name) == 0;
}

static bool is_at_procedure(const Where *where, const Procedure *procedure)
{
    return procedure->level && strcmp(procedure->name, where->name) == 0;
}

static bool is_in_program(const Where *where, const CompiledUnit *compiled)
{
    for (size_t i = 0; i < compiled->stops.count; i++) {
        if (is_at_stop(where, compiled->stops.items[i]))
            return true;
    }
    for (size_t i = 0; i < compiled->checked->procedures.count; i++) {
        if (is_at_procedure(where, compiled->checked->procedures.items[i]))
            return true;
    }
    return false;
}

static void reject_line(const Where *where, size_t line, const CompiledUnit *compiled)
{
    size_t before = 0, after = 0;

    for (size_t i = 0; i < compiled->stops.count; i++) {
        const StopPoint *stop = compiled->stops.items[i];

        if (stop->stands_for_line && stop->line < line && stop->line > before)
            before = stop->line;
        if (stop->stands_for_line && stop->line > line && (!after || stop->line < after))
            after = stop->line;
    }
    if (before && after)
        complain("--stack-at=%s: nothing is executed on line %s; try line %zu or %zu", where->text,
                 where->name, before, after);
    else if (before || after)
        complain("--stack-at=%s: nothing is executed on line %s; try line %zu", where->text, where->name,
                 before + after);
    else
        complain("--stack-at=%s: the program has no statements", where->text);
}

static void reject_name(const Where *where, const CompiledUnit *compiled)
{
    Nearest nearest = {.wanted = where->name};

    for (size_t i = 0; i < compiled->stops.count; i++) {
        if (compiled->stops.items[i]->label)
            nearest_offer(&nearest, compiled->stops.items[i]->label->name->text);
    }
    for (size_t i = 1; i < compiled->checked->procedures.count; i++)
        nearest_offer(&nearest, compiled->checked->procedures.items[i]->name);
    if (nearest.best)
        complain("--stack-at=%s: the program has no label or procedure '%s'; did you mean '%s'?", where->text,
                 where->name, nearest.best);
    else
        complain("--stack-at=%s: the program has no label or procedure '%s'; a line number will also do",
                 where->text, where->name);
}

static bool read_place(Where *where, Arena *arena, const char *text, const CompiledUnit *compiled)
{
    size_t length = strcspn(text, ":");
    const char *name = arena_copy(arena, text, length);
    size_t line = positive_number(name);

    *where = (Where){text, name, line, .wanted = text[length] ? positive_number(text + length + 1) : 0};
    if (!length || (text[length] && !where->wanted)) {
        complain(
            "--stack-at takes a line, label or procedure, and perhaps a count from 1, such as 12, fib or "
            "12:3; not '%s'",
            text);
        return false;
    }
    if (is_in_program(where, compiled))
        return true;
    /* A number that is no line may still be a label. */
    where->line = 0;
    if (is_in_program(where, compiled))
        return true;
    if (line || strcmp(name, "0") == 0)
        reject_line(where, line, compiled);
    else
        reject_name(where, compiled);
    return false;
}

static void add_heading(Text *out, const Snapshot *snapshot, const Where *where)
{
    const char *line = where->line ? "line " : "";

    text_format(out, "%s:%zu: ", snapshot->file, snapshot->line);
    if (snapshot->style.language == LANGUAGE_CHINESE)
        text_format(out, "第%zu次到达%s%s%s时的栈", where->arrivals, where->line ? "第" : " ", where->name,
                    where->line ? "行" : " ");
    else
        text_format(out, "the stack before %s%s, time %zu", line, where->name, where->arrivals);
    text_format(out, "; SP = %lld, TOP = %lld\n", (long long)snapshot->sp, (long long)snapshot->top);
}

static void draw(Pictures *pictures, const Where *where, const Event *event)
{
    const Options *options = pictures->options;
    Arena arena = {.memory = pictures->memory};
    Text out = {.arena = &arena};
    SnapshotStyle style = options->format == FORMAT_JSON
                              ? stack_json_style()
                              : snapshot_style(options_language(options), options->access_links);
    const Snapshot *snapshot =
        snapshot_take(&arena, event->origin->machine, event->origin->point, event->sp, style);

    if (options->format == FORMAT_JSON) {
        stack_json(&out, snapshot, where->name, where->arrivals);
    } else if (options->format == FORMAT_SVG) {
        stack_svg(&out, snapshot);
    } else {
        text_add(&out, pictures->effort ? "\n" : "");
        add_heading(&out, snapshot, where);
        stack_text(&out, snapshot);
    }
    console_fresh_line();
    if (fputs(text_chars(&out), pictures->stream) == EOF && errno != EINTR)
        fault(event->origin, event->sp, "cannot write the picture of the stack: %s", strerror(errno));
    pictures->effort += out.length + snapshot->depth + snapshot->omitted_thunks + snapshot->pieces;
    arena_clear(&arena);
}

/* An SVG document is one picture. */
static bool has_room_for(const Pictures *pictures, const Where *where)
{
    if (pictures->options->format == FORMAT_SVG)
        return !pictures->effort;
    return where->wanted || pictures->effort < EFFORT_LIMIT;
}

static void notice(Observer *observer, const Event *event)
{
    Pictures *pictures = (Pictures *)observer;
    bool is_drawn = false;

    if (event->kind != EVENT_STOP && event->kind != EVENT_CALL)
        return;
    for (size_t i = 0; i < pictures->places.count; i++) {
        Where *where = &pictures->places.items[i];

        if (event->kind == EVENT_STOP ? !is_at_stop(where, event->stop)
                                      : !is_at_procedure(where, event->procedure))
            continue;
        where->arrivals++;
        if (is_drawn || (where->wanted && where->wanted != where->arrivals))
            continue;
        is_drawn = has_room_for(pictures, where);
        if (is_drawn)
            draw(pictures, where, event);
        else
            where->skipped++;
    }
}

Pictures *pictures_new(Arena *arena, const Options *options, const CompiledUnit *compiled, FILE *stream)
{
    Pictures *pictures = NEW(arena, Pictures);

    *pictures =
        (Pictures){.observer.notice = notice, .options = options, .memory = arena->memory, .stream = stream};
    for (size_t i = 0; i < options->stack_places.count; i++) {
        Where where;

        if (!read_place(&where, arena, options->stack_places.items[i], compiled))
            return NULL;
        PUSH(arena, pictures->places, where);
    }
    return pictures;
}

Observer *pictures_observer(Pictures *pictures)
{
    return &pictures->observer;
}

void pictures_finish(const Pictures *pictures)
{
    const char *reason = pictures->options->format == FORMAT_SVG ? "an SVG file holds one picture"
                                                                 : "the pictures reached their limit of 64M";

    console_fresh_line();
    for (size_t i = 0; i < pictures->places.count; i++) {
        const Where *where = &pictures->places.items[i];

        if (!where->arrivals)
            fprintf(stderr, "algol60: note: --stack-at=%s: the run never reached that place\n", where->text);
        else if (where->arrivals < where->wanted)
            fprintf(stderr, "algol60: note: --stack-at=%s: the run reached that place only %zu time%s\n",
                    where->text, where->arrivals, plural(where->arrivals));
        else if (where->skipped && where->wanted)
            fprintf(stderr, "algol60: note: --stack-at=%s: not drawn, since %s\n", where->text, reason);
        else if (where->skipped)
            fprintf(
                stderr,
                "algol60: note: --stack-at=%s: %zu of %zu arrivals not drawn, since %s; --stack-at=%s:%zu "
                "draws the last\n",
                where->text, where->skipped, where->arrivals, reason, where->name, where->arrivals);
    }
}
