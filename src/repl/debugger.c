#include "repl/debugger.h"

#include <unistd.h>

#include "cli/console.h"
#include "machine/activation.h"
#include "machine/marks.h"
#include "repl/backtrace.h"
#include "repl/prompt.h"
#include "repl/questions.h"

static Machine *machine_of(const Debugger *debugger)
{
    return &debugger->repl->session->machine;
}

static void set_pace(Debugger *debugger, Pace pace, const ProgramPoint *point, Cell *sp)
{
    Activation frame = activation_newest(machine_of(debugger), point, sp);
    const Detour *detour = frame.detours;

    while (detour != frame.older && !(detour->thunk.code && detour->thunk.code->argument))
        detour = detour->outer;
    debugger->pace = pace;
    debugger->record = frame.record;
    debugger->thunk = detour != frame.older ? detour : NULL;
}

void debugger_resume(Debugger *debugger, Pace pace)
{
    set_pace(debugger, pace, debugger->stop->point, debugger->stop->sp);
    debugger->resumes = true;
    debugger->repeats = pace == PACE_STEP || pace == PACE_NEXT ? pace : PACE_CONTINUE;
}

static void take_commands(Debugger *debugger)
{
    Repl *repl = debugger->repl;
    Lines *lines = &repl->keyboard.lines;
    bool is_terminal = repl->keyboard.is_terminal;

    for (debugger->resumes = false; !debugger->resumes;) {
        LineStatus status = repl->is_leaving ? LINE_NONE : lines_take(lines, "debug> ");

        if (status == LINE_NONE && !is_terminal && !repl->is_leaving) {
            debugger->is_detached = true;
            return;
        }
        if (status == LINE_NONE) {
            debugger->has_abandoned = !debugger->is_at_fault;
            return;
        }
        if (status == LINE_CANCELLED && !is_terminal) {
            repl->is_leaving = true;
            debugger->is_detached = true;
            session_interrupt(repl->session);
            return;
        }
        if (status == LINE_CANCELLED)
            continue;
        if (trimmed(lines->line).length)
            repl_take(repl, lines);
        else if (is_terminal && !debugger->is_at_fault && debugger->repeats != PACE_CONTINUE)
            debugger_resume(debugger, debugger->repeats);
    }
}

/* One event, and the words for it. */
typedef struct Occasion Occasion;
typedef void Reaction(Occasion *occasion);

struct Occasion {
    Debugger *debugger;
    const Event *event;
    Reaction *reaction;
    Arena arena;
    Text report;
};

static void halt(Occasion *occasion, const ProgramPoint *point, Cell *sp, const char *reason)
{
    Debugger *debugger = occasion->debugger;
    Repl *repl = debugger->repl;
    Halt stop = {point, sp};

    if (reason)
        backtrace_place(&occasion->report, point, reason,
                        repl->session->settings.colour && isatty(STDOUT_FILENO));
    console_say(text_chars(&occasion->report));
    text_truncate(&occasion->report, 0);
    debugger->stop = &stop;
    debugger->has_stopped = true;
    take_commands(debugger);
    debugger->stop = NULL;
    debugger->due = 0;
    machine_of(debugger)->channels.is_mid_line = console_is_mid_line();
    /* Once the debugger has been in a run, Ctrl-C brings it back. */
    console_hold_interrupts(repl->keyboard.is_terminal);
}

static const char *procedure_at(Arena *arena, const ProgramPoint *point)
{
    const Procedure *procedure = point->scope->procedure;

    return procedure->level ? arena_format(arena, " in %s", procedure->name) : "";
}

static void halt_at_stop(Occasion *occasion)
{
    const Event *event = occasion->event;
    Arena *arena = &occasion->arena;
    size_t due = occasion->debugger->due;
    const char *why = due ? arena_format(arena, "breakpoint %zu", due) : "stopped";

    halt(occasion, event->origin->point, event->sp,
         arena_format(arena, "%s%s", why, procedure_at(arena, event->origin->point)));
}

static void halt_at_thunk(Occasion *occasion)
{
    const Event *event = occasion->event;

    halt(occasion, event->thunk.code->point, event->thunk.environment,
         arena_format(&occasion->arena, "stopped in the thunk for %s", event->symbol->name->text));
}

