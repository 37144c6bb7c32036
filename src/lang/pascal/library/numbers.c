/* Arithmetic functions, random numbers, and the routines that only end the run or do nothing. */
#include <inttypes.h>
#include <math.h>

#include "base/number.h"
#include "lang/pascal/library/library.h"

void pascal_refuse(PrimitiveCall *call, const char *format, ...)
{
    va_list arguments;

    if (!call->origin) {
        call->expr = NULL;
        return;
    }
    va_start(arguments, format);
    Diag *diag =
        diag_vadd(call->origin->machine->diags, SEVERITY_FAULT, call->origin->point->span, format, arguments);
    va_end(arguments);
    fault_throw(call->origin, call->sp, diag, OUTCOME_FAULT);
}

/* Sets the result, which may be a real or an integer. */
static void give(PrimitiveCall *call, double value)
{
    const char *name = call->expr->primitive.function->name;
    bool is_integer = call->expr->type == TYPE_INTEGER;

    if (!isfinite(value) || (is_integer && fabs(value) >= 0x1p63))
        pascal_refuse(call,
                      isnan(value) || call->operands[0].real == 0
                          ? _("'%s' is not defined for %s")
                          : _("the result of '%s' is too large for %s"),
                      name, numeral_rounded(call->operands[0].real, 15).chars);
    else if (is_integer)
        call->result.integer = (int64_t)value;
    else
        call->result.real = value;
}

static void apply(PrimitiveCall *call)
{
    give(call, ((const PascalRoutine *)call->expr->primitive.function)->function(call->operands[0].real));
}

static void round_real(PrimitiveCall *call)
{
    give(call, runs_iso(call) ? round(call->operands[0].real) : nearbyint(call->operands[0].real));
}

static double square(double x)
{
    return x * x;
}

static double fraction(double x)
{
    return x - trunc(x);
}

static double cotangent(double x)
{
    return 1 / tan(x);
}

static double radians(double x)
{
    return x * (M_PI / 180);
}

static double degrees(double x)
{
    return x * (180 / M_PI);
}

static double sign(double x)
{
    return (x > 0) - (x < 0);
}

static double single(double x)
{
    return (float)x;
}

static void power(PrimitiveCall *call)
{
    give(call, pow(call->operands[0].real, call->operands[1].real));
}

static void angle(PrimitiveCall *call)
{
    give(call, atan2(call->operands[0].real, call->operands[1].real));
}

static void hypotenuse(PrimitiveCall *call)
{
    give(call, hypot(call->operands[0].real, call->operands[1].real));
}

static void logarithm(PrimitiveCall *call)
{
    give(call, log(call->operands[1].real) / log(call->operands[0].real));
}

static void multiply(PrimitiveCall *call, int64_t factor)
{
    if (__builtin_mul_overflow(call->operands[0].integer, factor, &call->result.integer))
        pascal_refuse(call, "integer overflow: %" PRId64 " * %" PRId64, call->operands[0].integer, factor);
}

static void abs_integer(PrimitiveCall *call)
{
    multiply(call, call->operands[0].integer < 0 ? -1 : 1);
}

static void square_integer(PrimitiveCall *call)
{
    multiply(call, call->operands[0].integer);
}

static void unsigned_operation(PrimitiveCall *call)
{
    uint64_t left = (uint64_t)call->operands[0].integer, right = (uint64_t)call->operands[1].integer,
             value = 0;
    Operator op = (Operator)call->operands[2].integer;

    if (op == OP_QUOTIENT || op == OP_REMAINDER) {
        if (right == 0)
            pascal_refuse(call, "division by zero in '%s'", call->origin ? fault_quote(call->origin) : "");
        else
            value = op == OP_QUOTIENT ? left / right : left % right;
    } else if (op == OP_ADD        ? __builtin_add_overflow(left, right, &value)
               : op == OP_SUBTRACT ? __builtin_sub_overflow(left, right, &value)
                                   : __builtin_mul_overflow(left, right, &value)) {
        pascal_refuse(call, "integer overflow: %" PRIu64 " %s %" PRIu64 " is not a qword", left,
                      op == OP_ADD        ? "+"
                      : op == OP_SUBTRACT ? "-"
                                          : "*",
                      right);
    }
    call->result.integer = (int64_t)value;
}

