/* An arithmetic operator with its operands, and with the assignment of its result to a variable. */
#include "eval/fuse/shapes.h"

/* The remainder has no operator of its own, so it takes a column that no other arithmetic uses. */
#define OP_REMAINDER OP_POWER
#define OPERATIONS(X) ARITHMETIC(X) X(integer_remainder, OP_REMAINDER, integer, integer)

#define EVALUATORS(L, R, name, type)                                                       \
    static type##_number name##_##L##_##R(const Node *node, Cell *sp)                      \
    {                                                                                      \
        FETCH_OPERANDS(type, L, R);                                                        \
        return name(node, sp, left, right);                                                \
    }                                                                                      \
    static const Node *store_##name##_##L##_##R(const Node *node, Cell *sp, unsigned fuel) \
    {                                                                                      \
        FETCH_OPERANDS(type, L, R);                                                        \
        place_cell(node->place, sp)->type = name(node->plain, sp, left, right);            \
        return proceed(node->next, sp, fuel);                                              \
    }
#define DEFINE(name, op, operand, result) EACH_SHAPE_PAIR(EVALUATORS, name, operand)

OPERATIONS(DEFINE)

typedef struct {
    Evaluator value;
    RunFunction *store;
} Forms;

#define FORMS(L, R, name, type) \
    [SHAPE_##L][SHAPE_##R] = {{.type = name##_##L##_##R}, store_##name##_##L##_##R},
#define ENTRY(name, op, operand, result) [operand##_row][op] = {EACH_SHAPE_PAIR(FORMS, name, operand)},

static const Forms *forms_for(Fuser *fuser, Node *node)
{
    static const Forms forms[ROW_COUNT][OP_POWER + 1][SHAPE_COUNT][SHAPE_COUNT] = {OPERATIONS(ENTRY)};
    Operator op = node->kind == NODE_REMAINDER ? OP_REMAINDER : node->op;

    return &forms[type_row(node->type)][op][shape_operand(fuser, &node->left)]
                 [shape_operand(fuser, &node->right)];
}

static bool is_operation(const Node *node, Operator op)
{
    return node->kind == NODE_BINARY && node->op == op;
}

static bool is_quotient_of(const Node *node, const Node *dividend, const Node *divisor)
{
    return is_operation(node, OP_QUOTIENT) && is_same_operand(node->left.node, dividend) &&
           is_same_operand(node->right.node, divisor);
}

/* ALGOL has no remainder operator, so programs write a - a % b * b, or a - b * (a % b). */
static void recognise_remainder(Node *node)
{
    const Node *product = node->right.node;

    if (!is_operation(node, OP_SUBTRACT) || !is_operation(product, OP_MULTIPLY))
        return;

    const Node *first = product->left.node, *second = product->right.node;
    const Node *quotient = is_quotient_of(first, node->left.node, second) ? first : second;
    if (quotient == first || is_quotient_of(second, node->left.node, first)) {
        node->kind = NODE_REMAINDER;
        node->right.node = quotient->right.node;
        node->origin = quotient->origin; /* only the division can fail */
    }
}

void fuse_arithmetic(Fuser *fuser, Node *node)
{
    recognise_remainder(node);
    node->as = forms_for(fuser, node)->value;
}

bool fuse_arithmetic_store(Fuser *fuser, Node *node, Place place, Node *operation)
{
    if (operation->kind != NODE_REMAINDER && (operation->kind != NODE_BINARY || operation->op >= OP_POWER))
        return false;
    node->as.run = forms_for(fuser, operation)->store;
    node->left = operation->left;
    node->right = operation->right;
    node->place = place;
    node->plain = operation;
    return true;
}
