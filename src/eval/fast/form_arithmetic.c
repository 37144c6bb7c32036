/* The forms of +, - and *, and of the relations. */
#include "eval/fast/shapes.h"

#define TRY_integer_add(a, b, value) __builtin_add_overflow(a, b, &(value))
#define TRY_integer_subtract(a, b, value) __builtin_sub_overflow(a, b, &(value))
#define TRY_integer_subtract_from(a, b, value) __builtin_sub_overflow(b, a, &(value))
#define TRY_integer_multiply(a, b, value) __builtin_mul_overflow(a, b, &(value))
#define TRY_real_add(a, b, value) ((value) = (a) + (b), false)
#define TRY_real_subtract(a, b, value) ((value) = (a) - (b), false)
#define TRY_real_subtract_from(a, b, value) ((value) = (b) - (a), false)
#define TRY_real_multiply(a, b, value) ((value) = (a) * (b), false)

#define COMMON_OPERANDS(X, ...)                   \
    EITHER_LEFT(COMMON_VARIABLES, X, __VA_ARGS__) \
    EITHER_LEFT(PAIRS, X, __VA_ARGS__) COMPUTED_RIGHT(X, __VA_ARGS__)
#define NEAR_OPERANDS(X, ...)                   \
    EITHER_LEFT(NEAR_VARIABLES, X, __VA_ARGS__) \
    EITHER_LEFT(PAIRS, X, __VA_ARGS__) X(accumulator, place, __VA_ARGS__)
#define COMMON_CHOICES(X, ...) EACH_DESTINATION(COMMON_OPERANDS, X, __VA_ARGS__)
#define NEAR_CHOICES(X, ...) NEAR_OPERANDS(X, onward, __VA_ARGS__) NEAR_OPERANDS(X, stored, __VA_ARGS__)
#define COMMON_FORMS(...) DEFINE_FORMS(COMMON_CHOICES, NEAR_CHOICES, OPERATION, __VA_ARGS__)

COMMON_OPERATIONS(COMMON_FORMS)

#define BRANCH(right_shape, left_shape, destination, name, type, ...)       \
    SHAPED_FORM(name##_##left_shape##_##right_shape##_##destination)        \
    {                                                                       \
        type##_number left = LEFT_##left_shape(type);                       \
        type##_number right = FETCH_##right_shape(type);                    \
                                                                            \
        return branch(node, sp, name(NULL, NULL, left, right), fuel, real); \
    }

#define BRANCH_CHOICES(X, ...)                           \
    COMMON_OPERANDS(X, onward, __VA_ARGS__)              \
    EITHER_LEFT(OTHER_VARIABLES, X, onward, __VA_ARGS__) \
    FED_VARIABLES(X, place, onward, __VA_ARGS__)
#define NEAR_BRANCHES(X, ...) NEAR_OPERANDS(X, onward, __VA_ARGS__)
#define BRANCH_FORMS(...) DEFINE_FORMS(BRANCH_CHOICES, NEAR_BRANCHES, BRANCH, __VA_ARGS__)

RELATIONS(BRANCH_FORMS)
