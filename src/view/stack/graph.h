/* graph.h: the heap as a graph of objects (--show=graph).
 *
 * The roots stand in the first column. An object stands one column after the first object that a search by
 * breadth finds it from, so a tree looks like a tree. A long chain turns back, to stay on the page:
 *
 *     [list] -> [1] -> [2] -> [3] -> [4] -> [5] -.
 *                             [8] <- [7] <- [6] <' */
#ifndef VIEW_STACK_GRAPH_H
#define VIEW_STACK_GRAPH_H

#include "view/stack/picture.h"

/* The rows of the objects and of the roots, each with its place. They stay in order of address. */
PictureRows graph_rows(Arena *arena, PictureRows picture, const SnapshotStyle *style);
/* A line for each record and each object of those rows. */
void graph_text(Text *out, PictureRows graph);

#endif
