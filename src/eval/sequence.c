#include "eval/sequence.h"

#include <string.h>

#include "eval/binding.h"
#include "eval/thunks.h"
#include "machine/heap/holds.h"
#include "machine/heap/object.h"
#include "machine/marks.h"
#include "machine/one_display.h"
#include "machine/record.h"

static NEVER_INLINE void tell_step(const EventOrigin *origin, Cell *sp, const Procedure *callee,
                                   const Symbol *formal, SequenceStep step)
{
    machine_tell(&(Event){.kind = EVENT_STEP,
                          .origin = origin,
                          .sp = sp,
                          .procedure = callee,
                          .symbol = formal,
                          .step = &step});
}

/* Reports a step that is taken before the callee's record is complete. */
ALWAYS_INLINE void tell_pending(Linkage *linkage, const Symbol *formal, SequenceStep step)
{
    if (LIKELY(!linkage->node->origin.machine->tells_steps))
        return;
    if (step.count && step.part != PART_FORMALS)
        linkage->pending.parts_filled |= 1U << step.part;
    tell_step(&linkage->node->origin, linkage->sp, linkage->pending.procedure, formal, step);
}

/* Writes one cell, if the record has that part. */
ALWAYS_INLINE void store_part(Linkage *linkage, bool by_callee, RecordPart part, Cell value)
{
    Cell *cell = record_part(linkage->pending.procedure, linkage->record, part);

    if (!cell)
        return;
    *cell = value;
    tell_pending(linkage, NULL, (SequenceStep){STEP_STORE, by_callee, part, cell, NULL, 1});
}

/* From left to right. A call that a later actual makes must go above the formals that are already filled. */
ALWAYS_INLINE void pass_actuals(Linkage *linkage, const Routine *routine)
{
    Machine *machine = linkage->node->origin.machine;
    const CallSite *site = linkage->node->call.site;
    const Cell *fixed_top = linkage->top;

    for (size_t i = 0; i < site->count; i++) {
        const Binding *binding = &routine->bindings[i];
        Cell *cells = linkage->pending.cells + binding->offset;

        if (machine->is_probed)
            mark_unassigned(machine, cells, binding->cells, false);
        binding->bind(linkage, binding, site->actuals[i], cells);
        if (UNLIKELY(machine->heap.cells))
            hold_formal(machine, &routine->procedure->formals.items[i], linkage->pending.cells);
        linkage->pending.formals_filled++;
        if (linkage->top == fixed_top)
            linkage->frame.top = cells + binding->cells - 1;
        tell_pending(linkage, binding->formal,
                     (SequenceStep){STEP_STORE, false, PART_FORMALS, linkage->record + binding->offset, cells,
                                    binding->cells});
    }
    linkage->frame.top = linkage->top;
}

static _Noreturn void fault_recursion(const Linkage *linkage)
{
    const Procedure *procedure = linkage->pending.procedure;
    Diag *message = fault_message(
        &linkage->node->origin,
        "'%s' is called while it is active. Under static storage it has only one record, so the "
        "return address of the earlier call would be lost; --storage=stack can run it",
        procedure->name);

    diag_note(message, record_return_point(procedure, linkage->record)->span,
              "the earlier call of '%s' is here", procedure->name);
    fault_throw(&linkage->node->origin, linkage->sp, message, OUTCOME_FAULT);
}

/* Under static storage, the formals now go from where they were gathered into the procedure's one record. */
static NEVER_INLINE void move_to_static_record(const Linkage *linkage, const Routine *routine)
{
    Machine *machine = linkage->node->origin.machine;

    if (machine_is_active(machine, routine->procedure))
        fault_recursion(linkage);
    for (size_t i = 0; i < routine->procedure->formals.count; i++) {
        for (size_t j = 0; j < routine->bindings[i].cells; j++) {
            const Cell *gathered = linkage->pending.cells + routine->bindings[i].offset + j;
            Cell *cell = linkage->record + routine->bindings[i].offset + j;

            *cell = *gathered;
            mark_unassigned(machine, cell, 1, is_unassigned(machine, gathered));
        }
    }
}

