/* arithmetic.h: each operation on numbers, with its checks. The plain tree and the fast tree share
 * these, so they cannot disagree. */
#ifndef EVAL_ARITHMETIC_H
#define EVAL_ARITHMETIC_H

#include <assert.h>
#include <math.h>

#include "eval/node.h"

COLD _Noreturn void fault_overflow(const EventOrigin *origin, Cell *sp, int64_t left, const char *sign,
                                   int64_t right);
COLD _Noreturn void fault_division(const EventOrigin *origin, Cell *sp);
COLD _Noreturn void fault_no_integer(const EventOrigin *origin, Cell *sp, double value);

ALWAYS_INLINE int64_t integer_add(const EventOrigin *origin, Cell *sp, int64_t left, int64_t right)
{
    int64_t sum;

    if (__builtin_add_overflow(left, right, &sum))
        fault_overflow(origin, sp, left, "+", right);
    return sum;
}

ALWAYS_INLINE int64_t integer_subtract(const EventOrigin *origin, Cell *sp, int64_t left, int64_t right)
{
    int64_t difference;

    if (__builtin_sub_overflow(left, right, &difference))
        fault_overflow(origin, sp, left, "-", right);
    return difference;
}

ALWAYS_INLINE int64_t integer_multiply(const EventOrigin *origin, Cell *sp, int64_t left, int64_t right)
{
    int64_t product;

    if (__builtin_mul_overflow(left, right, &product))
        fault_overflow(origin, sp, left, "*", right);
    return product;
}

ALWAYS_INLINE int64_t integer_quotient(const EventOrigin *origin, Cell *sp, int64_t left, int64_t right)
{
    if (UNLIKELY(right <= 0)) {
        if (right == 0)
            fault_division(origin, sp);
        if (right == -1 && left == INT64_MIN)
            fault_overflow(origin, sp, left, "%", right);
    }
    return left / right;
}

ALWAYS_INLINE int64_t integer_remainder(const EventOrigin *origin, Cell *sp, int64_t left, int64_t right)
{
    if (UNLIKELY(right == 0))
        fault_division(origin, sp);
    return right == -1 ? 0 : left % right;
}

COLD _Noreturn void fault_modulus(const EventOrigin *origin, Cell *sp, int64_t right);

ALWAYS_INLINE int64_t integer_modulo(const EventOrigin *origin, Cell *sp, int64_t left, int64_t right)
{
    if (UNLIKELY(right <= 0))
        fault_modulus(origin, sp, right);
    return left % right + (left % right < 0 ? right : 0);
}

ALWAYS_INLINE int64_t integer_abs(const EventOrigin *origin, Cell *sp, int64_t value)
{
    return value < 0 ? integer_subtract(origin, sp, 0, value) : value;
}

ALWAYS_INLINE int64_t real_sign(double value)
{
    return (value > 0) - (value < 0);
}

ALWAYS_INLINE double real_divide(const EventOrigin *origin, Cell *sp, double left, double right)
{
    if (right == 0)
        fault_division(origin, sp);
    return left / right;
}

/* The operations that cannot fail, with the same parameters as those that can. */
#define TOTAL_OPERATION(name, Result, Operand, expression)                                      \
    ALWAYS_INLINE Result name(const EventOrigin *origin, Cell *sp, Operand left, Operand right) \
    {                                                                                           \
        (void)origin, (void)sp;                                                                 \
        return expression;                                                                      \
    }

TOTAL_OPERATION(real_add, double, double, (left + right))
TOTAL_OPERATION(real_subtract, double, double, (left - right))
TOTAL_OPERATION(real_multiply, double, double, (left * right))
TOTAL_OPERATION(integer_less, int64_t, int64_t, (left < right))
TOTAL_OPERATION(integer_not_greater, int64_t, int64_t, (left <= right))
TOTAL_OPERATION(integer_equal, int64_t, int64_t, (left == right))
TOTAL_OPERATION(integer_not_less, int64_t, int64_t, (left >= right))
TOTAL_OPERATION(integer_greater, int64_t, int64_t, (left > right))
TOTAL_OPERATION(integer_not_equal, int64_t, int64_t, (left != right))
TOTAL_OPERATION(real_less, int64_t, double, (left < right))
TOTAL_OPERATION(real_not_greater, int64_t, double, (left <= right))
TOTAL_OPERATION(real_equal, int64_t, double, (left == right))
TOTAL_OPERATION(real_not_less, int64_t, double, (left >= right))
TOTAL_OPERATION(real_greater, int64_t, double, (left > right))
TOTAL_OPERATION(real_not_equal, int64_t, double, (left != right))
TOTAL_OPERATION(integer_and, int64_t, int64_t, (left & right))
TOTAL_OPERATION(integer_or, int64_t, int64_t, (left | right))
TOTAL_OPERATION(integer_xor, int64_t, int64_t, (left ^ right))
TOTAL_OPERATION(integer_shift_left, int64_t, int64_t, (int64_t)((uint64_t)left << (right & 63)))
TOTAL_OPERATION(integer_shift_right, int64_t, int64_t, (int64_t)((uint64_t)left >> (right & 63)))

