/* The procedures of NASE A60. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "lang/algol/library/tables.h"

static void vprint(Call *call)
{
    while (call_has_more(call)) {
        if (peek_actual(call)->kind == KIND_STRING) {
            put_string(call, CHANNEL_OUTPUT, take_string(call));
            continue;
        }

        Value value = take_value(call, TYPE_ANY);
        if (value.type == TYPE_INTEGER)
            put_format(call, CHANNEL_OUTPUT, "  %15" PRId64 " ", value.cell.integer);
        else if (value.type == TYPE_REAL)
            put_format(call, CHANNEL_OUTPUT, "  %15.7e ",
                       call_dialect(call) == &nase_dialect ? value.cell.real + 0.0 : value.cell.real);
        else if (value.type == TYPE_BOOLEAN)
            put_text(call, CHANNEL_OUTPUT, value.cell.integer ? " T " : " F ");
        else
            put_value(call, CHANNEL_OUTPUT, value);
    }
    put_text(call, CHANNEL_OUTPUT, "\n");
}

static void outsymbol(Call *call)
{
    int64_t channel = take_integer(call);
    String string = take_string(call);
    int64_t place = take_integer(call);
    char byte = (char)-(uint64_t)place;

    if (place >= 0 && (uint64_t)place >= string.length)
        fault(call_origin(call), call->sp,
              "'outsymbol' is asked for character %" PRId64 " of a string of %zu, counting from 0", place,
              string.length);
    put_bytes(call, channel, place < 0 ? &byte : &string.bytes[place], 1);
}

static void insymbol(Call *call)
{
    int64_t channel = take_integer(call);
    String string = take_string(call);
    int byte = get_byte(call, channel);
    const char *found = byte == EOF ? string.bytes : memchr(string.bytes, byte, string.length);

    call_assign(call, take_actual(call), integer_value(found ? found - string.bytes : -byte));
}

static void write_string(Call *call)
{
    put_string(call, CHANNEL_OUTPUT, take_string(call));
}

static void pi(Call *call)
{
    call->result.real = M_PI;
}

static void print(Call *call)
{
    double x = take_real(call) + 0.0; /* the sum turns -0 into 0 */
    int64_t width = take_integer(call), digits = take_integer(call);
    char text[2 * MOST_DIGITS];

    if (width <= 0 && digits == 0) {
        put_format(call, CHANNEL_OUTPUT, "%g", x);
        return;
    }

    int length = snprintf(text, sizeof text, "%.*g",
                          digits < 0             ? 6
                          : digits > MOST_DIGITS ? MOST_DIGITS
                                                 : (int)digits,
                          x);
    put_blanks(call, CHANNEL_OUTPUT, width > length ? width - length : 0);
    put_format(call, CHANNEL_OUTPUT, "%s  ", text);
}

static void put_between_blanks(Call *call, Type type)
{
    int64_t channel = take_channel(call, CHANNEL_OUTPUT);
    Value value = take_value(call, type);

    if (type == TYPE_REAL)
        value.cell.real += 0.0;
    put_text(call, channel, " ");
    put_value(call, channel, value);
    put_text(call, channel, " ");
}

static void outinteger(Call *call)
{
    put_between_blanks(call, TYPE_INTEGER);
}

static void outreal(Call *call)
{
    put_between_blanks(call, TYPE_REAL);
}

const Builtin nase_procedures[] = {
    PROCEDURE("vprint", "*", vprint, "(…): writes strings and values in columns, then a line end"),
    PROCEDURE("outsymbol", "Csi", outsymbol,
              "(channel, string, n): writes byte n, counting from 0; or the byte -n"),
    PROCEDURE("insymbol", "Csv", insymbol,
              "(channel, string, v): the inverse of outsymbol; 0 at the end of the input"),
    PROCEDURE("write", "s", write_string, "(string): writes the string"),
    FUNCTION(TYPE_REAL, "PI", "", pi, ": 3.14159…"),
    FUNCTION(TYPE_REAL, "rand", "", run_random, ": a random real from 0 up to but not including 1"),
    {0},
};

static const Builtin own_procedures[] = {
    {.name = "print",
     .parameters = "rii",
     .run = print,
     .is_unpassable = true,
     .help = N_("(x, width, digits): writes x and two blanks; only x if both are 0")},
    PROCEDURE("outinteger", "ci", outinteger, "(channel, n): writes n between blanks"),
    PROCEDURE("outreal", "cr", outreal, "(channel, x): writes x between blanks"),
    {0},
};

static void write_channel(const Call *call, int64_t channel, String bytes)
{
    enum { STANDARD_ERROR = 2 };

    if (channel != STANDARD_ERROR)
        stream_put(call_origin(call), call->sp, channel, bytes);
    else
        stream_put_error(call_origin(call), call->sp, bytes);
}

const DialectRules nase_dialect = {.procedures = own_procedures, .write = write_channel};
