/* The prelude of jff-algol. */
#include <inttypes.h>
#include <math.h>

#include "eval/objects.h"
#include "lang/algol/library/tables.h"
#include "machine/array.h"
#include "machine/heap/holds.h"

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

static void is_infinite(Call *call)
{
    call->result.integer = !isfinite(take_real(call));
}

static void open_file(Call *call)
{
    String name = take_string(call);
    int64_t kind = take_integer(call);

    if (kind != 0 && kind != 1 && kind != 'r' && kind != 'w')
        fault(call_origin(call), call->sp, "'open_file' needs 0 to read or 1 to write, but is given %" PRId64,
              kind);
    if (!channel_open_named(call_channels(call), name.bytes, kind == 1 || kind == 'w', &call->result.integer))
        fault_channel(call_origin(call), call->sp);
}

static void close_file(Call *call)
{
    if (!channel_close(call_channels(call), take_integer(call)))
        fault_channel(call_origin(call), call->sp);
}

static void outreal_16_11(Call *call)
{
    int64_t channel = take_integer(call);

    put_format(call, channel, " %16.11f ", take_real(call));
}

static void bound(Call *call, size_t which)
{
    Type type;
    Machine *machine = call_origin(call)->machine;
    Cell *dope = (Cell *)take_any_array(call, &type);
    bool is_in_object = heap_contains(&machine->heap, dope);
    size_t hold = is_in_object ? hold_address(machine, &dope) : 0;
    int64_t dimension = take_integer(call);

    if (is_in_object)
        release_used_object(call_origin(call), call->sp, hold);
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
    PROCEDURE("newline", "C", newline, "(channel): writes a line end"),
    PROCEDURE("space", "C", space, "(channel): writes a blank"),
    FUNCTION(TYPE_INTEGER, "raw_in", "C", raw_in, "(channel): the next byte, or -1 at the end of the input"),
    PROCEDURE("raw_out", "Ci", raw_out, "(channel, byte): writes the byte"),
    FUNCTION(TYPE_REAL, "fabs", "r", absolute, "(x): the absolute value of x"),
    FUNCTION(TYPE_REAL, "random", "", run_random, ": a random real from 0 up to but not including 1"),
    PROCEDURE("outreal_16_11", "Cr", outreal_16_11, "(channel, x): writes x in 16 columns with 11 decimals"),
    FUNCTION(TYPE_BOOLEAN, "isinfinite", "r", is_infinite, "(x): whether x is infinite or not a number"),
    FUNCTION(TYPE_INTEGER, "open_file", "si", open_file,
             "(name, kind): opens a file to read (0) or write (1), and gives its channel or -1"),
    FUNCTION(TYPE_INTEGER, "close_file", "C", close_file, "(channel): closes the file"),
    LOWER("i_lwb"),
    LOWER("r_lwb"),
    LOWER("b_lwb"),
    UPPER("i_upb"),
    UPPER("r_upb"),
    UPPER("b_upb"),
    {0},
};
