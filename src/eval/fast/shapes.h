/* shapes.h: the pieces from which the forms of the operations are put together. The macros stand inside a
 * form, and use its parameters. */
#ifndef EVAL_FAST_SHAPES_H
#define EVAL_FAST_SHAPES_H

#include "eval/arithmetic.h"
#include "eval/fast/operations.h"
#include "machine/array.h"

#define CELL(place) (distance == near_distance ? sp + place_offset(place) : place_cell(place, sp))
#define KEY(index) CELL(node->right.keys[index].place)

/* The cell of each shape that is a variable. */

/* The version of the body proves the rank. */
ALWAYS_INLINE uint64_t along_dimension(const Fast *node, Cell *sp, const Cell *dope, size_t index,
                                       int64_t key)
{
    int64_t subscript;

    if (__builtin_add_overflow(key, node->right.keys[index].shift, &subscript))
        fast_replay(node, sp);

    uint64_t along = dimension_index(dope_dimension(dope, index), subscript);
    if (along >= dimension_extent(dope_dimension(dope, index)))
        fast_replay(node, sp);
    return along;
}

ALWAYS_INLINE Cell *vector_cell(const Fast *node, Cell *sp, int64_t key)
{
    const Cell *dope = place_cell(node->right.place, sp);

    return dope[DOPE_ELEMENTS].address + along_dimension(node, sp, dope, 0, key);
}

ALWAYS_INLINE Cell *matrix_cell(const Fast *node, Cell *sp, int64_t key, int64_t second)
{
    const Cell *dope = place_cell(node->right.place, sp);
    uint64_t row = along_dimension(node, sp, dope, 0, key) * dimension_extent(dope_dimension(dope, 1));

    return dope[DOPE_ELEMENTS].address + (row + along_dimension(node, sp, dope, 1, second));
}

ALWAYS_INLINE Cell *fixed_element(const Fast *node, Cell *sp, Cell *first, size_t index, int64_t key)
{
    uint64_t along = (uint64_t)key + (uint64_t)node->right.keys[index].shift;

    if (along >= node->right.keys[index].count)
        fast_replay(node, sp);
    return first + along * node->right.keys[index].size;
}

ALWAYS_INLINE Cell *item_cell(const Fast *node, Cell *sp, int64_t key)
{
    return fixed_element(node, sp, place_cell(node->right.place, sp), 0, key);
}

ALWAYS_INLINE Cell *grid_cell(const Fast *node, Cell *sp, int64_t key, int64_t second)
{
    return fixed_element(node, sp, item_cell(node, sp, key), 1, second);
}

ALWAYS_INLINE Cell *attribute_cell(const Fast *node, Cell *sp, Reference object)
{
    const Heap *heap = &node->origin.machine->heap;

    if (!heap_key_fits(heap, object))
        fast_replay(node, sp);
    return heap_object(heap, object) + node->right.offset;
}

/* Only in a program that takes no address. There every pointer that is alive comes from `new`. */
ALWAYS_INLINE Cell *pointed_cell(const Fast *node, Cell *sp, Pointer pointer)
{
    const Heap *heap = &node->origin.machine->heap;

    if (!heap_has_object(heap, pointer) || heap->sizes[reference_address(pointer)] <= node->right.size)
        fast_replay(node, sp);
    return heap_object(heap, pointer) + VARIABLE_HEADER + node->right.offset;
}

/* A formal or a `with` loses its address when its variable is disposed of. */
ALWAYS_INLINE Cell *indirect_cell(const Fast *node, Cell *sp, int64_t address)
{
    Cell *cell = (Cell){.integer = address}.address;

    if (!cell)
        fast_replay(node, sp);
    return cell + node->right.offset;
}

#define FIND_place CELL(node->right.place)
#define FIND_marked FIND_place
#define FIND_matrix matrix_cell(node, sp, KEY(0)->integer, KEY(1)->integer)
#define FIND_grid grid_cell(node, sp, KEY(0)->integer, KEY(1)->integer)
#define FIND_vector vector_cell(node, sp, KEY(0)->integer)
#define FIND_item item_cell(node, sp, KEY(0)->integer)
#define FIND_attribute attribute_cell(node, sp, KEY(0)->integer)
#define FIND_pointed pointed_cell(node, sp, KEY(0)->integer)
#define FIND_indirect indirect_cell(node, sp, KEY(0)->integer)
#define FIND_fed_vector vector_cell(node, sp, integer)
#define FIND_fed_item item_cell(node, sp, integer)
#define FIND_fed_attribute attribute_cell(node, sp, integer)
#define FIND_fed_pointed pointed_cell(node, sp, integer)
#define FIND_fed_indirect indirect_cell(node, sp, integer)

