/* history.h: the file of what has been typed, which any number of REPLs may use at once.
 * algol60-repl(7) gives its place and format. If it cannot be used, that is said once and is no failure. */
#ifndef CLI_REPL_HISTORY_H
#define CLI_REPL_HISTORY_H

#include "base/heap.h"

/* Calls `add` for each item, oldest first. */
void history_read(Heap *heap, void (*add)(const char *item));
void history_append(Heap *heap, const char *item);

#endif