/* The environment in which a call was made: that of a thunk or an actual, if one is being evaluated. */
static Cell *caller_of(const Machine *machine, const Cell *record)
{
    const Detour *detour = machine->detour;
    Cell *below = record[CELL_OLD_SP].address;

    if (detour->record != below)
        return below;
    return detour->thunk.code ? detour->thunk.environment : detour->sp;
}

static void tell_return(Occasion *occasion)
{
    const Event *event = occasion->event;
    Debugger *debugger = occasion->debugger;
    const Symbol *result = event->procedure->result;
    const ProgramPoint *point = event->sp[CELL_RETURN].point;
    Cell *sp = caller_of(machine_of(debugger), event->sp);
    Cell *cell = result ? &event->sp[result->offset] : NULL;

    text_format(&occasion->report, "%s returns", event->procedure->name);
    if (cell)
        text_format(&occasion->report, " %s",
                    is_unassigned(machine_of(debugger), cell)
                        ? "?"
                        : value_text(&occasion->arena, result->type, *cell));
    text_add(&occasion->report, "\n");
    if (debugger->pace != PACE_FINISH) {
        debugger->record = event->sp[CELL_OLD_SP].address;
        return;
    }

    /* What is typed in the caller runs where this record lies, and the result has yet to be taken. */
    Cell saved = cell ? *cell : (Cell){0};
    bool was_unassigned = cell && is_unassigned(machine_of(debugger), cell);

    halt(occasion, point, sp,
         arena_format(&occasion->arena, "stopped after the call%s", procedure_at(&occasion->arena, point)));
    if (cell) {
        *cell = saved;
        mark_unassigned(machine_of(debugger), cell, 1, was_unassigned);
    }
}

static void tell_thunk_end(Occasion *occasion)
{
    const Event *event = occasion->event;
    Debugger *debugger = occasion->debugger;
    Machine *machine = machine_of(debugger);
    const Detour *detour = machine->detour;
    const char *formal = event->symbol->name->text;
    bool has_value = event->value.type >= TYPE_INTEGER && event->value.type <= TYPE_BOOLEAN;

    if (has_value)
        text_format(&occasion->report, "the thunk for %s gives %s\n", formal,
                    event->cell && is_unassigned(machine, event->cell)
                        ? "?"
                        : value_text(&occasion->arena, event->value.type, event->value.cell));
    else if (event->cell)
        text_format(&occasion->report, "the thunk for %s gives the address %lld\n", formal,
                    (long long)machine_address(machine, event->cell));
    debugger->thunk = NULL;
    if (debugger->pace != PACE_FINISH)
        return;
    machine->detour = detour->outer;
    halt(occasion, event->origin->point, event->sp,
         arena_format(&occasion->arena, "stopped after the thunk%s",
                      procedure_at(&occasion->arena, event->origin->point)));
    machine->detour = detour;
}

static void keep_fault(Occasion *occasion)
{
    const Event *event = occasion->event;
    Debugger *debugger = occasion->debugger;
    Repl *repl = debugger->repl;
    Text *text = &occasion->report;
    Vantage vantage = {repl, event->origin->point, event->sp, "", text};

    debugger_forget_fault(debugger);
    ask_where(&vantage);
    debugger->fault_where = arena_copy(&debugger->arena, text->bytes, text->length);
    text_truncate(text, 0);
    ask_stack(&vantage);
    debugger->fault_stack = arena_copy(&debugger->arena, text->bytes, text->length);
    text_truncate(text, 0);
    if (!debugger->stops_at_fault || debugger->is_detached || machine_of(debugger)->is_interrupted)
        return;
    session_send_messages(repl->session);
    text_format(text, "stopped at the fault, with the stack as it was; %s ends the run\n",
                debugger->is_whole_program ? ":quit" : ":continue");
    debugger->is_at_fault = true;
    halt(occasion, event->origin->point, event->sp, NULL);
    debugger->is_at_fault = false;
}

/* The begin and end of inner blocks, and labels, would only be more keys to press. */
static bool is_worth_a_step(const StopPoint *stop)
{
    if (stop->kind == STOP_END)
        return stop->stmt == stop->point->scope->procedure->body;
    return stop->kind != STOP_BLOCK && stop->kind != STOP_LABEL;
}

