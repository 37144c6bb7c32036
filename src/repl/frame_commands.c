/* The commands that choose one of the calls at a stop, and show its variables. */
#include <stdlib.h>
#include <string.h>

#include "debug/backtrace.h"
#include "debug/describe.h"
#include "debug/report.h"
#include "machine/call_chain.h"
#include "repl/commands.h"

/* A number past the oldest call stands for that call. */
static void choose_frame(const CommandArgs *args, size_t wanted)
{
    Repl *repl = args->repl;
    CurrentRun *run = &repl->run;
    const Machine *machine = &repl->session->machine;
    ChainEntry entry = call_chain_first(machine, run->stop->point, run->stop->sp);

    for (run->frame = 0; run->frame < wanted && call_chain_next(&entry);)
        run->frame++;
    run->chosen = run->frame ? (RunPosition){entry.point, entry.sp} : *run->stop;
    backtrace_line(args->reply, machine, &entry, run->frame);
    if (run->chosen.point->span.source)
        report_excerpt(args->reply, run->chosen.point->span, repl->host.has_colour);
}

/* False after a message. */
static bool read_number(const CommandArgs *args, size_t otherwise, size_t *number)
{
    const char *text = args->argument;

    *number = *text ? strtoul(text, NULL, 10) : otherwise;
    if (!text[strspn(text, "0123456789")] && strlen(text) < 10)
        return true;
    repl_error(args->repl, "'%s' is not a number; :where shows the number of each call", text);
    return false;
}

static size_t oldest_frame(const Repl *repl)
{
    ChainEntry entry = call_chain_first(&repl->session->machine, repl->run.stop->point, repl->run.stop->sp);
    size_t number = 0;

    while (call_chain_next(&entry))
        number++;
    return number;
}

Outcome command_frame(const CommandArgs *args)
{
    size_t number, oldest = oldest_frame(args->repl);

    if (!read_number(args, args->repl->run.frame, &number))
        return OUTCOME_REJECTED;
    if (number > oldest)
        return repl_error(args->repl, "there is no call #%zu; the oldest is #%zu", number, oldest);
    choose_frame(args, number);
    return OUTCOME_DONE;
}

Outcome command_up(const CommandArgs *args)
{
    size_t steps, frame = args->repl->run.frame;

    if (!read_number(args, 1, &steps))
        return OUTCOME_REJECTED;
    if (frame == oldest_frame(args->repl))
        return repl_error(args->repl, "this is the program, so nothing has called it");
    choose_frame(args, frame + steps);
    return OUTCOME_DONE;
}

Outcome command_down(const CommandArgs *args)
{
    size_t steps, frame = args->repl->run.frame;

    if (!read_number(args, 1, &steps))
        return OUTCOME_REJECTED;
    if (!frame)
        return repl_error(args->repl, "this is the newest call");
    choose_frame(args, steps < frame ? frame - steps : 0);
    return OUTCOME_DONE;
}

/* All the entries at the prompt share the record of the program. */
static bool is_local(const Symbol *symbol, const Procedure *procedure)
{
    const Procedure *owner = procedure_as_written(symbol->scope->procedure);

    return owner->level == procedure->level &&
           (symbol->storage == STORAGE_FORMAL || symbol->kind == KIND_SIMPLE || symbol->kind == KIND_ARRAY);
}

static Outcome list_locals(const CommandArgs *args, bool only_formals)
{
    const Machine *machine = &args->repl->session->machine;
    const Procedure *procedure = procedure_as_written(args->at.point->scope->procedure);
    SymbolList symbols = visible_symbols(args->arena, args->at.point->scope);

    for (size_t i = 0; i < symbols.count; i++) {
        const Symbol *symbol = symbols.items[i];

        if (!is_local(symbol, procedure) || (only_formals && symbol->storage != STORAGE_FORMAL))
            continue;

        Cell *record = record_holding(machine, symbol, args->at);
        describe_symbol(args->reply, machine, symbol, record);
        describe_elements(args->reply, machine, symbol, record);
        text_add(args->reply, "\n");
    }
    if (!args->reply->length)
        text_add(args->reply,
                 only_formals ? _("there are no parameters\n") : _("there are no local variables\n"));
    return OUTCOME_DONE;
}

Outcome command_locals(const CommandArgs *args)
{
    return list_locals(args, false);
}

Outcome command_info(const CommandArgs *args)
{
    const char *topic = args->argument;
    CommandArgs plain = *args;

    plain.argument = "";
    if (starts_with(string_of("locals"), topic) || starts_with(string_of("args"), topic))
        return list_locals(args, *topic == 'a');
    if (starts_with(string_of("breakpoints"), topic) || starts_with(string_of("watchpoints"), topic))
        return command_break(&plain);
    if (starts_with(string_of("stack"), topic))
        return command_where(&plain);
    if (starts_with(string_of("frame"), topic) && args->repl->run.stop)
        return command_frame(&plain);
    return repl_error(args->repl,
                      "'info' takes locals, args, breakpoints, watchpoints, stack or, at a stop, frame");
}
