#include "debug/stepper.h"

#include "machine/activation.h"
#include "machine/marks.h"

void stepper_resume(Stepper *stepper, const Machine *machine, RunPosition at, StepMode mode)
{
    Activation frame = activation_newest(machine, at.point, at.sp);
    const Detour *detour = frame.detours;

    while (detour != frame.older && !(detour->thunk.code && detour->thunk.code->argument))
        detour = detour->outer;
    stepper->mode = mode;
    stepper->record = frame.record;
    stepper->thunk = detour != frame.older ? detour : NULL;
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
        return stop->stmt == stop->point->scope->procedure->body;
    return stop->kind != STOP_BLOCK && stop->kind != STOP_LABEL;
}

static bool pauses_at_statement(Stepper *stepper, const Event *event)
{
    const StopPoint *stop = event->stop;

    if (stepper->client.wants_pause(stepper->client.context))
        stepper->mode = STEP_INTO;
    if (stepper->pending)
        return stop->kind != STOP_BLOCK && stop->kind != STOP_LABEL;
    if (stepper->mode == STEP_CONTINUE || !is_step(stop))
        return false;
    /* A goto can leave a procedure or a thunk, and then there is no return to wait for. */
    if (stepper->mode == STEP_OUT && !stepper->thunk)
        return event->sp < stepper->record;
    return stepper->mode == STEP_INTO || event->sp <= stepper->record;
}

/* The environment in which a call was made. If a thunk or an actual made the call, it is theirs. */
static Cell *caller_of(const Machine *machine, const Cell *record)
{
    const Detour *detour = machine->detour;
    Cell *below = record[CELL_OLD_SP].address;

    if (detour->record != below)
        return below;
    return detour->thunk.code ? detour->thunk.environment : detour->sp;
}

/* The user's entries at this pause run in the caller, so their records overwrite the one that is returning.
 * The caller has not taken the result from it yet. */
static void pause_after_call(Stepper *stepper, const Event *event)
{
    Machine *machine = event->origin->machine;
    const Symbol *result = event->procedure->result;
    Cell *cell = result ? symbol_cell(result, event->sp) : NULL;
    Cell saved = cell ? *cell : (Cell){0};
    bool was_unassigned = cell && is_unassigned(machine, cell);

    pause_run(stepper, (Pause){.reason = PAUSE_AFTER_CALL,
                               .at = {event->sp[CELL_RETURN].point, caller_of(machine, event->sp)}});
    if (cell) {
        *cell = saved;
        mark_unassigned(machine, cell, 1, was_unassigned);
    }
}

static bool follows_return(const Stepper *stepper, const Event *event)
{
    return stepper->mode == STEP_INTO || (stepper->mode != STEP_CONTINUE && event->sp == stepper->record);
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
        stepper->record = event->sp[CELL_OLD_SP].address;
}

static void notice_thunk_end(Stepper *stepper, const Event *event)
{
    Machine *machine = event->origin->machine;
    const Detour *detour = machine->detour;

    if (stepper->mode == STEP_CONTINUE || (stepper->mode != STEP_INTO && detour != stepper->thunk))
        return;
    stepper->client.result(stepper->client.context, event);
    stepper->thunk = NULL;
    if (stepper->mode != STEP_OUT)
        return;
    /* The user sees the stack as it will be once the thunk is gone. */
    machine->detour = detour->outer;
    pause_run(stepper, (Pause){.reason = PAUSE_AFTER_THUNK, .at = {event->origin->point, event->sp}});
    machine->detour = detour;
}

static void notice(Observer *observer, const Event *event)
{
    Stepper *stepper = (Stepper *)observer;

    if (stepper->is_detached)
        return;

    const Breakpoint *reached = breakpoints_reached(&stepper->breakpoints, event);
    if (reached)
        stepper->pending = reached->number;
    if (event->kind == EVENT_STOP) {
        if ((reached && reached->location.kind == LOCATION_LINE) || pauses_at_statement(stepper, event))
            pause_at_event(stepper, event);
    } else if (event->kind == EVENT_CALL) {
        /* An empty body has no statement to wait for. */
        if (reached && event->procedure->body->kind == CHECKED_DUMMY)
            pause_at_event(stepper, event);
    } else if (event->kind == EVENT_RETURN) {
        notice_return(stepper, event, reached != NULL);
    } else if (event->kind == EVENT_THUNK && stepper->mode == STEP_INTO) {
        pause_run(stepper, (Pause){.reason = PAUSE_IN_THUNK,
                                   .at = {event->thunk.code->point, event->thunk.environment},
                                   .formal = event->symbol});
    } else if (event->kind == EVENT_THUNK_END) {
        notice_thunk_end(stepper, event);
    }
}

void stepper_init(Stepper *stepper, Memory *memory, StepperClient client)
{
    *stepper = (Stepper){.observer.notice = notice, .client = client, .breakpoints.arena.memory = memory};
}

bool stepper_may_pause(const Stepper *stepper)
{
    return stepper->mode != STEP_CONTINUE || stepper->breakpoints.list.count;
}

void stepper_end_run(Stepper *stepper)
{
    stepper->pending = 0;
    stepper->is_detached = false;
    breakpoints_restart(&stepper->breakpoints);
}
