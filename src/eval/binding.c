#include "eval/binding.h"

#include <string.h>

#include "eval/arithmetic.h"
#include "eval/thunks.h"
#include "eval/variables.h"
#include "machine/array.h"
#include "machine/marks.h"
#include "program/checked.h"

/* The call, as if it stood at one of its actuals, so that a fault points there. */
static Node at_actual(const Node *call, const Actual *actual)
{
    return (Node){.top = call->top,
                  .origin = {call->origin.machine, actual->point,
                             actual->symbol ? actual->symbol : call->origin.symbol}};
}

Value actual_value(const Node *node, Cell *sp, const Actual *actual, Type type)
{
    if (actual->value) {
        EventOrigin origin = {node->origin.machine, actual->point, NULL};

        return value_as(&origin, sp, eval_value(actual->value, sp), type);
    }

    Node use = at_actual(node, actual);
    return closure_value(&use, sp, actual_closure(actual, sp), type);
}

Ref actual_variable(const Node *node, Cell *sp, const Actual *actual)
{
    if (actual->kind != KIND_UNSPECIFIED)
        return actual->variable ? eval_ref(actual->variable, sp) : (Ref){0};

    Node use = at_actual(node, actual);
    return closure_variable(&use, sp, actual_closure(actual, sp));
}

void actual_check(const Node *node, Cell *sp, const Actual *actual, FormalSpec wanted, const char *callee,
                  const Symbol *formal, size_t index)
{
    const Actual *code =
        actual->kind == KIND_SIMPLE ? actual : closure_resolve(actual_closure(actual, sp), NULL).code;

    if (actual_fits(wanted, code->kind, code->type) ||
        (wanted.kind == KIND_LABEL && code->argument && code->argument->may_be_label))
        return;

    EventOrigin origin = {node->origin.machine, actual->point, NULL};
    Arena *arena = origin.machine->diags->arena;
    fault(&origin, sp, "'%s' is %s, but parameter %s of '%s' needs %s%s", fault_quote(&origin),
          kind_description(code->kind, code->type),
          formal ? arena_format(arena, "'%s'", formal->name->text) : arena_format(arena, "%zu", index + 1),
          callee, kind_description(wanted.kind, wanted.type), misfit_reason(wanted, code->kind, code->type));
}

static Machine *machine_of(const Linkage *linkage)
{
    return linkage->node->origin.machine;
}

/* More cells for the callee, above its record. They are alive from now on. */
static Cell *raise_top(Linkage *linkage, size_t cells)
{
    Cell *first = linkage->top + 1;

    if (!machine_has_room(machine_of(linkage), linkage->top + cells))
        fault_no_room(&linkage->node->origin, linkage->sp);
    linkage->top += cells;
    linkage->detour->top = linkage->top;
    mark_unassigned(machine_of(linkage), first, cells, false);
    return first;
}

/* An actual that has been evaluated as far as it goes: to a variable, or else to a value. */
typedef struct {
    Ref ref;
    Value value;
    bool is_unassigned;
} EvaluatedActual;

static EvaluatedActual take(const Linkage *linkage, const Actual *actual, Type type)
{
    EvaluatedActual taken = {.ref = actual_variable(linkage->node, linkage->sp, actual)};

    if (!taken.ref.cell) {
        taken.value = actual_value(linkage->node, linkage->sp, actual, type);
        return taken;
    }
    if (taken.ref.drops_thunk) {
        Node use = at_actual(linkage->node, actual);

        need_evaluate(&use, linkage->sp, taken.ref.cell, taken.ref.type);
        taken.ref.drops_thunk = false;
    }
    taken.value = (Value){.type = taken.ref.type, .cell = *taken.ref.cell};
    taken.is_unassigned = is_unassigned(machine_of(linkage), taken.ref.cell);
    return taken;
}

/* Copying in an unassigned variable is no fault, but the copy is unassigned too. */
static void copy_in(const Linkage *linkage, const Actual *actual, EvaluatedActual taken, Type type,
                    Cell *cell)
{
    EventOrigin origin = {machine_of(linkage), actual->point, NULL};

    if (taken.ref.rounds)
        taken.value = value_as(&origin, linkage->sp, taken.value, TYPE_INTEGER);
    *cell = value_as(&origin, linkage->sp, taken.value, type).cell;
    mark_unassigned(machine_of(linkage), cell, 1, taken.is_unassigned);
}

