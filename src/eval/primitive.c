#include "eval/primitive.h"

#include "eval/data_nodes.h"
#include "eval/objects.h"
#include "eval/statements.h"
#include "machine/heap/holds.h"
#include "machine/heap_store.h"

/* What a node keeps of its call. */
typedef struct PrimitiveSite {
    const CheckedExpr *expr;
    NodeList operands;
    const Node *temporary;
    bool operands_may_call;
    const Cell *headers;
} PrimitiveSite;

static bool is_variable(const PrimitiveSite *site, size_t index)
{
    return primitive_assigns(site->expr->primitive.function, index);
}

ALWAYS_INLINE Cell evaluate_operand(const PrimitiveSite *site, size_t index, Cell *sp)
{
    const Node *operand = site->operands.items[index];

    if (!is_variable(site, index))
        return eval_value(operand, sp).cell;

    LValue variable = eval_lvalue(operand, sp);
    if (!variable.cell)
        fault_not_assignable(&operand->origin, sp);
    return (Cell){.address = variable.cell};
}

static bool is_address(const PrimitiveSite *site, size_t index)
{
    return is_variable(site, index) || site->operands.items[index]->type == TYPE_AGGREGATE;
}

/* A later operand may move or free the object that an earlier one leads into. Each operand takes one hold. */
static NEVER_INLINE void evaluate_with_holds(const Node *node, Cell *sp, Cell *operands)
{
    Machine *machine = node->origin.machine;
    const PrimitiveSite *site = node->primitive;
    size_t first = machine->registers.holds;

    for (size_t i = 0; i < site->operands.count; i++) {
        bool is_pointer = !is_address(site, i) && site->operands.items[i]->type == TYPE_POINTER;

        operands[i] = evaluate_operand(site, i, sp);
        if (is_address(site, i) && heap_contains(&machine->heap, operands[i].address))
            hold_address(machine, &operands[i].address);
        else if (is_address(site, i) && kept_record_at(machine, operands[i].address))
            hold_own(machine, &operands[i].address);
        else
            hold_reference(machine, is_pointer ? operands[i].integer : NONE_REFERENCE);
    }
    for (size_t i = site->operands.count; i-- > 0;) {
        if (machine->heap.holds[first + i].kind == HOLD_OBJECT && machine->heap.holds[first + i].address)
            release_used_object(&site->operands.items[i]->origin, sp, first + i);
        else if (!is_address(site, i) && site->operands.items[i]->type == TYPE_POINTER)
            operands[i].integer = held_reference(machine, first + i);
        holds_release(machine, first + i);
    }
}

static NEVER_INLINE void tell_stores(const PrimitiveCall *call, const PrimitiveSite *site)
{
    for (size_t i = 0; i < site->operands.count; i++) {
        if (is_variable(site, i) && operand_type(call, i)->kind != DATA_FILE)
            tell_data_stored(&site->operands.items[i]->origin, call->sp, operand_type(call, i),
                             call->operands[i].address);
    }
}

static Value primitive(const Node *node, Cell *sp)
{
    Machine *machine = node->origin.machine;
    const PrimitiveSite *site = node->primitive;
    size_t count = site->operands.count;

    if (count > 8)
        ensure_room(&node->origin, sp, machine_stack_top(machine, sp, node->top).top + count);

    Cell operands[count + 1];
    PrimitiveCall call = {&node->origin, sp, site->expr, operands, {0}, site->headers};
    if (site->operands_may_call && count > 1 && (machine->heap.cells || machine->storage.keeps_records)) {
        evaluate_with_holds(node, sp, operands);
    } else {
        for (size_t i = 0; i < count; i++)
            operands[i] = evaluate_operand(site, i, sp);
    }
    if (site->temporary)
        call.result.address = eval_lvalue(site->temporary, sp).cell;
    site->expr->primitive.function->run(&call);
    if (machine->is_probed)
        tell_stores(&call, site);
    return (Value){.type = node->type, .cell = call.result};
}

TYPED_EVALUATORS(primitive)

static LValue primitive_variable(const Node *node, Cell *sp)
{
    return (LValue){.cell = primitive(node, sp).cell.address, .type = node->type};
}

Node *node_primitive(NodeMaker *maker, const CheckedExpr *expr, NodeList operands, const Node *temporary)
{
    Node *node = node_new(maker, expr->type, &expr->point, NULL);
    PrimitiveSite *site = NEW(maker->arena, PrimitiveSite);

    *site = (PrimitiveSite){expr, operands, temporary, false, allocation_headers(maker, expr)};
    for (size_t i = 0; i < operands.count; i++)
        site->operands_may_call = site->operands_may_call || operands.items[i]->may_call;
    node->as = expr_is_variable(expr) ? (Evaluator){.lvalue = primitive_variable} : primitive_for(node->type);
    node->primitive = site;
    node->may_call = true;
    return node;
}

static void length(PrimitiveCall *call)
{
    call->result.integer =
        data_elements(call->origin->machine, operand_type(call, 0), call->operands[0].address).count;
}

static void unassign(PrimitiveCall *call)
{
    data_unassign(call->origin->machine, operand_type(call, 0), call->operands[0].address);
}

const Primitive primitive_length = {.name = "length", .run = length};
const Primitive primitive_unassign = {.name = "unassign", .run = unassign, .variables = 1};
