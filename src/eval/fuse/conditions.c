/* A relation or logical operator with its operands, and with the branch that depends on it. */
#include "eval/fuse/shapes.h"

#define EVALUATORS(L, R, name, type)                                                        \
    static int64_t name##_##L##_##R(const Node *node, Cell *sp)                             \
    {                                                                                       \
        FETCH_OPERANDS(type, L, R);                                                         \
        return name(node, sp, left, right);                                                 \
    }                                                                                       \
    static const Node *branch_##name##_##L##_##R(const Node *node, Cell *sp, unsigned fuel) \
    {                                                                                       \
        FETCH_OPERANDS(type, L, R);                                                         \
        return proceed_if(name(node, sp, left, right), node, sp, fuel);                     \
    }
#define DEFINE(name, op, operand, result) EACH_SHAPE_PAIR(EVALUATORS, name, operand)

CONDITIONS(DEFINE)

typedef struct {
    IntegerFunction *value;
    RunFunction *branch;
} Forms;

#define FORMS(L, R, name, type) [SHAPE_##L][SHAPE_##R] = {name##_##L##_##R, branch_##name##_##L##_##R},
#define ENTRY(name, op, operand, result) \
    [operand##_row][(op)-OP_LESS] = {EACH_SHAPE_PAIR(FORMS, name, operand)},

static const Forms *forms_for(Fuser *fuser, Node *node)
{
    static const Forms forms[ROW_COUNT][OP_OR - OP_LESS + 1][SHAPE_COUNT][SHAPE_COUNT] = {CONDITIONS(ENTRY)};

    return &forms[type_row(node->left.node->type)][node->op - OP_LESS][shape_operand(fuser, &node->left)]
                 [shape_operand(fuser, &node->right)];
}

void fuse_condition(Fuser *fuser, Node *node)
{
    node->as.integer = forms_for(fuser, node)->value;
}

#define BRANCH_ON(S, unused)                                                          \
    static const Node *branch_on_##S(const Node *node, Cell *sp, unsigned fuel)       \
    {                                                                                 \
        return proceed_if(fetch_integer(&node->left, SHAPE_##S, sp), node, sp, fuel); \
    }

EACH_SHAPE(BRANCH_ON, )

void fuse_branch(Fuser *fuser, Node *node)
{
    static RunFunction *const branches[] = {branch_on_PLACE, branch_on_ELEMENT, branch_on_NODE};
    Node *condition = node->left.node;

    for (; condition->kind == NODE_UNARY; condition = condition->left.node) {
        Node *then = node->next;

        node->next = node->otherwise;
        node->otherwise = then;
    }
    if (condition->kind == NODE_BINARY) {
        node->as.run = forms_for(fuser, condition)->branch;
        node->left = condition->left;
        node->right = condition->right;
    } else {
        node->left.node = condition;
        node->as.run = branches[shape_operand(fuser, &node->left)];
    }
}
