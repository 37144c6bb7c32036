#include "view/draw/svg.h"

#include <string.h>

#include "view/draw/looks.h"
#include "view/draw/svg_parts.h"
#include "view/stack/rows.h"

enum { LEGEND_LINE = 32, SAMPLE_LENGTH = 34, HEAD_LENGTH = 9 };

static void add_row(Text *out, const Drawing *drawing, size_t index)
{
    const PictureRow *row = &drawing->rows.items[index];
    const Column *column = &drawing->columns.items[drawing->positions[index].column];
    const RowLook *look = row_look(row->kind);
    Font font = drawing->font, small = drawing->note_font;
    int y = drawing->top + drawing->positions[index].line * ROW_HEIGHT;
    bool has_address = drawing_has_address(drawing, row);
    int label_x = column->x + (has_address ? column->address_width : 0) + PADDING;
    int value_x = column->x + column->width - (row->count ? column->value_width : 0);
    int mark_width = *row->mark ? font_width(font, row->mark) + PADDING : 0;

    text_format(out, "<g class=\"%s\">", row->kind);
    svg_add_box(out, "band", look->background, column->x, y, column->width);
    if (row->count && column->value_width)
        svg_add_box(out, "box", look->box, value_x, y, column->value_width);
    if (row->count && picture_area(row) != AREA_DISPLAY && drawing->style->blank & GROUP_ADDRESSES)
        svg_add_box(out, "box", look->box, column->x, y, column->address_width);
    if (has_address && (picture_area(row) != AREA_DISPLAY || is_register_address(row->address)))
        svg_add_text(out, (TextStyle){"address", row->count ? LOOK_NOTE : look->label, "end", small},
                     label_x - PADDING, y,
                     address_text(out->arena, drawing->style, row_position(row->address, row->count)));
    svg_add_text(out, (TextStyle){"label", look->label, "start", font}, label_x, y, row->label);
    svg_add_text(out, (TextStyle){"note", LOOK_NOTE, "end", small}, value_x - PADDING - mark_width, y,
                 row->note);
    svg_add_text(out, (TextStyle){"mark", look->mark, "end", font}, value_x - PADDING, y, row->mark);
    svg_add_text(out, (TextStyle){"value", look->value, "middle", font}, value_x + column->value_width / 2, y,
                 row->value);
    if (row->opens_block)
        text_format(out, "<path class=\"rule\" d=\"M%d %dh%d\" " LOOK_RULE "/>", column->x,
                    y + (drawing->style->grows_up && !row->is_placed ? ROW_HEIGHT : 0), column->width);
    text_add(out, "</g>\n");
}

/* The line starts at the head, so that the dashes coincide where arrows share a lane. */
static void add_arrow(Text *out, const char *kind, const Point *points, size_t count)
{
    const ArrowLook *look = arrow_look(kind);
    Point start = points[0], end = points[count - 1];
    int back = points[count - 2].x > end.x ? HEAD_LENGTH : -HEAD_LENGTH;

    text_format(out, "<g class=\"arrow %s\"><path class=\"wire\" d=\"M%d %d", kind, end.x + back, end.y);
    for (size_t i = count - 1; i-- > 0;)
        text_format(out, "L%d %d", points[i].x, points[i].y);
    text_format(out, "\" fill=\"none\" stroke=\"%s\" %s stroke-linejoin=\"round\"/>", look->colour,
                look->stroke);
    text_format(out, "<path class=\"tip\" d=\"M%d %dl%d -4v8z\" fill=\"%s\"/>", end.x, end.y, back,
                look->colour);
    text_format(out, "<circle class=\"tip\" cx=\"%d\" cy=\"%d\" r=\"3\" fill=\"%s\"/></g>\n", start.x,
                start.y, look->colour);
}

static bool has_arrow(const Drawing *drawing, const char *kind)
{
    for (size_t i = 0; i < drawing->arrows.count; i++) {
        if (strcmp(drawing->arrows.items[i].from->arrow, kind) == 0)
            return true;
    }
    return false;
}

static Point farther(Point a, Point b)
{
    return (Point){a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y};
}

/* Draws the key to the arrows from `at`, in one line or in one column. Returns its lower right corner. */
static Point add_key(Text *out, const Drawing *drawing, Point at, bool is_column)
{
    Point corner = {0};

    for (size_t i = 0; i < ARROW_KINDS; i++) {
        KeyEntry entry = picture_key(*drawing->style, i);
        Point sample[] = {{at.x + PADDING, at.y + ROW_HEIGHT / 2},
                          {at.x + PADDING + SAMPLE_LENGTH, at.y + ROW_HEIGHT / 2}};
        int right = sample[1].x + 2 * PADDING + font_width(drawing->font, entry.meaning);

        if (!has_arrow(drawing, entry.arrow))
            continue;
        add_arrow(out, entry.arrow, sample, COUNT_OF(sample));
        svg_add_text(out, (TextStyle){"key", LOOK_TEXT, "start", drawing->font}, sample[1].x + PADDING, at.y,
                     entry.meaning);
        corner = farther(corner, (Point){right, at.y + ROW_HEIGHT});
        at = is_column ? (Point){at.x, at.y + LEGEND_LINE} : (Point){right, at.y};
    }
    return corner;
}

