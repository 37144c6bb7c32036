/* activation.h: walking the live records from the newest to the oldest, by their control links. */
#ifndef MACHINE_ACTIVATION_H
#define MACHINE_ACTIVATION_H

#include "machine/machine.h"

typedef struct {
    Cell *record;
    const ProgramPoint *point; /* where its own code stands; this tells its procedure and its open blocks */
    const Detour *detours;     /* those taken while it is the newest record: this one, up to `older` */
    const Detour *older;
} Activation;

/* `site` is where code with the environment `sp` stands now. */
Activation activation_newest(const Machine *machine, const ProgramPoint *point, Cell *sp);
/* False at the program's record. */
bool activation_older(Activation *frame);

static inline const Procedure *activation_procedure(const Activation *frame)
{
    return frame->point->scope->procedure;
}

/* Adds a note for each call and thunk that led here, with repetitions and long chains folded. */
void frames_describe(const Machine *machine, const ProgramPoint *point, Cell *sp, Diag *diag);

#endif
