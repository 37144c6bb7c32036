/* recording.h: runs a program, and gives all that the stepper shows as one JSON value. The page of --html
 * holds this value, and a browser can hand it to the stepper directly. recording.js describes its fields. */
#ifndef VIEW_PAGE_RECORDING_H
#define VIEW_PAGE_RECORDING_H

#include <jansson.h>

#include "session/compare.h"
#include "view/page/recorder.h"

/* If the request has variants, it records a run for each, and the outcome is that of compare_runs. If not, it
 * records one run on the frontend's host, and the outcome is that run's.
 * `follower` may be NULL. The caller owns `*recording`, which is NULL if nothing ran. */
Outcome recording_make(Arena *arena, const CompareRequest *request, SnapshotStyle style, Follower *follower,
                       json_t **recording);

#endif
