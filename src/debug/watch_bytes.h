/* watch_bytes.h: a watch on a variable in a memory of bytes. watch.h tells what each function does. */
#ifndef DEBUG_WATCH_BYTES_H
#define DEBUG_WATCH_BYTES_H

#include "debug/watch.h"

typedef struct ByteWatch ByteWatch;

ByteWatch *byte_watch_new(Arena *arena, const Machine *machine, const Evaluation *variable);
WatchNews byte_watch_notice(ByteWatch *watch, const char *name, const Event *event, Text *out);
bool byte_watch_ends(const ByteWatch *watch, const Event *event);
bool byte_watch_refresh(ByteWatch *watch);

#endif