/* The value of each shape. */

ALWAYS_INLINE const Cell *assigned_cell(const Fast *node, Cell *sp, const Cell *cell)
{
    if (UNLIKELY(cell->integer == UNASSIGNED) && node->right.marked &&
        data_is_unassigned(node->origin.machine, node->right.marked, cell))
        fast_replay(node, sp);
    return cell;
}

ALWAYS_INLINE int64_t integer_product(const Fast *node, Cell *sp, int64_t left, int64_t right)
{
    int64_t product;

    if (__builtin_mul_overflow(left, right, &product))
        fast_replay(node, sp);
    return product;
}

ALWAYS_INLINE int64_t integer_sum(const Fast *node, Cell *sp, int64_t left, int64_t right)
{
    int64_t sum;

    if (node->right.subtracts ? __builtin_sub_overflow(left, right, &sum)
                              : __builtin_add_overflow(left, right, &sum))
        fast_replay(node, sp);
    return sum;
}

#define PRODUCT_integer(a, b) integer_product(node, sp, a, b)
#define PRODUCT_real(a, b) ((a) * (b))
#define SUM_integer(a, b) integer_sum(node, sp, a, b)
#define SUM_real(a, b) (node->right.subtracts ? (a) - (b) : (a) + (b))

#define LEFT_place(type) CELL(node->left)->type
#define LEFT_accumulator(type) type

#define FETCH_place(type) FIND_place->type
#define FETCH_accumulator(type) type
#define FETCH_node(type) fast_run(node->right.node, sp).type
#define FETCH_product(type) PRODUCT_##type(KEY(0)->type, KEY(1)->type)
#define FETCH_sum(type) SUM_##type(KEY(0)->type, KEY(1)->type)
#define FETCH_matrix(type) FIND_matrix->type
#define FETCH_vector(type) FIND_vector->type
#define FETCH_attribute(type) FIND_attribute->type
#define FETCH_fed_vector(type) FIND_fed_vector->type
#define FETCH_fed_attribute(type) FIND_fed_attribute->type
#define FETCH_marked(type) assigned_cell(node, sp, FIND_marked)->type
#define FETCH_grid(type) assigned_cell(node, sp, FIND_grid)->type
#define FETCH_item(type) assigned_cell(node, sp, FIND_item)->type
#define FETCH_pointed(type) assigned_cell(node, sp, FIND_pointed)->type
#define FETCH_indirect(type) assigned_cell(node, sp, FIND_indirect)->type
#define FETCH_fed_item(type) assigned_cell(node, sp, FIND_fed_item)->type
#define FETCH_fed_pointed(type) assigned_cell(node, sp, FIND_fed_pointed)->type
#define FETCH_fed_indirect(type) assigned_cell(node, sp, FIND_fed_indirect)->type

/* The end of a form: it takes the value to its destination, and goes on. */

ALWAYS_INLINE int64_t give_integer(const Fast *node, Cell *sp, int64_t value, unsigned fuel, double real,
                                   DestinationKind destination, Distance distance)
{
    if (destination == checked_destination && UNLIKELY((uint64_t)value - node->low > node->span))
        return fast_refuse(node, sp, value, fuel, real);
    if (destination != onward_destination)
        CELL(node->target)->integer = value;
    return go_on(node, sp, value, fuel, real);
}

ALWAYS_INLINE int64_t give_real(const Fast *node, Cell *sp, double value, unsigned fuel,
                                DestinationKind destination, Distance distance)
{
    if (destination == checked_destination && UNLIKELY(!isfinite(value)))
        return fast_refuse(node, sp, 0, fuel, value);
    if (destination != onward_destination)
        CELL(node->target)->real = value;
    return go_on_with_real(node, sp, fuel, value);
}

