/* activation.h: walking the live records from the newest to the oldest.
 *
 * A record does not name its procedure. The walk knows where the code of each record stands: for the newest
 * record the caller says so, and for an older one the return address does. That point gives the procedure.
 *
 *     record of Q  | old SP | return address |    Q's point is given by whoever starts the walk
 *                       |          |
 *                       v          '--> a call in P's text, so the record below is P's
 *     record of P  | old SP | return address |
 *
 * If a thunk made the call, the return address lies in the text of that thunk, which may belong to any
 * procedure. The point of the record below is then the use of the formal, which the thunk's frame remembers.
 */
#ifndef MACHINE_ACTIVATION_H
#define MACHINE_ACTIVATION_H

#include "machine/record.h"

typedef struct {
    Cell *record;
    const ProgramPoint *point; /* where its own code stands; this tells its procedure and its open blocks */
    const ProgramPoint *innermost; /* the same, but inside any call that is evaluating its actuals */
    /* The auxiliary frames that were opened while it was the newest record: from `frames` up to `older`. */
    const AuxFrame *frames, *older;
    const CallFrame *call; /* NULL on a stack; elsewhere a record may have no control link */
} Activation;

/* `point` is where code with the environment `sp` stands now. */
Activation activation_newest(const Machine *machine, const ProgramPoint *point, Cell *sp);
/* Steps to the caller. Returns false, and changes nothing, at the program's record. */
bool activation_older(Activation *activation);
/* How many activations are older. It takes a step for each. */
size_t activation_depth(Activation activation);

static inline const Procedure *activation_procedure(const Activation *activation)
{
    return activation->point->scope->procedure;
}

static inline Cell *activation_first(const Activation *activation)
{
    return activation->record + activation_procedure(activation)->first;
}

/* The last cell that the activation uses, with its arrays and pending calls. `newer` is the first cell of the
 * activation that it called, or NULL if it is the newest. */
Cell *activation_top(const Machine *machine, const Activation *activation, const Cell *newer);
/* SP and TOP. They belong to the newest activation, except between the steps of a call or of a return. */
StackTop activation_registers(const Machine *machine, const Activation *newest);

#endif
