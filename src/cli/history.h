/* history.h: the file of the entries that were typed. Any number of REPLs may use it at once.
 * algol60-repl(7) gives its place and format. If the file cannot be used, one warning says so. */
#ifndef CLI_HISTORY_H
#define CLI_HISTORY_H

#include "base/memory.h"

/* Calls `add` for each item, oldest first. */
void history_read(Memory *memory, void (*add)(const char *item));
void history_append(Memory *memory, const char *item);

#endif
