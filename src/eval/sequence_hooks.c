#include "eval/sequence_hooks.h"

#include "machine/fault.h"
#include "machine/heap/count.h"
#include "machine/heap/holds.h"
#include "machine/heap/object.h"
#include "machine/map.h"
#include "machine/marks.h"
#include "machine/record.h"

/* Telling the steps */

static int64_t address_or_0(const Machine *machine, const Cell *cell)
{
    return cell ? machine_address(machine, cell) : 0;
}

/* What a step of any call has done, as far as its cell and the registers show that. */
static TakenStep taken_step(const ActiveCall *call, SequenceStep step, const Cell *cell, size_t count)
{
    const Machine *machine = call->node->origin.machine;

    return (TakenStep){.step = step,
                       .cell = address_or_0(machine, cell),
                       .count = cell ? count : 0,
                       .sp = machine_address(machine, call->registers.record),
                       .top = machine_address(machine, call->registers.top)};
}

static void tell_in_caller(const Linkage *linkage, const Symbol *formal, TakenStep taken)
{
    machine_tell(&(Event){.kind = EVENT_STEP,
                          .origin = &linkage->node->origin,
                          .sp = linkage->sp,
                          .procedure = linkage->pending.procedure,
                          .symbol = formal,
                          .step = &taken});
}

static void tell_passed(const Linkage *linkage, SequenceStep step, const Binding *binding)
{
    if (machine_of(linkage)->tells_steps)
        tell_in_caller(linkage, binding->formal,
                       taken_step(linkage->call, step, linkage->record + binding->offset, binding->cells));
}

static void tell_top(Linkage *linkage, StepKind kind, Cell *top)
{
    linkage->call->registers.top = top;
    tell_in_caller(linkage, NULL,
                   taken_step(linkage->call, (SequenceStep){CALLER, kind, PART_FORMALS}, NULL, 0));
}

static bool may_make_call(const Binding *binding, const ClosureCode *actual)
{
    const Node *value = nodes_of(actual)->value;

    return !mode_is_delayed(binding->spec.mode) &&
           (value ? value->may_call : binding->spec.kind != KIND_ARRAY);
}

void before_actual(Linkage *linkage, size_t index)
{
    Machine *machine = machine_of(linkage);
    const Binding *binding = &linkage->call->routine->bindings[index];

    mark_unassigned(machine, linkage->pending.cells + binding->offset, binding->cells, false);
    linkage->unprotected_top = NULL;
    if (machine->tells_steps && gathers_in_record(linkage) &&
        linkage->call->registers.top < linkage->frame.top &&
        may_make_call(binding, linkage->node->call.site->actuals[index])) {
        linkage->unprotected_top = linkage->call->registers.top;
        tell_top(linkage, STEP_PROTECT, linkage->frame.top);
    }
}

static void note_alias(Machine *machine, Symbol *const *formal, const Cell *record)
{
    CellRange range = map_formal(machine, formal, record);
    Cell *cell = formal_find_cell(machine, &range, FORMAL_ADDRESS);

    if (cell)
        shallow_note_alias(machine, &cell->address);
}

void after_actual(Linkage *linkage, SequenceStep step, size_t index)
{
    Machine *machine = machine_of(linkage);
    const Procedure *procedure = linkage->pending.procedure;

    if (machine->heap.cells)
        hold_formal(machine, &procedure->formals.items[index], linkage->pending.cells);
    if (machine->shallow)
        note_alias(machine, &procedure->formals.items[index], linkage->pending.cells);
    if (gathers_in_record(linkage))
        tell_passed(linkage, step, &linkage->call->routine->bindings[index]);
    if (linkage->unprotected_top && step.kind != STEP_PUSH)
        tell_top(linkage, STEP_UNPROTECT, linkage->unprotected_top);
}

static TakenStep taken_store(const Linkage *linkage, SequenceStep step)
{
    const Procedure *procedure = linkage->pending.procedure;
    const Cell *cell = record_part(procedure, linkage->record, step.part);

    if (!cell)
        return taken_step(linkage->call, step, NULL, 0);
    if (step.part == PART_DISPLAY)
        cell += procedure->level;

    TakenStep taken = taken_step(linkage->call, step, cell, 1);
    if (step.part == PART_PARAMETER_COUNT)
        taken.value = cell->integer;
    else if (step.part == PART_TOP ||
             (part_is_link(step.part) && step.part != PART_RETURN && step.part != PART_SEARCH_LINK))
        taken.value = address_or_0(machine_of(linkage), cell->address);
    return taken;
}

void after_call_step(Linkage *linkage, SequenceStep step)
{
    const Machine *machine = machine_of(linkage);
    PendingCall *pending = &linkage->pending;
    TakenStep taken = taken_step(linkage->call, step, NULL, 0);

    if (!machine->tells_steps || step.part == PART_FORMALS)
        return;
    if (step.kind == STEP_COPY_DISPLAY) {
        taken.cell = machine_address(machine, record_part(pending->procedure, linkage->record, PART_DISPLAY));
        taken.count = pending->entries_filled = pending->procedure->level;
        taken.value = machine_address(machine, linkage->global_display);
    } else if (step.kind == STEP_STORE) {
        taken = taken_store(linkage, step);
        pending->parts_filled |= 1U << step.part;
    } else if (step.kind == STEP_PUSH) {
        taken = taken_store(linkage, step);
    }
    tell_in_caller(linkage, NULL, taken);
}

