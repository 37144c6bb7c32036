/* The REPL's session, its main loop and its output. */
#include "repl/repl.h"

#include "algol60.h"
#include "cli/console.h"
#include "cli/files.h"
#include "repl/commands.h"
#include "repl/terminal.h"
#include "view/trace/trace.h"

void repl_guard(Repl *repl, void (*work)(void *), void *context)
{
    Outcome outcome = failure_catch(repl->memory, work, context);

    if (outcome != OUTCOME_DONE)
        failure_throw(&repl->session->memory, outcome);
}

typedef struct {
    Text *data;
    char byte;
} Receipt;

static void keep_byte(void *context)
{
    Receipt *receipt = context;

    text_add_bytes(receipt->data, &receipt->byte, 1);
}

static int read_input(void *context)
{
    Repl *repl = context;
    Journal *journal = &repl->journal;
    const String *saved = journal->replayed ? &journal->replayed->data : NULL;
    /* The debugger can break into a loop, but not into a read. */
    bool were_held = console_hold_interrupts(false);
    int byte = EOF;

    if (!saved)
        byte = keyboard_read(&repl->keyboard);
    else if (journal->data.length < saved->length)
        byte = (unsigned char)saved->bytes[journal->data.length];
    console_hold_interrupts(were_held);
    if (byte != EOF &&
        failure_catch(repl->memory, keep_byte, &(Receipt){&journal->data, (char)byte}) != OUTCOME_DONE)
        journal->has_gaps = true;
    return byte;
}

static void write_message(void *context, const char *text)
{
    const Repl *repl = context;
    Host console = console_host();

    if (!repl->journal.replayed || !repl->journal.replayed->faults)
        console.message(console.context, text);
}

bool repl_open_session(Repl *repl)
{
    Host host = {
        .read = read_input, .write = console_host().write, .message = write_message, .context = repl};

    repl->session = console_open_session(&repl->options->settings, host);
    repl->trace = NULL;
    repl->is_tracing = false;
    journal_clear(&repl->journal);
    debugger_reset(&repl->debugger, repl);
    if (repl->session)
        session_add_observer(repl->session, &repl->debugger.observer);
    repl->is_leaving = !repl->session || !repl_set_tracing(repl, repl->options->traces);
    return !repl->is_leaving;
}

bool repl_set_tracing(Repl *repl, bool is_on)
{
    Session *session = repl->session;

    if (is_on == repl->is_tracing)
        return true;
    if (!repl->trace)
        repl->trace = trace_new(&session->memory, repl->trace_stream, console_fresh_line);
    if (!repl->trace) {
        complain_of_memory();
        return false;
    }
    (is_on ? session_add_observer : session_remove_observer)(session, repl->trace);
    repl->is_tracing = is_on;
    return true;
}

typedef struct {
    Vantage vantage;
    Question *question;
    bool is_answered;
} Inquiry;

static void answer(void *context)
{
    Inquiry *inquiry = context;

    inquiry->is_answered = inquiry->question(&inquiry->vantage);
}

static void answer_between_entries(void *context)
{
    Inquiry *inquiry = context;
    Session *session = inquiry->vantage.repl->session;
    const Scope *scope = session->code.environment.scope;
    ProgramPoint point = {.span = scope->span, .scope = scope};

    inquiry->vantage.point = &point;
    inquiry->vantage.sp = session->machine.base;
    repl_guard(inquiry->vantage.repl, answer, inquiry);
    inquiry->vantage.point = NULL;
}

Outcome repl_ask(Repl *repl, Question *question, const char *argument, Text *out)
{
    const Halt *stop = repl->debugger.stop;
    Inquiry inquiry = {{.repl = repl, .argument = argument, .out = out}, question, false};
    Outcome outcome = OUTCOME_DONE;

    if (stop) {
        inquiry.vantage.point = stop->point;
        inquiry.vantage.sp = stop->sp;
        answer(&inquiry);
    } else {
        outcome = session_inspect(repl->session, answer_between_entries, &inquiry);
    }
    return outcome == OUTCOME_DONE && !inquiry.is_answered ? OUTCOME_REJECTED : outcome;
}

/* Takes entries until the lines end. Returns the status of the first that failed. */
static int converse(Repl *repl, Lines *lines)
{
    bool is_terminal = lines->keyboard && lines->keyboard->is_terminal;
    int status = 0;

    while (!repl->is_leaving) {
        LineStatus line = lines_take(lines, "algol> ");
        if (line == LINE_NONE)
            break;
        if (!is_terminal && console_take_interrupt()) {
            repl->is_leaving = true;
            return status ? status : STATUS_INTERRUPTED;
        }

        Outcome outcome = line == LINE_TAKEN ? repl_take(repl, lines) : OUTCOME_DONE;
        status = status ? status : outcome_status(outcome);
    }
    return status;
}

static int run(Repl *repl, const Input *inputs)
{
    const Options *options = repl->options;
    bool prompts = options->is_interactive || (!options->files.count && !options->entries.count);
    bool is_terminal = repl->keyboard.is_terminal;
    int status = 0;

    if (is_terminal && (prompts || options->debugs))
        fputs("algol60 " ALGOL60_VERSION ". Type :help for help, Ctrl-D to leave.\n", stderr);
    if (options->debugs)
        debugger_arm(&repl->debugger);
    if (options->files.count) {
        Request request = {.inputs = inputs, .count = options->files.count, .keeps = true};

        repl->debugger.stops_at_fault = options->debugs;
        repl->debugger.is_whole_program = !prompts && !options->entries.count;
        status = outcome_status(request.count == 1 && !repl->debugger.is_whole_program
                                    ? repl_load(repl, inputs)
                                    : repl_perform(repl, &request, NULL));
        repl->debugger.stops_at_fault = false;
        if (status == STATUS_USAGE && !prompts)
            return status;
    }
    for (size_t i = 0; i < options->entries.count; i++) {
        Lines lines = {.name = "-e", .rest = string_of(options->entries.items[i])};
        int later = converse(repl, &lines);

        status = status ? status : later;
    }
    if (!prompts)
        return status;

    int later = converse(repl, &repl->keyboard.lines);
    if (is_terminal)
        return 0;
    return status ? status : later;
}

typedef struct {
    Repl repl;
    const Input *inputs;
    int status;
} Sitting;

static void sit(void *context)
{
    Sitting *sitting = context;

    if (repl_open_session(&sitting->repl))
        sitting->status = run(&sitting->repl, sitting->inputs);
}

int repl_run(Arena *arena, const Options *options, const Input *inputs)
{
    OutputFile trace_file = {.stream = stderr};
    Sitting sitting = {
        .repl = {.options = options,
                 .memory = arena->memory,
                 .journal.arena.memory = arena->memory,
                 .last_entry.arena = arena},
        .inputs = inputs,
        .status = STATUS_LIMIT,
    };
    Repl *repl = &sitting.repl;

    if (options->output_file && !output_open(&trace_file, arena, options->output_file))
        return STATUS_FAULT;
    repl->trace_stream = trace_file.stream;
    keyboard_open(&repl->keyboard, arena);
    terminal_open(arena->memory, command_complete, repl);
    if (failure_catch(arena->memory, sit, &sitting) != OUTCOME_DONE)
        complain_of_memory();
    console_close_session(repl->session);
    if (options->output_file && !output_commit(&trace_file) && !sitting.status)
        return STATUS_FAULT;
    return sitting.status;
}
