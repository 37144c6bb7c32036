/* stack_text.h: a snapshot as a table for a terminal, from the bottom of the stack to the top. */
#ifndef VIEW_STACK_STACK_TEXT_H
#define VIEW_STACK_STACK_TEXT_H

#include "view/stack/snapshot.h"

/* Adds whole lines to `out`, and works in its arena. The caller says where the run stands. */
void stack_text(Text *out, const Snapshot *snapshot);
/* Each panel is a text of whole lines. */
void text_side_by_side(Text *out, String left, String right);

#endif
