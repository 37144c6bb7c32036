#include "cli/option_table.h"

#include "cli/combinations.h"
#include "cli/option_readers.h"
#include "lang/languages.h"
#include "translations/catalogs.h"

/* A row names only the fields that it needs. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

enum { TEXT = 1 << FORMAT_TEXT, JSON = 1 << FORMAT_JSON, SVG = 1 << FORMAT_SVG, DOT = 1 << FORMAT_DOT };

static void add_human_languages(Arena *arena, OptionValues *values)
{
    PUSH(arena, *values, (OptionValue){language_code(LANGUAGE_ENGLISH), language_name(LANGUAGE_ENGLISH)});
    for (const Language *const *each = catalogs; *each; each++) {
        const Language *language;

        if (language_find((*each)->code, &language))
            PUSH(arena, *values, (OptionValue){language->code, language_name(language)});
    }
}

static void add_source_languages(Arena *arena, OptionValues *values)
{
    for (const SourceLanguage *const *language = source_languages; *language; language++)
        PUSH(arena, *values, (OptionValue){(*language)->name, (*language)->title});
}

static void add_dialects(Arena *arena, OptionValues *values)
{
    for (const SourceLanguage *const *language = source_languages; *language; language++) {
        for (const char *const *dialect = (*language)->dialects; dialect && *dialect; dialect++)
            PUSH(arena, *values, (OptionValue){*dialect, (*language)->title});
    }
}

/* clang-format off */
#define VALUES(...) .values = (const OptionValue[]){__VA_ARGS__, {0}}

#define PARTS_OF_A_PICTURE \
    {"links", N_("control links, access links and displays")}, \
    {"control", N_("of the links, only the control links")}, \
    {"access", N_("of the links, only the access links")}, \
    {"display", N_("of the links, only the displays")}, \
    {"search", N_("of the links, only the search links of dynamic scope")}, \
    {"returns", N_("return addresses")}, \
    {"formals", N_("the parameters")}, \
    {"variables", N_("local variables and results")}, \
    {"arrays", N_("dope vectors and elements")}, \
    {"tops", N_("the TOP cells")}, \
    {"temporaries", N_("the temporaries of expressions")}, \
    {"heap", N_("objects and free chunks")}

static const OptionRow running[] = {
    {"-e", "TEXT", N_("run TEXT as entries of the REPL"), INTO(entries, read_words),
     .ways = PROMPTING | CHECKING_ENTRIES},
    {"-i", NULL, N_("after the program, enter the REPL with its declarations"), INTO(is_interactive, read_flag),
     .ways = PROMPTING | CHECKING_ENTRIES},
    {"--check", NULL, N_("only check the program"), INTO(only_checks, read_flag),
     .ways = CHECKING | CHECKING_ENTRIES},
    {"--debug", NULL, N_("start in the debugger"), INTO(debugs, read_flag), .ways = PROMPTING},
    {"--strict", NULL, N_("make reading an unassigned variable a fault"), INTO(settings.is_strict, read_flag)},
    {"--unchecked", NULL, N_("only warn of an unassigned value in Pascal, and of a bad use of memory in C"), INTO(settings.is_unchecked, read_flag),
     .lacks = lacks_checks},
    {"--seed", "N", N_("the seed of the random numbers"), read_seed},
    {0},
};

static const OptionRow reading[] = {
    {"--source", "NAME", N_("the language of the program, if its suffix does not tell"), read_source_language,
     .add_values = add_source_languages, VALUES({"", N_("the suffix of the file tells the language")})},
    {"--dialect", "NAME", N_("the system for which the program was written, if its text does not tell"),
     read_dialect, .add_values = add_dialects, .lacks = lacks_dialect,
     VALUES({"", N_("the text of the program tells the system")})},
    {"--library", "FOLDER", N_("find undeclared procedures in this folder, such as NUMAL"),
     INTO(libraries, read_words)},
    {"--encoding", "NAME", N_("the encoding of the files, if it is not UTF-8: GBK, CP932, Latin-1, UTF-16 and others"),
     INTO(encoding, read_text)},
    {0},
};

