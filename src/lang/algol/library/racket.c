/* The output procedures of Racket's algol60 language. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lang/algol/library/tables.h"

static void prints(Call *call)
{
    put_string(call, CHANNEL_OUTPUT, take_string(call));
}

static void printsln(Call *call)
{
    prints(call);
    put_text(call, CHANNEL_OUTPUT, "\n");
}

/* Racket 8 writes the fewest digits that read back as the same real.
 * It uses an exponent only if that saves many zeros. */
static void put_shortest(Call *call, double value)
{
    char text[32];
    int digits = 0;

    do
        snprintf(text, sizeof text, "%.*e", digits++, fabs(value));
    while (strtod(text, NULL) != fabs(value));

    char *mark = strchr(text, 'e');
    int exponent = (int)strtol(mark + 1, NULL, 10), zeros = exponent + 1 - digits;

    *mark = '\0';
    put_text(call, CHANNEL_OUTPUT, signbit(value) ? "-" : "");
    if (exponent < -4 || (exponent >= 14 && zeros > 3))
        put_format(call, CHANNEL_OUTPUT, "%se%+d", text, exponent);
    else if (zeros < 0)
        put_format(call, CHANNEL_OUTPUT, "%.*f", -zeros, fabs(value));
    else
        put_format(call, CHANNEL_OUTPUT, "%c%s%.*d.0", text[0], digits > 1 ? text + 2 : "", zeros, 0);
}

static void printn(Call *call)
{
    Value value = take_value(call, TYPE_ANY);

    if (value.type != TYPE_REAL)
        put_value(call, CHANNEL_OUTPUT, value);
    else if (isfinite(value.cell.real))
        put_shortest(call, value.cell.real);
    else
        put_text(call, CHANNEL_OUTPUT,
                 isnan(value.cell.real) ? "+nan.0"
                 : value.cell.real > 0  ? "+inf.0"
                                        : "-inf.0");
}

static void printnln(Call *call)
{
    printn(call);
    put_text(call, CHANNEL_OUTPUT, "\n");
}

const Builtin racket_procedures[] = {
    PROCEDURE("prints", "s", prints, "(string): writes the string"),
    PROCEDURE("printsln", "s", printsln, "(string): writes the string and a line end"),
    PROCEDURE("printn", "n", printn, "(x): writes x in the fewest digits that read back the same"),
    PROCEDURE("printnln", "n", printnln, "(x): as printn, and a line end"),
    {0},
};
