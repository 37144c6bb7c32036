/* breakpoints.h: the places at which the debugger stops. They are kept by name and line, not by node,
 * because the code is built again whenever the settings change. */
#ifndef REPL_BREAKPOINTS_H
#define REPL_BREAKPOINTS_H

#include "eval/build.h"

typedef struct {
    size_t number;
    const char *name; /* of a procedure or label; NULL for a line */
    const char *file; /* NULL for that line of any text */
    size_t line;
    size_t only, visits; /* if `only` is not 0, that visit of each run alone is stopped at */
} Breakpoint;

/* An empty set is (Breakpoints){.arena.heap = heap}. */
typedef struct {
    Arena arena;
    VECTOR(Breakpoint) list;
    size_t last_number;
} Breakpoints;

/* Code with probes, in the order in which a bare line number is looked for. */
typedef VECTOR(const CompiledUnit *) Images;

/* `place` is LINE, FILE:LINE or NAME, then perhaps :VISIT. Says in `out` what was set, or complains and
 * returns false. With `may_come_later`, a place that is not in the images is accepted. */
bool breakpoints_add(Breakpoints *breakpoints, const char *place, Images units, bool may_come_later,
                     Text *out);
bool breakpoints_delete(Breakpoints *breakpoints, size_t number);
void breakpoints_describe(const Breakpoints *breakpoints, Text *out);

/* Each counts a visit, and returns the number of a breakpoint to stop for, or 0. */
size_t breakpoints_pass_line(Breakpoints *breakpoints, const StopPoint *stop);
size_t breakpoints_pass_name(Breakpoints *breakpoints, const char *name);
void breakpoints_restart(Breakpoints *breakpoints);

#endif
