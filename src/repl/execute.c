/* Runs an entry, and notes in the journal what it has declared. */
#include "repl/state.h"

/* How many kept entries may be built again for each entry that runs, on average. */
enum { REBUILDS_PER_RUN = 50 };

typedef struct {
    Observer observer; /* only at a stop */
    Repl *repl;
    const Request *request;
    bool has_run;
    Fingerprint before; /* only while the stack of a fault is remembered */
} Execution;

/* The procedure whose declaration is the last thing in the newest kept entry, or NULL. */
static const Name *last_procedure(const Session *session)
{
    const SymbolList *symbols = &session->code.environment.scope->symbols;
    const CheckedStmt *body = LAST(session->code.units)->checked->main->body;

    if (!symbols->count || !LAST(*symbols)->procedure || body->block.statements.count)
        return NULL;
    return LAST(*symbols)->name;
}

/* The debugger does not see an entry at a stop. But if that moves or frees objects, the watchpoints follow.
 */
static void follow_heap(Observer *observer, const Event *event)
{
    if (event->kind == EVENT_HEAP)
        breakpoints_watch(&((Execution *)observer)->repl->stepper.breakpoints, event);
}

static void start_run(void *context, const WatchedRun *run)
{
    Execution *execution = context;
    Repl *repl = execution->repl;
    const Request *request = execution->request;

    /* The entry goes into the history now, because its run may never end. */
    shared_input_remember(&repl->input);
    if (request->watcher.start)
        request->watcher.start(request->watcher.context, run);
    if (repl->run.stop)
        session_add_observer(repl->session, &execution->observer); /* until the entry ends */
    if (request->only_checks || repl->options.only_checks || repl->run.stop)
        return;
    execution->has_run = true;
    text_truncate(&repl->listed, 0);
    if (repl->fault.where)
        execution->before = fingerprint_take(&repl->session->machine, repl->session->top, &repl->budget);
    repl->run.compiled = run->compiled;
    breakpoints_refresh(&repl->stepper.breakpoints);
}

/* Adding or removing probes builds every kept entry again. In a long session the probes therefore stay for a
 * few more runs, which keeps the total work linear. */
static void choose_probes(Repl *repl)
{
    Session *session = repl->session;
    const JournalEntry *replayed = repl->run.replayed;

    if (repl->is_tracing || stepper_may_pause(&repl->stepper) || (replayed && replayed->only_declares)) {
        session->settings.is_probed = true;
        repl->runs_since_probes = 0;
    } else if (++repl->runs_since_probes * REBUILDS_PER_RUN >= session->kept.count) {
        session->settings.is_probed = false;
    }
}

static Outcome execute_between_runs(Execution *execution, const Request *request)
{
    Repl *repl = execution->repl;
    Session *session = repl->session;
    size_t kept = session->kept.count;
    Mode pass = session->settings.pass; /* :pass at a stop is for later entries */

    choose_probes(repl);
    repl_let_interrupt(repl, true);

    Outcome outcome = session_run(session, request);
    repl_let_interrupt(repl, false);
    if (!execution->has_run)
        return outcome;

    /* Before the first entry, the session keeps an empty program. */
    bool has_declared = session->kept.count > kept + (!kept && request->is_entry);
    bool has_failed = outcome_status(outcome) != 0, is_abandoned = repl->run.is_abandoned;

    if (has_declared)
        journal_add(&repl->journal, request, pass, &session->settings);
    if (!has_failed && repl->fault.where &&
        (has_declared || fingerprint_has_changed(&session->machine, &execution->before)))
        repl_forget_fault(repl);
    repl->last_procedure =
        has_declared && request->is_entry && session->code.is_complete ? last_procedure(session) : NULL;
    shared_input_end_run(&repl->input, has_failed);
    if (repl->run.has_stopped)
        repl->stepper.mode = STEP_CONTINUE;
    stepper_end_run(&repl->stepper, session->top);
    repl->run = (CurrentRun){0};
    return is_abandoned ? OUTCOME_STOPPED : outcome;
}

static Outcome execute_at_stop(Execution *execution, const Request *request)
{
    Repl *repl = execution->repl;

    repl_let_interrupt(repl, true);

    Outcome outcome = evaluate_at_stop(repl->session, request, *repl->run.stop, repl->run.chosen);
    repl_let_interrupt(repl, false);
    return outcome;
}

Outcome repl_execute(Repl *repl, const Request *request, void *unused)
{
    Execution execution = {.observer.notice = follow_heap, .repl = repl, .request = request};
    Request watched = *request;

    (void)unused;
    watched.watcher = (RunWatcher){.start = start_run, .context = &execution};
    watched.loaded_before = repl->loaded_before;
    watched.only_checks = request->only_checks || repl->options.only_checks;
    repl->session->machine.channels.is_mid_line = repl->host.is_mid_line();

    Outcome outcome = (repl->run.stop ? execute_at_stop : execute_between_runs)(&execution, &watched);
    if (outcome == OUTCOME_INTERRUPTED)
        repl->host.frontend.take_interrupt();
    return outcome;
}

Outcome repl_evaluate(Repl *repl, Evaluation *evaluation, const char *name, const char *text)
{
    bool earlier = repl_let_interrupt(repl, true), was_detached = repl->stepper.is_detached;

    repl->stepper.is_detached = true;

    Outcome outcome = evaluate(repl->session, evaluation, &(Input){.name = name, .text = string_of(text)},
                               repl->run.stop, &repl->run.chosen);
    repl->stepper.is_detached = was_detached;
    repl_let_interrupt(repl, earlier);
    if (outcome == OUTCOME_INTERRUPTED)
        repl->host.frontend.take_interrupt();
    return outcome;
}