#define GIVE_integer(value, to) give_integer(node, sp, value, fuel, real, to##_destination, distance)
#define GIVE_real(value, to) give_real(node, sp, value, fuel, to##_destination, distance)

/* The head of the code that a far form and a near one share. */
#define SHAPED_FORM(name)                                                                                \
    ALWAYS_INLINE int64_t name(const Fast *node, Cell *sp, int64_t integer MAY_BE_UNUSED, unsigned fuel, \
                               double real MAY_BE_UNUSED, Distance distance MAY_BE_UNUSED)

/* The form of an operation. TRY_name(left, right, value) sets the value, and says whether it has failed. */
#define OPERATION(right_shape, left_shape, destination, name, left_type, right_type, type)      \
    SHAPED_FORM(name##_##left_shape##_##right_shape##_##destination)                            \
    {                                                                                           \
        left_type##_number left = LEFT_##left_shape(left_type);                                 \
        right_type##_number right = FETCH_##right_shape(right_type);                            \
        type##_number value;                                                                    \
                                                                                                \
        if (TRY_##name(left, right, value))                                                     \
            return fast_fail(node, sp, (Cell){.left_type = left}, (Cell){.right_type = right}); \
        return GIVE_##type(value, destination);                                                 \
    }

#define AT_DISTANCE(right, left, destination, distance, name)                                               \
    static FORM(name##_##left##_##right##_##destination##_##distance)                                       \
    {                                                                                                       \
        return name##_##left##_##right##_##destination(node, sp, integer, fuel, real, distance##_distance); \
    }
#define TABLE_ENTRY(right, left, destination, distance, name)                       \
    [left##_shape][right##_shape][destination##_destination][distance##_distance] = \
        name##_##left##_##right##_##destination##_##distance,

/* Defines the forms of one operation, and their table. CHOICES(X, ...) calls X(right, left, destination, ...)
 * once for each form. NEAR does the same for those of them that also have a near form. */
#define DEFINE_FORMS(CHOICES, NEAR, TEMPLATE, name, ...) \
    CHOICES(TEMPLATE, name, __VA_ARGS__)                 \
    CHOICES(AT_DISTANCE, far, name)                      \
    NEAR(AT_DISTANCE, near, name)                        \
    FormTable name##_forms = {CHOICES(TABLE_ENTRY, far, name) NEAR(TABLE_ENTRY, near, name)};

#define NO_CHOICES(...)

/* Pieces for such lists of choices. Each of the first six calls X(shape, ...) for some right shapes. */

/* clang-format off */
#define NEAR_VARIABLES(X, ...) X(place, __VA_ARGS__) X(vector, __VA_ARGS__) X(matrix, __VA_ARGS__)
#define COMMON_VARIABLES(X, ...) \
    NEAR_VARIABLES(X, __VA_ARGS__) X(marked, __VA_ARGS__) X(item, __VA_ARGS__) X(grid, __VA_ARGS__)
#define OTHER_VARIABLES(X, ...) X(attribute, __VA_ARGS__) X(pointed, __VA_ARGS__) X(indirect, __VA_ARGS__)
#define FED_VARIABLES(X, ...)                                                          \
    X(fed_vector, __VA_ARGS__)  X(fed_item, __VA_ARGS__) X(fed_attribute, __VA_ARGS__) \
    X(fed_pointed, __VA_ARGS__) X(fed_indirect, __VA_ARGS__)
/* clang-format on */
#define UNFED_VARIABLES(X, ...) COMMON_VARIABLES(X, __VA_ARGS__) OTHER_VARIABLES(X, __VA_ARGS__)
#define PAIRS(X, ...) X(product, __VA_ARGS__) X(sum, __VA_ARGS__)

/* There is only one accumulator. It keeps the left operand while a node_shape runs. */
#define COMPUTED_RIGHT(X, ...) X(accumulator, place, __VA_ARGS__) X(node, accumulator, __VA_ARGS__)
#define EITHER_LEFT(SHAPES, X, ...) SHAPES(X, place, __VA_ARGS__) SHAPES(X, accumulator, __VA_ARGS__)
#define EACH_DESTINATION(OPERANDS, X, ...) \
    OPERANDS(X, onward, __VA_ARGS__) OPERANDS(X, stored, __VA_ARGS__) OPERANDS(X, checked, __VA_ARGS__)

#endif
