#include "base/number.h"

#include <math.h>
#include <stdio.h>

Numeral numeral_rounded(double value, int digits)
{
    Numeral numeral;

    snprintf(numeral.chars, sizeof numeral.chars, "%.*g", digits, isnan(value) ? fabs(value) : value);
    return numeral;
}
