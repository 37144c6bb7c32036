#include "view/draw/series.h"

#include "view/draw/svg.h"
#include "view/stack/stack_json.h"
#include "view/stack/stack_text.h"

static const char *place_in_words(Arena *arena, const Location *location, const Language *language)
{
    size_t time = location->arrivals;

    return location->kind == LOCATION_LINE
               ? arena_format(arena, translated(language, "the stack before line %zu, time %zu"),
                              location->line, time)
               : arena_format(arena, translated(language, "the stack before %s, time %zu"), location->place,
                              time);
}

static void add_heading(Text *out, const Snapshot *snapshot, const Location *location,
                        const SeriesRequest *request)
{
    const char *variant = request->variant;
    const char *registers = snapshot_registers(out->arena, snapshot, ", ");

    text_format(out, "%s:%zu:%s%s", snapshot->file, snapshot->line, request->is_narrow ? "\n" : " ",
                place_in_words(out->arena, location, snapshot->style.language));
    if (variant)
        text_format(out, request->is_narrow ? "\n%s" : " (%s)", variant);
    text_format(out, "%s%s\n", *registers ? "; " : "", registers);
}

static void draw(PictureSeries *series, const Location *location, const Event *event)
{
    const SeriesRequest *request = &series->request;
    Arena arena = {.memory = series->arena->memory};
    Text out = {.arena = &arena};
    SnapshotStyle style = request->format == FORMAT_JSON ? stack_json_style(request->style) : request->style;
    const Snapshot *snapshot =
        snapshot_take(&arena, event->origin->machine, event->origin->point, event->sp, style);

    if (request->format == FORMAT_JSON) {
        stack_json(&out, snapshot, location->place, location->arrivals, request->variant);
    } else if (request->format == FORMAT_SVG) {
        stack_svg(&out, snapshot, request->variant, request->is_narrow);
    } else {
        text_add(&out, series->count ? "\n" : "");
        add_heading(&out, snapshot, location, request);
        stack_text(&out, snapshot);
    }
    request->deliver(request->context, event, ++series->count, text_string(&out));
    series->effort += out.length + snapshot->depth + snapshot->omitted_thunks + snapshot->ranges;
    arena_clear(&arena);
}

static bool is_full(const PictureSeries *series)
{
    return series->request.most_pictures && series->count == series->request.most_pictures;
}

static bool is_complete(const PictureSeries *series)
{
    for (size_t i = 0; i < series->places.count; i++) {
        if (series->places.items[i].location.arrivals < series->places.items[i].location.count)
            return false;
    }
    return true;
}

/* One moment gives one picture, even if several places name it. */
static void notice(Observer *observer, const Event *event)
{
    PictureSeries *series = (PictureSeries *)observer;
    bool is_drawn = false;

    for (size_t i = 0; i < series->places.count; i++) {
        SeriesPlace *place = &series->places.items[i];

        if (!location_arrives(&place->location, event) || is_drawn ||
            !location_wants_arrival(&place->location))
            continue;
        is_drawn = !is_full(series) && (place->location.count || series->effort < SERIES_EFFORT_LIMIT);
        if (is_drawn)
            draw(series, &place->location, event);
        else
            place->skipped++;
    }
    if (series->request.stops && is_complete(series))
        failure_throw(series->arena->memory, OUTCOME_STOPPED);
}

PictureSeries *series_new(Arena *arena, SeriesRequest request)
{
    PictureSeries *series = NEW(arena, PictureSeries);

    *series = (PictureSeries){.observer.notice = notice, .request = request, .arena = arena};
    return series;
}

const char *series_add_place(PictureSeries *series, const char *text, const CompiledUnit *compiled)
{
    SeriesPlace place = {0};
    const char *problem = NULL;

    if (location_read(&place.location, series->arena, text, (UnitList){&compiled, 1, 1}, &problem) !=
        LOCATION_FOUND)
        return problem;
    if (series->request.stops && !place.location.count)
        place.location.count = 1;
    PUSH(series->arena, series->places, place);
    return NULL;
}

static const char *limit_text(const PictureSeries *series)
{
    if (!is_full(series))
        return _("the pictures reached their limit of 64M");
    if (series->count == 1)
        return _("an SVG file holds one picture; -o with the name of a file writes a numbered series");
    return arena_format(series->arena, _("a series holds %zu pictures"), series->count);
}

const char *series_missing(const PictureSeries *series, const SeriesPlace *place)
{
    const Location *location = &place->location;
    Arena *arena = series->arena;

    if (!location->arrivals)
        return _("the run never reached that place");

    if (location->arrivals < location->count)
        return arena_format(arena,
                            PLURAL("the run reached that place only %zu time",
                                   "the run reached that place only %zu times", location->arrivals),
                            location->arrivals);
    if (!place->skipped)
        return NULL;
    if (location->count)
        return arena_format(arena, _("not drawn, since %s"), limit_text(series));
    return arena_format(arena, _("%zu of %zu arrivals not drawn, since %s; --stack-at=%s:%zu draws the last"),
                        place->skipped, location->arrivals, limit_text(series), location->place,
                        location->arrivals);
}
