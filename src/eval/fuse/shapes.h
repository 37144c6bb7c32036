/* shapes.h: the operands that a fused node fetches for itself, and what the files of the fuser share.
 * Evaluators are written once, with the shape as a constant parameter, and stamped out for each shape. */
#ifndef EVAL_FUSE_SHAPES_H
#define EVAL_FUSE_SHAPES_H

#include "eval/arithmetic.h"
#include "machine/array.h"

/* What an operand's places are. Any operand can also be fetched as SHAPE_NODE. */
typedef enum {
    SHAPE_PLACE,      /* a variable of any level, or a constant */
    SHAPE_ELEMENT,    /* place[second] */
    SHAPE_NEIGHBOUR,  /* place[second + third] */
    SHAPE_MATRIX,     /* place[second, third] */
    SHAPE_SUM,        /* place + second */
    SHAPE_DIFFERENCE, /* place - second */
    SHAPE_PRODUCT,    /* place * second */
    SHAPE_WIDENED,    /* the integer at place, as a real */
    SHAPE_NAME,       /* the formal called by name whose cells are at place */
    SHAPE_NODE,       /* the node is called */
} Shape;

enum { SHAPE_COUNT = SHAPE_NODE + 1 };

/* Those that an operand of either type can have. */
/* clang-format off */
#define EACH_SHAPE(X, ...)                                                                         \
    X(PLACE, __VA_ARGS__) X(ELEMENT, __VA_ARGS__) X(NEIGHBOUR, __VA_ARGS__) X(MATRIX, __VA_ARGS__) \
    X(SUM, __VA_ARGS__) X(DIFFERENCE, __VA_ARGS__) X(PRODUCT, __VA_ARGS__) X(NAME, __VA_ARGS__)    \
    X(NODE, __VA_ARGS__)
/* clang-format on */

/* The pairs that every node with two operands has. Each file adds those that its benchmarks pay for. */
/* clang-format off */
#define BASIC_PAIRS(X, ...)                                                              \
    X(PLACE, PLACE, __VA_ARGS__) X(PLACE, NODE, __VA_ARGS__) X(NODE, PLACE, __VA_ARGS__) \
    X(NODE, NODE, __VA_ARGS__)
/* clang-format on */

/* The evaluators of one operation, by the shapes of its operands; NULL for a pair that it lacks. */
typedef Evaluator Forms[SHAPE_COUNT][SHAPE_COUNT];

/* The form that fetches the most for itself. */
Evaluator best_form(const Forms forms, Shape left, Shape right);

/* The fault of an element whose subscripts do not fit. `element` is its Ref node, or the load of that. */
COLD _Noreturn void fault_element(const Node *element, Cell *sp, const Cell *dope, int64_t first,
                                  int64_t second);
/* An operand that has failed had no side effect, so its own node can fail again and say why. */
COLD _Noreturn void fault_operand(const Operand *operand, Cell *sp);

/* These two give false if the subscripts do not fit. */
ALWAYS_INLINE bool find_in_vector(const Cell *dope, int64_t subscript, Cell **element)
{
    const Cell *dimension = dope_dimension(dope, 0);
    uint64_t index = dimension_index(dimension, subscript);

    if (UNLIKELY(dope_rank(dope) != 1 || index >= dimension_extent(dimension)))
        return false;
    *element = dope[DOPE_ELEMENTS].address + index;
    return true;
}

ALWAYS_INLINE bool find_in_matrix(const Cell *dope, int64_t first, int64_t second, Cell **element)
{
    const Cell *rows = dope_dimension(dope, 0), *columns = dope_dimension(dope, 1);

    if (UNLIKELY(dope_rank(dope) != 2))
        return false;

    uint64_t row = dimension_index(rows, first), column = dimension_index(columns, second);
    if (UNLIKELY(row >= dimension_extent(rows) || column >= dimension_extent(columns)))
        return false;
    *element = dope[DOPE_ELEMENTS].address + row * dimension_extent(columns) + column;
    return true;
}

