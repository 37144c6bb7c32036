/* layout_view.h: --layout as text and as JSON. Each function adds whole lines to `out`, and uses its arena.
 */
#ifndef VIEW_STACK_LAYOUT_VIEW_H
#define VIEW_STACK_LAYOUT_VIEW_H

#include "program/checked.h"
#include "view/style.h"

void layout_procedure_text(Text *out, const Procedure *procedure, const SnapshotStyle *style);
void layout_class_text(Text *out, const Class *class, const SnapshotStyle *style);
/* Every procedure and class of the unit, and its own variables. */
void layout_text(Text *out, const CheckedUnit *checked, const SnapshotStyle *style);
void layout_json(Text *out, const CheckedUnit *checked, const SnapshotStyle *style);

#endif
