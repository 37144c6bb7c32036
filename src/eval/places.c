#include "eval/places.h"

#include "eval/objects.h"
#include "eval/reach.h"
#include "eval/thunks.h"
#include "machine/data_text.h"
#include "machine/heap/dispose.h"
#include "machine/heap/holds.h"
#include "machine/heap_store.h"

/* The declared variable of which the expression is a part, or NULL. */
static const Symbol *whole_variable(const CheckedExpr *expr)
{
    while (expr->kind == CHECKED_FIELD || expr->kind == CHECKED_INDEX)
        expr = expr->access.base;
    return expr->kind == CHECKED_VARIABLE ? expr->named.use.symbol : NULL;
}

Node *node_for_data(NodeMaker *maker, const CheckedExpr *expr, const Node *base)
{
    Node *node = node_new(maker, expr->type, &expr->point, whole_variable(expr));

    node->data.expr = expr;
    node->data.base = base;
    node->may_call = base && base->may_call;
    return node;
}

static Node *node_place(NodeMaker *maker, const CheckedExpr *expr, const Node *base, LValueFunction *find)
{
    Node *node = node_for_data(maker, expr, base);

    node->as.lvalue = find;
    return node;
}

static LValue place_at(const Node *node, Cell *cell)
{
    return (LValue){.cell = cell, .type = node->type};
}

static const char *value_words(const Node *node, const DataType *type, int64_t value)
{
    return data_text(node->origin.machine->diags->arena, node->origin.machine, type,
                     &(Cell){.integer = value});
}

static const char *quote(const Node *node, const CheckedExpr *expr)
{
    return span_excerpt(node->origin.machine->diags->arena, expr->point.span);
}

/* Values that wait */

static bool must_be_held(const Machine *machine, Type type, Cell waiting, const Node *later)
{
    if (!later->may_call || (!machine->heap.cells && !machine->kept))
        return false;
    return type == TYPE_POINTER ||
           (type == TYPE_AGGREGATE &&
            (heap_contains(&machine->heap, waiting.address) || kept_record_at(machine, waiting.address)));
}

static size_t hold_waiting(Machine *machine, Type type, Cell *waiting)
{
    if (type == TYPE_POINTER)
        return hold_reference(machine, waiting->integer);
    return (kept_record_at(machine, waiting->address) ? hold_own : hold_address)(machine, &waiting->address);
}

static void release_waiting(const EventOrigin *origin, Cell *sp, Type type, Cell *waiting, size_t hold)
{
    if (type == TYPE_POINTER) {
        waiting->integer = held_reference(origin->machine, hold);
        holds_release(origin->machine, hold);
    } else if (kept_record_at(origin->machine, waiting->address)) {
        holds_release(origin->machine, hold);
    } else {
        release_used_object(origin, sp, hold);
    }
}

LValue wait_for_place(const EventOrigin *origin, Cell *sp, Type type, Cell *waiting, const Node *later)
{
    if (!must_be_held(origin->machine, type, *waiting, later))
        return eval_lvalue(later, sp);

    size_t hold = hold_waiting(origin->machine, type, waiting);
    LValue place = eval_lvalue(later, sp);
    release_waiting(origin, sp, type, waiting, hold);
    return place;
}

/* Names */

void fault_lost_variable(const EventOrigin *origin, Cell *sp, const Cell *cell)
{
    const Machine *machine = origin->machine;
    Diag *message =
        fault_message(origin, "'%s' lies in a variable that has been disposed of", fault_quote(origin));

    for (size_t i = 0; i < machine->registers.holds; i++) {
        const Hold *hold = &machine->heap.holds[i];

        if (hold->kind == HOLD_OBJECT && hold->address == &cell->address)
            fault_dangling(origin, sp, hold->object.integer, message);
    }
    fault_throw(origin, sp, message, OUTCOME_FAULT);
}

static LValue shared_variable(const Node *node, Cell *sp)
{
    const Cell *cell = variable_cell(node, sp);

    if (UNLIKELY(!cell->address))
        fault_lost_variable(&node->origin, sp, cell);
    return place_at(node, cell->address);
}

Node *node_shared_variable(NodeMaker *maker, const CheckedExpr *expr, NameAddress address)
{
    Node *node = node_place(maker, expr, NULL, shared_variable);

    node->name.address = address;
    return node;
}

static LValue needed_variable(const Node *node, Cell *sp)
{
    Cell *cells = variable_cell(node, sp);

    if (cells[CLOSURE_CODE].code) {
        Value value = closure_value(node, sp, closure_at(cells), node->type);

        data_assign(node->origin.machine, node->origin.symbol->datatype, cells + CLOSURE_CELLS, value.cell);
        cells[CLOSURE_CODE].code = NULL;
    }
    return place_at(node, cells + CLOSURE_CELLS);
}

Node *node_needed_variable(NodeMaker *maker, const CheckedExpr *expr, NameAddress address)
{
    Node *node = node_place(maker, expr, NULL, needed_variable);

    node->name.address = address;
    node->may_call = true;
    return node;
}

