/* stepper.h: an observer that decides where a run pauses.
 *
 * A pause is a call of the client's function, made from inside the run. While that function runs, the stack
 * stands still and the client may look at it. The run goes on when the function returns. Before it returns,
 * the client chooses the next pause with stepper_resume. The run needs probes. */
#ifndef DEBUG_STEPPER_H
#define DEBUG_STEPPER_H

#include "debug/breakpoints.h"
#include "debug/position.h"

typedef enum {
    STEP_CONTINUE, /* only a breakpoint pauses the run */
    STEP_INTO,     /* to the next statement or thunk */
    STEP_OVER,     /* to the next statement that is not in a deeper call */
    STEP_OUT,      /* to the end of this procedure or thunk */
} StepMode;

typedef enum {
    PAUSE_AT_STATEMENT,
    PAUSE_AT_BREAKPOINT,
    PAUSE_AT_WATCHPOINT,
    PAUSE_IN_THUNK,
    PAUSE_AFTER_CALL,
    PAUSE_AFTER_THUNK,
} PauseReason;

typedef struct {
    PauseReason reason;
    RunPosition at;
    size_t breakpoint;    /* its number, for a breakpoint or watchpoint */
    const Symbol *formal; /* for PAUSE_IN_THUNK */
} Pause;

typedef struct {
    /* It may throw to the session's memory, which ends the run. */
    void (*pause)(void *context, const Pause *pause);
    /* A procedure or thunk that the user follows has ended (EVENT_RETURN, EVENT_THUNK_END), or a step of a
     * calling sequence was made (EVENT_STEP). */
    void (*result)(void *context, const Event *event);
    /* Asked before each statement: whether the user wants a pause now. */
    bool (*wants_pause)(void *context);
    BreakpointClient breakpoints;
    void *context;
} StepperClient;

typedef struct {
    Observer observer;
    StepperClient client;
    Breakpoints breakpoints;
    Arena scratch;
    bool is_detached; /* the rest of this run has no pauses */

    StepMode mode;
    size_t depth;          /* of the newest call when the mode was chosen */
    const AuxFrame *thunk; /* the thunk that ran on top of that call, or NULL */
    size_t pending;        /* a breakpoint on a label or procedure, which waits for the first statement */
} Stepper;

/* The caller then adds `observer` to a session, and finally clears the arena of the breakpoints. */
void stepper_init(Stepper *stepper, Memory *memory, StepperClient client);
/* Whether the next run can pause at all. Set `mode` to STEP_INTO to pause at its first statement. */
bool stepper_may_pause(const Stepper *stepper);
/* Only during a pause at that position. A step over or out is for the call with the number `frame`, where the
 * newest is 0. */
void stepper_resume(Stepper *stepper, const Machine *machine, RunPosition at, size_t frame, StepMode mode);
/* Call this after each run, when the stack ends at `top`. It leaves `mode` alone. */
void stepper_end_run(Stepper *stepper, const Cell *top);

#endif
