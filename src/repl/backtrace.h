/* backtrace.h: where a run stands, and the calls and thunks that led there.
 * Each function adds whole lines to `out`, and works in its arena. */
#ifndef REPL_BACKTRACE_H
#define REPL_BACKTRACE_H

#include "machine/machine.h"

/* "FILE:LINE:COLUMN: reason", then the source line with a caret. */
void backtrace_place(Text *out, const ProgramPoint *point, const char *reason, bool colour);
/* A line for each live record and running thunk, newest first. A long chain loses its middle. */
void backtrace_chain(Text *out, const Machine *machine, const ProgramPoint *point, Cell *sp);

#endif
