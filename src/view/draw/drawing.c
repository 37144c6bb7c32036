#include "view/draw/drawing.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "view/draw/arrows.h"

enum {
    LEAST_LINES = 24, /* a picture of this height fits a slide as it is */
    WHOLE_LINES = 40, /* a record of this height is never split */
    SLIDE_WIDTH = 16,
    SLIDE_HEIGHT = 9,
    LEAST_VALUE_WIDTH = 48,
    ANSWER_WIDTH = 96, /* a worksheet leaves at least this room for a value */
    USUAL_GUTTER = 60,
};

static int larger(int a, int b)
{
    return a > b ? a : b;
}

int font_width(Font font, const char *text)
{
    return (int)string_width(string_of(text)) * font.letter_width;
}

static int padded_width(Font font, const char *text)
{
    return *text ? font_width(font, text) + PADDING : 0;
}

bool drawing_has_address(const Drawing *drawing, const PictureRow *row)
{
    return row->count || (drawing->is_short_figure && picture_area(row) == AREA_STACK &&
                          !is_byte_position(row->address) && strcmp(row->kind, "gap") != 0);
}

static Column measure_column(const Drawing *drawing, size_t first, size_t end, int least_value_width)
{
    Column column = {.first = first, .end = end, .value_width = least_value_width};
    int middle_width = 0;

    for (const PictureRow *row = drawing->rows.items + first; row < drawing->rows.items + end; row++) {
        int words = PADDING + padded_width(drawing->font, row->label) +
                    padded_width(drawing->note_font, row->note) + padded_width(drawing->font, row->mark);
        int digits = drawing->style->blank & GROUP_ADDRESSES ? 4
                     : is_byte_position(row->address)
                         ? snprintf(NULL, 0, "0x%" PRIx32, position_byte(row->address))
                         : snprintf(NULL, 0, "%" PRId64, area_address(row->address)) +
                               (picture_area(row) == AREA_HEAP);

        if (!drawing_has_address(drawing, row)) {
            column.width = larger(column.width, words);
            continue;
        }
        middle_width = larger(middle_width, words - (row->count ? 0 : least_value_width));
        column.address_width =
            larger(column.address_width, digits * drawing->note_font.letter_width + PADDING);
        if (*row->value)
            column.value_width =
                larger(column.value_width, PADDING + padded_width(drawing->font, row->value));
    }
    column.width = larger(column.width, column.address_width + middle_width + column.value_width);
    return column;
}

/* A gap belongs to the record after it, and a subheading to the record before it.
 * A block of the heap counts as a record. */
static bool starts_record(PictureRows rows, size_t index)
{
    if (index < rows.count && picture_area(&rows.items[index]) == AREA_HEAP && rows.items[index].opens_block)
        return rows.items[index - 1].count;
    return index == rows.count ||
           (!rows.items[index].count && strcmp(rows.items[index].kind, "subheading") != 0 &&
            strcmp(rows.items[index - 1].kind, "gap") != 0);
}

/* A column takes as many whole records as fit. If no record fits, the column grows or the record is split.
 * The display, the heap and its upper half each start a new column. */
static size_t column_end(PictureRows rows, size_t first, size_t lines)
{
    size_t end = 0;

    for (size_t i = first + 1; i <= rows.count && (i - first <= lines || (!end && i - first <= WHOLE_LINES));
         i++) {
        if (i < rows.count && picture_area(&rows.items[i]) != AREA_STACK &&
            strcmp(rows.items[i].kind, "heading") == 0)
            return i;
        if (starts_record(rows, i))
            end = i;
    }
    return end ? end : first + lines;
}

static int64_t slide_size(Point size)
{
    int64_t by_width = (int64_t)size.x * SLIDE_HEIGHT, by_height = (int64_t)size.y * SLIDE_WIDTH;

    return by_width > by_height ? by_width : by_height;
}

bool fits_slide_better(Point size, Point other)
{
    return slide_size(size) < slide_size(other);
}

