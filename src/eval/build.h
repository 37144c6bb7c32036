/* build.h: turns a checked unit into nodes for one machine, and runs them. */
#ifndef EVAL_BUILD_H
#define EVAL_BUILD_H

#include "machine/observer.h"
#include "program/checked.h"

typedef struct {
    bool fuses;          /* ignored when the machine is probed */
    bool searches;       /* declarations may be looked up by name at run time */
    bool moves_elements; /* some own array may be resized */
} BuildOptions;

/* A unit that is ready to run. It lives in the builder's arena. */
typedef struct {
    const CheckedUnit *checked;
    struct Routine *main;
    VECTOR(StopPoint *) stops; /* with probes, in the order of the text */
    bool has_declared;         /* the run got past the declarations that are to be kept */
} CompiledUnit;

/* The tree gets probes if the machine is probed, and counts steps if the machine has a limit on them. */
CompiledUnit *build_unit(Arena *arena, Machine *machine, const CheckedUnit *checked, BuildOptions options);

/* Each of these throws the outcome of a run that does not reach its end. */
void run_program(Machine *machine, CompiledUnit *compiled);
void run_entry(Machine *machine, const CompiledUnit *compiled);
/* As if called by the code at `site`, whose environment is `sp`. */
void run_at_breakpoint(Machine *machine, const CompiledUnit *compiled, const ProgramPoint *point, Cell *sp);

#endif
