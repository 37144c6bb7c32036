/* The prompt "debug>". It takes entries and commands while a run stands still, at a pause or at a fault. */
#include "debug/backtrace.h"
#include "debug/report.h"
#include "repl/state.h"
#include "view/stack/stack_text.h"
#include "view/trace/narration.h"

void repl_resume(Repl *repl, StepMode mode)
{
    stepper_resume(&repl->stepper, &repl->session->machine, *repl->run.stop, repl->run.frame, mode);
    repl->run.resumes = true;
    repl->repeated_step = mode == STEP_INTO || mode == STEP_OVER ? mode : STEP_CONTINUE;
}

/* At a terminal, Ctrl-D abandons the run. If piped commands end, the run goes on without the debugger. */
static void end_of_commands(Repl *repl)
{
    if (repl->host.is_interactive || repl->is_leaving)
        repl->run.is_abandoned = !repl->run.is_at_fault;
    else
        repl->stepper.is_detached = true;
}

/* The time that the user takes does not count against --max-time. */
static LineStatus wait_for_user(Repl *repl, Lines *lines)
{
    repl->session->machine.is_paused = true;

    LineStatus status = lines_take(lines, "debug> ");
    repl->session->machine.is_paused = false;
    return status;
}

static void take_commands(Repl *repl)
{
    Lines *lines = &repl->input.lines;
    bool is_interactive = repl->host.is_interactive;

    for (repl->run.resumes = false; !repl->run.resumes;) {
        LineStatus status = repl->is_leaving ? LINE_NONE : wait_for_user(repl, lines);

        if (status == LINE_NONE) {
            end_of_commands(repl);
            return;
        }
        if (status == LINE_CANCELLED && !is_interactive) {
            repl->is_leaving = repl->stepper.is_detached = true;
            session_interrupt(repl->session);
            return;
        }
        if (status == LINE_CANCELLED)
            continue;
        if (trimmed(lines->line).length)
            repl_take(repl, lines);
        else if (is_interactive && !repl->run.is_at_fault && repl->repeated_step != STEP_CONTINUE)
            repl_resume(repl, repl->repeated_step);
    }
}

static void stop_at(Repl *repl, RunPosition at)
{
    repl->run.stop = &at;
    repl->run.chosen = at;
    repl->run.frame = 0;
    repl->run.has_stopped = true;
    text_truncate(&repl->listed, 0);
    repl_let_interrupt(repl, false);
    take_commands(repl);
    repl->run.stop = NULL;
    repl->session->machine.channels.is_mid_line = repl->host.is_mid_line();
    /* At a terminal, Ctrl-C now brings the debugger back. */
    repl_let_interrupt(repl, !repl->host.is_interactive);
    if (repl->run.is_abandoned)
        failure_throw(&repl->session->memory, OUTCOME_INTERRUPTED);
}

static void pause_run(void *context, const Pause *pause)
{
    Repl *repl = context;
    Arena arena = {.memory = repl->memory};
    Text text = {.arena = &arena};

    report_pause(&text, pause, repl->host.has_colour);
    repl->host.reply(text_chars(&text));
    arena_clear(&arena);
    stop_at(repl, pause->at);
}

static void show_result(void *context, const Event *event)
{
    Repl *repl = context;
    Arena arena = {.memory = repl->memory};
    const char *line = narrate_for_debugger(&arena, event);

    if (line)
        repl->host.reply(arena_format(&arena, "%s\n", line));
    arena_clear(&arena);
}

static bool wants_pause(void *context)
{
    const Repl *repl = context;

    return !repl->interrupt_ends_run && repl->host.frontend.take_interrupt();
}

static void tell(void *context, const char *lines)
{
    ((const Repl *)context)->host.reply(lines);
}

/* A condition that cannot be decided stops the run, so that the user can mend it. */
static bool condition_holds(void *context, const Breakpoint *breakpoint, RunPosition at)
{
    Repl *repl = context;
    Evaluation condition = {.wanted = WANTS_VALUE};

    repl->run.stop = &at;
    repl->run.chosen = at;

    Outcome outcome = repl_evaluate(repl, &condition, "<condition>", breakpoint->condition);
    repl->run.stop = NULL;
    if (outcome == OUTCOME_DONE && !condition.dope &&
        (condition.type == TYPE_BOOLEAN || condition.type == TYPE_INTEGER))
        return condition.value.integer || repl->host.frontend.take_interrupt();
    repl_message(repl,
                 "note: the condition of breakpoint %zu gives no truth value, so the run stops; "
                 "':condition %zu CONDITION' changes it\n",
                 breakpoint->number, breakpoint->number);
    return true;
}

void repl_stack_text(const Repl *repl, Text *out, RunPosition at)
{
    stack_text(out, snapshot_take(out->arena, &repl->session->machine, at.point, at.sp, repl->style));
}

void repl_forget_fault(Repl *repl)
{
    arena_clear(&repl->fault.arena);
    repl->fault.where = repl->fault.stack = NULL;
}

/* The next entry will overwrite the records, so the answers of :where and :stack are made now. */
static void notice_fault(Repl *repl, RunPosition at)
{
    LastFault *fault = &repl->fault;
    Text where = {.arena = &fault->arena}, stack = {.arena = &fault->arena};

    repl_forget_fault(repl);
    backtrace_text(&where, &repl->session->machine, at);
    repl_stack_text(repl, &stack, at);
    fault->where = text_chars(&where);
    fault->stack = text_chars(&stack);

    bool is_debugged = repl->stops_at_fault || (repl->run.has_stopped && repl->host.is_interactive);
    if (!is_debugged || repl->stepper.is_detached || repl->session->machine.is_interrupted)
        return;
    session_send_messages(repl->session);
    repl->host.reply(repl->is_whole_program
                         ? _("stopped at the fault, with the stack as it was; :quit ends the run\n")
                         : _("stopped at the fault, with the stack as it was; :continue ends the run\n"));
    repl->run.is_at_fault = true;
    stop_at(repl, at);
    repl->run.is_at_fault = false;
}

static void notice(Observer *observer, const Event *event)
{
    Repl *repl = ((LastFault *)observer)->repl;

    if (event->kind == EVENT_FAULT)
        notice_fault(repl, (RunPosition){event->origin->point, event->sp});
    else if (event->kind == EVENT_STOP && repl->run.watched_block && !repl->stepper.is_detached)
        repl_set_waiting_watches(repl, (RunPosition){event->origin->point, event->sp});
}

void repl_attach_debugger(Repl *repl)
{
    stepper_init(&repl->stepper, repl->memory,
                 (StepperClient){pause_run, show_result, wants_pause, {condition_holds, tell, repl}, repl});
    repl->fault.observer.notice = notice;
    repl->fault.repl = repl;
    session_add_observer(repl->session, &repl->fault.observer);
    session_add_observer(repl->session, &repl->stepper.observer);
}