static void wrapping_operation(PrimitiveCall *call)
{
    uint64_t left = (uint64_t)call->operands[0].integer, right = (uint64_t)call->operands[1].integer;
    Operator op = (Operator)call->operands[2].integer;

    call->result.integer = (int64_t)(op == OP_ADD        ? left + right
                                     : op == OP_SUBTRACT ? left - right
                                                         : left * right);
}

static void unsigned_to_real(PrimitiveCall *call)
{
    call->result.real = (double)(uint64_t)call->operands[0].integer;
}

static bool first_is_less(const PrimitiveCall *call)
{
    const Cell *pair = call->operands;

    return call->expr->type == TYPE_REAL ? pair[0].real < pair[1].real : pair[0].integer < pair[1].integer;
}

static void least(PrimitiveCall *call)
{
    call->result = call->operands[!first_is_less(call)];
}

static void greatest(PrimitiveCall *call)
{
    call->result = call->operands[first_is_less(call)];
}

static void random_real(PrimitiveCall *call)
{
    call->result.real = (double)(machine_random(call->origin->machine) >> 11) * 0x1p-53;
}

static void random_integer(PrimitiveCall *call)
{
    uint64_t bits = machine_random(call->origin->machine) >> 1;

    call->result.integer = call->operands[0].integer ? (int64_t)bits % call->operands[0].integer : 0;
}

static void random_range(PrimitiveCall *call)
{
    uint64_t low = (uint64_t)call->operands[!first_is_less(call)].integer,
             count = (uint64_t)call->operands[first_is_less(call)].integer - low;

    call->result.integer = (int64_t)(low + (count ? machine_random(call->origin->machine) % count : 0));
}

static void is_nil(PrimitiveCall *call)
{
    const Cell *value = call->operands[0].address;

    if (value->integer == UNASSIGNED)
        data_read_unassigned(call->origin, call->sp, NULL);
    call->result.integer = value->integer == UNASSIGNED ||
                           (operand_type(call, 0)->kind == DATA_PROCEDURE ? !value->code : !value->integer);
}

static void halt(PrimitiveCall *call)
{
    call->origin->machine->exit_status = operand_count(call) ? (uint8_t)call->operands[0].integer : 0;
    failure_throw(call->origin->machine->memory, OUTCOME_STOPPED);
}

static void check_assertion(PrimitiveCall *call)
{
    if (!call->operands[0].integer)
        fault(call->origin, call->sp, "the assertion is false");
}

static void nothing(PrimitiveCall *call)
{
    call->result.integer = 0;
}

/* No key can be seen to wait, so a loop that waits for one must end. */
static void key_is_pressed(PrimitiveCall *call)
{
    call->result.integer = true;
}

#define MATH(its_name, its_unit, its_parameters, its_result, its_function) \
    KNOWN(its_name, its_unit, its_parameters, its_result, apply, its_function, INTRINSIC_NONE)

const PascalRoutine pascal_to_single = MATH("single", FROM_SYSTEM, "r", 'r', single);
const PascalRoutine pascal_unsigned_operation =
    PURE("qword operation", FROM_SYSTEM, NULL, 0, unsigned_operation);
const PascalRoutine pascal_wrapping_operation =
    PURE("wrapping operation", FROM_SYSTEM, NULL, 0, wrapping_operation);
const PascalRoutine pascal_unsigned_to_real = PURE("real", FROM_SYSTEM, NULL, 0, unsigned_to_real);
const PascalRoutine pascal_is_nil = {.primitive = {.name = "is nil", .run = is_nil}};

