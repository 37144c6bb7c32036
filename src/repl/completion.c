/* The words that Tab offers. */
#include <string.h>

#include "lang/languages.h"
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

bool repl_complete(Repl *repl, String before, Text *words)
{
    String line = trimmed(before);
    bool has_colon = command_has_colon(line);
    const Command *command = has_colon ? command_after_colon(line) : NULL;
    CommandFunction *run = command ? command->run : NULL;

    if (command && command->flags & COMMAND_TAKES_FILE &&
        memchr(line.bytes, ' ', (size_t)(before.bytes + before.length - line.bytes)))
        return false;
    if (has_colon && line.length == 1) {
        add_command_names(words);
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
