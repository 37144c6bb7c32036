#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

Numeral numeral_rounded(double value, int digits)
{
    Numeral numeral;

    snprintf(numeral.chars, sizeof numeral.chars, "%.*g", digits, isnan(value) ? fabs(value) : value);
    return numeral;
}

Numeral numeral_shortest(double value)
{
    Numeral numeral = numeral_rounded(value, 15);

    for (int digits = 16; digits <= 17 && strtod(numeral.chars, NULL) != value; digits++)
        numeral = numeral_rounded(value, digits);
    return numeral;
}
