/* math.h (C99 7.12). The host computes each function. Most have a twin for float, whose name ends in f. */
#include <math.h>

#include "lang/c/library/library.h"

/* clang-format off */
#define OF_ONE(X)                                                                                          \
    X(acos)  X(asin)  X(atan)  X(cos)   X(sin)   X(tan)   X(acosh)  X(asinh)  X(atanh)  X(cosh)   X(sinh)  \
    X(tanh)  X(exp)   X(exp2)  X(expm1) X(log)   X(log10) X(log1p)  X(log2)   X(logb)   X(cbrt)   X(fabs)  \
    X(sqrt)  X(erf)   X(erfc)  X(lgamma) X(tgamma) X(ceil) X(floor) X(nearbyint) X(rint) X(round) X(trunc)
#define OF_TWO(X) X(atan2) X(hypot) X(pow) X(fmod) X(remainder) X(copysign) X(nextafter) X(fdim) X(fmax) X(fmin)
/* clang-format on */

#define DEFINE_REAL(name, value)                \
    static void run_##name(PrimitiveCall *call) \
    {                                           \
        call->result.real = value;              \
    }
#define DEFINE_OF_ONE(name) \
    DEFINE_REAL(name, name(real_actual(call, 0))) DEFINE_REAL(name##f, name##f((float)real_actual(call, 0)))
#define DEFINE_OF_TWO(name)                                             \
    DEFINE_REAL(name, name(real_actual(call, 0), real_actual(call, 1))) \
    DEFINE_REAL(name##f, name##f((float)real_actual(call, 0), (float)real_actual(call, 1)))

OF_ONE(DEFINE_OF_ONE)
OF_TWO(DEFINE_OF_TWO)

static double fraction_and_exponent(const PrimitiveCall *call)
{
    int exponent = 0;
    double fraction = frexp(real_actual(call, 0), &exponent);

    c_put_integer(call, pointer_actual(call, 1), 4, exponent);
    return fraction;
}

static double fraction_and_whole(const PrimitiveCall *call, int32_t size)
{
    Cell whole;
    double fraction = modf(real_actual(call, 0), &whole.real);

    bytes_assign(user_of(call), pointer_actual(call, 1), c_scalar_type(call, DATA_REAL, size), whole);
    return fraction;
}

DEFINE_REAL(frexp, fraction_and_exponent(call))
DEFINE_REAL(modf, fraction_and_whole(call, 8))
DEFINE_REAL(modff, fraction_and_whole(call, 4))
DEFINE_REAL(ldexp, ldexp(real_actual(call, 0), (int)integer_actual(call, 1)))
DEFINE_REAL(ldexpf, ldexpf((float)real_actual(call, 0), (int)integer_actual(call, 1)))
DEFINE_REAL(fma, fma(real_actual(call, 0), real_actual(call, 1), real_actual(call, 2)))
DEFINE_REAL(nan, (string_actual(call, 0), NAN))

/* clang-format off */
#define GIVING_INTEGERS(X)                                                                           \
    X(isnan, "int (double)", isnan(real_actual(call, 0)) != 0)                                       \
    X(isinf, "int (double)", isinf(real_actual(call, 0)) ? real_actual(call, 0) < 0 ? -1 : 1 : 0)    \
    X(isfinite, "int (double)", isfinite(real_actual(call, 0)) != 0)                                 \
    X(isnormal, "int (double)", isnormal(real_actual(call, 0)) != 0)                                 \
    X(signbit, "int (double)", signbit(real_actual(call, 0)) != 0)                                   \
    X(fpclassify, "int (double)", __builtin_fpclassify(0, 1, 4, 3, 2, real_actual(call, 0)))         \
    X(ilogb, "int (double)", ilogb(real_actual(call, 0)))                                            \
    X(llround, "long long (double)", llround(real_actual(call, 0)))                                  \
    X(llrint, "long long (double)", llrint(real_actual(call, 0)))
/* clang-format on */

GIVING_INTEGERS(C_DEFINE)

#define ROWS_OF_ONE(name) \
    C_FUNCTION(#name, "double (double)", run_##name), C_FUNCTION(#name "f", "float (float)", run_##name##f),
#define ROWS_OF_TWO(name)                                     \
    C_FUNCTION(#name, "double (double, double)", run_##name), \
        C_FUNCTION(#name "f", "float (float, float)", run_##name##f),

const CLibraryEntry c_math[] = {C_TYPE("float_t", "float"),
                                C_TYPE("double_t", "double"),
                                C_FUNCTION("frexp", "double (double, int *)", run_frexp),
                                C_FUNCTION("frexpf", "float (float, int *)", run_frexp),
                                C_FUNCTION("modf", "double (double, double *)", run_modf),
                                C_FUNCTION("modff", "float (float, float *)", run_modff),
                                C_FUNCTION("ldexp", "double (double, int)", run_ldexp),
                                C_FUNCTION("ldexpf", "float (float, int)", run_ldexpf),
                                C_FUNCTION("scalbn", "double (double, int)", run_ldexp),
                                C_FUNCTION("fma", "double (double, double, double)", run_fma),
                                C_FUNCTION("nan", "double (const char *)", run_nan),
                                C_FUNCTION("lround", "long (double)", run_llround),
                                C_FUNCTION("lroundf", "long (float)", run_llround),
                                C_FUNCTION("lrint", "long (double)", run_llrint),
                                C_FUNCTION("lrintf", "long (float)", run_llrint),
                                OF_ONE(ROWS_OF_ONE) OF_TWO(ROWS_OF_TWO) GIVING_INTEGERS(C_ROW) C_END};
