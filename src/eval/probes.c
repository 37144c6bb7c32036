#include "eval/probes.h"

#include "eval/operators.h"
#include "machine/fault.h"

static NEVER_INLINE void tell_stop(const Node *node, Cell *sp)
{
    machine_tell(&(Event){.kind = EVENT_STOP, .origin = &node->origin, .sp = sp, .stop = node->stop});
}

static const Node *stop_here(const Node *node, Cell *sp, unsigned fuel)
{
    tell_stop(node, sp);
    return proceed(node->next, sp, fuel);
}

Node *node_stop(NodeMaker *maker, const StopPoint *stop, Node *next)
{
    Node *node = node_statement(maker, stop->point, stop_here, next);

    node->stop = stop;
    return node;
}

static const Node *step(const Node *node, Cell *sp, unsigned fuel)
{
    Machine *machine = node->origin.machine;

    if (UNLIKELY(!machine->steps_left))
        fault_no_steps(&node->origin, sp);
    machine->steps_left--;
    return proceed(node->next, sp, fuel);
}

Node *node_step(NodeMaker *maker, const ProgramPoint *point, Node *next)
{
    return node_statement(maker, point, step, next);
}

void count_thunk(const Node *node, Cell *sp)
{
    Machine *machine = node->origin.machine;

    if (!machine->thunks_left || !--machine->thunks_left)
        fault_no_steps(&node->origin, sp);
}

static Value counted(const Node *node, Cell *sp)
{
    count_thunk(node, sp);
    return eval_value(node->operand, sp);
}

TYPED_EVALUATORS(counted)

Node *node_counted(NodeMaker *maker, Node *value)
{
    Node *node = node_with_operand(maker, value->type, value->origin.point, value);

    node->as = counted_for(value->type);
    return node;
}

static const Node *set_flag(const Node *node, Cell *sp, unsigned fuel)
{
    *node->flag = true;
    return proceed(node->next, sp, fuel);
}

Node *node_flag(NodeMaker *maker, const ProgramPoint *point, bool *flag, Node *next)
{
    Node *node = node_statement(maker, point, set_flag, next);

    node->flag = flag;
    return node;
}
