/* layout_view.h: the records of procedures as they are fixed before the run.
 * Each function adds whole lines to `out`, and works in its arena. */
#ifndef VIEW_STACK_LAYOUT_VIEW_H
#define VIEW_STACK_LAYOUT_VIEW_H

#include "program/checked.h"
#include "view/labels.h"

void layout_procedure_text(Text *out, const Procedure *procedure, Language language);
/* Every procedure of the unit, then its own variables. */
void layout_text(Text *out, const CheckedUnit *checked, Language language);
void layout_json(Text *out, const CheckedUnit *checked);

#endif
