#include "debug/breakpoints.h"

#include <string.h>

static const char *place_text(Arena *arena, const Location *location)
{
    if (location->kind != LOCATION_LINE)
        return location->place;
    if (location->file)
        return arena_format(arena, "%s:%zu", location->file, location->line);
    return arena_format(arena, _("line %zu"), location->line);
}

static const char *description(Arena *arena, const Breakpoint *breakpoint)
{
    const Location *location = &breakpoint->location;
    Text text = {.arena = arena};

    if (breakpoint->watch)
        text_format(&text, _("watchpoint %zu on %s"), breakpoint->number, watch_name(breakpoint->watch));
    else if (location->count)
        text_format(&text, _("breakpoint %zu at %s, visit %zu only"), breakpoint->number,
                    place_text(arena, location), location->count);
    else
        text_format(&text, _("breakpoint %zu at %s"), breakpoint->number, place_text(arena, location));
    if (breakpoint->condition)
        text_format(&text, _(" if %s"), breakpoint->condition);
    return text_chars(&text);
}

static const char *add(Breakpoints *breakpoints, Breakpoint breakpoint, const char *condition, Arena *arena)
{
    breakpoint.number = ++breakpoints->last_number;
    breakpoint.condition = condition ? arena_format(&breakpoints->arena, "%s", condition) : NULL;
    PUSH(&breakpoints->arena, breakpoints->list, breakpoint);
    return description(arena, &breakpoint);
}

const char *breakpoints_add(Breakpoints *breakpoints, const char *place, const char *condition,
                            UnitList units, bool may_come_later, Text *out)
{
    Location location;
    const char *problem;
    LocationStatus status = location_read(&location, &breakpoints->arena, place, units, &problem);

    if (status == LOCATION_MALFORMED || (status == LOCATION_MISSING && !may_come_later))
        return problem;
    /* Later entries may have a line with the same number. */
    if (location.found_in)
        location.file = location.found_in;

    const char *added = add(breakpoints, (Breakpoint){.location = location}, condition, out->arena);
    if (status == LOCATION_FOUND)
        text_format(out, "%s\n", added);
    else if (location.similar_name)
        text_format(out, _("%s, which does not exist yet; did you mean '%s'?\n"), added,
                    location.similar_name);
    else
        text_format(out, _("%s, which does not exist yet\n"), added);
    return NULL;
}

void breakpoints_add_watch(Breakpoints *breakpoints, Watch *watch, const char *condition, Text *out)
{
    text_format(out, "%s\n", add(breakpoints, (Breakpoint){.watch = watch}, condition, out->arena));
}

Breakpoint *breakpoints_find(Breakpoints *breakpoints, size_t number)
{
    for (size_t i = 0; i < breakpoints->list.count; i++) {
        if (breakpoints->list.items[i].number == number)
            return &breakpoints->list.items[i];
    }
    return NULL;
}

void breakpoints_delete(Breakpoints *breakpoints, Breakpoint *breakpoint)
{
    memmove(breakpoint, breakpoint + 1, (size_t)(&LAST(breakpoints->list) - breakpoint) * sizeof *breakpoint);
    breakpoints->list.count--;
}

void breakpoints_describe(const Breakpoints *breakpoints, Text *out)
{
    for (size_t i = 0; i < breakpoints->list.count; i++)
        text_format(out, "%s\n", description(out->arena, &breakpoints->list.items[i]));
    if (!breakpoints->list.count)
        text_add(out, _("there are no breakpoints\n"));
}

static bool condition_holds(const Breakpoints *breakpoints, const Breakpoint *breakpoint, const Event *event)
{
    const BreakpointClient *client = &breakpoints->client;

    return !breakpoint->condition ||
           client->holds(client->context, breakpoint, (RunPosition){event->origin->point, event->sp});
}

const Breakpoint *breakpoints_reached(Breakpoints *breakpoints, const Event *event)
{
    const Breakpoint *reached = NULL;

    /* Every location counts its arrivals, so the loop never ends early. A line comes before a label. */
    for (size_t i = 0; i < breakpoints->list.count; i++) {
        Breakpoint *breakpoint = &breakpoints->list.items[i];
        Location *location = &breakpoint->location;

        if (breakpoint->watch || !location_arrives(location, event) || !location_wants_arrival(location) ||
            !condition_holds(breakpoints, breakpoint, event))
            continue;
        if (!reached || (location->kind == LOCATION_LINE && reached->location.kind != LOCATION_LINE))
            reached = breakpoint;
    }
    return reached;
}

static void delete_watch(Breakpoints *breakpoints, Breakpoint *breakpoint)
{
    Arena arena = {.memory = breakpoints->arena.memory};

    breakpoints->client.tell(breakpoints->client.context,
                             arena_format(&arena, _("watchpoint %zu is deleted, because %s is gone\n"),
                                          breakpoint->number, watch_name(breakpoint->watch)));
    arena_clear(&arena);
    breakpoints_delete(breakpoints, breakpoint);
}

size_t breakpoints_watch(Breakpoints *breakpoints, const Event *event)
{
    size_t number = 0;

    for (size_t i = breakpoints->list.count; i-- > 0;) {
        Breakpoint *breakpoint = &breakpoints->list.items[i];
        Arena arena = {.memory = breakpoints->arena.memory};
        Text change = {.arena = &arena};

        if (!breakpoint->watch)
            continue;

        WatchNews news = watch_notice(breakpoint->watch, event, &change);
        if (news == WATCH_CHANGED && condition_holds(breakpoints, breakpoint, event)) {
            number = breakpoint->number;
            breakpoints->client.tell(breakpoints->client.context,
                                     arena_format(&arena, "%s\n", text_chars(&change)));
        }
        arena_clear(&arena);
        if (news == WATCH_GONE || watch_ends(breakpoint->watch, event))
            delete_watch(breakpoints, breakpoint);
    }
    return number;
}

void breakpoints_refresh(Breakpoints *breakpoints)
{
    for (size_t i = breakpoints->list.count; i-- > 0;) {
        if (breakpoints->list.items[i].watch && !watch_refresh(breakpoints->list.items[i].watch))
            delete_watch(breakpoints, &breakpoints->list.items[i]);
    }
}

void breakpoints_end_run(Breakpoints *breakpoints, const Cell *top)
{
    for (size_t i = breakpoints->list.count; i-- > 0;) {
        Breakpoint *breakpoint = &breakpoints->list.items[i];

        location_restart(&breakpoint->location);
        if (breakpoint->watch && !watch_outlasts_run(breakpoint->watch, top))
            breakpoints_delete(breakpoints, breakpoint);
    }
}
