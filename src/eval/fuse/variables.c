/* Reading variables, and elements of one and two dimensions. */
#include "eval/fuse/shapes.h"

/* The node's place is the dope vector, or a cell with its address. Its operands are the subscripts. */
ALWAYS_INLINE const Cell *dope_of(const Node *node, Cell *sp)
{
    const Cell *cell = based_cell(node->place, sp);

    return node->op == NODE_INDIRECT ? cell->address : cell;
}

ALWAYS_INLINE Cell *locate_1(const Node *node, Cell *sp, Shape shape, Shape unused)
{
    int64_t subscript = fetch_integer(&node->left, shape, sp);
    Cell *element;

    (void)unused;
    if (!find_in_vector(dope_of(node, sp), subscript, &element))
        fault_element(node, sp, dope_of(node, sp), subscript, 0);
    return element;
}

ALWAYS_INLINE Cell *locate_2(const Node *node, Cell *sp, Shape first_shape, Shape second_shape)
{
    int64_t first = fetch_integer(&node->left, first_shape, sp);
    int64_t second = fetch_integer(&node->right, second_shape, sp);
    Cell *element;

    if (!find_in_matrix(dope_of(node, sp), first, second, &element))
        fault_element(node, sp, dope_of(node, sp), first, second);
    return element;
}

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
/* clang-format off */
#define MATRIX_PAIRS(X, ...)                                                                \
    BASIC_PAIRS(X, __VA_ARGS__)                                                             \
    X(PLACE, SUM, __VA_ARGS__) X(SUM, PLACE, __VA_ARGS__) X(PLACE, DIFFERENCE, __VA_ARGS__) \
    X(DIFFERENCE, PLACE, __VA_ARGS__)
/* clang-format on */

EACH_SHAPE(EVALUATORS, NODE, 1)
MATRIX_PAIRS(EVALUATORS, 2)

#define FORM(L, R, rank, result) [SHAPE_##L][SHAPE_##R] = {.result = result##_##rank##_##L##_##R},
#define FORMS(result)                        \
    {                                        \
        {EACH_SHAPE(FORM, NODE, 1, result)}, \
        {                                    \
            MATRIX_PAIRS(FORM, 2, result)    \
        }                                    \
    }

/* By rank. */
static const Forms refs[] = FORMS(ref), integers[] = FORMS(integer), reals[] = FORMS(real);

/* Gives `node`, which is the element or a load of it, the element's dope vector and subscripts. */
static void take_element(Fuser *fuser, Node *node, const Node *element, const Forms forms[2])
{
    size_t last = element->list.count - 1;

    if (last > 1)
        return;
    node->place = element->dope->place;
    node->op = element->dope->kind;
    node->left.node = element->list.items[0];
    node->right.node = element->list.items[last];
    node->as = form_for(fuser, forms[last], node);
}

void fuse_element(Fuser *fuser, Node *node)
{
    take_element(fuser, node, node, refs);
}

static int64_t variable_integer(const Node *node, Cell *sp)
{
    return based_cell(node->place, sp)->integer;
}

static double variable_real(const Node *node, Cell *sp)
{
    return based_cell(node->place, sp)->real;
}

void fuse_load(Fuser *fuser, Node *node)
{
    const Node *variable = node->variable;

    if (variable->kind == NODE_VARIABLE) {
        node->place = variable->place;
        node->as = evaluator_for(node->type, variable_integer, variable_real, NULL, NULL);
    } else if (variable->kind == NODE_ELEMENT) {
        take_element(fuser, node, variable, node->type == TYPE_REAL ? reals : integers);
    }
}
