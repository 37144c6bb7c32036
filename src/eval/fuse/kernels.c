/* The inner loops of numerical work: a for statement whose whole body fills or copies an element, or adds a
 * product to a variable. It calls nothing, so its cells and bounds are found once, and it goes round in C.
 * The step and the limit are still read in every round, and every subscript is checked. */
#include <string.h>

#include "eval/fuse/shapes.h"

enum { ROUNDS_BETWEEN_POLLS = 1 << 12 };

typedef struct {
    const Node *node;
    Cell *variable, *theta;
    const Cell *step, *limit;
    int64_t value; /* of the variable, which the body cannot assign to */
} Loop;

ALWAYS_INLINE Loop loop_after(const Node *body, const Cell *sp)
{
    const Node *round = body->next;

    return (Loop){round,
                  based_cell(round->place, sp),
                  based_cell(round->left.second, sp),
                  based_cell(round->left.place, sp),
                  based_cell(round->right.place, sp),
                  based_cell(round->place, sp)->integer};
}

ALWAYS_INLINE bool goes_on(Loop *loop, Cell *sp)
{
    int64_t step = loop->theta->integer = loop->step->integer;

    loop->value = loop->variable->integer = integer_add(loop->node->plain, sp, loop->value, step);
    return is_within(loop->value, loop->limit->integer, step);
}

typedef struct {
    Cell cells[DOPE_DIMENSIONS + 2 * DIMENSION_CELLS];
} Dope;

/* As cells_of, but with a copy of an array's dope vector, which the compiler can see that no store changes.
 */
ALWAYS_INLINE Cells hoist(const Operand *operand, Shape shape, const Cell *sp, Dope *copy)
{
    Cells cells = cells_of(operand, shape, sp);

    if (shape != SHAPE_PLACE) {
        memcpy(copy->cells, cells.place, dope_cells(shape == SHAPE_MATRIX ? 2 : 1) * sizeof(Cell));
        cells.place = copy->cells;
    }
    return cells;
}

/* left := right */
ALWAYS_INLINE const Node *copy(const Node *node, Cell *sp, unsigned fuel, Shape to, Shape from)
{
    Loop loop = loop_after(node, sp);
    Dope dopes[2];
    Cells target = hoist(&node->left, to, sp, &dopes[0]), source = hoist(&node->right, from, sp, &dopes[1]);

    for (int round = 0; round < ROUNDS_BETWEEN_POLLS; round++) {
        Cell *cell = select_cell(target, &node->left, to, sp);

        *cell = *select_cell(source, &node->right, from, sp);
        if (!goes_on(&loop, sp))
            return proceed(loop.node->otherwise, sp, fuel);
    }
    return node;
}

/* left := left ± x * y, where x and y are the operands of the node `plain`. */
ALWAYS_INLINE const Node *accumulate(const Node *node, Cell *sp, unsigned fuel, Shape to, Shape x, Shape y)
{
    const Node *product = node->plain;
    Loop loop = loop_after(node, sp);
    Dope dopes[3];
    Cells target = hoist(&node->left, to, sp, &dopes[0]);
    Cells first = hoist(&product->left, x, sp, &dopes[1]), second = hoist(&product->right, y, sp, &dopes[2]);
    double sum = to == SHAPE_PLACE ? target.place->real : 0;

    for (int round = 0; round < ROUNDS_BETWEEN_POLLS; round++) {
        Cell *cell = select_cell(target, &node->left, to, sp);
        double expr = select_cell(first, &product->left, x, sp)->real;

        expr *= select_cell(second, &product->right, y, sp)->real;
        if (to != SHAPE_PLACE)
            sum = cell->real;
        cell->real = sum = node->op == OP_ADD ? sum + expr : sum - expr;
        if (!goes_on(&loop, sp))
            return proceed(loop.node->otherwise, sp, fuel);
    }
    return node;
}

#define COPIES(X) X(ELEMENT, PLACE) X(ELEMENT, ELEMENT) X(MATRIX, PLACE) X(MATRIX, MATRIX)
/* clang-format off */
#define ACCUMULATIONS(X)                                                            \
    X(PLACE, ELEMENT, ELEMENT) X(PLACE, MATRIX, ELEMENT) X(PLACE, ELEMENT, MATRIX)  \
    X(PLACE, MATRIX, MATRIX) X(ELEMENT, PLACE, ELEMENT) X(ELEMENT, MATRIX, ELEMENT) \
    X(MATRIX, PLACE, MATRIX) X(MATRIX, MATRIX, MATRIX)
/* clang-format on */

#define COPY(T, S)                                                               \
    static const Node *copy_##T##_##S(const Node *node, Cell *sp, unsigned fuel) \
    {                                                                            \
        return copy(node, sp, fuel, SHAPE_##T, SHAPE_##S);                       \
    }
#define ACCUMULATE(T, A, B)                                                                  \
    static const Node *accumulate_##T##_##A##_##B(const Node *node, Cell *sp, unsigned fuel) \
    {                                                                                        \
        return accumulate(node, sp, fuel, SHAPE_##T, SHAPE_##A, SHAPE_##B);                  \
    }
#define COPY_FORM(T, S) [SHAPE_##T][SHAPE_##S] = {.run = copy_##T##_##S},
#define ACCUMULATE_FORM(T, A, B) [SHAPE_##T][SHAPE_##A][SHAPE_##B] = {.run = accumulate_##T##_##A##_##B},

COPIES(COPY)
ACCUMULATIONS(ACCUMULATE)

static bool is_same_variable(const Node *a, const Node *b)
{
    if (a->kind != NODE_ELEMENT || b->kind != NODE_ELEMENT)
        return is_same_operand(a, b);

    bool is_same = a->origin.symbol == b->origin.symbol && a->list.count == b->list.count;
    for (size_t i = 0; is_same && i < a->list.count; i++)
        is_same = is_same_operand(a->list.items[i], b->list.items[i]);
    return is_same;
}

static bool fuse_accumulation(Fuser *fuser, Node *node, Shape target)
{
    static const Forms forms[SHAPE_COUNT] = {ACCUMULATIONS(ACCUMULATE_FORM)};
    const Node *sum = node->right.node;

    if (sum->kind != NODE_BINARY || sum->type != TYPE_REAL || sum->op > OP_SUBTRACT ||
        sum->left.node->kind != NODE_LOAD || !is_same_variable(sum->left.node->variable, node->left.node))
        return false;

    Node *product = sum->right.node;
    if (product->kind != NODE_BINARY || product->op != OP_MULTIPLY)
        return false;

    Evaluator form =
        forms[target][shape_operand(fuser, &product->left)][shape_operand(fuser, &product->right)];
    if (!form.run || (target == SHAPE_PLACE && may_be_element(node->left.node)))
        return false;
    node->as = form;
    node->op = sum->op;
    node->plain = product;
    return true;
}

bool fuse_kernel(Fuser *fuser, Node *node)
{
    static const Forms copies = {COPIES(COPY_FORM)};
    const Node *round = node->next;

    if ((round->kind != NODE_STRIDE && round->kind != NODE_COUNT) || round->next != node ||
        node->list.count != 1 || node->list.items[0]->type != node->right.node->type ||
        may_be_element(round->plain->left.node->variable))
        return false;
    node->left.node = node->list.items[0];

    Shape target = shape_variable(fuser, &node->left);
    Evaluator form = copies[target][shape_operand(fuser, &node->right)];
    if (!form.run)
        return fuse_accumulation(fuser, node, target);
    node->as = form;
    return true;
}