/* The cells of an operand's places, which stay where they are as long as its record lives. */
typedef struct {
    Cell *place;
    const Cell *second, *third;
} Cells;

/* These two are for the shapes up to SHAPE_MATRIX, which are variables. */
ALWAYS_INLINE Cells cells_of(const Operand *operand, Shape shape, const Cell *sp)
{
    return (Cells){based_cell(operand->place, sp),
                   shape >= SHAPE_ELEMENT ? based_cell(operand->second, sp) : NULL,
                   shape >= SHAPE_NEIGHBOUR ? based_cell(operand->third, sp) : NULL};
}

ALWAYS_INLINE Cell *select_cell(Cells cells, const Operand *operand, Shape shape, Cell *sp)
{
    Cell *cell = cells.place;

    if (shape == SHAPE_PLACE)
        return cell;

    int64_t first = cells.second->integer, second = shape == SHAPE_ELEMENT ? 0 : cells.third->integer;
    if (shape == SHAPE_MATRIX
            ? !find_in_matrix(cell, first, second, &cell)
            : __builtin_add_overflow(first, second, &first) || !find_in_vector(cell, first, &cell))
        fault_operand(operand, sp);
    return cell;
}

ALWAYS_INLINE Cell *fetch_cell(const Operand *operand, Shape shape, Cell *sp)
{
    return select_cell(cells_of(operand, shape, sp), operand, shape, sp);
}

/* The cell of a name parameter whose actual is simply a variable or constant of its type. */
ALWAYS_INLINE bool find_by_name(const Operand *operand, Cell *sp, const Cell **cell)
{
    Closure closure = closure_at(based_cell(operand->place, sp));

    if (UNLIKELY(closure.code->place_type != operand->node->type))
        return false;
    *cell = based_cell(closure.code->place, closure.environment);
    return true;
}

/* The rest of a name parameter's evaluation, when find_by_name has said no. */
int64_t force_integer(const Node *node, Cell *sp, Closure thunk);
double force_real(const Node *node, Cell *sp, Closure thunk);

ALWAYS_INLINE int64_t fetch_integer(const Operand *operand, Shape shape, Cell *sp)
{
    const Cell *cell;

    if (shape <= SHAPE_MATRIX)
        return fetch_cell(operand, shape, sp)->integer;
    if (shape == SHAPE_NODE)
        return eval_integer(operand->node, sp);
    if (shape == SHAPE_NAME)
        return find_by_name(operand, sp, &cell)
                   ? cell->integer
                   : force_integer(operand->node, sp, closure_at(based_cell(operand->place, sp)));

    int64_t left = based_cell(operand->place, sp)->integer, right = based_cell(operand->second, sp)->integer,
            result;
    if (shape == SHAPE_SUM          ? __builtin_add_overflow(left, right, &result)
        : shape == SHAPE_DIFFERENCE ? __builtin_sub_overflow(left, right, &result)
                                    : __builtin_mul_overflow(left, right, &result))
        fault_operand(operand, sp);
    return result;
}

ALWAYS_INLINE double fetch_real(const Operand *operand, Shape shape, Cell *sp)
{
    const Cell *cell;

    if (shape <= SHAPE_MATRIX)
        return fetch_cell(operand, shape, sp)->real;
    if (shape == SHAPE_NODE)
        return eval_real(operand->node, sp);
    if (shape == SHAPE_NAME)
        return find_by_name(operand, sp, &cell)
                   ? cell->real
                   : force_real(operand->node, sp, closure_at(based_cell(operand->place, sp)));

    if (shape == SHAPE_WIDENED)
        return (double)based_cell(operand->place, sp)->integer;

    double left = based_cell(operand->place, sp)->real, right = based_cell(operand->second, sp)->real;
    return shape == SHAPE_SUM ? left + right : shape == SHAPE_DIFFERENCE ? left - right : left * right;
}

