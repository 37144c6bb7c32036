#include "repl/breakpoints.h"

#include <stdlib.h>
#include <string.h>

#include "cli/console.h"

static bool is_number(const char *text)
{
    return *text && !text[strspn(text, "0123456789")];
}

/* Takes ":12" off the end. Returns 0 if it is not there. */
static size_t cut_number(char *text)
{
    char *colon = strrchr(text, ':');
    size_t number = colon && is_number(colon + 1) ? strtoul(colon + 1, NULL, 10) : 0;

    if (number)
        *colon = '\0';
    return number;
}

static bool is_file(const char *name, const char *wanted)
{
    const char *slash = strrchr(name, '/');

    return strcmp(name, wanted) == 0 || (slash && strcmp(slash + 1, wanted) == 0);
}

static bool has_file(Images units, const char *file)
{
    for (size_t i = 0; i < units.count; i++) {
        for (size_t j = 0; j < units.items[i]->stops.count; j++) {
            if (is_file(units.items[i]->stops.items[j]->point->span.source->name, file))
                return true;
        }
    }
    return false;
}

/* The first stop at or after the line, in the first text that has such a line. */
static const StopPoint *find_line(Images units, const char *file, size_t line)
{
    for (size_t i = 0; i < units.count; i++) {
        for (size_t j = 0; j < units.items[i]->stops.count; j++) {
            const StopPoint *stop = units.items[i]->stops.items[j];
            const Source *source = stop->point->span.source;

            if (stop->stands_for_line && stop->line >= line && source->first_line <= line &&
                (!file || is_file(source->name, file)))
                return stop;
        }
    }
    return NULL;
}

static bool find_name(Images units, Nearest *nearest)
{
    for (size_t i = 0; i < units.count; i++) {
        const CheckedUnit *checked = units.items[i]->checked;

        for (size_t j = 0; j < checked->scopes.count; j++) {
            const SymbolList *symbols = &checked->scopes.items[j]->symbols;

            for (size_t k = 0; k < symbols->count; k++) {
                const Symbol *symbol = symbols->items[k];

                if (symbol->storage == STORAGE_FORMAL || (symbol->kind != KIND_LABEL && !symbol->procedure))
                    continue;
                if (strcmp(symbol->name->text, nearest->wanted) == 0)
                    return true;
                nearest_offer(nearest, symbol->name->text);
            }
        }
    }
    return false;
}

static bool read_place(Arena *arena, const char *place, Images units, Breakpoint *breakpoint)
{
    char *head = arena_copy(arena, place, strlen(place));
    size_t last = cut_number(head), middle = cut_number(head);

    if (middle || (last && (has_file(units, head) || strchr(head, '.'))))
        *breakpoint = (Breakpoint){.file = head, .line = middle ? middle : last, .only = middle ? last : 0};
    else if (is_number(head))
        *breakpoint = (Breakpoint){.line = strtoul(head, NULL, 10), .only = last};
    else
        *breakpoint = (Breakpoint){.name = head, .only = last};
    return breakpoint->name ? *head && !strpbrk(head, ": \t()[];-") : breakpoint->line != 0;
}

static void describe(const Breakpoint *breakpoint, Text *out)
{
    text_format(out, "breakpoint %zu at ", breakpoint->number);
    if (breakpoint->name)
        text_add(out, breakpoint->name);
    else if (breakpoint->file)
        text_format(out, "%s:%zu", breakpoint->file, breakpoint->line);
    else
        text_format(out, "line %zu", breakpoint->line);
    if (breakpoint->only)
        text_format(out, ", visit %zu only", breakpoint->only);
}

bool breakpoints_add(Breakpoints *breakpoints, const char *place, Images units, bool may_come_later,
                     Text *out)
{
    Breakpoint breakpoint;

    if (!read_place(&breakpoints->arena, place, units, &breakpoint)) {
        complain("'%s' is no place to stop at; give a line, label or procedure: 12, L6, fib, or 12:3 for the "
                 "third time",
                 place);
        return false;
    }

    Nearest nearest = {.wanted = breakpoint.name};
    const StopPoint *stop = breakpoint.name ? NULL : find_line(units, breakpoint.file, breakpoint.line);
    bool is_found = stop || (breakpoint.name && find_name(units, &nearest));
    const char *hint = nearest.best ? arena_format(out->arena, "; did you mean '%s'?", nearest.best) : "";

    if (!is_found && !may_come_later) {
        if (breakpoint.name)
            complain("the program has no procedure or label '%s'%s", breakpoint.name, hint);
        else
            complain("the program has no statement at or after '%s'", place);
        return false;
    }
    if (stop) {
        breakpoint.file = arena_format(&breakpoints->arena, "%s", stop->point->span.source->name);
        breakpoint.line = stop->line;
    }
    breakpoint.number = ++breakpoints->last_number;
    PUSH(&breakpoints->arena, breakpoints->list, breakpoint);
    describe(&breakpoint, out);
    text_format(out, "%s%s\n", is_found ? "" : ", which does not exist yet", is_found ? "" : hint);
    return true;
}

bool breakpoints_delete(Breakpoints *breakpoints, size_t number)
{
    size_t kept = 0, count = breakpoints->list.count;

    for (size_t i = 0; i < count; i++) {
        if (breakpoints->list.items[i].number != number)
            breakpoints->list.items[kept++] = breakpoints->list.items[i];
    }
    breakpoints->list.count = kept;
    return kept < count;
}

void breakpoints_describe(const Breakpoints *breakpoints, Text *out)
{
    for (size_t i = 0; i < breakpoints->list.count; i++) {
        describe(&breakpoints->list.items[i], out);
        text_add(out, "\n");
    }
    if (!breakpoints->list.count)
        text_add(out, "there are no breakpoints\n");
}

static size_t visit(Breakpoint *breakpoint, size_t earlier)
{
    breakpoint->visits++;
    return earlier || (breakpoint->only && breakpoint->visits != breakpoint->only) ? earlier
                                                                                   : breakpoint->number;
}

size_t breakpoints_pass_line(Breakpoints *breakpoints, const StopPoint *stop)
{
    size_t number = 0;

    for (size_t i = 0; stop->stands_for_line && i < breakpoints->list.count; i++) {
        Breakpoint *breakpoint = &breakpoints->list.items[i];

        if (breakpoint->line == stop->line &&
            (!breakpoint->file || is_file(stop->point->span.source->name, breakpoint->file)))
            number = visit(breakpoint, number);
    }
    return number;
}

size_t breakpoints_pass_name(Breakpoints *breakpoints, const char *name)
{
    size_t number = 0;

    for (size_t i = 0; i < breakpoints->list.count; i++) {
        Breakpoint *breakpoint = &breakpoints->list.items[i];

        if (breakpoint->name && strcmp(breakpoint->name, name) == 0)
            number = visit(breakpoint, number);
    }
    return number;
}

void breakpoints_restart(Breakpoints *breakpoints)
{
    for (size_t i = 0; i < breakpoints->list.count; i++)
        breakpoints->list.items[i].visits = 0;
}
