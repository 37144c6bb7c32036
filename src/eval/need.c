/* A formal called by need: a thunk that runs at most once. */
#include "eval/reach.h"
#include "eval/thunks.h"
#include "eval/variables.h"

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
    Node *node = node_new(maker, type, point, symbol);

    node->as = need_for(type);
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
