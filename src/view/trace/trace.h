/* trace.h: an observer that tells, line by line as it happens and in the program's own words, of each call,
 * binding, thunk, assignment, copy-back, block, array, look-up, jump and return.
 * It sees nothing unless the session's settings have `is_probed`. */
#ifndef VIEW_TRACE_TRACE_H
#define VIEW_TRACE_TRACE_H

#include "machine/observer.h"

/* The trace lives in `heap`, which must be that of the session it is added to, and goes when that does.
 * NULL if there is no memory. `before_line`, if any, is called before each line, so that whoever shares the
 * stream can finish theirs. A failed write ends the run as a fault. One trace may watch many requests. */
Observer *trace_new(Memory *memory, FILE *stream, void (*before_line)(void));

#endif
