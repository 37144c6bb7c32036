/* frames.h: what the interpreter keeps on the C stack, beside the records on the ALGOL stack.
 *
 * A thunk's frame
 *
 * An actual that is called by name is not evaluated at the call. The formal gets a thunk: the code of the
 * actual, and the caller's record as its environment. Each use of the formal runs that code. Say that P calls
 * Q(f(i)), and Q uses its formal:
 *
 *         | record of f |  <- must go here
 *         +-------------+
 *         | record of Q |  <- frame.record; frame.top is its last cell
 *         +-------------+
 *         | record of P |  <- sp, while the thunk f(i) runs
 *
 * The thunk needs P's names, so it runs with P's record as `sp`. But P's TOP is too low for the call of f:
 * the record of f would overwrite the record of Q. So the use of the formal opens a frame that remembers the
 * real top, and calls go there until the frame is closed. A switch element runs in the same way.
 *
 * A pending call
 *
 * In Q(1, f(2)), the first formal of Q is filled before f is called, and must not be overwritten either. So a
 * call also opens a frame while it evaluates its actuals, and raises the frame's top over each filled formal.
 *
 * Both kinds are auxiliary frames: they have no record of their own. They form one chain, newest first. */
#ifndef MACHINE_FRAMES_H
#define MACHINE_FRAMES_H

#include "machine/cell.h"

/* Where a fault or an event comes from. */
typedef struct {
    Machine *machine;
    const ProgramPoint *point;
    const Symbol *symbol; /* the name that the code uses, if any */
} EventOrigin;

/* The registers SP and TOP: the newest record, and the last cell in use. */
typedef struct {
    Cell *record, *top;
} StackTop;

/* A record that its caller is still filling. */
typedef struct {
    const Procedure *procedure; /* NULL if the cells only gather the new bounds of an own array */
    /* The SP of the new record. Under static storage the formals are first gathered elsewhere, because a
     * later actual may call the same procedure. */
    Cell *cells;
    const Cell *environment; /* the record that declares the procedure */
    size_t formals_filled;
    const StackTop *registers; /* as the steps of the call have left them */
    /* These two are kept only while the machine tells steps. */
    unsigned parts_filled; /* a bit for each RecordPart */
    size_t entries_filled; /* of the display */
} PendingCall;

typedef struct AuxFrame {
    const struct AuxFrame *outer;
    Cell *record;              /* the newest record */
    Cell *top;                 /* the last cell in use */
    const EventOrigin *origin; /* the code that opened the frame, */
    Cell *sp;                  /* and the environment of that code */
    Closure thunk;             /* in a thunk's frame; otherwise its code is NULL */
    const PendingCall *call;   /* in the frame of a pending call; otherwise NULL */
    uint64_t serial;           /* of a thunk's frame, if the program has macros */
} AuxFrame;

/* The registers SP and TOP of one activation. Only the plain tree makes these frames. The fast tree needs
 * none, because it runs only the default scheme, where both registers are kept in cells. */
typedef struct CallFrame {
    struct CallFrame *caller;
    Cell *record;
    Cell *top; /* used only if the record has no TOP cell */
    const Procedure *procedure;
    size_t depth;
    const StackTop *returning; /* while the steps of its return are told: the registers as they are now */
} CallFrame;

#endif
