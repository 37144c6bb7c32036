#include "eval/thunks.h"

#include <stdlib.h>

#include "eval/arithmetic.h"
#include "eval/calls.h"
#include "eval/engine_stack.h"
#include "eval/reach.h"
#include "eval/variables.h"
#include "machine/one_display.h"
#include "machine/record.h"

void fault_kind(const Node *node, Cell *sp, Closure closure, const char *needed)
{
    const ClosureCode *code = closure.code;
    Diag *message =
        fault_message(&node->origin, "'%s' stands for %s, but %s is needed here",
                      node->origin.symbol->name->text, kind_description(code->kind, code->type), needed);

    diag_note(message, code->point->span, "it stands for this");
    fault_throw(&node->origin, sp, message, OUTCOME_FAULT);
}

/* With one display for the machine, the code of a closure needs that display set up for its environment.
 * Returns what leave_environment needs to put it back. */
ALWAYS_INLINE size_t enter_environment(Machine *machine, Closure closure)
{
    size_t changes = machine->registers.display_changes;

    if (UNLIKELY(machine->one_display))
        one_display_set_up(machine, closure.code->point->scope->procedure->level, closure.environment);
    return changes;
}

ALWAYS_INLINE void leave_environment(Machine *machine, size_t changes)
{
    if (UNLIKELY(machine->one_display))
        one_display_undo(machine, changes);
}

Closure closure_resolve(Closure closure, SearchLink *link)
{
    for (const Node *search; (search = nodes_of(closure.code)->looks_up);) {
        size_t changes = enter_environment(search->origin.machine, closure);

        if (link) {
            link->record = closure.environment;
            link->scope = closure.code->point->scope;
        }
        closure = eval_closure(search, closure.environment);
        leave_environment(search->origin.machine, changes);
    }
    return closure;
}

/* A search by name finds the code of a declaration. That is no actual parameter, so observers are not told.
 */
static NEVER_INLINE void tell_thunk(EventKind kind, const AuxFrame *frame, const Value *value, Cell *cell)
{
    if (frame->thunk.code->argument)
        machine_tell(&(Event){.kind = kind,
                              .origin = frame->origin,
                              .sp = frame->sp,
                              .symbol = frame->origin->symbol,
                              .thunk = frame->thunk,
                              .value = value ? *value : (Value){0},
                              .cell = cell});
}

typedef struct {
    AuxFrame frame;
    size_t display_changes;
} ThunkFrame;

ALWAYS_INLINE void thunk_begin(ThunkFrame *running, const Node *node, Cell *sp, Closure thunk)
{
    Machine *machine = node->origin.machine;

    frame_open(&running->frame, node, sp);
    running->frame.thunk = thunk;
    running->frame.serial = ++machine->last_serial;
    running->display_changes = enter_environment(machine, thunk);
    if (machine->is_probed)
        tell_thunk(EVENT_THUNK, &running->frame, NULL, NULL);
}

/* `value` is NULL if only the variable was wanted, and `cell` is NULL if the actual is not a variable. */
ALWAYS_INLINE void thunk_end(const ThunkFrame *running, const Value *value, Cell *cell)
{
    Machine *machine = running->frame.origin->machine;

    if (machine->is_probed)
        tell_thunk(EVENT_THUNK_END, &running->frame, value, cell);
    leave_environment(machine, running->display_changes);
    frame_close(&running->frame);
}

typedef struct {
    const Node *expression;
    Cell *environment;
    Value value;
} Evaluation;

static void evaluate(void *context)
{
    Evaluation *evaluation = context;

    evaluation->value = eval_value(evaluation->expression, evaluation->environment);
}

/* A chain of thunks runs no statement, so it must look after the engine's stack itself. */
static NEVER_INLINE Value evaluate_on_new_stack(const Node *node, Cell *sp, Closure thunk)
{
    Evaluation evaluation = {nodes_of(thunk.code)->value, thunk.environment, {0}};

    run_on_new_engine_stack(&node->origin, sp, evaluate, &evaluation);
    return evaluation.value;
}

