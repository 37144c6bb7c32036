/* breakpoints.h: a numbered list of the locations at which a run is to pause. */
#ifndef DEBUG_BREAKPOINTS_H
#define DEBUG_BREAKPOINTS_H

#include "debug/location.h"

typedef struct {
    size_t number;
    Location location;
} Breakpoint;

/* An empty list is (Breakpoints){.arena.memory = memory}. It must not move once it has a breakpoint. */
typedef struct {
    Arena arena;
    VECTOR(Breakpoint) list;
    size_t last_number;
} Breakpoints;

/* Adds a breakpoint, writes a line about it to `out` and returns NULL; or returns what is wrong.
 * With `may_come_later`, it accepts a location that the units do not have. */
const char *breakpoints_add(Breakpoints *breakpoints, const char *text, UnitList units, bool may_come_later,
                            Text *out);
/* False if no breakpoint has the number. */
bool breakpoints_delete(Breakpoints *breakpoints, size_t number);
void breakpoints_describe(const Breakpoints *breakpoints, Text *out);

/* Give it every event of a run. It returns the breakpoint that the run has reached, or NULL. */
const Breakpoint *breakpoints_reached(Breakpoints *breakpoints, const Event *event);
/* Call this before another run. */
void breakpoints_restart(Breakpoints *breakpoints);

#endif
