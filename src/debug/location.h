/* location.h: places in a run, as --stack-at and :break name them.
 *
 *     location = {call ">"} place [":" count]          12:3 is the third time that line 12 is reached
 *     place    = [file ":"] line | label | call | "return" call
 *     call     = procedure ["(" actual {"," actual} ")"]
 *
 * The calls before a place must be the newest ones there. Such a chain means its first arrival, unless it has
 * a count. A location holds names and numbers and no nodes, so it stays valid when the program is built
 * again. */
#ifndef DEBUG_LOCATION_H
#define DEBUG_LOCATION_H

#include "eval/build.h"

/* Units that were built with probes. A line number is looked for in this order. */
typedef VECTOR(const CompiledUnit *) UnitList;

typedef enum {
    LOCATION_LINE,
    LOCATION_NAME,   /* a label, or the entry to a procedure */
    LOCATION_CALL,   /* the entry to a procedure that has these actuals */
    LOCATION_RETURN, /* the moment before a procedure returns */
} LocationKind;

typedef struct Location {
    LocationKind kind;
    const char *text;  /* as the user wrote it */
    const char *place; /* the same without the count, such as "12", "fib" or "return f(1)" */
    size_t count;      /* the one arrival that is wanted, or 0 for every arrival */

    size_t line;
    const char *file;     /* NULL means that line of every file */
    const char *found_in; /* the name of the first file that has the line, or NULL */
    bool has_moved;       /* the user's line has no statement, so `line` is the next line that has one */

    const Scope *scope; /* of the first place that was found, or NULL; it lasts only as long as the units */

    const char *name;
    const char *similar_name;     /* if the name is missing: one that the user may mean, or NULL */
    VECTOR(const char *) actuals; /* empty if every call is wanted */

    struct Location *caller; /* in a chain: what stands before the last ">" */

    size_t arrivals; /* in this run */
    Arena *arena;
    VECTOR(struct OpenCall) open_calls;
} Location;

typedef enum {
    LOCATION_FOUND,
    LOCATION_MISSING, /* the units do not have it; the location is usable if a later unit does */
    LOCATION_MALFORMED,
} LocationStatus;

/* The location copies the text into the arena, and later grows there.
 * Unless it is found, `*problem` is a sentence that says why. */
LocationStatus location_read(Location *location, Arena *arena, const char *text, UnitList units,
                             const char **problem);

/* Give it every event of a run. If the run arrives at the place, it counts that and returns true. */
bool location_arrives(Location *location, const Event *event);
/* Call this before another run. */
void location_restart(Location *location);

/* Whether the user asked for the latest arrival. */
static inline bool location_wants_arrival(const Location *location)
{
    return !location->count || location->count == location->arrivals;
}

#endif
