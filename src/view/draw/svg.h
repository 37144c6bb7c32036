/* svg.h: a snapshot as a drawing with arrows, in as many columns as suit a slide. */
#ifndef VIEW_DRAW_SVG_H
#define VIEW_DRAW_SVG_H

#include "view/stack/snapshot.h"

/* Adds one whole SVG document to `out`, and works in its arena. */
void stack_svg(Text *out, const Snapshot *snapshot);

#endif
