/* library.h: reads the files in the folders of --library. The checker parses only those that it needs. */
#ifndef CLI_LIBRARY_H
#define CLI_LIBRARY_H

#include "cli/options.h"

/* Sets the library of the settings. Returns false, with a message, if a folder cannot be read. */
bool library_read(Arena *arena, Options *options);

#endif
