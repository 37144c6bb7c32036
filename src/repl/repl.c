/* The REPL's session, its messages and its main loop. */
#include "repl/repl.h"

#include "repl/state.h"
#include "view/trace/trace.h"

static void send_message(const Repl *repl, const char *text)
{
    const Host *host = &repl->host.frontend.host;

    host->message(host->context, text);
}

void repl_message(const Repl *repl, const char *format, ...)
{
    Arena arena = {.memory = repl->memory};
    Text text = {.arena = &arena};
    va_list arguments;

    va_start(arguments, format);
    text_vformat(&text, _(format), arguments);
    va_end(arguments);
    send_message(repl, text_chars(&text));
    arena_clear(&arena);
}

Outcome repl_error(const Repl *repl, const char *format, ...)
{
    Arena arena = {.memory = repl->memory};
    Text raw = {.arena = &arena}, text = {.arena = &arena};
    va_list arguments;

    va_start(arguments, format);
    text_vformat(&raw, _(format), arguments);
    va_end(arguments);
    text_add_printable(&text, text_string(&raw));
    repl_message(repl, "algol60: error: %s\n", text_chars(&text));
    arena_clear(&arena);
    return OUTCOME_REJECTED;
}

bool repl_let_interrupt(Repl *repl, bool ends_run)
{
    bool earlier = repl->interrupt_ends_run;

    repl->interrupt_ends_run = ends_run;
    repl->host.set_interruptible(ends_run ? repl->session : NULL);
    return earlier;
}

static int read_input(void *context)
{
    Repl *repl = context;
    CurrentRun *run = &repl->run;

    if (run->replayed)
        return run->replayed_input < run->replayed->input.length
                   ? (unsigned char)run->replayed->input.bytes[run->replayed_input++]
                   : EOF;

    /* The debugger can pause a loop, but it cannot pause a read. */
    bool earlier = repl_let_interrupt(repl, true);
    int byte = shared_input_read(&repl->input);
    repl_let_interrupt(repl, earlier);
    return byte;
}

static int write_output(void *context, const char *bytes, size_t length)
{
    const Host *host = &((const Repl *)context)->host.frontend.host;

    return host->write(host->context, bytes, length);
}

static void write_message(void *context, const char *text)
{
    Repl *repl = context;

    if (repl->holds_messages)
        text_add(&repl->held_messages, text);
    else
        send_message(repl, text);
}

void repl_release_messages(Repl *repl, bool sends)
{
    if (sends && repl->held_messages.length)
        send_message(repl, text_chars(&repl->held_messages));
    text_truncate(&repl->held_messages, 0);
    repl->holds_messages = false;
}

static void close_session(Repl *repl)
{
    repl->host.frontend.close_session(repl->session);
    repl->session = NULL;
    journal_clear(&repl->journal);
    repl_forget_fault(repl);
    arena_clear(&repl->stepper.breakpoints.arena);
}

bool repl_reset(Repl *repl)
{
    Host host = {.read = read_input,
                 .write = write_output,
                 .message = write_message,
                 .wake = repl->host.frontend.host.wake,
                 .context = repl};

    close_session(repl);
    repl->session = repl->host.frontend.open_session(&repl->options.settings, host);
    repl->style = repl->options.style;
    repl->last_procedure = NULL;
    text_truncate(&repl->draft, 0);
    text_truncate(&repl->listed, 0);
    repl->is_tracing = false;
    repl_let_interrupt(repl, false);
    if (repl->session) {
        repl_attach_debugger(repl);
        repl_set_tracing(repl, repl->options.traces);
    }
    repl->is_leaving = !repl->session;
    return !repl->is_leaving;
}

Repl *repl_new(Memory *memory, const ReplHost *host, const ReplOptions *options)
{
    Arena arena = {.memory = memory};
    Repl *repl = NEW(&arena, Repl);

    *repl = (Repl){.host = *host, .options = *options, .memory = memory, .arena = arena};
    repl->trace_memory.exhausted = memory->exhausted;
    repl->journal.arena.memory = repl->fault.arena.memory = memory;
    repl->held_messages.arena = repl->draft.arena = repl->listed.arena = repl->last_entry.arena =
        &repl->arena;
    shared_input_open(&repl->input, &repl->arena, &repl->host);
    if (repl_reset(repl))
        return repl;
    repl_free(repl);
    return NULL;
}

