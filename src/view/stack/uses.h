/* uses.h: the variables that the code of a procedure names, and where it finds each of them. */
#ifndef VIEW_STACK_USES_H
#define VIEW_STACK_USES_H

#include "program/checked.h"

typedef struct {
    const Symbol *symbol;
    size_t levels; /* how far out its record is; an own variable counts from the program's record */
    size_t order;  /* of its first use */
} VariableUse;

typedef VECTOR(VariableUse) VariableUses;

/* Each variable comes once, in the order of first use. A name that dynamic scope looks up has no fixed place,
 * so it is not among them. The list lives in the arena. */
VariableUses uses_of_procedure(Arena *arena, const Procedure *procedure);

#endif
