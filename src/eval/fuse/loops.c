/* The end of a round of a loop: the step with the test that follows it, whether a for statement made them
 * or the program spells them out with a goto. The step and the limit are still read each time, so nothing
 * has to be proved about them. Also the jump through a switch. */
#include "eval/fuse/shapes.h"
#include "eval/statements.h"

/* In all of these the left operand is the step, the right one the limit, and `place` the variable.
 * The step's temporary θ is at left.second; for a constant step, that is a cell which nothing reads. */
#define ROUND(S)                                                                                        \
    static const Node *round_##S(const Node *node, Cell *sp, unsigned fuel)                             \
    {                                                                                                   \
        Cell *variable = based_cell(node->place, sp);                                                   \
        int64_t step = based_cell(node->left.second, sp)->integer =                                     \
            fetch_integer(&node->left, SHAPE_PLACE, sp);                                                \
        int64_t value = variable->integer = integer_add(node->plain, sp, variable->integer, step);      \
        return proceed_if(is_within(value, fetch_integer(&node->right, SHAPE_##S, sp), step), node, sp, \
                          fuel);                                                                        \
    }
#define ROUND_FORM(S) [SHAPE_##S] = round_##S,
#define LIMITS(X) X(PLACE) X(SUM) X(DIFFERENCE) X(NAME) X(NODE)

LIMITS(ROUND)

static const Node *round_counting(const Node *node, Cell *sp, unsigned fuel)
{
    return count(node, sp, fuel);
}

/* Jensen's device: the controlled variable is a formal, whose cells are at `place`. */
static const Node *round_by_name(const Node *node, Cell *sp, unsigned fuel)
{
    Closure closure = closure_at(based_cell(node->place, sp));

    if (UNLIKELY(closure.code->assignable_type != TYPE_INTEGER))
        return proceed(node->plain, sp, fuel);

    Cell *variable = based_cell(closure.code->place, closure.environment);
    int64_t step = fetch_integer(&node->left, SHAPE_PLACE, sp);
    int64_t value = variable->integer = integer_add(node->plain->right.node, sp, variable->integer, step);
    int64_t limit = node->op == SHAPE_PLACE ? fetch_integer(&node->right, SHAPE_PLACE, sp)
                                            : eval_integer(node->right.node, sp);
    return is_within(value, limit, step) ? proceed(node->next, sp, fuel) : proceed(node->otherwise, sp, fuel);
}

static bool reads(const Node *value, const Node *target)
{
    if (value->type != TYPE_INTEGER || target->type != TYPE_INTEGER)
        return false;
    if (value->kind == NODE_LOAD)
        return is_same_operand(value->variable, target);
    return value->kind == NODE_FORCE && value->left.node->kind == NODE_FORMAL &&
           target->kind == NODE_FORCE_REF && target->left.node->kind == NODE_FORMAL &&
           value->origin.symbol == target->origin.symbol;
}

/* V := V + step; if V … limit */
typedef struct {
    const Node *variable, *sum, *branch, *test;
    Operand step, limit;
    Shape limit_shape;
} Round;

static bool match_round(Fuser *fuser, const Node *assignment, Round *round)
{
    if (assignment->kind != NODE_ASSIGN || assignment->list.count != 1 ||
        assignment->next->kind != NODE_BRANCH)
        return false;
    *round = (Round){assignment->list.items[0], assignment->right.node, assignment->next,
                     assignment->next->left.node, .limit_shape = SHAPE_NODE};
    if (round->sum->kind != NODE_BINARY || round->sum->op != OP_ADD ||
        !reads(round->sum->left.node, round->variable) ||
        (round->test->kind != NODE_BINARY && round->test->kind != NODE_WITHIN) ||
        !reads(round->test->left.node, round->variable))
        return false;
    round->step.node = round->sum->right.node;
    round->limit.node = round->test->right.node;
    round->limit_shape = shape_operand(fuser, &round->limit);
    return shape_operand(fuser, &round->step) == SHAPE_PLACE;
}

/* V := V + 1; if V <= limit, or the same downwards: the test is that of step-until. */
static bool has_constant_step(const Round *round)
{
    const Node *step = round->step.node;

    return round->test->kind == NODE_BINARY && step->kind == NODE_CONSTANT && step->constant.integer != 0 &&
           round->test->op == (step->constant.integer > 0 ? OP_NOT_GREATER : OP_NOT_LESS);
}

static const Node *plain_copy(Fuser *fuser, const Node *node)
{
    Node *copy = NEW(fuser->pool->arena, Node);

    *copy = *node;
    return copy;
}

/* θ := step; and a round that uses θ. */
static bool match_stride(Fuser *fuser, const Node *assignment, Round *round)
{
    const Node *temporary = assignment->list.items[0];
    Operand step = {.node = assignment->right.node, .second = temporary->place};

    if (!match_round(fuser, assignment->next, round) || round->test->kind != NODE_WITHIN ||
        round->variable->kind != NODE_VARIABLE || !reads(round->step.node, temporary) ||
        shape_operand(fuser, &step) != SHAPE_PLACE)
        return false;
    round->step = step;
    return true;
}

void fuse_loop_step(Fuser *fuser, Node *node)
{
    static RunFunction *const rounds[SHAPE_COUNT] = {LIMITS(ROUND_FORM)};
    Round round;

    if (!(match_round(fuser, node, &round) && has_constant_step(&round) &&
          scratch_place(fuser, node, &round.step.second)) &&
        !match_stride(fuser, node, &round))
        return;
    if (round.variable->kind == NODE_VARIABLE) {
        node->kind = round.limit_shape == SHAPE_PLACE ? NODE_STRIDE : NODE_STATEMENT;
        node->as.run = rounds[round.limit_shape] ? rounds[round.limit_shape] : round_NODE;
        node->place = round.variable->place;
        node->plain = round.sum;
        if (node->kind == NODE_STRIDE && has_constant_step(&round) && take_increment(node, round.step.node) &&
            node->increment > 0) {
            node->kind = NODE_COUNT;
            node->as.run = round_counting;
        }
    } else {
        node->plain = plain_copy(fuser, node);
        node->kind = NODE_STATEMENT;
        node->as.run = round_by_name;
        node->place = round.variable->left.node->place;
        node->op = (uint8_t)round.limit_shape;
    }
    node->left = round.step;
    node->right = round.limit;
    node->next = round.branch->next;
    node->otherwise = round.branch->otherwise;
}

static int64_t within_integers(const Node *node, Cell *sp)
{
    int64_t value = eval_integer(node->left.node, sp);
    int64_t limit = eval_integer(node->right.node, sp);

    return is_within(value, limit, eval_integer(node->next, sp));
}

void fuse_within(Node *node)
{
    if (node->left.node->type == TYPE_INTEGER && node->next->type == TYPE_INTEGER)
        node->as.integer = within_integers;
}

/* An element that is simply a label of this procedure needs no detour and no closure. */
static const Node *switch_jump(const Node *node, Cell *sp, unsigned fuel)
{
    const Node *select = node->left.node;
    const Actual *list = select->left.node->actual;
    uint64_t index = (uint64_t)eval_integer(select->list.items[0], sp) - 1;
    const Node *element = index < list->symbol->elements.count ? list->elements[index] : NULL;

    if (LIKELY(element && element->kind == NODE_CLOSURE &&
               element->actual->point->scope->procedure == node->origin.point->scope->procedure))
        return proceed(element->actual->target->next, sp, fuel);
    return proceed(node->plain, sp, fuel);
}

void fuse_switch_jump(Fuser *fuser, Node *node)
{
    const Node *select = node->left.node;

    /* The subscript is evaluated again by the plain node, so it must have no side effect. */
    if (select->kind != NODE_SELECT || select->left.node->kind != NODE_CLOSURE ||
        select->list.items[0]->may_call)
        return;

    node->plain = plain_copy(fuser, node);
    node->as.run = switch_jump;
}
