#include "view/draw/drawing.h"

#include <stdio.h>
#include <string.h>

enum {
    LEAST_ROWS = 24, /* a picture this short fits a slide as it is */
    WHOLE_ROWS = 40, /* a record this short is never split */
    SLIDE_WIDTH = 16,
    SLIDE_HEIGHT = 9,
    LEAST_VALUE_WIDTH = 48,
    LANE_WIDTH = 9,
    CLEARANCE = 16, /* between a column and the nearest lane: room for an arrowhead */
    HEAD_INSET = 4,
    TAIL_SHIFT = 2,
    USUAL_GUTTER = 60,
    ABOVE_ROWS = -1,
};

typedef struct {
    size_t column;
    int row;
} Seat;

/* The part of a wire that lies in one gutter, from row to row, or in the channel, from gutter to gutter. */
typedef struct {
    const char *arrow;
    size_t target;     /* the band that the wire ends at, */
    size_t end_gutter; /* and from where */
    int low, high;
    int lane;
} Stretch;

typedef struct {
    VECTOR(Stretch *) stretches;
    int lanes;
    int start; /* the position of its first lane */
} Track;

/* An arrow before lanes have positions. Gutter n is to the left of column n. */
typedef struct {
    size_t from, to;
    size_t start_gutter, end_gutter;
    const Stretch *start, *over, *end;
} Link;

typedef struct {
    Arena *arena;
    Drawing drawing;
    Seat *seats;
    Track *gutters, channel;
    VECTOR(Link) links;
} Plan;

static int larger(int a, int b)
{
    return a > b ? a : b;
}

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

static int text_width(const char *text, int letter_width)
{
    return *text ? (int)string_width(string_of(text)) * letter_width + PADDING : 0;
}

static Column measure_column(Bands bands, size_t first, size_t end)
{
    Column column = {.first = first, .end = end, .value_width = LEAST_VALUE_WIDTH};
    int middle_width = 0;

    for (const Band *band = bands.items + first; band < bands.items + end; band++) {
        int words = PADDING + text_width(band->label, LETTER_WIDTH) +
                    text_width(band->note, NOTE_LETTER_WIDTH) + text_width(band->mark, LETTER_WIDTH);
        int digits = snprintf(NULL, 0, "%lld", (long long)band->address);

        if (!band->count) {
            column.width = larger(column.width, words);
            continue;
        }
        middle_width = larger(middle_width, words);
        column.address_width = larger(column.address_width, digits * NOTE_LETTER_WIDTH + PADDING);
        column.value_width = larger(column.value_width, PADDING + text_width(band->value, LETTER_WIDTH));
    }
    column.width = larger(column.width, column.address_width + middle_width + column.value_width);
    return column;
}

static bool is_between_records(Bands bands, size_t index)
{
    return index == bands.count || (!bands.items[index].count && bands.items[index - 1].count);
}

/* A column takes as many whole records as fit. If not even one does, it grows or the record is split. */
static size_t column_end(Bands bands, size_t first, size_t rows)
{
    size_t end = 0;

    for (size_t i = first + 1; i <= bands.count && (i - first <= rows || (!end && i - first <= WHOLE_ROWS));
         i++) {
        if (is_between_records(bands, i))
            end = i;
    }
    return end ? end : first + rows;
}

/* A measure of the smallest slide that holds the bands, in columns of so many rows. */
static int slide_size(Bands bands, size_t rows)
{
    int width = 0, height = 0;

    for (size_t first = 0, end; first < bands.count; first = end) {
        end = column_end(bands, first, rows);
        width += measure_column(bands, first, end).width + USUAL_GUTTER;
        height = larger(height, (int)(end - first) * BAND_HEIGHT);
    }
    return larger(width * SLIDE_HEIGHT, height * SLIDE_WIDTH);
}

static size_t best_rows(Bands bands)
{
    size_t best = LEAST_ROWS;

    for (size_t rows = LEAST_ROWS; rows <= bands.count; rows += rows / LEAST_ROWS) {
        if (slide_size(bands, rows) <= slide_size(bands, best))
            best = rows;
    }
    return best;
}

static void fill_columns(Plan *plan, size_t rows)
{
    Drawing *drawing = &plan->drawing;

    plan->seats = NEW_ARRAY(plan->arena, Seat, drawing->bands.count);
    for (size_t first = 0, end; first < drawing->bands.count; first = end) {
        end = column_end(drawing->bands, first, rows);
        for (size_t i = first; i < end; i++)
            plan->seats[i] = (Seat){drawing->columns.count, (int)(i - first)};
        PUSH(plan->arena, drawing->columns, measure_column(drawing->bands, first, end));
    }
    plan->gutters = NEW_ARRAY(plan->arena, Track, drawing->columns.count + 1);
}

/* The cell or fold that holds an address, or the gap that stands for it; bands.count if there is none. */
static size_t band_at(Bands bands, int64_t address)
{
    for (size_t i = 0; i < bands.count; i++) {
        const Band *band = &bands.items[i];

        if (address < band->address)
            return strcmp(band->kind, "gap") == 0 ? i : bands.count;
        if (address < band->address + (int64_t)band->count)
            return i;
    }
    return bands.count;
}

/* Makes the link's wire cover the track from one position to another. */
static const Stretch *cover(Plan *plan, Track *track, const Link *link, int from, int to)
{
    const char *arrow = plan->drawing.bands.items[link->from].arrow;
    int low = smaller(from, to), high = larger(from, to);

    for (size_t i = 0; i < track->stretches.count; i++) {
        Stretch *old = track->stretches.items[i];

        if (old->target == link->to && old->end_gutter == link->end_gutter &&
            strcmp(old->arrow, arrow) == 0) {
            old->low = smaller(old->low, low);
            old->high = larger(old->high, high);
            return old;
        }
    }

    Stretch *stretch = NEW(plan->arena, Stretch);
    *stretch = (Stretch){arrow, link->to, link->end_gutter, low, high, 0};
    PUSH(plan->arena, track->stretches, stretch);
    return stretch;
}

