/* code.h: the nodes of the units that a session has kept. */
#ifndef SESSION_CODE_H
#define SESSION_CODE_H

#include "session/session.h"

/* Puts the settings into the machine, and builds the kept units again if they call for other nodes.
 * With `overrides`, their mode and scope rule also apply to procedures that were declared under others. */
void code_refresh(Session *session, bool overrides);
/* Drops the nodes, so that the next refresh builds them again. */
void code_discard(Session *session);

CompiledUnit *code_build(Session *session, Arena *arena, const CheckedUnit *checked,
                         const CheckOptions *options);
/* Makes the unit's kept names visible. The code must own its arena. */
void code_add(Session *session, const CompiledUnit *compiled);

#endif
