/* The environmental block of the Modified Report (appendix 2). */
#include <float.h>
#include <string.h>

#include "eval/arithmetic.h"
#include "lang/algol/library/tables.h"
#include "platform/platform.h"

static void function_of_real(Call *call)
{
    call->result.real = real_function(call_origin(call), call->sp, call->builtin->intrinsic, take_real(call));
}

static void iabs(Call *call)
{
    call->result.integer = integer_abs(call_origin(call), call->sp, take_integer(call));
}

static void sign(Call *call)
{
    call->result.integer = real_sign(take_real(call));
}

Value take_number(Call *call)
{
    Value x = take_value(call, TYPE_ANY);

    return x.type == TYPE_INTEGER ? x : value_as(call_origin(call), call->sp, x, TYPE_REAL);
}

/* An integer is not converted, because a real cannot hold all its digits. */
static void entier(Call *call)
{
    Value x = take_number(call);

    if (x.type == TYPE_REAL)
        x.cell.integer = real_floor(call_origin(call), call->sp, x.cell.real);
    call->result = x.cell;
}

static void length(Call *call)
{
    call->result.integer = (int64_t)take_string(call).length;
}

static void stop(Call *call)
{
    failure_throw(call_origin(call)->machine->memory, OUTCOME_STOPPED);
}

static void raise_fault(Call *call)
{
    String text = take_string(call);
    Cell value = {.real = take_real(call)};

    fault(call_origin(call), call->sp, "%s %s", text.bytes, fault_value(call_origin(call), TYPE_REAL, value));
}

static void maxreal(Call *call)
{
    call->result.real = DBL_MAX;
}

static void minreal(Call *call)
{
    call->result.real = DBL_MIN;
}

static void maxint(Call *call)
{
    call->result.integer = INT64_MAX;
}

static void epsilon(Call *call)
{
    call->result.real = DBL_EPSILON;
}

/* A NUL byte has the place after the end of the string. Published programs depend on that. */
void run_inchar(Call *call)
{
    int64_t channel = take_integer(call);
    String string = take_string(call);
    int byte = get_character(call, channel);
    const char *found = memchr(string.bytes, byte, string.length + 1);
    call_assign(call, take_actual(call), integer_value(found ? found - string.bytes + 1 : 0));
}

void run_outchar(Call *call)
{
    int64_t channel = take_integer(call);
    String string = take_string(call);

    put_character(call, channel, string, take_integer(call));
}

static void outstring(Call *call)
{
    int64_t channel = take_channel(call, CHANNEL_OUTPUT);

    put_string(call, channel, take_string(call));
}

static void outterminator(Call *call)
{
    put_text(call, take_integer(call), " ");
}

/* This avoids printf, which would take most of the time of a program that prints tables. */
static void outinteger(Call *call)
{
    int64_t channel = take_channel(call, CHANNEL_OUTPUT), value = take_integer(call);
    uint64_t digits = value < 0 ? -(uint64_t)value : (uint64_t)value;
    char text[24], *end = text + sizeof text, *first = end;

    *--first = ' ';
    do
        *--first = (char)('0' + digits % 10);
    while (digits /= 10);
    if (value < 0)
        *--first = '-';
    put_bytes(call, channel, first, (size_t)(end - first));
}

static void outreal(Call *call)
{
    int64_t channel = take_channel(call, CHANNEL_OUTPUT);

    put_value(call, channel, take_value(call, TYPE_REAL));
    put_text(call, channel, " ");
}

static void read_into(Call *call, Type type)
{
    Value number = get_number(call, take_channel(call, CHANNEL_INPUT), type);

    call_assign(call, take_actual(call), number);
}

static void ininteger(Call *call)
{
    read_into(call, TYPE_INTEGER);
}

static void inreal(Call *call)
{
    read_into(call, TYPE_REAL);
}

void run_random(Call *call)
{
    call->result.real = (double)(machine_random(call_origin(call)->machine) >> 11) * 0x1p-53;
}

void run_set_random(Call *call)
{
    double seed = take_real(call);

    memcpy(&call_origin(call)->machine->random_state, &seed, sizeof seed);
}

void run_processor_time(Call *call)
{
    call->result.real = platform_processor_seconds();
}

#define INTRINSIC(type, its_name, its_parameters, function, which, its_help)                     \
    {                                                                                            \
        .name = (its_name), .result = (type), .parameters = (its_parameters), .run = (function), \
        .help = (its_help), .intrinsic = INTRINSIC_##which                                       \
    }

const Builtin standard_procedures[] = {
    INTRINSIC(TYPE_REAL, "abs", "r", function_of_real, ABS, "(x): the absolute value of x, as a real"),
    INTRINSIC(TYPE_INTEGER, "iabs", "i", iabs, IABS, "(n): the absolute value of the integer n"),
    INTRINSIC(TYPE_INTEGER, "sign", "r", sign, SIGN, "(x): 1, 0 or -1"),
    INTRINSIC(TYPE_INTEGER, "entier", "n", entier, ENTIER, "(x): the largest integer not greater than x"),
    INTRINSIC(TYPE_REAL, "sqrt", "r", function_of_real, SQRT, "(x): the square root of x"),
    INTRINSIC(TYPE_REAL, "sin", "r", function_of_real, SIN, "(x): the sine of x radians"),
    INTRINSIC(TYPE_REAL, "cos", "r", function_of_real, COS, "(x): the cosine of x radians"),
    INTRINSIC(TYPE_REAL, "arctan", "r", function_of_real, ARCTAN,
              "(x): the principal value of the arctangent"),
    INTRINSIC(TYPE_REAL, "ln", "r", function_of_real, LN, "(x): the natural logarithm of x"),
    INTRINSIC(TYPE_REAL, "exp", "r", function_of_real, EXP, "(x): e to the power x"),
    FUNCTION(TYPE_INTEGER, "length", "s", length, "(string): the number of bytes in the string"),
    PROCEDURE("stop", "", stop, ": ends the program"),
    PROCEDURE("fault", "sr", raise_fault, "(string, x): ends the program with a fault that shows both"),
    FUNCTION(TYPE_REAL, "maxreal", "", maxreal, ": the largest finite real"),
    FUNCTION(TYPE_REAL, "minreal", "", minreal, ": the smallest positive real of full precision"),
    FUNCTION(TYPE_INTEGER, "maxint", "", maxint, ": the largest integer"),
    FUNCTION(TYPE_REAL, "epsilon", "", epsilon, ": the distance from 1 to the next real"),
    PROCEDURE("inchar", "Csv", run_inchar,
              "(channel, string, v): reads a byte; v becomes its place in the string, or 0"),
    PROCEDURE("outchar", "Csi", run_outchar,
              "(channel, string, n): writes byte n of the string, counting from 1"),
    PROCEDURE("outstring", "cs", outstring, "(channel, string): writes the string; channel 1 is the output"),
    PROCEDURE("outterminator", "C", outterminator, "(channel): writes a blank"),
    PROCEDURE("ininteger", "cv", ininteger, "(channel, v): reads an integer into v; channel 0 is the input"),
    PROCEDURE("outinteger", "ci", outinteger, "(channel, n): writes n and a blank; channel 1 is the output"),
    PROCEDURE("inreal", "cv", inreal, "(channel, v): reads a number into v; channel 0 is the input"),
    PROCEDURE("outreal", "cr", outreal,
              "(channel, x): writes x to 12 digits, and a blank; channel 1 is the output"),
    {0},
};
