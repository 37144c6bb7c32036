#include "eval/thunks.h"

#include <inttypes.h>
#include <string.h>

#include "eval/arithmetic.h"
#include "eval/calls.h"
#include "eval/variables.h"
#include "program/checked.h"

void fault_kind(const Node *node, Cell *sp, Closure closure, const char *needed)
{
    const Actual *code = closure.code;
    Diag *message =
        fault_message(&node->origin, "'%s' stands for %s, but %s is needed here",
                      node->origin.symbol->name->text, kind_description(code->kind, code->type), needed);

    diag_note(message, code->point->span, "it stands for this");
    fault_throw(&node->origin, sp, message, OUTCOME_FAULT);
}

Closure closure_resolve(Closure closure, SearchLink *link)
{
    while (closure.code->looks_up) {
        if (link) {
            link->record = closure.environment;
            link->scope = closure.code->point->scope;
        }
        closure = eval_closure(closure.code->looks_up, closure.environment);
    }
    return closure;
}

/* The code of a declaration, as a look-up finds it, is no actual parameter: nobody needs to be told of it. */
static NEVER_INLINE void tell_thunk(EventKind kind, const Node *node, Cell *sp, Closure thunk,
                                    const Value *value, Cell *cell)
{
    if (thunk.code->argument)
        machine_tell(&(Event){.kind = kind,
                              .origin = &node->origin,
                              .sp = sp,
                              .symbol = node->origin.symbol,
                              .thunk = thunk,
                              .value = value ? *value : (Value){0},
                              .cell = cell});
}

static NEVER_INLINE Value run_thunk(const Node *node, Cell *sp, Closure thunk)
{
    Machine *machine = node->origin.machine;
    Detour detour;

    detour_begin(&detour, node, sp, thunk);
    if (machine->is_probed)
        tell_thunk(EVENT_THUNK, node, sp, thunk, NULL, NULL);

    Value value = eval_value(thunk.code->value, thunk.environment);
    if (machine->is_probed) {
        if (!thunk.code->variable)
            machine->last_read = NULL;
        tell_thunk(EVENT_THUNK_END, node, sp, thunk, &value, machine->last_read);
    }
    detour_end(&detour, node);
    return value;
}

/* An unsigned integer passed to an unspecified formal is a label only if it is used as one. */
static NEVER_INLINE Value integer_as_label(const Node *node, Cell *sp, Closure thunk, Value number)
{
    const ProgramPoint *point = thunk.code->point;
    char digits[24];

    snprintf(digits, sizeof digits, "%" PRId64, number.cell.integer);
    for (const Scope *scope = point->scope; scope; scope = scope->parent) {
        for (size_t i = 0; i < scope->symbols.count; i++) {
            const Symbol *label = scope->symbols.items[i];
            const Cell *display = thunk.environment + point->scope->procedure->display;

            if (strcmp(label->name->text, digits) == 0)
                return (Value){TYPE_LABEL, {.code = label->code}, display[symbol_level(label)].address};
        }
    }
    fault_kind(node, sp, thunk, "a label");
}

Value closure_value(const Node *node, Cell *sp, Closure closure, Type type)
{
    const Actual *code = closure.code;
    Value value = {TYPE_LABEL, {.code = code}, closure.environment};

    if (code->value)
        value = run_thunk(node, sp, closure);
    else if (code->kind == KIND_PROCEDURE)
        value = call_without_actuals(node, sp, closure);
    else if (!code->target)
        fault_kind(node, sp, closure, type == TYPE_ANY ? "a value" : kind_description(KIND_SIMPLE, type));
    if (type == TYPE_LABEL && value.type == TYPE_INTEGER && code->argument && code->argument->may_be_label)
        return integer_as_label(node, sp, closure, value);
    return value_as(&node->origin, sp, value, type);
}

Ref closure_variable(const Node *node, Cell *sp, Closure closure)
{
    Detour detour;

    if (!closure.code->variable)
        return (Ref){0};
    detour_begin(&detour, node, sp, closure);
    if (node->origin.machine->is_probed)
        tell_thunk(EVENT_THUNK, node, sp, closure, NULL, NULL);

    Ref ref = eval_ref(closure.code->variable, closure.environment);
    if (node->origin.machine->is_probed)
        tell_thunk(EVENT_THUNK_END, node, sp, closure, NULL, ref.cell);
    detour_end(&detour, node);
    return ref;
}

Cell *closure_dope(const Node *node, Cell *sp, Closure closure)
{
    if (!closure.code->dope)
        fault_kind(node, sp, closure, "an array");
    return eval_address(closure.code->dope, closure.environment);
}

static Closure formal(const Node *node, Cell *sp)
{
    return closure_at(based_cell(node->place, sp));
}

/* A string has one cell, and needs no environment. */
static Closure formal_string(const Node *node, Cell *sp)
{
    return (Closure){based_cell(node->place, sp)->code, sp};
}

Node *node_formal(NodeList *pool, const ProgramPoint *point, const Symbol *symbol, BasedAddress place)
{
    Node *node = node_new(pool, NODE_FORMAL, TYPE_NONE, point, NULL, NULL);

    node->as.closure = symbol->kind == KIND_STRING ? formal_string : formal;
    node->origin.symbol = symbol;
    node->place = place;
    return node;
}

