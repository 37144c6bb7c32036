#include "eval/binding.h"

#include <string.h>

#include "eval/arithmetic.h"
#include "eval/objects.h"
#include "eval/thunks.h"
#include "eval/variables.h"
#include "machine/array.h"
#include "machine/heap/count.h"
#include "machine/heap/holds.h"
#include "machine/marks.h"
#include "program/checked.h"

const FormalSpec variant_specs[VARIANT_COUNT] = {
    {.kind = KIND_SIMPLE, .type = TYPE_INTEGER}, {.kind = KIND_SIMPLE, .type = TYPE_REAL},
    {.kind = KIND_SIMPLE, .type = TYPE_BOOLEAN}, {.kind = KIND_SIMPLE, .type = TYPE_REFERENCE},
    {.kind = KIND_ARRAY, .type = TYPE_INTEGER},  {.kind = KIND_ARRAY, .type = TYPE_REAL},
    {.kind = KIND_ARRAY, .type = TYPE_BOOLEAN},  {.kind = KIND_ARRAY, .type = TYPE_REFERENCE},
};

/* The call, as if it stood at one of its actuals, so that a fault points there. */
static Node at_actual(const Node *call, const ClosureCode *actual)
{
    return (Node){.top = call->top,
                  .origin = {call->origin.machine, actual->point,
                             actual->symbol ? actual->symbol : call->origin.symbol}};
}

Value actual_value(const Node *node, Cell *sp, const ClosureCode *actual, Type type)
{
    if (nodes_of(actual)->value) {
        EventOrigin origin = {node->origin.machine, actual->point, NULL};

        return value_as(&origin, sp, eval_value(nodes_of(actual)->value, sp), type);
    }

    Node use = at_actual(node, actual);
    return closure_value(&use, sp, actual_closure(actual, sp), type);
}

LValue actual_variable(const Node *node, Cell *sp, const ClosureCode *actual)
{
    if (actual->kind != KIND_UNSPECIFIED)
        return nodes_of(actual)->variable ? eval_lvalue(nodes_of(actual)->variable, sp) : (LValue){0};

    Node use = at_actual(node, actual);
    return closure_variable(&use, sp, actual_closure(actual, sp));
}

static bool is_attribute(const ClosureCode *actual)
{
    return actual->argument && actual->argument->expr->kind == CHECKED_WHOLE_NAME &&
           actual->argument->expr->named.use.object;
}

/* To find the closure of an attribute would evaluate its object, which must happen only once. */
const ClosureCode *actual_code(const ClosureCode *actual, Cell *sp)
{
    if (actual->kind == KIND_SIMPLE || is_attribute(actual))
        return actual;
    return closure_resolve(actual_closure(actual, sp), NULL).code;
}

void actual_check(const Node *node, Cell *sp, const ClosureCode *actual, FormalSpec spec, const char *callee,
                  const Symbol *formal, size_t index)
{
    const ClosureCode *code = actual_code(actual, sp);

    if (actual_fits(spec, code->kind, code->type) || (spec.kind == KIND_LABEL && may_be_label(code)))
        return;

    EventOrigin origin = {node->origin.machine, actual->point, NULL};
    Arena *arena = origin.machine->diags->arena;
    fault(&origin, sp, "'%s' is %s, but parameter %s of '%s' needs %s%s", fault_quote(&origin),
          kind_description(code->kind, code->type),
          formal ? arena_format(arena, "'%s'", formal->name->text) : arena_format(arena, "%zu", index + 1),
          callee, kind_description(spec.kind, spec.type), misfit_reason(spec, code->kind, code->type));
}

static Machine *machine_of(const Linkage *linkage)
{
    return linkage->node->origin.machine;
}

/* More cells for the callee, above its record. They are alive from now on. */
static Cell *raise_top(Linkage *linkage, size_t cells)
{
    Cell *first = linkage->top + 1;

    ensure_room(&linkage->node->origin, linkage->sp, linkage->top + cells);
    linkage->top += cells;
    linkage->frame.top = linkage->top;
    mark_unassigned(machine_of(linkage), first, cells, false);
    return first;
}

