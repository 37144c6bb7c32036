/* history.h: the file of what has been typed, which any number of REPLs may use at once.
 * algol60-repl(7) gives its place and format. If it cannot be used, that is said once and is no failure. */
#ifndef REPL_HISTORY_H
#define REPL_HISTORY_H

#include "base/memory.h"

/* Calls `add` for each item, oldest first. */
void history_read(Memory *memory, void (*add)(const char *item));
void history_append(Memory *memory, const char *item);

#endif
