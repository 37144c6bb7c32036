/* number.h: reals as text. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

typedef struct {
    char chars[40];
} Numeral;

/* As printf's %.{digits}g, for at most 17 digits, but NaN has no sign. */
Numeral numeral_rounded(double value, int digits);

#endif
