/* observer.h: the events that a run reports to those who watch it. A tree without probes reports only faults.
 */
#ifndef MACHINE_OBSERVER_H
#define MACHINE_OBSERVER_H

#include "machine/machine.h"
#include "program/steps.h"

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
    bool stands_for_line; /* a run that is to stop "at line N" stops here */
} StopPoint;

/* A step of a call or of a return that has just been taken. The addresses are those that pictures show. */
typedef struct {
    SequenceStep step;
    int64_t cell; /* the first one that it wrote or read, */
    size_t count; /* and how many, or 0; for STEP_FOLLOW_LINKS, the number of links */
    /* What it stored; the address from which it copied a display; or the record that the links led to. */
    int64_t value;
    int64_t sp, top; /* after the step */
} TakenStep;

/* One step of the heap's work. Each is reported after it has been taken. */
typedef enum {
    HEAP_NEW,          /* the block holds a new object, whose body is still to run */
    HEAP_DISPOSE,      /* `dispose` has freed the block */
    HEAP_UNREFERENCED, /* its count was 0, so it has been freed */
    HEAP_GROW,         /* the heap now has `size` cells */
    /* The steps of a collection. Between the first and the last, a reference may be out of date. */
    HEAP_COLLECT, /* it starts, with `size` cells in blocks */
    HEAP_ROOT,    /* `cell`, which belongs to `root`, refers to the block */
    HEAP_MARK,    /* the block has been marked */
    HEAP_KEEP,    /* the sweep has kept the block, and has taken its mark off */
    HEAP_SWEEP,   /* the block had no mark, so it has been freed */
    HEAP_PLAN,    /* compaction has decided that the block will go to `to` */
    HEAP_MOVE,    /* the block has been moved or copied to `to` */
    HEAP_SCAN,    /* Cheney's `scan` has come to the block */
    HEAP_FORWARD, /* `cell` referred to the block, and now refers to `to`; it is in `root`, or in an object */
    HEAP_ABANDON, /* the scan is over, and the block has not been copied */
    HEAP_COLLECTED, /* it has ended, and has freed `size` cells */
} HeapStepKind;

typedef struct {
    HeapStepKind kind;
    HeapAddress block, to;
    uint32_t size;      /* of the block, if there is one */
    const Class *class; /* of its object; NULL for HEAP_FORWARD */
    const Cell *cell;
    const struct Root *root;
} HeapStep;

typedef enum {
    EVENT_STOP,      /* stop */
    EVENT_CALL,      /* procedure, actuals; sp is the new record, complete, with the body still to run */
    EVENT_RETURN,    /* procedure; sp is its record */
    EVENT_BLOCK,     /* the origin's scope has been entered */
    EVENT_ARRAY,     /* symbol, and its dope vector in cell */
    EVENT_THUNK,     /* thunk is about to run for symbol; its frame is open */
    EVENT_THUNK_END, /* thunk, symbol, value (no type if only the address was wanted), cell (if a variable) */
    EVENT_STORE,     /* value went into cell */
    EVENT_COPY_BACK, /* symbol's value went into cell; for an array, cell is the actual's dope vector */
    EVENT_FOUND,     /* a dynamic look-up found symbol, in the record `cell` */
    EVENT_CAPTURED,  /* a macro's name was captured by symbol, in the record `cell` */
    EVENT_JUMP,      /* to the label symbol, in the record `cell` */
    /* step; procedure is the callee, or NULL if the links lead to the name symbol; symbol may also be a
     * formal. Only a machine that `tells_steps` reports these. */
    EVENT_STEP,
    EVENT_COLLECTED, /* a record of procedure has been freed; cell was its first */
    EVENT_SAVE,      /* cell has saved the value of symbol, which is NULL if the static cell was not in use */
    EVENT_RESTORE,   /* the static cell `cell` has the value of symbol again */
    EVENT_HEAP,      /* heap_step */
    EVENT_FAULT,     /* fault; the stack is still as it was */
} EventKind;

typedef struct {
    EventKind kind;
    const EventOrigin *origin;
    Cell *sp;
    const StopPoint *stop;
    const Procedure *procedure;
    const ClosureCode *const *actuals;
    const TakenStep *step;
    const HeapStep *heap_step;
    const Symbol *symbol;
    Closure thunk;
    Value value;
    const DataType *datatype; /* of a store or a copy-back, if it has one; the value is then in `cell` */
    Cell *cell;
    const struct EventBytes *bytes; /* in a memory of bytes, in place of the last three; see bytes/events.h */
    const Diag *fault;
} Event;

/* Embed one at the start of a larger struct. It may throw to end the run. */
typedef struct Observer {
    void (*notice)(struct Observer *observer, const Event *event);
    struct Observer *next;
} Observer;

/* The debugger may run an entry at any event. At most events the interpreter has a reference or an address
 * that is not a root, so that entry must not make, free or move an object. */
static inline void machine_tell(const Event *event)
{
    Machine *machine = event->origin->machine;
    bool was_frozen = machine->registers.heap_is_frozen;

    if (event->kind != EVENT_STOP && event->kind != EVENT_CALL && event->kind != EVENT_RETURN &&
        event->kind != EVENT_FAULT)
        machine->registers.heap_is_frozen = true;
    for (Observer *observer = machine->observers; observer; observer = observer->next)
        observer->notice(observer, event);
    machine->registers.heap_is_frozen = was_frozen;
}

#endif
