#include "eval/sequence.h"

#include "eval/sequence_hooks.h"
#include "eval/thunks.h"
#include "machine/heap/holds.h"
#include "machine/one_display.h"
#include "machine/pointer.h"
#include "machine/record_store.h"

/* Raises TOP to this cell, unless it is higher already. */
ALWAYS_INLINE void push_up_to(Linkage *linkage, Cell *last)
{
    if (last > linkage->call->registers.top)
        linkage->call->registers.top = last;
    if (last > linkage->frame.top)
        linkage->frame.top = last;
}

/* From left to right. A call that a later actual makes must go above the formals that are already filled. */
ALWAYS_INLINE void pass_actuals(Linkage *linkage, SequenceStep step)
{
    const Machine *machine = machine_of(linkage);
    const CallSite *site = linkage->node->call.site;

    for (size_t i = 0; i < site->count; i++) {
        const Binding *binding = &linkage->call->routine->bindings[i];
        Cell *cells = linkage->pending.cells + binding->offset, *last = cells + binding->cells - 1;

        HOOK(machine, before_actual(linkage, i));
        binding->bind(linkage, binding, site->actuals[i], cells);
        linkage->pending.formals_filled++;
        if (step.kind == STEP_PUSH)
            push_up_to(linkage, last);
        else if (last > linkage->frame.top)
            linkage->frame.top = last;
        HOOK(machine, after_actual(linkage, step, i));
    }
    linkage->frame.top = linkage->top;
    if (UNLIKELY(!gathers_in_record(linkage)))
        move_actuals(linkage, step);
}

ALWAYS_INLINE void store_part(const Linkage *linkage, RecordPart part)
{
    const ActiveCall *call = linkage->call;
    const Procedure *callee = linkage->pending.procedure;
    Cell *cell = linkage->record + callee->offsets[part];

    switch (part) {
    case PART_OLD_SP: cell->address = linkage->frame.record; break;
    case PART_RETURN: cell->point = linkage->node->origin.point; break;
    case PART_ACCESS: cell->address = linkage->environment; break;
    case PART_GLOBAL_DISPLAY: cell->address = linkage->global_display; break;
    case PART_SEARCH_LINK: cell->link = call->search_link; break;
    case PART_PARAMETER_COUNT: cell->integer = (int64_t)callee->formals.count; break;
    case PART_OLD_TOP: cell->address = call->old_top; break;
    case PART_TOP: cell->address = linkage->top; break;
    case PART_DISPLAY: cell[callee->level].address = linkage->record; break;
    case PART_SAVED_DISPLAY: cell->address = one_display_entry(machine_of(linkage), callee->level); break;
    case PART_STATE: cell->integer = true; break; /* the C compiler saves the real registers */
    case PART_FORMALS:
    case PART_RESULT:
    case PART_LOCALS:
    case PART_TEMPORARIES: break;
    }
}

ALWAYS_INLINE void copy_display(const Linkage *linkage)
{
    const Procedure *callee = linkage->pending.procedure;
    /* Volatile keeps the compiler from calling memcpy for what is nearly always one or two cells. */
    volatile Cell *display = linkage->record + callee->offsets[PART_DISPLAY];

    for (size_t i = 0; i < callee->level; i++)
        display[i].address = linkage->global_display[i].address;
}

ALWAYS_INLINE void take_call_step(Linkage *linkage, SequenceStep step)
{
    Machine *machine = machine_of(linkage);
    const Procedure *callee = linkage->pending.procedure;
    StackTop *registers = &linkage->call->registers;

    if (step.part == PART_FORMALS)
        pass_actuals(linkage, step);
    else if (step.kind == STEP_STORE)
        store_part(linkage, step.part);
    else if (step.kind == STEP_PUSH)
        push_up_to(linkage, linkage->record + callee->result->offset + symbol_cells(callee->result) - 1);
    else if (step.kind == STEP_SET_SP)
        registers->record = linkage->record;
    else if (step.kind == STEP_SET_TOP)
        registers->top = linkage->top;
    else if (step.kind == STEP_COPY_DISPLAY)
        copy_display(linkage);
    else if (step.kind == STEP_SET_DISPLAY)
        one_display_set(machine, callee->level, linkage->record);
    else if (step.kind == STEP_JUMP && callee->reach == REACH_ONE_DISPLAY)
        one_display_set_up(machine, callee->level - 1, linkage->environment);
}

/* The callee sees the same outer records as a caller that names it. So it can copy the caller's display.
 * A formal procedure sees others, and gets the display of its own environment. */
ALWAYS_INLINE Cell *global_display_of(const ActiveCall *call, const Cell *environment)
{
    const Procedure *caller = call->node->origin.point->scope->procedure;

    if (call->node->call.site->routine && caller->reach == REACH_DISPLAY)
        return record_part(caller, call->sp, PART_DISPLAY);
    return record_part(call->routine->procedure->enclosing, environment, PART_DISPLAY);
}