/* An actual that has been evaluated as far as it goes: to a variable, or else to a value. */
typedef struct {
    LValue lvalue;
    Value value;
    bool is_unassigned;
} EvaluatedActual;

static EvaluatedActual evaluate(const Linkage *linkage, const ClosureCode *actual, Type type)
{
    EvaluatedActual evaluated = {.lvalue = actual_variable(linkage->node, linkage->sp, actual)};

    if (!evaluated.lvalue.cell) {
        evaluated.value = actual_value(linkage->node, linkage->sp, actual, type);
        return evaluated;
    }
    if (evaluated.lvalue.drops_thunk) {
        Node use = at_actual(linkage->node, actual);

        need_evaluate(&use, linkage->sp, evaluated.lvalue.cell, evaluated.lvalue.type);
        evaluated.lvalue.drops_thunk = false;
    }
    evaluated.value = (Value){.type = evaluated.lvalue.type, .cell = *evaluated.lvalue.cell};
    evaluated.is_unassigned = is_unassigned(machine_of(linkage), evaluated.lvalue.cell);
    return evaluated;
}

/* Copying in an unassigned variable is no fault, but the copy is unassigned too. */
static void copy_in(const Linkage *linkage, const ClosureCode *actual, EvaluatedActual evaluated, Type type,
                    Cell *cell)
{
    EventOrigin origin = {machine_of(linkage), actual->point, NULL};

    if (evaluated.lvalue.rounds)
        evaluated.value = value_as(&origin, linkage->sp, evaluated.value, TYPE_INTEGER);
    *cell = value_as(&origin, linkage->sp, evaluated.value, type).cell;
    mark_unassigned(machine_of(linkage), cell, 1, evaluated.is_unassigned);
}

static _Noreturn void fault_shared_class(const EventOrigin *origin, Cell *sp, const Binding *binding)
{
    fault(origin, sp, "'%s' is shared with '%s', so its class must be exactly '%s'", fault_quote(origin),
          binding->formal->name->text, binding->spec.qualification->name);
}

static void check_class(const Linkage *linkage, const Binding *binding, const ClosureCode *actual,
                        EvaluatedActual evaluated)
{
    EventOrigin origin = {machine_of(linkage), actual->point, NULL};
    FormalSpec spec = binding->spec;

    if (spec.mode == MODE_REFERENCE && evaluated.lvalue.cell &&
        evaluated.lvalue.class_limit != class_limit(spec.qualification))
        fault_shared_class(&origin, linkage->sp, binding);
    if (spec.mode != MODE_RESULT)
        object_check_class(&origin, linkage->sp, evaluated.value.cell.integer, spec.qualification);
}

static void bind_evaluated(Linkage *linkage, const Binding *binding, const ClosureCode *actual,
                           EvaluatedActual evaluated, Cell *cells)
{
    Type type = binding->spec.type;
    Mode mode = binding->spec.mode;

    if (evaluated.value.type == TYPE_REFERENCE && binding->spec.qualification)
        check_class(linkage, binding, actual, evaluated);
    if (mode == MODE_VALUE) {
        copy_in(linkage, actual, evaluated, type, cells);
    } else if (mode != MODE_REFERENCE) {
        cells[0].address = evaluated.lvalue.cell;
        linkage->copy_backs[binding->index] = evaluated.lvalue;
        if (mode == MODE_RESULT) {
            cells[1].integer = 0;
            mark_unassigned(machine_of(linkage), &cells[1], 1, true);
        } else {
            copy_in(linkage, actual, evaluated, type, &cells[1]);
        }
    } else if (!evaluated.lvalue.cell) {
        const Symbol *temporary = actual->argument->temporary;

        cells->address = temporary ? linkage->sp + temporary->offset : raise_top(linkage, 1);
        copy_in(linkage, actual, evaluated, type, cells->address);
        if (type == TYPE_REFERENCE)
            hold_cells(machine_of(linkage), HOLD_TEMPORARY, cells->address, 1);
    } else if (evaluated.lvalue.type == type) {
        cells->address = evaluated.lvalue.cell;
    } else {
        EventOrigin origin = {machine_of(linkage), actual->point, NULL};

        fault(&origin, linkage->sp,
              "'%s' is %s, but '%s' is %s; a variable passed by reference cannot change its type",
              fault_quote(&origin), type_name(evaluated.lvalue.type), binding->formal->name->text,
              type_name(type));
    }
}

