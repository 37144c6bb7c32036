/* Static storage, as in FORTRAN 77. Each procedure has one record, which is made before the run. */
#include <string.h>

#include "machine/array.h"
#include "machine/data.h"
#include "machine/fault.h"
#include "machine/marks.h"
#include "machine/record_store.h"

static void start_static_data(const Machine *machine, const CheckedUnit *checked)
{
    for (size_t i = 0; i < checked->scopes.count; i++) {
        const Scope *scope = checked->scopes.items[i];
        const Procedure *procedure = scope->procedure;
        Cell *record = machine->base + procedure->address;

        data_start_block(machine, scope, record);
        if (scope->kind == SCOPE_PROCEDURE && procedure->result)
            data_start(procedure->result->datatype, record + procedure->result->offset);
    }
}

static void start_array(const Symbol *array, Cell *record)
{
    Cell *dope = record + array->offset;

    dope[DOPE_ELEMENTS].address = record + array->fixed_elements.offset;
    dope[DOPE_RANK].integer = (int64_t)array->rank;
    for (size_t i = 0; i < array->rank; i++)
        dope_set_bounds(dope, i, array->fixed_elements.bounds[2 * i],
                        array->fixed_elements.bounds[2 * i + 1]);
}

/* Its arrays get their bounds, and its own variables count as assigned. */
static void start_block(Machine *machine, const Scope *block)
{
    Cell *record = machine->base + block->procedure->address;

    for (size_t i = 0; i < block->variables.count; i++) {
        const Symbol *variable = block->variables.items[i];

        if (variable->is_own_in_record)
            mark_unassigned(machine, record + variable->offset, (size_t)symbol_cells(variable), false);
    }
    for (size_t i = 0; i < block->arrays.count; i++) {
        const Symbol *array = block->arrays.items[i];

        start_array(array, record);
        if (array->is_own_in_record)
            mark_unassigned(machine, record + array->fixed_elements.offset,
                            (size_t)array->fixed_elements.count, false);
    }
}

static void load(Machine *machine, const CheckedUnit *unit, int32_t start)
{
    Cell *first = machine->base + start, *top = machine->base + unit->fixed_end - 1;

    if (top + 1 < first)
        return;
    if (!machine_has_room(machine, top)) {
        diag_add(machine->diags, SEVERITY_FAULT, unit->main->span,
                 "the records and arrays of static storage do not fit in the memory limit of %s",
                 size_text(machine->diags->arena, machine->limit));
        failure_throw(machine->memory, OUTCOME_LIMIT);
    }
    memset(first, 0, (size_t)(top + 1 - first) * sizeof(Cell));
    mark_unassigned(machine, first, (size_t)(top + 1 - first), true);
    for (size_t i = 0; i < unit->scopes.count; i++) {
        /* The variables and arrays of a class lie in its objects. */
        if (unit->scopes.items[i]->kind != SCOPE_CLASS)
            start_block(machine, unit->scopes.items[i]);
    }
    if (unit->has_datatypes)
        start_static_data(machine, unit);
    machine->program_call.top = top;
}

/* A static record outlives its call, so it may point into code that is about to be freed. Without its return
 * address it counts as never called. Of its formals, the map still reads the code of unspecified ones. */
static void forget(Machine *machine)
{
    for (size_t i = 0; i < machine->declared.procedures.count; i++) {
        const Procedure *procedure = machine->declared.procedures.items[i];
        Cell *record = machine->base + procedure->address;

        if (!procedure->level || record > machine->program_call.top || machine_is_active(machine, procedure))
            continue;
        record_part(procedure, record, PART_RETURN)->point = NULL;
        for (size_t j = 0; j < procedure->formals.count; j++)
            record[procedure->formals.items[j]->offset + CLOSURE_CODE].code = NULL;
    }
}

static Cell *place_record(Machine *machine, const Procedure *procedure, Cell *gathered)
{
    (void)gathered;
    return machine->base + procedure->address;
}

static void claim_record(const EventOrigin *call, Cell *sp, const Procedure *procedure)
{
    if (!machine_is_active(call->machine, procedure))
        return;

    Diag *message = fault_message(
        call,
        "'%s' is called while it is active. Under static storage it has only one record, so the "
        "return address of the earlier call would be lost; --storage=stack can run it",
        procedure->name);
    diag_note(message, record_return_point(procedure, call->machine->base + procedure->address)->span,
              "the earlier call of '%s' is here", procedure->name);
    fault_throw(call, sp, message, OUTCOME_FAULT);
}

/* Nothing is cleared, so a result and a variable keep their values from one entry to the next. */

static void open_result(const EventOrigin *call, Cell *sp, const Procedure *function, Cell *record)
{
    (void)call, (void)sp, (void)function, (void)record;
}

static void open_block(Machine *machine, const Scope *block, Cell *sp)
{
    (void)machine, (void)block, (void)sp;
}

static void place_array(const EventOrigin *origin, Cell *sp, Cell *dope, Cell **top)
{
    (void)top;
    dope[DOPE_ELEMENTS].address = sp + origin->symbol->fixed_elements.offset;
}

/* An entry at a breakpoint has no fixed place, and so no extent. */
static Cell *last_cell(const Machine *machine, const Activation *activation, const Cell *newer)
{
    const Procedure *procedure = activation_procedure(activation);

    (void)machine, (void)newer;
    return activation->record + (procedure->extent ? procedure->extent : procedure->length) - 1;
}

const RecordStore static_store = {.load = load,
                                  .forget = forget,
                                  .place_record = place_record,
                                  .claim_record = claim_record,
                                  .open_result = open_result,
                                  .open_block = open_block,
                                  .place_array = place_array,
                                  .last_cell = last_cell};

static void copy_block(Machine *machine, const Scope *from, const Scope *to)
{
    Cell *old = machine->base + from->procedure->address, *new = machine->base + to->procedure->address;

    for (size_t i = 0; i < to->variables.count; i++)
        copy_with_marks(machine, new + to->variables.items[i]->offset, old + from->variables.items[i]->offset,
                        (size_t)symbol_cells(to->variables.items[i]));
    for (size_t i = 0; i < to->arrays.count; i++)
        copy_with_marks(machine, new + to->arrays.items[i]->fixed_elements.offset,
                        old + from->arrays.items[i]->fixed_elements.offset,
                        (size_t)to->arrays.items[i]->fixed_elements.count);
    for (size_t i = 0; i < to->inner_blocks.count; i++)
        copy_block(machine, from->inner_blocks.items[i], to->inner_blocks.items[i]);
}

void copy_static_variables(Machine *machine, const CheckedUnit *from, const CheckedUnit *to)
{
    for (size_t i = 0; i < to->procedures.count; i++) {
        if (to->procedures.items[i]->level)
            copy_block(machine, from->procedures.items[i]->scope, to->procedures.items[i]->scope);
    }
}
