/* tracer.h: what the parts of the trace share.
 *
 * The trace is an outline. Calls, statements, thunks and collections are its headings, and what happens in
 * them is indented below them. The heading of a statement or a thunk is held back until there is a line to
 * put under it. So most statements take one line, or none. */
#ifndef VIEW_TRACE_TRACER_H
#define VIEW_TRACE_TRACER_H

#include "view/trace/narration.h"

typedef enum { HEADING_CALL, HEADING_STATEMENT, HEADING_THUNK, HEADING_COLLECTION } HeadingKind;

typedef struct {
    HeadingKind kind;
    union {
        const StopPoint *stop;
        struct {
            const EventOrigin *use;
            const ClosureCode *actual;
        } thunk;
    };
} Heading;

/* A live record. The trace keeps its own list of them, because it must find the owner of a cell quickly. If
 * it followed the control links, the trace of a deep recursion would take quadratic time. */
typedef struct {
    Cell *record;
    const Scope *scope; /* the innermost that is open */
    size_t headings;    /* how many are open, counting that of its call */
} TracedCall;

typedef struct {
    Observer observer;
    FILE *stream;
    void (*before_line)(void);
    Channels *channels; /* the trace counts against their limit */
    int write_error;
    bool is_over_limit;
    Arena lasting;
    Arena scratch; /* cleared after each event */
    VECTOR(Heading) headings;
    size_t written; /* the headings from this one on are still held back */
    VECTOR(TracedCall) calls;
    const EventOrigin *last_search; /* the look-up that the last line described */
} Tracer;

/* trace_outline.c */

/* Writes the headings that were held back, then this line under them. `place` may be NULL. */
void outline_line(Tracer *tracer, const ProgramPoint *place, const char *text);
/* Writes this line in place of the innermost heading, which was held back. */
void outline_amend(Tracer *tracer, const char *text);
void outline_open(Tracer *tracer, Heading heading);
/* Closes all headings but the first `depth`. */
void outline_close(Tracer *tracer, size_t depth);
/* The innermost heading if it is a statement that has been held back, or NULL. */
const Heading *outline_held_statement(const Tracer *tracer);

/* Opens the heading of a call whose line has just been written. */
void outline_enter(Tracer *tracer, Cell *record, const Scope *scope);
void outline_leave(Tracer *tracer);
/* Closes the record's present statement, and all newer calls. If it is unknown, that is every call. */
void outline_unwind(Tracer *tracer, const Cell *record);
/* The same for an event between two statements. If the trace knows no calls yet, it reads them from the
 * stack. */
void outline_resume(Tracer *tracer, const Event *event);

/* trace_names.c */

/* A name that tells the cell from all others, for the code where the event happens: "a[3]", "i of swap". */
const char *trace_name(Tracer *tracer, const Event *event, const Cell *cell, const DataType *wanted);

/* trace_binding.c */

/* How a formal has been bound, read from the cells of a call's new record. */
const char *trace_binding(Tracer *tracer, const Event *call, size_t index);

#endif