/* Reference, value-result and result; and value, where it matters whether the actual is assigned. */
static void bind_variable(Linkage *linkage, const Binding *binding, const ClosureCode *actual, Cell *cells)
{
    bind_evaluated(linkage, binding, actual, evaluate(linkage, actual, binding->spec.type), cells);
}

static void bind_value(Linkage *linkage, const Binding *binding, const ClosureCode *actual, Cell *cells)
{
    if (machine_of(linkage)->is_probed)
        bind_variable(linkage, binding, actual, cells);
    else
        *cells = actual_value(linkage->node, linkage->sp, actual, binding->spec.type).cell;
}

/* Name and macro, procedures, switches, and labels called by name. */
static void bind_closure(Linkage *linkage, const Binding *binding, const ClosureCode *actual, Cell *cells)
{
    (void)binding;
    closure_store(cells, actual_closure(actual, linkage->sp));
}

static void bind_need(Linkage *linkage, const Binding *binding, const ClosureCode *actual, Cell *cells)
{
    bind_closure(linkage, binding, actual, cells);
    cells[CLOSURE_CELLS].integer = 0;
    mark_unassigned(machine_of(linkage), &cells[CLOSURE_CELLS], 1, true);
}

static void bind_label_value(Linkage *linkage, const Binding *binding, const ClosureCode *actual, Cell *cells)
{
    Node use = at_actual(linkage->node, actual);

    use.origin.symbol = binding->formal;
    Value label = closure_value(&use, linkage->sp, actual_closure(actual, linkage->sp), TYPE_LABEL);
    closure_store(cells, (Closure){label.cell.code, label.environment});
}

static void bind_string(Linkage *linkage, const Binding *binding, const ClosureCode *actual, Cell *cells)
{
    (void)binding;
    cells->code = actual_closure(actual, linkage->sp).code;
}

static void bind_shared_array(Linkage *linkage, const Binding *binding, const ClosureCode *actual,
                              Cell *cells)
{
    Closure array = actual_closure(actual, linkage->sp);

    cells->address = closure_dope(linkage->node, linkage->sp, array);
    if (binding->spec.qualification && array.code->qualification != binding->spec.qualification)
        fault_shared_class(&(EventOrigin){machine_of(linkage), actual->point, NULL}, linkage->sp, binding);
}

static void copy_elements(const EventOrigin *origin, Cell *sp, const Cell *from, Type from_type,
                          const Cell *to, Type to_type)
{
    const Cell *source = from[DOPE_ELEMENTS].address;
    Cell *copy = to[DOPE_ELEMENTS].address;
    size_t size = dope_size(to);

    for (size_t i = 0; i < size; i++)
        copy[i] = value_as(origin, sp, (Value){.type = from_type, .cell = source[i]}, to_type).cell;
    for (size_t i = 0; origin->machine->is_probed && i < size; i++)
        mark_unassigned(origin->machine, &copy[i], 1, is_unassigned(origin->machine, &source[i]));
}

static void check_elements(const EventOrigin *origin, Cell *sp, const Cell *dope, const Class *wanted)
{
    for (size_t i = 0, size = wanted ? dope_size(dope) : 0; i < size; i++)
        object_check_class(origin, sp, dope[DOPE_ELEMENTS].address[i].integer, wanted);
}

