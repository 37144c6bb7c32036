#include "eval/run.h"

#include <string.h>

#include "eval/calls.h"
#include "eval/sequence.h"
#include "eval/statements.h"
#include "machine/data.h"
#include "machine/fault.h"
#include "machine/marks.h"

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

void load_static_records(Machine *machine, const CompiledUnit *unit, int32_t start)
{
    Cell *first = machine->base + start, *top = machine->base + unit->checked->fixed_end - 1;

    if (top < first)
        return;
    if (!machine_has_room(machine, top)) {
        diag_add(machine->diags, SEVERITY_FAULT, unit->checked->main->span,
                 "the records and arrays of static storage do not fit in the memory limit of %s",
                 size_text(machine->diags->arena, machine->limit));
        failure_throw(machine->memory, OUTCOME_LIMIT);
    }
    memset(first, 0, (size_t)(top + 1 - first) * sizeof(Cell));
    mark_unassigned(machine, first, (size_t)(top + 1 - first), true);
    if (unit->checked->has_datatypes)
        start_static_data(machine, unit->checked);
    machine->program_call.top = top;
}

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

void run_program(Machine *machine, CompiledUnit *unit)
{
    program_sequence(machine, &unit->routines[0]);
    load_static_records(machine, unit, 0);
    unit->has_declared = unit->checked->kept == unit->checked->main->scope;
    run_statements(unit->routines[0].body, machine->base);
}

void run_entry(Machine *machine, const CompiledUnit *unit)
{
    load_static_records(machine, unit, unit->checked->main->scope->start);
    run_statements(unit->routines[0].body, machine->base);
}

void run_at_breakpoint(Machine *machine, const CompiledUnit *unit, const ProgramPoint *point, Cell *sp)
{
    ClosureNodes entry = {.code = {.kind = KIND_PROCEDURE, .point = point}, .routine = &unit->routines[0]};
    CallSite no_actuals = {.routine = entry.routine};
    Node call = {.top = point->scope->block->top, .origin = {machine, point, NULL}, .call.site = &no_actuals};

    call_closure(&call, sp, (Closure){&entry.code, sp});
}
