/* frames.h: walking the live records from the newest to the oldest, by their control links. */
#ifndef MACHINE_FRAMES_H
#define MACHINE_FRAMES_H

#include "machine/machine.h"

typedef struct {
    Cell *record;
    const Site *site;      /* where its own code stands; this tells its procedure and its open blocks */
    const Detour *detours; /* those taken while it is the newest record: this one, up to `older` */
    const Detour *older;
} Frame;

/* `site` is where code with the environment `sp` stands now. */
Frame frame_newest(const Machine *machine, const Site *site, Cell *sp);
/* False at the program's record. */
bool frame_older(Frame *frame);

static inline const Procedure *frame_procedure(const Frame *frame)
{
    return frame->site->scope->procedure;
}

/* Adds a note for each call and thunk that led here, with repetitions and long chains folded. */
void frames_describe(const Machine *machine, const Site *site, Cell *sp, Diag *diag);

#endif