/* The operations whose operands have one type: X(name, operator, operand type, result type). */
#define ARITHMETIC(X)                                  \
    X(integer_add, OP_ADD, integer, integer)           \
    X(integer_subtract, OP_SUBTRACT, integer, integer) \
    X(integer_multiply, OP_MULTIPLY, integer, integer) \
    X(integer_quotient, OP_QUOTIENT, integer, integer) \
    X(real_add, OP_ADD, real, real)                    \
    X(real_subtract, OP_SUBTRACT, real, real)          \
    X(real_multiply, OP_MULTIPLY, real, real)          \
    X(real_divide, OP_DIVIDE, real, real)

#define INTEGER_OPERATIONS(X)                              \
    X(integer_remainder, OP_REMAINDER, integer, integer)   \
    X(integer_modulo, OP_MODULO, integer, integer)         \
    X(integer_xor, OP_BIT_XOR, integer, integer)           \
    X(integer_shift_left, OP_SHIFT_LEFT, integer, integer) \
    X(integer_shift_right, OP_SHIFT_RIGHT, integer, integer)

#define CONDITIONS(X)                                        \
    X(integer_less, OP_LESS, integer, integer)               \
    X(integer_not_greater, OP_NOT_GREATER, integer, integer) \
    X(integer_equal, OP_EQUAL, integer, integer)             \
    X(integer_not_less, OP_NOT_LESS, integer, integer)       \
    X(integer_greater, OP_GREATER, integer, integer)         \
    X(integer_not_equal, OP_NOT_EQUAL, integer, integer)     \
    X(integer_and, OP_AND, integer, integer)                 \
    X(integer_or, OP_OR, integer, integer)                   \
    X(real_less, OP_LESS, real, integer)                     \
    X(real_not_greater, OP_NOT_GREATER, real, integer)       \
    X(real_equal, OP_EQUAL, real, integer)                   \
    X(real_not_less, OP_NOT_LESS, real, integer)             \
    X(real_greater, OP_GREATER, real, integer)               \
    X(real_not_equal, OP_NOT_EQUAL, real, integer)

/* For those lists: the C type, and the row in tables of evaluators. */
typedef int64_t integer_number;
typedef double real_number;
enum { integer_row, real_row, ROW_COUNT };

/* Only for the simple types. A Boolean is an integer, 0 or 1. */
static inline int type_row(Type type)
{
    assert(type_is_simple(type));
    return type == TYPE_REAL ? real_row : integer_row;
}

ALWAYS_INLINE bool real_fits_integer(double value)
{
    return value >= -0x1p63 && value < 0x1p63;
}

ALWAYS_INLINE int64_t real_floor(const EventOrigin *origin, Cell *sp, double value)
{
    if (!real_fits_integer(value))
        fault_no_integer(origin, sp, value);

    int64_t whole = (int64_t)value;
    return whole - (value < (double)whole);
}

/* entier(value + 0.5), without the rounding that the addition would bring. */
ALWAYS_INLINE int64_t real_round(const EventOrigin *origin, Cell *sp, double value)
{
    int64_t below = real_floor(origin, sp, value);

    return below + (value - (double)below >= 0.5);
}

int64_t integer_power(const EventOrigin *origin, Cell *sp, int64_t base, int64_t exponent);
double real_power_whole(const EventOrigin *origin, Cell *sp, double base, int64_t exponent);
double real_power(const EventOrigin *origin, Cell *sp, double base, double exponent);

/* The standard functions of one real that give a real. */
COLD _Noreturn void fault_domain(const EventOrigin *origin, Cell *sp, Intrinsic function, double argument);

ALWAYS_INLINE bool real_is_in_domain(Intrinsic function, double x)
{
    static const double largest_exponent = 709.782712893384;

    return !((function == INTRINSIC_SQRT && x < 0) || (function == INTRINSIC_LN && x <= 0) ||
             (function == INTRINSIC_EXP && x > largest_exponent));
}

ALWAYS_INLINE double real_function(const EventOrigin *origin, Cell *sp, Intrinsic function, double x)
{
    if (!real_is_in_domain(function, x))
        fault_domain(origin, sp, function, x);
    if (function == INTRINSIC_ABS || function == INTRINSIC_SQRT)
        return function == INTRINSIC_ABS ? fabs(x) : sqrt(x);
    if (function == INTRINSIC_SIN || function == INTRINSIC_COS)
        return function == INTRINSIC_SIN ? sin(x) : cos(x);
    if (function == INTRINSIC_LN || function == INTRINSIC_EXP)
        return function == INTRINSIC_LN ? log(x) : exp(x);
    return atan(x);
}

/* The value in another type, or a fault that quotes the origin. TYPE_ANY and TYPE_NONE take anything. */
Value value_converted(const EventOrigin *origin, Cell *sp, Value value, Type type);

ALWAYS_INLINE Value value_as(const EventOrigin *origin, Cell *sp, Value value, Type type)
{
    return value.type == type || type == TYPE_ANY ? value : value_converted(origin, sp, value, type);
}

#endif
