#include "repl/commands.h"

#include <ctype.h>
#include <string.h>

enum { FILE_COMMAND = COMMAND_BETWEEN_RUNS | COMMAND_TAKES_FILE };

const Command commands[] = {
    {"help", N_("[NAME]"), command_help, COMMAND_PLAIN_WORD, 0,
     N_("this list, or a command, keyword or standard procedure")},
    {"names", "", command_names, COMMAND_INSPECTS, 0, N_("what is declared, with its value")},
    {"type", N_("EXPRESSION"), command_type, COMMAND_TAKES_ENTRY, 0, N_("its type; nothing is run")},
    {"time", N_("ENTRY"), command_time, COMMAND_TAKES_ENTRY, 0, N_("run it, and tell how long it took")},
    {"load", N_("FILE"), command_load, FILE_COMMAND, 0, N_("run a program, entries or a saved session")},
    {"save", N_("FILE"), command_save, FILE_COMMAND, 0, N_("write the session for :load")},
    {"edit", N_("[NAME|FILE]"), command_edit, FILE_COMMAND, 0,
     N_("mend a declaration, a file or the last entry")},
    {"reset", "", command_reset, COMMAND_BETWEEN_RUNS, 0, N_("forget everything")},
    {"quit", "", command_quit, COMMAND_PLAIN_WORD, 'q', N_("leave, as Ctrl-D does")},
    {"pass", N_("[MODE]"), command_pass, 0, 0, N_("the parameter mode of procedures declared from now on")},
    {"trace", N_("[on|off|ENTRY]"), command_trace, COMMAND_TAKES_ENTRY, 0,
     N_("show every call, thunk, copy-back and jump")},
    {"compare", N_("ENTRY"), command_compare, COMMAND_BETWEEN_RUNS | COMMAND_TAKES_ENTRY, 0,
     N_("its results under every mode; nothing is changed")},
    {"break", N_("[WHERE]"), command_break, 0, 'b',
     N_("stop at 12, L6, fib(1):3, return fib, or fib if n < 2")},
    {"watch", N_("VARIABLE"), command_watch, COMMAND_YIELDS, 0,
     N_("stop when its cell changes, by whatever name")},
    {"condition", N_("N [TEST]"), command_condition, COMMAND_INSPECTS | COMMAND_YIELDS, 0,
     N_("change or remove the 'if' of a breakpoint")},
    {"delete", N_("[NUMBER]"), command_delete, 0, 0, N_("remove a breakpoint, or all")},
    {"step", N_("[ENTRY]"), command_step, COMMAND_TAKES_ENTRY, 's',
     N_("go to the next statement, into calls and thunks")},
    {"next", "", command_next, COMMAND_AT_STOP, 'n', N_("go to the next statement, over calls and thunks")},
    {"finish", "", command_finish, COMMAND_AT_STOP, 0, N_("go to the end of this call or thunk")},
    {"continue", "", command_continue, COMMAND_AT_STOP, 'c', N_("go to the next breakpoint")},
    {"where", "", command_where, COMMAND_INSPECTS, 0,
     N_("the calls that led to this stop, or to the last fault")},
    {"stack", "", command_stack, COMMAND_INSPECTS, 0, N_("the stack, cell by cell")},
    {"layout", N_("[PROCEDURE]"), command_layout, COMMAND_INSPECTS, 0,
     N_("a record, as it is fixed before the run")},
    {"list", N_("[NAME|LINE]"), command_list, COMMAND_INSPECTS, 0,
     N_("a declaration, or the text around this stop or a line")},
    {"locals", "", command_locals, COMMAND_INSPECTS | COMMAND_YIELDS, 0,
     N_("the parameters and variables of this call")},
    {"up", N_("[NUMBER]"), command_up, COMMAND_AT_STOP, 0,
     N_("look at the caller; expressions then use its names")},
    {"down", N_("[NUMBER]"), command_down, COMMAND_AT_STOP | COMMAND_YIELDS, 0,
     N_("go back towards the newest call")},
    {"frame", N_("[NUMBER]"), command_frame, COMMAND_AT_STOP | COMMAND_YIELDS, 0,
     N_("look at the call that :where gives this number")},
    {"explain", N_("NAME"), command_explain, COMMAND_INSPECTS, 0,
     N_("how a name is reached: display, offset and address")},
    {"set", N_("[OPTION VALUE]"), command_set, 0, 0,
     N_("how :stack and :layout draw: show, blank, grow and others")},

    {"exit", "", command_quit, COMMAND_PLAIN_WORD, 0, NULL},
    {"print", N_("EXPRESSION"), command_print, COMMAND_TAKES_ENTRY | COMMAND_PLAIN_WORD, 0, NULL},
    {"p", N_("EXPRESSION"), command_print, COMMAND_TAKES_ENTRY, 0, NULL},
    {"backtrace", "", command_where, COMMAND_INSPECTS, 0, NULL},
    {"bt", "", command_where, COMMAND_INSPECTS, 0, NULL},
    {"l", N_("[NAME|LINE]"), command_list, COMMAND_INSPECTS, 0, NULL},
    {"info", N_("TOPIC"), command_info, COMMAND_INSPECTS, 0, NULL},
    {"i", N_("TOPIC"), command_info, COMMAND_INSPECTS, 0, NULL},
    {"f", N_("[NUMBER]"), command_frame, COMMAND_AT_STOP, 0, NULL},
    {"d", N_("[NUMBER]"), command_delete, 0, 0, NULL},
    {"br", N_("[WHERE]"), command_break, 0, 0, NULL},
    {"cond", N_("N [TEST]"), command_condition, COMMAND_INSPECTS, 0, NULL},
    {"whatis", N_("EXPRESSION"), command_type, COMMAND_TAKES_ENTRY, 0, NULL},
    {"ptype", N_("EXPRESSION"), command_type, COMMAND_TAKES_ENTRY, 0, NULL},
    {"fin", "", command_finish, COMMAND_AT_STOP, 0, NULL},
    {"cont", "", command_continue, COMMAND_AT_STOP, 0, NULL},
    {"run", "", command_continue, COMMAND_AT_STOP, 0, NULL},
    {"r", "", command_continue, COMMAND_AT_STOP, 0, NULL},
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

static const Command *command_with_letter(String word)
{
    for (const Command *command = commands; word.length == 1 && command->name; command++) {
        if (word.bytes[0] == command->letter)
            return command;
    }
    return NULL;
}

static bool is_short_for(String word, const Command *command)
{
    return command->help && word.length && strncmp(command->name, word.bytes, word.length) == 0;
}

/* A line, split after its first word. The colon belongs to neither part. */
typedef struct {
    String word, rest;
} CommandLine;

static bool is_name_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || (unsigned char)byte >= 0x80;
}

