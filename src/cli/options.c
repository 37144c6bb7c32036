#include "cli/options.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "algol60.h"
#include "base/names.h"
#include "cli/console.h"
#include "cli/help.h"
#include "cli/option_readers.h"
#include "translations/catalogs.h"

/* The table, in the form that getopt wants. */
typedef struct {
    Text letters;
    VECTOR(struct option) long_options;
    VECTOR(const OptionRow *) long_rows;
} Grammar;

enum { FIRST_LONG_CODE = 256 };

static Grammar make_grammar(Arena *arena)
{
    Grammar grammar = {.letters.arena = arena};

    text_add(&grammar.letters, ":");
    FOR_EACH_OPTION (row) {
        int argument = row->is_optional ? optional_argument : row->argument ? required_argument : no_argument;
        int code = FIRST_LONG_CODE + (int)grammar.long_rows.count;

        if (row->name[1] != '-') {
            text_format(&grammar.letters, "%c%s", row->name[1], row->argument ? ":" : "");
            continue;
        }
        PUSH(arena, grammar.long_options, (struct option){row->name + strlen("--"), argument, NULL, code});
        PUSH(arena, grammar.long_rows, row);
    }
    PUSH(arena, grammar.long_options, (struct option){0});
    return grammar;
}

static int next_code(const Grammar *grammar, int argc, char **argv)
{
    return getopt_long(argc, argv, text_chars(&grammar->letters), grammar->long_options.items, NULL);
}

/* NULL for the codes by which getopt reports a mistake. */
static const OptionRow *row_of(const Grammar *grammar, int code)
{
    if (code >= FIRST_LONG_CODE)
        return grammar->long_rows.items[code - FIRST_LONG_CODE];
    FOR_EACH_OPTION (row) {
        if (row->name[1] == code)
            return row;
    }
    return NULL;
}

/* The language must be known before any other option is answered, so this pass reads only that option.
 * It reads a copy, because getopt changes the order of the words. */
static bool choose_language(Arena *arena, const Grammar *grammar, int argc, char **argv)
{
    char **words = memcpy(NEW_ARRAY(arena, char *, (size_t)argc + 1), argv, (size_t)argc * sizeof *argv);
    const char *source = "ALGOL60_LANGUAGE", *value = getenv(source);
    const Language *language = LANGUAGE_ENGLISH;

    value = value && *value ? value : "en";
    for (int code; (code = next_code(grammar, argc, words)) != -1;) {
        const OptionRow *row = row_of(grammar, code);

        if (row && row->read == read_language) {
            source = row->name;
            value = optarg;
        }
    }
    optind = 0; /* getopt starts again */
    if (!language_find(value, &language)) {
        complain("%s takes %s, not '%s'", source, language_codes(arena), value);
        return false;
    }
    language_use(language);
    return true;
}

static void reject_option(Arena *arena, const Grammar *grammar, int code, const char *word)
{
    Nearest nearest = {.wanted = arena_copy(arena, word, strcspn(word, "=")) + strspn(word, "-")};

    for (size_t i = 0; i < grammar->long_rows.count; i++)
        nearest_offer(&nearest, grammar->long_options.items[i].name);
    if (code == ':')
        complain("%s needs a value", word);
    else if (optopt > 0 && optopt < FIRST_LONG_CODE)
        complain("there is no option -%c; try --help", optopt);
    else if (optopt)
        complain("--%s takes no value", nearest.wanted);
    else if (nearest.best)
        complain("there is no option %s; did you mean --%s?", word, nearest.best);
    else
        complain("there is no option %s; try --help", word);
}

/* Prints what --help and its like ask for. Returns false if none of them was given. */
static bool answer_question(const Options *options, Arena *arena)
{
    Text text = {.arena = arena};

    if (options->prints_help)
        help_text(&text);
    else if (options->lists_options)
        help_list(&text);
    else if (options->prints_version)
        text_add(&text, "algol60 " ALGOL60_VERSION "\n");
    else
        return false;
    console_say(text_chars(&text));
    return true;
}

int options_parse(Options *options, Arena *arena, int argc, char **argv)
{
    Grammar grammar = make_grammar(arena);

    *options = (Options){.settings.colour = terminal_wants_colour()};
    opterr = 0;
    if (!choose_language(arena, &grammar, argc, argv))
        return STATUS_USAGE;
    options->style = snapshot_style(language_in_use(), false);
    for (int code; (code = next_code(&grammar, argc, argv)) != -1;) {
        const OptionRow *row = row_of(&grammar, code);

        if (!row) {
            reject_option(arena, &grammar, code, argv[optind - 1]);
            return STATUS_USAGE;
        }

        bool is_exact = !optarg || row->read == read_text || row->read == read_words;
        const char *value = is_exact ? optarg : with_plain_separators(arena, optarg);

        PUSH(arena, options->given, (GivenOption){row, value});
        if (!row->read(&(OptionReader){options, arena, row, value}))
            return STATUS_USAGE;
        if (answer_question(options, arena))
            return 0;
    }
    for (int i = optind; i < argc; i++)
        PUSH(arena, options->files, argv[i]);
    settings_choose_language(&options->settings, options->files.count ? options->files.items[0] : NULL);
    variants_suit_language(&options->variants, options->settings.language);
    return -1;
}

const GivenOption *options_find(const Options *options, const char *name)
{
    for (size_t i = options->given.count; i-- > 0;) {
        if (strcmp(options->given.items[i].row->name, name) == 0)
            return &options->given.items[i];
    }
    return NULL;
}
