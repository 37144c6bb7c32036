/* An arithmetic operator with its operands, and with the assignment of its result to a variable. */
#include "eval/fuse/shapes.h"

/* The remainder has no operator of its own, so it takes a column that no other arithmetic uses. */
#define OP_REMAINDER OP_POWER
#define OPERATIONS(X) ARITHMETIC(X) X(integer_remainder, OP_REMAINDER, integer, integer)

/* clang-format off */
#define COMMON_PAIRS(X, ...)                                                                       \
    BASIC_PAIRS(X, __VA_ARGS__)                                                                    \
    X(ELEMENT, PLACE, __VA_ARGS__) X(PLACE, ELEMENT, __VA_ARGS__) X(ELEMENT, ELEMENT, __VA_ARGS__) \
    X(ELEMENT, NODE, __VA_ARGS__) X(NODE, ELEMENT, __VA_ARGS__) X(PRODUCT, PLACE, __VA_ARGS__)     \
    X(PLACE, PRODUCT, __VA_ARGS__) X(SUM, PLACE, __VA_ARGS__) X(DIFFERENCE, PLACE, __VA_ARGS__)    \
    X(NAME, PLACE, __VA_ARGS__) X(PLACE, NAME, __VA_ARGS__) X(NAME, NAME, __VA_ARGS__)             \
    X(NAME, NODE, __VA_ARGS__)
/* clang-format on */
#define integer_PAIRS(X, ...) COMMON_PAIRS(X, __VA_ARGS__)
/* clang-format off */
#define real_PAIRS(X, ...)                                                                       \
    COMMON_PAIRS(X, __VA_ARGS__)                                                                 \
    X(MATRIX, MATRIX, __VA_ARGS__) X(MATRIX, NODE, __VA_ARGS__) X(PRODUCT, PRODUCT, __VA_ARGS__) \
    X(WIDENED, PLACE, __VA_ARGS__) X(PLACE, WIDENED, __VA_ARGS__) X(NODE, WIDENED, __VA_ARGS__)
/* clang-format on */

#define EVALUATORS(L, R, name, type)                                                       \
    static type##_number name##_##L##_##R(const Node *node, Cell *sp)                      \
    {                                                                                      \
        FETCH_OPERANDS(type, L, R);                                                        \
        return name(node, sp, left, right);                                                \
    }                                                                                      \
    static const Node *store_##name##_##L##_##R(const Node *node, Cell *sp, unsigned fuel) \
    {                                                                                      \
        FETCH_OPERANDS(type, L, R);                                                        \
        based_cell(node->place, sp)->type = name(node->plain, sp, left, right);            \
        return carry_on(node->next, sp, fuel);                                             \
    }
#define DEFINE(name, op, operand, result) operand##_PAIRS(EVALUATORS, name, operand)

OPERATIONS(DEFINE)

#define VALUE_FORM(L, R, name, type) [SHAPE_##L][SHAPE_##R] = {.type = name##_##L##_##R},
#define STORE_FORM(L, R, name, type) [SHAPE_##L][SHAPE_##R] = {.run = store_##name##_##L##_##R},
#define VALUE_FORMS(name, op, operand, result) \
    [operand##_row][op] = {operand##_PAIRS(VALUE_FORM, name, operand)},
#define STORE_FORMS(name, op, operand, result) \
    [operand##_row][op] = {operand##_PAIRS(STORE_FORM, name, operand)},

static const Forms values[ROW_COUNT][OP_REMAINDER + 1] = {OPERATIONS(VALUE_FORMS)};
static const Forms stores[ROW_COUNT][OP_REMAINDER + 1] = {OPERATIONS(STORE_FORMS)};

/* i := i + 1, and the like. */
#define STEP(name)                                                                     \
    static const Node *step_##name(const Node *node, Cell *sp, unsigned fuel)          \
    {                                                                                  \
        Cell *variable = based_cell(node->place, sp);                                  \
        variable->integer = name(node->plain, sp, variable->integer, node->increment); \
        return carry_on(node->next, sp, fuel);                                         \
    }

STEP(integer_add)
STEP(integer_subtract)

static bool is_step(Node *node, const Node *operation)
{
    const Node *left = operation->left.node;

    return operation->kind == NODE_BINARY && operation->op <= OP_SUBTRACT && left->kind == NODE_LOAD &&
           is_same_operand(left->variable, node->list.items[0]) &&
           take_increment(node, operation->right.node);
}

static Operator operator_of(const Node *node)
{
    return node->kind == NODE_REMAINDER ? OP_REMAINDER : node->op;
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
    node->as = form_for(fuser, values[type_row(node->type)][operator_of(node)], node);
}

bool fuse_arithmetic_store(Fuser *fuser, Node *node, BasedAddress place, const Node *operation)
{
    if (operation->kind != NODE_REMAINDER && (operation->kind != NODE_BINARY || operation->op >= OP_POWER))
        return false;
    node->left = operation->left;
    node->right = operation->right;
    node->as = form_for(fuser, stores[type_row(operation->type)][operator_of(operation)], node);
    if (is_step(node, operation))
        node->as.run = operation->op == OP_ADD ? step_integer_add : step_integer_subtract;
    node->place = place;
    node->plain = operation;
    return true;
}
