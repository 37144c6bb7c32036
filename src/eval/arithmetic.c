#include "eval/arithmetic.h"

#include <inttypes.h>
#include <string.h>

#include "machine/fault.h"

/* Up to here a power is the Report's repeated multiplication; past it, that would be slow and less exact. */
enum { MOST_MULTIPLICATIONS = 64 };

static const char *shown(const EventOrigin *origin, double value)
{
    return fault_value(origin, TYPE_REAL, (Cell){.real = value});
}

void fault_overflow(const EventOrigin *origin, Cell *sp, int64_t left, const char *sign, int64_t right)
{
    fault(origin, sp, "integer overflow: %" PRId64 " %s %" PRId64 " does not fit in 64 bits", left, sign,
          right);
}

void fault_division(const EventOrigin *origin, Cell *sp)
{
    fault(origin, sp, "division by zero in '%s'", fault_quote(origin));
}

void fault_no_integer(const EventOrigin *origin, Cell *sp, double value)
{
    fault(origin, sp, "%s cannot be made an integer", shown(origin, value));
}

void fault_domain(const EventOrigin *origin, Cell *sp, Intrinsic function, double argument)
{
    if (function == INTRINSIC_EXP)
        fault(origin, sp, "exp(%s) is too large for a real", shown(origin, argument));
    fault(origin, sp, "%s(%s) is undefined", function == INTRINSIC_LN ? "ln" : "sqrt",
          shown(origin, argument));
}

int64_t integer_power(const EventOrigin *origin, Cell *sp, int64_t base, int64_t exponent)
{
    int64_t power = 1, square = base;

    if (exponent < 0 || (exponent == 0 && base == 0))
        fault(origin, sp,
              base ? _("%" PRId64 " ^ %" PRId64 " is undefined for integers; make the base real")
                   : _("%" PRId64 " ^ %" PRId64 " is undefined"),
              base, exponent);
    for (int64_t bits = exponent; bits; bits /= 2) {
        if ((bits % 2 && __builtin_mul_overflow(power, square, &power)) ||
            (bits > 1 && __builtin_mul_overflow(square, square, &square)))
            fault_overflow(origin, sp, base, "^", exponent);
    }
    return power;
}

double real_power_whole(const EventOrigin *origin, Cell *sp, double base, int64_t exponent)
{
    double power = 1;

    if (base == 0 && exponent <= 0)
        fault(origin, sp, "0 ^ %" PRId64 " is undefined", exponent);
    if (exponent > MOST_MULTIPLICATIONS || exponent < -MOST_MULTIPLICATIONS)
        return copysign(pow(fabs(base), (double)exponent), exponent % 2 ? base : 1);
    for (int64_t count = exponent < 0 ? -exponent : exponent; count > 0; count--)
        power *= base;
    return exponent < 0 ? 1 / power : power;
}

double real_power(const EventOrigin *origin, Cell *sp, double base, double exponent)
{
    if (base < 0) {
        const char *written = shown(origin, exponent);

        /* A whole exponent gets a point, so that it does not look like an integer. */
        fault(origin, sp, "(%s) ^ %s%s is undefined; a negative base needs an integer exponent",
              shown(origin, base), written, written[strspn(written, "-0123456789")] ? "" : ".0");
    }
    if (base == 0 && exponent <= 0)
        fault(origin, sp, "%s ^ %s is undefined", shown(origin, base), shown(origin, exponent));
    return pow(base, exponent);
}

Value value_converted(const EventOrigin *origin, Cell *sp, Value value, Type type)
{
    if (type == TYPE_NONE)
        return value;
    if (value.type == TYPE_INTEGER && type == TYPE_REAL)
        return (Value){.type = type, .cell.real = (double)value.cell.integer};
    if (value.type == TYPE_REAL && type == TYPE_INTEGER)
        return (Value){.type = type, .cell.integer = real_round(origin, sp, value.cell.real)};
    fault(origin, sp, "'%s' gives %s, but %s is needed here", fault_quote(origin),
          value.type == TYPE_NONE ? _("no value") : kind_description(KIND_SIMPLE, value.type),
          kind_description(KIND_SIMPLE, type));
}

void fault_modulus(const EventOrigin *origin, Cell *sp, int64_t right)
{
    if (right == 0)
        fault_division(origin, sp);
    fault(origin, sp, "the right operand of '%s' is %lld, but it must be positive", fault_quote(origin),
          (long long)right);
}
