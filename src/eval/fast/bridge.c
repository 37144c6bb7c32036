/* The ways from the fast tree to the plain tree, and back. */
#include <stdlib.h>

#include "eval/builder.h"
#include "eval/fast/form.h"
#include "eval/statements.h"
#include "eval/thunks.h"

void fast_replay(const Fast *node, Cell *sp, const CheckedExpr *source)
{
    Machine *machine = node->origin.machine;
    Builder builder = {.maker = {machine->diags->arena, machine}};

    eval_value(build_expr(&builder, source), sp);
    abort();
}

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

Result plain_value(const Fast *node, Cell *sp)
{
    Cell value = node->skip ? plain_value_in_frame(node, sp) : eval_value(node->plain, sp).cell;

    return cell_result(&value);
}

/* With one unit of fuel, a plain statement returns its successor and does not run it. */
Result plain_statement(const Fast *node, Cell *sp)
{
    node->plain->as.run(node->plain, sp, 1);
    return fast_proceed(node->next, sp);
}

/* If it returns, the label is one of this body. The bridge at that label starts with a driver. */
Result plain_goto(const Fast *node, Cell *sp)
{
    const Node *label = node->plain->as.run(node->plain, sp, 1);

    return fast_proceed(((const Bridge *)label->next)->fast->next, sp);
}

Result plain_body(const Fast *node, Cell *sp)
{
    const Symbol *result = node->origin.point->scope->procedure->result;

    run_statements(node->plain, sp);
    return cell_result(result ? &sp[result->offset] : sp);
}

static const Fast *far_side(const Node *node)
{
    return ((const Bridge *)node)->fast;
}

/* A fast body returns its result, and may not have stored it. */
const Node *bridge_body(const Node *node, Cell *sp, unsigned fuel)
{
    const Symbol *symbol = node->origin.point->scope->procedure->result;
    Result result = fast_proceed(far_side(node), sp);

    (void)fuel;
    if (symbol)
        sp[symbol->offset] = result_cell(result, symbol->type == TYPE_REAL);
    return NULL;
}

int64_t bridge_integer(const Node *node, Cell *sp)
{
    return fast_run(far_side(node), sp).integer;
}

double bridge_real(const Node *node, Cell *sp)
{
    return fast_run(far_side(node), sp).real;
}

static LValue bridge_lvalue(const Node *node, Cell *sp)
{
    return (LValue){.cell = fast_run(far_side(node), sp).address, .type = node->type};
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
