#include "eval/operators.h"

#include "eval/arithmetic.h"
#include "machine/fault.h"
#include "machine/marks.h"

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

Node *node_constant(NodeMaker *maker, const ProgramPoint *point, Type type, Cell value)
{
    Node *node = node_new(maker, type, point, NULL);

    node->as = evaluator_for(type, constant_integer, constant_real, NULL, NULL);
    node->constant = value;
    node->is_leaf = true;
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
    return integer_subtract(&node->origin, sp, 0, eval_integer(node->operand, sp));
}

static double negate_real(const Node *node, Cell *sp)
{
    return -eval_real(node->operand, sp);
}

static Value negate_any(const Node *node, Cell *sp)
{
    Value value = number(node->operand, sp);

    if (value.type == TYPE_REAL)
        value.cell.real = -value.cell.real;
    else
        value.cell.integer = integer_subtract(&node->origin, sp, 0, value.cell.integer);
    return value;
}

static int64_t invert(const Node *node, Cell *sp)
{
    return !eval_integer(node->operand, sp);
}

Node *node_with_operand(NodeMaker *maker, Type type, const ProgramPoint *point, const Node *operand)
{
    Node *node = node_new(maker, type, point, NULL);

    node->operand = operand;
    node->may_call = operand->may_call;
    return node;
}

Node *node_unary(NodeMaker *maker, const ProgramPoint *point, Operator op, Node *operand)
{
    if (op == OP_PLUS)
        return operand;

    Node *node = node_with_operand(maker, operand->type, point, operand);
    node->as =
        evaluator_for(node->type, op == OP_NOT ? invert : negate_integer, negate_real, NULL, negate_any);
    return node;
}

/* Separate statements: operands can have side effects, and C fixes no argument order. */
#define PLAIN(name, op, operand, result)                                 \
    static result##_number plain_##name(const Node *node, Cell *sp)      \
    {                                                                    \
        operand##_number left = eval_##operand(node->binary.left, sp);   \
        operand##_number right = eval_##operand(node->binary.right, sp); \
        return name(&node->origin, sp, left, right);                     \
    }
#define PLAIN_ENTRY(name, op, operand, result) [operand##_row][op] = {.result = plain_##name},

ARITHMETIC(PLAIN)
INTEGER_OPERATIONS(PLAIN)
CONDITIONS(PLAIN)
PLAIN(integer_power, OP_POWER, integer, integer)
PLAIN(real_power, OP_POWER, real, real)

static double plain_real_power_whole(const Node *node, Cell *sp)
{
    double base = eval_real(node->binary.left, sp);

    return real_power_whole(&node->origin, sp, base, eval_integer(node->binary.right, sp));
}

/* The power of two integers is real if no integer can hold it (Revised Report 3.3.4.3). */
static bool is_whole_power(int64_t base, int64_t exponent)
{
    return exponent >= 0 && pow(fabs((double)base), (double)exponent) < 0x1p63;
}

static Value power_any(const Node *node, Cell *sp, Value base, Value exponent)
{
    if (exponent.type == TYPE_REAL)
        return (Value){.type = TYPE_REAL,
                       .cell.real = real_power(&node->origin, sp, widened(base), exponent.cell.real)};
    if (base.type == TYPE_REAL || !is_whole_power(base.cell.integer, exponent.cell.integer))
        return (Value){.type = TYPE_REAL,
                       .cell.real =
                           real_power_whole(&node->origin, sp, widened(base), exponent.cell.integer)};
    return (Value){.type = TYPE_INTEGER,
                   .cell.integer =
                       integer_power(&node->origin, sp, base.cell.integer, exponent.cell.integer)};
}

