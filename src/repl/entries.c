/* From lines to entries, and from an entry to the session and the journal. */
#include "cli/console.h"
#include "repl/commands.h"
#include "repl/skim.h"
#include "repl/terminal.h"

typedef struct {
    Repl *repl;
    const Request *request;
    const CompiledUnit *compiled;
    bool has_run;
} Performance;

/* The text is whole now, and goes into the history before a run that may never end. */
static void remember(void *context)
{
    Performance *performance = context;

    terminal_remember();
    if (performance->has_run && !performance->repl->debugger.stop)
        performance->repl->debugger.compiled = performance->compiled;
}

static void built(void *context, const CompiledUnit *compiled)
{
    Performance *performance = context;

    performance->compiled = compiled;
    performance->has_run = !performance->request->only_checks;
    repl_guard(performance->repl, remember, performance);
    if (performance->request->built)
        performance->request->built(performance->request->context, compiled);
}

static Effects effects_of(Repl *repl, const Request *request)
{
    if (!request->is_entry)
        return (Effects){true, true};
    return skim_effects(repl->memory, &repl->session->names, request->inputs->text);
}

/* A fault would come again at the same point, so what an entry did before one can be repeated.
 * An interrupt or a limit would not. */
static void record(Repl *repl, const Request *request, Outcome outcome, bool has_declared)
{
    Journal *journal = &repl->journal;
    bool has_failed = outcome_status(outcome) != 0;
    Effects effects = has_failed || repl->debugger.fault_where ? effects_of(repl, request) : (Effects){0};

    if (!has_failed && (has_declared || effects.assigns))
        debugger_forget_fault(&repl->debugger);
    if (has_failed && !effects.assigns_early && !journal->data.length)
        return;
    if (has_failed && outcome != OUTCOME_FAULT)
        journal->has_gaps = true;
    else
        journal_add(journal, request, repl->session->settings.pass, has_failed);
}

Outcome repl_perform(Repl *repl, const Request *request, const void *unused)
{
    Session *session = repl->session;
    const Halt *stop = repl->debugger.stop;
    Performance performance = {.repl = repl, .request = request};
    Request watched = *request;
    size_t kept = session->kept.count;
    Outcome outcome;

    (void)unused;
    watched.built = built;
    watched.context = &performance;
    watched.only_checks = request->only_checks || repl->options->only_checks;
    session->machine.channels.is_mid_line = console_is_mid_line();
    if (stop) {
        bool were_held = console_hold_interrupts(false);

        outcome = session_eval_at_breakpoint(session, &watched, stop->point, stop->sp);
        console_hold_interrupts(were_held);
        repl->journal.has_gaps |= performance.has_run && effects_of(repl, request).assigns;
    } else {
        text_truncate(&repl->journal.data, 0);
        session->settings.is_probed = repl->is_tracing || debugger_needs_probes(&repl->debugger);
        outcome = session_run(session, &watched);
        if (performance.has_run) {
            record(repl, request, outcome, session->kept.count > kept);
            keyboard_settle(&repl->keyboard, outcome_status(outcome) != 0);
            outcome = debugger_end_run(&repl->debugger, outcome);
        }
    }
    if (outcome == OUTCOME_INTERRUPTED)
        console_take_interrupt();
    return outcome;
}

/* At a terminal a mistake is told at once. Elsewhere nobody is waiting, and the entry is read to its end. */
static bool wants_next_line(const Lines *lines, const Skim *skim)
{
    bool is_typed = lines->keyboard && lines->keyboard->is_terminal && !lines->rest.length;

    if (skim_needs_more(skim))
        return !is_typed;

    String next = lines->is_passage ? lines_peek(lines) : string_of("");
    return next.length && skim_goes_on(skim, next);
}

static Outcome gather(Repl *repl, Lines *lines, Text *text, EntryAction *action, const void *argument)
{
    Input input = {.name = lines->name, .first_line = lines->number};
    Request request = {.inputs = &input, .count = 1, .is_entry = true, .keeps = true, .may_continue = true};
    Skim skim = {.memory = repl->memory};

    skim_line(&skim, text_string(text));
    for (;;) {
        if (!request.may_continue || text->length > SOURCE_LIMIT || !wants_next_line(lines, &skim)) {
            input.text = text_string(text);

            Outcome outcome = action(repl, &request, argument);
            if (outcome == OUTCOME_REJECTED && skim.first == TOKEN_ELSE)
                fputs("note: an entry runs as soon as it is complete; put 'else' at the end of the line "
                      "before\n",
                      stderr);
            if (outcome != OUTCOME_INCOMPLETE)
                return outcome;
        }
        do {
            LineStatus status = lines_take(lines, "  ...> ");

            if (status == LINE_CANCELLED) {
                terminal_forget();
                return OUTCOME_INTERRUPTED;
            }
            request.may_continue = status == LINE_TAKEN;
            if (status == LINE_NONE)
                break;
            text_add(text, "\n");
            text_add_bytes(text, lines->line.bytes, lines->line.length);
        } while (!trimmed(lines->line).length && text->length <= SOURCE_LIMIT);
        if (request.may_continue)
            skim_line(&skim, lines->line);
    }
}

Outcome repl_gather(Repl *repl, Lines *lines, String start, EntryAction *action, const void *argument)
{
    Arena arena = {.memory = repl->memory};
    Text text = {.arena = &arena};

    text_add_bytes(&text, start.bytes, start.length);

    Outcome outcome = gather(repl, lines, &text, action, argument);
    /* What follows is the middle of that entry. */
    repl->is_leaving = repl->is_leaving || text.length > SOURCE_LIMIT;
    if (lines->keyboard && action == repl_perform && !repl->debugger.stop) {
        text_truncate(&repl->last_entry, 0);
        text_add_bytes(&repl->last_entry, text.bytes, text.length);
    }
    arena_clear(&arena);
    return outcome;
}

Outcome repl_take(Repl *repl, Lines *lines)
{
    Outcome outcome = OUTCOME_DONE;

    if (command_is_meant(repl, lines->line))
        outcome = command_run(repl, lines);
    else if (trimmed(lines->line).length)
        outcome = repl_gather(repl, lines, lines->line, repl_perform, NULL);
    terminal_remember();
    if (outcome == OUTCOME_INTERRUPTED)
        lines->rest.length = 0;
    return outcome;
}

Outcome repl_take_all(Repl *repl, Lines *lines)
{
    while (!repl->is_leaving && lines_take(lines, NULL) == LINE_TAKEN) {
        Outcome outcome = console_take_interrupt() ? OUTCOME_INTERRUPTED : repl_take(repl, lines);

        if (outcome_status(outcome) != 0)
            return outcome;
    }
    return OUTCOME_DONE;
}
