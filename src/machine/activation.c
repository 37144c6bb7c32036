#include "machine/activation.h"

#include "machine/record_store.h"

/* `point` is where the newest code stands that runs above the record. */
static Activation activation_of(Cell *record, const ProgramPoint *point, const AuxFrame *frames,
                                const CallFrame *call)
{
    Activation activation = {.record = record,
                             .point = point,
                             .innermost = point,
                             .frames = frames,
                             .older = frames,
                             .call = call};

    /* The record's own code opened the oldest of these frames. */
    for (; activation.older->record == record; activation.older = activation.older->outer) {
        activation.point = activation.older->origin->point;
        if (activation.older->thunk.code)
            activation.innermost = activation.point;
    }
    return activation;
}

Activation activation_newest(const Machine *machine, const ProgramPoint *point, Cell *sp)
{
    const AuxFrame *frames = machine->registers.aux_frame;

    return activation_of(machine_runs_own_code(machine, sp) ? sp : frames->record, point, frames,
                         machine->storage.is_ordered ? NULL : machine->registers.call);
}

bool activation_older(Activation *activation)
{
    const Procedure *procedure = activation_procedure(activation);

    /* In a memory of bytes, the unit only starts the first function. It has no frame of its own. */
    if (procedure->level == 0 ||
        (procedure->model && !record_return_point(procedure, activation->record)->scope->procedure->level))
        return false;

    const CallFrame *call = activation->call ? activation->call->caller : NULL;
    Cell *caller = call ? call->record : record_part(procedure, activation->record, PART_OLD_SP)->address;
    *activation =
        activation_of(caller, record_return_point(procedure, activation->record), activation->older, call);
    return true;
}

size_t activation_depth(Activation activation)
{
    size_t depth = 0;

    while (activation_older(&activation))
        depth++;
    return depth;
}

Cell *activation_top(const Machine *machine, const Activation *activation, const Cell *newer)
{
    return machine->store->last_cell(machine, activation, newer);
}

StackTop activation_registers(const Machine *machine, const Activation *newest)
{
    const PendingCall *pending = newest->frames != newest->older ? newest->frames->call : NULL;

    if (machine->tells_steps && pending && pending->registers)
        return *pending->registers;
    if (machine->registers.call->returning)
        return *machine->registers.call->returning;
    return (StackTop){newest->record, activation_top(machine, newest, NULL)};
}
