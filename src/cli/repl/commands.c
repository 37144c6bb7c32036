#include "cli/repl/commands.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "cli/compare.h"
#include "cli/console.h"
#include "cli/repl/questions.h"
#include "library/library.h"
#include "syntax/token.h"

static Outcome ask(const Order *order, Question *question)
{
    Text answer = {.arena = order->arena};
    Outcome outcome = repl_ask(order->repl, question, order->argument, &answer);

    if (answer.length)
        console_say(text_chars(&answer));
    return outcome;
}

static Outcome say(const char *lines)
{
    console_say(lines);
    return OUTCOME_DONE;
}

static Outcome with_entry(const Order *order, const char *entry, EntryAction *action, const void *argument)
{
    return repl_gather(order->repl, order->lines, string_of(entry), action, argument);
}

static Outcome command_names(const Order *order)
{
    return ask(order, ask_names);
}

static const Action *last_action(const Action *action)
{
    while (action->kind == ACTION_BLOCK && !action->block.end.span.source && action->block.actions.count)
        action = LAST(action->block.actions);
    return action;
}

/* An expression is checked as a call of the procedure that shows it. */
static void find_type(void *context, const Image *image)
{
    const Action *action = last_action(image->checked->main->body);
    const char **type = context;

    if (action->kind != ACTION_CALL)
        return;

    const Term *call = action->term;
    if (call->named.use.symbol->builtin != library_registry.show) {
        *type = "a procedure";
        return;
    }

    const Argument *argument = call->named.arguments;
    Type found = argument->term->type;
    if (found == TYPE_ANY)
        *type = "known only at run time";
    else
        *type = argument->kind == KIND_SIMPLE ? type_name(found) : kind_description(argument->kind, found);
}

static Outcome tell_type(Repl *repl, const Request *request, const void *order)
{
    const char *type = NULL;
    Request checked = *request;

    checked.only_checks = true;
    checked.built = find_type;
    checked.context = &type;

    Outcome outcome = repl_perform(repl, &checked, NULL);
    if (outcome != OUTCOME_DONE)
        return outcome;
    if (!type) {
        complain("only an expression has a type");
        return OUTCOME_REJECTED;
    }
    if (strncmp(type, "a ", 2) == 0 || strncmp(type, "an ", 3) == 0)
        type = strchr(type, ' ') + 1;
    return say(arena_format(((const Order *)order)->arena, "%s\n", type));
}

static Outcome command_type(const Order *order)
{
    return with_entry(order, order->argument, tell_type, order);
}