static bool halts_at(Debugger *debugger, const Event *event)
{
    const StopPoint *stop = event->stop;
    size_t at_line = breakpoints_pass_line(&debugger->breakpoints, stop);
    size_t at_label =
        stop->label ? breakpoints_pass_name(&debugger->breakpoints, stop->label->name->text) : 0;

    if (at_line || at_label)
        debugger->due = at_line ? at_line : at_label;
    if (debugger->has_stopped && debugger->repl->keyboard.is_terminal && console_take_interrupt())
        debugger->pace = PACE_STEP;
    if (at_line)
        return true;
    if (debugger->due)
        return stop->kind != STOP_BLOCK && stop->kind != STOP_LABEL;
    if (debugger->pace == PACE_CONTINUE || !is_worth_a_step(stop))
        return false;
    /* A jump can end a procedure or a thunk without a return. */
    if (debugger->pace == PACE_FINISH && !debugger->thunk)
        return event->sp < debugger->record;
    return debugger->pace == PACE_STEP || event->sp <= debugger->record;
}

static Reaction *reaction_to(Debugger *debugger, const Event *event)
{
    bool steps = debugger->pace == PACE_STEP, follows = debugger->pace != PACE_CONTINUE;

    if (event->kind == EVENT_FAULT)
        return keep_fault;
    if (debugger->is_detached)
        return NULL;
    if (event->kind == EVENT_STOP)
        return halts_at(debugger, event) ? halt_at_stop : NULL;
    if (event->kind == EVENT_CALL) {
        size_t number = breakpoints_pass_name(&debugger->breakpoints, event->procedure->name);

        debugger->due = number ? number : debugger->due;
        return number && event->procedure->body->kind == CHECKED_DUMMY ? halt_at_stop : NULL;
    }
    if (event->kind == EVENT_RETURN)
        return steps || (follows && event->sp == debugger->record) ? tell_return : NULL;
    if (event->kind == EVENT_THUNK)
        return steps ? halt_at_thunk : NULL;
    if (event->kind == EVENT_THUNK_END)
        return steps || (follows && machine_of(debugger)->detour == debugger->thunk) ? tell_thunk_end : NULL;
    return NULL;
}

static void react(void *context)
{
    Occasion *occasion = context;

    occasion->reaction(occasion);
    if (occasion->report.length)
        console_say(text_chars(&occasion->report));
}

static NEVER_INLINE void react_to(Debugger *debugger, const Event *event, Reaction *reaction)
{
    Repl *repl = debugger->repl;
    Occasion occasion = {debugger, event, reaction, {.memory = repl->memory}, {.arena = &occasion.arena}};

    repl_guard(repl, react, &occasion);
    arena_clear(&occasion.arena);
    if (debugger->has_abandoned)
        failure_throw(&repl->session->memory, OUTCOME_INTERRUPTED);
}

static void notice(Observer *observer, const Event *event)
{
    Debugger *debugger = (Debugger *)observer;
    Reaction *reaction = reaction_to(debugger, event);

    if (reaction)
        react_to(debugger, event, reaction);
}

void debugger_reset(Debugger *debugger, Repl *repl)
{
    Arena empty = {.memory = repl->memory};

    arena_clear(&debugger->arena);
    arena_clear(&debugger->breakpoints.arena);
    *debugger =
        (Debugger){.observer.notice = notice, .repl = repl, .arena = empty, .breakpoints.arena = empty};
}

bool debugger_needs_probes(const Debugger *debugger)
{
    return debugger->pace != PACE_CONTINUE || debugger->breakpoints.list.count;
}

void debugger_arm(Debugger *debugger)
{
    debugger->pace = PACE_STEP;
}

Outcome debugger_end_run(Debugger *debugger, Outcome outcome)
{
    bool has_stopped = debugger->has_stopped, has_abandoned = debugger->has_abandoned;

    console_hold_interrupts(false);
    if (has_stopped)
        debugger->pace = PACE_CONTINUE;
    debugger->compiled = NULL;
    debugger->stop = NULL;
    debugger->due = 0;
    debugger->has_stopped = debugger->has_abandoned = debugger->is_detached = false;
    breakpoints_restart(&debugger->breakpoints);
    return has_abandoned ? OUTCOME_STOPPED : outcome;
}

void debugger_forget_fault(Debugger *debugger)
{
    arena_clear(&debugger->arena);
    debugger->fault_where = debugger->fault_stack = NULL;
}
