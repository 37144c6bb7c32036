/* shapes.h: the pieces from which the forms of the operations are put together. The macros stand inside a
 * form, and use its parameters. */
#ifndef EVAL_FAST_SHAPES_H
#define EVAL_FAST_SHAPES_H

#include "eval/arithmetic.h"
#include "eval/fast/operations.h"
#include "machine/array.h"

ALWAYS_INLINE const Cell *key_cell(const Fast *node, const Cell *sp, size_t index)
{
    return place_cell(node->right.keys[index].place, sp);
}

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

ALWAYS_INLINE Cell *matrix_cell(const Fast *node, Cell *sp, int64_t key)
{
    const Cell *dope = place_cell(node->right.place, sp);
    uint64_t row = along_dimension(node, sp, dope, 0, key) * dimension_extent(dope_dimension(dope, 1));

    return dope[DOPE_ELEMENTS].address +
           (row + along_dimension(node, sp, dope, 1, key_cell(node, sp, 1)->integer));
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

ALWAYS_INLINE Cell *grid_cell(const Fast *node, Cell *sp, int64_t key)
{
    return fixed_element(node, sp, item_cell(node, sp, key), 1, key_cell(node, sp, 1)->integer);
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

#define FIRST_KEY key_cell(node, sp, 0)->integer

#define FIND_place place_cell(node->right.place, sp)
#define FIND_marked FIND_place
#define FIND_matrix matrix_cell(node, sp, FIRST_KEY)
#define FIND_grid grid_cell(node, sp, FIRST_KEY)
#define FIND_vector vector_cell(node, sp, FIRST_KEY)
#define FIND_item item_cell(node, sp, FIRST_KEY)
#define FIND_attribute attribute_cell(node, sp, FIRST_KEY)
#define FIND_pointed pointed_cell(node, sp, FIRST_KEY)
#define FIND_indirect indirect_cell(node, sp, FIRST_KEY)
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

ALWAYS_INLINE int64_t integer_product(const Fast *node, Cell *sp)
{
    int64_t product;

    if (__builtin_mul_overflow(key_cell(node, sp, 0)->integer, key_cell(node, sp, 1)->integer, &product))
        fast_replay(node, sp);
    return product;
}

ALWAYS_INLINE double real_product(const Fast *node, const Cell *sp)
{
    return key_cell(node, sp, 0)->real * key_cell(node, sp, 1)->real;
}

ALWAYS_INLINE int64_t integer_sum(const Fast *node, Cell *sp)
{
    int64_t left = key_cell(node, sp, 0)->integer, right = key_cell(node, sp, 1)->integer, sum;

    if (node->right.subtracts ? __builtin_sub_overflow(left, right, &sum)
                              : __builtin_add_overflow(left, right, &sum))
        fast_replay(node, sp);
    return sum;
}

ALWAYS_INLINE double real_sum(const Fast *node, const Cell *sp)
{
    double left = key_cell(node, sp, 0)->real, right = key_cell(node, sp, 1)->real;

    return node->right.subtracts ? left - right : left + right;
}

#define LEFT_place(type) place_cell(node->left, sp)->type
#define LEFT_accumulator(type) type

#define FETCH_place(type) FIND_place->type
#define FETCH_accumulator(type) type
#define FETCH_node(type) fast_run(node->right.node, sp).type
#define FETCH_product(type) type##_product(node, sp)
#define FETCH_sum(type) type##_sum(node, sp)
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
                                   DestinationKind destination)
{
    if (destination == checked_destination && UNLIKELY((uint64_t)value - node->low > node->span))
        return fast_refuse(node, sp, value, fuel, real);
    if (destination != onward_destination)
        place_cell(node->target, sp)->integer = value;
    return go_on(node->next, sp, value, fuel, real);
}

ALWAYS_INLINE int64_t give_real(const Fast *node, Cell *sp, double value, unsigned fuel,
                                DestinationKind destination)
{
    if (destination == checked_destination && UNLIKELY(!isfinite(value)))
        return fast_refuse(node, sp, 0, fuel, value);
    if (destination != onward_destination)
        place_cell(node->target, sp)->real = value;
    return go_on_with_real(node->next, sp, fuel, value);
}

#define GIVE_integer(value, destination) give_integer(node, sp, value, fuel, real, destination##_destination)
#define GIVE_real(value, destination) give_real(node, sp, value, fuel, destination##_destination)

/* The form of an operation. TRY_name(left, right, value) sets the value, and says whether it has failed. */
#define OPERATION(right_shape, left_shape, destination, name, left_type, right_type, type) \
    static FORM(name##_##left_shape##_##right_shape##_##destination)                       \
    {                                                                                      \
        left_type##_number left = LEFT_##left_shape(left_type);                            \
        right_type##_number right = FETCH_##right_shape(right_type);                       \
        type##_number value;                                                               \
                                                                                           \
        if (TRY_##name(left, right, value))                                                \
            fast_fail(node, sp, (Cell){.left_type = left}, (Cell){.right_type = right});   \
        return GIVE_##type(value, destination);                                            \
    }

#define TABLE_ENTRY(right, left, destination, name, ...) \
    [left##_shape][right##_shape][destination##_destination] = name##_##left##_##right##_##destination,

/* Defines the forms of one operation, and their table. CHOICES(X, ...) calls X(right, left, destination, ...)
 * once for each form. */
#define DEFINE_FORMS(CHOICES, TEMPLATE, name, ...) \
    CHOICES(TEMPLATE, name, __VA_ARGS__)           \
    FormTable name##_forms = {CHOICES(TABLE_ENTRY, name, __VA_ARGS__)};

/* Pieces for such lists of choices. Each of the first five calls X(shape, ...) for some right shapes. */

/* clang-format off */
#define COMMON_VARIABLES(X, ...)                                          \
    X(place, __VA_ARGS__)  X(marked, __VA_ARGS__)  X(vector, __VA_ARGS__) \
    X(matrix, __VA_ARGS__) X(item, __VA_ARGS__)    X(grid, __VA_ARGS__)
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
