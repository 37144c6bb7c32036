/* build.h: turns a checked unit into the plain tree for one machine. */
#ifndef EVAL_BUILD_H
#define EVAL_BUILD_H

#include "machine/observer.h"
#include "program/checked.h"

/* A unit that is ready to run. It lives in the builder's arena. */
typedef struct {
    const CheckedUnit *checked;
    struct Routine *routines;  /* one for each of its procedures, so the first is its main part */
    VECTOR(StopPoint *) stops; /* with probes, in the order of the text */
    bool has_declared;         /* the run got past the declarations that are to be kept */
} CompiledUnit;

/* The tree gets probes if the machine is probed, and counts steps if the machine has a limit on them.
 * The unit's declarations are added to machine->declared. `searches` says that dynamic scope or a macro may
 * look for them by name at run time. */
CompiledUnit *build_unit(Arena *arena, Machine *machine, const CheckedUnit *checked, bool searches);
/* The same without the bodies of its routines. */
CompiledUnit *declare_unit(Arena *arena, Machine *machine, const CheckedUnit *checked, bool searches);

#endif