static double seconds_on(clockid_t clock)
{
    struct timespec now;

    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static Outcome perform_timed(Repl *repl, const Request *request, const void *order)
{
    double start = seconds_on(CLOCK_MONOTONIC), used = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    Outcome outcome = repl_perform(repl, request, NULL);

    if (outcome != OUTCOME_INCOMPLETE && outcome != OUTCOME_REJECTED)
        say(arena_format(((const Order *)order)->arena, "time: %.3f s, of which %.3f s in the processor\n",
                         seconds_on(CLOCK_MONOTONIC) - start, seconds_on(CLOCK_PROCESS_CPUTIME_ID) - used));
    return outcome;
}

static Outcome command_time(const Order *order)
{
    return with_entry(order, order->argument, perform_timed, order);
}

static Outcome command_reset(const Order *order)
{
    console_close_session(order->repl->session);
    return repl_open_session(order->repl) ? OUTCOME_DONE : OUTCOME_LIMIT;
}

static Outcome command_quit(const Order *order)
{
    order->repl->is_leaving = true;
    return OUTCOME_DONE;
}

static Outcome command_pass(const Order *order)
{
    Mode *pass = &order->repl->session->settings.pass;

    if (!*order->argument)
        return say(arena_format(order->arena, "%s\n", mode_name(*pass)));
    if (mode_from_name(order->argument, pass))
        return OUTCOME_DONE;
    complain(":pass takes name, value, reference, value-result, result, need or macro, not '%s'",
             order->argument);
    return OUTCOME_REJECTED;
}

static Outcome command_trace(const Order *order)
{
    Repl *repl = order->repl;
    const char *argument = order->argument;
    bool was_on = repl->is_tracing, is_off = strcmp(argument, "off") == 0;

    if (!repl_set_tracing(repl, *argument ? !is_off : !was_on))
        return OUTCOME_LIMIT;
    if (!*argument)
        return say(was_on ? "tracing is off\n" : "tracing is on\n");
    if (is_off || strcmp(argument, "on") == 0)
        return OUTCOME_DONE;

    Outcome outcome = with_entry(order, argument, repl_perform, NULL);
    repl_set_tracing(repl, was_on);
    return outcome;
}

static Outcome perform_compared(Repl *repl, const Request *request, const void *list)
{
    console_say("");
    repl->session->settings.is_probed = false;

    Outcome outcome = compare_entry(repl->session, request, list);
    keyboard_settle(&repl->keyboard, false);
    return outcome;
}

/* A list of modes stands right after the name, as on the command line: ":compare=name,value p(i)". */
static Outcome command_compare(const Order *order)
{
    const char *entry = order->argument, *list = NULL;

    if (*entry == '=') {
        size_t length = strcspn(entry, " \t");

        list = arena_copy(order->arena, entry + 1, length - 1);
        entry += length + strspn(entry + length, " \t");
    }
    return with_entry(order, entry, perform_compared, list);
}

static Outcome command_break(const Order *order)
{
    Repl *repl = order->repl;
    Text list = {.arena = order->arena};

    /* Only code with probes knows its lines. */
    repl->session->settings.is_probed = true;
    if (*order->argument)
        return ask(order, ask_break);
    breakpoints_describe(&repl->debugger.breakpoints, &list);
    return say(text_chars(&list));
}

static Outcome command_delete(const Order *order)
{
    Breakpoints *breakpoints = &order->repl->debugger.breakpoints;
    char *end;
    size_t number = strtoul(order->argument, &end, 10);

    if (!*order->argument) {
        breakpoints->list.count = 0;
    } else if (*end || !breakpoints_delete(breakpoints, number)) {
        complain("there is no breakpoint %s; :break lists them", order->argument);
        return OUTCOME_REJECTED;
    }
    return OUTCOME_DONE;
}

static Outcome resume(const Order *order, Pace pace)
{
    Debugger *debugger = &order->repl->debugger;

    /* One :next too many must not cost the look at the fault. */
    if (debugger->is_at_fault && (pace != PACE_CONTINUE || debugger->is_whole_program)) {
        complain("the run cannot go on after its fault");
        return OUTCOME_REJECTED;
    }
    debugger_resume(debugger, pace);
    return OUTCOME_DONE;
}

static Outcome command_step(const Order *order)
{
    Debugger *debugger = &order->repl->debugger;

    if (debugger->stop && *order->argument) {
        complain("at a stop, :step takes nothing after it");
        return OUTCOME_REJECTED;
    }
    if (debugger->stop)
        return resume(order, PACE_STEP);
    debugger_arm(debugger);
    if (!*order->argument)
        return say("the next entry will stop at its first statement\n");

    Outcome outcome = with_entry(order, order->argument, repl_perform, NULL);
    debugger->pace = PACE_CONTINUE;
    return outcome;
}

static Outcome command_next(const Order *order)
{
    return resume(order, PACE_NEXT);
}

static Outcome command_finish(const Order *order)
{
    return resume(order, PACE_FINISH);
}

static Outcome command_continue(const Order *order)
{
    return resume(order, PACE_CONTINUE);
}

static Outcome command_where(const Order *order)
{
    const Debugger *debugger = &order->repl->debugger;

    if (debugger->stop)
        return ask(order, ask_where);
    if (!debugger->fault_where)
        return say("nothing is running\n");
    say("at the last fault:\n");
    return say(debugger->fault_where);
}

static Outcome command_stack(const Order *order)
{
    const Debugger *debugger = &order->repl->debugger;

    if (debugger->stop || !debugger->fault_stack)
        return ask(order, ask_stack);
    say("at the last fault:\n");
    return say(debugger->fault_stack);
}

static Outcome command_layout(const Order *order)
{
    return ask(order, ask_layout);
}

static Outcome command_explain(const Order *order)
{
    return ask(order, ask_explain);
}

static Outcome command_help(const Order *order);

typedef enum { ANYWHERE, AT_A_STOP, BETWEEN_RUNS } Moment;

typedef struct {
    const char *name;
    const char *argument; /* in brackets if it may be left out */
    Outcome (*run)(const Order *order);
    Moment moment;
    char letter; /* that stands for it, at a stop even without the colon */
    const char *help;
} Command;

static const Command commands[] = {
    {"help", "[NAME]", command_help, ANYWHERE, 0, "this list, or a command or standard procedure"},
    {"names", "", command_names, ANYWHERE, 0, "what is declared, with its value"},
    {"type", "EXPRESSION", command_type, ANYWHERE, 0, "its type; nothing is run"},
    {"time", "ENTRY", command_time, ANYWHERE, 0, "run it, and tell how long it took"},
    {"load", "FILE", command_load, BETWEEN_RUNS, 0, "run a program, entries or a saved session"},
    {"save", "FILE", command_save, BETWEEN_RUNS, 0, "write the session for :load"},
    {"edit", "[FILE]", command_edit, BETWEEN_RUNS, 0, "the last entry, or a file, in $EDITOR; then run it"},
    {"reset", "", command_reset, BETWEEN_RUNS, 0, "forget everything"},
    {"quit", "", command_quit, ANYWHERE, 'q', "leave, as Ctrl-D does"},
    {"pass", "[MODE]", command_pass, ANYWHERE, 0, "the parameter mode of procedures declared from now on"},
    {"trace", "[on|off|ENTRY]", command_trace, ANYWHERE, 0, "tell of every call, thunk, copy-back and jump"},
    {"compare", "ENTRY", command_compare, BETWEEN_RUNS, 0,
     "its results under every mode; nothing is changed"},
    {"break", "[WHERE]", command_break, ANYWHERE, 'b',
     "stop at a line, label or procedure: 12, L6, fib, fib:3"},
    {"delete", "[NUMBER]", command_delete, ANYWHERE, 0, "remove a breakpoint, or all"},
    {"step", "[ENTRY]", command_step, ANYWHERE, 's', "go to the next statement, into calls and thunks"},
    {"next", "", command_next, AT_A_STOP, 'n', "go to the next statement, over calls and thunks"},
    {"finish", "", command_finish, AT_A_STOP, 0, "go to the end of this call or thunk"},
    {"continue", "", command_continue, AT_A_STOP, 'c', "go to the next breakpoint"},
    {"where", "", command_where, ANYWHERE, 0, "the calls that led to this stop, or to the last fault"},
    {"stack", "", command_stack, ANYWHERE, 0, "the stack, cell by cell"},
    {"layout", "[PROCEDURE]", command_layout, ANYWHERE, 0, "a record, as it is fixed before the run"},
    {"explain", "NAME", command_explain, ANYWHERE, 0, "how a name is reached: display, offset and address"},
};

static const Command *command_named(String name)
{
    for (const Command *command = commands; command < commands + COUNT_OF(commands); command++) {
        if (strlen(command->name) == name.length && memcmp(command->name, name.bytes, name.length) == 0)
            return command;
    }
    return NULL;
}

/* The only command that the word is short for, or NULL. */
static const Command *command_starting(String word)
{
    const Command *found = NULL;
    size_t count = 0;

    for (const Command *command = commands; command < commands + COUNT_OF(commands); command++) {
        if (word.length == 1 && word.bytes[0] == command->letter)
            return command;
        if (strncmp(command->name, word.bytes, word.length) == 0) {
            found = command;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

static String first_word(String text)
{
    size_t length = 0;

    while (length < text.length && (isalnum((unsigned char)text.bytes[length]) || text.bytes[length] == '_'))
        length++;
    return (String){text.bytes, length};
}

static String after(String text, size_t length)
{
    return (String){text.bytes + length, text.length - length};
}

static void add_help_line(Text *out, const Command *command)
{
    text_add_padded(out, arena_format(out->arena, "  :%s %s", command->name, command->argument), 25);
    text_format(out, "%s\n", command->help);
}

static void add_overview(Text *out)
{
    text_add(out, "Type declarations, statements, an expression or a whole program:\n"
                  "  integer procedure twice(n); value n; integer n; twice := 2 * n\n"
                  "  twice(21)\n"
                  "Tab completes, Ctrl-R searches, and Ctrl-C drops an entry or ends a run.\n\n");
    for (const Command *command = commands; command < commands + COUNT_OF(commands); command++) {
        if (command->run == command_pass || command->run == command_break)
            text_add(out, "\n");
        add_help_line(out, command);
    }
    text_add(out, "\n:help procedures lists the standard procedures. The manual is algol60-repl(7).\n");
}

static void add_procedure_list(Text *out, Dialect dialect)
{
    const Builtin *builtin;
    size_t column = 0;

    for (size_t i = 0; (builtin = library_registry.at(i, dialect)); i++) {
        if (library_registry.find(builtin->name, dialect) != builtin)
            continue;
        if (column + strlen(builtin->name) > 78)
            column = 0;
        text_format(out, "%s%s", column ? " " : i ? "\n" : "", builtin->name);
        column += strlen(builtin->name) + 1;
    }
    text_add(out, "\n");
}

static const char mode_help[] = "  name          the default: evaluated at each use (传名)\n"
                                "  value         copied in (传值)\n"
                                "  reference     the variable itself: Pascal's var (传地址)\n"
                                "  value-result  copied in and back: copy-restore (传结果)\n"
                                "  result        only copied back\n"
                                "  need          evaluated at the first use\n"
                                "  macro         like name, but the callee's names capture the actual's\n";

static Outcome command_help(const Order *order)
{
    const char *name = order->argument + (order->argument[0] == ':');
    Dialect dialect = order->repl->session->settings.dialect;
    const Command *command = command_named(string_of(name));
    const Builtin *builtin = name == order->argument ? library_registry.find(name, dialect) : NULL;
    Text out = {.arena = order->arena};

    if (!*name)
        add_overview(&out);
    if (strcmp(name, "procedures") == 0)
        add_procedure_list(&out, dialect);
    if (builtin)
        text_format(&out, "%s%s%s%s\n", builtin->result == TYPE_NONE ? "" : type_name(builtin->result),
                    builtin->result == TYPE_NONE ? "" : " ", builtin->name, builtin->help);
    if (command)
        add_help_line(&out, command);
    if (command && command->run == command_compare)
        text_add(&out, "  :compare=name,value ENTRY picks modes; static and dynamic add the scope rules\n");
    if (command && command->run == command_pass)
        text_add(&out, mode_help);
    if (out.length)
        return say(text_chars(&out));
    complain("there is no command or standard procedure '%s'; try :help, or :help procedures", name);
    return OUTCOME_REJECTED;
}

static bool has_colon(String line)
{
    return line.length && line.bytes[0] == ':' && (line.length == 1 || line.bytes[1] != '=');
}

bool command_is_meant(Repl *repl, String line)
{
    line = trimmed(line);
    if (has_colon(line))
        return true;

    String word = first_word(line), rest = trimmed(after(line, word.length));
    const Command *command =
        word.length == 1 && repl->debugger.stop ? command_starting(word) : command_named(word);
    if (!command || (word.length == 1 && !command->letter))
        return false;
    if (rest.length && (!*command->argument || strchr(":([+-*/%^=>&|!", rest.bytes[0])))
        return false;
    /* A newcomer's first words, but not the start of a longer name. */
    if (!repl->debugger.stop &&
        (rest.length || (command->run != command_help && command->run != command_quit)))
        return false;
    return repl_ask(repl, ask_declared, word.length == 1 ? (char[]){command->letter, 0} : command->name,
                    NULL) == OUTCOME_REJECTED;
}

static void reject_name(Arena *arena, String word)
{
    Nearest nearest = {.wanted = arena_copy(arena, word.bytes, word.length)};
    Text choices = {.arena = arena};

    for (const Command *command = commands; word.length && command < commands + COUNT_OF(commands);
         command++) {
        if (strncmp(command->name, word.bytes, word.length) == 0)
            text_format(&choices, "%s:%s", choices.length ? " or " : "", command->name);
        nearest_offer(&nearest, command->name);
    }
    if (choices.length)
        complain(":%s could be %s", nearest.wanted, text_chars(&choices));
    else if (nearest.best)
        complain("there is no command :%s; did you mean :%s?", nearest.wanted, nearest.best);
    else
        complain("there is no command :%s; try :help", nearest.wanted);
}

static bool is_in_order(const Command *command, const Order *order)
{
    bool is_stopped = order->repl->debugger.stop != NULL;

    if (*order->argument && !*command->argument)
        complain(":%s takes nothing after it", command->name);
    else if (!*order->argument && isupper((unsigned char)*command->argument))
        complain("this command is written :%s %s", command->name, command->argument);
    else if (command->moment == AT_A_STOP && !is_stopped)
        complain(":%s needs a run that has stopped; use :break or :step first", command->name);
    else if (command->moment == BETWEEN_RUNS && is_stopped)
        complain(":%s has to wait until the run is over; :continue goes on with it", command->name);
    else
        return true;
    return false;
}

Outcome command_run(Repl *repl, Lines *lines)
{
    Arena arena = {.heap = repl->heap};
    String line = trimmed(lines->line);

    line = after(line, line.bytes[0] == ':');

    String word = first_word(line), rest = trimmed(after(line, word.length));
    const Command *command = command_starting(word);
    Order order = {repl, lines, arena_copy(&arena, rest.bytes, rest.length), &arena};
    Outcome outcome = OUTCOME_REJECTED;

    /* An entry may go on over more lines, which belong to the same item of the history. */
    if (!command || !(strstr(command->argument, "ENTRY") || command->run == command_type) || !rest.length)
        terminal_remember();
    if (!command)
        reject_name(&arena, word);
    else if (is_in_order(command, &order))
        outcome = command->run(&order);
    arena_clear(&arena);
    return outcome;
}

static void add_command_names(Text *words)
{
    for (const Command *command = commands; command < commands + COUNT_OF(commands); command++)
        text_format(words, "%s\n", command->name);
}

#define KEYWORD_LINE(kind, spelling) spelling "\n"

bool command_complete(void *context, String before, Text *words)
{
    Repl *repl = context;
    String line = trimmed(before);
    const Command *command = has_colon(line) ? command_starting(first_word(after(line, 1))) : NULL;
    const Builtin *builtin;

    if (command && strstr(command->argument, "FILE") &&
        memchr(line.bytes, ' ', (size_t)(before.bytes + before.length - line.bytes)))
        return false;
    if (command && command->run == command_pass) {
        for (Mode mode = 0; mode <= MODE_MACRO; mode++)
            text_format(words, "%s\n", mode_name(mode));
        return true;
    }
    if ((has_colon(line) && line.length == 1) || (command && command->run == command_help) ||
        (!line.length && repl->debugger.stop))
        add_command_names(words);
    if (has_colon(line) && line.length == 1)
        return true;
    for (size_t i = 0; (builtin = library_registry.at(i, repl->session->settings.dialect)); i++)
        text_format(words, "%s\n", builtin->name);
    if (!command || command->run != command_help) {
        text_add(words, KEYWORDS(KEYWORD_LINE));
        repl_ask(repl, ask_words, "", words);
    }
    return true;
}
