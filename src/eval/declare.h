/* declare.h: makes the declarations that a unit keeps, and runs none of its text. */
#ifndef EVAL_DECLARE_H
#define EVAL_DECLARE_H

#include "eval/build.h"

/* It must give the array of origin->symbol its bounds and its elements. */
typedef void ArrayMaker(void *context, const EventOrigin *origin);

/* Enters the blocks that stay open after the unit. No bound is evaluated, so `make_array` is asked instead.
 */
void declare_without_running(Arena *arena, Machine *machine, CompiledUnit *unit, ArrayMaker *make_array,
                             void *context);

#endif
