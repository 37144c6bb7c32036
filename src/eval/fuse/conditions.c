/* A relation or logical operator with its operands, and with the branch that depends on it. */
#include "eval/fuse/shapes.h"

/* clang-format off */
#define VALUE_PAIRS(X, ...)                                                                            \
    BASIC_PAIRS(X, __VA_ARGS__)                                                                        \
    X(ELEMENT, PLACE, __VA_ARGS__) X(ELEMENT, ELEMENT, __VA_ARGS__) X(ELEMENT, NEIGHBOUR, __VA_ARGS__)
#define BRANCH_PAIRS(X, ...)                                                                   \
    VALUE_PAIRS(X, __VA_ARGS__)                                                                \
    X(PLACE, ELEMENT, __VA_ARGS__) X(NEIGHBOUR, PLACE, __VA_ARGS__) X(SUM, PLACE, __VA_ARGS__) \
    X(PLACE, PRODUCT, __VA_ARGS__) X(NAME, PLACE, __VA_ARGS__) X(PLACE, NAME, __VA_ARGS__)
/* clang-format on */

#define VALUE(L, R, name, type)                                 \
    static int64_t name##_##L##_##R(const Node *node, Cell *sp) \
    {                                                           \
        FETCH_OPERANDS(type, L, R);                             \
        return name(node, sp, left, right);                     \
    }
#define BRANCH(L, R, name, type)                                                            \
    static const Node *branch_##name##_##L##_##R(const Node *node, Cell *sp, unsigned fuel) \
    {                                                                                       \
        FETCH_OPERANDS(type, L, R);                                                         \
        return proceed_if(name(node, sp, left, right), node, sp, fuel);                     \
    }
#define DEFINE(name, op, operand, result) \
    VALUE_PAIRS(VALUE, name, operand) BRANCH_PAIRS(BRANCH, name, operand)

CONDITIONS(DEFINE)

#define VALUE_FORM(L, R, name) [SHAPE_##L][SHAPE_##R] = {.integer = name##_##L##_##R},
#define BRANCH_FORM(L, R, name) [SHAPE_##L][SHAPE_##R] = {.run = branch_##name##_##L##_##R},
#define VALUE_FORMS(name, op, operand, result) \
    [operand##_row][(op)-OP_LESS] = {VALUE_PAIRS(VALUE_FORM, name)},
#define BRANCH_FORMS(name, op, operand, result) \
    [operand##_row][(op)-OP_LESS] = {BRANCH_PAIRS(BRANCH_FORM, name)},

static const Forms values[ROW_COUNT][OP_OR - OP_LESS + 1] = {CONDITIONS(VALUE_FORMS)};
static const Forms branches[ROW_COUNT][OP_OR - OP_LESS + 1] = {CONDITIONS(BRANCH_FORMS)};

void fuse_condition(Fuser *fuser, Node *node)
{
    node->as = form_for(fuser, values[type_row(node->left.node->type)][node->op - OP_LESS], node);
}

#define BRANCH_ON(S)                                                                  \
    static const Node *branch_on_##S(const Node *node, Cell *sp, unsigned fuel)       \
    {                                                                                 \
        return proceed_if(fetch_integer(&node->left, SHAPE_##S, sp), node, sp, fuel); \
    }

BRANCH_ON(PLACE)
BRANCH_ON(ELEMENT)
BRANCH_ON(NODE)

void fuse_branch(Fuser *fuser, Node *node)
{
    Node *condition = node->left.node;

    for (; condition->kind == NODE_UNARY; condition = condition->left.node) {
        Node *then = node->next;

        node->next = node->otherwise;
        node->otherwise = then;
    }
    if (condition->kind == NODE_BINARY) {
        node->left = condition->left;
        node->right = condition->right;
        node->as = form_for(fuser, branches[type_row(node->left.node->type)][condition->op - OP_LESS], node);
        return;
    }
    node->left.node = condition;

    Shape shape = shape_operand(fuser, &node->left);
    node->as.run = shape == SHAPE_PLACE     ? branch_on_PLACE
                   : shape == SHAPE_ELEMENT ? branch_on_ELEMENT
                                            : branch_on_NODE;
}
