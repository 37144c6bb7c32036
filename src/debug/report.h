/* report.h: the words for a pause of the stepper. Each function adds whole lines to `out`, and works in its
 * arena. */
#ifndef DEBUG_REPORT_H
#define DEBUG_REPORT_H

#include "debug/stepper.h"

/* "FILE:LINE:COLUMN: stopped in fib", then the source line with a caret. */
void report_pause(Text *out, const Pause *pause, bool colour);
/* The numbered source lines around `line`. The line of `current` has a mark. */
void report_source(Text *out, Span current, size_t line);

#endif