static NEVER_INLINE Value run_thunk(const Node *node, Cell *sp, Closure thunk)
{
    Machine *machine = node->origin.machine;
    const ClosureNodes *nodes = nodes_of(thunk.code);
    ThunkFrame running;

    platform_poll();
    thunk_begin(&running, node, sp, thunk);

    Value value = platform_engine_stack_is_short() ? evaluate_on_new_stack(node, sp, thunk)
                                                   : eval_value(nodes->value, thunk.environment);
    if (!nodes->variable)
        machine->last_read = NULL;
    thunk_end(&running, &value, machine->last_read);
    return value;
}

static NEVER_INLINE Value integer_as_label(const Node *node, Cell *sp, Closure thunk, int64_t number)
{
    const Machine *machine = node->origin.machine;
    const Argument *argument = thunk.code->argument;

    for (size_t i = 0; i < argument->integer_labels.count; i++) {
        const Symbol *label = argument->integer_labels.items[i];

        if (strtoll(label->name->text, NULL, 10) == number)
            return (Value){TYPE_LABEL,
                           {.code = machine->declared.codes.items[label->id]},
                           record_at_level(machine, argument->point.scope->procedure, thunk.environment,
                                           symbol_level(label))};
    }
    fault_kind(node, sp, thunk, _("a label"));
}

Value closure_value(const Node *node, Cell *sp, Closure closure, Type type)
{
    const ClosureCode *code = closure.code;
    Value value = {TYPE_LABEL, {.code = code}, closure.environment};

    if (nodes_of(code)->value)
        value = run_thunk(node, sp, closure);
    else if (code->kind == KIND_PROCEDURE)
        value = call_without_actuals(node, sp, closure);
    else if (code->kind != KIND_LABEL)
        fault_kind(node, sp, closure, type == TYPE_ANY ? _("a value") : kind_description(KIND_SIMPLE, type));
    if (type == TYPE_LABEL && value.type == TYPE_INTEGER && may_be_label(code))
        return integer_as_label(node, sp, closure, value.cell.integer);
    return value_as(&node->origin, sp, value, type);
}

LValue closure_variable(const Node *node, Cell *sp, Closure closure)
{
    const Node *variable = nodes_of(closure.code)->variable;
    ThunkFrame running;

    if (!variable)
        return (LValue){0};
    thunk_begin(&running, node, sp, closure);

    LValue lvalue = eval_lvalue(variable, closure.environment);
    thunk_end(&running, NULL, lvalue.cell);
    return lvalue;
}

Cell *closure_dope(const Node *node, Cell *sp, Closure closure)
{
    if (closure.code->kind != KIND_ARRAY)
        fault_kind(node, sp, closure, _("an array"));

    size_t changes = enter_environment(node->origin.machine, closure);
    Cell *dope = eval_address(nodes_of(closure.code)->dope, closure.environment);

    leave_environment(node->origin.machine, changes);
    return dope;
}

static Closure formal(const Node *node, Cell *sp)
{
    return closure_at(variable_cell(node, sp));
}

/* A string has one cell, and needs no environment. */
static Closure formal_string(const Node *node, Cell *sp)
{
    return (Closure){variable_cell(node, sp)->code, sp};
}

Node *node_formal(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, NameAddress address)
{
    Node *node = node_new(maker, TYPE_NONE, point, symbol);

    node->as.closure = symbol->kind == KIND_STRING ? formal_string : formal;
    node->name.address = address;
    return node;
}

static Closure make_closure(const Node *node, Cell *sp)
{
    return (Closure){node->name.code, variable_cell(node, sp)};
}

Node *node_closure(NodeMaker *maker, const ProgramPoint *point, const ClosureCode *code,
                   NameAddress environment)
{
    Node *node = node_new(maker, code->kind == KIND_LABEL ? TYPE_LABEL : TYPE_NONE, point, code->symbol);

    node->as.closure = make_closure;
    node->name.code = code;
    node->name.address = environment;
    return node;
}

static Closure rewrap(const Node *node, Cell *sp)
{
    Closure closure = eval_closure(node->rewrap.source, sp);

    if (closure.code->kind != node->rewrap.instead->kind || nodes_of(closure.code)->looks_up)
        return closure;
    return (Closure){node->rewrap.instead, sp};
}

Node *node_rewrap(NodeMaker *maker, const ProgramPoint *point, Node *source, const ClosureCode *instead)
{
    Node *node = node_new(maker, TYPE_NONE, point, NULL);

    node->as.closure = rewrap;
    node->rewrap.source = source;
    node->rewrap.instead = instead;
    return node;
}