const PascalRoutine pascal_number_routines[] = {
    KNOWN("abs", FROM_ISO, "i", 'i', abs_integer, NULL, INTRINSIC_IABS),
    KNOWN("abs", FROM_ISO, "r", '=', apply, fabs, INTRINSIC_ABS),
    KNOWN("sqr", FROM_ISO, "i", 'i', square_integer, NULL, INTRINSIC_SQUARE),
    KNOWN("sqr", FROM_ISO, "r", '=', apply, square, INTRINSIC_SQUARE),
    KNOWN("sqrt", FROM_ISO, "r", '=', apply, sqrt, INTRINSIC_SQRT),
    KNOWN("sin", FROM_ISO, "r", 'x', apply, sin, INTRINSIC_SIN),
    KNOWN("cos", FROM_ISO, "r", 'x', apply, cos, INTRINSIC_COS),
    KNOWN("exp", FROM_ISO, "r", 'x', apply, exp, INTRINSIC_EXP),
    KNOWN("ln", FROM_ISO, "r", 'x', apply, log, INTRINSIC_LN),
    KNOWN("arctan", FROM_ISO, "r", 'x', apply, atan, INTRINSIC_ARCTAN),
    MATH("trunc", FROM_ISO, "R", 'i', trunc),
    PURE("round", FROM_ISO, "R", 'i', round_real),
    MATH("int", FROM_SYSTEM, "r", 'x', trunc),
    MATH("frac", FROM_SYSTEM, "r", 'x', fraction),
    ROUTINE("random", FROM_SYSTEM, "", 'x', random_real),
    ROUTINE("random", FROM_SYSTEM, "i", 'i', random_integer),
    ROUTINE("randomize", FROM_SYSTEM, "", 0, nothing),
    ROUTINE("halt", FROM_SYSTEM, "", 0, halt),
    ROUTINE("halt", FROM_SYSTEM, "i", 0, halt),
    ROUTINE("assert", FROM_SYSTEM, "b", 0, check_assertion),
    ROUTINE("assert", FROM_SYSTEM, "bs", 0, check_assertion),
    ROUTINE("paramcount", FROM_SYSTEM, "", 'i', nothing),
    ROUTINE("randomrange", FROM_MATH, "ii", 'i', random_range),
    PURE("min", FROM_MATH, "ii", 'i', least),
    PURE("min", FROM_MATH, "rr", '=', least),
    PURE("max", FROM_MATH, "ii", 'i', greatest),
    PURE("max", FROM_MATH, "rr", '=', greatest),
    PURE("power", FROM_MATH, "rr", 'x', power),
    PURE("intpower", FROM_MATH, "rr", 'x', power),
    MATH("floor", FROM_MATH, "r", 'i', floor),
    MATH("ceil", FROM_MATH, "r", 'i', ceil),
    MATH("sign", FROM_MATH, "r", 'i', sign),
    MATH("tan", FROM_MATH, "r", 'x', tan),
    MATH("cot", FROM_MATH, "r", 'x', cotangent),
    MATH("cotan", FROM_MATH, "r", 'x', cotangent),
    MATH("arcsin", FROM_MATH, "r", 'x', asin),
    MATH("arccos", FROM_MATH, "r", 'x', acos),
    PURE("arctan2", FROM_MATH, "rr", 'x', angle),
    MATH("sinh", FROM_MATH, "r", 'x', sinh),
    MATH("cosh", FROM_MATH, "r", 'x', cosh),
    MATH("tanh", FROM_MATH, "r", 'x', tanh),
    MATH("degtorad", FROM_MATH, "r", 'x', radians),
    MATH("radtodeg", FROM_MATH, "r", 'x', degrees),
    PURE("hypot", FROM_MATH, "rr", 'x', hypotenuse),
    MATH("log10", FROM_MATH, "r", 'x', log10),
    MATH("log2", FROM_MATH, "r", 'x', log2),
    PURE("logn", FROM_MATH, "rr", 'x', logarithm),
    ROUTINE("keypressed", FROM_CRT, "", 'b', key_is_pressed),
    ROUTINE("clrscr", FROM_CRT, "", 0, nothing),
    ROUTINE("clreol", FROM_CRT, "", 0, nothing),
    ROUTINE("gotoxy", FROM_CRT, "ii", 0, nothing),
    ROUTINE("window", FROM_CRT, "iiii", 0, nothing),
    ROUTINE("textcolor", FROM_CRT, "i", 0, nothing),
    ROUTINE("textbackground", FROM_CRT, "i", 0, nothing),
    ROUTINE("highvideo", FROM_CRT, "", 0, nothing),
    ROUTINE("lowvideo", FROM_CRT, "", 0, nothing),
    ROUTINE("normvideo", FROM_CRT, "", 0, nothing),
    ROUTINE("cursoron", FROM_CRT, "", 0, nothing),
    ROUTINE("cursoroff", FROM_CRT, "", 0, nothing),
    ROUTINE("delay", FROM_CRT, "i", 0, nothing),
    ROUTINE("sound", FROM_CRT, "i", 0, nothing),
    ROUTINE("nosound", FROM_CRT, "", 0, nothing),
    {.unit = FROM_ISO},
};
