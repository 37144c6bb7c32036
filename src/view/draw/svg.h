/* svg.h: drawings for slides and print. Each function adds one whole SVG document to `out`, and uses its
 * arena. */
#ifndef VIEW_DRAW_SVG_H
#define VIEW_DRAW_SVG_H

#include "program/checked.h"
#include "view/stack/snapshot.h"
#include "view/trace/call_tree.h"

/* `variant` names the run in a comparison, and is otherwise NULL. `is_narrow` leaves room for others beside
 * it. */
void stack_svg(Text *out, const Snapshot *snapshot, const char *variant, bool is_narrow);
void layout_svg(Text *out, const CheckedUnit *checked, const SnapshotStyle *style);
void call_tree_svg(Text *out, const CallTree *tree);

#endif
