#include "eval/fuse/shapes.h"

void fault_element(const Node *element, Cell *sp, const Cell *dope, int64_t first, int64_t second)
{
    if (element->kind == NODE_LOAD)
        element = element->variable;
    if (dope_rank(dope) != element->list.count)
        fault_rank(&element->origin, sp, dope, element->list.count);
    fault_subscripts(&element->origin, sp, dope, (int64_t[]){first, second});
}

void fault_operand(const Operand *operand, Cell *sp)
{
    if (operand->node->kind == NODE_ELEMENT)
        eval_ref(operand->node, sp);
    else
        eval_value(operand->node, sp);
    __builtin_unreachable();
}

Evaluator best_form(const Forms forms, Shape left, Shape right)
{
    if (forms[left][right].run)
        return forms[left][right];
    if (forms[left][SHAPE_NODE].run && (left != SHAPE_PLACE || !forms[SHAPE_NODE][right].run))
        return forms[left][SHAPE_NODE];
    return forms[SHAPE_NODE][forms[SHAPE_NODE][right].run ? right : SHAPE_NODE];
}

/* A constant gets a cell off the stack, at a fixed distance from display[0], and is then like a variable. */
static bool place_constant(Fuser *fuser, const Node *node, Cell value, BasedAddress *place)
{
    *place = based_at(node->origin.point->scope->procedure->display,
                      machine_constant(fuser->pool->machine, value));
    return based_offset(*place) != 0;
}

static bool find_place(Fuser *fuser, Node *node, BasedAddress *place)
{
    if (node->kind == NODE_LOAD && node->variable->kind == NODE_VARIABLE) {
        *place = node->variable->place;
        return true;
    }
    if (node->kind != NODE_CONSTANT)
        return false;
    if (!based_offset(node->place) && !place_constant(fuser, node, node->constant, &node->place))
        return false;
    *place = node->place;
    return true;
}

bool scratch_place(Fuser *fuser, const Node *node, BasedAddress *place)
{
    return place_constant(fuser, node, (Cell){0}, place);
}

bool take_increment(Node *node, const Node *value)
{
    if (value->kind != NODE_CONSTANT || value->type != TYPE_INTEGER ||
        value->constant.integer != (int32_t)value->constant.integer)
        return false;
    node->increment = (int32_t)value->constant.integer;
    return true;
}

/* i + j; or i - 1, which is i + (-1). */
static bool find_neighbour(Fuser *fuser, const Node *subscript, Operand *operand)
{
    if (subscript->kind != NODE_BINARY || !find_place(fuser, subscript->left.node, &operand->second))
        return false;

    Node *right = subscript->right.node;
    if (subscript->op == OP_SUBTRACT && right->kind == NODE_CONSTANT)
        return place_constant(fuser, right, (Cell){.integer = -right->constant.integer}, &operand->third);
    return subscript->op == OP_ADD && find_place(fuser, right, &operand->third);
}

static Shape shape_ref(Fuser *fuser, const Node *ref, Operand *operand)
{
    if (ref->kind == NODE_VARIABLE) {
        operand->place = ref->place;
        return SHAPE_PLACE;
    }
    if (ref->kind != NODE_ELEMENT || ref->list.count > 2 || ref->dope->kind != NODE_ADDRESS)
        return SHAPE_NODE;

    Node *const *subscripts = ref->list.items;
    operand->place = ref->dope->place;
    if (!find_place(fuser, subscripts[0], &operand->second))
        return ref->list.count == 1 && find_neighbour(fuser, subscripts[0], operand) ? SHAPE_NEIGHBOUR
                                                                                     : SHAPE_NODE;
    if (ref->list.count == 1)
        return SHAPE_ELEMENT;
    return find_place(fuser, subscripts[1], &operand->third) ? SHAPE_MATRIX : SHAPE_NODE;
}

Shape shape_variable(Fuser *fuser, Operand *operand)
{
    return shape_ref(fuser, operand->node, operand);
}

Shape shape_operand(Fuser *fuser, Operand *operand)
{
    static const Shape operations[] = {
        [OP_ADD] = SHAPE_SUM, [OP_SUBTRACT] = SHAPE_DIFFERENCE, [OP_MULTIPLY] = SHAPE_PRODUCT};
    Node *node = operand->node;

    if (node->kind == NODE_LOAD)
        return shape_ref(fuser, node->variable, operand);
    if (node->kind == NODE_CONVERT && node->type == TYPE_REAL &&
        find_place(fuser, node->left.node, &operand->place))
        return SHAPE_WIDENED;
    if (node->kind == NODE_FORCE && node->left.node->kind == NODE_FORMAL && node->type <= TYPE_BOOLEAN) {
        operand->place = node->left.node->place;
        return SHAPE_NAME;
    }
    if (node->kind == NODE_BINARY && node->op < COUNT_OF(operations) &&
        find_place(fuser, node->left.node, &operand->place) &&
        find_place(fuser, node->right.node, &operand->second))
        return operations[node->op];
    return find_place(fuser, node, &operand->place) ? SHAPE_PLACE : SHAPE_NODE;
}

Evaluator form_for(Fuser *fuser, const Forms forms, Node *node)
{
    return best_form(forms, shape_operand(fuser, &node->left), shape_operand(fuser, &node->right));
}

bool may_be_element(const Node *variable)
{
    const Symbol *symbol = variable->origin.symbol;

    return variable->kind == NODE_ELEMENT ||
           (symbol->storage == STORAGE_FORMAL && symbol->mode == MODE_REFERENCE);
}

bool is_same_operand(const Node *a, const Node *b)
{
    if (a->kind != b->kind || a->type != b->type)
        return false;
    if (a->kind == NODE_CONSTANT)
        return a->constant.integer == b->constant.integer;
    if (a->kind == NODE_LOAD)
        return is_same_operand(a->variable, b->variable);
    return a->kind == NODE_VARIABLE && a->place.halves == b->place.halves;
}
