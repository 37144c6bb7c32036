#include "debug/breakpoints.h"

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
    const char *place = place_text(arena, &breakpoint->location);
    size_t count = breakpoint->location.count;

    if (count)
        return arena_format(arena, _("breakpoint %zu at %s, visit %zu only"), breakpoint->number, place,
                            count);
    return arena_format(arena, _("breakpoint %zu at %s"), breakpoint->number, place);
}

const char *breakpoints_add(Breakpoints *breakpoints, const char *text, UnitList units, bool may_come_later,
                            Text *out)
{
    Location location;
    const char *problem;
    LocationStatus status = location_read(&location, &breakpoints->arena, text, units, &problem);

    if (status == LOCATION_MALFORMED || (status == LOCATION_MISSING && !may_come_later))
        return problem;
    /* Later entries may have a line with the same number. */
    if (location.found_in)
        location.file = location.found_in;
    PUSH(&breakpoints->arena, breakpoints->list, (Breakpoint){++breakpoints->last_number, location});

    const char *added = description(out->arena, &LAST(breakpoints->list));
    if (status == LOCATION_FOUND)
        text_format(out, "%s\n", added);
    else if (location.similar_name)
        text_format(out, _("%s, which does not exist yet; did you mean '%s'?\n"), added,
                    location.similar_name);
    else
        text_format(out, _("%s, which does not exist yet\n"), added);
    return NULL;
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
    for (size_t i = 0; i < breakpoints->list.count; i++)
        text_format(out, "%s\n", description(out->arena, &breakpoints->list.items[i]));
    if (!breakpoints->list.count)
        text_add(out, _("there are no breakpoints\n"));
}

const Breakpoint *breakpoints_reached(Breakpoints *breakpoints, const Event *event)
{
    const Breakpoint *reached = NULL;

    /* Every location counts its arrivals, so the loop never ends early. A line comes before a label. */
    for (size_t i = 0; i < breakpoints->list.count; i++) {
        Location *location = &breakpoints->list.items[i].location;

        if (!location_arrives(location, event) || !location_wants_arrival(location))
            continue;
        if (!reached || (location->kind == LOCATION_LINE && reached->location.kind != LOCATION_LINE))
            reached = &breakpoints->list.items[i];
    }
    return reached;
}

void breakpoints_restart(Breakpoints *breakpoints)
{
    for (size_t i = 0; i < breakpoints->list.count; i++)
        location_restart(&breakpoints->list.items[i].location);
}
