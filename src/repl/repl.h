/* repl.h: the prompt, and the debugger that is part of it. algol60-repl(7) is their manual. */
#ifndef REPL_REPL_H
#define REPL_REPL_H

#include "cli/options.h"

/* Whether the options call for repl_run: there is no file, or there is -e, -i or --debug. */
static inline bool repl_is_wanted(const Options *options)
{
    return !options->files.count || options->entries.count || options->is_interactive || options->debugs;
}

/* Runs the files, whose texts are `inputs`, then each -e, then the entries of standard input.
 * Of the views it serves --trace (with -o), --labels and --links. Returns the exit status. */
int repl_run(Arena *arena, const Options *options, const Input *inputs);

#endif
