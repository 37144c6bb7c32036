/* declarations.h: which of the kept declarations use which. */
#ifndef SESSION_DECLARATIONS_H
#define SESSION_DECLARATIONS_H

#include "session/session.h"

typedef VECTOR(const Procedure *) ProcedureList;

/* Fills in code->declarations for a unit, before the code gets the unit and its names. */
void declarations_add(KeptCode *code, const CheckedUnit *unit);
/* Adds a note for each name that the newest unit hides, if a visible declaration still uses the old one. */
void note_hidden_names(const KeptCode *code, const Request *request, Diags *diags);
/* The kept procedures that a new unit may call, directly or not, and then all of its own. */
ProcedureList procedures_reached(Arena *arena, const KeptCode *code, const CheckedUnit *unit);

#endif
