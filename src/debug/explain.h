/* explain.h: how the code at a position reaches a name: its declaration, its record and its address. */
#ifndef DEBUG_EXPLAIN_H
#define DEBUG_EXPLAIN_H

#include "debug/position.h"

/* Adds whole lines to `out`. Returns false if the program declares no such name there.
 * With `access_links`, it also says how many access links lead to the same record. */
bool explain_name(Text *out, const Machine *machine, RunPosition at, const char *name, bool access_links);

/* The part that follows the declaration, in a memory of bytes. */
void explain_bytes(Text *out, const Machine *machine, RunPosition at, const Symbol *symbol);

#endif