static void note_original_array(Linkage *linkage, const Binding *binding, Closure array, Cell *dope)
{
    Machine *machine = machine_of(linkage);
    LValue *original = &linkage->copy_backs[binding->index];

    *original = (LValue){
        .cell = dope, .type = array.code->type, .class_limit = class_limit(array.code->qualification)};
    if (heap_contains(&machine->heap, dope))
        hold_forbid_dispose(machine, hold_address(machine, &original->cell));
}

/* The copy's dope vector and elements go above the record. */
static void bind_copied_array(Linkage *linkage, const Binding *binding, const ClosureCode *actual,
                              Cell *cells)
{
    Closure array = actual_closure(actual, linkage->sp);
    Cell *original = closure_dope(linkage->node, linkage->sp, array);
    size_t length = dope_cells(dope_rank(original));
    EventOrigin origin = {machine_of(linkage), actual->point, binding->formal};
    Cell *dope = memcpy(raise_top(linkage, length), original, length * sizeof(Cell));

    array_place(&origin, linkage->sp, dope, &linkage->top);
    linkage->frame.top = linkage->top;
    if (binding->spec.mode != MODE_RESULT)
        copy_elements(&origin, linkage->sp, original, array.code->type, dope, binding->spec.type);
    check_elements(&origin, linkage->sp, dope, binding->spec.qualification);
    if (binding->copies_back)
        note_original_array(linkage, binding, array, original);
    cells->address = dope;
}

/* The code of a variant, for a formal that must take only references of this class. */
static const ClosureCode *variant_code(Machine *machine, const Binding *variant, const Class *class)
{
    ClassCodes *codes = variant->class_codes;

    if (!class)
        return variant->code;
    while (codes->by_number.count <= class->number)
        PUSH(&machine->arena, codes->by_number, variant->code);
    if (codes->by_number.items[class->number]->qualification != class) {
        ClosureNodes *nodes = NEW(&machine->arena, ClosureNodes);

        *nodes = *nodes_of(variant->code);
        nodes->code.qualification = class;
        if (nodes->variable)
            nodes->variable =
                node_qualified_variable(&(NodeMaker){&machine->arena, machine}, nodes->variable, class);
        codes->by_number.items[class->number] = &nodes->code;
    }
    return codes->by_number.items[class->number];
}

static Closure known_closure(const Node *node, Cell *sp)
{
    (void)sp;
    return node->closure;
}

/* The actual decides: expressions and arrays get the formal's mode, and the other kinds are left alone. */
static void bind_unspecified(Linkage *linkage, const Binding *binding, const ClosureCode *actual, Cell *cells)
{
    Closure closure = actual_closure(actual, linkage->sp);
    const ClosureCode *code = closure_resolve(closure, NULL).code;
    const Routine *routine = code->kind == KIND_PROCEDURE ? nodes_of(code)->routine : NULL;
    bool is_function = routine && code->type != TYPE_NONE &&
                       routine->procedure->formals.count == routine->procedure->has_this;
    const Binding *variant = NULL;
    const Class *class = NULL;
    Node known = {.as.closure = known_closure, .closure = closure};
    ClosureNodes evaluated_once;

    if (is_attribute(actual)) {
        evaluated_once = *nodes_of(actual);
        evaluated_once.pass = &known;
        actual = &evaluated_once.code;
    }
    closure_store(cells, closure);
    memset(cells + CLOSURE_CELLS, 0, (size_t)(symbol_cells(binding->formal) - CLOSURE_CELLS) * sizeof(Cell));
    if (code->kind == KIND_ARRAY) {
        variant = &binding->variants[variant_index(KIND_ARRAY, code->type)];
        class = code->qualification;
        variant->bind(linkage, variant, actual, cells + CLOSURE_CELLS);
    } else if ((code->kind != KIND_SIMPLE && !is_function) || may_be_label(code)) {
        return;
    } else if (binding->spec.mode == MODE_NEED) {
        /* The actual may not be evaluated yet. So if its type is not known, the formal is taken as real. */
        variant =
            &binding->variants[variant_index(KIND_SIMPLE, code->type == TYPE_ANY ? TYPE_REAL : code->type)];
        variant->bind(linkage, variant, actual, cells + CLOSURE_CELLS);
    } else {
        EvaluatedActual evaluated = evaluate(linkage, actual, TYPE_ANY);

        if (evaluated.value.type == TYPE_LABEL) {
            closure_store(cells, (Closure){evaluated.value.cell.code, evaluated.value.environment});
            return;
        }
        if (evaluated.value.type == TYPE_NONE)
            value_converted(&linkage->node->origin, linkage->sp, evaluated.value, TYPE_REAL);
        variant = &binding->variants[variant_index(KIND_SIMPLE, evaluated.value.type)];
        if (binding->spec.mode == MODE_REFERENCE)
            class = lvalue_class(machine_of(linkage), evaluated.lvalue);
        bind_evaluated(linkage, variant, actual, evaluated, cells + CLOSURE_CELLS);
    }
    closure_store(cells, (Closure){variant_code(machine_of(linkage), variant, class), linkage->record});
}

