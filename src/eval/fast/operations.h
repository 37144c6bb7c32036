/* operations.h: the operations that have forms. Each list gives X(name, left type, right type, result type).
 * An operation with one operand has only the right one. Booleans and addresses count as integers. */
#ifndef EVAL_FAST_OPERATIONS_H
#define EVAL_FAST_OPERATIONS_H

#include "eval/fast/form.h"

/* form_arithmetic.c has these two lists, with many shapes. `subtract_from` is right - left. */
#define COMMON_OPERATIONS(X)                            \
    X(integer_add, integer, integer, integer)           \
    X(integer_subtract, integer, integer, integer)      \
    X(integer_subtract_from, integer, integer, integer) \
    X(integer_multiply, integer, integer, integer)      \
    X(real_add, real, real, real)                       \
    X(real_subtract, real, real, real)                  \
    X(real_subtract_from, real, real, real)             \
    X(real_multiply, real, real, real)

/* The other relations are these with their branches exchanged. A real may be unordered, so it has more. */
#define RELATIONS(X)                              \
    X(integer_less, integer, integer, integer)    \
    X(integer_equal, integer, integer, integer)   \
    X(integer_greater, integer, integer, integer) \
    X(real_less, real, real, integer)             \
    X(real_not_greater, real, real, integer)      \
    X(real_equal, real, real, integer)            \
    X(real_not_less, real, real, integer)         \
    X(real_greater, real, real, integer)

/* form_operations.c has the next three, with few shapes. */
#define ADDRESS_RELATIONS(X)                    \
    X(unsigned_less, integer, integer, integer) \
    X(pointer_less, integer, integer, integer)  \
    X(pointer_equal, integer, integer, integer)

#define OTHER_OPERATIONS(X)                           \
    X(real_divide, real, real, real)                  \
    X(integer_quotient, integer, integer, integer)    \
    X(integer_remainder, integer, integer, integer)   \
    X(written_remainder, integer, integer, integer)   \
    X(integer_modulo, integer, integer, integer)      \
    X(integer_and, integer, integer, integer)         \
    X(integer_or, integer, integer, integer)          \
    X(integer_xor, integer, integer, integer)         \
    X(integer_shift_left, integer, integer, integer)  \
    X(integer_shift_right, integer, integer, integer) \
    X(signed_shift_right, integer, integer, integer)  \
    X(wrapping_shift_left, integer, integer, integer) \
    X(wrapping_add, integer, integer, integer)        \
    X(wrapping_subtract, integer, integer, integer)   \
    X(wrapping_multiply, integer, integer, integer)   \
    X(short_remainder, integer, integer, integer)     \
    X(unsigned_quotient, integer, integer, integer)   \
    X(unsigned_remainder, integer, integer, integer)  \
    X(pointer_add, integer, integer, integer)         \
    X(real_ratio, real, real, real)                   \
    X(integer_power, integer, integer, integer)       \
    X(real_power, real, real, real)                   \
    X(real_power_whole, real, integer, real)          \
    X(index_fixed, integer, integer, integer)         \
    X(index_any, integer, integer, integer)           \
    X(copy_data, integer, integer, integer)           \
    X(copy_to_formal, integer, integer, integer)      \
    X(append, integer, integer, integer)              \
    X(has_member, integer, integer, integer)          \
    X(add_member, integer, integer, integer)          \
    X(remove_member, integer, integer, integer)

#define FUNCTIONS(X)                             \
    X(widen, integer, integer, real)             \
    X(real_round, real, real, integer)           \
    X(real_floor, real, real, integer)           \
    X(real_truncate, real, real, integer)        \
    X(real_narrow, real, real, real)             \
    X(plain_integer, integer, integer, integer)  \
    X(plain_real, integer, integer, real)        \
    X(real_sign, real, real, integer)            \
    X(integer_abs, integer, integer, integer)    \
    X(integer_square, integer, integer, integer) \
    X(real_negate, real, real, real)             \
    X(real_abs, real, real, real)                \
    X(real_square, real, real, real)             \
    X(real_sqrt, real, real, real)               \
    X(real_sin, real, real, real)                \
    X(real_cos, real, real, real)                \
    X(real_arctan, real, real, real)             \
    X(real_ln, real, real, real)                 \
    X(real_exp, real, real, real)                \
    X(wrap, integer, integer, integer)           \
    X(is_unassigned, integer, integer, integer)  \
    X(length, integer, integer, integer)         \
    X(check_object, integer, integer, integer)   \
    X(dereference, integer, integer, integer)    \
    X(read_arm, integer, integer, integer)       \
    X(assign_arm, integer, integer, integer)     \
    X(integer_steps, integer, integer, integer)  \
    X(real_steps, real, real, real)

/* form_moves.c has these, with all shapes. A store puts the left operand into the right one. `test` branches
 * on its operand, and `choose` takes its successor from a table. */
#define MOVES(X)                                \
    X(integer_load, integer, integer, integer)  \
    X(real_load, real, real, real)              \
    X(integer_store, integer, integer, integer) \
    X(real_store, real, real, real)             \
    X(address, integer, integer, integer)       \
    X(test, integer, integer, integer)          \
    X(choose, integer, integer, integer)

#define ALL_OPERATIONS(X) \
    COMMON_OPERATIONS(X) RELATIONS(X) ADDRESS_RELATIONS(X) OTHER_OPERATIONS(X) FUNCTIONS(X) MOVES(X)
#define OPERATION_NAME(name, ...) do_##name,

typedef enum { ALL_OPERATIONS(OPERATION_NAME) OPERATION_COUNT } Operation;

/* By the left shape, the right shape, the destination and the distance. Without a left operand, that shape is
 * place_shape. A form that does not exist is NULL. */
typedef Form *const FormTable[accumulator_shape + 1][SHAPE_COUNT][DESTINATIONS][DISTANCES];

#define DECLARE_FORMS(name, ...) extern FormTable name##_forms;

ALL_OPERATIONS(DECLARE_FORMS)

#endif
