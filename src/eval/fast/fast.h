/* fast.h: a second tree for the same program, which does the same work in fewer and larger steps.
 *
 * It is built from the checked tree, for the default scheme and static scope. It writes the same records as
 * the plain tree, so a run may pass from one tree to the other at any call, thunk or expression. Whatever it
 * does not serve runs on plain nodes. Read form.h for the nodes, and then translator.h for the way to them.
 * C differs in one way: it keeps most scalars in registers, and not in their bytes; see bytes.h. */
#ifndef EVAL_FAST_FAST_H
#define EVAL_FAST_FAST_H

#include "eval/build.h"

typedef struct {
    bool is_open;   /* the unit is an entry at the prompt, or is kept for such entries */
    bool uses_heap; /* this unit or another one of the session does */
    Text *listing;  /* if it is not NULL, it gets a line for each version and each node */
} FastOptions;

/* From now on the unit's routines run on the fast tree. The machine must have no probes, must not count
 * references, and must stop at every fault. */
void fast_build(Arena *arena, Machine *machine, CompiledUnit *unit, FastOptions options);

#endif
