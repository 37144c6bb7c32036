#include "eval/operators.h"

#include "eval/arithmetic.h"
#include "machine/fault.h"

static int64_t constant_integer(const Node *node, Cell *sp)
{
    (void)sp;
    return node->constant.integer;
}

static double constant_real(const Node *node, Cell *sp)
{
    (void)sp;
    return node->constant.real;
}

Node *node_constant(NodeList *pool, const ProgramPoint *point, Type type, Cell value)
{
    Node *node = node_new(pool, NODE_CONSTANT, type, point, NULL, NULL);

    node->as = evaluator_for(type, constant_integer, constant_real, NULL, NULL);
    node->constant = value;
    return node;
}

/* An operand whose type is found at run time, and has to be a number. */
static Value number(const Node *operand, Cell *sp)
{
    Value value = eval_value(operand, sp);

    if (!type_is_arithmetic(value.type))
        fault(&operand->origin, sp, "'%s' is %s, but a number is needed here", fault_quote(&operand->origin),
              kind_description(KIND_SIMPLE, value.type));
    return value;
}

static double widened(Value value)
{
    return value.type == TYPE_REAL ? value.cell.real : (double)value.cell.integer;
}

static int64_t negate_integer(const Node *node, Cell *sp)
{
    return integer_subtract(node, sp, 0, eval_integer(node->left.node, sp));
}

static double negate_real(const Node *node, Cell *sp)
{
    return -eval_real(node->left.node, sp);
}

static Value negate_any(const Node *node, Cell *sp)
{
    Value value = number(node->left.node, sp);

    if (value.type == TYPE_REAL)
        value.cell.real = -value.cell.real;
    else
        value.cell.integer = integer_subtract(node, sp, 0, value.cell.integer);
    return value;
}

static int64_t invert(const Node *node, Cell *sp)
{
    return !eval_integer(node->left.node, sp);
}

Node *node_unary(NodeList *pool, const ProgramPoint *point, Operator op, Node *operand)
{
    if (op == OP_PLUS)
        return operand;

    Node *node = node_new(pool, NODE_UNARY, operand->type, point, operand, NULL);
    node->op = (uint8_t)op;
    node->as =
        evaluator_for(node->type, op == OP_NOT ? invert : negate_integer, negate_real, NULL, negate_any);
    return node;
}

/* Separate statements: operands can have side effects, and C fixes no argument order. */
#define PLAIN(name, op, operand, result)                               \
    static result##_number plain_##name(const Node *node, Cell *sp)    \
    {                                                                  \
        operand##_number left = eval_##operand(node->left.node, sp);   \
        operand##_number right = eval_##operand(node->right.node, sp); \
        return name(node, sp, left, right);                            \
    }
#define PLAIN_ENTRY(name, op, operand, result) [operand##_row][op] = {.result = plain_##name},

ARITHMETIC(PLAIN)
CONDITIONS(PLAIN)
PLAIN(integer_power, OP_POWER, integer, integer)
PLAIN(real_power, OP_POWER, real, real)

static double plain_real_power_whole(const Node *node, Cell *sp)
{
    double base = eval_real(node->left.node, sp);

    return real_power_whole(node, sp, base, eval_integer(node->right.node, sp));
}

static Value power_any(const Node *node, Cell *sp, Value base, Value exponent)
{
    if (exponent.type == TYPE_REAL)
        return (Value){.type = TYPE_REAL,
                       .cell.real = real_power(node, sp, widened(base), exponent.cell.real)};
    if (base.type == TYPE_REAL)
        return (Value){.type = TYPE_REAL,
                       .cell.real = real_power_whole(node, sp, base.cell.real, exponent.cell.integer)};
    return (Value){.type = TYPE_INTEGER,
                   .cell.integer = integer_power(node, sp, base.cell.integer, exponent.cell.integer)};
}

