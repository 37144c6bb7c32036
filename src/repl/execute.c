/* Runs an entry, and records in the journal what is needed to get the same state again. */
#include "repl/state.h"
#include "repl/values.h"
#include "session/code.h"

/* How many kept entries may be built again for each entry that runs, on average. */
enum { REBUILDS_PER_RUN = 50 };

typedef struct {
    Repl *repl;
    const Request *request;
    Mode pass; /* at its start; :pass at a stop is for later entries */
    bool has_run;
    Fingerprint before;
    size_t input_before;
} Execution;

/* NULL at a stop under static storage, where the records have no common top. */
static const Cell *stack_top(const Repl *repl)
{
    const RunPosition *stop = repl->run.stop;

    if (!stop)
        return repl->session->top;
    if (repl->session->machine.is_static)
        return NULL;
    return machine_stack_top(&repl->session->machine, stop->sp, stop->point->scope->block->top).top;
}

/* The procedure whose declaration is the last thing in the newest kept entry, or NULL. */
static const Name *last_procedure(const Session *session)
{
    const SymbolList *symbols = &session->code.environment.scope->symbols;
    const CheckedStmt *body = LAST(session->code.units)->checked->main->body;

    if (!symbols->count || !LAST(*symbols)->procedure || body->block.statements.count)
        return NULL;
    return LAST(*symbols)->name;
}

static void built(void *context, const CompiledUnit *compiled)
{
    Execution *execution = context;
    Repl *repl = execution->repl;
    const Request *request = execution->request;

    /* The entry goes into the history now, because its run may never end. */
    shared_input_remember(&repl->input);
    if (request->built)
        request->built(request->context, compiled);
    if (request->only_checks || repl->options.only_checks)
        return;
    execution->has_run = true;
    execution->before = fingerprint_take(&repl->session->machine, stack_top(repl), &repl->budget);
    execution->input_before = repl->input_read.length;
    if (!repl->run.stop)
        repl->run.compiled = compiled;
}

static bool has_changed_state(const Execution *execution)
{
    const Repl *repl = execution->repl;

    return repl->input_read.length != execution->input_before ||
           fingerprint_has_changed(&repl->session->machine, &execution->before);
}

static Outcome record_values(void *context, RunPosition at)
{
    Repl *repl = context;
    Arena arena = {.memory = repl->memory};
    Text text = {.arena = &arena};

    values_write(&text, &repl->session->machine, at);
    journal_add(&repl->journal, (JournalEntry){.kind = JOURNAL_VALUES}, &(Input){.text = text_string(&text)},
                1);
    arena_clear(&arena);
    return OUTCOME_DONE;
}

/* An entry that ended by itself or by a fault will do the same again, so the journal keeps its text.
 * An interrupt, a limit or a change at a stop cannot be repeated. The journal then keeps the entry only for
 * its declarations, and adds the values of the variables. */
static void record(const Execution *execution, Outcome outcome, bool has_declared)
{
    Repl *repl = execution->repl;
    const Request *request = execution->request;
    bool has_failed = outcome_status(outcome) != 0;
    bool is_repeatable = (!has_failed || outcome == OUTCOME_FAULT) && !repl->run.was_changed_at_stop;
    bool needs_answer = has_failed || !is_repeatable || repl->fault.where;
    bool has_effect = has_declared || (needs_answer && has_changed_state(execution));
    JournalEntry entry = {
        .kind = request->is_entry ? JOURNAL_ENTRY : JOURNAL_PROGRAM,
        .pass = execution->pass,
        .input = text_string(&repl->input_read),
        .faults = has_failed && is_repeatable,
        .only_declares = !is_repeatable || (repl->run.replayed && repl->run.replayed->only_declares),
    };

    if (has_effect && !has_failed)
        repl_forget_fault(repl);
    if (is_repeatable ? has_effect || !has_failed : has_declared)
        journal_add(&repl->journal, entry, request->inputs, request->count);
    if (has_effect && !is_repeatable)
        repl_inspect(repl, record_values, repl);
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

    text_truncate(&repl->input_read, 0);
    choose_probes(repl);
    repl_let_interrupt(repl, true);

    Outcome outcome = session_run(session, request);
    repl_let_interrupt(repl, false);
    if (!execution->has_run)
        return outcome;

    bool has_declared = session->kept.count > kept, is_abandoned = repl->run.is_abandoned;
    repl->run.stop = NULL;
    record(execution, outcome, has_declared);
    repl->last_procedure =
        has_declared && request->is_entry && session->code.is_complete ? last_procedure(session) : NULL;
    shared_input_end_run(&repl->input, outcome_status(outcome) != 0);
    if (repl->run.has_stopped)
        repl->stepper.mode = STEP_CONTINUE;
    stepper_end_run(&repl->stepper);
    repl->run = (CurrentRun){0};
    return is_abandoned ? OUTCOME_STOPPED : outcome;
}

