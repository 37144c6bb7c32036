/* The forms that only fetch an operand: to hand it on, to store into it, or to branch on it. */
#include "eval/fast/shapes.h"
#include "eval/places.h"

#define VARIABLES(X, ...) UNFED_VARIABLES(X, place, __VA_ARGS__) FED_VARIABLES(X, place, __VA_ARGS__)
#define VALUES(X, ...) VARIABLES(X, __VA_ARGS__) X(accumulator, place, __VA_ARGS__)
#define NEAR_ONWARD(X, ...) NEAR_VARIABLES(X, place, onward, __VA_ARGS__)

#define LOAD(shape, no_left, destination, name, type)         \
    SHAPED_FORM(name##_##no_left##_##shape##_##destination)   \
    {                                                         \
        return GIVE_##type(FETCH_##shape(type), destination); \
    }
#define LOAD_CHOICES(X, ...) EACH_DESTINATION(VALUES, X, __VA_ARGS__)
#define NEAR_LOADS(X, ...) NEAR_ONWARD(X, __VA_ARGS__) NEAR_VARIABLES(X, place, stored, __VA_ARGS__)

DEFINE_FORMS(LOAD_CHOICES, NEAR_LOADS, LOAD, integer_load, integer)
DEFINE_FORMS(LOAD_CHOICES, NEAR_LOADS, LOAD, real_load, real)

#define STORE(shape, left_shape, destination, name, type)      \
    SHAPED_FORM(name##_##left_shape##_##shape##_##destination) \
    {                                                          \
        type##_number value = LEFT_##left_shape(type);         \
                                                               \
        FIND_##shape->type = value;                            \
        return GIVE_##type(value, destination);                \
    }
#define STORE_CHOICES(X, ...) \
    VARIABLES(X, onward, __VA_ARGS__) UNFED_VARIABLES(X, accumulator, onward, __VA_ARGS__)
#define NEAR_STORES(X, ...) EITHER_LEFT(NEAR_VARIABLES, X, onward, __VA_ARGS__)

DEFINE_FORMS(STORE_CHOICES, NEAR_STORES, STORE, integer_store, integer)
DEFINE_FORMS(STORE_CHOICES, NEAR_STORES, STORE, real_store, real)

/* The value of a string or a set is its address. Its first cell tells whether it is assigned. */
#define ADDRESS(shape, no_left, destination, name, type)      \
    SHAPED_FORM(name##_##no_left##_##shape##_##destination)   \
    {                                                         \
        const Cell *cell = FIND_##shape;                      \
                                                              \
        if (node->right.marked)                               \
            assigned_cell(node, sp, cell);                    \
        return GIVE_##type(address_value(cell), destination); \
    }
#define ADDRESS_CHOICES(X, ...) VARIABLES(X, onward, __VA_ARGS__) VARIABLES(X, stored, __VA_ARGS__)

DEFINE_FORMS(ADDRESS_CHOICES, NO_CHOICES, ADDRESS, address, integer)

#define TEST(shape, no_left, destination, name, type)             \
    SHAPED_FORM(name##_##no_left##_##shape##_##destination)       \
    {                                                             \
        return branch(node, sp, FETCH_##shape(type), fuel, real); \
    }

/* An index outside the table leads to the successor, which gets it in the accumulator. */
#define CHOOSE(shape, no_left, destination, name, type)                                                   \
    SHAPED_FORM(name##_##no_left##_##shape##_##destination)                                               \
    {                                                                                                     \
        int64_t index = FETCH_##shape(type);                                                              \
        uint64_t along = (uint64_t)index - node->low;                                                     \
                                                                                                          \
        return poll_and_go_on(LIKELY(along <= node->span) ? node->choices[along] : node->next, sp, index, \
                              fuel, real);                                                                \
    }
#define TEST_CHOICES(X, ...) VALUES(X, onward, __VA_ARGS__)

DEFINE_FORMS(TEST_CHOICES, NEAR_ONWARD, TEST, test, integer)
DEFINE_FORMS(TEST_CHOICES, NEAR_ONWARD, CHOOSE, choose, integer)