static CommandLine split(String line)
{
    size_t start = command_has_colon(line), end = start;

    line = trimmed(line);
    while (end < line.length && is_name_byte(line.bytes[end]))
        end++;
    return (CommandLine){{line.bytes + start, end - start},
                         trimmed((String){line.bytes + end, line.length - end})};
}

bool command_has_colon(String line)
{
    line = trimmed(line);
    return starts_with(line, ":") && !starts_with(line, ":=");
}

const Command *command_after_colon(String line)
{
    String word = split(line).word;
    const Command *found = command_with_letter(word);
    size_t count = 0;

    for (int yields = 0; yields <= 1 && !found; yields++) {
        for (const Command *command = commands; command->name; command++) {
            if (is_short_for(word, command) && !(command->flags & COMMAND_YIELDS) == !yields) {
                found = command;
                count++;
            }
        }
    }
    return !found ? command_named(word) : count <= 1 ? found : NULL;
}

typedef struct {
    Arena arena;
    CommandLine line;
    const Repl *repl;
} WordTest;

/* Whether the word is a name with which an expression can start. */
static bool is_declared(WordTest *test, String word, RunPosition at)
{
    const Symbol *symbol = visible_symbol(at.point->scope, arena_copy(&test->arena, word.bytes, word.length));

    return symbol && symbol->kind != KIND_LABEL && symbol->kind != KIND_SWITCH &&
           symbol->kind != KIND_CLASS && symbol->kind != KIND_TYPE;
}

