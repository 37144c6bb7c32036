/* breakpoints.h: a numbered list of the places, and of the changes of variables, at which a run is to pause.
 */
#ifndef DEBUG_BREAKPOINTS_H
#define DEBUG_BREAKPOINTS_H

#include "debug/location.h"
#include "debug/watch.h"

typedef struct {
    size_t number;
    Location location;
    Watch *watch;          /* of a watchpoint, which has no location */
    const char *condition; /* NULL if it has none */
} Breakpoint;

typedef struct {
    bool (*holds)(void *context, const Breakpoint *breakpoint, RunPosition at); /* its condition */
    void (*tell)(void *context, const char *lines);
    void *context;
} BreakpointClient;

/* An empty list has only `client` and the arena's memory. It must not move once it has a breakpoint. */
typedef struct {
    BreakpointClient client;
    Arena arena;
    VECTOR(Breakpoint) list;
    size_t last_number;
} Breakpoints;

/* These two add to the list, and write a line about that to `out`. `condition` may be NULL.
 * The first returns NULL, or what is wrong. With `may_come_later`, it accepts a place that the units lack. */
const char *breakpoints_add(Breakpoints *breakpoints, const char *place, const char *condition,
                            UnitList units, bool may_come_later, Text *out);
void breakpoints_add_watch(Breakpoints *breakpoints, Watch *watch, const char *condition, Text *out);
/* NULL if no breakpoint has the number. */
Breakpoint *breakpoints_find(Breakpoints *breakpoints, size_t number);
void breakpoints_delete(Breakpoints *breakpoints, Breakpoint *breakpoint);
void breakpoints_describe(const Breakpoints *breakpoints, Text *out);

/* Give these two every event of a run. The first returns the breakpoint that the run has reached, or NULL.
 * The second tells the client of each change, and returns the number of a watchpoint that has one, or 0. */
const Breakpoint *breakpoints_reached(Breakpoints *breakpoints, const Event *event);
size_t breakpoints_watch(Breakpoints *breakpoints, const Event *event);
/* Call this before a run starts or goes on. What the user has changed meanwhile is no news. */
void breakpoints_refresh(Breakpoints *breakpoints);
/* Call this after a run, when the stack ends at `top`. */
void breakpoints_end_run(Breakpoints *breakpoints, const Cell *top);

#endif
