/* drawing.h: where the bands of a picture stand, and how its arrows run between them. Units are pixels.
 *
 * Bands fill columns. Arrows run in lanes, in the gutters beside the columns and in a channel above them all,
 * so none crosses a cell. Those of one kind that reach a cell from one side merge into one wire. */
#ifndef VIEW_DRAW_DRAWING_H
#define VIEW_DRAW_DRAWING_H

#include "view/stack/picture.h"

enum {
    BAND_HEIGHT = 22,
    PADDING = 7,
    LETTER_WIDTH = 9, /* of a terminal column of text, at the sizes in page/picture.css */
    NOTE_LETTER_WIDTH = 7,
};

typedef struct {
    size_t first, end; /* its bands */
    int x, width;
    int address_width, value_width;
} Column;

typedef struct {
    int x, y;
} Point;

typedef VECTOR(Point) Route;

/* The arrow of one band: from the edge of that band, by right angles, to the edge of another. */
typedef struct {
    const Band *from;
    Route route;
} Arrow;

typedef struct {
    Bands bands;
    VECTOR(Column) columns;
    VECTOR(Arrow) arrows;
    int top; /* of the columns */
    int width, height;
} Drawing;

/* Chooses the number of columns that shows the bands largest on a slide. The result lives in the arena. */
Drawing drawing_for_slide(Arena *arena, Bands bands);

#endif
