/* picture.h: lays a number out in columns. Every dialect translates its own layouts into pictures.
 *
 * A picture has one character for each column:
 *
 *     D   a digit
 *     Z   a digit, or a blank while it is a leading zero
 *     .   the decimal point
 *     +   the sign, which moves right over the blanked zeros
 *     -   the same, but a blank for a number that is not negative
 *     S   the sign, which stays in its column
 *     E   the ten; the columns after it hold the exponent
 *
 * So "+ZZD.DD" of 3.14159 is "  +3.14". With an E the digits fill their columns: "D.DDE+D" of 314 is
 * "3.14E+2". A half is rounded away from zero. */
#ifndef ALGOL_LIBRARY_PICTURE_H
#define ALGOL_LIBRARY_PICTURE_H

#include "machine/cell.h"

enum { MOST_DIGITS = 100, PICTURE_LIMIT = 3 * MOST_DIGITS + 20 };

/* An empty picture is (Picture){0}. */
typedef struct {
    char columns[PICTURE_LIMIT + 1];
    size_t length;
} Picture;

/* Returns false, and adds nothing, if the picture would pass the limit. */
bool picture_add(Picture *picture, char column, int64_t count);
Picture picture_of(const char *columns);
/* Adds `count` columns for the digits of a whole number: all are Z, except for one last D. */
void picture_add_whole(Picture *picture, int64_t count);

/* Replaces each column by its character, except for the E. The number is an integer or a real.
 * Returns false, and changes nothing, if the number does not fit. */
bool picture_fill(Picture *picture, Value number);

#endif
