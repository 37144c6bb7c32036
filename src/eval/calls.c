#include "eval/calls.h"

#include "eval/arithmetic.h"
#include "eval/binding.h"
#include "eval/builtin.h"
#include "eval/record.h"
#include "eval/thunks.h"
#include "machine/marks.h"

static NEVER_INLINE void check_actuals(const Node *node, Cell *sp, const Routine *routine)
{
    const Procedure *procedure = routine->procedure;
    size_t count = node->call->count, expected = procedure->formals.count;

    if (count != expected) {
        Diag *message = fault_message(&node->origin, "'%s' takes %zu parameter%s but is given %zu",
                                      procedure->name, expected, plural(expected), count);

        diag_note(message, procedure->span, "'%s' is declared here", procedure->name);
        fault_throw(&node->origin, sp, message, OUTCOME_FAULT);
    }
    for (size_t i = 0; i < count; i++)
        actual_check(node, sp, node->call->actuals[i], routine->bindings[i].wanted, procedure->name,
                     routine->bindings[i].formal, i);
}

/* Left to right. A call made by a later actual must land above the formal cells already filled. */
static NEVER_INLINE void bind_actuals(Linkage *linkage, const Routine *routine)
{
    const CallSite *call = linkage->node->call;
    const Cell *fixed_top = linkage->top;
    Detour detour;

    linkage->detour = &detour;
    detour_begin(&detour, linkage->node, linkage->sp, (Closure){0});
    for (size_t i = 0; i < call->count; i++) {
        const Binding *binding = &routine->bindings[i];
        Cell *cells = linkage->record + binding->offset;

        if (i > 0 && linkage->top == fixed_top)
            detour.top = cells - 1;
        mark_unassigned(linkage->node->origin.machine, cells, (size_t)symbol_cells(binding->formal), false);
        binding->bind(linkage, binding, call->actuals[i], cells);
    }
    detour_end(&detour, linkage->node);
    linkage->detour = NULL;
}

static NEVER_INLINE void tell_call(EventKind kind, const Linkage *linkage, const Routine *routine)
{
    Machine *machine = linkage->node->origin.machine;
    EventOrigin inside = {machine, &routine->point, NULL};

    if (kind == EVENT_CALL)
        mark_unassigned(machine, linkage->record + routine->procedure->display,
                        (size_t)(routine->length - routine->procedure->display), true);
    machine_tell(&(Event){.kind = kind,
                          .origin = &inside,
                          .sp = linkage->record,
                          .procedure = routine->procedure,
                          .actuals = linkage->node->call->actuals});
}

static Value take_result(const Linkage *linkage, const Routine *routine)
{
    const Node *node = linkage->node;
    const Cell *result = linkage->record + routine->result;

    if (routine->result && node->type != TYPE_NONE && node->origin.machine->is_strict &&
        is_unassigned(node->origin.machine, result))
        fault(&node->origin, linkage->sp, "'%s' ended without assigning its result",
              routine->procedure->name);
    return (Value){.type = routine->type, .cell = *result};
}

static Value invoke(const Node *node, Cell *sp, Closure procedure, SearchLink *link, Ref *returns)
{
    const Routine *routine = procedure.code->routine;
    StackTop below = record_reserve(node, sp, routine);
    Cell *record = below.top + 1;
    Linkage linkage = {
        .node = node, .sp = sp, .record = record, .top = below.top + routine->length, .returns = returns};

    bind_actuals(&linkage, routine);
    record_link(record, node, routine, below.record, procedure.environment, node->call->count);
    record[CELL_TOP].address = linkage.top;
    if (link)
        record[routine->procedure->search_link].link = link;
    if (node->origin.machine->is_probed)
        tell_call(EVENT_CALL, &linkage, routine);

    run_statements(routine->body, record);

    for (size_t i = 0; returns && i < node->call->count; i++)
        binding_copy_back(&linkage, &routine->bindings[i]);
    if (node->origin.machine->is_probed)
        tell_call(EVENT_RETURN, &linkage, routine);
    return take_result(&linkage, routine);
}

