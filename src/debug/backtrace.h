/* backtrace.h: the calls and thunks that led to a position. */
#ifndef DEBUG_BACKTRACE_H
#define DEBUG_BACKTRACE_H

#include "debug/position.h"
#include "machine/call_chain.h"

/* Adds a line for each live record and running thunk, newest first. A long chain loses its middle. */
void backtrace_text(Text *out, const Machine *machine, RunPosition at);
/* One of those lines. */
void backtrace_line(Text *out, const Machine *machine, const ChainEntry *entry, size_t index);

#endif
