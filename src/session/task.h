/* task.h: one request on its way: compile, build, run, keep, and send the messages.
 * Every way of running in session.c is task_begin, some work that may throw, and task_end. */
#ifndef SESSION_TASK_H
#define SESSION_TASK_H

#include "session/compile.h"

typedef struct {
    /* The caller sets these, and leaves the rest zero. */
    Session *session;
    const Request *request;
    void (*work)(void *context); /* what is to be done on the machine's stack */
    void *context;
    bool is_undone; /* nothing is kept, and every procedure runs under the current mode and scope rule */
    const ProgramPoint *point; /* at a breakpoint: where the run stands, */
    Cell *sp;                  /* and in which environment */

    Arena sources, syntax, code,
        messages; /* they are cleared at the end, unless the session has taken them over */
    Diags diags, *outer_diags;
    Compilation compilation;
    CompiledUnit *compiled;
    Outcome outcome;
    bool must_repeat; /* nothing has run, because the kept code must first be built again */

    /* What a unit that is not kept must leave as it was. */
    bool must_forget;
    bool leaves_records; /* see task_end */
    size_t name_changes;
    Declarations declared;
    uint64_t spans_stored;
} Task;

void task_begin(Task *task);
/* Compiles and runs the request of the Task that `context` points to. */
void task_perform(void *context);
/* `thrown` is what the work threw, or OUTCOME_DONE. Returns the outcome of the whole task. */
Outcome task_end(Task *task, Outcome thrown);

#endif
