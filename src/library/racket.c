/* The output procedures of Racket's algol60 language. */
#include <string.h>

#include "base/number.h"
#include "library/shelves.h"

static void prints(Call *call)
{
    put_string(call, CHANNEL_OUTPUT, take_string(call));
}

static void printsln(Call *call)
{
    prints(call);
    put_text(call, CHANNEL_OUTPUT, "\n");
}

static void printn(Call *call)
{
    Value value = take_value(call, TYPE_ANY);

    if (value.type != TYPE_REAL) {
        put_value(call, CHANNEL_OUTPUT, value);
        return;
    }

    Numeral numeral = numeral_shortest(value.cell.real);
    put_format(call, CHANNEL_OUTPUT, "%s%s", numeral.chars, strpbrk(numeral.chars, ".en") ? "" : ".0");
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