/* A string with less room than the formal has can be read through it, but not assigned to. */
static LValue variable_of_closure(const Node *node, Cell *sp)
{
    Closure closure = eval_closure(node->data.base, sp);

    if (!datatype_shares_cells(closure.code->datatype, node->data.expr->datatype))
        return place_at(node, NULL);
    return closure_variable(node, sp, closure);
}

Node *node_closure_variable(NodeMaker *maker, const CheckedExpr *expr, const Node *closure)
{
    Node *node = node_place(maker, expr, closure, variable_of_closure);

    node->may_call = true;
    return node;
}

static LValue cells_of(const Node *node, Cell *sp)
{
    return place_at(node, eval_aggregate(node->data.base, sp));
}

Node *node_cells_of(NodeMaker *maker, const CheckedExpr *expr, const Node *value)
{
    return node_place(maker, expr, value, cells_of);
}

static LValue closure_registers(const Node *node, Cell *sp)
{
    (void)sp;
    return place_at(node, node->data.cells);
}

Node *node_closure_registers(NodeMaker *maker, const CheckedExpr *call)
{
    Node *node = node_place(maker, call, NULL, closure_registers);

    node->data.cells = NEW_ARRAY(maker->arena, Cell, CLOSURE_CELLS);
    return node;
}

/* Fields */

/* Only the place for assigning can lack a cell: the actual of a formal is not a variable. */
static LValue field(const Node *node, Cell *sp)
{
    Cell *record = eval_lvalue(node->data.base, sp).cell;

    return place_at(node, record ? record + node->data.expr->access.member->offset : NULL);
}

void fault_arm_in_use(const EventOrigin *origin, Cell *sp)
{
    fault(origin, sp, "'%s' would change the variant while one of its fields is in use", fault_quote(origin));
}

static void change_arm(const EventOrigin *origin, Cell *sp, const VariantPart *part, const Arm *arm,
                       Cell *record)
{
    const Arm *active = data_active_arm(part, record);

    if (record[part->offset].integer & ARM_IS_FIXED)
        fault(origin, sp, "'%s' would change the variant, but 'new' has fixed that", fault_quote(origin));
    if (active && data_arm_is_in_use(origin, sp, active, arm, record))
        fault_arm_in_use(origin, sp);
    data_change_arm(origin->machine, part, arm, record);
}

void select_arm(const EventOrigin *origin, Cell *sp, const VariantPart *part, Cell *record)
{
    const Arm *arm = variant_arm_for(part, record[part->tag->offset].integer);

    if (arm != data_active_arm(part, record))
        change_arm(origin, sp, part, arm, record);
}

static void check_tag(const Node *node, Cell *sp, const Arm *arm, const Cell *record)
{
    const Member *tag = arm->part->tag;
    const Cell *cell = record + tag->offset;

    if (data_is_unassigned(node->origin.machine, tag->type, cell)) {
        if (data_active_arm(arm->part, record) != arm)
            fault(&node->origin, sp, "'%s' is used before the tag '%s' has chosen a variant",
                  fault_quote(&node->origin), tag->name->text);
    } else if (variant_arm_for(arm->part, cell->integer) != arm) {
        fault(&node->origin, sp, "'%s' is not in the active variant: the tag '%s' is %s",
              fault_quote(&node->origin), tag->name->text, value_words(node, tag->type, cell->integer));
    }
}

/* From the outermost arm inwards. */
static void enter_arm(const Node *node, Cell *sp, const Arm *arm, Cell *record, bool assigns)
{
    const VariantPart *part = arm->part;
    bool obeys_tag = part->is_strict && part->tag;

    if (part->outer)
        enter_arm(node, sp, part->outer, record, assigns);
    if (obeys_tag)
        check_tag(node, sp, arm, record);

    const Arm *active = data_active_arm(part, record);
    if (active == arm)
        return;
    if (assigns || obeys_tag || !active || variant_keeps_bytes(active, arm))
        change_arm(&node->origin, sp, part, arm, record);
    else
        fault(&node->origin, sp, "'%s' is read, but another variant of the record is active",
              fault_quote(&node->origin));
}

static LValue field_in_arm(const Node *node, Cell *sp, bool assigns)
{
    const Member *member = node->data.expr->access.member;
    Cell *record = eval_lvalue(node->data.base, sp).cell;

    if (!record)
        return place_at(node, NULL);
    enter_arm(node, sp, member->arm, record, assigns);
    return place_at(node, record + member->offset);
}

static LValue field_to_read(const Node *node, Cell *sp)
{
    return field_in_arm(node, sp, false);
}

static LValue field_to_assign(const Node *node, Cell *sp)
{
    return field_in_arm(node, sp, true);
}

Node *node_field(NodeMaker *maker, const CheckedExpr *expr, const Node *record, bool assigns)
{
    if (!expr->access.member->arm)
        return node_place(maker, expr, record, field);
    return node_place(maker, expr, record, assigns ? field_to_assign : field_to_read);
}

/* Elements */

