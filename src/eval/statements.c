#include "eval/statements.h"

#include "eval/engine_stack.h"
#include "eval/objects.h"
#include "eval/reach.h"
#include "eval/variables.h"
#include "machine/fault.h"
#include "machine/heap/holds.h"

typedef struct {
    const Node *node;
    Cell *sp;
} Resumption;

static void resume_on_new_stack(void *context)
{
    const Resumption *resumption = context;

    resume_statements(resumption->node, resumption->sp);
}

void resume_statements(const Node *node, Cell *sp)
{
    if (platform_engine_stack_is_short())
        run_on_new_engine_stack(&node->origin, sp, resume_on_new_stack, &(Resumption){node, sp});
    else
        statement_loop(node, sp);
}

static const Node *end(const Node *node, Cell *sp, unsigned fuel)
{
    (void)node, (void)sp, (void)fuel;
    return NULL;
}

Node *node_end(NodeMaker *maker, const ProgramPoint *point)
{
    return node_statement(maker, point, end, NULL);
}

static const Node *jump(const Node *node, Cell *sp, unsigned fuel)
{
    return proceed(node->next, sp, fuel);
}

Node *node_jump(NodeMaker *maker, const ProgramPoint *point, Node *next)
{
    return node_statement(maker, point, jump, next);
}

void fault_not_assignable(const EventOrigin *origin, Cell *sp)
{
    fault(origin, sp,
          origin->symbol ? _("'%s' cannot be assigned to, because its actual is not a variable")
                         : _("'%s' cannot be assigned to, because it is not a variable"),
          fault_quote(origin));
}

void assign_to(const EventOrigin *origin, Cell *sp, LValue lvalue, Value value)
{
    if (!lvalue.cell)
        fault_not_assignable(origin, sp);
    value = store(origin, sp, lvalue, value);
    if (origin->machine->is_probed)
        machine_tell(&(Event){.kind = EVENT_STORE,
                              .origin = origin,
                              .sp = sp,
                              .symbol = origin->symbol,
                              .value = value,
                              .cell = lvalue.cell});
}

/* The left parts are found from left to right, and then the value. It is stored in each (Report 4.2.3). */
static Value assign_from(const Node *node, Cell *sp, const Node *const *targets)
{
    const Node *target = *targets;
    LValue lvalue = eval_lvalue(target->is_kept ? target->kept.operand : target, sp);
    Cell **address = target->is_kept ? &sp[target->kept.offset].address : &lvalue.cell;

    *address = lvalue.cell;

    size_t hold = hold_variable(node->origin.machine, address);
    Value value = targets[1] ? assign_from(node, sp, targets + 1) : eval_value(node->assign.value, sp);

    release_variable(&target->origin, sp, hold);
    lvalue.cell = *address;
    assign_to(&target->origin, sp, lvalue, value);
    return value;
}

static NEVER_INLINE void run_assignment(const Node *node, Cell *sp)
{
    assign_from(node, sp, node->assign.targets);
}

static const Node *assign(const Node *node, Cell *sp, unsigned fuel)
{
    run_assignment(node, sp);
    return proceed(node->next, sp, fuel);
}

/* The two common cases need no conversion and no hold. A simple variable is found without any side effect, so
 * it can be found last. Any other left part stays where it is if the right side makes no call. */
#define SHORT_ASSIGNMENTS(type)                                                              \
    static const Node *assign_variable_##type(const Node *node, Cell *sp, unsigned fuel)     \
    {                                                                                        \
        Cell value = {.type = eval_##type(node->assign.value, sp)};                          \
                                                                                             \
        *variable_cell(node->assign.targets[0], sp) = value;                                 \
        return proceed(node->next, sp, fuel);                                                \
    }                                                                                        \
    static const Node *assign_without_call_##type(const Node *node, Cell *sp, unsigned fuel) \
    {                                                                                        \
        Cell *cell = eval_lvalue(node->assign.targets[0], sp).cell;                          \
                                                                                             \
        cell->type = eval_##type(node->assign.value, sp);                                    \
        return proceed(node->next, sp, fuel);                                                \
    }

SHORT_ASSIGNMENTS(integer)
SHORT_ASSIGNMENTS(real)

static RunFunction *assignment_for(const Machine *machine, const Node *const *targets, const Node *value)
{
    if (machine->is_probed || targets[1] || targets[0]->type != value->type || value->type == TYPE_REFERENCE)
        return assign;
    if (node_is_simple_variable(targets[0]))
        return value->type == TYPE_REAL ? assign_variable_real : assign_variable_integer;
    if (node_is_plain_variable(targets[0]) && !value->may_call)
        return value->type == TYPE_REAL ? assign_without_call_real : assign_without_call_integer;
    return assign;
}

Node *node_assign(NodeMaker *maker, const ProgramPoint *point, const Node *const *targets, Node *value,
                  Node *next)
{
    Node *node = node_statement(maker, point, assignment_for(maker->machine, targets, value), next);

    node->assign.targets = targets;
    node->assign.value = value;
    return node;
}

static const Node *branch(const Node *node, Cell *sp, unsigned fuel)
{
    if (eval_integer(node->branch.condition, sp))
        return proceed(node->next, sp, fuel);
    return proceed(node->branch.otherwise, sp, fuel);
}

Node *node_branch(NodeMaker *maker, const ProgramPoint *point, Node *condition, Node *then, Node *otherwise)
{
    Node *node = node_statement(maker, point, branch, then);

    node->branch.condition = condition;
    node->branch.otherwise = otherwise;
    return node;
}

static const Node *resume(const Node *node, Cell *sp, unsigned fuel)
{
    return proceed(node->resume.targets[variable_cell(node->resume.selector, sp)->integer], sp, fuel);
}

Node *node_resume(NodeMaker *maker, const ProgramPoint *point, Node *selector, Node **targets)
{
    Node *node = node_statement(maker, point, resume, NULL);

    node->resume.selector = selector;
    node->resume.targets = targets;
    return node;
}
