/* operands.h: the pieces from which binary.c and operations.c put their forms together. */
#ifndef EVAL_FAST_OPERANDS_H
#define EVAL_FAST_OPERANDS_H

#include "eval/arithmetic.h"
#include "eval/fast/form.h"

ALWAYS_INLINE uint64_t subscript_index(const Fast *node, const FastOperand *element, Cell *sp,
                                       const Cell *dope, size_t i)
{
    int64_t subscript;

    if (__builtin_add_overflow(place_cell(element->parts[i], sp)->integer, element->shifts[i], &subscript))
        fast_replay(node, sp, element->source);

    uint64_t index = dimension_index(dope_dimension(dope, i), subscript);
    if (index >= dimension_extent(dope_dimension(dope, i)))
        fast_replay(node, sp, element->source);
    return index;
}

/* The cell of each shape that has one. The version of the body proves the rank. */

ALWAYS_INLINE Cell *vector_cell(const Fast *node, const FastOperand *element, Cell *sp)
{
    const Cell *dope = place_cell(element->place, sp);

    return dope[DOPE_ELEMENTS].address + subscript_index(node, element, sp, dope, 0);
}

ALWAYS_INLINE Cell *matrix_cell(const Fast *node, const FastOperand *element, Cell *sp)
{
    const Cell *dope = place_cell(element->place, sp);
    uint64_t row = subscript_index(node, element, sp, dope, 0);
    uint64_t column = subscript_index(node, element, sp, dope, 1);

    return dope[DOPE_ELEMENTS].address + (row * dimension_extent(dope_dimension(dope, 1)) + column);
}

ALWAYS_INLINE int64_t integer_product(const Fast *node, const FastOperand *factors, Cell *sp)
{
    int64_t product;

    if (__builtin_mul_overflow(place_cell(factors->parts[0], sp)->integer,
                               place_cell(factors->parts[1], sp)->integer, &product))
        fast_replay(node, sp, factors->source);
    return product;
}

ALWAYS_INLINE double real_product(const Fast *node, const FastOperand *factors, Cell *sp)
{
    (void)node;
    return place_cell(factors->parts[0], sp)->real * place_cell(factors->parts[1], sp)->real;
}

ALWAYS_INLINE int64_t integer_sum(const Fast *node, const FastOperand *terms, Cell *sp)
{
    int64_t left = place_cell(terms->parts[0], sp)->integer, right = place_cell(terms->parts[1], sp)->integer,
            sum;

    if (terms->subtracts ? __builtin_sub_overflow(left, right, &sum)
                         : __builtin_add_overflow(left, right, &sum))
        fast_replay(node, sp, terms->source);
    return sum;
}

ALWAYS_INLINE double real_sum(const Fast *node, const FastOperand *terms, Cell *sp)
{
    double left = place_cell(terms->parts[0], sp)->real, right = place_cell(terms->parts[1], sp)->real;

    (void)node;
    return terms->subtracts ? left - right : left + right;
}

/* The value of an operand of each shape, inside a form. */
#define FETCH_place(operand, type) place_cell((operand).place, sp)->type
#define FETCH_node(operand, type) fast_run((operand).node, sp).type
#define FETCH_vector(operand, type) vector_cell(node, &(operand), sp)->type
#define FETCH_matrix(operand, type) matrix_cell(node, &(operand), sp)->type
#define FETCH_product(operand, type) type##_product(node, &(operand), sp)
#define FETCH_sum(operand, type) type##_sum(node, &(operand), sp)

/* An element is found before the value that it gets (Report 4.2.3). A place can wait. */
#define FIND_result NULL
#define FIND_place NULL
#define FIND_vector vector_cell(node, &node->target, sp)
#define FIND_matrix matrix_cell(node, &node->target, sp)
#define FIND_node fast_run(node->target.node, sp).address

/* Stores the value, and says whether the node is a statement, so that its successor is to run. */
#define STORE_result(type, value) ((void)cell, false)
#define STORE_place(type, value) (cell = place_cell(node->target.place, sp), STORE_node(type, value))
#define STORE_vector STORE_node
#define STORE_matrix STORE_node
#define STORE_node(type, value) (cell->type = (value), true)

/* Each calls X once for each choice of shapes, and passes its other arguments on. */
#define OPERANDS(X, ...)  \
    X(place, __VA_ARGS__) \
    X(node, __VA_ARGS__)  \
    X(vector, __VA_ARGS__) X(matrix, __VA_ARGS__) X(product, __VA_ARGS__) X(sum, __VA_ARGS__)
#define OPERAND_PAIRS(X, ...)        \
    OPERANDS(X, place, __VA_ARGS__)  \
    OPERANDS(X, node, __VA_ARGS__)   \
    OPERANDS(X, vector, __VA_ARGS__) \
    OPERANDS(X, matrix, __VA_ARGS__) OPERANDS(X, product, __VA_ARGS__) OPERANDS(X, sum, __VA_ARGS__)

enum { OPERAND_SHAPES = sum_shape + 1 };

typedef Form *const FormTable[OPERAND_SHAPES][OPERAND_SHAPES][SHAPE_COUNT];

/* An operation has failed on these values. */
COLD _Noreturn void fast_fail(const Fast *node, Cell *sp, Cell left, Cell right);

Form *binary_form(Operation operation, Shape left, Shape right, Shape destination);

#endif