static Outcome execute_at_stop(Execution *execution, const Request *request)
{
    Repl *repl = execution->repl;
    CurrentRun *run = &repl->run;

    repl_let_interrupt(repl, true);

    Outcome outcome = session_eval_at_breakpoint(repl->session, request, run->stop->point, run->stop->sp);
    repl_let_interrupt(repl, false);
    if (execution->has_run && has_changed_state(execution))
        run->was_changed_at_stop = true;
    return outcome;
}

Outcome repl_execute(Repl *repl, const Request *request, void *unused)
{
    Execution execution = {.repl = repl, .request = request, .pass = repl->session->settings.pass};
    Request watched = *request;

    (void)unused;
    watched.built = built;
    watched.context = &execution;
    watched.only_checks = request->only_checks || repl->options.only_checks;
    repl->session->machine.channels.is_mid_line = repl->host.is_mid_line();

    Outcome outcome = (repl->run.stop ? execute_at_stop : execute_between_runs)(&execution, &watched);
    if (outcome == OUTCOME_INTERRUPTED)
        repl->host.frontend.take_interrupt();
    return outcome;
}

/* Ends a run as soon as it has made its declarations. */
typedef struct {
    Observer observer;
    const Repl *repl;
} DeclarationWatcher;

static void stop_once_declared(Observer *observer, const Event *event)
{
    const Repl *repl = ((DeclarationWatcher *)observer)->repl;

    if (event->kind == EVENT_STOP && repl->run.compiled->has_declared)
        failure_throw(&repl->session->memory, OUTCOME_STOPPED);
}

typedef struct {
    Repl *repl;
    const Input *values;
} Restoration;

static Outcome restore_values(void *context, RunPosition at)
{
    const Restoration *restoration = context;
    Repl *repl = restoration->repl;
    Arena arena = {.memory = repl->memory};

    values_read(&arena, restoration->values->text, &repl->session->machine, at);
    arena_clear(&arena);
    repl_forget_fault(repl);
    journal_add(&repl->journal, (JournalEntry){.kind = JOURNAL_VALUES}, restoration->values, 1);
    return OUTCOME_DONE;
}

Outcome repl_replay(Repl *repl, const JournalEntry *entry)
{
    DeclarationWatcher watcher = {.observer.notice = stop_once_declared, .repl = repl};
    Request request = {.inputs = entry->texts.items,
                       .count = entry->texts.count,
                       .is_entry = entry->kind == JOURNAL_ENTRY,
                       .is_replayed = true,
                       .keeps = true};

    if (entry->kind == JOURNAL_VALUES)
        return repl_inspect(repl, restore_values, &(Restoration){repl, entry->texts.items});
    repl->session->settings.pass = entry->pass;
    repl->run.replayed = entry;
    if (entry->only_declares)
        session_add_observer(repl->session, &watcher.observer);

    Outcome outcome = repl_execute(repl, &request, NULL);
    session_remove_observer(repl->session, &watcher.observer);
    repl->run.replayed = NULL;
    return entry->faults && outcome == OUTCOME_FAULT ? OUTCOME_DONE : outcome;
}