/* Whether a place can start with the word. It need not be visible where the run stands. */
static bool starts_place(WordTest *test, String word)
{
    const char *name = arena_copy(&test->arena, word.bytes, word.length);
    UnitList units = repl_live_units(test->repl, &test->arena);

    for (size_t u = 0; u < units.count; u++) {
        const CheckedUnit *unit = units.items[u]->checked;

        for (size_t i = 0; i < unit->scopes.count; i++) {
            const SymbolList *symbols = &unit->scopes.items[i]->symbols;

            for (size_t j = 0; j < symbols->count; j++) {
                const Symbol *symbol = symbols->items[j];

                if ((symbol->procedure || symbol->kind == KIND_LABEL) &&
                    names_match(unit->main, symbol->name->text, name))
                    return true;
            }
        }
    }
    return strcmp(name, "return") == 0;
}

/* Whether the text starts with the whole name. Blanks inside a name do not count. */
static bool starts_with_name(String text, const char *name)
{
    size_t i = 0;

    for (; *name; name++) {
        while (i < text.length && (text.bytes[i] == ' ' || text.bytes[i] == '\t'))
            i++;
        if (*name != ' ' && (i == text.length || text.bytes[i++] != *name))
            return false;
    }
    return i == text.length || !is_name_byte(text.bytes[i]);
}

/* A name can have several words, as "print table" has. */
static bool starts_with_longer_name(const WordTest *test, const Scope *scope)
{
    String word = test->line.word, rest = test->line.rest;
    String line = {word.bytes, (size_t)(rest.bytes + rest.length - word.bytes)};

    for (; scope && rest.length; scope = scope->parent) {
        for (size_t i = 0; i < scope->symbols.count; i++) {
            const Name *name = scope->symbols.items[i]->name;

            if (name->length > word.length && starts_with_name(line, name->text))
                return true;
        }
    }
    return false;
}

/* A name that the program declares is no command. But no entry starts with two such names, as "p n" does,
 * or with a name and a place, as "b 12" and "b inner" do. */
static Outcome accept_as_command(void *context, RunPosition at)
{
    WordTest *test = context;
    String second = split(test->line.rest).word;

    if (starts_with_longer_name(test, at.point->scope))
        return OUTCOME_REJECTED;
    if (!is_declared(test, test->line.word, at) || is_declared(test, second, at) ||
        (second.length && (isdigit((unsigned char)*second.bytes) || starts_place(test, second))))
        return OUTCOME_DONE;
    return OUTCOME_REJECTED;
}

/* "p *q", "p &x" and "p sizeof x" print in C, even if it has a variable p. Its product is "p * q" or "p*q".
 */
static bool has_operand(CommandLine line)
{
    size_t prefixes = 0;

    while (prefixes < line.rest.length && strchr(prefixes ? "*(" : "*&-!", line.rest.bytes[prefixes]))
        prefixes++;
    return line.rest.bytes > line.word.bytes + line.word.length && prefixes < line.rest.length &&
           is_name_byte(line.rest.bytes[prefixes]);
}

static bool requires_argument(const Command *command)
{
    return isupper((unsigned char)*command->argument);
}

