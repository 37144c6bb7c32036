/* observer.h: what a run tells those who watch it. Only faults are told without probes in the tree. */
#ifndef MACHINE_OBSERVER_H
#define MACHINE_OBSERVER_H

#include "machine/machine.h"

typedef enum {
    STOP_STATEMENT,
    STOP_BLOCK,  /* before a block is entered */
    STOP_ARRAYS, /* before the bounds of an array declaration are evaluated */
    STOP_LABEL,
    STOP_REPEAT, /* a for statement comes round again */
    STOP_END,    /* the end of a block or compound statement */
} StopKind;

/* A point between statements at which the stack can be looked at. */
typedef struct {
    StopKind kind;
    const ProgramPoint *point;
    const struct CheckedStmt
        *stmt; /* the statement that it stands before or ends; NULL at a label or array */
    const Symbol *label;
    size_t line;
    bool stands_for_line; /* it is where a run stops "at line N" */
} StopPoint;

typedef enum {
    EVENT_STOP,      /* stop */
    EVENT_CALL,      /* procedure, actuals; sp is the new record, complete, with the body still to run */
    EVENT_RETURN,    /* procedure; sp is its record */
    EVENT_BLOCK,     /* the origin's scope has been entered */
    EVENT_ARRAY,     /* symbol, and its dope vector in cell */
    EVENT_THUNK,     /* thunk is about to run for symbol; the detour has been taken */
    EVENT_THUNK_END, /* thunk, symbol, value (no type if only the address was wanted), cell (if a variable) */
    EVENT_STORE,     /* value went into cell */
    EVENT_COPY_BACK, /* symbol's value went into cell; for an array, cell is the actual's dope vector */
    EVENT_FOUND,     /* a dynamic look-up found symbol, in the record `cell` */
    EVENT_CAPTURED,  /* a macro's name was captured by symbol, in the record `cell` */
    EVENT_JUMP,      /* to the label symbol, in the record `cell` */
    EVENT_FAULT,     /* fault; the stack is still as it was */
} EventKind;

typedef struct {
    EventKind kind;
    const EventOrigin *origin;
    Cell *sp;
    const StopPoint *stop;
    const Procedure *procedure;
    const Actual *const *actuals;
    const Symbol *symbol;
    Closure thunk;
    Value value;
    Cell *cell;
    const Diag *fault;
} Event;

/* Embed one at the start of a larger struct. It may throw to end the run. */
typedef struct Observer {
    void (*notice)(struct Observer *observer, const Event *event);
    struct Observer *next;
} Observer;

static inline void machine_tell(const Event *event)
{
    for (Observer *observer = event->origin->machine->observers; observer; observer = observer->next)
        observer->notice(observer, event);
}

#endif
