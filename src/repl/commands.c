#include "repl/commands.h"

#include <ctype.h>
#include <string.h>

#include "cli/console.h"
#include "library/library.h"
#include "repl/order.h"
#include "repl/questions.h"
#include "syntax/token.h"

const Command commands[] = {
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
    {0},
};

const Command *command_named(String name)
{
    for (const Command *command = commands; command->name; command++) {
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

    for (const Command *command = commands; command->name; command++) {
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

    for (const Command *command = commands; word.length && command->name; command++) {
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
    Arena arena = {.memory = repl->memory};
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
    for (const Command *command = commands; command->name; command++)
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
