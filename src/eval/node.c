#include "eval/node.h"

Node *node_new(NodeList *pool, NodeKind kind, Type type, const ProgramPoint *point, Node *left, Node *right)
{
    Node *node = NEW(pool->arena, Node);

    node->kind = (uint8_t)kind;
    node->type = (uint8_t)type;
    node->origin = (EventOrigin){pool->machine, point, NULL};
    node->top = point->scope->block->top;
    node->left.node = left;
    node->right.node = right;
    node->may_call = (left && left->may_call) || (right && right->may_call);
    PUSH(pool->arena, pool->nodes, node);
    return node;
}

Actual *actual_new(NodeList *pool, Kind kind, Type type, const ProgramPoint *point)
{
    Actual *actual = NEW(pool->arena, Actual);

    actual->kind = kind;
    actual->type = type;
    actual->point = point;
    PUSH(pool->arena, pool->actuals, actual);
    return actual;
}

Evaluator evaluator_for(Type type, IntegerFunction *integer, RealFunction *real, ClosureFunction *label,
                        AnyFunction *any)
{
    if (type == TYPE_REAL)
        return (Evaluator){.real = real};
    if (type == TYPE_LABEL)
        return (Evaluator){.closure = label};
    /* A call that has no value is run like one that gives an integer. */
    return type == TYPE_ANY ? (Evaluator){.any = any} : (Evaluator){.integer = integer};
}

Value eval_value(const Node *node, Cell *sp)
{
    if (node->type == TYPE_ANY)
        return eval_any(node, sp);
    if (node->type == TYPE_REAL)
        return (Value){.type = TYPE_REAL, .cell.real = eval_real(node, sp)};
    if (node->type != TYPE_LABEL)
        return (Value){.type = node->type, .cell.integer = eval_integer(node, sp)};

    Closure label = eval_closure(node, sp);
    return (Value){TYPE_LABEL, {.code = label.code}, label.environment};
}