void repl_free(Repl *repl)
{
    Arena arena = repl->arena;

    close_session(repl);
    memory_free_all(&repl->trace_memory);
    arena_clear(&arena);
}

void repl_set_tracing(Repl *repl, bool is_on)
{
    if (is_on == repl->is_tracing)
        return;
    if (!repl->trace)
        repl->trace = trace_new(&repl->trace_memory, repl->host.trace_stream, repl->host.before_trace_line);
    trace_restart(repl->trace);
    (is_on ? session_add_observer : session_remove_observer)(repl->session, repl->trace);
    repl->is_tracing = is_on;
}

typedef struct {
    Session *session;
    Inspector *look;
    void *context;
    Outcome outcome;
} Inspection;

static void inspect_after_last_entry(void *context)
{
    Inspection *inspection = context;
    const Scope *scope = inspection->session->code.environment.scope;
    ProgramPoint point = {.span = scope->span, .scope = scope};

    inspection->outcome =
        inspection->look(inspection->context, (RunPosition){&point, inspection->session->machine.base});
}

Outcome repl_inspect(Repl *repl, Inspector *look, void *context)
{
    Inspection inspection = {repl->session, look, context, OUTCOME_DONE};

    if (repl->run.stop)
        return look(context, repl->run.chosen);

    Outcome outcome = session_inspect(repl->session, inspect_after_last_entry, &inspection);
    return outcome == OUTCOME_DONE ? inspection.outcome : outcome;
}

/* Only a file has a name without angle brackets. */
static bool is_typed(const CompiledUnit *compiled)
{
    const Source *source = compiled->checked->main->span.source;

    return source && source->name[0] == '<';
}

UnitList repl_live_units(const Repl *repl, Arena *arena)
{
    const KeptCode *code = &repl->session->code;
    UnitList units = {0};

    if (repl->run.compiled)
        PUSH(arena, units, repl->run.compiled);
    for (int typed = 0; typed <= 1; typed++) {
        for (size_t i = code->units.count; i-- > 0;) {
            if (is_typed(code->units.items[i]) == typed)
                PUSH(arena, units, code->units.items[i]);
        }
    }
    return units;
}

/* A failed entry does not end the loop. Without a terminal, a Ctrl-C between two entries ends it. */
static int take_entries(Repl *repl, Lines *lines)
{
    bool is_at_terminal = lines->input && repl->host.is_interactive;
    int status = 0;

    while (!repl->is_leaving) {
        LineStatus line = lines_take(lines, "algol> ");
        if (line == LINE_NONE)
            break;
        if (!is_at_terminal && repl->host.frontend.take_interrupt()) {
            repl->is_leaving = true;
            return status ? status : outcome_status(OUTCOME_INTERRUPTED);
        }

        Outcome outcome = line == LINE_TAKEN ? repl_take(repl, lines) : OUTCOME_DONE;
        status = status ? status : outcome_status(outcome);
    }
    return status;
}

int repl_run_text(Repl *repl, const Input *text)
{
    return take_entries(repl, &(Lines){.name = text->name, .rest = text->text});
}

int repl_run_lines(Repl *repl)
{
    return take_entries(repl, &repl->input.lines);
}

int repl_run_files(Repl *repl, const Input *files, size_t count, bool debugs, bool is_last)
{
    Request request = {.inputs = files, .count = count, .keeps = true};
    Outcome outcome = OUTCOME_DONE;

    repl->stepper.mode = debugs ? STEP_INTO : STEP_CONTINUE;
    repl->stops_at_fault = debugs;
    repl->is_whole_program = is_last;
    if (count)
        outcome = count == 1 && !is_last ? repl_load(repl, files) : repl_execute(repl, &request, NULL);
    repl->stops_at_fault = repl->is_whole_program = false;
    return outcome_status(outcome);
}
