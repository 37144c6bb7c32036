#include "view/draw/arrows.h"

#include <string.h>

enum {
    LANE_WIDTH = 9,
    CLEARANCE = 16, /* between a column and the nearest lane; an arrowhead needs this room */
    HEAD_INSET = 4,
    TAIL_SHIFT = 2,
    ABOVE_ROWS = -1,
    NO_LANE = -1,
};

/* The part of an arrow in one track. In a gutter it runs between lines, and in the channel between gutters.
 */
typedef struct {
    const char *arrow;
    size_t target;     /* the row at which the arrow ends */
    size_t end_gutter; /* the gutter from which it reaches that row */
    int low, high;
    int lane; /* NO_LANE until it has one */
} Segment;

typedef struct {
    VECTOR(Segment *) segments;
    int lanes;
    int start; /* the position of its first lane */
} Track;

/* An arrow whose lanes have no positions yet. Gutter n is to the left of column n. */
typedef struct {
    size_t from, to;
    size_t start_gutter, end_gutter;
    const Segment *start, *over, *end;
} PlannedArrow;

typedef struct {
    Arena *arena;
    Drawing *drawing;
    Track *gutters, channel;
    VECTOR(PlannedArrow) planned;
} Router;

static int larger(int a, int b)
{
    return a > b ? a : b;
}

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

/* An arrow ends at the cell or fold that holds its target, or at the gap that stands for it.
 * If a short figure lacks the first cell of a record, a link ends at the heading, which has that address.
 * Returns rows.count if the target is not in the picture. */
static size_t target_row(const Drawing *drawing, const PictureRow *from)
{
    PictureRows rows = drawing->rows;
    size_t heading = rows.count;
    bool is_link = strcmp(from->arrow, "data") != 0 && from->target < HEAP_ORIGIN;

    for (size_t i = 0; i < rows.count; i++) {
        const PictureRow *row = &rows.items[i];

        if (from->target < row->address)
            return heading == rows.count && strcmp(row->kind, "gap") == 0 ? i : heading;
        if (from->target < row->address + (int64_t)row->count)
            return i;
        if (from->target == row->address && is_link)
            heading = i;
    }
    return heading;
}

/* Makes the arrow cover the track from one position to another. It joins a segment that has the same goal. */
static const Segment *cover(Router *router, Track *track, const PlannedArrow *planned, int from, int to)
{
    const char *arrow = router->drawing->rows.items[planned->from].arrow;
    int low = smaller(from, to), high = larger(from, to);

    for (size_t i = 0; i < track->segments.count; i++) {
        Segment *old = track->segments.items[i];

        if (old->target == planned->to && old->end_gutter == planned->end_gutter &&
            strcmp(old->arrow, arrow) == 0) {
            old->low = smaller(old->low, low);
            old->high = larger(old->high, high);
            return old;
        }
    }

    Segment *segment = NEW(router->arena, Segment);
    *segment = (Segment){arrow, planned->to, planned->end_gutter, low, high, NO_LANE};
    PUSH(router->arena, track->segments, segment);
    return segment;
}

static void plan_arrow(Router *router, size_t from, size_t to)
{
    GridPosition start = router->drawing->positions[from], end = router->drawing->positions[to];
    bool keeps_left = strcmp(router->drawing->rows.items[from].arrow, "control") == 0;
    PlannedArrow planned = {.from = from, .to = to};

    planned.start_gutter =
        start.column + (start.column == end.column ? !keeps_left : start.column < end.column);
    planned.end_gutter = end.column + (start.column == end.column ? !keeps_left : start.column > end.column);
    if (planned.start_gutter == planned.end_gutter) {
        planned.start = planned.end =
            cover(router, &router->gutters[planned.end_gutter], &planned, start.line, end.line);
    } else {
        planned.start =
            cover(router, &router->gutters[planned.start_gutter], &planned, start.line, ABOVE_ROWS);
        planned.over =
            cover(router, &router->channel, &planned, (int)planned.start_gutter, (int)planned.end_gutter);
        planned.end = cover(router, &router->gutters[planned.end_gutter], &planned, ABOVE_ROWS, end.line);
    }
    PUSH(router->arena, router->planned, planned);
}

static bool is_lane_taken(const Track *track, size_t index)
{
    const Segment *segment = track->segments.items[index];

    for (size_t i = 0; i < track->segments.count; i++) {
        const Segment *other = track->segments.items[i];

        if (i != index && other->lane == segment->lane && other->low <= segment->high &&
            segment->low <= other->high)
            return true;
    }
    return false;
}

/* Two heads that point away from each other on one line would look like one arrow, if their wires overlapped.
 * So the right one needs a lane to the right of the other's. It is 0 for any other segment. */
static int least_lane(const Router *router, const Track *track, const Segment *segment)
{
    const GridPosition *positions = router->drawing->positions;
    GridPosition head = positions[segment->target];
    int lane = 0;

    if (track != &router->gutters[segment->end_gutter] || segment->end_gutter != head.column)
        return 0;
    for (size_t i = 0; i < track->segments.count; i++) {
        const Segment *other = track->segments.items[i];
        GridPosition other_head = positions[other->target];

        if (other->end_gutter == head.column && other_head.column != head.column &&
            other_head.line == head.line)
            lane = larger(lane, larger(other->lane, 0) + 1);
    }
    return lane;
}

