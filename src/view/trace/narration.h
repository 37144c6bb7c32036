/* narration.h: the sentences in which the page tells what a step did. */
#ifndef VIEW_TRACE_NARRATION_H
#define VIEW_TRACE_NARRATION_H

#include "machine/observer.h"
#include "program/checked.h"

/* Each sentence lives in the arena. */

/* What has just happened. NULL for a stop, at which nothing has. */
const char *narrate_event(Arena *arena, const Event *event);
const char *narrate_output(Arena *arena, String printed);
/* For a stop that was reached with nothing else to tell. */
const char *narrate_arrival(Arena *arena, const StopPoint *stop);
/* How the test of an if statement came out, given the next stop in its record. NULL if that does not tell. */
const char *narrate_test(Arena *arena, const CheckedStmt *branch, const StopPoint *next);
/* What running the `end` of this block does. */
const char *narrate_leaving(Arena *arena, const Scope *block);

#endif
