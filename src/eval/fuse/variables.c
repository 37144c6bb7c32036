/* Reading variables, elements of one and two dimensions, and parameters called by name. */
#include "eval/fuse/shapes.h"
#include "eval/thunks.h"

/* Here the node's place is the dope vector, or a cell with its address, and its operands are the subscripts.
 */
ALWAYS_INLINE const Cell *dope_of(const Node *node, Cell *sp)
{
    const Cell *cell = place_cell(node->place, sp);

    return node->op == NODE_INDIRECT ? cell->address : cell;
}

ALWAYS_INLINE Cell *locate_1(const Node *node, Cell *sp, Shape shape, Shape unused)
{
    int64_t subscript = fetch_integer(&node->left, shape, sp);

    (void)unused;
    return vector_element(&node, sp, dope_of(node, sp), subscript);
}

ALWAYS_INLINE Cell *locate_2(const Node *node, Cell *sp, Shape first_shape, Shape second_shape)
{
    int64_t first = fetch_integer(&node->left, first_shape, sp);
    int64_t second = fetch_integer(&node->right, second_shape, sp);
    const Cell *dope = dope_of(node, sp), *rows = dope_dimension(dope, 0), *columns = dope_dimension(dope, 1);

    if (UNLIKELY(dope_rank(dope) != 2))
        fault_element(node, sp, dope, first, second);

    uint64_t row = dimension_index(rows, first), column = dimension_index(columns, second);
    if (UNLIKELY(row >= dimension_extent(rows) || column >= dimension_extent(columns)))
        fault_element(node, sp, dope, first, second);
    return dope[DOPE_ELEMENTS].address + row * dimension_extent(columns) + column;
}

typedef struct {
    RefFunction *ref;
    IntegerFunction *integer;
    RealFunction *real;
} Forms;

#define EVALUATORS(L, R, rank)                                                                   \
    static Ref ref_##rank##_##L##_##R(const Node *node, Cell *sp)                                \
    {                                                                                            \
        return (Ref){.cell = locate_##rank(node, sp, SHAPE_##L, SHAPE_##R), .type = node->type}; \
    }                                                                                            \
    static int64_t integer_##rank##_##L##_##R(const Node *node, Cell *sp)                        \
    {                                                                                            \
        return locate_##rank(node, sp, SHAPE_##L, SHAPE_##R)->integer;                           \
    }                                                                                            \
    static double real_##rank##_##L##_##R(const Node *node, Cell *sp)                            \
    {                                                                                            \
        return locate_##rank(node, sp, SHAPE_##L, SHAPE_##R)->real;                              \
    }
#define FORMS(L, R, rank) \
    [SHAPE_##L][SHAPE_##R] = {ref_##rank##_##L##_##R, integer_##rank##_##L##_##R, real_##rank##_##L##_##R},

EACH_SHAPE(EVALUATORS, PLACE, 1)
EACH_SHAPE_PAIR(EVALUATORS, 2)

/* Gives `node`, which is the element or a load of it, the element's dope vector and subscripts. */
static const Forms *forms_for(Fuser *fuser, Node *node, const Node *element)
{
    static const Forms vectors[SHAPE_COUNT][SHAPE_COUNT] = {EACH_SHAPE(FORMS, PLACE, 1)};
    static const Forms matrices[SHAPE_COUNT][SHAPE_COUNT] = {EACH_SHAPE_PAIR(FORMS, 2)};

    node->place = element->dope->place;
    node->op = element->dope->kind;
    node->left.node = element->list.items[0];
    if (element->list.count == 1)
        return &vectors[shape_operand(fuser, &node->left)][SHAPE_PLACE];
    node->right.node = element->list.items[1];
    return &matrices[shape_operand(fuser, &node->left)][shape_operand(fuser, &node->right)];
}

void fuse_element(Fuser *fuser, Node *node)
{
    if (node->list.count <= 2)
        node->as.ref = forms_for(fuser, node, node)->ref;
}

static int64_t variable_integer(const Node *node, Cell *sp)
{
    return place_cell(node->place, sp)->integer;
}

static double variable_real(const Node *node, Cell *sp)
{
    return place_cell(node->place, sp)->real;
}

void fuse_load(Fuser *fuser, Node *node)
{
    const Node *variable = node->variable;

    if (variable->kind == NODE_VARIABLE) {
        node->place = variable->place;
        node->as = evaluator_for(node->type, variable_integer, variable_real, NULL, NULL);
    } else if (variable->kind == NODE_ELEMENT && variable->list.count <= 2) {
        const Forms *forms = forms_for(fuser, node, variable);

        node->as = evaluator_for(node->type, forms->integer, forms->real, NULL, NULL);
    }
}

/* Three ways, each a function apart so that the quicker need not prepare for the slower. */
#define FORCE(number)                                                                                   \
    static NEVER_INLINE number##_number force_otherwise_##number(const Node *node, Cell *sp,            \
                                                                 Closure closure)                       \
    {                                                                                                   \
        return closure_value(node, sp, closure, node->type).cell.number;                                \
    }                                                                                                   \
    static NEVER_INLINE number##_number force_thunk_##number(const Node *node, Cell *sp, Closure thunk) \
    {                                                                                                   \
        Detour detour;                                                                                  \
        detour_begin(&detour, node, sp, thunk);                                                         \
        number##_number value = eval_##number(thunk.code->value, thunk.environment);                    \
        detour_end(&detour, node);                                                                      \
        return value;                                                                                   \
    }                                                                                                   \
    static number##_number force_##number(const Node *node, Cell *sp)                                   \
    {                                                                                                   \
        Closure closure = closure_at(place_cell(node->place, sp));                                      \
        if (LIKELY(closure.code->place_type == node->type))                                             \
            return place_cell(closure.code->place, closure.environment)->number;                        \
        if (LIKELY(closure.code->value_type == node->type))                                             \
            return force_thunk_##number(node, sp, closure);                                             \
        return force_otherwise_##number(node, sp, closure);                                             \
    }

FORCE(integer)
FORCE(real)

void fuse_force(Node *node)
{
    if (node->left.node->kind != NODE_FORMAL || node->type > TYPE_BOOLEAN)
        return;
    node->place = node->left.node->place;
    node->as = evaluator_for(node->type, force_integer, force_real, NULL, NULL);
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
