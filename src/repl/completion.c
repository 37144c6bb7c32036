/* The words that Tab offers. */
#include <ctype.h>
#include <string.h>

#include "lang/languages.h"
#include "program/class.h"
#include "program/datatype.h"
#include "repl/commands.h"

static Outcome add_declared_names(void *context, RunPosition at)
{
    Text *words = context;
    SymbolList symbols = visible_symbols(words->arena, at.point->scope);

    for (size_t i = 0; i < symbols.count; i++)
        text_format(words, "%s\n", symbols.items[i]->name->text);
    return OUTCOME_DONE;
}

static void add_command_names(Text *words)
{
    for (const Command *command = commands; command->help; command++)
        text_format(words, "%s\n", command->name);
}

static void add_language_words(const Repl *repl, Text *words)
{
    const SourceLanguage *language =
        repl->run.stop ? repl->run.stop->point->scope->procedure->language : FIRST_LANGUAGE;
    unsigned dialect = language_dialect(language, repl->session->settings.dialect);
    const Builtin *builtin;

    for (size_t i = 0; language->prompt && (builtin = language->prompt->procedure_at(i, dialect)); i++)
        text_format(words, "%s\n", builtin->name);
    for (const char *const *keyword = language->keywords; *keyword; keyword++)
        text_format(words, "%s\n", *keyword);
}

/* Where the expression starts that ends the text, as "a[i + 1].next" does. */
static size_t designator_start(String text)
{
    size_t start = text.length, depth = 0;

    for (; start > 0; start--) {
        unsigned char byte = (unsigned char)text.bytes[start - 1];

        if (byte == ')' || byte == ']')
            depth++;
        else if (depth && (byte == '(' || byte == '['))
            depth--;
        else if (byte == '>' && start > 1 && text.bytes[start - 2] == '-')
            start--;
        else if (!depth && !isalnum(byte) && byte < 0x80 && !strchr("_.^", byte))
            break;
    }
    return start;
}

static void add_fields(Text *words, const FieldList *fields)
{
    for (size_t i = 0; i < fields->members.count; i++)
        text_format(words, "%s\n", fields->members.items[i]->name->text);
    for (size_t i = 0; fields->variants && i < fields->variants->arms.count; i++)
        add_fields(words, &fields->variants->arms.items[i]->fields);
}

/* The checker tells the type of what stands before the dot. Nothing is run. `prefix` is "*" for C's "->". */
static void add_attributes(Repl *repl, const char *prefix, String before, Text *words)
{
    size_t start = designator_start(before);
    Arena types = {.memory = &repl->session->memory};
    Evaluation object = {.wanted = WANTS_TYPE, .types = &types};

    repl->holds_messages = true;

    Outcome outcome = repl_evaluate(
        repl, &object, "",
        arena_format(words->arena, "%s%.*s", prefix, (int)(before.length - start), before.bytes + start));
    repl_release_messages(repl, false);
    for (const Class *class = object.qualification; outcome == OUTCOME_DONE && class && class->scope;
         class = class->prefix) {
        for (size_t i = 0; i < class->scope->symbols.count; i++)
            text_format(words, "%s\n", class->scope->symbols.items[i]->name->text);
    }
    if (outcome == OUTCOME_DONE && object.datatype && object.datatype->kind == DATA_RECORD)
        add_fields(words, &object.datatype->fields);
    arena_clear(&types);
}

/* Whether the last word can only be the name of a file. */
static bool is_at_file_name(const Command *command, String before)
{
    String line = trimmed(before);
    const char *end = before.bytes + before.length,
               *blank = memchr(line.bytes, ' ', (size_t)(end - line.bytes));

    if (!command || !(command->flags & COMMAND_TAKES_FILE) || !blank)
        return false;
    return command->run != command_edit || memchr(blank, '.', (size_t)(end - blank)) ||
           memchr(blank, '/', (size_t)(end - blank));
}

bool repl_complete(Repl *repl, String before, Text *words)
{
    String line = trimmed(before);
    bool has_colon = command_has_colon(line);
    const Command *command = has_colon ? command_after_colon(line) : NULL;
    CommandFunction *run = command ? command->run : NULL;

    if (is_at_file_name(command, before))
        return false;
    if (has_colon && line.length == 1) {
        add_command_names(words);
    } else if (before.length && before.bytes[before.length - 1] == '.') {
        add_attributes(repl, "", (String){before.bytes, before.length - 1}, words);
    } else if (before.length > 2 && memcmp(before.bytes + before.length - 2, "->", 2) == 0 &&
               repl->run.stop && repl->run.stop->point->scope->procedure->model) {
        add_attributes(repl, "*", (String){before.bytes, before.length - 2}, words);
    } else if (run == command_edit || run == command_list) {
        repl_inspect(repl, add_declared_names, words);
    } else if (run == command_pass) {
        for (Mode mode = 0; mode < (Mode)MODE_COUNT; mode++)
            text_format(words, "%s\n", mode_name(mode));
    } else if (run == command_set) {
        for (size_t i = 0; i < STYLE_OPTION_COUNT; i++)
            text_format(words, "%s\n", STYLE_OPTIONS[i]);
    } else {
        if (run == command_help || (!line.length && repl->run.stop))
            add_command_names(words);
        if (run != command_help)
            repl_inspect(repl, add_declared_names, words);
        add_language_words(repl, words);
    }
    return true;
}
