/* quadruples.h: the option --quadruples. */
#ifndef CLI_QUADRUPLES_H
#define CLI_QUADRUPLES_H

#include <stdio.h>

#include "cli/options.h"

/* If the program has no listing, this says why and returns false. */
bool quadruples_write(Arena *arena, const Options *options, const CheckedUnit *unit, FILE *stream);

#endif
