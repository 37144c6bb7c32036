/* sequence.h: the calling sequence and the return sequence, for a record of any scheme.
 *
 * The scheme lists the steps, and says who takes each; see program/steps.h. */
#ifndef EVAL_SEQUENCE_H
#define EVAL_SEQUENCE_H

#include "eval/node.h"

/* A call that has begun and has not returned. */
typedef struct {
    CallFrame frame;
    const Node *node;
    Cell *sp; /* the caller's environment */
    const Routine *routine;
    SearchLink *search_link; /* NULL under static scope */
    LValue *copy_backs;      /* NULL unless the routine copies back: room for one for each formal */
    StackTop registers;      /* SP and TOP, as the steps move them */
    Cell *old_top;
    /* The heights of three stacks at the call. The return cuts each back; a first reading can skip them. */
    size_t display_changes, name_changes, holds;
} ActiveCall;

/* Makes the record, and makes it the newest. `environment` is the record that declares the routine.
 * The caller has set the fields of `call` from `node` to `copy_backs`. */
void calling_sequence(ActiveCall *call, Cell *environment);
/* Copies the formals back, and makes the caller's record the newest again. Returns the cell or the
 * register that holds the result, or NULL. */
const Cell *return_sequence(ActiveCall *call);

/* Makes the program's record, at the bottom of the stack. */
void program_sequence(Machine *machine, const Routine *program);

#endif