static Node *node_with_evaluator(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Type type,
                                 Evaluator evaluator)
{
    Node *node = node_new(maker, type, point, symbol);

    node->as = evaluator;
    return node;
}

/* A thunk that only reads a variable needs no frame, unless somebody watches it or it needs the one display.
 */
ALWAYS_INLINE Value force(const Node *node, Cell *sp)
{
    const Machine *machine = node->origin.machine;
    Closure closure = eval_closure(node->operand, sp);
    const Node *value = nodes_of(closure.code)->value;

    if (value && value->is_leaf && value->type == node->type && !machine->is_probed && !machine->one_display)
        return eval_value(value, closure.environment);
    return closure_value(node, sp, closure, node->type);
}

TYPED_EVALUATORS(force)

Node *node_force(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Type type, Node *source)
{
    Node *node = node_with_evaluator(maker, point, symbol, type, force_for(type));

    node->operand = source;
    return node;
}

static LValue force_variable(const Node *node, Cell *sp)
{
    LValue lvalue = closure_variable(node, sp, eval_closure(node->operand, sp));

    lvalue.rounds = lvalue.rounds || (node->type == TYPE_INTEGER && lvalue.type == TYPE_REAL);
    return lvalue;
}

Node *node_force_variable(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Type type,
                          Node *source)
{
    Node *node = node_with_evaluator(maker, point, symbol, type, (Evaluator){.lvalue = force_variable});

    node->operand = source;
    return node;
}

static Value switch_element(const Node *node, Cell *sp, Closure list)
{
    size_t count = list.code->symbol->elements.count;
    int64_t index = eval_integer(node->element.subscripts.items[0], sp);
    ThunkFrame running;

    if (index < 1 || (uint64_t)index > count)
        fault(&node->origin, sp,
              PLURAL("%s[%lld] is outside the switch, which has %zu element",
                     "%s[%lld] is outside the switch, which has %zu elements", count),
              node->origin.symbol->name->text, (long long)index, count);
    thunk_begin(&running, node, sp, list);

    Value label = eval_value(nodes_of(list.code)->elements[index - 1], list.environment);
    thunk_end(&running, NULL, NULL);
    return label;
}

static Value select_item(const Node *node, Cell *sp)
{
    Closure closure = eval_closure(node->element.array, sp);

    if (closure.code->kind == KIND_SWITCH && node->element.subscripts.count == 1)
        return value_as(&node->origin, sp, switch_element(node, sp, closure), node->type);

    Cell *cell = element_of(node, sp, closure_dope(node, sp, closure));
    if (node->origin.machine->is_probed)
        observe_read(&node->origin, sp, cell, closure.code->type);
    return value_as(&node->origin, sp, (Value){.type = closure.code->type, .cell = *cell}, node->type);
}

TYPED_EVALUATORS(select_item)

Node *node_select(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Type type, Node *source,
                  NodeList subscripts)
{
    Node *node = node_with_evaluator(maker, point, symbol, type, select_item_for(type));

    node->element.array = source;
    node->element.subscripts = subscripts;
    return node;
}

void need_evaluate(const Node *node, Cell *sp, Cell *value_cell, Type type)
{
    Cell *cells = value_cell - CLOSURE_CELLS;

    if (cells[CLOSURE_CODE].code)
        store(&node->origin, sp, (LValue){.cell = value_cell, .type = type, .drops_thunk = true},
              closure_value(node, sp, closure_at(cells), type));
}

static Value need(const Node *node, Cell *sp)
{
    Cell *value_cell = variable_cell(node, sp) + CLOSURE_CELLS;

    need_evaluate(node, sp, value_cell, node->type);
    node->origin.machine->last_read = value_cell;
    return (Value){.type = node->type, .cell = *value_cell};
}

TYPED_EVALUATORS(need)

Node *node_need(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Type type,
                NameAddress address)
{
    Node *node = node_with_evaluator(maker, point, symbol, type, need_for(type));

    node->name.address = address;
    return node;
}

static LValue need_variable(const Node *node, Cell *sp)
{
    return (LValue){.cell = variable_cell(node, sp) + CLOSURE_CELLS, .type = node->type, .drops_thunk = true};
}

Node *node_need_variable(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Type type,
                         NameAddress address)
{
    Node *node = node_need(maker, point, symbol, type, address);

    node->as.lvalue = need_variable;
    return node;
}