#define APPLY(name, operator, operand, result)                     \
    if (node->op == (operator) && type_row(type) == operand##_row) \
        outcome.cell.result = name(node, sp, left.cell.operand, right.cell.operand);

/* An operator whose operands' types are found at run time. */
static Value binary_any(const Node *node, Cell *sp)
{
    Value left = number(node->left.node, sp);
    Value right = number(node->right.node, sp);
    Type type = left.type == TYPE_REAL ? TYPE_REAL : right.type;

    if (node->op == OP_POWER)
        return power_any(node, sp, left, right);
    if (type == TYPE_REAL && node->op == OP_QUOTIENT)
        fault(&node->origin, sp, "'%s' divides a real, but integer division needs integers",
              fault_quote(&node->origin));
    left = value_as(&node->origin, sp, left, type);
    right = value_as(&node->origin, sp, right, type);

    Value outcome = {.type = operator_is_relation(node->op) ? TYPE_BOOLEAN : type};
    ARITHMETIC(APPLY)
    CONDITIONS(APPLY)
    return outcome;
}

TYPED_EVALUATORS(binary_any)

Node *node_binary(NodeList *pool, const ProgramPoint *point, Operator op, Type type, Node *left, Node *right)
{
    static const Evaluator plain[ROW_COUNT][OP_EQUIVALENT + 1] = {
        [integer_row][OP_POWER] = {.integer = plain_integer_power},
        [real_row][OP_POWER] = {.real = plain_real_power},
        ARITHMETIC(PLAIN_ENTRY) CONDITIONS(PLAIN_ENTRY)};
    Node *node = node_new(pool, left->type == TYPE_ANY ? NODE_OTHER : NODE_BINARY, type, point, left, right);

    /* On 0 and 1, implication and equivalence are comparisons. */
    if (op == OP_IMPLIES || op == OP_EQUIVALENT)
        op = op == OP_IMPLIES ? OP_NOT_GREATER : OP_EQUAL;
    node->op = (uint8_t)op;
    if (left->type == TYPE_ANY)
        node->as = binary_any_for(type);
    else if (left->type != right->type)
        node->as.real = plain_real_power_whole;
    else
        node->as = plain[type_row(left->type)][op];
    return node;
}

static double widen(const Node *node, Cell *sp)
{
    return (double)eval_integer(node->left.node, sp);
}

static int64_t narrow(const Node *node, Cell *sp)
{
    return real_round(&node->origin, sp, eval_real(node->left.node, sp));
}

static Value convert(const Node *node, Cell *sp)
{
    return value_as(&node->origin, sp, eval_value(node->left.node, sp), node->type);
}

TYPED_EVALUATORS(convert)

Node *node_convert(NodeList *pool, const ProgramPoint *point, Type type, Node *operand)
{
    if (operand->type == type)
        return operand;
    if (operand->kind == NODE_CONSTANT && operand->type == TYPE_INTEGER && type == TYPE_REAL)
        return node_constant(pool, point, type, (Cell){.real = (double)operand->constant.integer});

    bool is_static = type_converts(operand->type, type);
    Node *node = node_new(pool, is_static ? NODE_CONVERT : NODE_OTHER, type, point, operand, NULL);
    node->as = is_static ? evaluator_for(type, narrow, widen, NULL, NULL) : convert_for(type);
    return node;
}

ALWAYS_INLINE const Node *chosen(const Node *node, Cell *sp)
{
    return eval_integer(node->left.node, sp) ? node->next : node->otherwise;
}

static int64_t choose_integer(const Node *node, Cell *sp)
{
    return eval_integer(chosen(node, sp), sp);
}

static double choose_real(const Node *node, Cell *sp)
{
    return eval_real(chosen(node, sp), sp);
}

static Closure choose_label(const Node *node, Cell *sp)
{
    return eval_closure(chosen(node, sp), sp);
}

static Value choose_any(const Node *node, Cell *sp)
{
    return eval_any(chosen(node, sp), sp);
}

Node *node_choice(NodeList *pool, const ProgramPoint *point, Node *condition, Node *then, Node *otherwise)
{
    Node *node = node_new(pool, NODE_CHOICE, then->type, point, condition, NULL);

    node->as = evaluator_for(node->type, choose_integer, choose_real, choose_label, choose_any);
    node->next = then;
    node->otherwise = otherwise;
    node->may_call = condition->may_call || then->may_call || otherwise->may_call;
    return node;
}

static int64_t within(const Node *node, Cell *sp)
{
    Value value = number(node->left.node, sp);
    Value limit = number(node->right.node, sp);
    double step = widened(number(node->next, sp));

    if (step == 0)
        return true;
    if (value.type == TYPE_INTEGER && limit.type == TYPE_INTEGER)
        return step > 0 ? value.cell.integer <= limit.cell.integer : value.cell.integer >= limit.cell.integer;
    return step > 0 ? widened(value) <= widened(limit) : widened(value) >= widened(limit);
}

Node *node_within(NodeList *pool, const ProgramPoint *point, Node *value, Node *limit, Node *step)
{
    Node *node = node_new(pool, NODE_WITHIN, TYPE_BOOLEAN, point, value, limit);

    node->as.integer = within;
    node->next = step;
    return node;
}
