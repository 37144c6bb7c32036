#include "eval/thunks.h"

#include "eval/arithmetic.h"
#include "eval/calls.h"
#include "eval/reach.h"
#include "eval/thunk_frame.h"

void fault_kind(const Node *node, Cell *sp, Closure closure, const char *needed)
{
    const ClosureCode *code = closure.code;
    Diag *message =
        fault_message(&node->origin, "'%s' stands for %s, but %s is needed here",
                      node->origin.symbol->name->text, kind_description(code->kind, code->type), needed);

    diag_note(message, code->point->span, "it stands for this");
    fault_throw(&node->origin, sp, message, OUTCOME_FAULT);
}

/* The thunk runs in its own environment. The frame makes its calls go above the newest record. */
static NEVER_INLINE Value run_thunk(const Node *node, Cell *sp, Closure thunk)
{
    ThunkFrame running;

    thunk_begin(&running, node, sp, thunk);

    Value value = thunk_value(node, sp, thunk);
    thunk_end_with_value(&running, &value);
    return value;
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

/* The closure that the two cells of a formal hold. */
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

/* The closure of a name that is not a formal. Here variable_cell gives the record that is its environment. */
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

/* To force a thunk is to run it. This gives the value of its actual.
 * A thunk that only reads a variable makes no call, so it needs no frame. */
ALWAYS_INLINE Value force(const Node *node, Cell *sp)
{
    Closure closure = eval_closure(node->operand, sp);
    const Node *value = nodes_of(closure.code)->value;

    if (value && value->is_leaf && value->type == node->type && !thunks_need_frames(node->origin.machine))
        return eval_value(value, closure.environment);
    return closure_value(node, sp, closure, node->type);
}

TYPED_EVALUATORS(force)

Node *node_force(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Type type, Node *source)
{
    Node *node = node_new(maker, type, point, symbol);

    node->as = force_for(type);
    node->operand = source;
    return node;
}

/* The same on the left of an assignment: this gives the address of the actual. */
static LValue force_variable(const Node *node, Cell *sp)
{
    LValue lvalue = closure_variable(node, sp, eval_closure(node->operand, sp));

    lvalue.rounds = lvalue.rounds || (node->type == TYPE_INTEGER && lvalue.type == TYPE_REAL);
    return lvalue;
}

Node *node_force_variable(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Type type,
                          Node *source)
{
    Node *node = node_new(maker, type, point, symbol);

    node->as = (Evaluator){.lvalue = force_variable};
    node->operand = source;
    return node;
}
