#include "eval/calls.h"

#include "eval/arithmetic.h"
#include "eval/binding.h"
#include "eval/builtin.h"
#include "eval/generators.h"
#include "eval/lookup.h"
#include "eval/sequence.h"
#include "eval/statements.h"
#include "eval/thunks.h"
#include "machine/heap/holds.h"
#include "machine/marks.h"

static NEVER_INLINE void check_actuals(const Node *node, Cell *sp, const Routine *routine)
{
    const Procedure *procedure = routine->procedure;
    size_t count = node->call.site->count - procedure->has_this,
           expected = procedure->formals.count - procedure->has_this;

    if (count != expected) {
        Diag *message = fault_message(&node->origin,
                                      PLURAL("'%s' takes %zu parameter but is given %zu",
                                             "'%s' takes %zu parameters but is given %zu", expected),
                                      procedure->name, expected, count);

        diag_note(message, procedure->span, "'%s' is declared here", procedure->name);
        fault_throw(&node->origin, sp, message, OUTCOME_FAULT);
    }
    for (size_t i = 0; i < procedure->formals.count; i++)
        actual_check(node, sp, node->call.site->actuals[i], routine->bindings[i].spec, procedure->name,
                     routine->bindings[i].formal, i);
}

/* One whole call: the calling sequence, the body, and the return sequence. Most calls have no search link and
 * copy nothing back, so the last two parameters are NULL.
 * It is inlined because in a browser a jump out of procedures takes time for each C function that it leaves.
 */
ALWAYS_INLINE Value invoke(const Node *node, Cell *sp, Closure callee, SearchLink *link, LValue *copy_backs)
{
    const Machine *machine = node->origin.machine;
    const Routine *routine = nodes_of(callee.code)->routine;
    const Symbol *result = routine->procedure->result;
    ActiveCall call;

    call.node = node;
    call.sp = sp;
    call.routine = routine;
    call.search_link = link;
    call.copy_backs = copy_backs;
    calling_sequence(&call, callee.environment);
    run_statements(routine->body, call.frame.record);

    const Cell *cell = return_sequence(&call);
    if (!result)
        return (Value){.type = TYPE_NONE};
    if (result->type == TYPE_AGGREGATE)
        return (Value){.type = TYPE_AGGREGATE, .cell.address = (Cell *)cell};
    if (machine->is_strict && !result->datatype && node->type != TYPE_NONE &&
        result->type != TYPE_REFERENCE && is_unassigned(machine, cell))
        fault(&node->origin, sp, "'%s' ended without assigning its result", routine->procedure->name);
    return (Value){.type = result->type, .cell = *cell};
}

/* The next two need more room on the C stack. They are not inlined, so other calls do not take that room. */
static NEVER_INLINE Value invoke_copying_back(const Node *node, Cell *sp, Closure callee, SearchLink *link)
{
    size_t count = node->call.site->count;

    ensure_room(&node->origin, sp, machine_stack_top(node->origin.machine, sp, node->top).top + 2 * count);

    LValue copy_backs[count];
    for (size_t i = 0; i < count; i++)
        copy_backs[i] = (LValue){0};
    return invoke(node, sp, callee, link, copy_backs);
}

/* Under deep binding a passed procedure searches from where it was passed, and otherwise from the call. */
static NEVER_INLINE Value invoke_with_search_link(const Node *node, Cell *sp, Closure passed, bool is_deep)
{
    SearchLink link = {sp, node->origin.point->scope, .serial = ++node->origin.machine->last_serial};
    Closure callee = closure_resolve(passed, is_deep ? &link : NULL);

    link.skips_calls = !sees_newest_declarations(node->origin.machine, link.scope, link.record);
    if (nodes_of(callee.code)->routine->copies_back)
        return invoke_copying_back(node, sp, callee, &link);
    return invoke(node, sp, callee, &link, NULL);
}