static _Noreturn void fault_subscript(const Node *node, Cell *sp, Elements elements, int64_t subscript)
{
    const CheckedExpr *array = node->data.expr->access.base;
    const DataType *index = array->datatype->index ? array->datatype->index : &plain_integer;
    const char *name = quote(node, array), *given = value_words(node, index, subscript);

    if (!elements.count)
        fault(&node->origin, sp, "%s[%s] is outside %s, which has no elements", name, given, name);
    fault(&node->origin, sp, "%s[%s] is outside %s[%s..%s]", name, given, name,
          value_words(node, index, elements.low),
          value_words(node, index, elements.low + elements.count - 1));
}

/* The subscript comes after the array has been found, but before its elements are. It may resize them. */
static LValue element(const Node *node, Cell *sp)
{
    Machine *machine = node->origin.machine;
    const DataType *type = node->data.expr->access.base->datatype;
    Cell array = {.address = eval_lvalue(node->data.base, sp).cell};

    if (!array.address)
        return place_at(node, NULL);

    bool is_held = must_be_held(machine, TYPE_AGGREGATE, array, node->data.other);
    size_t hold = is_held ? hold_waiting(machine, TYPE_AGGREGATE, &array) : 0;
    int64_t subscript = eval_integer(node->data.other, sp);
    if (is_held)
        release_waiting(&node->data.base->origin, sp, TYPE_AGGREGATE, &array, hold);

    Elements elements = data_elements(machine, type, array.address);
    uint64_t along = (uint64_t)subscript - (uint64_t)elements.low;

    /* The value of a string need not have any cells after its characters. */
    if (type->kind == DATA_STRING && node->data.base->as.lvalue == cells_of)
        elements.count = 1 + (int64_t)data_string_length(type, array.address);
    if (UNLIKELY(along >= (uint64_t)elements.count))
        fault_subscript(node, sp, elements, subscript);
    if (UNLIKELY(!elements.first))
        fault_lost_variable(&node->data.base->origin, sp, array.address + OPEN_ELEMENTS);
    return place_at(node, elements.first + along * (uint64_t)type->element->size);
}

Node *node_index(NodeMaker *maker, const CheckedExpr *expr, const Node *array, const Node *subscript)
{
    Node *node = node_place(maker, expr, array, element);

    node->data.other = subscript;
    node->may_call = node->may_call || subscript->may_call;
    return node;
}

/* Pointers */

static LValue dereference(const Node *node, Cell *sp)
{
    Pointer pointer = eval_integer(node->data.base, sp);
    Cell *cell = pointer_target(node->origin.machine, pointer, node->data.expr->datatype->size);

    if (UNLIKELY(!cell))
        fault_pointer(&node->data.base->origin, sp, pointer);
    return place_at(node, cell);
}

Node *node_dereference(NodeMaker *maker, const CheckedExpr *expr, const Node *pointer)
{
    return node_place(maker, expr, pointer, dereference);
}

void fault_no_variable(const EventOrigin *origin, Cell *sp)
{
    fault(origin, sp, "'%s' has no address, because it does not stand for a variable", fault_quote(origin));
}

static int64_t take_address(const Node *node, Cell *sp)
{
    const CheckedExpr *variable = node->data.expr->access.base;
    const Cell *cell = eval_lvalue(node->data.base, sp).cell;
    Pointer pointer = cell ? pointer_to(node->origin.machine, cell, variable->datatype->size) : NIL;

    if (pointer == NIL)
        fault_no_variable(&node->data.base->origin, sp);
    if (shallow_moves_cell(node->origin.machine, cell))
        fault(&node->origin, sp,
              "under shallow access '%s' shares its cell with all variables of its name, so no pointer can "
              "lead to it; --access=deep can run it",
              fault_quote(&node->data.base->origin));
    return pointer;
}

Node *node_pointer_to(NodeMaker *maker, const CheckedExpr *expr, const Node *place)
{
    Node *node = node_for_data(maker, expr, place);

    node->as.integer = take_address;
    return node;
}

/* Contents */

static Value contents(const Node *node, Cell *sp)
{
    Cell *cell = eval_lvalue(node->data.base, sp).cell;

    node->origin.machine->last_read = cell;
    return (Value){.type = node->type,
                   .cell.integer = node->type == TYPE_AGGREGATE ? address_value(cell) : cell->integer};
}

TYPED_EVALUATORS(contents)

static Value checked_contents(const Node *node, Cell *sp)
{
    const DataType *type = node->data.expr->datatype;
    Value value = contents(node, sp);

    if (LIKELY(!data_is_unassigned(node->origin.machine, type, data_cells(type, &value.cell))))
        return value;
    data_read_unassigned(&node->origin, sp, NULL);
    data_give_zero(type, &value.cell);
    return value;
}

TYPED_EVALUATORS(checked_contents)

Node *node_contents(NodeMaker *maker, const CheckedExpr *expr, const Node *place, bool checks)
{
    Node *node = node_for_data(maker, expr, place);

    node->as = checks && datatype_is_one_value(expr->datatype) ? checked_contents_for(node->type)
                                                               : contents_for(node->type);
    return node;
}