static const OptionRow watching[] = {
    {"--layout", NULL, N_("show the record of each procedure; nothing is run"), INTO(shows_layout, read_flag),
     .ways = CHECKING, .formats = TEXT | JSON | SVG, .command = ":layout"},
    {"--stack-at", "WHERE",
     N_("draw the stack at a line, label or procedure, such as 12, L6 or fib; 12:3 means the third time only, and 'p>q' the first time that p calls q"),
     INTO(stack_places, read_words),
     .ways = WATCHING | COMPARING | PAGING | MARKING, .lacks = lacks_blank_picture,
     .formats = TEXT | JSON | SVG, .command = N_(":break, then :stack")},
    {"--stop", NULL, N_("end the run after its last picture"), INTO(stops, read_flag), .lacks = lacks_place},
    {"--calls", NULL, N_("show the activation tree"), INTO(shows_calls, read_flag),
     .ways = WATCHING, .formats = TEXT | JSON | SVG | DOT},
    {"--trace", NULL, N_("tell of every call, thunk, copy-back, block and jump"), INTO(traces, read_flag),
     .ways = WATCHING | PROMPTING, .formats = TEXT},
    {"--html", "FILE", N_("write a page that steps through the run"), INTO(html_file, read_text), .ways = PAGING},
    {"--quadruples", NULL, N_("show the program as three-address code; nothing is run"),
     INTO(shows_quadruples, read_flag), .ways = TRANSLATING, .formats = TEXT | JSON},
    {"--sequences", NULL, N_("show each call and return as separate steps, with --trace, --html, --debug or --quadruples"),
     INTO(settings.tells_steps, read_flag), .lacks = lacks_steps},
    {0},
};

static const OptionRow comparing[] = {
    {"--pass", "MODE", N_("the mode of every formal that has no clause of its own; in ALGOL the default is name. "
        "A list such as x=name,y=value gives single formals their modes"), read_pass, .is_open = true,
     .menu = N_("Parameters"),
     VALUES({"", N_("as the language passes parameters")},
            {"name", N_("each use of the formal evaluates the actual again"), "传名"},
            {"value", N_("the formal is a copy of the actual"), "传值"},
            {"reference", N_("the formal holds the address of the actual"), "var, 传地址"},
            {"value-result", N_("the actual is copied in, and copied back at the return"), "copy-restore, 传结果, 得结果"},
            {"result", N_("the formal is only copied back at the return")},
            {"need", N_("the actual is evaluated once, at its first use")},
            {"macro", N_("the text of the actual takes the place of the formal")})},
    {"--scope", "RULE", N_("how a procedure finds a name that it does not declare"),
     INTO(settings.dynamic_scope, read_choice), .menu = N_("Scope"),
     VALUES({"static", N_("the nearest declaration around it in the text")},
            {"dynamic", N_("the newest declaration in the chain of calls")})},
    {"--binding", "RULE", N_("where a passed procedure finds names, under dynamic scope"),
     INTO(settings.binds_shallow, read_choice), .menu = N_("Binding"), .lacks = lacks_dynamic_scope,
     VALUES({"deep", N_("at the place where it was passed")},
            {"shallow", N_("at the place where it is called")})},
    {"--access", "WAY", N_("how the newest declaration of a name is found, under dynamic scope"),
     INTO(settings.scheme.has_shallow_access, read_choice), .menu = N_("Access"), .lacks = lacks_names_to_find,
     VALUES({"deep", N_("by a search through the records")},
            {"shallow", N_("in a static cell for each name, whose old values the records save")})},
    {"--compare", "WHAT",
     N_("run the program in each mode, and print one table. WHAT can list values, such as name,value or "
        "stack,static-storage. It can also name an option, to try all its values:"),
     read_compared, .is_optional = true, .is_list = true, .is_open = true, .menu = N_("What to compare"),
     .ways = COMPARING | PAGING | MARKING, .formats = TEXT | JSON, .command = ":compare",
     VALUES({"", N_("every mode of passing parameters")},
            {"pass", N_("every mode of passing parameters")},
            {"scope", N_("static and dynamic scope")},
            {"binding", N_("deep and shallow binding")},
            {"storage", N_("a stack, static storage, and a heap")},
            {"record", N_("the record of every textbook; links,display names two")},
            {"fit", N_("first, next, best and worst fit")},
            {"collect", N_("every garbage collector")})},
    {0},
};

