/* The commands that change the settings, or run an entry in a special way. */
#include <string.h>
#include <time.h>

#include "debug/describe.h"
#include "repl/commands.h"
#include "view/compare/comparison.h"

static void find_type(void *context, const WatchedRun *run)
{
    const CommandArgs *args = context;
    Evaluation shown = {0};

    if (!find_shown_type(&shown, run->compiled->checked))
        text_add(args->reply, last_statement(run->compiled->checked)->kind == CHECKED_PROCEDURE_STATEMENT
                                  ? "procedure\n"
                                  : "");
    else if (shown.datatype && shown.datatype->name)
        text_format(args->reply, "%s\n", shown.datatype->name);
    else
        text_format(args->reply, "%s\n",
                    shown.type == TYPE_ANY
                        ? _("known only at run time")
                        : describe_kind(args->arena, shown.kind, shown.type, shown.qualification));
}

static Outcome check_for_type(Repl *repl, const Request *request, void *args)
{
    Request checked = *request;

    checked.only_checks = true;
    checked.watcher = (RunWatcher){.start = find_type, .context = args};
    return repl_execute(repl, &checked, NULL);
}

Outcome command_type(const CommandArgs *args)
{
    Outcome outcome = command_entry(args, args->argument, check_for_type, (void *)args);

    if (outcome == OUTCOME_DONE && !args->reply->length)
        return repl_error(args->repl, "only an expression has a type");
    return outcome;
}

Outcome command_print(const CommandArgs *args)
{
    return command_entry(args, args->argument, repl_execute, NULL);
}

static double seconds_on(clockid_t clock)
{
    struct timespec now;

    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static Outcome execute_timed(Repl *repl, const Request *request, void *reply)
{
    double start = seconds_on(CLOCK_MONOTONIC), used = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    Outcome outcome = repl_execute(repl, request, NULL);

    if (outcome != OUTCOME_INCOMPLETE && outcome != OUTCOME_REJECTED)
        text_format(reply, _("time: %.3f s, of which %.3f s in the processor\n"),
                    seconds_on(CLOCK_MONOTONIC) - start, seconds_on(CLOCK_PROCESS_CPUTIME_ID) - used);
    return outcome;
}

Outcome command_time(const CommandArgs *args)
{
    return command_entry(args, args->argument, execute_timed, args->reply);
}

Outcome command_reset(const CommandArgs *args)
{
    return repl_reset(args->repl) ? OUTCOME_DONE : OUTCOME_LIMIT;
}

Outcome command_quit(const CommandArgs *args)
{
    args->repl->is_leaving = true;
    return OUTCOME_DONE;
}

Outcome command_pass(const CommandArgs *args)
{
    Mode *pass = &args->repl->session->settings.pass;

    if (!*args->argument)
        text_format(args->reply, "%s\n", mode_name(*pass));
    else if (!mode_from_name(args->argument, pass))
        return repl_error(args->repl,
                          ":pass takes name, value, reference, value-result, result, need or macro, not '%s'",
                          args->argument);
    return OUTCOME_DONE;
}

/* ":set show links" and ":set --show=links" mean the same. An option alone shows its value. */
Outcome command_set(const CommandArgs *args)
{
    SnapshotStyle *style = &args->repl->style;
    const char *words = with_plain_separators(args->arena, args->argument + strspn(args->argument, "-"));
    size_t length = strcspn(words, " \t=");
    const char *option = arena_copy(args->arena, words, length);
    const char *value = words + length + strspn(words + length, " \t=");
    Text problem = {.arena = args->arena};

    if (*args->argument && !style_has_option(option))
        return repl_error(args->repl, "there is no option '%s'; :set lists the options, and := assigns",
                          option);
    if (*value && !style_set(style, option, value, &problem))
        return repl_error(args->repl, ":set %s", text_chars(&problem));
    for (size_t i = 0; !*value && i < STYLE_OPTION_COUNT; i++) {
        if (!length || strcmp(option, STYLE_OPTIONS[i]) == 0)
            text_format(args->reply, "%s %s\n", STYLE_OPTIONS[i],
                        style_get(args->arena, style, STYLE_OPTIONS[i]));
    }
    return OUTCOME_DONE;
}

Outcome command_trace(const CommandArgs *args)
{
    Repl *repl = args->repl;
    const char *argument = args->argument;
    bool was_on = repl->is_tracing, is_off = strcmp(argument, "off") == 0;

    repl_set_tracing(repl, *argument ? !is_off : !was_on);
    if (!*argument)
        text_add(args->reply, was_on ? _("tracing is off\n") : _("tracing is on\n"));
    if (!*argument || is_off || strcmp(argument, "on") == 0)
        return OUTCOME_DONE;

    Outcome outcome = command_entry(args, argument, repl_execute, NULL);
    repl_set_tracing(repl, was_on);
    return outcome;
}

typedef struct {
    Variants variants;
    Text *table;
} EntryComparison;

static Outcome execute_compared(Repl *repl, const Request *request, void *context)
{
    const EntryComparison *entry = context;
    Session *session = repl->session;
    CompareRequest compare = {.frontend = repl->host.frontend,
                              .settings = session->settings,
                              .variants = entry->variants,
                              .request = *request,
                              .session = session};
    Comparison comparison;

    compare.frontend.host = session->machine.channels.host;
    repl_let_interrupt(repl, true);

    Outcome outcome = compare_runs(entry->table->arena, &compare, &comparison);
    repl_let_interrupt(repl, false);
    shared_input_end_run(&repl->input, false);
    if (outcome == OUTCOME_DONE)
        comparison_table(entry->table, &comparison);
    if (outcome == OUTCOME_INTERRUPTED)
        repl_message(repl, "algol60: the comparison was interrupted\n");
    return outcome;
}

/* A list of modes follows the name directly, as on the command line: ":compare=name,value p(i)". */
Outcome command_compare(const CommandArgs *args)
{
    const char *entry = args->argument, *list = NULL;
    EntryComparison comparison = {.table = args->reply};

    if (*entry == '=') {
        size_t length = strcspn(entry, " \t");

        list = with_plain_separators(args->arena, arena_copy(args->arena, entry + 1, length - 1));
        entry += length + strspn(entry + length, " \t");
    }

    const char *problem = variants_parse(&comparison.variants, args->arena, list);
    if (problem)
        return repl_error(args->repl, "%s", problem);
    return command_entry(args, entry, execute_compared, &comparison);
}
