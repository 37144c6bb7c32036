/* fold.h: operations on constants, for a checker that needs their value before the run. */
#ifndef PROGRAM_FOLD_H
#define PROGRAM_FOLD_H

#include <stdint.h>

#include "program/vocabulary.h"

/* `order` is negative, zero or positive, as the left operand is less, equal or greater. */
bool relation_holds(Operator op, int order);

/* Computes in 64 bits. For a unary operator, `left` is 0. Returns false if there is no value, as after a
 * division by zero or a signed overflow. Numbers without a sign wrap around, and a shift to the right keeps a
 * sign. */
bool fold_integers(Operator op, bool is_signed, int64_t left, int64_t right, int64_t *value);

#endif
