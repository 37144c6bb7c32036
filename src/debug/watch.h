/* watch.h: notices when a variable changes.
 *
 * A watch has the variable's cells, and not its name. It compares them with a copy. So it sees a change by
 * any means: through a formal, through a reference, or by a standard procedure. */
#ifndef DEBUG_WATCH_H
#define DEBUG_WATCH_H

#include "debug/evaluate.h"

/* The cells are compared at every assignment, so there cannot be many. */
enum { WATCH_LIMIT = 1000 };

typedef struct Watch Watch;

typedef enum { WATCH_SAME, WATCH_CHANGED, WATCH_GONE } WatchNews;

/* How many cells the evaluated variable has; 0 if it is no variable. */
size_t watch_size(const Evaluation *variable);
/* `stop` is NULL between runs. The watch lives and grows in the arena. */
Watch *watch_new(Arena *arena, const Machine *machine, const char *name, const Evaluation *variable,
                 const RunPosition *stop);
const char *watch_name(const Watch *watch);

/* Give it every event of a run. It reports a change only at an event at which an entry can run.
 * It then adds a sentence such as "i changed from 1 to 2" to `out`. */
WatchNews watch_notice(Watch *watch, const Event *event, Text *out);
/* Whether the variable ends with this event. */
bool watch_ends(const Watch *watch, const Event *event);
/* Takes the present values, after code that the watch could not see. False if the variable is gone. */
bool watch_refresh(Watch *watch);
/* Whether the variable is still there after a run, when the stack ends at `top`. */
bool watch_outlasts_run(Watch *watch, const Cell *top);

#endif
