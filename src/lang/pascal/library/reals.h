/* reals.h: a real number as Free Pascal writes it. */
#ifndef PASCAL_LIBRARY_REALS_H
#define PASCAL_LIBRARY_REALS_H

#include "base/text.h"

/* Every real has 64 bits here. Its type still decides how many digits are written. */
typedef enum { PASCAL_SINGLE, PASCAL_DOUBLE, PASCAL_EXTENDED } PascalPrecision;

enum { PASCAL_NO_WIDTH = -32767, PASCAL_LONGEST_REAL = 255 };

typedef struct {
    char chars[PASCAL_LONGEST_REAL + 1];
} PascalNumeral;

/* With `places` below 0 it has an exponent, and as many digits as fit in `width`. It is not padded. */
PascalNumeral pascal_real_numeral(double value, PascalPrecision precision, int64_t width, int64_t places);

#endif
