/* tracer.h: what the parts of the trace share.
 *
 * The trace is an outline. Calls, statements and thunks are its headings, and what happens in them is
 * indented below. A statement or thunk is written only once there is something to put under it, so that most
 * of them take one line, or none. */
#ifndef VIEW_TRACE_TRACER_H
#define VIEW_TRACE_TRACER_H

#include "machine/observer.h"

typedef enum { HEADING_CALL, HEADING_STATEMENT, HEADING_THUNK } HeadingKind;

typedef struct {
    HeadingKind kind;
    union {
        const StopPoint *stop;
        struct {
            const EventOrigin *use;
            const Actual *actual;
        } thunk;
    };
} Heading;

/* A live record. Following control links to name a cell would make a deep recursion's trace quadratic. */
typedef struct {
    Cell *record;
    const Scope *scope; /* the innermost that is open */
    size_t depth;       /* the number of headings up to and with its call */
} TracedCall;

typedef struct {
    Observer observer;
    FILE *stream;
    void (*before_line)(void);
    int write_error;
    Arena lasting;
    Arena scratch; /* cleared after each event */
    VECTOR(Heading) headings;
    size_t written; /* the headings from this one on are still held back */
    VECTOR(TracedCall) activations;
    const EventOrigin *last_search; /* told of in the last line */
} Tracer;

/* trace_outline.c */

/* Writes the headings that were held back, then this line under them. `place` may be NULL. */
void outline_line(Tracer *tracer, const ProgramPoint *place, const char *format, ...) PRINTF_LIKE(3, 4);
/* A line that stands for the innermost heading, which was held back, and says more than it. */
void outline_amend(Tracer *tracer, const char *text);
void outline_open(Tracer *tracer, Heading heading);
/* Closes all headings but the first `depth`. */
void outline_close(Tracer *tracer, size_t depth);
/* The innermost heading if it is a statement that has been held back, or NULL. */
const Heading *outline_held_statement(const Tracer *tracer);
const char *heading_text(Tracer *tracer, const Heading *heading);

/* Opens the heading of a call whose line has just been written. */
void outline_enter(Tracer *tracer, Cell *record, const Scope *scope);
void outline_leave(Tracer *tracer);
/* Closes everything that is newer than the record, and its statement. */
void outline_unwind(Tracer *tracer, const Cell *record);
/* The same for an event between two statements; finds its bearings if the trace has only just begun. */
void outline_resume(Tracer *tracer, const Event *event);

/* trace_names.c */

const char *trace_quote(Tracer *tracer, const ProgramPoint *point);
/* The formal that is used there. */
const char *formal_text(Tracer *tracer, const EventOrigin *use);
/* The cell as code at `site` with the environment `sp` would tell it from others: "a[3]", "i of swap". */
const char *trace_name(Tracer *tracer, const Machine *machine, const ProgramPoint *point, Cell *sp,
                       const Cell *cell);
/* "a[i] → a[3]", or just the second if it repeats the first. */
const char *trace_reach(Tracer *tracer, const char *text, const char *name);
/* "?" if it is unassigned. */
const char *trace_value(Tracer *tracer, const Machine *machine, Type type, const Cell *cell);
const char *trace_owner(const Symbol *symbol);

/* trace_binding.c */

/* How a formal has been bound, read from the cells of a call's new record. */
const char *trace_binding(Tracer *tracer, const Event *call, size_t index);

#endif
