#include "eval/jumps.h"

#include <setjmp.h>

#include "eval/statements.h"
#include "machine/fault.h"
#include "machine/heap/holds.h"
#include "machine/heap_store.h"
#include "machine/pointer.h"

typedef struct Landing {
    jmp_buf jump;
    struct Landing *outer;
    const Cell *record;
    const Procedure *procedure;
    const Node *volatile target;
} Landing;

/* Some blocks of the label's own record stay open. The label ends the others. */
static void restore_after_jump(Machine *machine, Registers registers, const Procedure *procedure,
                               Cell *record)
{
    registers.holds = holds_skip_blocks(machine, registers.holds, record);
    registers.name_changes = machine->registers.name_changes;
    machine_restore(machine, &registers);
    pointers_end_from(machine, machine_stack_top(machine, record, procedure->scope->top).top + 1, NULL);
}

static const Node *land(const Node *node, Cell *sp, unsigned fuel)
{
    Machine *machine = node->origin.machine;
    Landing landing;

    (void)fuel;
    landing.outer = machine->registers.landings;
    landing.record = sp;
    landing.procedure = node->origin.point->scope->procedure;
    landing.target = node->next;
    machine->registers.landings = &landing;

    const Registers registers = machine->registers;
    if (_setjmp(landing.jump))
        restore_after_jump(machine, registers, landing.procedure, sp);
    resume_statements(landing.target, sp);
    machine->registers.landings = landing.outer;
    return NULL;
}

Node *node_landing(NodeMaker *maker, const ProgramPoint *point, Node *body)
{
    return node_statement(maker, point, land, body);
}

static _Noreturn void jump_out(const Node *node, Cell *sp, Closure label)
{
    const Symbol *symbol = label.code->symbol;
    Landing *landing = node->origin.machine->registers.landings;

    while (landing &&
           (landing->record != label.environment || landing->procedure != symbol->scope->procedure))
        landing = landing->outer;
    if (!landing && kept_record_at(node->origin.machine, label.environment))
        fault(&node->origin, sp,
              "the label '%s' belongs to a call of '%s' that has ended, so it cannot be jumped to",
              symbol->name->text, symbol->scope->procedure->name);
    if (!landing)
        fault(&node->origin, sp, "the label '%s' belongs to another entry, so it cannot be jumped to",
              symbol->name->text);
    landing->target = nodes_of(label.code)->target;
    _longjmp(landing->jump, 1);
}

ALWAYS_INLINE const Node *jump_to(const Node *node, Cell *sp, unsigned fuel, Closure label)
{
    const Procedure *procedure = node->origin.point->scope->procedure;

    if (label.environment == sp && label.code->symbol->scope->procedure == procedure)
        return proceed(nodes_of(label.code)->target, sp, fuel);
    if (!procedure->is_block)
        jump_out(node, sp, label);
    node->origin.machine->registers.unfinished_jump = label;
    return NULL;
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
    Closure label = eval_closure(node->expression, sp);

    if (node->origin.machine->is_probed)
        tell_jump(node, sp, label);
    return jump_to(node, sp, fuel, label);
}

Node *node_goto(NodeMaker *maker, const ProgramPoint *point, Node *label)
{
    Node *node = node_statement(maker, point, go_to, NULL);

    node->expression = label;
    return node;
}

static const Node *after_block(const Node *node, Cell *sp, unsigned fuel)
{
    Registers *registers = &node->origin.machine->registers;
    Closure label = registers->unfinished_jump;

    registers->unfinished_jump.code = NULL;
    return label.code ? jump_to(node, sp, fuel, label) : proceed(node->next, sp, fuel);
}

Node *node_after_block(NodeMaker *maker, const ProgramPoint *point, Node *next)
{
    return node_statement(maker, point, after_block, next);
}
