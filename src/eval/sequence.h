/* sequence.h: the calling sequence and the return sequence, for a record of any scheme.
 *
 * The caller fills the formals and the links back to itself. The callee then sets SP and TOP, and makes its
 * display. Each step is done only if the record has that part. The code that does a step also reports it. */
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
    size_t display_changes, holds;
} ActiveCall;

/* Makes the record, and makes it the newest. `environment` is the record that declares the routine.
 * The caller has set all the fields of `call` except the first and the last two. */
void calling_sequence(ActiveCall *call, Cell *environment);
/* Copies the formals back, and makes the caller's record the newest again. The result stays in its cell. */
void return_sequence(ActiveCall *call);

/* Makes the program's record, at the bottom of the stack. */
void program_sequence(Machine *machine, const Routine *program);

#endif