const Command *command_without_colon(Repl *repl, String line)
{
    WordTest test = {{.memory = repl->memory}, split(line), repl};
    String word = test.line.word, rest = test.line.rest;
    const Command *command = repl->run.stop ? command_with_letter(word) : NULL;

    command = command ? command : command_named(word);
    if (!command || command_has_colon(line) || (!repl->run.stop && !(command->flags & COMMAND_PLAIN_WORD)))
        return NULL;

    /* In a memory of bytes, "print *p" and "watch (*p).n" are usual. */
    bool has_prefixes = repl->run.stop && repl->run.stop->point->scope->procedure->model;
    if (rest.length &&
        (!*command->argument || strchr(has_prefixes ? ":[/%^=>|;" : ":([+-*/%^=>&|!;", rest.bytes[0])))
        return NULL;
    /* "print" alone calls the standard procedure, and "i" alone is meant as a variable. */
    if ((command->run == command_print || command->run == command_info) && !rest.length)
        return NULL;
    if (has_prefixes && command->run == command_print && has_operand(test.line))
        return command;

    Outcome outcome = repl_inspect(repl, accept_as_command, &test);
    arena_clear(&test.arena);
    /* A person who types "c" probably wants to go on, and sees a value instead. */
    if (outcome != OUTCOME_DONE && !rest.length && command->flags & COMMAND_AT_STOP &&
        repl->host.is_interactive && !repl->has_explained_colon) {
        repl->has_explained_colon = true;
        repl_message(repl, "note: the program has the name '%.*s', so write :%.*s for the command\n",
                     (int)word.length, word.bytes, (int)word.length, word.bytes);
    }
    return outcome == OUTCOME_DONE ? command : NULL;
}

static Outcome reject_name(const CommandArgs *args, String word)
{
    Nearest nearest = {.wanted = arena_copy(args->arena, word.bytes, word.length)};
    Text choices = {.arena = args->arena};

    for (const Command *command = commands; word.length && command->help; command++) {
        if (is_short_for(word, command))
            text_format(&choices, "%s:%s", choices.length ? _(" or ") : "", command->name);
        nearest_offer(&nearest, command->name);
    }
    if (choices.length)
        return repl_error(args->repl, ":%s could be %s", nearest.wanted, text_chars(&choices));
    if (nearest.best)
        return repl_error(args->repl, "there is no command :%s; did you mean :%s?", nearest.wanted,
                          nearest.best);
    return repl_error(args->repl, "there is no command :%s; try :help", nearest.wanted);
}

typedef struct {
    const Command *command;
    CommandArgs args;
} CommandCall;

static Outcome call_at(void *context, RunPosition at)
{
    CommandCall *call = context;

    call->args.at = at;
    return call->command->run(&call->args);
}

static Outcome check_and_call(const Command *command, const CommandArgs *args)
{
    Repl *repl = args->repl;
    const char *name = command->name;

    if (*args->argument && !*command->argument)
        return repl_error(repl, ":%s takes nothing after it", name);
    if (!*args->argument && requires_argument(command))
        return repl_error(repl, "this command is written :%s %s", name, command->argument);
    if (command->flags & COMMAND_AT_STOP && !repl->run.stop && repl->fault.where && repl->host.is_interactive)
        return repl_error(repl,
                          "that run is over; to stop at its fault, give ':step ENTRY' and then ':continue'");
    if (command->flags & COMMAND_AT_STOP && !repl->run.stop)
        return repl_error(repl, ":%s needs a run that has stopped; use :break or :step first", name);
    if (command->flags & COMMAND_BETWEEN_RUNS && repl->run.stop)
        return repl_error(repl, ":%s has to wait until the run is over; :continue goes on with it", name);
    if (command->flags & COMMAND_TAKES_FILE && !repl->host.files)
        return repl_error(repl, ":%s needs files, and there are none here", name);
    if (command->flags & COMMAND_INSPECTS)
        return repl_inspect(repl, call_at, &(CommandCall){command, *args});
    return command->run(args);
}

Outcome command_run(Repl *repl, Lines *lines, const Command *command)
{
    Arena arena = {.memory = repl->memory};
    Text reply = {.arena = &arena};
    CommandLine line = split(lines->line);
    CommandArgs args = {.repl = repl,
                        .lines = lines,
                        .argument = arena_copy(&arena, line.rest.bytes, line.rest.length),
                        .arena = &arena,
                        .reply = &reply};

    command = command ? command : command_after_colon(lines->line);
    /* The further lines of an entry belong to the same item of the history. */
    if (!command || !(command->flags & COMMAND_TAKES_ENTRY) || !line.rest.length)
        shared_input_remember(&repl->input);

    Outcome outcome = command ? check_and_call(command, &args) : reject_name(&args, line.word);
    if (reply.length)
        repl->host.reply(text_chars(&reply));
    arena_clear(&arena);
    return outcome;
}
