#include "cli/options.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "algol60.h"
#include "cli/console.h"
#include "translations/catalogs.h"

/* Each paragraph is translated by itself. */
static const char *const help[] = {
    N_("Usage: algol60 [OPTION]... FILE...   run the files as one program; - is stdin\n"
       "       algol60 [OPTION]...           start the REPL\n"),
    N_("Running\n"
       "  -e TEXT               run TEXT as REPL entries\n"
       "  -i                    then enter the REPL, with the program's declarations\n"
       "  --check               only check the program\n"
       "  --strict              make reading an unassigned variable a fault\n"
       "  --max-memory=SIZE     for stacks and arrays, such as 64M or 8G (default 1G)\n"
       "  --max-steps=N         stop after N statements\n"
       "  --max-time=SECONDS    stop after this time, such as 5 or 0.5\n"
       "  --max-output=SIZE     stop after writing this much, such as 1M\n"
       "  --no-files            refuse channels 2 to 15\n"
       "  --no-fuse             run the plain node tree\n"
       "  --dialect=NAME        marst, nase, x1, cdc, kdf9, edinburgh or ibm; without\n"
       "                          it, the program shows which one it needs\n"
       "  --library=FOLDER      find undeclared procedures in its files, such as NUMAL\n"
       "  --encoding=NAME       of the source, if not UTF-8: GBK, Latin-1, UTF-16 ...\n"
       "  --seed=N              of the random numbers\n"),
    N_("Parameters and scope\n"
       "  --pass=MODE           for every formal that has no clause of its own:\n"
       "                          name (the default, 传名), value (传值),\n"
       "                          reference (Pascal's var, 传地址),\n"
       "                          value-result (copy-restore, 传结果, 得结果), result,\n"
       "                          need or macro\n"
       "  --scope=static|dynamic\n"
       "  --binding=deep|shallow  for passed procedures under dynamic scope\n"
       "  --compare[=WHAT,...]  one table of the results under each mode; the list\n"
       "                          may name modes, static, dynamic, deep, shallow,\n"
       "                          stack, static-storage, fits and collectors\n"
       "  --trace               tell of every call, thunk, copy-back, block and jump\n"),
    N_("Storage schemes\n"
       "  --record=SCHEME       blocks (the default), simple, links, display, pl0,\n"
       "                          sebesta, dragon, dragon-display, or a list of parts\n"
       "  --blocks=shared|records  whether an inner block has a record of its own\n"
       "  --storage=stack|static  static gives each procedure one fixed record\n"
       "  --cost                a table of what each scheme costs for this program\n"),
    N_("The heap, where objects live\n"
       "  --heap=N[,N...]       its cells, or its free chunks; by default it grows\n"
       "  --fit=FIT             first (the default), next, best, worst or fixed:N\n"
       "  --min-chunk=N         a remainder of fewer cells goes with the block\n"
       "  --collect=NAME        none, count, mark-sweep (the default), compact or copy\n"
       "  --stress-heap         collect, and move every object, at each allocation\n"),
    N_("Looking at the stack\n"
       "  --layout              each procedure's record; nothing is run\n"
       "  --quadruples          the program as three-address code; nothing is run\n"
       "  --sequences           each call and return as separate steps, with --trace,\n"
       "                          --html, --debug or --quadruples\n"
       "  --stack-at=WHERE      the stack at a line, label or procedure: 12, L6, fib;\n"
       "                          12:3 for the third time only; may be repeated\n"
       "  --calls               the activation tree\n"
       "  --html=FILE           write a page that steps through the run\n"
       "  --debug               start in the debugger\n"
       "  --links=display|access  draw the display, or the chain of access links\n"
       "  --show=PART,...       a short figure with only these: links, returns, formals,\n"
       "                          variables, arrays, tops, temporaries, heap\n"
       "  --blank=PART,...      a worksheet with these, or the addresses, left empty\n"
       "  --grow=down|up        the direction in which the stack grows on the page\n"
       "  --labels=en|zh        the names of cells\n"
       "  --format=text|json|svg|dot  svg for --stack-at and --layout, dot for --calls\n"
       "  -o FILE               write the view there; .json, .svg or .dot sets --format\n"),
    N_("  --language=en|zh      of messages, views and help; or set ALGOL60_LANGUAGE\n"
       "  --color=auto|always|never   --help   --version\n"),
    N_("Exit status: 0 done, 1 fault, 2 rejected or misused, 3 limit, 130 interrupted.\n"
       "The manual: algol60(1), algol60-language(7), algol60-dialects(7),\n"
       "algol60-repl(7), algol60-stack(7), algol60-schemes(7), algol60-heap(7).\n"),
};

