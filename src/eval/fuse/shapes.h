/* shapes.h: the operands that a fused node fetches for itself, and what the files of the fuser share.
 * Evaluators are written once, with the shape as a constant parameter, and stamped out for each shape. */
#ifndef EVAL_FUSE_SHAPES_H
#define EVAL_FUSE_SHAPES_H

#include "eval/arithmetic.h"
#include "machine/array.h"

typedef enum {
    SHAPE_PLACE,   /* a variable of any level, or a constant */
    SHAPE_ELEMENT, /* a[i], where i is a place */
    SHAPE_NODE,    /* anything else: the node is called */
} Shape;

enum { SHAPE_COUNT = SHAPE_NODE + 1 };

#define EACH_SHAPE(X, ...) X(PLACE, __VA_ARGS__) X(ELEMENT, __VA_ARGS__) X(NODE, __VA_ARGS__)

#define EACH_SHAPE_PAIR(X, ...)                                                                    \
    X(PLACE, PLACE, __VA_ARGS__)                                                                   \
    X(PLACE, ELEMENT, __VA_ARGS__) X(PLACE, NODE, __VA_ARGS__) X(ELEMENT, PLACE, __VA_ARGS__)      \
        X(ELEMENT, ELEMENT, __VA_ARGS__) X(ELEMENT, NODE, __VA_ARGS__) X(NODE, PLACE, __VA_ARGS__) \
            X(NODE, ELEMENT, __VA_ARGS__) X(NODE, NODE, __VA_ARGS__)

/* The fault of an element whose subscripts do not fit. `element` is its Ref node, or the load of that. */
COLD _Noreturn void fault_element(const Node *element, Cell *sp, const Cell *dope, int64_t first,
                                  int64_t second);

ALWAYS_INLINE Cell *vector_element(const Node *const *element, Cell *sp, const Cell *dope, int64_t subscript)
{
    const Cell *dimension = dope_dimension(dope, 0);
    uint64_t index = dimension_index(dimension, subscript);

    if (UNLIKELY(dope_rank(dope) != 1 || index >= dimension_extent(dimension)))
        fault_element(*element, sp, dope, subscript, 0);
    return dope[DOPE_ELEMENTS].address + index;
}

/* Not for SHAPE_NODE. */
ALWAYS_INLINE Cell *fetch_cell(const Operand *operand, Shape shape, Cell *sp)
{
    Cell *cell = place_cell(operand->place, sp);

    if (shape == SHAPE_PLACE)
        return cell;
    return vector_element((const Node *const *)&operand->node, sp, cell,
                          place_cell(operand->index, sp)->integer);
}

ALWAYS_INLINE int64_t fetch_integer(const Operand *operand, Shape shape, Cell *sp)
{
    return shape == SHAPE_NODE ? eval_integer(operand->node, sp) : fetch_cell(operand, shape, sp)->integer;
}

ALWAYS_INLINE double fetch_real(const Operand *operand, Shape shape, Cell *sp)
{
    return shape == SHAPE_NODE ? eval_real(operand->node, sp) : fetch_cell(operand, shape, sp)->real;
}

/* Declares `left` and `right`, fetched in that order. */
#define FETCH_OPERANDS(type, left_shape, right_shape)                       \
    type##_number left = fetch_##type(&node->left, SHAPE_##left_shape, sp); \
    type##_number right = fetch_##type(&node->right, SHAPE_##right_shape, sp)

/* Two calls rather than one of a chosen node, so that the processor predicts the condition itself. */
ALWAYS_INLINE const Node *proceed_if(bool condition, const Node *node, Cell *sp, unsigned fuel)
{
    if (condition)
        return proceed(node->next, sp, fuel);
    return proceed(node->otherwise, sp, fuel);
}

typedef struct {
    Pool *pool;
    bool moves_elements;
} Fuser;

/* shapes.c */
/* Fills in the operand's places, from its node, and says which shape it has. */
Shape shape_operand(Fuser *fuser, Operand *operand);
/* The same for the Ref of a variable or element. */
Shape shape_variable(Fuser *fuser, Operand *operand);
/* Whether two nodes are, or read, the same variable or constant. */
bool is_same_operand(const Node *a, const Node *b);

/* Each of these leaves the node as it is if it has no better form. */

/* arithmetic.c */
void fuse_arithmetic(Fuser *fuser, Node *node);
/* Makes `node` a statement that stores the operation's result at `place`. */
bool fuse_arithmetic_store(Fuser *fuser, Node *node, Place place, Node *operation);

/* conditions.c */
void fuse_condition(Fuser *fuser, Node *node);
void fuse_branch(Fuser *fuser, Node *node);

/* functions.c */
void fuse_conversion(Fuser *fuser, Node *node);
void fuse_intrinsic(Fuser *fuser, Node *node);
void fuse_square(Fuser *fuser, Node *node);

/* variables.c */
void fuse_element(Fuser *fuser, Node *node);
void fuse_load(Fuser *fuser, Node *node);
void fuse_force(Node *node);
void fuse_thunk(Fuser *fuser, Actual *actual);

/* assignments.c */
void split_conditional_assignment(Fuser *fuser, Node *node);
void fuse_assignment(Fuser *fuser, Node *node);

/* loops.c */
void fuse_loop_step(Fuser *fuser, Node *node);
void fuse_within(Node *node);
void fuse_switch_jump(Fuser *fuser, Node *node);

/* calls.c */
void fuse_routine(Routine *routine);
void fuse_call(Fuser *fuser, Node *node);

#endif
