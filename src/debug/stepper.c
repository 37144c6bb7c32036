#include "debug/stepper.h"

#include <string.h>

#include "machine/call_chain.h"
#include "machine/marks.h"

/* Some schemes give a block its own record. For the user, the block is still part of its procedure. */
static size_t procedure_depth(const CallFrame *call)
{
    while (call->procedure && call->procedure->is_block)
        call = call->caller;
    return call->depth;
}

void stepper_resume(Stepper *stepper, const Machine *machine, RunPosition at, size_t frame, StepMode mode)
{
    ChainEntry entry = call_chain_first(machine, at.point, at.sp);
    const CallFrame *call = machine->registers.call;

    for (; frame > 0; frame--) {
        call = entry.thunk_frame ? call : call->caller;
        call_chain_next(&entry);
    }
    /* The stepper does not follow the elements of a switch. */
    while (entry.thunk_frame && !entry.thunk_frame->thunk.code->argument)
        call_chain_next(&entry);
    stepper->mode = mode;
    stepper->depth = procedure_depth(call);
    stepper->thunk = entry.thunk_frame;
    breakpoints_refresh(&stepper->breakpoints);
}

static void pause_run(Stepper *stepper, Pause pause)
{
    stepper->pending = 0;
    stepper->client.pause(stepper->client.context, &pause);
}

static void pause_at_event(Stepper *stepper, const Event *event)
{
    pause_run(stepper, (Pause){.reason = stepper->pending ? PAUSE_AT_BREAKPOINT : PAUSE_AT_STATEMENT,
                               .at = {event->origin->point, event->sp},
                               .breakpoint = stepper->pending});
}

/* Stepping skips labels, and the begin and end of inner blocks, because nothing happens there. */
static bool is_step(const StopPoint *stop)
{
    if (stop->kind == STOP_END)
        return stop->stmt == procedure_as_written(stop->point->scope->procedure)->body;
    return stop->kind != STOP_BLOCK && stop->kind != STOP_LABEL;
}

static bool pauses_at_statement(Stepper *stepper, const Event *event)
{
    const StopPoint *stop = event->stop;
    size_t depth = procedure_depth(event->origin->machine->registers.call);

    if (stepper->client.wants_pause(stepper->client.context))
        stepper->mode = STEP_INTO;
    if (stepper->pending)
        return stop->kind != STOP_BLOCK && stop->kind != STOP_LABEL;
    if (stepper->mode == STEP_CONTINUE || !is_step(stop))
        return false;
    /* A goto can leave a procedure or a thunk, and then there is no return to wait for. */
    if (stepper->mode == STEP_OUT && !stepper->thunk)
        return depth < stepper->depth;
    return stepper->mode == STEP_INTO || depth <= stepper->depth;
}

/* The user sees the stack as it will be after the return. So an entry that the user types at this pause may
 * overwrite the returning record, which the return still needs. A copy protects it. */
static void pause_after_call(Stepper *stepper, const Event *event)
{
    Machine *machine = event->origin->machine;
    CallFrame *call = machine->registers.call;
    bool has_cells = !event->procedure->model; /* in a memory of bytes, an entry overwrites nothing */
    const Symbol *result = has_cells ? event->procedure->result : NULL;
    bool was_unassigned = result && is_unassigned(machine, symbol_cell(machine, result, event->sp));
    size_t size = has_cells ? (size_t)event->procedure->length * sizeof(Cell) : 0;
    Cell *first = event->sp + (has_cells ? event->procedure->first : 0);
    const char *copy = arena_copy(&stepper->scratch, (const char *)first, size);
    ChainEntry caller = call_chain_first(machine, event->origin->point, event->sp);

    if (!call_chain_next(&caller))
        return;
    machine->registers.call = call->caller;
    pause_run(stepper, (Pause){.reason = PAUSE_AFTER_CALL, .at = {caller.point, caller.sp}});
    machine->registers.call = call;
    memcpy(first, copy, size);
    arena_clear(&stepper->scratch);
    if (result)
        mark_unassigned(machine, symbol_cell(machine, result, event->sp), 1, was_unassigned);
}

