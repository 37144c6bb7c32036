/* report.h: the words for a pause of the stepper. Each function adds whole lines to `out`, and works in its
 * arena. */
#ifndef DEBUG_REPORT_H
#define DEBUG_REPORT_H

#include "debug/stepper.h"

/* "FILE:LINE:COLUMN: stopped in fib", then the source line with a caret. */
void report_pause(Text *out, const Pause *pause, bool colour);
/* Only that source line and caret. */
void report_excerpt(Text *out, Span span, bool colour);
/* Numbered source lines: those around `line`, or those of the text. The line of `current` has a mark. */
void report_source(Text *out, const Source *source, size_t line, Span current);
void report_text(Text *out, Span text, Span current);

#endif