ALWAYS_INLINE void link_to_caller(Linkage *linkage, StackTop below, Cell *environment,
                                  SearchLink *search_link)
{
    const Procedure *procedure = linkage->pending.procedure;

    store_part(linkage, false, PART_PARAMETER_COUNT, (Cell){.integer = (int64_t)procedure->formals.count});
    store_part(linkage, false, PART_OLD_SP, (Cell){.address = below.record});
    store_part(linkage, false, PART_OLD_TOP, (Cell){.address = below.top});
    store_part(linkage, false, PART_ACCESS, (Cell){.address = environment});
    store_part(linkage, false, PART_GLOBAL_DISPLAY,
               (Cell){.address = record_part(procedure->enclosing, environment, PART_DISPLAY)});
    store_part(linkage, false, PART_SEARCH_LINK, (Cell){.link = search_link});
    store_part(linkage, false, PART_RETURN, (Cell){.point = linkage->node->origin.point});
}

/* The display of the declaring procedure, and then this record. */
ALWAYS_INLINE void make_display(Linkage *linkage, Cell *display, const Cell *environment)
{
    const Procedure *procedure = linkage->pending.procedure;
    const Cell *source = record_part(procedure->enclosing, environment, PART_DISPLAY);

    /* Volatile keeps the compiler from calling memcpy for what is nearly always one or two cells. */
    for (size_t i = 0; i < procedure->level; i++)
        ((volatile Cell *)display)[i].address = source[i].address;
    display[procedure->level].address = linkage->record;
    tell_pending(linkage, NULL,
                 (SequenceStep){STEP_COPY_DISPLAY, true, PART_DISPLAY, display, source, procedure->level});
    tell_pending(linkage, NULL,
                 (SequenceStep){STEP_STORE, true, PART_DISPLAY, display + procedure->level, NULL, 1});
}

static NEVER_INLINE void enter_one_display(Linkage *linkage, Cell *environment)
{
    Machine *machine = linkage->node->origin.machine;
    size_t level = linkage->pending.procedure->level;
    const OneDisplay *display = machine->one_display;

    /* After a direct call the lower entries are right already. After a call through a formal they may not be.
     */
    one_display_set_up(machine, level - 1, environment);
    store_part(linkage, true, PART_SAVED_DISPLAY,
               (Cell){.address = level < display->entries.count ? display->entries.items[level] : NULL});
    one_display_set(machine, level, linkage->record);
    tell_pending(linkage, NULL,
                 (SequenceStep){.kind = STEP_SET_DISPLAY, .by_callee = true, .cell = linkage->record});
}

ALWAYS_INLINE void enter_callee(Linkage *linkage, Cell *environment)
{
    const Procedure *procedure = linkage->pending.procedure;

    if (procedure->reach == REACH_FIXED)
        return;
    tell_pending(linkage, NULL,
                 (SequenceStep){.kind = STEP_SET_SP, .by_callee = true, .cell = linkage->record});
    if (procedure->offsets[PART_TOP] == NO_CELL)
        tell_pending(linkage, NULL,
                     (SequenceStep){.kind = STEP_SET_TOP, .by_callee = true, .cell = linkage->top});
    store_part(linkage, true, PART_TOP, (Cell){.address = linkage->top});
    if (procedure->reach == REACH_DISPLAY)
        make_display(linkage, record_part(procedure, linkage->record, PART_DISPLAY), environment);
    if (procedure->reach == REACH_ONE_DISPLAY)
        enter_one_display(linkage, environment);
    if (procedure->result) {
        linkage->record[procedure->result->offset].integer = 0;
        mark_unassigned(linkage->node->origin.machine, linkage->record + procedure->result->offset, 1, true);
    }
}

/* The formals have taken their holds already. */
static NEVER_INLINE void hold_for_call(const ActiveCall *call, const Linkage *linkage)
{
    Machine *machine = call->node->origin.machine;
    const Procedure *procedure = call->routine->procedure;
    const Symbol *result = procedure->result;

    if (procedure->reach == REACH_FIXED)
        holds_follow_cells(machine, call->holds, linkage->pending.cells, linkage->record,
                           (size_t)procedure->length);
    else if (machine->heap.counts_references && result && result->type == TYPE_REFERENCE)
        hold_cells(machine, HOLD_COUNTED, linkage->record + result->offset, 1);
    if (procedure->has_this) {
        Reference object = linkage->record[procedure->formals.items[0]->offset].integer;

        /* A later actual may have disposed of it. */
        object_use(&(EventOrigin){machine, call->node->call.site->actuals[0]->point, NULL}, call->sp, object);
        hold_forbid_dispose(machine, hold_reference(machine, object));
    }
}

static NEVER_INLINE void tell_call(EventKind kind, const ActiveCall *call)
{
    EventOrigin inside = {call->node->origin.machine, &call->routine->point, NULL};

    machine_tell(&(Event){.kind = kind,
                          .origin = &inside,
                          .sp = call->frame.record,
                          .procedure = call->routine->procedure,
                          .actuals = call->node->call.site->actuals});
}