static bool follows_return(const Stepper *stepper, const Event *event)
{
    return stepper->mode == STEP_INTO ||
           (stepper->mode != STEP_CONTINUE && machine_depth(event->origin->machine) == stepper->depth);
}

static void notice_return(Stepper *stepper, const Event *event, bool is_breakpoint)
{
    if (is_breakpoint || follows_return(stepper, event))
        stepper->client.result(stepper->client.context, event);
    if (is_breakpoint)
        pause_at_event(stepper, event);
    if (stepper->is_detached || !follows_return(stepper, event))
        return;
    if (stepper->mode == STEP_OUT)
        pause_after_call(stepper, event);
    else
        stepper->depth = procedure_depth(event->origin->machine->registers.call->caller);
}

static void notice_thunk_end(Stepper *stepper, const Event *event)
{
    Machine *machine = event->origin->machine;
    const AuxFrame *frame = machine->registers.aux_frame;

    if (stepper->mode == STEP_CONTINUE || (stepper->mode != STEP_INTO && frame != stepper->thunk))
        return;
    stepper->client.result(stepper->client.context, event);
    stepper->thunk = NULL;
    if (stepper->mode != STEP_OUT)
        return;
    /* The user sees the stack as it will be once the thunk is gone. */
    machine->registers.aux_frame = frame->outer;
    pause_run(stepper, (Pause){.reason = PAUSE_AFTER_THUNK, .at = {event->origin->point, event->sp}});
    machine->registers.aux_frame = frame;
}

static void notice(Observer *observer, const Event *event)
{
    Stepper *stepper = (Stepper *)observer;

    if (stepper->is_detached)
        return;

    const Breakpoint *reached = breakpoints_reached(&stepper->breakpoints, event);
    if (reached)
        stepper->pending = reached->number;

    /* At a pause the user may delete breakpoints, so `reached` is not read after this. */
    bool is_at_line = reached && reached->location.kind == LOCATION_LINE;
    size_t watchpoint = breakpoints_watch(&stepper->breakpoints, event);
    if (watchpoint)
        pause_run(stepper, (Pause){PAUSE_AT_WATCHPOINT, {event->origin->point, event->sp}, watchpoint, NULL});
    if (stepper->is_detached)
        return;
    if (event->kind == EVENT_STOP) {
        if (!watchpoint && (is_at_line || pauses_at_statement(stepper, event)))
            pause_at_event(stepper, event);
    } else if (event->kind == EVENT_CALL) {
        /* An empty body has no statement to wait for. */
        if (reached && event->procedure->body->kind == CHECKED_DUMMY)
            pause_at_event(stepper, event);
    } else if (event->kind == EVENT_RETURN && !event->procedure->is_block) {
        notice_return(stepper, event, reached && !watchpoint);
    } else if (event->kind == EVENT_THUNK && stepper->mode == STEP_INTO) {
        pause_run(stepper, (Pause){.reason = PAUSE_IN_THUNK,
                                   .at = {event->thunk.code->point, event->thunk.environment},
                                   .formal = event->symbol});
    } else if (event->kind == EVENT_THUNK_END) {
        notice_thunk_end(stepper, event);
    } else if (event->kind == EVENT_STEP && stepper->mode == STEP_INTO) {
        /* There is no pause here, because an entry cannot run while a record is half made. */
        stepper->client.result(stepper->client.context, event);
    }
}

void stepper_init(Stepper *stepper, Memory *memory, StepperClient client)
{
    *stepper = (Stepper){.observer.notice = notice,
                         .client = client,
                         .scratch.memory = memory,
                         .breakpoints = {.client = client.breakpoints, .arena.memory = memory}};
}

bool stepper_may_pause(const Stepper *stepper)
{
    return stepper->mode != STEP_CONTINUE || stepper->breakpoints.list.count;
}

void stepper_end_run(Stepper *stepper, const Cell *top)
{
    stepper->pending = 0;
    stepper->is_detached = false;
    arena_clear(&stepper->scratch);
    breakpoints_end_run(&stepper->breakpoints, top);
}
