/* arrows.h: routes the arrows of a drawing, by the rules in drawing.h. */
#ifndef VIEW_DRAW_ARROWS_H
#define VIEW_DRAW_ARROWS_H

#include "view/draw/drawing.h"

/* The rows must have their positions, and the columns their widths.
 * This moves the columns apart to make room for the lanes, and sets the size of the drawing. */
void arrows_route(Arena *arena, Drawing *drawing);

#endif