/* clang-format off */
#define LONG_OPTIONS(X) \
    X(BINDING, "binding", required) \
    X(BLANK, "blank", required) \
    X(BLOCKS, "blocks", required) \
    X(CALLS, "calls", no) \
    X(CHECK, "check", no) \
    X(COLLECT, "collect", required) \
    X(COLOR, "color", required) \
    X(COMPARE, "compare", optional) \
    X(COST, "cost", no) \
    X(DEBUG, "debug", no) \
    X(DIALECT, "dialect", required) \
    X(ENCODING, "encoding", required) \
    X(FIT, "fit", required) \
    X(FORMAT, "format", required) \
    X(GROW, "grow", required) \
    X(HEAP, "heap", required) \
    X(HELP, "help", no) \
    X(HTML, "html", required) \
    X(LABELS, "labels", required) \
    X(LANGUAGE, "language", required) \
    X(LAYOUT, "layout", no) \
    X(LIBRARY, "library", required) \
    X(LINKS, "links", required) \
    X(MAX_MEMORY, "max-memory", required) \
    X(MAX_OUTPUT, "max-output", required) \
    X(MAX_STEPS, "max-steps", required) \
    X(MAX_TIME, "max-time", required) \
    X(MIN_CHUNK, "min-chunk", required) \
    X(NO_FILES, "no-files", no) \
    X(NO_FUSE, "no-fuse", no) \
    X(PASS, "pass", required) \
    X(QUADRUPLES, "quadruples", no) \
    X(RECORD, "record", required) \
    X(SCOPE, "scope", required) \
    X(SEED, "seed", required) \
    X(SEQUENCES, "sequences", no) \
    X(SHOW, "show", required) \
    X(STACK_AT, "stack-at", required) \
    X(STORAGE, "storage", required) \
    X(STRESS_HEAP, "stress-heap", no) \
    X(STRICT, "strict", no) \
    X(TRACE, "trace", no) \
    X(VERSION, "version", no)

/* getopt takes any start of a name that no other name has. These starts named one option in an earlier
 * release, and a newer option begins with them too. They keep their meaning, so that old scripts work. */
#define KEPT_ABBREVIATIONS(X) \
    X(BINDING, "b", required) \
    X(COLOR, "col", required) \
    X(FORMAT, "f", required) \
    X(HELP, "he", no) \
    X(LINKS, "li", required) \
    X(SEED, "se", required) \
    X(STRICT, "str", no)
/* clang-format on */

#define OPTION_CODE(code, name, argument) OPTION_##code,
#define OPTION_ENTRY(code, name, argument) {name, argument##_argument, NULL, OPTION_##code},

enum { OPTION_BEFORE_FIRST = 255, LONG_OPTIONS(OPTION_CODE) OPTION_AFTER_LAST };
enum { LONG_OPTION_COUNT = OPTION_AFTER_LAST - OPTION_BEFORE_FIRST - 1 };

static const char short_options[] = ":e:io:h";
static const struct option long_options[] = {LONG_OPTIONS(OPTION_ENTRY) KEPT_ABBREVIATIONS(OPTION_ENTRY){0}};

typedef struct {
    Options *options;
    Arena *arena;
    const char *name, *value; /* of the option in hand */
    bool is_wrong;
} Reader;

static void reject_value(Reader *reader, const char *wanted)
{
    complain("--%s takes %s, not '%s'", reader->name, wanted, reader->value);
    reader->is_wrong = true;
}

/* The place of the value among choices such as "auto|always|never". */
static int choose(Reader *reader, const char *choices)
{
    size_t length = strlen(reader->value);
    int index = 0;

    for (const char *choice = choices; *choice; index++) {
        size_t choice_length = strcspn(choice, "|");

        if (choice_length == length && memcmp(choice, reader->value, length) == 0)
            return index;
        choice += choice_length + (choice[choice_length] == '|');
    }
    reject_value(reader, choices);
    return 0;
}

static uint64_t read_number(Reader *reader, uint64_t least, bool has_unit, const char *wanted)
{
    static const char units[] = "KMGT";
    char *end;

    errno = 0;

    uint64_t number = strtoull(reader->value, &end, 10);
    const char *unit = has_unit && *end ? strchr(units, *end & ~0x20) : NULL;
    bool is_sound = errno == 0 && reader->value[0] >= '0' && reader->value[0] <= '9';

    if (unit && *unit) {
        is_sound =
            is_sound && !__builtin_mul_overflow(number, (uint64_t)1 << 10 * (unit - units + 1), &number);
        end++;
    }
    if (!is_sound || *end || number < least)
        reject_value(reader, wanted);
    return number;
}

static uint64_t at_most(uint64_t limit, uint64_t number)
{
    return number < limit ? number : limit;
}

