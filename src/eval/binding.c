#include "eval/binding.h"

#include "eval/arithmetic.h"
#include "eval/bind_data.h"
#include "eval/objects.h"
#include "eval/thunks.h"
#include "eval/variables.h"
#include "machine/heap/holds.h"
#include "machine/marks.h"
#include "machine/record_store.h"

Cell *raise_top(Linkage *linkage, size_t cells)
{
    Machine *machine = machine_of(linkage);
    Cell *first = machine->store->find_room ? machine->store->find_room(machine, linkage->top + 1, cells)
                                            : linkage->top + 1;

    ensure_room(&linkage->node->origin, linkage->sp, first + cells - 1);
    linkage->top = first + cells - 1;
    linkage->frame.top = linkage->top;
    mark_unassigned(machine, first, cells, false);
    return first;
}

/* Modes that evaluate the actual at the call */

EvaluatedActual evaluate_actual(const Linkage *linkage, const ClosureCode *actual, Type type)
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

void fault_shared_class(const EventOrigin *origin, Cell *sp, const Binding *binding)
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

/* The formal gets the address of the variable. An expression is first put into a temporary. */
static void bind_reference(Linkage *linkage, const Binding *binding, const ClosureCode *actual,
                           EvaluatedActual evaluated, Cell *cells)
{
    Type type = binding->spec.type;

    if (evaluated.lvalue.cell && evaluated.lvalue.type != type) {
        EventOrigin origin = {machine_of(linkage), actual->point, NULL};

        fault(&origin, linkage->sp,
              "'%s' is %s, but '%s' is %s; a variable passed by reference cannot change its type",
              fault_quote(&origin), type_name(evaluated.lvalue.type), binding->formal->name->text,
              type_name(type));
    }
    cells->address = evaluated.lvalue.cell;
    if (cells->address)
        return;

    const Symbol *temporary = actual->argument->temporary;
    cells->address = temporary ? linkage->sp + temporary->offset : raise_top(linkage, 1);
    copy_in(linkage, actual, evaluated, type, cells->address);
    if (type == TYPE_REFERENCE)
        hold_cells(machine_of(linkage), HOLD_TEMPORARY, cells->address, 1);
}

/* The formal remembers the variable, for the return. It has no value yet. */
static void bind_result(Linkage *linkage, const Binding *binding, LValue variable, Cell *cells)
{
    linkage->copy_backs[binding->index] = variable;
    cells[COPY_ADDRESS].address = variable.cell;
    cells[COPY_VALUE].integer = 0;
    mark_unassigned(machine_of(linkage), &cells[COPY_VALUE], 1, true);
}

void bind_evaluated(Linkage *linkage, const Binding *binding, const ClosureCode *actual,
                    EvaluatedActual evaluated, Cell *cells)
{
    if (evaluated.value.type == TYPE_REFERENCE && binding->spec.qualification)
        check_class(linkage, binding, actual, evaluated);
    switch (binding->spec.mode) {
    case MODE_VALUE: copy_in(linkage, actual, evaluated, binding->spec.type, cells); break;
    case MODE_REFERENCE: bind_reference(linkage, binding, actual, evaluated, cells); break;
    case MODE_RESULT: bind_result(linkage, binding, evaluated.lvalue, cells); break;
    case MODE_VALUE_RESULT:
        bind_result(linkage, binding, evaluated.lvalue, cells);
        copy_in(linkage, actual, evaluated, binding->spec.type, &cells[COPY_VALUE]);
        break;
    case MODE_NAME:
    case MODE_NEED:
    case MODE_MACRO: break; /* they evaluate nothing at the call */
    }
}

static void evaluate_and_bind(Linkage *linkage, const Binding *binding, const ClosureCode *actual,
                              Cell *cells)
{
    bind_evaluated(linkage, binding, actual, evaluate_actual(linkage, actual, binding->spec.type), cells);
}

/* A short way for a number or a Boolean value. Only probes need to know whether the actual is assigned. */
static void bind_value(Linkage *linkage, const Binding *binding, const ClosureCode *actual, Cell *cells)
{
    if (machine_of(linkage)->is_probed)
        evaluate_and_bind(linkage, binding, actual, cells);
    else
        *cells = actual_value(linkage->node, linkage->sp, actual, binding->spec.type).cell;
}

/* Modes and kinds that pass code */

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

static Binder *binder_for(FormalSpec spec)
{
    if (spec.kind == KIND_ARRAY)
        return mode_copies(spec.mode) ? bind_copied_array : bind_shared_array;
    if (spec.kind == KIND_STRING)
        return bind_string;
    if (mode_is_thunk(spec.mode))
        return bind_closure;
    if (spec.kind != KIND_SIMPLE)
        return spec.kind == KIND_LABEL ? bind_label_value : bind_unspecified;
    if (spec.mode == MODE_NEED)
        return bind_need;
    return spec.mode == MODE_VALUE && spec.type != TYPE_REFERENCE ? bind_value : evaluate_and_bind;
}

Binding binding_for(const Symbol *formal, size_t index, FormalSpec spec, int32_t offset)
{
    return (Binding){.bind = symbol_is_data(formal) && !symbol_holds_closure(formal) ? data_binder(formal)
                                                                                     : binder_for(spec),
                     .formal = formal,
                     .spec = spec,
                     .offset = offset,
                     .cells = (size_t)symbol_cells(formal),
                     .index = index,
                     .copies_back = mode_copies_back(spec.mode)};
}

void binding_copy_back(const Node *node, Cell *sp, const Binding *binding, const Cell *record, LValue lvalue)
{
    const ClosureCode *actual = node->call.site->actuals[binding->index];
    EventOrigin origin = {node->origin.machine, actual->point, binding->formal};
    Event event = {.kind = EVENT_COPY_BACK, .origin = &origin, .sp = sp, .symbol = binding->formal};

    if (!lvalue.cell)
        return;
    if (binding->formal->datatype) {
        copy_back_data(&origin, sp, binding->formal, record + binding->offset);
        return;
    }
    if (binding->cases)
        binding =
            binding_case(binding, record[binding->offset].code->kind, record[binding->offset].code->type);

    const Cell *cells = record + binding->offset;
    if (binding->spec.kind == KIND_ARRAY) {
        copy_back_array(&origin, sp, binding, cells->address, lvalue);
    } else {
        /* The variable may have moved with its object. The cell has followed it. */
        lvalue.cell = cells[COPY_ADDRESS].address;
        event.value =
            store(&origin, sp, lvalue, (Value){.type = binding->spec.type, .cell = cells[COPY_VALUE]});
        mark_unassigned(origin.machine, lvalue.cell, 1, is_unassigned(origin.machine, &cells[COPY_VALUE]));
    }
    event.cell = lvalue.cell;
    if (origin.machine->is_probed)
        machine_tell(&event);
}
