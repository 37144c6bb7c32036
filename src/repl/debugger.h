/* debugger.h: an observer that stops a run and takes entries there, until a command lets it go on. */
#ifndef REPL_DEBUGGER_H
#define REPL_DEBUGGER_H

#include "repl/breakpoints.h"

struct Repl;

/* Where a run stands still: code at `site`, with the environment `sp`. */
typedef struct {
    const ProgramPoint *point;
    Cell *sp;
} Halt;

typedef enum {
    PACE_CONTINUE, /* up to a breakpoint */
    PACE_STEP,     /* to the next statement or thunk */
    PACE_NEXT,     /* to the next statement that is not in a newer record */
    PACE_FINISH,   /* until the procedure or thunk ends */
} Pace;

typedef struct {
    Observer observer;
    struct Repl *repl;
    Arena arena; /* for what is kept of the last fault */
    Breakpoints breakpoints;
    const CompiledUnit *compiled; /* the one that is running */
    const Halt *stop;             /* NULL unless the run stands still */

    Pace pace;
    const Cell *record;  /* the newest when the pace was set, */
    const Detour *thunk; /* and the thunk that ran on top of it, if any */
    size_t due;          /* a breakpoint on a label or procedure, waiting for its statement */
    Pace repeats;        /* what an empty line does */
    bool has_stopped;    /* in this run */
    bool resumes;        /* a command has ended the stop */
    bool is_detached;    /* there are no more commands to be had */
    bool has_abandoned;  /* the run was ended at a stop */
    bool is_at_fault;

    bool stops_at_fault;
    bool is_whole_program;                 /* nothing can be declared after it */
    const char *fault_where, *fault_stack; /* what :where and :stack said at the last fault, or NULL */
} Debugger;

/* Forgets everything. It then has to be added to the REPL's session. */
void debugger_reset(Debugger *debugger, struct Repl *repl);
bool debugger_needs_probes(const Debugger *debugger);
/* The next statement that runs is stopped at. */
void debugger_arm(Debugger *debugger);
/* Only at a stop. */
void debugger_resume(Debugger *debugger, Pace pace);
/* After each run. Returns its outcome, but one that was abandoned has not failed. */
Outcome debugger_end_run(Debugger *debugger, Outcome outcome);
void debugger_forget_fault(Debugger *debugger);

#endif
