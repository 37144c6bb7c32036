/* Reading parameters called by name. */
#include "eval/thunks.h"
#include "eval/fuse/shapes.h"
#include "eval/record.h"

/* Each way is a function apart, so that the quicker need not prepare for the slower. */
#define FORCE(number)                                                                        \
    static NEVER_INLINE number##_number force_otherwise_##number(const Node *node, Cell *sp, \
                                                                 Closure closure)            \
    {                                                                                        \
        return closure_value(node, sp, closure, node->type).cell.number;                     \
    }                                                                                        \
    NEVER_INLINE number##_number force_##number(const Node *node, Cell *sp, Closure thunk)   \
    {                                                                                        \
        Detour detour;                                                                       \
        if (UNLIKELY(thunk.code->value_type != node->type))                                  \
            return force_otherwise_##number(node, sp, thunk);                                \
        detour_begin(&detour, node, sp, thunk);                                              \
        number##_number value = eval_##number(thunk.code->value, thunk.environment);         \
        detour_end(&detour, node);                                                           \
        return value;                                                                        \
    }                                                                                        \
    static number##_number name_##number(const Node *node, Cell *sp)                         \
    {                                                                                        \
        return fetch_##number(&node->right, SHAPE_NAME, sp);                                 \
    }

FORCE(integer)
FORCE(real)

/* An unspecified formal: quick for a variable, a constant, and a function without parameters. */
static Value name_any(const Node *node, Cell *sp)
{
    Closure closure = closure_at(based_cell(node->place, sp));
    const Routine *routine = closure.code->routine;

    if (closure.code->place_type)
        return (Value){.type = closure.code->place_type,
                       .cell = *based_cell(closure.code->place, closure.environment)};
    if (!routine || routine->signature != EMPTY_SIGNATURE || !routine->result)
        return closure_value(node, sp, closure, TYPE_ANY);

    StackTop below = record_reserve(node, sp, routine);
    Cell *record = below.top + 1;
    record_link(record, node, routine, below.record, closure.environment, 0);
    run_statements(routine->body, record);
    return (Value){.type = routine->type, .cell = record[routine->result]};
}

void fuse_force(Fuser *fuser, Node *node)
{
    node->right.node = node;
    if (shape_operand(fuser, &node->right) == SHAPE_NAME) {
        node->as = evaluator_for(node->type, name_integer, name_real, NULL, NULL);
    } else if (node->type == TYPE_ANY && node->left.node->kind == NODE_FORMAL) {
        node->place = node->left.node->place;
        node->as.any = name_any;
    }
}

/* A thunk that is just a variable or a constant need not be run: it says where its value is. */
void fuse_thunk(Fuser *fuser, Actual *actual)
{
    Operand value = {.node = actual->value};

    if (!value.node || shape_operand(fuser, &value) != SHAPE_PLACE)
        return;
    actual->place = value.place;
    actual->place_type = actual->value_type;
    if (actual->variable)
        actual->assignable_type = actual->value_type;
}
