#include "eval/fuse/shapes.h"

void fault_element(const Node *element, Cell *sp, const Cell *dope, int64_t first, int64_t second)
{
    if (element->kind == NODE_LOAD)
        element = element->variable;
    if (dope_rank(dope) != element->list.count)
        fault_rank(&element->origin, sp, dope, element->list.count);
    fault_subscripts(&element->origin, sp, dope, (int64_t[]){first, second});
}

/* A constant gets a cell outside the stack, at a fixed distance from display[0], and is then like a variable.
 */
static bool find_place(Fuser *fuser, Node *node, Place *place)
{
    if (node->kind == NODE_LOAD && node->variable->kind == NODE_VARIABLE) {
        *place = node->variable->place;
        return true;
    }
    if (node->kind != NODE_CONSTANT)
        return false;
    if (!node->place.offset)
        node->place = (Place){node->origin.site->scope->procedure->display,
                              machine_constant(fuser->pool->machine, node->constant)};
    *place = node->place;
    return place->offset != 0;
}

static Shape shape_ref(Fuser *fuser, const Node *ref, Operand *operand)
{
    if (ref->kind == NODE_VARIABLE) {
        operand->place = ref->place;
        return SHAPE_PLACE;
    }
    if (ref->kind != NODE_ELEMENT || ref->list.count != 1 || ref->dope->kind != NODE_ADDRESS ||
        !find_place(fuser, ref->list.items[0], &operand->index))
        return SHAPE_NODE;
    operand->place = ref->dope->place;
    return SHAPE_ELEMENT;
}

Shape shape_variable(Fuser *fuser, Operand *operand)
{
    return shape_ref(fuser, operand->node, operand);
}

Shape shape_operand(Fuser *fuser, Operand *operand)
{
    if (operand->node->kind == NODE_LOAD)
        return shape_ref(fuser, operand->node->variable, operand);
    return find_place(fuser, operand->node, &operand->place) ? SHAPE_PLACE : SHAPE_NODE;
}

bool is_same_operand(const Node *a, const Node *b)
{
    if (a->kind != b->kind || a->type != b->type)
        return false;
    if (a->kind == NODE_CONSTANT)
        return a->constant.integer == b->constant.integer;
    if (a->kind == NODE_LOAD)
        return is_same_operand(a->variable, b->variable);
    return a->kind == NODE_VARIABLE && a->place.base == b->place.base && a->place.offset == b->place.offset;
}