void calling_sequence(ActiveCall *call, Cell *environment)
{
    const Node *node = call->node;
    Machine *machine = node->origin.machine;
    const Procedure *callee = call->routine->procedure;
    const StepList *steps = &call->routine->steps.call;
    const RecordStore *store = call->routine->store;
    Linkage linkage;

    frame_open(&linkage.frame, node, call->sp);
    call->registers = (StackTop){linkage.frame.record, linkage.frame.top};
    call->old_top = linkage.frame.top;
    call->holds = machine->registers.holds;
    call->display_changes = machine->registers.display_changes;
    call->name_changes = machine->registers.name_changes;

    /* On a stack the new record starts just above TOP. Its SP is higher if some parts have negative offsets.
     */
    Cell *first = UNLIKELY(machine->store->find_room) ? allocate_record(call, &linkage.frame, environment)
                                                      : call->registers.top + 1;
    Cell *new_sp = first - callee->first;
    linkage.call = call;
    linkage.node = node;
    linkage.sp = call->sp;
    linkage.environment = environment;
    linkage.global_display = global_display_of(call, environment);
    linkage.pending = (PendingCall){
        .procedure = callee, .cells = new_sp, .environment = environment, .registers = &call->registers};
    linkage.frame.call = &linkage.pending;
    linkage.record = store->place_record(machine, callee, new_sp);
    linkage.top = first + callee->length - 1;
    linkage.copy_backs = call->copy_backs;
    ensure_room(&node->origin, call->sp, linkage.top);

    for (size_t i = 0; i < steps->count; i++) {
        take_call_step(&linkage, steps->items[i]);
        HOOK(machine, after_call_step(&linkage, steps->items[i]));
    }
    if (callee->result)
        store->open_result(&node->origin, call->sp, callee, linkage.record);
    HOOK(machine, before_entry(&linkage));
    frame_close(&linkage.frame);

    call->frame = (CallFrame){
        machine->registers.call, linkage.record, linkage.top, callee, machine_depth(machine) + 1, NULL};
    machine->registers.call = &call->frame;
    if (UNLIKELY(machine->one_display))
        one_display_note_call(machine, environment);
    HOOK(machine, after_entry(call));
}

/* A copy-back is the work of the caller, so a fault in it belongs to the caller. */
static NEVER_INLINE void copy_back(ActiveCall *call)
{
    Registers *registers = &call->node->origin.machine->registers;

    registers->call = call->frame.caller;
    for (size_t i = 0; i < call->node->call.site->count; i++)
        binding_copy_back(call->node, call->sp, &call->routine->bindings[i], call->frame.record,
                          call->copy_backs[i]);
    registers->call = &call->frame;
}

/* The other steps need no work: the result stays where it is, and C's own return is the jump back. */
ALWAYS_INLINE void take_return_step(ActiveCall *call, SequenceStep step)
{
    const Procedure *callee = call->routine->procedure;
    Cell *record = call->frame.record;

    if (step.kind == STEP_RESTORE_SP)
        call->registers.record = record[callee->offsets[PART_OLD_SP]].address;
    else if (step.kind == STEP_RESTORE_TOP)
        call->registers.top = call->old_top;
    else if (step.kind == STEP_LOWER_TOP)
        call->registers.top = record + layout_formals_end(callee) - 1;
    else if (step.kind == STEP_RESTORE_DISPLAY)
        one_display_undo(call->node->origin.machine, call->display_changes);
}

const Cell *return_sequence(ActiveCall *call)
{
    Machine *machine = call->node->origin.machine;
    const Procedure *callee = call->routine->procedure;
    const StepList *steps = &call->routine->steps.back;
    const Cell *result = callee->result ? symbol_cell(machine, callee->result, call->frame.record) : NULL;

    if (call->copy_backs)
        copy_back(call);
    HOOK(machine, before_return(call));
    for (size_t i = 0; i < steps->count; i++) {
        take_return_step(call, steps->items[i]);
        HOOK(machine, after_return_step(call, steps->items[i]));
    }
    HOOK(machine, after_return(call));
    machine->registers.call = call->frame.caller;
    machine->registers.results -= result_is_in_register(callee);
    machine->returned_record = call->frame.record;
    holds_release(machine, call->holds);
    pointers_end_from(machine, call->old_top + 1, callee);
    return result;
}

void program_sequence(Machine *machine, const Routine *program)
{
    const Procedure *procedure = program->procedure;
    Cell *record = machine->base, *top = record + procedure->length - 1;

    ensure_room(&(EventOrigin){machine, &program->point, NULL}, record, top);
    for (RecordPart part = 0; part <= PART_TEMPORARIES; part++) {
        if (procedure->offsets[part] != NO_CELL &&
            (part == PART_PARAMETER_COUNT || part == PART_STATE || part_is_link(part)))
            record[procedure->offsets[part]] = (Cell){0};
    }
    machine->program_call.procedure = procedure;
    *machine_block_top(machine, record, procedure->scope->top) = top;
    if (procedure->reach == REACH_DISPLAY)
        record_part(procedure, record, PART_DISPLAY)->address = record;
    if (procedure->reach == REACH_ONE_DISPLAY && !machine->one_display)
        one_display_open(machine);
}