static void add_link(Plan *plan, size_t from, size_t to)
{
    Seat start = plan->seats[from], end = plan->seats[to];
    bool keeps_left = strcmp(plan->drawing.bands.items[from].arrow, "control") == 0;
    Link link = {.from = from, .to = to};

    link.start_gutter = start.column + (start.column == end.column ? !keeps_left : start.column < end.column);
    link.end_gutter = end.column + (start.column == end.column ? !keeps_left : start.column > end.column);
    if (link.start_gutter == link.end_gutter) {
        link.start = link.end = cover(plan, &plan->gutters[link.end_gutter], &link, start.row, end.row);
    } else {
        link.start = cover(plan, &plan->gutters[link.start_gutter], &link, start.row, ABOVE_ROWS);
        link.over = cover(plan, &plan->channel, &link, (int)link.start_gutter, (int)link.end_gutter);
        link.end = cover(plan, &plan->gutters[link.end_gutter], &link, ABOVE_ROWS, end.row);
    }
    PUSH(plan->arena, plan->links, link);
}

static bool is_lane_taken(const Track *track, size_t index)
{
    const Stretch *stretch = track->stretches.items[index];

    for (size_t i = 0; i < index; i++) {
        const Stretch *other = track->stretches.items[i];

        if (other->lane == stretch->lane && other->low <= stretch->high && stretch->low <= other->high)
            return true;
    }
    return false;
}

/* Returns the room that the track's lanes take. */
static int assign_lanes(Track *track)
{
    for (size_t i = 0; i < track->stretches.count; i++) {
        Stretch *stretch = track->stretches.items[i];

        while (is_lane_taken(track, i))
            stretch->lane++;
        track->lanes = larger(track->lanes, stretch->lane + 1);
    }
    return larger(track->lanes - 1, 0) * LANE_WIDTH;
}

static void place_columns(Plan *plan)
{
    Drawing *drawing = &plan->drawing;
    int x = 0;

    drawing->top = assign_lanes(&plan->channel) + (plan->channel.lanes ? CLEARANCE : 0);
    for (size_t i = 0; i < drawing->columns.count; i++) {
        Column *column = &drawing->columns.items[i];

        plan->gutters[i].start = x;
        column->x = x + assign_lanes(&plan->gutters[i]) + CLEARANCE;
        x = column->x + column->width + CLEARANCE;
        drawing->height =
            larger(drawing->height, drawing->top + (int)(column->end - column->first) * BAND_HEIGHT);
    }
    plan->gutters[drawing->columns.count].start = x;
    drawing->width = x + assign_lanes(&plan->gutters[drawing->columns.count]);
}

static int lane_position(const Track *track, const Stretch *stretch)
{
    return track->start + stretch->lane * LANE_WIDTH;
}

/* Kinds of arrow reach a band at different heights, so that their heads stay apart. */
static int head_height(const char *arrow)
{
    if (strcmp(arrow, "access") == 0)
        return BAND_HEIGHT / 2;
    return strcmp(arrow, "control") == 0 || strcmp(arrow, "data") == 0 ? HEAD_INSET
                                                                       : BAND_HEIGHT - HEAD_INSET;
}

/* Arrows that enter one gutter from both sides must not run into each other. */
static int tail_height(bool goes_right)
{
    return BAND_HEIGHT / 2 + (goes_right ? TAIL_SHIFT : -TAIL_SHIFT);
}

static Point edge_point(const Plan *plan, size_t band, size_t gutter, int height)
{
    Seat seat = plan->seats[band];
    const Column *column = &plan->drawing.columns.items[seat.column];

    return (Point){column->x + (gutter > seat.column ? column->width : 0),
                   plan->drawing.top + seat.row * BAND_HEIGHT + height};
}

static Arrow route_link(const Plan *plan, const Link *link)
{
    Arrow arrow = {.from = &plan->drawing.bands.items[link->from]};
    bool goes_right = link->start_gutter > plan->seats[link->from].column;
    Point start = edge_point(plan, link->from, link->start_gutter, tail_height(goes_right));
    Point end = edge_point(plan, link->to, link->end_gutter, head_height(arrow.from->arrow));
    int start_x = lane_position(&plan->gutters[link->start_gutter], link->start);
    int end_x = lane_position(&plan->gutters[link->end_gutter], link->end);

    PUSH(plan->arena, arrow.route, start);
    PUSH(plan->arena, arrow.route, (Point){start_x, start.y});
    if (link->over) {
        int y = lane_position(&plan->channel, link->over);

        PUSH(plan->arena, arrow.route, (Point){start_x, y});
        PUSH(plan->arena, arrow.route, (Point){end_x, y});
    }
    PUSH(plan->arena, arrow.route, (Point){end_x, end.y});
    PUSH(plan->arena, arrow.route, end);
    return arrow;
}

Drawing drawing_for_slide(Arena *arena, Bands bands)
{
    Plan plan = {.arena = arena, .drawing.bands = bands};

    fill_columns(&plan, best_rows(bands));
    for (size_t from = 0; from < bands.count; from++) {
        size_t to = *bands.items[from].arrow ? band_at(bands, bands.items[from].target) : bands.count;

        if (to < bands.count)
            add_link(&plan, from, to);
    }
    place_columns(&plan);
    for (size_t i = 0; i < plan.links.count; i++)
        PUSH(arena, plan.drawing.arrows, route_link(&plan, &plan.links.items[i]));
    return plan.drawing;
}