static void bind_taken(Linkage *linkage, const Binding *binding, const Actual *actual, EvaluatedActual taken,
                       Cell *cells)
{
    Type type = binding->wanted.type;
    Mode mode = binding->wanted.mode;

    if (mode == MODE_VALUE) {
        copy_in(linkage, actual, taken, type, cells);
    } else if (mode != MODE_REFERENCE) {
        cells[0].address = taken.ref.cell;
        linkage->returns[binding->index] = taken.ref;
        if (mode == MODE_RESULT)
            cells[1].integer = 0;
        else
            copy_in(linkage, actual, taken, type, &cells[1]);
    } else if (!taken.ref.cell) {
        const Symbol *temporary = actual->argument->temporary;

        cells->address = temporary ? linkage->sp + temporary->offset : raise_top(linkage, 1);
        copy_in(linkage, actual, taken, type, cells->address);
    } else if (taken.ref.type == type) {
        cells->address = taken.ref.cell;
    } else {
        EventOrigin origin = {machine_of(linkage), actual->point, NULL};

        fault(&origin, linkage->sp,
              "'%s' is %s, but '%s' is %s; a variable passed by reference cannot change its type",
              fault_quote(&origin), type_name(taken.ref.type), binding->formal->name->text, type_name(type));
    }
}

/* Reference, value-result and result; and value, where it matters whether the actual is assigned. */
static void bind_variable(Linkage *linkage, const Binding *binding, const Actual *actual, Cell *cells)
{
    bind_taken(linkage, binding, actual, take(linkage, actual, binding->wanted.type), cells);
}

static void bind_value(Linkage *linkage, const Binding *binding, const Actual *actual, Cell *cells)
{
    if (machine_of(linkage)->is_probed)
        bind_variable(linkage, binding, actual, cells);
    else
        *cells = actual_value(linkage->node, linkage->sp, actual, binding->wanted.type).cell;
}

/* Name and macro, procedures, switches, and labels called by name. */
static void bind_closure(Linkage *linkage, const Binding *binding, const Actual *actual, Cell *cells)
{
    (void)binding;
    closure_store(cells, actual_closure(actual, linkage->sp));
}

static void bind_need(Linkage *linkage, const Binding *binding, const Actual *actual, Cell *cells)
{
    bind_closure(linkage, binding, actual, cells);
    cells[CLOSURE_CELLS].integer = 0;
    mark_unassigned(machine_of(linkage), &cells[CLOSURE_CELLS], 1, true);
}

static void bind_label_value(Linkage *linkage, const Binding *binding, const Actual *actual, Cell *cells)
{
    Node use = at_actual(linkage->node, actual);

    use.origin.symbol = binding->formal;
    Value label = closure_value(&use, linkage->sp, actual_closure(actual, linkage->sp), TYPE_LABEL);
    closure_store(cells, (Closure){label.cell.code, label.environment});
}

static void bind_string(Linkage *linkage, const Binding *binding, const Actual *actual, Cell *cells)
{
    (void)binding;
    cells->code = actual_closure(actual, linkage->sp).code;
}

