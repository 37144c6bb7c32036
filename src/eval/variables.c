#include "eval/variables.h"

#include "eval/arithmetic.h"
#include "eval/thunks.h"
#include "machine/array.h"
#include "machine/fault.h"
#include "machine/marks.h"

static Ref variable(const Node *node, Cell *sp)
{
    return (Ref){.cell = based_cell(node->place, sp), .type = node->type};
}

Node *node_variable(NodeList *pool, const ProgramPoint *point, const Symbol *symbol, Type type,
                    BasedAddress place)
{
    Node *node = node_new(pool, NODE_VARIABLE, type, point, NULL, NULL);

    node->as.ref = variable;
    node->origin.symbol = symbol;
    node->place = place;
    return node;
}

static Ref referent(const Node *node, Cell *sp)
{
    return (Ref){.cell = based_cell(node->place, sp)->address, .type = node->type};
}

Node *node_referent(NodeList *pool, const ProgramPoint *point, const Symbol *symbol, Type type,
                    BasedAddress place)
{
    Node *node = node_variable(pool, point, symbol, type, place);

    node->kind = NODE_OTHER;
    node->as.ref = referent;
    return node;
}

static Cell *dope_here(const Node *node, Cell *sp)
{
    return based_cell(node->place, sp);
}

static Cell *dope_elsewhere(const Node *node, Cell *sp)
{
    return based_cell(node->place, sp)->address;
}

Node *node_dope(NodeList *pool, const ProgramPoint *point, BasedAddress place, bool is_indirect)
{
    Node *node = node_new(pool, is_indirect ? NODE_INDIRECT : NODE_ADDRESS, TYPE_NONE, point, NULL, NULL);

    node->as.address = is_indirect ? dope_elsewhere : dope_here;
    node->place = place;
    return node;
}

/* All subscripts are evaluated before the bounds are read, since they may resize an own array. */
Cell *element_of(const Node *node, Cell *sp, const Cell *dope)
{
    size_t count = node->list.count;
    int64_t subscripts[count];
    uint64_t index = 0;

    if (count > 2 && !machine_has_room(node->origin.machine,
                                       machine_stack_top(node->origin.machine, sp, node->top).top + count))
        fault_no_room(&node->origin, sp);
    for (size_t i = 0; i < count; i++)
        subscripts[i] = eval_integer(node->list.items[i], sp);
    if (dope_rank(dope) != count)
        fault_rank(&node->origin, sp, dope, count);
    for (size_t i = 0; i < count; i++) {
        const Cell *dimension = dope_dimension(dope, i);
        uint64_t along = dimension_index(dimension, subscripts[i]);

        if (along >= dimension_extent(dimension))
            fault_subscripts(&node->origin, sp, dope, subscripts);
        index = index * dimension_extent(dimension) + along;
    }
    return dope[DOPE_ELEMENTS].address + index;
}

static Ref element(const Node *node, Cell *sp)
{
    return (Ref){.cell = element_of(node, sp, eval_address(node->dope, sp)), .type = node->type};
}

static Ref element_of_closure(const Node *node, Cell *sp)
{
    Closure array = eval_closure(node->dope, sp);

    /* A switch designator is an expression, but no variable. */
    if (array.code->kind == KIND_SWITCH)
        return (Ref){0};
    return (Ref){.cell = element_of(node, sp, closure_dope(node, sp, array)), .type = array.code->type};
}

Node *node_element(NodeList *pool, const ProgramPoint *point, const Symbol *symbol, Type type, Node *array,
                   Node **subscripts, size_t count)
{
    Node *node = node_new(pool, type == TYPE_ANY ? NODE_OTHER : NODE_ELEMENT, type, point, NULL, NULL);

    node->as.ref = type == TYPE_ANY ? element_of_closure : element;
    node->origin.symbol = symbol;
    node->dope = array;
    node->list.items = subscripts;
    node->list.count = count;
    for (size_t i = 0; i < count; i++)
        node->may_call = node->may_call || subscripts[i]->may_call;
    return node;
}

void observe_read(const EventOrigin *origin, Cell *sp, Cell *cell)
{
    origin->machine->last_read = cell;
    if (origin->machine->is_strict && is_unassigned(origin->machine, cell))
        fault(origin, sp, "'%s' is read before anything has been assigned to it", fault_quote(origin));
}

static int64_t load_integer(const Node *node, Cell *sp)
{
    return eval_ref(node->variable, sp).cell->integer;
}

static double load_real(const Node *node, Cell *sp)
{
    return eval_ref(node->variable, sp).cell->real;
}

static Value load_probed(const Node *node, Cell *sp)
{
    Ref ref = eval_ref(node->variable, sp);

    observe_read(&node->origin, sp, ref.cell);
    return (Value){.type = ref.type, .cell = *ref.cell};
}

TYPED_EVALUATORS(load_probed)

Node *node_load(NodeList *pool, const ProgramPoint *point, Type type, Node *variable)
{
    Node *node = node_new(pool, NODE_LOAD, type, point, NULL, NULL);

    node->variable = variable;
    node->may_call = variable->may_call;
    node->origin.symbol = variable->origin.symbol;
    node->as = pool->machine->is_probed ? load_probed_for(type)
                                        : evaluator_for(type, load_integer, load_real, NULL, NULL);
    return node;
}

Value store(const EventOrigin *origin, Cell *sp, Ref ref, Value value)
{
    if (!type_converts(value.type, ref.type))
        fault(origin, sp, "%s cannot be assigned to '%s', which is %s",
              kind_description(KIND_SIMPLE, value.type), fault_quote(origin), type_name(ref.type));
    if (ref.rounds)
        value = value_as(origin, sp, value, TYPE_INTEGER);
    value = value_as(origin, sp, value, ref.type);
    *ref.cell = value.cell;
    if (ref.drops_thunk)
        ref.cell[-CLOSURE_CELLS].code = NULL;
    if (origin->machine->is_probed)
        mark_unassigned(origin->machine, ref.cell, 1, false);
    return value;
}