/* The size of the drawing if its columns have so many lines. The gutters are a guess. */
static Point estimate_size(const Drawing *drawing, size_t lines, int least_value_width)
{
    Point size = {0};

    for (size_t first = 0, end; first < drawing->rows.count; first = end) {
        end = column_end(drawing->rows, first, lines);
        size.x += measure_column(drawing, first, end, least_value_width).width + USUAL_GUTTER;
        size.y = larger(size.y, (int)(end - first) * ROW_HEIGHT);
    }
    return size;
}

static size_t best_lines(const Drawing *drawing, int least_value_width)
{
    size_t best = LEAST_LINES;
    Point best_size = estimate_size(drawing, best, least_value_width);

    for (size_t lines = LEAST_LINES; lines <= drawing->rows.count; lines += lines / LEAST_LINES) {
        Point size = estimate_size(drawing, lines, least_value_width);

        if (!fits_slide_better(best_size, size)) {
            best = lines;
            best_size = size;
        }
    }
    return best;
}

/* Makes a column grow upward from `line`. A heading waits until the rows that belong to it are placed, so
 * that it stands above them. */
static void turn_column(Drawing *drawing, const Column *column, int line)
{
    const size_t none = column->end;
    size_t heading = none, subheading = none;

    for (size_t i = column->first; i <= column->end; i++) {
        if (i < column->end && drawing->rows.items[i].count) {
            drawing->positions[i].line = line--;
            continue;
        }
        if (subheading != none)
            drawing->positions[subheading].line = line--;
        subheading = i < column->end && strcmp(drawing->rows.items[i].kind, "subheading") == 0 ? i : none;
        if (subheading != none)
            continue;
        if (heading != none)
            drawing->positions[heading].line = line--;
        heading = i;
    }
}

static void fill_columns(Arena *arena, Drawing *drawing, size_t lines, int least_value_width)
{
    int height = 0;

    for (size_t first = 0, end; first < drawing->rows.count; first = end) {
        end = column_end(drawing->rows, first, lines);
        for (size_t i = first; i < end; i++)
            drawing->positions[i] = (GridPosition){drawing->columns.count, (int)(i - first)};
        PUSH(arena, drawing->columns, measure_column(drawing, first, end, least_value_width));
        height = larger(height, (int)(end - first));
    }
    for (size_t i = 0; drawing->style->grows_up && i < drawing->columns.count; i++)
        turn_column(drawing, &drawing->columns.items[i], height - 1);
}

/* The rows of a graph have their places already, and those of one column do not follow each other. */
static void fill_graph_columns(Arena *arena, Drawing *drawing, int least_value_width)
{
    for (size_t placed = 0; placed < drawing->rows.count;) {
        Drawing part = *drawing;

        part.rows = (PictureRows){0};
        for (size_t i = 0; i < drawing->rows.count; i++) {
            const PictureRow *row = &drawing->rows.items[i];

            if ((size_t)row->column == drawing->columns.count) {
                drawing->positions[i] = (GridPosition){drawing->columns.count, row->line};
                PUSH(arena, part.rows, *row);
            }
        }
        PUSH(arena, drawing->columns,
             part.rows.count ? measure_column(&part, 0, part.rows.count, least_value_width) : (Column){0});
        placed += part.rows.count;
    }
}

Drawing drawing_for_slide(Arena *arena, PictureRows rows, const SnapshotStyle *style, bool has_values)
{
    int least_value_width = !has_values ? 0 : style->blank ? ANSWER_WIDTH : LEAST_VALUE_WIDTH;
    Drawing drawing = {.style = style,
                       .font = style->show ? (Font){"18", 11} : (Font){"14.5", 9},
                       .note_font = style->show ? (Font){"16", 10} : (Font){"11.5", 7},
                       .is_short_figure = style->show && has_values,
                       .rows = rows,
                       .positions = NEW_ARRAY(arena, GridPosition, rows.count)};

    if (!rows.count || rows.items->is_placed)
        fill_graph_columns(arena, &drawing, least_value_width);
    else
        fill_columns(arena, &drawing,
                     drawing.is_short_figure ? rows.count : best_lines(&drawing, least_value_width),
                     least_value_width);
    arrows_route(arena, &drawing);
    return drawing;
}
