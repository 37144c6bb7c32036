/* The end of a round of a loop: the step with the test that follows it, whether a for statement made them
 * or the program spells them out with a goto. The step and the limit are still read each time, so nothing
 * has to be proved about them. Also the jump through a switch. */
#include "eval/fuse/shapes.h"
#include "eval/statements.h"

/* In all of these the left operand is the step, the right one the limit, and `place` the variable. */
#define COUNT(S, name, op)                                                                                \
    static const Node *count_##name##_##S(const Node *node, Cell *sp, unsigned fuel)                      \
    {                                                                                                     \
        Cell *variable = place_cell(node->place, sp);                                                     \
        int64_t value =                                                                                   \
            integer_add(node->plain, sp, variable->integer, fetch_integer(&node->left, SHAPE_PLACE, sp)); \
        variable->integer = value;                                                                        \
        return proceed_if(name(node, sp, value, fetch_integer(&node->right, SHAPE_##S, sp)), node, sp,    \
                          fuel);                                                                          \
    }
#define COUNT_FORM(S, name, op) [op][SHAPE_##S] = count_##name##_##S,
#define RELATIONS(X)                                   \
    EACH_SHAPE(X, integer_less, OP_LESS)               \
    EACH_SHAPE(X, integer_not_greater, OP_NOT_GREATER) \
    EACH_SHAPE(X, integer_not_less, OP_NOT_LESS)       \
    EACH_SHAPE(X, integer_greater, OP_GREATER)

RELATIONS(COUNT)

ALWAYS_INLINE bool is_within(int64_t value, int64_t limit, int64_t step)
{
    return LIKELY(step > 0) ? value <= limit : step == 0 || value >= limit;
}

/* A step that is no constant also goes into its temporary, which is at left.index. */
#define STRIDE(S, unused)                                                                               \
    static const Node *stride_##S(const Node *node, Cell *sp, unsigned fuel)                            \
    {                                                                                                   \
        Cell *variable = place_cell(node->place, sp);                                                   \
        int64_t step = place_cell(node->left.index, sp)->integer =                                      \
            fetch_integer(&node->left, SHAPE_PLACE, sp);                                                \
        int64_t value = integer_add(node->plain, sp, variable->integer, step);                          \
        variable->integer = value;                                                                      \
        return proceed_if(is_within(value, fetch_integer(&node->right, SHAPE_##S, sp), step), node, sp, \
                          fuel);                                                                        \
    }

EACH_SHAPE(STRIDE, )

/* Jensen's device: the controlled variable is a formal, whose cells are at `place`. */
static const Node *count_by_name(const Node *node, Cell *sp, unsigned fuel)
{
    Closure closure = closure_at(place_cell(node->place, sp));

    if (UNLIKELY(closure.code->assignable_type != TYPE_INTEGER))
        return proceed(node->plain, sp, fuel);

    Cell *variable = place_cell(closure.code->place, closure.environment);
    int64_t value = integer_add(node->plain->right.node, sp, variable->integer,
                                fetch_integer(&node->left, SHAPE_PLACE, sp));
    variable->integer = value;
    return proceed_if(value <= fetch_integer(&node->right, SHAPE_PLACE, sp), node, sp, fuel);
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

static void become(Node *node, RunFunction *run, const Round *round, Place place, const Node *plain)
{
    node->kind = NODE_STATEMENT;
    node->as.run = run;
    node->place = place;
    node->left = round->step;
    node->right = round->limit;
    node->next = round->branch->next;
    node->otherwise = round->branch->otherwise;
    node->plain = plain;
}

static void fuse_stride(Fuser *fuser, Node *node)
{
    static RunFunction *const strides[] = {stride_PLACE, stride_ELEMENT, stride_NODE};
    const Node *temporary = node->list.items[0];
    Operand step = {.node = node->right.node};
    Round round;

    if (!match_round(fuser, node->next, &round) || round.test->kind != NODE_WITHIN ||
        round.variable->kind != NODE_VARIABLE || !reads(round.step.node, temporary) ||
        shape_operand(fuser, &step) != SHAPE_PLACE)
        return;
    round.step = step;
    round.step.index = temporary->place;
    become(node, strides[round.limit_shape], &round, round.variable->place, round.sum);
}

void fuse_loop_step(Fuser *fuser, Node *node)
{
    static RunFunction *const counts[OP_EQUIVALENT][SHAPE_COUNT] = {RELATIONS(COUNT_FORM)};
    Round round;

    if (!match_round(fuser, node, &round) || round.test->kind != NODE_BINARY) {
        fuse_stride(fuser, node);
    } else if (round.variable->kind == NODE_VARIABLE) {
        if (counts[round.test->op][round.limit_shape])
            become(node, counts[round.test->op][round.limit_shape], &round, round.variable->place, round.sum);
    } else if (round.test->op == OP_NOT_GREATER && round.limit_shape == SHAPE_PLACE) {
        Node *plain = NEW(fuser->pool->arena, Node);

        *plain = *node;
        become(node, count_by_name, &round, round.variable->left.node->place, plain);
    }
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
               element->actual->site->scope->procedure == node->origin.site->scope->procedure))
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

    Node *plain = NEW(fuser->pool->arena, Node);
    *plain = *node;
    node->plain = plain;
    node->as.run = switch_jump;
}
