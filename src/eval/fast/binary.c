/* The forms of the four arithmetic operators and of the relations: every pair of shapes, and every
 * destination. */
#include "eval/fast/operands.h"

ALWAYS_INLINE bool try_quotient(const Reciprocal *reciprocal, int64_t a, int64_t b, int64_t *quotient)
{
    if ((uint64_t)a < reciprocal->limit)
        *quotient = (int64_t)((uint64_t)a * reciprocal->factor >> reciprocal->shift);
    else if (UNLIKELY(b <= 0) && (b == 0 || (b == -1 && a == INT64_MIN)))
        return true;
    else
        *quotient = a / b;
    return false;
}

/* Each gives the value, and says whether the operation has failed. */
#define TRY_integer_add(a, b, value) __builtin_add_overflow(a, b, &(value))
#define TRY_integer_subtract(a, b, value) __builtin_sub_overflow(a, b, &(value))
#define TRY_integer_multiply(a, b, value) __builtin_mul_overflow(a, b, &(value))
#define TRY_integer_quotient(a, b, value) try_quotient(&node->reciprocal, a, b, &(value))
#define TRY_integer_remainder(a, b, value) \
    (TRY_integer_quotient(a, b, value) || ((value) = (a) - (value) * (b), false))
#define TRY_real_add_product(a, b, value) ((value) = place_cell(node->place, sp)->real + (a) * (b), false)
#define TRY_real_subtract_product(a, b, value) \
    ((value) = place_cell(node->place, sp)->real - (a) * (b), false)
#define TRY_real_add(a, b, value) ((value) = (a) + (b), false)
#define TRY_real_subtract(a, b, value) ((value) = (a) - (b), false)
#define TRY_real_multiply(a, b, value) ((value) = (a) * (b), false)
#define TRY_real_divide(a, b, value) ((value) = (a) / (b), (b) == 0)

#define OPERATOR(left_shape, right_shape, destination, name, type)                                        \
    static Result name##_##left_shape##_##right_shape##_##destination(const Fast *node, Cell *sp)         \
    {                                                                                                     \
        Cell *cell = FIND_##destination;                                                                  \
        type##_number left = FETCH_##left_shape(node->left, type);                                        \
        type##_number right = FETCH_##right_shape(node->right, type);                                     \
        type##_number value;                                                                              \
                                                                                                          \
        if (TRY_##name(left, right, value))                                                               \
            fast_fail(node, sp, (Cell){.type = left}, (Cell){.type = right});                             \
        return STORE_##destination(type, value) ? fast_proceed(node->next, sp) : (Result){.type = value}; \
    }

#define BRANCH(left_shape, right_shape, destination, name, type)                                  \
    static Result name##_##left_shape##_##right_shape##_##destination(const Fast *node, Cell *sp) \
    {                                                                                             \
        type##_number left = FETCH_##left_shape(node->left, type);                                \
        type##_number right = FETCH_##right_shape(node->right, type);                             \
                                                                                                  \
        if (name(NULL, NULL, left, right))                                                        \
            return fast_proceed(node->next, sp);                                                  \
        return fast_proceed(node->otherwise, sp);                                                 \
    }

#define ENTRY(left, right, destination, name, type) \
    [left##_shape][right##_shape][destination##_shape] = name##_##left##_##right##_##destination,

#define IDIOM_SHAPES(X, name, type) OPERAND_PAIRS(X, result, name, type) OPERAND_PAIRS(X, place, name, type)
#define OPERATOR_SHAPES(X, name, type) \
    IDIOM_SHAPES(X, name, type)        \
    OPERAND_PAIRS(X, vector, name, type) OPERAND_PAIRS(X, node, name, type)

#define OPERATOR_FORMS(name, type, result) \
    OPERATOR_SHAPES(OPERATOR, name, type)  \
    static FormTable name##_forms = {OPERATOR_SHAPES(ENTRY, name, type)};
#define IDIOM_FORMS(name, type, result) \
    IDIOM_SHAPES(OPERATOR, name, type)  \
    static FormTable name##_forms = {IDIOM_SHAPES(ENTRY, name, type)};
#define BRANCH_FORMS(name, type, result)     \
    OPERAND_PAIRS(BRANCH, place, name, type) \
    static FormTable name##_forms = {OPERAND_PAIRS(ENTRY, place, name, type)};
#define TABLE(name, type, result) [do_##name] = &name##_forms,

BINARY_OPERATIONS(OPERATOR_FORMS)
IDIOMS(IDIOM_FORMS)
RELATIONS(BRANCH_FORMS)

Form *binary_form(Operation operation, Shape left, Shape right, Shape destination)
{
    static FormTable *const tables[] = {BINARY_OPERATIONS(TABLE) IDIOMS(TABLE) RELATIONS(TABLE)};

    return (*tables[operation])[left][right][destination];
}
