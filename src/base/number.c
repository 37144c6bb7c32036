#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

Numeral numeral_rounded(double value, int digits)
{
    Numeral numeral;

    snprintf(numeral.chars, sizeof numeral.chars, "%.*g", digits, isnan(value) ? fabs(value) : value);
    return numeral;
}

const char *count_read(const char *text, uint64_t *count)
{
    static const char units[] = "KkMmGgTt";
    const char *start = text;

    for (*count = 0; *text >= '0' && *text <= '9'; text++) {
        if (__builtin_mul_overflow(*count, 10, count) || __builtin_add_overflow(*count, *text - '0', count))
            return NULL;
    }
    if (text == start)
        return NULL;

    const char *unit = *text ? strchr(units, *text) : NULL;
    if (!unit)
        return text;
    return __builtin_mul_overflow(*count, UINT64_C(1024) << 10 * ((unit - units) / 2), count) ? NULL
                                                                                              : text + 1;
}
