/* pictures.h: writes the pictures of --stack-at and --layout. */
#ifndef CLI_PICTURES_H
#define CLI_PICTURES_H

#include "cli/options.h"

typedef struct Pictures Pictures;

/* The arena must use the memory of the session that runs `compiled`. `variant` names the run in a comparison,
 * and is otherwise NULL. Returns NULL, with a message, if one of the places is not in the program. */
Pictures *pictures_new(Arena *arena, const Options *options, const CompiledUnit *compiled, FILE *stream,
                       const char *variant);
Observer *pictures_observer(Pictures *pictures);
/* Call it after the run. It prints a note on the files that were written, and on what was not drawn. */
void pictures_finish(const Pictures *pictures);

void pictures_write_layout(Arena *arena, const Options *options, const CheckedUnit *checked, FILE *stream);

#endif