/* Returns the room that the track's lanes take. Segments that depend on the lanes of others come last. */
static int assign_lanes(const Router *router, Track *track)
{
    for (int is_last = 0; is_last <= 1; is_last++) {
        for (size_t i = 0; i < track->segments.count; i++) {
            Segment *segment = track->segments.items[i];
            int least = least_lane(router, track, segment);

            if ((least > 0) != is_last)
                continue;
            for (segment->lane = least; is_lane_taken(track, i);)
                segment->lane++;
            track->lanes = larger(track->lanes, segment->lane + 1);
        }
    }
    return larger(track->lanes - 1, 0) * LANE_WIDTH;
}

static void place_columns(Router *router)
{
    Drawing *drawing = router->drawing;
    int x = 0;

    drawing->top = assign_lanes(router, &router->channel) + (router->channel.lanes ? CLEARANCE : 0);
    for (size_t i = 0; i < drawing->columns.count; i++) {
        Column *column = &drawing->columns.items[i];

        router->gutters[i].start = x;
        column->x = x + assign_lanes(router, &router->gutters[i]) + CLEARANCE;
        x = column->x + column->width + CLEARANCE;
    }
    for (size_t i = 0; i < drawing->rows.count; i++)
        drawing->height =
            larger(drawing->height, drawing->top + (drawing->positions[i].line + 1) * ROW_HEIGHT);
    router->gutters[drawing->columns.count].start = x;
    drawing->width = x + assign_lanes(router, &router->gutters[drawing->columns.count]);
}

static int lane_position(const Track *track, const Segment *segment)
{
    return track->start + segment->lane * LANE_WIDTH;
}

/* Different kinds of arrow reach a row at different heights, so that their heads stay apart. If the row has
 * an arrow itself, the middle belongs to that tail, and a control link comes in on the side of the newer
 * records. */
static int head_height(const char *arrow, const PictureRow *target, bool grows_up)
{
    bool is_upper = strcmp(arrow, "control") == 0 || strcmp(arrow, "data") == 0;

    if (!*target->arrow && (strcmp(arrow, "access") == 0 || strcmp(arrow, "reference") == 0))
        return ROW_HEIGHT / 2;
    return is_upper == (grows_up || !*target->arrow) ? HEAD_INSET : ROW_HEIGHT - HEAD_INSET;
}

/* Arrows that enter one gutter from both sides must not run into each other. */
static int tail_height(bool goes_right)
{
    return ROW_HEIGHT / 2 + (goes_right ? TAIL_SHIFT : -TAIL_SHIFT);
}

static Point edge_point(const Router *router, size_t row, size_t gutter, int height)
{
    GridPosition position = router->drawing->positions[row];
    const Column *column = &router->drawing->columns.items[position.column];

    return (Point){column->x + (gutter > position.column ? column->width : 0),
                   router->drawing->top + position.line * ROW_HEIGHT + height};
}

static Arrow route_arrow(const Router *router, const PlannedArrow *planned)
{
    Arrow arrow = {.from = &router->drawing->rows.items[planned->from]};
    bool goes_right = planned->start_gutter > router->drawing->positions[planned->from].column;
    Point start = edge_point(router, planned->from, planned->start_gutter, tail_height(goes_right));
    Point end = edge_point(router, planned->to, planned->end_gutter,
                           head_height(arrow.from->arrow, &router->drawing->rows.items[planned->to],
                                       router->drawing->style->grows_up));
    int start_x = lane_position(&router->gutters[planned->start_gutter], planned->start);
    int end_x = lane_position(&router->gutters[planned->end_gutter], planned->end);

    PUSH(router->arena, arrow.route, start);
    PUSH(router->arena, arrow.route, (Point){start_x, start.y});
    if (planned->over) {
        int y = lane_position(&router->channel, planned->over);

        PUSH(router->arena, arrow.route, (Point){start_x, y});
        PUSH(router->arena, arrow.route, (Point){end_x, y});
    }
    PUSH(router->arena, arrow.route, (Point){end_x, end.y});
    PUSH(router->arena, arrow.route, end);
    return arrow;
}

void arrows_route(Arena *arena, Drawing *drawing)
{
    Router router = {
        .arena = arena, .drawing = drawing, .gutters = NEW_ARRAY(arena, Track, drawing->columns.count + 1)};
    PictureRows rows = drawing->rows;

    for (size_t from = 0; from < rows.count; from++) {
        size_t to = *rows.items[from].arrow ? target_row(drawing, &rows.items[from]) : rows.count;

        if (to < rows.count)
            plan_arrow(&router, from, to);
    }
    place_columns(&router);
    for (size_t i = 0; i < router.planned.count; i++)
        PUSH(arena, drawing->arrows, route_arrow(&router, &router.planned.items[i]));
}
