/* svg.h: a snapshot as a drawing with arrows, in as many columns as suit a slide. */
#ifndef VIEW_SVG_H
#define VIEW_SVG_H

#include "view/snapshot.h"

/* Adds one whole SVG document to `out`, and works in its arena. */
void stack_svg(Text *out, const Snapshot *snapshot);

#endif
