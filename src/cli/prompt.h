/* prompt.h: runs the REPL on the standard streams, with line editing if standard input is a terminal. */
#ifndef CLI_PROMPT_H
#define CLI_PROMPT_H

#include "cli/options.h"

/* The options ask for the REPL if there is no file, or if they have -e, -i or --debug. */
static inline bool prompt_is_wanted(const Options *options)
{
    return !options->files.count || options->entries.count || options->is_interactive || options->debugs;
}

/* Runs the files, whose texts are `inputs`, then each -e, then the entries of standard input.
 * Returns the exit status. */
int prompt_run(Arena *arena, const Options *options, const Input *inputs);

#endif