/* Declares `left` and `right`, fetched in that order. */
#define FETCH_OPERANDS(type, left_shape, right_shape)                       \
    type##_number left = fetch_##type(&node->left, SHAPE_##left_shape, sp); \
    type##_number right = fetch_##type(&node->right, SHAPE_##right_shape, sp)

ALWAYS_INLINE bool is_within(int64_t value, int64_t limit, int64_t step)
{
    return LIKELY(step > 0) ? value <= limit : step == 0 || value >= limit;
}

/* The end of a round of step-until: the variable at `place` goes up by the step `left`, and is tested
 * against the limit `right`. A NODE_COUNT has its step in `increment` as well. */
ALWAYS_INLINE const Node *count(const Node *node, Cell *sp, unsigned fuel)
{
    Cell *variable = based_cell(node->place, sp);
    int64_t value = variable->integer = integer_add(node->plain, sp, variable->integer, node->increment);

    if (LIKELY(value <= fetch_integer(&node->right, SHAPE_PLACE, sp)))
        return proceed(node->next, sp, fuel);
    return proceed(node->otherwise, sp, fuel);
}

/* As proceed, but the two commonest successors, the end of a loop and of a body, cost no indirect jump. */
ALWAYS_INLINE const Node *carry_on(const Node *next, Cell *sp, unsigned fuel)
{
    if (next->kind < NODE_COUNT)
        return proceed(next, sp, fuel);
    return next->kind == NODE_COUNT ? count(next, sp, fuel) : NULL;
}

/* Two jumps rather than one to a chosen node, so that the processor predicts the condition itself. */
ALWAYS_INLINE const Node *proceed_if(bool condition, const Node *node, Cell *sp, unsigned fuel)
{
    if (condition)
        return proceed(node->next, sp, fuel);
    return carry_on(node->otherwise, sp, fuel);
}

/* Of a routine or a call without parameters. */
enum { EMPTY_SIGNATURE = 1 };

typedef struct {
    NodeList *pool;
    bool moves_elements;
} Fuser;

/* shapes.c */
/* Fills in the operand's places, from its node, and says which shape it has. */
Shape shape_operand(Fuser *fuser, Operand *operand);
/* The same for the Ref of a variable or element. */
Shape shape_variable(Fuser *fuser, Operand *operand);
/* The best form for the node's two operands, whose places it fills in. */
Evaluator form_for(Fuser *fuser, const Forms forms, Node *node);
/* Makes the node's increment this value, if it is a small integer constant. */
bool take_increment(Node *node, const Node *value);
/* A cell that may be written and is never read. False if there is no room for one. */
bool scratch_place(Fuser *fuser, const Node *node, BasedAddress *place);
/* Whether a Ref is an element, or a formal called by reference, whose actual may be one. */
bool may_be_element(const Node *variable);
/* Whether two nodes are, or read, the same variable or constant. */
bool is_same_operand(const Node *a, const Node *b);

/* Each of these leaves the node as it is if it has no better form. */

/* arithmetic.c */
void fuse_arithmetic(Fuser *fuser, Node *node);
/* Makes `node` a statement that stores the operation's result at `place`. */
bool fuse_arithmetic_store(Fuser *fuser, Node *node, BasedAddress place, const Node *operation);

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

/* thunks.c */
void fuse_force(Fuser *fuser, Node *node);
void fuse_thunk(Fuser *fuser, Actual *actual);

/* assignments.c */
void split_conditional_assignment(Fuser *fuser, Node *node);
void fuse_assignment(Fuser *fuser, Node *node);

/* loops.c */
void fuse_loop_step(Fuser *fuser, Node *node);
void fuse_within(Node *node);
void fuse_switch_jump(Fuser *fuser, Node *node);

/* kernels.c */
bool fuse_kernel(Fuser *fuser, Node *node);

/* calls.c */
void fuse_routine(Routine *routine);
void fuse_call(Fuser *fuser, Node *node);
void fuse_perform(Node *node);

#endif
