/* pictures.h: --stack-at, an observer that writes a picture of the stack at each place asked for. */
#ifndef CLI_PICTURES_H
#define CLI_PICTURES_H

#include "cli/options.h"

typedef struct Pictures Pictures;

/* The arena must be on the heap of the session that runs `image`. NULL, with a message, if one of the
 * options' places is not in the program. */
Pictures *pictures_new(Arena *arena, const Options *options, const CompiledUnit *compiled, FILE *stream);
Observer *pictures_observer(Pictures *pictures);
/* After the run, notes what was asked for but not drawn. */
void pictures_finish(const Pictures *pictures);

#endif