void calling_sequence(ActiveCall *call, Cell *environment)
{
    const Node *node = call->node;
    Machine *machine = node->origin.machine;
    const Procedure *procedure = call->routine->procedure;
    Linkage linkage;

    frame_open(&linkage.frame, node, call->sp);

    StackTop below = {linkage.frame.record, linkage.frame.top};
    linkage.node = node;
    linkage.sp = call->sp;
    linkage.pending = (PendingCall){.procedure = procedure, .cells = below.top + 1};
    linkage.frame.call = &linkage.pending;
    linkage.record = procedure->reach == REACH_FIXED ? machine->base + procedure->address : below.top + 1;
    linkage.top = below.top + procedure->length;
    linkage.copy_backs = call->copy_backs;
    ensure_room(&node->origin, call->sp, linkage.top);

    call->holds = machine->registers.holds;
    pass_actuals(&linkage, call->routine);
    if (procedure->reach == REACH_FIXED)
        move_to_static_record(&linkage, call->routine);
    link_to_caller(&linkage, below, environment, call->search_link);
    call->display_changes = machine->registers.display_changes;
    enter_callee(&linkage, environment);
    if (UNLIKELY(machine->heap.cells))
        hold_for_call(call, &linkage);
    frame_close(&linkage.frame);

    call->frame = (CallFrame){machine->registers.call, linkage.record, linkage.top, procedure,
                              machine_depth(machine) + 1};
    machine->registers.call = &call->frame;
    if (UNLIKELY(machine->one_display))
        one_display_note_call(machine, environment);
    if (machine->is_probed)
        tell_call(EVENT_CALL, call);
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

static NEVER_INLINE void tell_return_step(const ActiveCall *call, StepKind kind, RecordPart part,
                                          const Cell *value)
{
    const Procedure *procedure = call->routine->procedure;
    EventOrigin inside = {call->node->origin.machine, &call->routine->point, NULL};

    if (inside.machine->tells_steps)
        tell_step(
            &inside, call->frame.record, procedure, NULL,
            (SequenceStep){kind, true, part, value, record_part(procedure, call->frame.record, part), 0});
}

static NEVER_INLINE void leave_one_display(const ActiveCall *call)
{
    Machine *machine = call->node->origin.machine;
    const Procedure *procedure = call->routine->procedure;
    Cell *saved = record_part(procedure, call->frame.record, PART_SAVED_DISPLAY)->address;

    machine->one_display->entries.items[procedure->level] = saved;
    tell_return_step(call, STEP_RESTORE_DISPLAY, PART_SAVED_DISPLAY, saved);
    one_display_undo(machine, call->display_changes);
}

void return_sequence(ActiveCall *call)
{
    Machine *machine = call->node->origin.machine;
    const Procedure *procedure = call->routine->procedure;

    if (call->copy_backs)
        copy_back(call);
    if (machine->is_probed)
        tell_call(EVENT_RETURN, call);
    if (procedure->reach == REACH_ONE_DISPLAY)
        leave_one_display(call);
    /* The caller's CallFrame holds its SP and its TOP, so one assignment below restores both. */
    if (UNLIKELY(machine->tells_steps)) {
        if (procedure->reach != REACH_FIXED) {
            tell_return_step(call, STEP_RESTORE_TOP, PART_OLD_TOP, call->frame.record - 1);
            tell_return_step(call, STEP_RESTORE_SP, PART_OLD_SP, call->frame.caller->record);
        }
        tell_return_step(call, STEP_JUMP_BACK, PART_RETURN, NULL);
    }
    machine->registers.call = call->frame.caller;
    holds_release(machine, call->holds);
}

void program_sequence(Machine *machine, const Routine *program)
{
    const Procedure *procedure = program->procedure;
    Cell *record = machine->base, *top = record + procedure->length - 1;

    ensure_room(&(EventOrigin){machine, &program->point, NULL}, record, top);
    for (RecordPart part = 0; part <= PART_TEMPORARIES; part++) {
        if (procedure->offsets[part] != NO_CELL && (part == PART_PARAMETER_COUNT || part_is_link(part)))
            record[procedure->offsets[part]] = (Cell){0};
    }
    machine->program_call.procedure = procedure;
    *machine_block_top(machine, record, procedure->scope->top) = top;
    if (procedure->reach == REACH_DISPLAY)
        record_part(procedure, record, PART_DISPLAY)->address = record;
    if (procedure->reach == REACH_ONE_DISPLAY && !machine->one_display)
        one_display_open(machine);
}
