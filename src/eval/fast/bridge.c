/* The ways from the fast tree to the plain tree, and back. */
#include "eval/fast/form.h"
#include "eval/thunks.h"

/* The plain tree knows of unfinished calls only by their frames. */
static NEVER_INLINE Cell plain_value_in_frame(const Fast *node, Cell *sp)
{
    static const PendingCall unlisted;
    AuxFrame frame;

    fast_frame_open(&frame, node, sp);
    frame.call = &unlisted;

    Cell value = eval_value(node->plain, sp).cell;
    frame_close(&frame);
    return value;
}

static NEVER_INLINE Cell plain_cell(const Fast *node, Cell *sp)
{
    return node->skip ? plain_value_in_frame(node, sp) : eval_value(node->plain, sp).cell;
}

FORM(plain_value)
{
    return go_on_with(node, sp, fuel, plain_cell(node, sp));
}

/* With one unit of fuel, a plain statement returns its successor and does not run it. */
FORM(plain_statement)
{
    node->plain->as.run(node->plain, sp, 1);
    return go_on(node, sp, 0, fuel, 0);
}

/* If it returns, the label is one of this body. The bridge at that label starts with a driver. */
FORM(plain_goto)
{
    const Node *label = node->plain->as.run(node->plain, sp, 1);

    return poll_and_go_on(((const Bridge *)label->next)->fast->next, sp, 0, fuel, 0);
}

static Cell run_far_side(const Node *node, Cell *sp)
{
    return fast_run(((const Bridge *)node)->fast, sp);
}

/* A fast body returns a result of one cell, and may not have stored it. */
const Node *bridge_body(const Node *node, Cell *sp, unsigned fuel)
{
    const Symbol *symbol = node->origin.point->scope->procedure->result;
    Cell result = run_far_side(node, sp);

    (void)fuel;
    if (symbol && symbol->type != TYPE_AGGREGATE)
        sp[symbol->offset] = result;
    return NULL;
}

int64_t bridge_integer(const Node *node, Cell *sp)
{
    return run_far_side(node, sp).integer;
}

double bridge_real(const Node *node, Cell *sp)
{
    return run_far_side(node, sp).real;
}

static LValue bridge_lvalue(const Node *node, Cell *sp)
{
    return (LValue){.cell = run_far_side(node, sp).address, .type = node->type};
}

Node *bridge_value(NodeMaker *maker, Type type, const ProgramPoint *point, const Fast *fast)
{
    Bridge *bridge = NEW(maker->arena, Bridge);

    bridge->plain = (Node){.as = evaluator_for(type, bridge_integer, bridge_real, NULL, NULL),
                           .origin = {maker->machine, point, NULL},
                           .top = point->scope->block->top,
                           .type = type,
                           .may_call = true};
    bridge->fast = fast;
    return &bridge->plain;
}

Node *bridge_variable(NodeMaker *maker, Type type, const ProgramPoint *point, const Fast *fast)
{
    Node *node = bridge_value(maker, type, point, fast);

    node->as.lvalue = bridge_lvalue;
    return node;
}