static double read_seconds(Reader *reader)
{
    char *end;
    double seconds = strtod(reader->value, &end);

    if (*end || reader->value[strspn(reader->value, "0123456789.")] || !(seconds > 0))
        reject_value(reader, _("a positive number of seconds, such as 5 or 0.5"));
    return seconds;
}

static bool wants_colour(int choice)
{
    const char *no_color = getenv("NO_COLOR"), *terminal = getenv("TERM");

    if (choice != 0)
        return choice == 1;
    return isatty(STDERR_FILENO) && !(no_color && *no_color) && !(terminal && strcmp(terminal, "dumb") == 0);
}

static void read_style(Reader *reader)
{
    Text complaint = {.arena = reader->arena};

    reader->is_wrong = !style_set(&reader->options->style, reader->name, reader->value, &complaint);
    if (reader->is_wrong)
        complain("--%s", text_chars(&complaint));
}

/* The language must be known before any other option is answered, so this pass reads only that option.
 * It reads a copy, because getopt changes the order of the words. */
static bool choose_language(Arena *arena, int argc, char **argv)
{
    char **words = memcpy(NEW_ARRAY(arena, char *, (size_t)argc + 1), argv, (size_t)argc * sizeof *argv);
    const char *source = "ALGOL60_LANGUAGE", *value = getenv(source);
    const Language *language = LANGUAGE_ENGLISH;

    value = value && *value ? value : "en";
    for (int code; (code = getopt_long(argc, words, short_options, long_options, NULL)) != -1;) {
        if (code == OPTION_LANGUAGE) {
            source = "--language";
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

static void print_help(Arena *arena)
{
    Text text = {.arena = arena};

    for (size_t i = 0; i < COUNT_OF(help); i++)
        text_format(&text, "%s%s", i ? "\n" : "", _(help[i]));
    console_say(text_string(&text).bytes);
}

static Format format_of_file(const char *path)
{
    const char *suffix = strrchr(path, '.');

    if (!suffix)
        return FORMAT_TEXT;
    if (strcasecmp(suffix, ".dot") == 0 || strcasecmp(suffix, ".gv") == 0)
        return FORMAT_DOT;
    return strcasecmp(suffix, ".svg") == 0    ? FORMAT_SVG
           : strcasecmp(suffix, ".json") == 0 ? FORMAT_JSON
                                              : FORMAT_TEXT;
}

static void read_record(Reader *reader)
{
    const char *problem =
        scheme_read_record(reader->arena, reader->value, &reader->options->settings.scheme.record);

    if (!problem)
        return;
    complain("--record: %s", problem);
    reader->is_wrong = true;
}

static void read_heap_option(Reader *reader, int code)
{
    HeapOptions *heap = &reader->options->settings.heap;

    if (code == OPTION_HEAP && !heap_read_chunks(heap, reader->arena, reader->value))
        reject_value(reader, _("a number of cells, or several with commas between them, up to 2^30 in all"));
    if (code == OPTION_FIT && !heap_read_fit(heap, reader->value))
        reject_value(reader, "first|next|best|worst|fixed:N");
    if (code == OPTION_MIN_CHUNK && !heap_read_min_chunk(heap, reader->value))
        reject_value(reader, _("a positive number of cells"));
    if (code == OPTION_COLLECT && !heap_read_collector(heap, reader->value))
        reject_value(reader, "none|count|mark-sweep|compact|copy");
}

static void read_option(Reader *reader, int code)
{
    Options *options = reader->options;
    Settings *settings = &options->settings;

    switch (code) {
    case 'e': PUSH(reader->arena, options->entries, reader->value); break;
    case 'i': options->is_interactive = true; break;
    case 'o': options->output_file = reader->value; break;
    case OPTION_BINDING: settings->binds_shallow = choose(reader, "deep|shallow"); break;
    case OPTION_BLOCKS: settings->scheme.blocks_are_records = choose(reader, "shared|records"); break;
    case OPTION_CALLS: options->shows_calls = true; break;
    case OPTION_CHECK: options->only_checks = true; break;
    case OPTION_COLOR: settings->colour = wants_colour(choose(reader, "auto|always|never")); break;
    case OPTION_COMPARE:
        options->compares = true;
        options->compared = reader->value;
        break;
    case OPTION_COST: options->shows_cost = true; break;
    case OPTION_DEBUG: options->debugs = true; break;
    case OPTION_DIALECT:
        choose(reader, "marst|nase|x1|cdc|kdf9|edinburgh|ibm");
        settings->dialect = reader->value;
        break;
    case OPTION_LIBRARY: PUSH(reader->arena, options->libraries, reader->value); break;
    case OPTION_ENCODING: options->encoding = reader->value; break;
    case OPTION_FORMAT:
        options->format = (Format)choose(reader, "text|json|svg|dot");
        options->has_format = true;
        break;
    case OPTION_COLLECT:
    case OPTION_FIT:
    case OPTION_HEAP:
    case OPTION_MIN_CHUNK: read_heap_option(reader, code); break;
    case OPTION_STRESS_HEAP: settings->heap.is_stressed = true; break;
    case OPTION_HTML: options->html_file = reader->value; break;
    case OPTION_LAYOUT: options->shows_layout = true; break;
    case OPTION_BLANK:
    case OPTION_GROW:
    case OPTION_LABELS:
    case OPTION_LINKS:
    case OPTION_SHOW: read_style(reader); break;
    case OPTION_MAX_MEMORY:
        settings->max_memory = (size_t)at_most(
            SIZE_MAX, read_number(reader, 1024, true, _("a size of 1K or more, such as 64M")));
        break;
    case OPTION_MAX_STEPS:
        settings->max_steps = read_number(reader, 1, false, _("a positive whole number"));
        break;
    case OPTION_MAX_OUTPUT:
        settings->max_output = read_number(reader, 1, true, _("a positive size, such as 1M"));
        break;
    case OPTION_MAX_TIME: settings->max_seconds = read_seconds(reader); break;
    case OPTION_NO_FILES: settings->files = FILES_REFUSED; break;
    case OPTION_NO_FUSE: settings->no_fuse = true; break;
    case OPTION_PASS:
        settings->has_pass = true;
        if (!mode_from_name(reader->value, &settings->pass))
            reject_value(reader, "name|value|reference|value-result|result|need|macro");
        break;
    case OPTION_QUADRUPLES: options->shows_quadruples = true; break;
    case OPTION_RECORD: read_record(reader); break;
    case OPTION_SCOPE: settings->dynamic_scope = choose(reader, "static|dynamic"); break;
    case OPTION_SEED: settings->seed = read_number(reader, 0, false, _("a whole number")); break;
    case OPTION_SEQUENCES: settings->tells_steps = true; break;
    case OPTION_STACK_AT: PUSH(reader->arena, options->stack_places, reader->value); break;
    case OPTION_STORAGE: settings->scheme.is_static = choose(reader, "stack|static"); break;
    case OPTION_STRICT: settings->is_strict = true; break;
    case OPTION_TRACE: options->traces = true; break;
    default: break;
    }
}

static void reject_option(Arena *arena, int code, const char *word)
{
    Nearest nearest = {.wanted = arena_copy(arena, word, strcspn(word, "=")) + strspn(word, "-")};

    for (const struct option *option = long_options; option < long_options + LONG_OPTION_COUNT; option++)
        nearest_offer(&nearest, option->name);
    if (code == ':')
        complain("%s needs a value", word);
    else if (optopt > 0 && optopt <= OPTION_BEFORE_FIRST)
        complain("there is no option -%c; try --help", optopt);
    else if (optopt)
        complain("--%s takes no value", nearest.wanted);
    else if (nearest.best)
        complain("there is no option %s; did you mean --%s?", word, nearest.best);
    else
        complain("there is no option %s; try --help", word);
}

int options_parse(Options *options, Arena *arena, int argc, char **argv)
{
    Reader reader = {.options = options, .arena = arena};

    *options = (Options){.settings.colour = wants_colour(0)};
    opterr = 0;
    if (!choose_language(arena, argc, argv))
        return STATUS_USAGE;
    options->style = snapshot_style(language_in_use(), false);
    for (int code; (code = getopt_long(argc, argv, short_options, long_options, NULL)) != -1;) {
        if (code == OPTION_HELP || code == 'h' || code == OPTION_VERSION) {
            if (code == OPTION_VERSION)
                puts("algol60 " ALGOL60_VERSION);
            else
                print_help(arena);
            return 0;
        }
        if (code == '?' || code == ':') {
            reject_option(arena, code, argv[optind - 1]);
            return STATUS_USAGE;
        }
        reader.name = code > OPTION_BEFORE_FIRST ? long_options[code - OPTION_BEFORE_FIRST - 1].name : "";
        reader.value = optarg;
        read_option(&reader, code);
        if (reader.is_wrong)
            return STATUS_USAGE;
    }
    if (heap_options_conflict(&options->settings.heap)) {
        complain("%s", heap_options_conflict(&options->settings.heap));
        return STATUS_USAGE;
    }
    if (options->output_file && !options->has_format)
        options->format = format_of_file(options->output_file);
    for (int i = optind; i < argc; i++)
        PUSH(arena, options->files, argv[i]);
    settings_choose_language(&options->settings, options->files.count ? options->files.items[0] : NULL);
    return -1;
}
