/* number.h: numbers as text. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include <stdint.h>

typedef struct {
    char chars[40];
} Numeral;

/* As printf's %.{digits}g, for at most 17 digits, but NaN has no sign. */
Numeral numeral_rounded(double value, int digits);

/* Reads a count or a size, such as "500" or "64K". K is 1024, and each of M, G and T is 1024 times more.
 * Returns the text after it, or NULL if there is no number or it is too large. */
const char *count_read(const char *text, uint64_t *count);

#endif
