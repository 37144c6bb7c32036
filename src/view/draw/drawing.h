/* drawing.h: where the rows of a picture stand, and how its arrows run between them. Units are pixels.
 *
 * The rows fill columns. No arrow crosses a cell, because arrows run only in the gutters beside the columns
 * and in the channel above them. Each of these tracks has as many lanes as it needs.
 *
 *          +-------- channel --------+
 *          |  [ row ]    [ row ]     |
 *          +->[ row ]    [ row ]o----+
 *      gutter 0     gutter 1     gutter 2
 *
 * Arrows of one kind that reach a cell from the same side share a lane. */
#ifndef VIEW_DRAW_DRAWING_H
#define VIEW_DRAW_DRAWING_H

#include "view/stack/picture.h"

enum { ROW_HEIGHT = 22, PADDING = 7 };

/* A size of type, and the width that one terminal column of text has in it. */
typedef struct {
    const char *size;
    int letter_width;
} Font;

typedef struct {
    size_t first, end; /* its rows */
    int x, width;
    int address_width, value_width; /* a layout has no values, so its value_width is 0 */
} Column;

/* The place of one row. Line 0 is at the top of the page. */
typedef struct {
    size_t column;
    int line;
} GridPosition;

typedef struct {
    int x, y;
} Point;

typedef VECTOR(Point) Route;

/* An arrow runs from the edge of one row, by right angles, to the edge of another. */
typedef struct {
    const PictureRow *from;
    Route route;
} Arrow;

typedef struct {
    const SnapshotStyle *style;
    bool is_short_figure; /* the stack under --show */
    Font font, note_font;
    PictureRows rows;
    GridPosition *positions; /* one for each row */
    VECTOR(Column) columns;
    VECTOR(Arrow) arrows;
    int top; /* of the columns */
    int width, height;
} Drawing;

/* A whole picture gets the number of columns that shows it largest on a 16:9 slide.
 * Under --show it has one column, and larger type. The result lives in the arena. */
Drawing drawing_for_slide(Arena *arena, PictureRows rows, const SnapshotStyle *style, bool has_values);

/* A short figure may lack the first cell of a record, so there a heading has an address too. */
bool drawing_has_address(const Drawing *drawing, const PictureRow *row);
int font_width(Font font, const char *text);
/* Whether a picture of the first size can be shown larger on a slide than one of the second. */
bool fits_slide_better(Point size, Point other);

#endif
