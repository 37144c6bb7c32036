/* stack_json.h: a snapshot for other programs to read. algol60-stack(7) lists the fields. */
#ifndef VIEW_STACK_STACK_JSON_H
#define VIEW_STACK_STACK_JSON_H

#include <jansson.h>

#include "view/stack/snapshot.h"

/* JSON folds only what is too long for any reader. Of the user's choices it takes --show and --blank. */
SnapshotStyle stack_json_style(SnapshotStyle chosen);

/* Adds one line. `place` is where the snapshot was asked for, and `time` counts arrivals there from 1.
 * `variant` names the run in a comparison, and is otherwise NULL. */
void stack_json(Text *out, const Snapshot *snapshot, const char *place, size_t time, const char *variant);

json_t *free_list_json(Chunks chunks);

#endif
