/* trace.h: an observer that writes a line for each event as it happens, in the program's own words.
 * It sees nothing unless the session's settings have `is_probed`. */
#ifndef VIEW_TRACE_TRACE_H
#define VIEW_TRACE_TRACE_H

#include "machine/observer.h"

/* The trace lives in `memory`, which is the session's, or else memory that cannot fail. `before_line` may be
 * NULL. It is called before each line, so that the program can end a line that it has begun on the same
 * stream. A failed write ends the run as a fault. One trace can watch many requests. */
Observer *trace_new(Memory *memory, FILE *stream, void (*before_line)(void));
/* Call it when the trace has missed events, because it was switched off. It forgets the calls that it knew.
 */
void trace_restart(Observer *trace);

#endif
