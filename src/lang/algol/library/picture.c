#include "lang/algol/library/picture.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* No real has more significant digits than this, so printf writes them all and does not round. */
enum { EXACT_DIGITS = 770 };

/* The number 0.DIGITS times ten to the power `exponent`. Zero has no digits. */
typedef struct {
    char digits[EXACT_DIGITS + 16];
    int64_t count, exponent;
    bool is_negative;
} Decimal;

bool picture_add(Picture *picture, char column, int64_t count)
{
    if (count < 0 || (uint64_t)count > PICTURE_LIMIT - picture->length)
        return false;
    memset(picture->columns + picture->length, column, (size_t)count);
    picture->length += (size_t)count;
    return true;
}

Picture picture_of(const char *columns)
{
    Picture picture = {0};

    for (; *columns; columns++)
        picture_add(&picture, *columns, 1);
    return picture;
}

void picture_add_whole(Picture *picture, int64_t count)
{
    if (count > 0 && picture_add(picture, 'Z', count - 1))
        picture_add(picture, 'D', 1);
}

static void set_integer(Decimal *decimal, int64_t integer)
{
    uint64_t magnitude = integer < 0 ? -(uint64_t)integer : (uint64_t)integer;

    decimal->is_negative = integer < 0;
    decimal->count = integer ? snprintf(decimal->digits, sizeof decimal->digits, "%" PRIu64, magnitude) : 0;
    decimal->exponent = decimal->count;
}

static void set_real(Decimal *decimal, double real)
{
    char *digits = decimal->digits;

    set_integer(decimal, 0);
    if (real == 0)
        return;
    snprintf(digits, sizeof decimal->digits, "%.*e", EXACT_DIGITS - 1, fabs(real));
    decimal->is_negative = real < 0;
    decimal->exponent = strtol(strchr(digits, 'e') + 1, NULL, 10) + 1;
    decimal->count = EXACT_DIGITS;
    memmove(digits + 1, digits + 2, EXACT_DIGITS - 1); /* removes the point */
}

/* Keeps `count` significant digits. A half goes away from zero; printf would round it to even. */
static void round_to(Decimal *decimal, int64_t count)
{
    if (count >= decimal->count)
        return;

    bool carries = count >= 0 && decimal->digits[count] >= '5';
    while (carries && count > 0 && decimal->digits[count - 1] == '9')
        count--;
    decimal->count = count > 0 ? count : 0;
    if (carries && count > 0) {
        decimal->digits[count - 1]++;
    } else if (carries) {
        decimal->digits[decimal->count++] = '1';
        decimal->exponent++;
    }
}

static int64_t count_digit_columns(const char *from, const char *to)
{
    int64_t count = 0;

    for (; from < to; from++)
        count += *from == 'D' || *from == 'Z';
    return count;
}

/* Fills the columns from `start` up to `end`. The first digit column gets the digit at `index`,
 * which is negative for a leading zero. */
static bool fill_field(char *start, const char *end, const Decimal *decimal, int64_t index)
{
    char *sign = NULL, *last_blank = NULL;
    bool is_leading = true;

    if (index > 0 && decimal->count)
        return false;
    for (char *column = start; column < end; column++) {
        if (*column == 'D' || *column == 'Z') {
            char digit = (char)(index >= 0 && index < decimal->count ? decimal->digits[index] : '0');

            index++;
            is_leading = is_leading && *column == 'Z' && digit == '0';
            last_blank = is_leading ? column : last_blank;
            *column = (char)(is_leading ? ' ' : digit);
        } else if (*column == '.') {
            is_leading = false;
        } else {
            sign = column;
        }
    }
    if (!sign) {
        /* A picture without a sign has room for a minus only in a blanked zero. */
        if (decimal->is_negative && last_blank)
            *last_blank = '-';
        return !decimal->is_negative || last_blank;
    }

    char *place = *sign != 'S' && last_blank && last_blank > sign ? last_blank : sign;
    char shown = (char)(decimal->is_negative ? '-' : *sign == '-' ? ' ' : '+');
    *sign = ' ';
    *place = shown;
    return true;
}

static bool fill_columns(char *start, char *end, Decimal *decimal)
{
    char *ten = strchr(start, 'E'), *field_end = ten ? ten : end;
    const char *point = memchr(start, '.', (size_t)(field_end - start));
    int64_t all = count_digit_columns(start, field_end);
    int64_t whole = point ? count_digit_columns(start, point) : all;

    if (!ten) {
        round_to(decimal, decimal->exponent + all - whole);
        return fill_field(start, end, decimal, decimal->exponent - whole);
    }

    Decimal exponent;
    round_to(decimal, all);
    set_integer(&exponent, decimal->count ? decimal->exponent - whole : 0);
    return fill_field(start, ten, decimal, 0) &&
           fill_field(ten + 1, end, &exponent, exponent.exponent - count_digit_columns(ten, end));
}

bool picture_fill(Picture *picture, Value number)
{
    Picture filled = *picture;
    Decimal decimal;

    if (number.type == TYPE_INTEGER)
        set_integer(&decimal, number.cell.integer);
    else if (isfinite(number.cell.real))
        set_real(&decimal, number.cell.real);
    else
        return false;
    if (!fill_columns(filled.columns, filled.columns + filled.length, &decimal))
        return false;
    *picture = filled;
    return true;
}
