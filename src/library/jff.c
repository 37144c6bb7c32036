/* The prelude of jff-algol. */
#include <inttypes.h>
#include <math.h>

#include "library/tables.h"
#include "machine/array.h"

static void newline(Call *call)
{
    put_text(call, take_integer(call), "\n");
}

static void space(Call *call)
{
    put_text(call, take_integer(call), " ");
}

static void raw_in(Call *call)
{
    call->result.integer = get_byte(call, take_integer(call));
}

static void raw_out(Call *call)
{
    int64_t channel = take_integer(call);
    char byte = (char)take_integer(call);

    put_bytes(call, channel, &byte, 1);
}

static void absolute(Call *call)
{
    call->result.real = fabs(take_real(call));
}

static void outreal_16_11(Call *call)
{
    int64_t channel = take_integer(call);

    put_format(call, channel, " %16.11f ", take_real(call));
}

static void bound(Call *call, size_t which)
{
    Type type;
    const Cell *dope = take_array(call, &type);
    int64_t dimension = take_integer(call);

    if (dimension < 1 || (uint64_t)dimension > dope_rank(dope))
        fault(call_origin(call), call->sp, "'%s' is asked for dimension %" PRId64 " of an array that has %zu",
              call->builtin->name, dimension, dope_rank(dope));
    call->result = dope_dimension(dope, (size_t)dimension - 1)[which];
}

static void lower_bound(Call *call)
{
    bound(call, DIMENSION_LOWER);
}

static void upper_bound(Call *call)
{
    bound(call, DIMENSION_UPPER);
}

#define LOWER(name) \
    FUNCTION(TYPE_INTEGER, name, "ai", lower_bound, "(array, n): the lower bound of dimension n")
#define UPPER(name) \
    FUNCTION(TYPE_INTEGER, name, "ai", upper_bound, "(array, n): the upper bound of dimension n")

const Builtin jff_procedures[] = {
    PROCEDURE("newline", "i", newline, "(channel): writes a line end"),
    PROCEDURE("space", "i", space, "(channel): writes a blank"),
    FUNCTION(TYPE_INTEGER, "raw_in", "i", raw_in, "(channel): the next byte, or -1 at the end of the input"),
    PROCEDURE("raw_out", "ii", raw_out, "(channel, byte): writes the byte"),
    FUNCTION(TYPE_REAL, "fabs", "r", absolute, "(x): the absolute value of x"),
    FUNCTION(TYPE_REAL, "random", "", next_random, ": a random real from 0 up to but not including 1"),
    PROCEDURE("outreal_16_11", "ir", outreal_16_11, "(channel, x): writes x in 16 columns with 11 decimals"),
    LOWER("i_lwb"),
    LOWER("r_lwb"),
    LOWER("b_lwb"),
    UPPER("i_upb"),
    UPPER("r_upb"),
    UPPER("b_upb"),
    {0},
};
