#include "eval/bind_data.h"

#include "eval/data_nodes.h"
#include "machine/fault.h"
#include "machine/heap/holds.h"

/* To pass a variable is no fault if it is unassigned. */
static Cell actual_contents(const Linkage *linkage, const Binding *binding, const ClosureCode *actual)
{
    const Node *contents = nodes_of(actual)->contents;

    if (contents)
        return eval_value(contents, linkage->sp).cell;

    Cell value = actual_value(linkage->node, linkage->sp, actual, binding->spec.type).cell;
    if (binding->spec.type == TYPE_INTEGER)
        data_store(machine_of(linkage), &value, value);
    return value;
}

/* NULL if the actual is no variable that the formal can stand for. */
static Cell *shared_cells(const Linkage *linkage, const Binding *binding, const ClosureCode *actual)
{
    if (!datatype_shares_cells(actual->datatype, binding->formal->datatype))
        return NULL;
    return actual_variable(linkage->node, linkage->sp, actual).cell;
}

static void copy_in(const Linkage *linkage, const Binding *binding, const ClosureCode *actual, Cell *to,
                    const Cell *from)
{
    const DataType *type = binding->formal->datatype;

    check_used_whole(&(EventOrigin){machine_of(linkage), actual->point, NULL}, linkage->sp, type, from);
    data_start_as_copy(machine_of(linkage), type, to, from, 1);
}

static void bind_value(Linkage *linkage, const Binding *binding, const ClosureCode *actual, Cell *cells)
{
    Cell value = actual_contents(linkage, binding, actual);

    copy_in(linkage, binding, actual, cells, data_cells(binding->formal->datatype, &value));
}

/* An expression gets cells: the caller's temporary if it has one, or else room above the record. */
static void bind_reference(Linkage *linkage, const Binding *binding, const ClosureCode *actual, Cell *cells)
{
    Machine *machine = machine_of(linkage);
    const DataType *type = binding->formal->datatype;
    const Symbol *temporary = actual->argument->temporary;
    Cell *variable = shared_cells(linkage, binding, actual);

    if (variable) {
        check_used_whole(&(EventOrigin){machine, actual->point, NULL}, linkage->sp, type, variable);
        cells->address = variable;
        return;
    }

    Cell value = actual_contents(linkage, binding, actual);
    if (temporary) {
        cells->address = linkage->sp + temporary->offset;
        data_copy(machine, type, cells->address, data_cells(type, &value));
    } else {
        cells->address = raise_top(linkage, (size_t)type->size);
        copy_in(linkage, binding, actual, cells->address, data_cells(type, &value));
        if (type->has_pointers && machine->heap.cells)
            hold_data(machine, HOLD_TEMPORARY, type, cells->address, 1);
    }
}

static void bind_result(Linkage *linkage, const Binding *binding, const ClosureCode *actual, Cell *cells)
{
    Cell *variable = shared_cells(linkage, binding, actual);

    if (binding->spec.mode == MODE_RESULT)
        data_start(binding->formal->datatype, cells + COPY_VALUE);
    else if (variable)
        copy_in(linkage, binding, actual, cells + COPY_VALUE, variable);
    else
        bind_value(linkage, binding, actual, cells + COPY_VALUE);
    cells[COPY_ADDRESS].address = variable;
    linkage->copy_backs[binding->index] = (LValue){.cell = variable};
}

static void bind_need(Linkage *linkage, const Binding *binding, const ClosureCode *actual, Cell *cells)
{
    closure_store(cells, actual_closure(actual, linkage->sp));
    data_start(binding->formal->datatype, cells + CLOSURE_CELLS);
}

/*     | the elements | their number | the actual's elements, if the mode copies back |  */
static void bind_open_array(Linkage *linkage, const Binding *binding, const ClosureCode *actual, Cell *cells)
{
    Machine *machine = machine_of(linkage);
    const DataType *element = binding->formal->datatype->element;
    const Cell *array = actual_contents(linkage, binding, actual).address;
    Elements elements = data_elements(machine, actual->datatype, array);
    size_t count = (size_t)elements.count;
    bool is_variable = nodes_of(actual)->variable != NULL;

    if (count && !elements.first)
        fault_lost_variable(&(EventOrigin){machine, actual->point, NULL}, linkage->sp, array + OPEN_ELEMENTS);
    cells[OPEN_ELEMENTS].address = count ? elements.first : NULL;
    cells[OPEN_LENGTH].integer = elements.count;
    if (binding->copies_back) {
        cells[OPEN_CELLS].address = is_variable ? cells[OPEN_ELEMENTS].address : NULL;
        linkage->copy_backs[binding->index] = (LValue){.cell = cells[OPEN_CELLS].address};
    }
    if (!count || (!mode_copies(binding->spec.mode) && is_variable))
        return;

    Cell *copy = cells[OPEN_ELEMENTS].address = raise_top(linkage, count * (size_t)element->size);
    data_start_as_copy(machine, element, copy, elements.first, count);
    for (size_t i = 0; binding->spec.mode == MODE_RESULT && i < count; i++)
        data_start(element, copy + i * (size_t)element->size);
    if (element->has_pointers && machine->heap.cells)
        hold_data(machine, HOLD_TEMPORARY, element, copy, count);
}

Binder *data_binder(const Symbol *formal)
{
    if (symbol_is_open_array(formal))
        return bind_open_array;
    switch (formal->mode) {
    case MODE_VALUE: return bind_value;
    case MODE_REFERENCE: return bind_reference;
    case MODE_VALUE_RESULT:
    case MODE_RESULT: return bind_result;
    case MODE_NEED: return bind_need;
    case MODE_NAME:
    case MODE_MACRO: break;
    }
    return NULL;
}

void copy_back_data(const EventOrigin *origin, Cell *sp, const Symbol *formal, const Cell *cells)
{
    Machine *machine = origin->machine;
    const DataType *type = formal->datatype;
    const Cell *address = cells + (symbol_is_open_array(formal) ? OPEN_CELLS : COPY_ADDRESS);

    if (!address->address)
        fault_lost_variable(origin, sp, address);
    if (symbol_is_open_array(formal)) {
        for (int64_t i = 0, size = type->element->size; i < cells[OPEN_LENGTH].integer; i++)
            data_copy(machine, type->element, address->address + i * size,
                      cells[OPEN_ELEMENTS].address + i * size);
    } else {
        data_copy(machine, type, address->address, cells + COPY_VALUE);
    }
    if (machine->is_probed)
        machine_tell(
            &(Event){.kind = EVENT_COPY_BACK,
                     .origin = origin,
                     .sp = sp,
                     .symbol = formal,
                     .value = data_value(type, symbol_is_open_array(formal) ? cells : address->address),
                     .datatype = type,
                     .cell = address->address});
}
