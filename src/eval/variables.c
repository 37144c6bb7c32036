#include "eval/variables.h"

#include "eval/arithmetic.h"
#include "eval/objects.h"
#include "eval/reach.h"
#include "eval/thunks.h"
#include "machine/array.h"
#include "machine/fault.h"
#include "machine/heap/holds.h"
#include "machine/marks.h"

static LValue variable(const Node *node, Cell *sp)
{
    return (LValue){.cell = variable_cell(node, sp), .type = node->type};
}

Node *node_variable(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Type type,
                    NameAddress address)
{
    Node *node = node_new(maker, type, point, symbol);

    node->as.lvalue = variable;
    node->name.address = address;
    return node;
}

static LValue referent(const Node *node, Cell *sp)
{
    return (LValue){.cell = variable_cell(node, sp)->address, .type = node->type};
}

Node *node_referent(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Type type,
                    NameAddress address)
{
    Node *node = node_variable(maker, point, symbol, type, address);

    node->as.lvalue = referent;
    return node;
}

static Cell *declared_dope(const Node *node, Cell *sp)
{
    return variable_cell(node, sp);
}

static Cell *formal_dope(const Node *node, Cell *sp)
{
    return variable_cell(node, sp)->address;
}

Node *node_dope(NodeMaker *maker, const ProgramPoint *point, const Symbol *array, NameAddress address)
{
    Node *node = node_new(maker, TYPE_NONE, point, array);

    node->as.address = array->storage == STORAGE_FORMAL ? formal_dope : declared_dope;
    node->name.address = address;
    return node;
}

/* All the subscripts are evaluated before the bounds are read, because they may resize an own array. */
ALWAYS_INLINE void evaluate_subscripts(const Node *node, Cell *sp, int64_t *subscripts, size_t count)
{
    Node *const *items = node->element.subscripts.items;

    for (size_t i = 0; i < count; i++)
        subscripts[i] = eval_integer(items[i], sp);
    for (size_t i = 0; i + 1 < count; i++) {
        if (UNLIKELY(items[i]->is_kept))
            subscripts[i] = sp[items[i]->kept.offset].integer;
    }
}

/* The subscripts may move the object in which the array lies. Returns the dope vector's new place. */
static NEVER_INLINE const Cell *evaluate_subscripts_in_object(const Node *node, Cell *sp, const Cell *dope,
                                                              int64_t *subscripts)
{
    Cell *held = (Cell *)dope;
    size_t hold = hold_address(node->origin.machine, &held);

    evaluate_subscripts(node, sp, subscripts, node->element.subscripts.count);
    release_used_object(&node->origin, sp, hold);
    return held;
}

ALWAYS_INLINE Cell *subscripted(const Node *node, Cell *sp, const Cell *dope, int64_t *subscripts,
                                size_t count)
{
    uint64_t index = 0;

    if (node->may_call && heap_contains(&node->origin.machine->heap, dope))
        dope = evaluate_subscripts_in_object(node, sp, dope, subscripts);
    else
        evaluate_subscripts(node, sp, subscripts, count);
    if (UNLIKELY(dope_rank(dope) != count))
        fault_rank(&node->origin, sp, dope, count);
    for (size_t i = 0; i < count; i++) {
        const Cell *dimension = dope_dimension(dope, i);
        uint64_t along = dimension_index(dimension, subscripts[i]);

        if (UNLIKELY(along >= dimension_extent(dimension)))
            fault_subscripts(&node->origin, sp, dope, subscripts);
        index = index * dimension_extent(dimension) + along;
    }
    return dope[DOPE_ELEMENTS].address + index;
}

Cell *element_of(const Node *node, Cell *sp, const Cell *dope)
{
    size_t count = node->element.subscripts.count;

    if (count > 2)
        ensure_room(&node->origin, sp, machine_stack_top(node->origin.machine, sp, node->top).top + count);

    int64_t subscripts[count + 1];
    return subscripted(node, sp, dope, subscripts, count);
}

/* The two common ranks are constants here, so that the compiler can unroll the loops. */
ALWAYS_INLINE Cell *element_cell(const Node *node, Cell *sp)
{
    const Cell *dope = eval_address(node->element.array, sp);
    int64_t subscripts[2];

    if (node->element.subscripts.count == 1)
        return subscripted(node, sp, dope, subscripts, 1);
    if (node->element.subscripts.count == 2)
        return subscripted(node, sp, dope, subscripts, 2);
    return element_of(node, sp, dope);
}

