#include "eval/statements.h"

#include <setjmp.h>

#include "eval/variables.h"
#include "machine/fault.h"

/* Where a goto from a newer record arrives. The blocks that it leaves need no undoing. */
typedef struct Landing {
    jmp_buf jump;
    struct Landing *outer;
    const Cell *record;
    const Procedure *procedure;
    const Node *volatile target;
} Landing;

void resume_statements(const Node *node, Cell *sp)
{
    do {
        if (atomic_load_explicit(&node->origin.machine->is_interrupted, memory_order_relaxed))
            fault_no_room(&node->origin, sp);
        node = node->as.run(node, sp, FUEL);
    } while (node);
}

static Node *node_statement(NodeList *pool, NodeKind kind, const ProgramPoint *point, RunFunction *run,
                            Node *child, Node *next)
{
    Node *node = node_new(pool, kind, TYPE_NONE, point, child, NULL);

    node->as.run = run;
    node->next = next;
    return node;
}

static const Node *land(const Node *node, Cell *sp, unsigned fuel)
{
    Machine *machine = node->origin.machine;
    const Detour *detour = machine->detour;
    PinnedAddress *holds = machine->pinned;
    Landing landing;

    (void)fuel;
    landing.outer = machine->landings;
    landing.record = sp;
    landing.procedure = node->origin.point->scope->procedure;
    landing.target = node->next;
    _setjmp(landing.jump);
    machine->landings = &landing;
    machine->detour = detour;
    machine->pinned = holds;
    resume_statements(landing.target, sp);
    machine->landings = landing.outer;
    return NULL;
}

Node *node_landing(NodeList *pool, const ProgramPoint *point, Node *body)
{
    return node_statement(pool, NODE_STATEMENT, point, land, NULL, body);
}

static const Node *end(const Node *node, Cell *sp, unsigned fuel)
{
    (void)node, (void)sp, (void)fuel;
    return NULL;
}

Node *node_end(NodeList *pool, const ProgramPoint *point)
{
    return node_statement(pool, NODE_END, point, end, NULL, NULL);
}

static const Node *jump(const Node *node, Cell *sp, unsigned fuel)
{
    return proceed(node->next, sp, fuel);
}

Node *node_jump(NodeList *pool, const ProgramPoint *point, Node *next)
{
    return node_statement(pool, NODE_JUMP, point, jump, NULL, next);
}

void assign_to(const EventOrigin *origin, Cell *sp, Ref ref, Value value)
{
    if (!ref.cell)
        fault(origin, sp, "'%s' cannot be assigned to, because %s not a variable", fault_quote(origin),
              origin->symbol ? "its actual is" : "it is");
    value = store(origin, sp, ref, value);
    if (origin->machine->is_probed)
        machine_tell(&(Event){.kind = EVENT_STORE,
                              .origin = origin,
                              .sp = sp,
                              .symbol = origin->symbol,
                              .value = value,
                              .cell = ref.cell});
}

/* Left parts are found from left to right, then the value, which comes back through them (Report 4.2.3). */
static Value assign_from(const Node *node, Cell *sp, size_t index)
{
    Machine *machine = node->origin.machine;
    const Node *target = node->list.items[index];
    Ref ref = eval_ref(target, sp);
    PinnedAddress hold = {machine->pinned, &ref.cell};

    machine->pinned = &hold;
    Value value =
        index + 1 < node->list.count ? assign_from(node, sp, index + 1) : eval_value(node->right.node, sp);
    machine->pinned = hold.outer;
    assign_to(&target->origin, sp, ref, value);
    return value;
}

NEVER_INLINE void run_assignment(const Node *assignment, Cell *sp)
{
    assign_from(assignment, sp, 0);
}

static const Node *assign(const Node *node, Cell *sp, unsigned fuel)
{
    run_assignment(node, sp);
    return proceed(node->next, sp, fuel);
}

Node *node_assign(NodeList *pool, const ProgramPoint *point, Node **targets, size_t count, Node *value,
                  Node *next)
{
    Node *node = node_statement(pool, NODE_ASSIGN, point, assign, NULL, next);

    node->right.node = value;
    node->list.items = targets;
    node->list.count = count;
    return node;
}

static const Node *perform(const Node *node, Cell *sp, unsigned fuel)
{
    eval_integer(node->left.node, sp);
    return proceed(node->next, sp, fuel);
}

Node *node_perform(NodeList *pool, const ProgramPoint *point, Node *call, Node *next)
{
    return node_statement(pool, NODE_PERFORM, point, perform, call, next);
}

static const Node *branch(const Node *node, Cell *sp, unsigned fuel)
{
    if (eval_integer(node->left.node, sp))
        return proceed(node->next, sp, fuel);
    return proceed(node->otherwise, sp, fuel);
}

Node *node_branch(NodeList *pool, const ProgramPoint *point, Node *condition, Node *then, Node *otherwise)
{
    Node *node = node_statement(pool, NODE_BRANCH, point, branch, condition, then);

    node->otherwise = otherwise;
    return node;
}

static const Node *resume(const Node *node, Cell *sp, unsigned fuel)
{
    return proceed(node->list.items[based_cell(node->place, sp)->integer], sp, fuel);
}

Node *node_resume(NodeList *pool, const ProgramPoint *point, BasedAddress selector, Node **targets)
{
    Node *node = node_statement(pool, NODE_STATEMENT, point, resume, NULL, NULL);

    node->place = selector;
    node->list.items = targets;
    return node;
}

static _Noreturn void jump_out(const Node *node, Cell *sp, Closure label)
{
    const Symbol *symbol = label.code->symbol;
    Landing *landing = node->origin.machine->landings;

    while (landing &&
           (landing->record != label.environment || landing->procedure != symbol->scope->procedure))
        landing = landing->outer;
    if (!landing)
        fault(&node->origin, sp, "the label '%s' belongs to another entry, so it cannot be jumped to",
              symbol->name->text);
    landing->target = label.code->target;
    _longjmp(landing->jump, 1);
}

static NEVER_INLINE void tell_jump(const Node *node, Cell *sp, Closure label)
{
    machine_tell(&(Event){.kind = EVENT_JUMP,
                          .origin = &node->origin,
                          .sp = sp,
                          .symbol = label.code->symbol,
                          .cell = label.environment});
}

static const Node *go_to(const Node *node, Cell *sp, unsigned fuel)
{
    Closure label = eval_closure(node->left.node, sp);

    if (node->origin.machine->is_probed)
        tell_jump(node, sp, label);
    if (label.environment != sp ||
        label.code->symbol->scope->procedure != node->origin.point->scope->procedure)
        jump_out(node, sp, label);
    return proceed(label.code->target, sp, fuel);
}

Node *node_goto(NodeList *pool, const ProgramPoint *point, Node *label)
{
    return node_statement(pool, NODE_GOTO, point, go_to, label, NULL);
}