void after_return_step(ActiveCall *call, SequenceStep step)
{
    Machine *machine = call->node->origin.machine;
    const Procedure *procedure = call->routine->procedure;
    EventOrigin inside = {machine, &call->routine->in_body, NULL};
    bool moves_top = step.kind == STEP_RESTORE_TOP || step.kind == STEP_LOWER_TOP;

    if (!machine->tells_steps || (step.kind == STEP_TAKE_RESULT && call->node->type == TYPE_NONE))
        return;

    TakenStep taken = taken_step(
        call, step, record_part(procedure, call->frame.record, moves_top ? PART_OLD_TOP : step.part), 1);
    machine_tell(&(Event){.kind = EVENT_STEP,
                          .origin = &inside,
                          .sp = call->frame.record,
                          .procedure = procedure,
                          .step = &taken});
}

/* A record that is not on the stack */

Cell *allocate_record(ActiveCall *call, AuxFrame *frame, const Cell *environment)
{
    Machine *machine = call->node->origin.machine;
    size_t length = (size_t)call->routine->procedure->length;

    machine->store->collect(&call->node->origin, call->sp, environment);

    Cell *first = machine->store->find_room(machine, frame->top + 1, length);
    ensure_room(&call->node->origin, call->sp, first + length - 1);
    frame->top = call->registers.top = first + length - 1;
    return first;
}

void move_actuals(Linkage *linkage, SequenceStep step)
{
    Machine *machine = machine_of(linkage);
    const Routine *routine = linkage->call->routine;

    routine->store->claim_record(&linkage->node->origin, linkage->sp, routine->procedure);
    for (size_t i = 0; i < routine->procedure->formals.count; i++) {
        const Binding *binding = &routine->bindings[i];

        copy_with_marks(machine, linkage->record + binding->offset, linkage->pending.cells + binding->offset,
                        binding->cells);
        tell_passed(linkage, step, binding);
    }
    holds_follow_cells(machine, linkage->call->holds, linkage->pending.cells, linkage->record,
                       (size_t)routine->procedure->length);
}

/* Entry and return */

void before_entry(Linkage *linkage)
{
    Machine *machine = machine_of(linkage);
    const Procedure *procedure = linkage->pending.procedure;
    const Symbol *result = procedure->result;

    /* Under static storage the result stays alive after the call, like every variable. */
    if (result && (result->type == TYPE_REFERENCE || result->datatype) && machine->heap.counts_references &&
        !scheme_storage(procedure->scheme)->is_permanent)
        hold_data(machine, HOLD_COUNTED, result->datatype, symbol_cell(machine, result, linkage->record), 1);
    if (procedure->has_this) {
        Reference object = linkage->record[procedure->formals.items[0]->offset].integer;

        /* A later actual may have disposed of it. */
        object_use(&(EventOrigin){machine, linkage->node->call.site->actuals[0]->point, NULL}, linkage->sp,
                   object);
        hold_forbid_dispose(machine, hold_reference(machine, object));
    }
}

static void tell_call(EventKind kind, const ActiveCall *call)
{
    EventOrigin inside = {call->node->origin.machine, &call->routine->in_body, NULL};

    machine_tell(&(Event){.kind = kind,
                          .origin = &inside,
                          .sp = call->frame.record,
                          .procedure = call->routine->procedure,
                          .actuals = call->node->call.site->actuals});
}

/* An observer sees the variables of the body from the entry on, so their block is opened early. */
void after_entry(ActiveCall *call)
{
    Machine *machine = call->node->origin.machine;
    const Routine *routine = call->routine;
    Cell *record = call->frame.record;
    const Scope *formals = routine->point.scope, *body = routine->in_body.scope;
    bool saves = routine->procedure->scheme->has_shallow_access;

    if (saves)
        shallow_enter(machine, formals, record);
    if (!machine->is_probed)
        return;
    if (body != formals)
        routine->store->open_block(machine, body, record);
    if (body != formals && saves)
        shallow_enter(machine, body, record);
    tell_call(EVENT_CALL, call);
    if (saves)
        shallow_tell_saves(&(EventOrigin){machine, &routine->in_body, NULL}, formals, record);
}

void before_return(ActiveCall *call)
{
    Machine *machine = call->node->origin.machine;

    if (machine->is_probed)
        tell_call(EVENT_RETURN, call);
    shallow_undo(machine, call->name_changes, &(EventOrigin){machine, &call->routine->in_body, NULL},
                 call->frame.record);
    call->registers.top =
        *machine_block_top(machine, call->frame.record, call->routine->in_body.scope->block->top);
    call->frame.returning = machine->tells_steps ? &call->registers : NULL;
}

/* Under reference counting, the variables of the body give up their objects here. */
void after_return(ActiveCall *call)
{
    Machine *machine = call->node->origin.machine;
    const Routine *routine = call->routine;

    if (!machine->heap.counts_references || routine->in_body.scope == routine->point.scope)
        return;
    holds_leave_blocks(machine, routine->point.scope, call->frame.record);
    if (!machine->registers.heap_is_frozen)
        count_free_garbage(&(EventOrigin){machine, &routine->point, NULL}, call->frame.record);
}