static LValue element(const Node *node, Cell *sp)
{
    return (LValue){.cell = element_cell(node, sp), .type = node->type};
}

static LValue element_of_closure(const Node *node, Cell *sp)
{
    Closure array = eval_closure(node->element.array, sp);

    /* A switch designator is an expression, but it is not a variable. */
    if (array.code->kind == KIND_SWITCH)
        return (LValue){0};
    return (LValue){.cell = element_of(node, sp, closure_dope(node, sp, array)),
                    .type = array.code->type,
                    .class_limit = class_limit(array.code->qualification)};
}

Node *node_element(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Type type, Node *array,
                   NodeList subscripts)
{
    Node *node = node_new(maker, type, point, symbol);

    node->as.lvalue = type == TYPE_ANY ? element_of_closure : element;
    node->element.array = array;
    node->element.subscripts = subscripts;
    return node;
}

bool node_is_simple_variable(const Node *node)
{
    return node->as.lvalue == variable;
}

bool node_is_plain_variable(const Node *node)
{
    return node->as.lvalue == variable || node->as.lvalue == referent || node->as.lvalue == element;
}

void observe_read(const EventOrigin *origin, Cell *sp, Cell *cell, Type type)
{
    origin->machine->last_read = cell;
    if (origin->machine->is_strict && type != TYPE_REFERENCE && is_unassigned(origin->machine, cell))
        fault(origin, sp, "'%s' is read before anything has been assigned to it", fault_quote(origin));
}

/* Defines the evaluators that read an integer and a real from a cell. */
#define READERS(name, cell)                                   \
    static int64_t name##_integer(const Node *node, Cell *sp) \
    {                                                         \
        return (cell)->integer;                               \
    }                                                         \
    static double name##_real(const Node *node, Cell *sp)     \
    {                                                         \
        return (cell)->real;                                  \
    }

READERS(read_variable, variable_cell(node, sp))
READERS(read_element, element_cell(node, sp))
READERS(read_lvalue, eval_lvalue(node->operand, sp).cell)

static Value read_probed(const Node *node, Cell *sp)
{
    LValue lvalue = eval_lvalue(node->operand, sp);

    observe_read(&node->origin, sp, lvalue.cell, lvalue.type);
    return (Value){.type = lvalue.type, .cell = *lvalue.cell};
}

TYPED_EVALUATORS(read_probed)

Node *node_load(NodeMaker *maker, Node *lvalue)
{
    Node *node = NEW(maker->arena, Node);
    Type type = lvalue->type;

    *node = *lvalue;
    if (!maker->machine->is_probed && lvalue->as.lvalue == variable) {
        node->as = evaluator_for(type, read_variable_integer, read_variable_real, NULL, NULL);
        node->is_leaf = true;
    } else if (!maker->machine->is_probed && lvalue->as.lvalue == element) {
        node->as = evaluator_for(type, read_element_integer, read_element_real, NULL, NULL);
    } else {
        node->as = maker->machine->is_probed
                       ? read_probed_for(type)
                       : evaluator_for(type, read_lvalue_integer, read_lvalue_real, NULL, NULL);
        node->operand = lvalue;
    }
    return node;
}

Value store(const EventOrigin *origin, Cell *sp, LValue lvalue, Value value)
{
    if (!type_converts(value.type, lvalue.type))
        fault(origin, sp, "%s cannot be assigned to '%s', which is %s",
              kind_description(KIND_SIMPLE, value.type), fault_quote(origin), type_name(lvalue.type));
    if (lvalue.rounds)
        value = value_as(origin, sp, value, TYPE_INTEGER);
    value = value_as(origin, sp, value, lvalue.type);
    if (UNLIKELY(lvalue.type == TYPE_REFERENCE))
        reference_will_be_stored(origin, sp, lvalue, value.cell.integer);
    *lvalue.cell = value.cell;
    if (lvalue.drops_thunk)
        lvalue.cell[-CLOSURE_CELLS].code = NULL;
    if (origin->machine->is_probed)
        mark_unassigned(origin->machine, lvalue.cell, 1, false);
    return value;
}
