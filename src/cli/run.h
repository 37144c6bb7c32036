/* run.h: one run of the files, with the views that watch it: --layout, --stack-at, --calls and --trace. */
#ifndef CLI_RUN_H
#define CLI_RUN_H

#include "cli/options.h"

/* The views go to `stream`. Every outcome but DONE and STOPPED comes with a message. `status` is set to the
 * exit status, which the program may choose. */
Outcome run_files(Arena *arena, const Options *options, const Input *inputs, FILE *stream, int *status);

#endif