/* The environment of the closure is an object. It becomes the first actual. */
static NEVER_INLINE Value call_in_object(const Node *node, Cell *sp, Closure procedure)
{
    Machine *machine = node->origin.machine;
    size_t count = node->call.site->count;

    ensure_room(&node->origin, sp, machine_stack_top(machine, sp, node->top).top + count);

    const ClosureCode *actuals[count + 1];
    CallSite site = {.actuals = actuals, .count = count + 1};
    Node with_object = {.top = node->top, .type = TYPE_ANY, .origin = node->origin, .call.site = &site};
    size_t hold = hold_reference(
        machine, heap_reference(&machine->heap, heap_address(&machine->heap, procedure.environment)));
    GivenActual object;

    actuals[0] =
        give_actual(&object, node, node->origin.point, TYPE_REFERENCE, (Cell){.integer = (int64_t)hold});
    for (size_t i = 0; i < count; i++)
        actuals[i + 1] = node->call.site->actuals[i];
    if (node->type == TYPE_NONE)
        with_object.type = TYPE_NONE;

    Value value = call_closure(&with_object, sp, (Closure){procedure.code, machine->base});
    holds_release(machine, hold);
    return value;
}

/* Chooses the way to call a closure. `is_deep` is the binding rule, which matters only under dynamic scope.
 */
ALWAYS_INLINE Value call(const Node *node, Cell *sp, Closure passed, bool is_deep)
{
    Closure procedure = closure_resolve(passed, NULL);
    const Routine *routine = nodes_of(procedure.code)->routine;

    if (procedure.code->kind != KIND_PROCEDURE)
        fault_kind(node, sp, procedure, _("a procedure"));
    if (!routine)
        return call_builtin(node, sp, procedure.code->symbol->builtin);
    if (UNLIKELY(routine->procedure->has_this) && procedure.environment != node->origin.machine->base)
        return call_in_object(node, sp, procedure);
    if (!node->call.site->routine || node->call.site->has_unchecked_actuals)
        check_actuals(node, sp, routine);
    if (routine->procedure->offsets[PART_SEARCH_LINK] != NO_CELL)
        return invoke_with_search_link(node, sp, passed, is_deep);
    return routine->copies_back ? invoke_copying_back(node, sp, procedure, NULL)
                                : invoke(node, sp, procedure, NULL, NULL);
}

Value call_closure(const Node *node, Cell *sp, Closure procedure)
{
    return value_as(&node->origin, sp, call(node, sp, procedure, !node->origin.machine->binds_shallow),
                    node->type);
}

/* The function acts as a thunk. So it sees the chain of calls where it was passed, under either binding rule.
 */
Value call_without_actuals(const Node *use, Cell *sp, Closure procedure)
{
    static const CallSite nothing;
    Node node = {.top = use->top, .type = TYPE_ANY, .origin = use->origin, .call.site = &nothing};
    Value value = call(&node, sp, procedure, true);

    node.origin.machine->last_read = NULL;
    if (value.type == TYPE_NONE)
        fault_kind(use, sp, closure_resolve(procedure, NULL), _("a value"));
    return value;
}

ALWAYS_INLINE Value run_call(const Node *node, Cell *sp)
{
    Closure callee = eval_closure(node->call.callee, sp);

    /* The name of a function may have been captured by a variable, or passed for an expression. */
    if (callee.code->kind == KIND_SIMPLE && !node->call.site->count && node->type != TYPE_NONE)
        return closure_value(node, sp, callee, node->type);

    Value value =
        value_as(&node->origin, sp, call(node, sp, callee, !node->origin.machine->binds_shallow), node->type);
    if (value.type == TYPE_NONE && node->type == TYPE_ANY)
        fault_kind(node, sp, closure_resolve(callee, NULL), _("a value"));
    return value;
}

TYPED_EVALUATORS(run_call)

Node *node_call(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Type type, Node *callee,
                const CallSite *site)
{
    Node *node = node_new(maker, type, point, symbol);

    node->as = run_call_for(type);
    node->call.callee = callee;
    node->call.site = site;
    return node;
}

static const Node *perform(const Node *node, Cell *sp, unsigned fuel)
{
    /* A browser saves one C function here. Elsewhere the call's variables would prevent the tail call. */
    if (PLATFORM_HAS_ENGINE_STACK && node->expression->as.integer == run_call_integer)
        run_call(node->expression, sp);
    else
        eval_integer(node->expression, sp);
    return proceed(node->next, sp, fuel);
}

Node *node_perform(NodeMaker *maker, const ProgramPoint *point, Node *call, Node *next)
{
    Node *node = node_statement(maker, point, perform, next);

    node->expression = call;
    return node;
}
