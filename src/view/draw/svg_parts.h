/* svg_parts.h: what every SVG document here is made of. Units are pixels. */
#ifndef VIEW_DRAW_SVG_PARTS_H
#define VIEW_DRAW_SVG_PARTS_H

#include "view/draw/drawing.h"

enum { MARGIN = 14 };

/* One kind of text. The class lets a user's style sheet or script find it. */
typedef struct {
    const char *class_name, *look, *anchor;
    Font font;
} TextStyle;

/* Both stand in a row whose top is at `y`. */
void svg_add_text(Text *out, TextStyle style, int x, int y, const char *words);
void svg_add_box(Text *out, const char *class_name, const char *look, int x, int y, int width);

/* Starts a document with a margin around `size`. What follows is drawn from `above` below its top. */
void svg_open(Text *out, Point size, int above, const char *title);
void svg_close(Text *out);

/* One document that has these documents side by side. */
void svg_side_by_side(Text *out, const String *documents, size_t count);

#endif