static void bind_shared_array(Linkage *linkage, const Binding *binding, const Actual *actual, Cell *cells)
{
    (void)binding;
    cells->address = closure_dope(linkage->node, linkage->sp, actual_closure(actual, linkage->sp));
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

/* The copy's dope vector and elements go above the record. */
static void bind_copied_array(Linkage *linkage, const Binding *binding, const Actual *actual, Cell *cells)
{
    Closure array = actual_closure(actual, linkage->sp);
    Cell *original = closure_dope(linkage->node, linkage->sp, array);
    size_t length = dope_cells(dope_rank(original));
    EventOrigin origin = {machine_of(linkage), actual->point, binding->formal};
    Cell *dope = memcpy(raise_top(linkage, length), original, length * sizeof(Cell));

    array_place(&origin, linkage->sp, dope, &linkage->top);
    linkage->detour->top = linkage->top;
    if (binding->wanted.mode == MODE_RESULT)
        mark_unassigned(origin.machine, dope[DOPE_ELEMENTS].address, dope_size(dope), false);
    else
        copy_elements(&origin, linkage->sp, original, array.code->type, dope, binding->wanted.type);
    if (binding->copies_back)
        linkage->returns[binding->index] = (Ref){.cell = original, .type = array.code->type};
    cells->address = dope;
}

/* The actual decides: expressions and arrays get the formal's mode, and the other kinds are left alone. */
static void bind_unspecified(Linkage *linkage, const Binding *binding, const Actual *actual, Cell *cells)
{
    Closure closure = actual_closure(actual, linkage->sp);
    const Actual *code = closure_resolve(closure, NULL).code;
    bool is_function = code->routine && code->type != TYPE_NONE && !code->routine->procedure->formals.count;
    const Binding *variant = NULL;

    closure_store(cells, closure);
    memset(cells + CLOSURE_CELLS, 0, (size_t)(symbol_cells(binding->formal) - CLOSURE_CELLS) * sizeof(Cell));
    if (code->kind == KIND_ARRAY) {
        variant = &binding->variants[variant_index(KIND_ARRAY, code->type)];
        variant->bind(linkage, variant, actual, cells + CLOSURE_CELLS);
    } else if ((code->kind != KIND_SIMPLE && !is_function) ||
               (code->argument && code->argument->may_be_label)) {
        return;
    } else if (binding->wanted.mode == MODE_NEED) {
        /* Nothing may be evaluated yet, so where the type is still open the widest has to do. */
        variant =
            &binding->variants[variant_index(KIND_SIMPLE, code->type == TYPE_ANY ? TYPE_REAL : code->type)];
        variant->bind(linkage, variant, actual, cells + CLOSURE_CELLS);
    } else {
        EvaluatedActual taken = take(linkage, actual, TYPE_ANY);

        if (taken.value.type == TYPE_LABEL) {
            closure_store(cells, (Closure){taken.value.cell.code, taken.value.environment});
            return;
        }
        if (taken.value.type == TYPE_NONE)
            value_converted(&linkage->node->origin, linkage->sp, taken.value, TYPE_REAL);
        variant = &binding->variants[variant_index(KIND_SIMPLE, taken.value.type)];
        bind_taken(linkage, variant, actual, taken, cells + CLOSURE_CELLS);
    }
    closure_store(cells, (Closure){variant->code, linkage->record});
}

static Binder *binder_for(FormalSpec wanted)
{
    if (wanted.kind == KIND_ARRAY)
        return mode_copies(wanted.mode) ? bind_copied_array : bind_shared_array;
    if (wanted.kind == KIND_STRING)
        return bind_string;
    if (wanted.mode == MODE_NAME || wanted.mode == MODE_MACRO)
        return bind_closure;
    if (wanted.kind != KIND_SIMPLE)
        return wanted.kind == KIND_LABEL ? bind_label_value : bind_unspecified;
    if (wanted.mode == MODE_NEED)
        return bind_need;
    return wanted.mode == MODE_VALUE ? bind_value : bind_variable;
}

Binding binding_for(const Symbol *formal, size_t index, FormalSpec wanted, int32_t offset)
{
    return (Binding){.bind = binder_for(wanted),
                     .formal = formal,
                     .wanted = wanted,
                     .offset = offset,
                     .index = index,
                     .copies_back = mode_copies_back(wanted.mode)};
}

static bool has_same_bounds(const Cell *dope, const Cell *other)
{
    return memcmp(&dope[DOPE_RANK].integer, &other[DOPE_RANK].integer,
                  (dope_cells(dope_rank(dope)) - DOPE_RANK) * sizeof(Cell)) == 0;
}

void binding_copy_back(const Linkage *linkage, const Binding *binding)
{
    Ref ref = linkage->returns[binding->index];
    const Actual *actual = linkage->node->call->actuals[binding->index];
    EventOrigin origin = {machine_of(linkage), actual->point, binding->formal};
    Event event = {.kind = EVENT_COPY_BACK, .origin = &origin, .sp = linkage->sp, .symbol = binding->formal};

    if (!ref.cell)
        return;
    if (binding->variants)
        binding = &binding->variants[variant_index(linkage->record[binding->offset].code->kind,
                                                   linkage->record[binding->offset].code->type)];

    const Cell *cells = linkage->record + binding->offset;
    if (binding->wanted.kind == KIND_ARRAY) {
        if (!has_same_bounds(cells->address, ref.cell))
            fault(&origin, linkage->sp,
                  "'%s' cannot be copied back, because its bounds changed during the call",
                  fault_quote(&origin));
        copy_elements(&origin, linkage->sp, cells->address, binding->wanted.type, ref.cell, ref.type);
    } else {
        ref.cell = cells[0].address;
        event.value =
            store(&origin, linkage->sp, ref, (Value){.type = binding->wanted.type, .cell = cells[1]});
        mark_unassigned(origin.machine, ref.cell, 1, is_unassigned(origin.machine, &cells[1]));
    }
    event.cell = ref.cell;
    if (origin.machine->is_probed)
        machine_tell(&event);
}
