/* The inner loops of numerical work: a for statement whose whole body fills or copies an element, or adds a
 * product to a variable. Its cells are found once, and it goes round in C. Every value, bound and limit is
 * still read in every round, so the loop may change whatever it likes. */
#include "eval/fuse/shapes.h"

enum { ROUNDS_BETWEEN_POLLS = 1 << 12 };

typedef struct {
    const Node *node;
    Cell *variable, *theta;
    const Cell *step, *limit;
} Loop;

ALWAYS_INLINE Loop loop_after(const Node *body, const Cell *sp)
{
    const Node *round = body->next;

    return (Loop){round, place_cell(round->place, sp), place_cell(round->left.second, sp),
                  place_cell(round->left.place, sp), place_cell(round->right.place, sp)};
}

ALWAYS_INLINE bool goes_on(const Loop *loop, Cell *sp)
{
    int64_t step = loop->theta->integer = loop->step->integer;
    int64_t value = loop->variable->integer =
        integer_add(loop->node->plain, sp, loop->variable->integer, step);

    return is_within(value, loop->limit->integer, step);
}

/* left := right */
ALWAYS_INLINE const Node *copy(const Node *node, Cell *sp, unsigned fuel, Shape to, Shape from)
{
    Loop loop = loop_after(node, sp);
    Cells target = cells_of(&node->left, to, sp), source = cells_of(&node->right, from, sp);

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
    Cells target = cells_of(&node->left, to, sp);
    Cells first = cells_of(&product->left, x, sp), second = cells_of(&product->right, y, sp);

    for (int round = 0; round < ROUNDS_BETWEEN_POLLS; round++) {
        Cell *cell = select_cell(target, &node->left, to, sp);
        double term = select_cell(first, &product->left, x, sp)->real;

        term *= select_cell(second, &product->right, y, sp)->real;
        cell->real = node->op == OP_ADD ? cell->real + term : cell->real - term;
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
    if (!form.run)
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
        node->list.count != 1 || node->list.items[0]->type != node->right.node->type)
        return false;
    node->left.node = node->list.items[0];

    Shape target = shape_variable(fuser, &node->left);
    Evaluator form = copies[target][shape_operand(fuser, &node->right)];
    if (!form.run)
        return fuse_accumulation(fuser, node, target);
    node->as = form;
    return true;
}