static const OptionRow schemes[] = {
    {"--record", "SCHEME", N_("the activation record, as a list of parts or by its name; in ALGOL the default is blocks"),
     read_record,
     .is_open = true, .menu = N_("Record"),
     VALUES({"", N_("the usual record of the language")},
            {"blocks", N_("for ALGOL in Chinese textbooks, with a TOP for each block")},
            {"simple", N_("for a language like C, with no nested procedures")},
            {"links", N_("for Pascal, with a static chain")},
            {"display", N_("for Pascal, with a display in each record")},
            {"pl0", N_("as in Wirth's PL/0")},
            {"sebesta", N_("as in Sebesta's book")},
            {"dragon", N_("as in the book by Aho, Lam, Sethi and Ullman")},
            {"dragon-display", N_("as in that book, with one display for the whole machine")},
            {"ustc", N_("as in the book by Chen Yiyun, with base_sp and top_sp")})},
    {"--blocks", "WHERE", N_("where the variables of an inner block are"),
     INTO(settings.scheme.blocks_are_records, read_choice), .menu = N_("Blocks"),
     VALUES({"shared", N_("in the record of the procedure")},
            {"records", N_("in a record of the block's own")})},
    {"--storage", "KIND", N_("where the records are"), INTO(settings.scheme.storage, read_choice),
     .menu = N_("Storage"),
     VALUES({"stack", N_("each call has a new record on the stack")},
            {"static", N_("each procedure has one record at a fixed address")}, {"heap", N_("a record stays for as long as something reaches it")})},
    {"--levels", "N", N_("the number from which levels are counted"), INTO(settings.scheme.first_level, read_choice),
     .lacks = lacks_levels,
     VALUES({"0", N_("the program has level 0")},
            {"1", N_("the program has level 1, as in the books by Aho and by Chen Yiyun")})},
    {"--data-model", "NAME", N_("the sizes of the types of C"), INTO(settings.data_model, read_choice),
     .menu = N_("Data model"), .lacks = lacks_bytes,
     VALUES({"lp64", N_("long and pointers have 8 bytes")},
            {"i386", N_("long and pointers have 4 bytes, and double is aligned to 4")},
            {"win32", N_("long and pointers have 4 bytes, and double is aligned to 8")})},
    {"--cost", NULL, N_("show what each scheme costs for this program"), INTO(shows_cost, read_flag),
     .ways = COSTING, .formats = TEXT | JSON, .lacks = lacks_cells},
    {0},
};

static const OptionRow heap[] = {
    {"--heap", "N", N_("the cells of the heap, or the sizes of its free chunks. By default it grows. For example:"),
     read_heap, .is_list = true, .is_open = true, .menu = N_("Heap"), .lacks = lacks_run,
     VALUES({"", N_("the heap grows as needed")},
            {"12", N_("a heap that is soon full")},
            {"24", N_("a heap for a few objects")},
            {"100", N_("a heap for some dozens of objects")},
            {"10,20,15", N_("three free chunks, to tell the fits apart")})},
    {"--fit", "FIT", N_("which free chunk serves a request"), read_fit, .is_open = true, .menu = N_("Fit"),
     .lacks = lacks_run,
     VALUES({"first", N_("the first chunk that is large enough")},
            {"next", N_("the same, but the search goes on where the last one ended")},
            {"best", N_("the smallest chunk that is large enough")},
            {"worst", N_("the largest chunk")},
            {"fixed:4", N_("every block has the same size, here 4 cells")})},
    {"--min-chunk", "N", N_("a remainder of fewer cells goes with the block"), read_min_chunk,
     .lacks = lacks_splitting},
    {"--split", "END", N_("the end of its chunk that a block takes"), INTO(settings.heap.takes_high_end, read_choice),
     .lacks = lacks_splitting,
     VALUES({"low", N_("the remainder follows the block")},
            {"high", N_("the remainder keeps its address")})},
    {"--objects", "NAMES", N_("names for the objects, in the order in which they are made, such as A,B,C"),
     read_object_names, .lacks = lacks_objects},
    {"--collect", "NAME", N_("the garbage collector; the default is mark-sweep in ALGOL, and none in Pascal"), read_collector, .menu = N_("Collector"),
     .lacks = lacks_run,
     VALUES({"", N_("the usual collector of the language")}, {"mark-sweep", N_("marks the live objects, and frees the others")},
            {"none", N_("only the program frees objects")},
            {"count", N_("frees an object when its count of references is zero")},
            {"compact", N_("marks the live objects, and moves them together")},
            {"copy", N_("copies the live objects to the other half of the heap")})},
    {0},
};

