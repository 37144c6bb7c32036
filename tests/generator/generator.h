/* generator.h: random ALGOL 60 programs that pass the checker. A seed gives the same program everywhere. */
#ifndef GENERATOR_GENERATOR_H
#define GENERATOR_GENERATOR_H

#include "base/text.h"

/* The program may fault, and now and then one of its for statements is endless. It reads no input. */
const char *generate_program(Arena *arena, uint64_t seed, bool has_objects);

#endif
