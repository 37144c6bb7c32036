/* An assignment with its left parts and its value. */
#include "eval/fuse/shapes.h"
#include "eval/statements.h"
#include "eval/thunks.h"

enum { MOST_LEFT_PARTS = 4 };

ALWAYS_INLINE Cell *fetch_target(const Operand *target, Shape shape, Cell *sp)
{
    return shape == SHAPE_NODE ? eval_ref(target->node, sp).cell : fetch_cell(target, shape, sp);
}

/* clang-format off */
#define PAIRS(X, ...)                                                                                   \
    BASIC_PAIRS(X, __VA_ARGS__)                                                                         \
    X(PLACE, ELEMENT, __VA_ARGS__) X(PLACE, MATRIX, __VA_ARGS__) X(PLACE, NAME, __VA_ARGS__)            \
    X(ELEMENT, PLACE, __VA_ARGS__) X(ELEMENT, ELEMENT, __VA_ARGS__) X(ELEMENT, NODE, __VA_ARGS__)       \
    X(NEIGHBOUR, PLACE, __VA_ARGS__) X(NEIGHBOUR, ELEMENT, __VA_ARGS__) X(NEIGHBOUR, NODE, __VA_ARGS__) \
    X(MATRIX, PLACE, __VA_ARGS__) X(MATRIX, NODE, __VA_ARGS__)
/* clang-format on */

/* A variable cannot move, so its address need not be kept while the value is evaluated. */
#define STORE(L, R, type)                                                                        \
    static const Node *store_##type##_##L##_##R(const Node *node, Cell *sp, unsigned fuel)       \
    {                                                                                            \
        Cell *cell = SHAPE_##L == SHAPE_PLACE ? NULL : fetch_target(&node->left, SHAPE_##L, sp); \
        type##_number value = fetch_##type(&node->right, SHAPE_##R, sp);                         \
        (SHAPE_##L == SHAPE_PLACE ? based_cell(node->left.place, sp) : cell)->type = value;      \
        return carry_on(node->next, sp, fuel);                                                   \
    }
#define FORM(L, R, type) [SHAPE_##L][SHAPE_##R] = {.run = store_##type##_##L##_##R},

PAIRS(STORE, integer)
PAIRS(STORE, real)

static const Forms stores[ROW_COUNT] = {
    [integer_row] = {PAIRS(FORM, integer)}, [real_row] = {PAIRS(FORM, real)}};

ALWAYS_INLINE Cell evaluate(const Node *value, Cell *sp)
{
    return value->type == TYPE_REAL ? (Cell){.real = eval_real(value, sp)}
                                    : (Cell){.integer = eval_integer(value, sp)};
}

static NEVER_INLINE void store_in_all(const Node *node, Cell *sp)
{
    Cell *cells[MOST_LEFT_PARTS];
    size_t count = node->list.count;

    for (size_t i = 0; i < count; i++) {
        const Node *target = node->list.items[i];

        cells[i] = target->kind == NODE_VARIABLE ? based_cell(target->place, sp) : eval_ref(target, sp).cell;
    }

    Cell value = evaluate(node->right.node, sp);
    for (size_t i = 0; i < count; i++)
        *cells[i] = value;
}

static const Node *store_several(const Node *node, Cell *sp, unsigned fuel)
{
    store_in_all(node, sp);
    return carry_on(node->next, sp, fuel);
}

static const Node *store_twice(const Node *node, Cell *sp, unsigned fuel)
{
    Cell value = evaluate(node->right.node, sp);

    *based_cell(node->place, sp) = value;
    *based_cell(node->left.place, sp) = value;
    return carry_on(node->next, sp, fuel);
}

static NEVER_INLINE void store_through_thunk(const Node *node, Cell *sp, Closure thunk)
{
    const Node *variable = thunk.code->variable;

    if (variable && variable->kind == NODE_ELEMENT && variable->type == node->right.node->type &&
        variable->type == node->list.items[0]->type) {
        Cell *cell = closure_variable(node->list.items[0], sp, thunk).cell;

        *cell = evaluate(node->right.node, sp);
    } else {
        run_assignment(node, sp);
    }
}

/* To a formal called by name, whose actual is nearly always a simple variable of the same type. */
static const Node *store_by_name(const Node *node, Cell *sp, unsigned fuel)
{
    Closure closure = closure_at(based_cell(node->place, sp));

    if (LIKELY(closure.code->assignable_type == node->right.node->type)) {
        Cell *cell = based_cell(closure.code->place, closure.environment);

        *cell = evaluate(node->right.node, sp);
    } else {
        store_through_thunk(node, sp, closure);
    }
    return carry_on(node->next, sp, fuel);
}

static bool is_plain_target(const Fuser *fuser, const Node *assignment, const Node *target)
{
    const Node *value = assignment->right.node;
    bool could_move = fuser->moves_elements && (value->may_call || assignment->list.count > 1);

    return (target->kind == NODE_VARIABLE || target->kind == NODE_ELEMENT) && target->type == value->type &&
           !(could_move && may_be_element(target));
}

/* x := if b then y else z becomes a branch between two assignments, each of which can fuse further. */
void split_conditional_assignment(Fuser *fuser, Node *node)
{
    const Node *choice = node->right.node;

    if (choice->kind != NODE_CHOICE || node->list.count != 1 || node->list.items[0]->kind != NODE_VARIABLE ||
        !is_plain_target(fuser, node, node->list.items[0]))
        return;

    const ProgramPoint *point = node->origin.point;
    Node *then = node_assign(fuser->pool, point, node->list.items, 1, choice->next, node->next);
    Node *otherwise = node_assign(fuser->pool, point, node->list.items, 1, choice->otherwise, node->next);
    *node = *node_branch(fuser->pool, point, choice->left.node, then, otherwise);
}

static void fuse_several(Fuser *fuser, Node *node)
{
    Node *const *targets = node->list.items;

    if (node->list.count > MOST_LEFT_PARTS)
        return;
    for (size_t i = 0; i < node->list.count; i++) {
        if (!is_plain_target(fuser, node, targets[i]))
            return;
    }
    node->as.run = store_several;
    if (node->list.count == 2 && targets[0]->kind == NODE_VARIABLE && targets[1]->kind == NODE_VARIABLE) {
        node->as.run = store_twice;
        node->place = targets[0]->place;
        node->left.place = targets[1]->place;
    }
}

void fuse_assignment(Fuser *fuser, Node *node)
{
    Node *target = node->list.items[0], *value = node->right.node;

    if (node->list.count > 1) {
        fuse_several(fuser, node);
    } else if (target->kind == NODE_FORCE_REF && target->left.node->kind == NODE_FORMAL &&
               !fuser->moves_elements) {
        node->place = target->left.node->place;
        node->as.run = store_by_name;
    } else if (is_plain_target(fuser, node, target) &&
               !(target->kind == NODE_VARIABLE && fuse_arithmetic_store(fuser, node, target->place, value))) {
        node->left.node = target;
        node->as = best_form(stores[type_row(value->type)], shape_variable(fuser, &node->left),
                             shape_operand(fuser, &node->right));
    }
}
