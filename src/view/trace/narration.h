/* narration.h: the one place that puts the events of a run into words.
 *
 * An event has a short line for the trace: "return from f with 7". It may also have a full sentence for the
 * page, which gives addresses too. If it has no full sentence, the short line serves
 * everyone. So a new kind of event needs one function and one row in the table in narration.c. */
#ifndef VIEW_TRACE_NARRATION_H
#define VIEW_TRACE_NARRATION_H

#include "base/memory.h"
#include "machine/map.h"
#include "machine/marks.h"
#include "machine/observer.h"
#include "program/checked.h"

/* For full sentences, only the arena is needed. Every text lives in it. */
typedef struct Narrator {
    Arena *arena;
    bool is_short;
    /* What to call the event's cell. Without this function, a cell is called "a[3] (cell 17)". */
    const char *(*cell_name)(const struct Narrator *narrator, const Event *event);
    void *context;

    /* The trace knows more about some events than the event itself tells. */
    const char *statement;      /* of a store: the assignment, if the line is to quote it */
    size_t calls_left;          /* of a jump: how many calls it ends, */
    const char *procedure_left; /* and the newest of them */
} Narrator;

/* What has just happened. NULL if there is nothing to say, as at a stop. */
const char *narrate_event(const Narrator *narrator, const Event *event);

/* The debugger shows the place itself, so of a return or a thunk it tells only the result. May be NULL. */
const char *narrate_for_debugger(Arena *arena, const Event *event);
/* The sentence for EVENT_STEP; narrate_event calls it. */
const char *narrate_sequence_step(Arena *arena, const Event *event);
/* The same for EVENT_HEAP. */
const char *narrate_heap_step(const Narrator *narrator, const Event *event);

/* The rest are full sentences for what a run does between events. */

const char *narrate_start(void);
const char *narrate_ending(Outcome outcome);
const char *narrate_output(Arena *arena, String printed);
/* For a stop that has nothing else to tell. */
const char *narrate_arrival(Arena *arena, const StopPoint *stop);
/* The result of an if statement's test, judged by the next stop in its record. NULL if that does not show it.
 */
const char *narrate_test(Arena *arena, const CheckedStmt *branch, const StopPoint *next);
/* What happens after this stop, which is at the end of a block. */
const char *narrate_leaving(Arena *arena, const Event *stop);

/* Parts of sentences, which the trace uses too. */

/* The program's text at that point, on one line. */
const char *quoted_text(Arena *arena, const ProgramPoint *point);
/* The name of the formal that is used there. */
const char *used_formal(Arena *arena, const EventOrigin *use);
/* "a[i] → a[3]", or only the name if it repeats the text. */
const char *text_and_name(Arena *arena, const char *text, const char *name);
/* The code of the closure or the string that a formal holds, or NULL. */
const ClosureCode *formal_code(const Machine *machine, const CellRange *formal);
/* The name of the procedure, or "the program". */
const char *procedure_title(const Procedure *procedure);

/* The DataType of the event's value and of its cell, or NULL. */
static inline const DataType *event_datatype(const Event *event)
{
    return event->kind == EVENT_THUNK_END ? event->thunk.code->datatype : event->datatype;
}

/* In narration_storage.c. `returns` is the sentence about the return itself. */
const char *narrate_call_in_heap(const Narrator *narrator, const Event *event);
const char *narrate_kept_record(const Narrator *narrator, const Event *event, const char *returns);
const char *narrate_collected(const Narrator *narrator, const Event *event);
const char *narrate_save(const Narrator *narrator, const Event *event);
const char *narrate_restore(const Narrator *narrator, const Event *event);

#endif
