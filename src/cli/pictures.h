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

typedef VECTOR(String) PictureList;

/* The pictures of a comparison of records are not written one by one, but side by side after the last run. */
bool pictures_stand_side_by_side(const Options *options);
/* Those of one run, as copies in the arena. */
PictureList pictures_kept(Arena *arena, const Pictures *pictures);
/* Writes the first pictures of all runs as one, then the second ones, and so on. False, with a message, if it
 * fails. */
bool pictures_write_side_by_side(Arena *arena, const Options *options, const PictureList *runs, size_t count,
                                 FILE *stream);

void pictures_write_layout(Arena *arena, const Options *options, const CheckedUnit *checked, FILE *stream);

#endif
