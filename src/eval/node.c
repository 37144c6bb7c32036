#include "eval/node.h"

Node *node_new(NodeMaker *maker, Type type, const ProgramPoint *point, const Symbol *symbol)
{
    Node *node = NEW(maker->arena, Node);

    node->type = type;
    node->origin = (EventOrigin){maker->machine, point, symbol};
    node->top = point->scope->block->top;
    return node;
}

Node *node_statement(NodeMaker *maker, const ProgramPoint *point, RunFunction *run, const Node *next)
{
    Node *node = node_new(maker, TYPE_NONE, point, NULL);

    node->as.run = run;
    node->next = next;
    return node;
}

ClosureNodes *closure_nodes_new(NodeMaker *maker, Kind kind, Type type, const ProgramPoint *point)
{
    ClosureNodes *nodes = NEW(maker->arena, ClosureNodes);

    nodes->code = (ClosureCode){.kind = kind, .type = type, .point = point};
    return nodes;
}

Evaluator evaluator_for(Type type, IntegerFunction *integer, RealFunction *real, ClosureFunction *label,
                        AnyFunction *any)
{
    switch (type) {
    case TYPE_REAL: return (Evaluator){.real = real};
    case TYPE_LABEL: return (Evaluator){.closure = label};
    case TYPE_ANY: return (Evaluator){.any = any};
    case TYPE_NONE: /* a call that has no value is run like one that gives an integer */
    case TYPE_INTEGER:
    case TYPE_REFERENCE:
    case TYPE_POINTER:
    case TYPE_AGGREGATE:
    case TYPE_BOOLEAN: return (Evaluator){.integer = integer};
    case TYPE_STRING:
    case TYPE_ERROR: break; /* no node has these types */
    }
    __builtin_unreachable();
}
