/* mending.h: the two halves of ":edit NAME".
 *
 * A new declaration only hides the old one, and static scope leaves each caller with the old one. So the
 * callers are declared again too, from their own text. Their variables then take over the old values. */
#ifndef REPL_MENDING_H
#define REPL_MENDING_H

#include "repl/commands.h"

/* mend.c */

/* The kept declaration that is visible by this name, or NULL. Blanks in the name do not count. */
const Symbol *declaration_named(Arena *arena, const Scope *scope, const char *name);
/* `id` is that of such a declaration. */
Outcome mend_declaration(const CommandArgs *args, uint32_t id);

/* carry_values.c */

/* The old symbols have been declared again. This gives the new ones their values, also to the own variables
 * inside them, and gives the objects of an old class the new class. It adds to `lost` the name of each
 * variable whose value does not fit any more. It runs on the machine's stack. */
void carry_values(Session *session, SymbolList old, Text *lost);
/* Whether both have the same name, and their objects the same cells and dispatch table. */
bool class_may_replace(const Class *now, const Class *old);

#endif
