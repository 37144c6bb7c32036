/* output_names.h: what the name of an output file says. It chooses a format, and it may be a mistake that
 * would destroy a program. */
#ifndef CLI_OUTPUT_NAMES_H
#define CLI_OUTPUT_NAMES_H

#include "cli/options.h"

/* The format that the suffix names; otherwise text. */
Format format_of_name(Arena *arena, const char *path);
/* "text|json", for a set that has a bit for each Format. */
const char *format_names(Arena *arena, unsigned formats);

/* False, with a message, if -o or --html would write over a program, or names a format that we do not
 * write. */
bool output_names_check(const Options *options);

#endif