static Binder *binder_for(FormalSpec spec)
{
    if (spec.kind == KIND_ARRAY)
        return mode_copies(spec.mode) ? bind_copied_array : bind_shared_array;
    if (spec.kind == KIND_STRING)
        return bind_string;
    if (spec.mode == MODE_NAME || spec.mode == MODE_MACRO)
        return bind_closure;
    if (spec.kind != KIND_SIMPLE)
        return spec.kind == KIND_LABEL ? bind_label_value : bind_unspecified;
    if (spec.mode == MODE_NEED)
        return bind_need;
    return spec.mode == MODE_VALUE && spec.type != TYPE_REFERENCE ? bind_value : bind_variable;
}

Binding binding_for(const Symbol *formal, size_t index, FormalSpec spec, int32_t offset)
{
    return (Binding){.bind = binder_for(spec),
                     .formal = formal,
                     .spec = spec,
                     .offset = offset,
                     .cells = (size_t)symbol_cells(formal),
                     .index = index,
                     .copies_back = mode_copies_back(spec.mode)};
}

static bool has_same_bounds(const Cell *dope, const Cell *other)
{
    return memcmp(&dope[DOPE_RANK].integer, &other[DOPE_RANK].integer,
                  (dope_cells(dope_rank(dope)) - DOPE_RANK) * sizeof(Cell)) == 0;
}

void binding_copy_back(const Node *node, Cell *sp, const Binding *binding, const Cell *record, LValue lvalue)
{
    const ClosureCode *actual = node->call.site->actuals[binding->index];
    EventOrigin origin = {node->origin.machine, actual->point, binding->formal};
    Event event = {.kind = EVENT_COPY_BACK, .origin = &origin, .sp = sp, .symbol = binding->formal};

    if (!lvalue.cell)
        return;
    if (binding->variants)
        binding = &binding->variants[variant_index(record[binding->offset].code->kind,
                                                   record[binding->offset].code->type)];

    const Cell *cells = record + binding->offset;
    if (binding->spec.kind == KIND_ARRAY) {
        if (!has_same_bounds(cells->address, lvalue.cell))
            fault(&origin, sp, "'%s' cannot be copied back, because its bounds changed during the call",
                  fault_quote(&origin));
        check_elements(&origin, sp, cells->address, lvalue_class(origin.machine, lvalue));
        if (lvalue.type == TYPE_REFERENCE && origin.machine->heap.counts_references)
            count_copy(&origin.machine->heap, lvalue.cell, cells->address);
        copy_elements(&origin, sp, cells->address, binding->spec.type, lvalue.cell, lvalue.type);
    } else {
        lvalue.cell = cells[0].address;
        event.value = store(&origin, sp, lvalue, (Value){.type = binding->spec.type, .cell = cells[1]});
        mark_unassigned(origin.machine, lvalue.cell, 1, is_unassigned(origin.machine, &cells[1]));
    }
    event.cell = lvalue.cell;
    if (origin.machine->is_probed)
        machine_tell(&event);
}
