#include "eval/run.h"

#include "eval/calls.h"
#include "eval/sequence.h"
#include "eval/statements.h"
#include "machine/record_store.h"

void load_records(Machine *machine, const CompiledUnit *unit, int32_t start)
{
    if (machine->store->load)
        machine->store->load(machine, unit->checked, start);
}

void run_program(Machine *machine, CompiledUnit *unit)
{
    program_sequence(machine, &unit->routines[0]);
    load_records(machine, unit, 0);
    unit->has_declared = unit->checked->kept == unit->checked->main->scope;
    run_statements(unit->routines[0].body, machine->base);
}

void run_entry(Machine *machine, const CompiledUnit *unit)
{
    load_records(machine, unit, unit->checked->main->scope->start);
    run_statements(unit->routines[0].body, machine->base);
}

void run_at_breakpoint(Machine *machine, const CompiledUnit *unit, const ProgramPoint *point, Cell *sp)
{
    ClosureNodes entry = {.code = {.kind = KIND_PROCEDURE, .point = point}, .routine = &unit->routines[0]};
    CallSite no_actuals = {.routine = entry.routine};
    Node call = {.top = point->scope->block->top, .origin = {machine, point, NULL}, .call.site = &no_actuals};

    call_closure(&call, sp, (Closure){&entry.code, sp});
}