/* A caption has a few phrases. An empty one is left out. */
enum { CAPTION_PHRASES = 3 };

static const char *joined_caption(Arena *arena, const char *const *phrases)
{
    Text line = {.arena = arena};

    for (size_t i = 0; i < CAPTION_PHRASES; i++)
        text_format(&line, "%s%s", line.length && *phrases[i] ? " · " : "", phrases[i]);
    return text_chars(&line);
}

/* The caption and the key. `above` is the room that they take above the rows. */
typedef struct {
    Text svg;
    int above;
    Point size; /* of the whole picture */
} Legend;

static void add_caption(Legend *legend, const Drawing *drawing, Point at, const char *words)
{
    svg_add_text(&legend->svg, (TextStyle){"caption", LOOK_TEXT LOOK_BOLD, "start", drawing->font}, at.x,
                 at.y, words);
    legend->size = farther(legend->size, (Point){at.x + font_width(drawing->font, words), at.y + ROW_HEIGHT});
}

static Legend legend_above_and_below(Arena *arena, const Drawing *drawing, const char *const *phrases)
{
    Legend legend = {{.arena = arena}, LEGEND_LINE, {drawing->width, drawing->height}};
    Point key = {0, drawing->height + LEGEND_LINE - ROW_HEIGHT};

    add_caption(&legend, drawing, (Point){0, -LEGEND_LINE}, joined_caption(arena, phrases));
    legend.size = farther(legend.size, add_key(&legend.svg, drawing, key, false));
    legend.size.y += legend.above;
    return legend;
}

static Legend legend_beside(Arena *arena, const Drawing *drawing, const char *const *phrases)
{
    Legend legend = {{.arena = arena}, 0, {drawing->width, drawing->height}};
    Point at = {drawing->width + 2 * MARGIN, drawing->top};

    for (size_t i = 0; i < CAPTION_PHRASES; i++) {
        add_caption(&legend, drawing, at, phrases[i]);
        at.y += *phrases[i] ? LEGEND_LINE : 0;
    }
    legend.size = farther(legend.size, add_key(&legend.svg, drawing, at, true));
    return legend;
}

/* A short figure is tall and narrow. It comes out larger on a slide if its legend stands beside it, unless
 * other figures stand there. */
static void add_document(Text *out, const Drawing *drawing, const char *const *phrases, bool is_narrow)
{
    Legend legend = legend_above_and_below(out->arena, drawing, phrases);
    Legend beside = legend_beside(out->arena, drawing, phrases);

    if (drawing->style->show && !is_narrow && fits_slide_better(beside.size, legend.size))
        legend = beside;

    svg_open(out, legend.size, legend.above, joined_caption(out->arena, phrases));
    for (size_t i = 0; i < drawing->rows.count; i++)
        add_row(out, drawing, i);
    for (size_t i = 0; i < drawing->arrows.count; i++) {
        const Arrow *arrow = &drawing->arrows.items[i];

        add_arrow(out, arrow->from->arrow, arrow->route.items, arrow->route.count);
    }
    text_format(out, "%s\n", text_chars(&legend.svg));
    svg_close(out);
}

static const char *without_folder(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? slash + 1 : path;
}

void stack_svg(Text *out, const Snapshot *snapshot, const char *variant, bool is_narrow)
{
    Arena *arena = out->arena;
    Drawing drawing = drawing_for_slide(arena, picture_rows(arena, snapshot), &snapshot->style, true);
    const char *phrases[CAPTION_PHRASES] = {
        arena_format(arena, "%s:%zu", without_folder(snapshot->file), snapshot->line), variant ? variant : "",
        snapshot_registers(arena, snapshot, " · ")};

    add_document(out, &drawing, phrases, is_narrow);
}

void layout_svg(Text *out, const CheckedUnit *checked, const SnapshotStyle *style)
{
    const Source *source = checked->main->span.source;
    Drawing drawing =
        drawing_for_slide(out->arena, picture_layout_rows(out->arena, checked, style), style, false);
    const char *phrases[CAPTION_PHRASES] = {source ? without_folder(source->name) : "", "", ""};

    add_document(out, &drawing, phrases, false);
}