/* These two are apart from invoke so that other calls do not pay for their room on the C stack. */
static NEVER_INLINE Value invoke_copying_back(const Node *node, Cell *sp, Closure procedure, SearchLink *link)
{
    size_t count = node->call->count;

    if (!machine_has_room(node->origin.machine,
                          record_reserve(node, sp, procedure.code->routine).top + 2 * count))
        fault_no_room(&node->origin, sp);

    Ref returns[count];
    for (size_t i = 0; i < count; i++)
        returns[i] = (Ref){0};
    return invoke(node, sp, procedure, link, returns);
}

static NEVER_INLINE Value invoke_linked(const Node *node, Cell *sp, Closure passed, bool is_deep)
{
    SearchLink link = {.record = sp, .scope = node->origin.point->scope};
    Closure procedure = closure_resolve(passed, is_deep ? &link : NULL);

    if (procedure.code->routine->copies_back)
        return invoke_copying_back(node, sp, procedure, &link);
    return invoke(node, sp, procedure, &link, NULL);
}

ALWAYS_INLINE Value call(const Node *node, Cell *sp, Closure passed, bool is_deep)
{
    Closure procedure = closure_resolve(passed, NULL);
    const Routine *routine = procedure.code->routine;

    if (procedure.code->kind != KIND_PROCEDURE)
        fault_kind(node, sp, procedure, "a procedure");
    if (!routine)
        return call_builtin(node, sp, procedure.code->symbol->builtin);
    if (!node->call->routine || node->call->has_open_actuals)
        check_actuals(node, sp, routine);
    if (routine->procedure->search_link)
        return invoke_linked(node, sp, passed, is_deep);
    return routine->copies_back ? invoke_copying_back(node, sp, procedure, NULL)
                                : invoke(node, sp, procedure, NULL, NULL);
}

Value call_closure(const Node *node, Cell *sp, Closure procedure)
{
    return value_as(&node->origin, sp, call(node, sp, procedure, !node->origin.machine->binds_shallow),
                    node->type);
}

/* It stands for a thunk, so it sees the chain of calls where it was passed, whatever the binding rule. */
Value call_without_actuals(const Node *use, Cell *sp, Closure procedure)
{
    static const CallSite nothing;
    Node node = {.top = use->top, .type = TYPE_ANY, .origin = use->origin, .call = (CallSite *)&nothing};
    Value value = call(&node, sp, procedure, true);

    node.origin.machine->last_read = NULL;
    if (value.type == TYPE_NONE)
        fault_kind(use, sp, closure_resolve(procedure, NULL), "a value");
    return value;
}

Value run_call(const Node *node, Cell *sp)
{
    Closure callee = eval_closure(node->left.node, sp);

    /* The name of a function may have been captured by a variable, or passed for an expression. */
    if (callee.code->kind == KIND_SIMPLE && !node->call->count && node->type != TYPE_NONE)
        return closure_value(node, sp, callee, node->type);

    Value value = call_closure(node, sp, callee);
    if (value.type == TYPE_NONE && node->type == TYPE_ANY)
        fault_kind(node, sp, closure_resolve(callee, NULL), "a value");
    return value;
}

TYPED_EVALUATORS(run_call)

Node *node_call(NodeList *pool, const ProgramPoint *point, const Symbol *symbol, Type type, Node *callee,
                CallSite *call)
{
    Node *node = node_new(pool, NODE_CALL, type, point, callee, NULL);

    node->as = run_call_for(type);
    node->origin.symbol = symbol;
    node->call = call;
    node->may_call = !call->builtin || !call->builtin->intrinsic;
    for (size_t i = 0; i < call->count; i++)
        node->may_call = node->may_call || !call->actuals[i]->value || call->actuals[i]->value->may_call;
    return node;
}

void program_record(Machine *machine, const Routine *program)
{
    Cell *record = machine->base;

    for (int32_t i = 0; i <= program->display + 1; i++)
        record[i].address = NULL;
    record[CELL_TOP].address = record + program->length - 1;
    record[program->display].address = record;
    if (!machine_has_room(machine, record[CELL_TOP].address))
        fault_no_room(&(EventOrigin){machine, &program->point, NULL}, record);
    mark_unassigned(machine, record, (size_t)program->length, true);
}
