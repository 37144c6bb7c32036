#include "lang/pascal/library/reals.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 21, MOST_PLACES = 216 };

static const struct {
    int digits, exponent_digits;
} formats[] = {[PASCAL_SINGLE] = {10, 2}, [PASCAL_DOUBLE] = {17, 3}, [PASCAL_EXTENDED] = {MOST_DIGITS, 4}};

/* The number 0.d1 d2 … times 10 to the power `point`. */
typedef struct {
    char digits[MOST_DIGITS + 1];
    int count, point;
} Decimal;

static Decimal decimal_of(double size, int count)
{
    Decimal decimal = {.count = count};
    char printed[MOST_DIGITS + 16];

    snprintf(printed, sizeof printed, "%.*e", count - 1, size);
    decimal.digits[0] = printed[0];
    memcpy(decimal.digits + 1, printed + 2, (size_t)count - 1);
    decimal.point = (int)strtol(strchr(printed, 'e') + 1, NULL, 10) + 1;
    while (decimal.count > 1 && decimal.digits[decimal.count - 1] == '0')
        decimal.count--;
    return decimal;
}

static char digit_at(const Decimal *decimal, int index)
{
    return index >= 0 && index < decimal->count ? decimal->digits[index] : '0';
}

/* A half is rounded up. So is …4999…, which is how a half such as 1.005 lies in binary. */
static void round_to(Decimal *decimal, int count)
{
    if (count >= decimal->count)
        return;

    int nines = count + 1;
    while (digit_at(decimal, nines) == '9')
        nines++;

    bool is_nearly_half = digit_at(decimal, count) == '4' && count < decimal->count - 3 &&
                          nines >= decimal->count - 2 && decimal->digits[decimal->count - 2] >= '8';
    bool goes_up = digit_at(decimal, count) >= '5' || is_nearly_half;

    while (goes_up && count > 0 && decimal->digits[count - 1] == '9')
        count--;
    decimal->count = count;
    if (goes_up && count > 0)
        decimal->digits[count - 1]++;
    else if (goes_up)
        *decimal = (Decimal){"1", 1, decimal->point + 1};
}

/* Returns false if the number is too long for this form. */
static bool fixed_form(PascalNumeral *numeral, bool is_negative, Decimal decimal, int places)
{
    char *next = numeral->chars;

    round_to(&decimal, decimal.point + places);

    int whole = decimal.point > 0 ? decimal.point : 1;
    if (is_negative + whole + (places ? 1 + places : 0) > PASCAL_LONGEST_REAL)
        return false;
    if (is_negative)
        *next++ = '-';
    for (int i = decimal.point - whole; i < decimal.point + places; i++) {
        if (i == decimal.point)
            *next++ = '.';
        *next++ = digit_at(&decimal, i);
    }
    return true;
}

PascalNumeral pascal_real_numeral(double value, PascalPrecision precision, int64_t width, int64_t places)
{
    PascalNumeral numeral = {0};
    int most = formats[precision].digits, exponent_digits = formats[precision].exponent_digits;

    if (precision == PASCAL_SINGLE && isfinite((float)value))
        value = (float)value;
    if (!isfinite(value)) {
        snprintf(numeral.chars, sizeof numeral.chars, "%s",
                 isnan(value) ? "Nan"
                 : value > 0  ? "+Inf"
                              : "-Inf");
        return numeral;
    }

    Decimal decimal = decimal_of(fabs(value), most);
    if (places >= 0 &&
        fixed_form(&numeral, signbit(value), decimal, places < MOST_PLACES ? (int)places : MOST_PLACES))
        return numeral;

    int64_t room = width == PASCAL_NO_WIDTH ? most : width - exponent_digits - 4;
    int count = room < 2 ? 2 : room > most ? most : (int)room;
    char *next = numeral.chars;

    round_to(&decimal, count);
    *next++ = signbit(value) ? '-' : ' ';
    for (int i = 0; i < count; i++) {
        *next++ = digit_at(&decimal, i);
        if (i == 0)
            *next++ = '.';
    }
    *next++ = 'E';
    *next = decimal.point > 0 ? '+' : '-';
    for (int i = exponent_digits, rest = abs(decimal.point - 1); i > 0; i--, rest /= 10)
        next[i] = (char)('0' + rest % 10);
    return numeral;
}