static Closure make_closure(const Node *node, Cell *sp)
{
    return (Closure){node->actual, sp[based_base(node->place)].address};
}

Node *node_closure(NodeList *pool, const ProgramPoint *point, const Actual *actual, int32_t display_entry)
{
    Node *node = node_new(pool, NODE_CLOSURE, actual->target ? TYPE_LABEL : TYPE_NONE, point, NULL, NULL);

    node->as.closure = make_closure;
    node->actual = actual;
    node->place = based_at(display_entry, 0);
    return node;
}

static Closure wrap(const Node *node, Cell *sp)
{
    Closure closure = eval_closure(node->left.node, sp);

    return closure.code->kind == node->actual->kind && !closure.code->looks_up ? (Closure){node->actual, sp}
                                                                               : closure;
}

Node *node_wrap(NodeList *pool, const ProgramPoint *point, Node *source, const Actual *instead)
{
    Node *node = node_new(pool, NODE_OTHER, TYPE_NONE, point, source, NULL);

    node->as.closure = wrap;
    node->actual = instead;
    return node;
}

static Node *node_using(NodeList *pool, NodeKind kind, Type type, const ProgramPoint *point,
                        const Symbol *symbol, Node *source)
{
    Node *node = node_new(pool, kind, type, point, source, NULL);

    node->origin.symbol = symbol;
    node->may_call = true;
    return node;
}

static Value force(const Node *node, Cell *sp)
{
    return closure_value(node, sp, eval_closure(node->left.node, sp), node->type);
}

TYPED_EVALUATORS(force)

Node *node_force(NodeList *pool, const ProgramPoint *point, const Symbol *symbol, Type type, Node *source)
{
    Node *node = node_using(pool, NODE_FORCE, type, point, symbol, source);

    node->as = force_for(type);
    return node;
}

static Ref force_variable(const Node *node, Cell *sp)
{
    Ref ref = closure_variable(node, sp, eval_closure(node->left.node, sp));

    ref.rounds = ref.rounds || (node->type == TYPE_INTEGER && ref.type == TYPE_REAL);
    return ref;
}

Node *node_force_variable(NodeList *pool, const ProgramPoint *point, const Symbol *symbol, Type type,
                          Node *source)
{
    Node *node = node_using(pool, NODE_FORCE_REF, type, point, symbol, source);

    node->as.ref = force_variable;
    return node;
}

static Value switch_element(const Node *node, Cell *sp, Closure list)
{
    size_t count = list.code->symbol->elements.count;
    int64_t index = eval_integer(node->list.items[0], sp);
    Detour detour;

    if (index < 1 || (uint64_t)index > count)
        fault(&node->origin, sp, "%s[%" PRId64 "] is outside the switch, which has %zu element%s",
              node->origin.symbol->name->text, index, count, plural(count));
    detour_begin(&detour, node, sp, list);

    Value label = eval_value(list.code->elements[index - 1], list.environment);
    detour_end(&detour, node);
    return label;
}

static Value select_item(const Node *node, Cell *sp)
{
    Closure closure = eval_closure(node->left.node, sp);

    if (closure.code->kind == KIND_SWITCH && node->list.count == 1)
        return value_as(&node->origin, sp, switch_element(node, sp, closure), node->type);

    Cell *cell = element_of(node, sp, closure_dope(node, sp, closure));
    if (node->origin.machine->is_probed)
        observe_read(&node->origin, sp, cell);
    return value_as(&node->origin, sp, (Value){.type = closure.code->type, .cell = *cell}, node->type);
}

TYPED_EVALUATORS(select_item)

Node *node_select(NodeList *pool, const ProgramPoint *point, const Symbol *symbol, Type type, Node *source,
                  Node **subscripts, size_t count)
{
    Node *node = node_using(pool, NODE_SELECT, type, point, symbol, source);

    node->as = select_item_for(type);
    node->list.items = subscripts;
    node->list.count = count;
    return node;
}

void need_evaluate(const Node *node, Cell *sp, Cell *value_cell, Type type)
{
    Cell *cells = value_cell - CLOSURE_CELLS;

    if (cells[CLOSURE_CODE].code)
        store(&node->origin, sp, (Ref){.cell = value_cell, .type = type, .drops_thunk = true},
              closure_value(node, sp, closure_at(cells), type));
}

static Value need(const Node *node, Cell *sp)
{
    Cell *value_cell = based_cell(node->place, sp) + CLOSURE_CELLS;

    need_evaluate(node, sp, value_cell, node->type);
    node->origin.machine->last_read = value_cell;
    return (Value){.type = node->type, .cell = *value_cell};
}

TYPED_EVALUATORS(need)

Node *node_need(NodeList *pool, const ProgramPoint *point, const Symbol *symbol, Type type,
                BasedAddress place)
{
    Node *node = node_using(pool, NODE_OTHER, type, point, symbol, NULL);

    node->as = need_for(type);
    node->place = place;
    return node;
}

static Ref need_variable(const Node *node, Cell *sp)
{
    return (Ref){
        .cell = based_cell(node->place, sp) + CLOSURE_CELLS, .type = node->type, .drops_thunk = true};
}

Node *node_need_variable(NodeList *pool, const ProgramPoint *point, const Symbol *symbol, Type type,
                         BasedAddress place)
{
    Node *node = node_need(pool, point, symbol, type, place);

    node->as.ref = need_variable;
    return node;
}
