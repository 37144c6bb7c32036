/* generator.h: random C programs. A seed gives the same program everywhere. */
#ifndef C_GENERATOR_H
#define C_GENERATOR_H

#include "base/text.h"

/* The program ends and reads no input. Nothing in it is undefined or depends on the order of evaluation, so
 * any compiler with the same sizes gives the same output. */
const char *generate_c(Arena *arena, uint64_t seed);

#endif