#define APPLY(name, operator, operand, result)                            \
    if (node->binary.op == (operator) && type_row(type) == operand##_row) \
        outcome.cell.result = name(&node->origin, sp, left.cell.operand, right.cell.operand);

static Value apply(const Node *node, Cell *sp, Value left, Value right)
{
    Type type = left.type == TYPE_REAL ? TYPE_REAL : right.type;

    if (node->binary.op == OP_POWER)
        return power_any(node, sp, left, right);
    if (type == TYPE_REAL && node->binary.op == OP_QUOTIENT)
        fault(&node->origin, sp, "'%s' divides a real, but integer division needs integers",
              fault_quote(&node->origin));
    left = value_as(&node->origin, sp, left, type);
    right = value_as(&node->origin, sp, right, type);

    Value outcome = {.type = operator_is_relation(node->binary.op) ? TYPE_BOOLEAN : type};
    ARITHMETIC(APPLY)
    INTEGER_OPERATIONS(APPLY)
    CONDITIONS(APPLY)
    return outcome;
}

/* An operator whose operands' types are found at run time. */
static Value binary_any(const Node *node, Cell *sp)
{
    Value left = number(node->binary.left, sp);

    return apply(node, sp, left, number(node->binary.right, sp));
}

TYPED_EVALUATORS(binary_any)

/* The left operand waits in a temporary while the right one calls. */
static Value binary_after_call(const Node *node, Cell *sp)
{
    Value left = eval_value(node->binary.left, sp);
    Value right = eval_value(node->binary.right, sp);

    left.cell = sp[node->binary.left->kept.offset];
    return apply(node, sp, left, right);
}

TYPED_EVALUATORS(binary_after_call)

static Value keep(const Node *node, Cell *sp)
{
    Value value = eval_value(node->kept.operand, sp);

    sp[node->kept.offset] = value.cell;
    mark_unassigned(node->origin.machine, &sp[node->kept.offset], 1, false);
    return value;
}

TYPED_EVALUATORS(keep)

Node *node_keep(NodeMaker *maker, const Symbol *temporary, const Node *operand)
{
    Node *node = NEW(maker->arena, Node);

    *node = *operand;
    node->as = keep_for(node->type);
    node->is_kept = true;
    node->kept.operand = operand;
    node->kept.offset = temporary->offset;
    return node;
}

Node *node_binary(NodeMaker *maker, const ProgramPoint *point, Operator op, Type type, Node *left,
                  Node *right)
{
    static const Evaluator plain[ROW_COUNT][OP_SHIFT_RIGHT + 1] = {
        [integer_row][OP_POWER] = {.integer = plain_integer_power},
        [real_row][OP_POWER] = {.real = plain_real_power},
        ARITHMETIC(PLAIN_ENTRY) INTEGER_OPERATIONS(PLAIN_ENTRY) CONDITIONS(PLAIN_ENTRY)};
    Node *node = node_new(maker, type, point, NULL);

    /* On 0 and 1, implication and equivalence are comparisons. */
    if (op == OP_IMPLIES || op == OP_EQUIVALENT)
        op = op == OP_IMPLIES ? OP_NOT_GREATER : OP_EQUAL;
    if (op == OP_BIT_AND || op == OP_BIT_OR)
        op = op == OP_BIT_AND ? OP_AND : OP_OR;
    node->binary.op = op;
    node->binary.left = left;
    node->binary.right = right;
    if (left->type == TYPE_ANY)
        node->as = binary_any_for(type);
    else if (left->is_kept)
        node->as = binary_after_call_for(type);
    else if (left->type != right->type)
        node->as.real = plain_real_power_whole;
    else
        node->as = plain[type_row(left->type)][op];
    return node;
}

static double widen(const Node *node, Cell *sp)
{
    return (double)eval_integer(node->operand, sp);
}

static int64_t narrow(const Node *node, Cell *sp)
{
    return real_round(&node->origin, sp, eval_real(node->operand, sp));
}

static Value convert(const Node *node, Cell *sp)
{
    return value_as(&node->origin, sp, eval_value(node->operand, sp), node->type);
}

TYPED_EVALUATORS(convert)

Node *node_convert(NodeMaker *maker, const ProgramPoint *point, Type type, Node *operand)
{
    if (operand->type == type)
        return operand;
    if (operand->as.integer == constant_integer && operand->type == TYPE_INTEGER && type == TYPE_REAL)
        return node_constant(maker, point, type, (Cell){.real = (double)operand->constant.integer});

    bool is_known = type_converts(operand->type, type);
    Node *node = node_with_operand(maker, type, point, operand);
    node->as = is_known ? evaluator_for(type, narrow, widen, NULL, NULL) : convert_for(type);
    return node;
}

ALWAYS_INLINE const Node *chosen(const Node *node, Cell *sp)
{
    return eval_integer(node->choice.condition, sp) ? node->choice.then : node->choice.otherwise;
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

Node *node_choice(NodeMaker *maker, const ProgramPoint *point, Node *condition, Node *then, Node *otherwise)
{
    Node *node = node_new(maker, then->type, point, NULL);

    node->as = evaluator_for(node->type, choose_integer, choose_real, choose_label, choose_any);
    node->choice.condition = condition;
    node->choice.then = then;
    node->choice.otherwise = otherwise;
    return node;
}

static int64_t until_test(const Node *node, Cell *sp)
{
    Value value = number(node->until.value, sp);
    Value limit = number(node->until.limit, sp);
    double step = widened(number(node->until.step, sp));

    if (step == 0)
        return true;
    if (value.type == TYPE_INTEGER && limit.type == TYPE_INTEGER)
        return step > 0 ? value.cell.integer <= limit.cell.integer : value.cell.integer >= limit.cell.integer;
    return step > 0 ? widened(value) <= widened(limit) : widened(value) >= widened(limit);
}

static int64_t until_test_integer(const Node *node, Cell *sp)
{
    int64_t value = eval_integer(node->until.value, sp);
    int64_t limit = eval_integer(node->until.limit, sp);
    int64_t step = eval_integer(node->until.step, sp);

    return step > 0 ? value <= limit : step == 0 || value >= limit;
}

Node *node_until_test(NodeMaker *maker, const ProgramPoint *point, Node *value, Node *limit, Node *step)
{
    Node *node = node_new(maker, TYPE_BOOLEAN, point, NULL);

    bool has_only_integers =
        value->type == TYPE_INTEGER && limit->type == TYPE_INTEGER && step->type == TYPE_INTEGER;
    node->as.integer = has_only_integers ? until_test_integer : until_test;
    node->until.value = value;
    node->until.limit = limit;
    node->until.step = step;
    return node;
}
