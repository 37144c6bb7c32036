/* recorder.h: an observer that keeps one run as steps, each with its place, its sentences and its picture.
 * recording.js describes what it writes. It needs a session whose settings have `is_probed`. */
#ifndef VIEW_PAGE_RECORDER_H
#define VIEW_PAGE_RECORDER_H

#include <jansson.h>

#include "view/page/stack_log.h"

/* When a run passes one of these limits, the recorder stops and the run continues. Every step visits all the
 * ranges of cells in its records, so the last limit keeps a block with thousands of arrays from taking
 * minutes. */
enum { RECORDED_STEPS = 20000, RECORDED_BYTES = 9000000, RECORDED_EFFORT = 10000000 };

typedef struct Recorder Recorder;
typedef VECTOR(const Source *) Sources;

/* It is told of each event that has been recorded, and may read the log. Embed one at the start of a larger
 * struct. */
typedef struct Follower {
    void (*notice)(struct Follower *follower, const Event *event, const StackLog *log);
} Follower;

/* The recorder lives in `memory`, which must be that of the session that it watches.
 * It matches places to `sources` by name. `follower` may be NULL. */
Recorder *recorder_new(Memory *memory, Sources sources, SnapshotStyle style, Follower *follower);
Observer *recorder_observer(Recorder *recorder);
/* Tells the recorder what the program prints. */
void recorder_print(Recorder *recorder, String bytes);
/* Ends the recording, and gives the run as a value that the caller owns. */
json_t *recorder_finish(Recorder *recorder, Outcome outcome);

#endif
