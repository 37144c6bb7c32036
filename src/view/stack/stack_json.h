/* stack_json.h: a snapshot for other programs to read. algol60-stack(7) lists the fields. */
#ifndef VIEW_STACK_STACK_JSON_H
#define VIEW_STACK_STACK_JSON_H

#include "view/stack/snapshot.h"

/* Folds only what is too long for any reader, and keeps every entry of the display. */
SnapshotStyle stack_json_style(void);

/* Adds one line. `place` is where the snapshot was asked for, and `time` counts arrivals there from 1. */
void stack_json(Text *out, const Snapshot *snapshot, const char *place, size_t time);

#endif
