/* The procedures of the NUMAL library that were machine code, or that describe the CDC Cyber's numbers.
 * A double-length number is the sum of two reals, a head and a much smaller tail. */
#include <float.h>
#include <math.h>

#include "lang/algol/library/tables.h"

typedef struct {
    double head, tail;
} Double;

/* The tail is exactly what rounding took from the sum (Knuth's method). */
static Double exact_sum(double a, double b)
{
    double head = a + b, part_of_b = head - a;

    return (Double){head, (a - (head - part_of_b)) + (b - part_of_b)};
}

static Double add(Double a, Double b)
{
    Double heads = exact_sum(a.head, b.head), tails = exact_sum(a.tail, b.tail);
    Double sum = exact_sum(heads.head, heads.tail + tails.head);

    return exact_sum(sum.head, sum.tail + tails.tail);
}

static Double subtract(Double a, Double b)
{
    return add(a, (Double){-b.head, -b.tail});
}

static Double multiply(Double a, Double b)
{
    double head = a.head * b.head;

    return exact_sum(head, fma(a.head, b.head, -head) + (a.head * b.tail + a.tail * b.head));
}

static Double divide(Double a, Double b)
{
    double head = a.head / b.head;

    return exact_sum(head, subtract(a, multiply((Double){head, 0}, b)).head / b.head);
}

/* A DP procedure has four parameters and its operands are reals. A LNG procedure also takes their tails. */
static Double take_operand(Call *call)
{
    Double operand = {take_real(call), 0};

    if (builtin_parameter_count(call->builtin) > 4)
        operand.tail = take_real(call);
    return operand;
}

static void operate(Call *call, Double (*operation)(Double, Double))
{
    Double a = take_operand(call);
    Double b = take_operand(call);

    if (operation == divide && b.head == 0)
        fault(call_origin(call), call->sp, "division by zero");

    Double result = operation(a, b);
    call_assign(call, take_actual(call), real_value(result.head));
    call_assign(call, take_actual(call), real_value(result.tail));
}

static void run_add(Call *call)
{
    operate(call, add);
}

static void run_subtract(Call *call)
{
    operate(call, subtract);
}

static void run_multiply(Call *call)
{
    operate(call, multiply);
}

static void run_divide(Call *call)
{
    operate(call, divide);
}

static void dwarf(Call *call)
{
    call->result.real = DBL_MIN;
}

static void giant(Call *call)
{
    call->result.real = DBL_MAX;
}

static void overflow(Call *call)
{
    call->result.integer = !isfinite(take_real(call));
}

static void underflow(Call *call)
{
    call->result.integer = fpclassify(take_real(call)) == FP_SUBNORMAL;
}

const NumberedBuiltin numal_procedures[] = {
    {30003, FUNCTION(TYPE_REAL, "DWARF", "", dwarf, ": the smallest positive real of full precision")},
    {30004, FUNCTION(TYPE_REAL, "GIANT", "", giant, ": the largest finite real")},
    {30008, FUNCTION(TYPE_BOOLEAN, "OVERFLOW", "r", overflow, "(x): whether x is not finite")},
    {30009,
     FUNCTION(TYPE_BOOLEAN, "UNDERFLOW", "r", underflow, "(x): whether x is not 0 but is below DWARF")},
    {30010, FUNCTION(TYPE_REAL, "RANDOM", "", run_random, ": a random real, at least 0 and below 1")},
    {30011, PROCEDURE("SETRANDOM", "r", run_set_random, "(x): starts the random numbers that belong to x")},
    {31101, PROCEDURE("DPADD", "rrvv", run_add, "(a, b, c, cc): c + cc becomes a + b")},
    {31102, PROCEDURE("DPSUB", "rrvv", run_subtract, "(a, b, c, cc): c + cc becomes a - b")},
    {31103, PROCEDURE("DPMUL", "rrvv", run_multiply, "(a, b, c, cc): c + cc becomes a * b")},
    {31104, PROCEDURE("DPDIV", "rrvv", run_divide, "(a, b, c, cc): c + cc becomes a / b")},
    {31105, PROCEDURE("LNGADD", "rrrrvv", run_add, "(a, aa, b, bb, c, cc): adds in double length")},
    {31106, PROCEDURE("LNGSUB", "rrrrvv", run_subtract, "(a, aa, b, bb, c, cc): subtracts in double length")},
    {31107,
     PROCEDURE("LNGMUL", "rrrrvv", run_multiply, "(a, aa, b, bb, c, cc): multiplies in double length")},
    {31108, PROCEDURE("LNGDIV", "rrrrvv", run_divide, "(a, aa, b, bb, c, cc): divides in double length")},
    {0},
};