static const OptionRow drawing[] = {
    {"-o", "FILE", N_("write the view to FILE; its suffix chooses the format"), INTO(output_file, read_text),
     .lacks = lacks_view},
    {"--format", "NAME", N_("the format of the view"), INTO(format, read_choice), .lacks = lacks_view,
     VALUES({"text", N_("plain text")},
            {"json", N_("for other programs to read")},
            {"svg", N_("a picture, for --stack-at, --layout and --calls")},
            {"dot", N_("a graph for Graphviz, for --calls")})},
    {"--show", "PART", N_("a short figure with only these parts"), read_style, .is_list = true,
     .lacks = lacks_shown_picture,
     VALUES({"all", N_("the whole picture")}, PARTS_OF_A_PICTURE,
            {"array-rows", N_("each array as one row")},
            {"graph", N_("the heap as a graph of objects")})},
    {"--blank", "PART", N_("a worksheet with these parts left empty; with --html, an exercise"), read_style,
     .is_list = true, .lacks = lacks_worksheet,
     VALUES({"none", N_("nothing is left empty")}, PARTS_OF_A_PICTURE, {"addresses", N_("the numbers beside the cells")},
            {"output", N_("in an exercise, what the program prints")})},
    {"--links", "KIND", N_("how a display is drawn"), read_style, .lacks = lacks_display,
     VALUES({"display", N_("each entry has an arrow")},
            {"access", N_("only the entry that is the access link has an arrow")})},
    {"--grow", "WAY", N_("the direction in which the stack grows on the page"), read_style, .lacks = lacks_picture_or_page,
     VALUES({"down", N_("address 0 is at the top")},
            {"up", N_("address 0 is at the bottom")})},
    {"--labels", "CODE", N_("the language of the names of cells"), read_style, .add_values = add_human_languages,
     .lacks = lacks_labels},
    {0},
};

static const OptionRow exercising[] = {
    {"--task", "TEXT", N_("your words to the student, on the page that --html and --blank make"), INTO(task, read_text),
     .lacks = lacks_exercise},
    {"--mark", "FOLDER", N_("mark the answers that students have saved, as CSV; give the page of the exercise, or its program and options"),
     INTO(mark_folder, read_text), .ways = MARKING, .formats = TEXT},
    {0},
};

static const OptionRow limiting[] = {
    {"--max-memory", "SIZE", N_("for stacks, arrays and the heap, such as 64M or 8G; the default is 1G"),
     read_max_memory},
    {"--max-steps", "N", N_("stop after this many statements, such as 500 or 1M"), INTO(settings.max_steps, read_count)},
    {"--max-time", "SECONDS", N_("stop after this time, such as 5 or 0.5"), read_max_time},
    {"--max-output", "SIZE", N_("stop after writing this much, such as 1M"), INTO(settings.max_output, read_count)},
    {"--no-files", NULL, N_("do not let the program use files"), read_no_files},
    {0},
};

static const OptionRow others[] = {
    {"--language", "CODE", N_("the language of messages, views and help, if not that of ALGOL60_LANGUAGE"),
     read_language, .add_values = add_human_languages},
    {"--color", "WHEN", N_("whether messages have colour"), read_colour,
     VALUES({"auto", N_("only on a terminal")},
            {"always", N_("also in a file or a pipe")},
            {"never", N_("no colour")})},
    {"--help", NULL, N_("print this text"), INTO(prints_help, read_flag)},
    {"--version", NULL, N_("print the version"), INTO(prints_version, read_flag)},
    {"-h", NULL, NULL, INTO(prints_help, read_flag)},
    {"--list-options", NULL, NULL, INTO(lists_options, read_flag)},
    {"--no-fuse", NULL, NULL, INTO(settings.no_fuse, read_flag)},
    {"--stress-heap", NULL, NULL, INTO(settings.heap.is_stressed, read_flag)},
    {0},
};

const OptionGroup option_groups[] = {
    {N_("Run a program"), running},
    {N_("Read a program in another language or from another system"), reading},
    {N_("See the stack and the calls"), watching},
    {N_("Compare parameter modes and scope rules"), comparing},
    {N_("Use the storage scheme of your textbook"), schemes},
    {N_("Try out the heap"), heap},
    {N_("Make a figure or a worksheet"), drawing},
    {N_("Set an exercise, and mark it"), exercising},
    {N_("Run a program that you do not trust"), limiting},
    {N_("Other options"), others},
    {0},
};
/* clang-format on */

OptionValues option_values(Arena *arena, const OptionRow *row)
{
    OptionValues values = {0};

    for (const OptionValue *value = row->values; value && value->word; value++)
        PUSH(arena, values, *value);
    if (row->add_values)
        row->add_values(arena, &values);
    return values;
}
