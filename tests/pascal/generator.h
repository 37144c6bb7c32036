/* generator.h: random Pascal programs that pass the checker. A seed gives the same program everywhere. */
#ifndef PASCAL_GENERATOR_H
#define PASCAL_GENERATOR_H

#include "base/text.h"

/* The program ends, perhaps in a fault, and reads no input. Its functions change nothing, so its output does
 * not depend on the order in which operands are evaluated. */
const char *generate_pascal(Arena *arena, uint64_t seed);

#endif
