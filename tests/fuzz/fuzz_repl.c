/* Any bytes are a program under the debugger, or lines at the prompt. Commands from a list are mixed in, so
 * an ordinary program is a good seed. The only file is kept in memory. At the end the session is saved, and
 * it must load again. */
#include <errno.h>
#include <string.h>

#include "fuzz/fuzz.h"
#include "repl/lines.h"

enum { MOST_LINES = 80, MOST_OUTPUT = 20000 };

/* clang-format off */
static const char *const stock_lines[] = {
    ":step", ":step", ":step", ":step", ":next", ":next", ":finish", ":finish", ":continue", "",
    ":where", ":stack", ":names", ":layout", ":list", "bt", ":explain x", ":explain i", ":explain a",
    ":trace", ":trace on", ":trace off", ":trace p(i)", ":compare p(a[i])", ":compare=static,dynamic f(2)",
    ":break 3", ":break 8:2", ":break p", ":break f(1)", ":break return f", ":break return f(1):2",
    ":break L", ":break", ":delete", ":delete 1", ":pass need", ":pass macro", ":pass value-result",
    ":pass reference", ":set show links,formals", ":set blank arrays", ":set links access", ":type x",
    ":save f", "yes", ":load f", ":edit", ":reset", "p x", "x", "i", "a", "x := 1", "i := i + 1", "p(i)",
    "p(a[i])", "f(3)", "goto L", "1 % 0", "L: i := i + 1; goto L", "ininteger(0, i)", "x := rand",
    "integer i; real x; own integer array a[0:2]", "procedure p(x); x := x + 1", "else 1",
    "integer procedure f(n); value n; integer n; f := if n < 2 then 1 else f(n - 1) + f(n - 2)",
    "class c(k, n); integer k; ref(c) n; begin integer array v[0:k]; procedure m; n :- new c(1, n); end; ref(c) r",
    "r :- new c(2, r)", "r.m", "r", "p(r.v[1])", "r.n :- r", "dispose(r)", "collect", ":explain r", ":explain v",
    ":break c.m", ":compare=none,count,compact,copy r.m", ":compare=best,fixed:12 r.m",
    ":up", ":up 3", ":down", ":frame 1", ":locals", ":watch x", ":watch i", ":watch a", ":watch a[i] if i > 0",
    ":watch r.v", ":watch r.n", ":break p if x > 1", ":break f if f(0) < n", ":condition 1 i", ":list p", ":list c",
    ":edit p", ":edit f", ":edit c", ":edit a", ":edit r",
};
/* clang-format on */

/* The functions of a ReplHost have no context. */
static struct {
    Repl *repl;
    Arena arena;
    Lines script;
    uint64_t random;
    size_t lines, bytes_read, bytes_written;
    String file;
} fuzz;

static unsigned random_below(unsigned count)
{
    fuzz.random = fuzz.random * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(fuzz.random >> 33) % count;
}

static LineStatus read_lines(const char *prompt, Text *text)
{
    bool is_stock = strcmp(prompt, "  ...> ") != 0 && random_below(strcmp(prompt, "debug> ") == 0 ? 8 : 2);

    if (++fuzz.lines > MOST_LINES)
        return LINE_NONE;
    if (random_below(100) == 0)
        return LINE_CANCELLED;
    if (!is_stock && lines_take(&fuzz.script, NULL) == LINE_TAKEN)
        text_add_bytes(text, fuzz.script.line.bytes, fuzz.script.line.length);
    else
        text_add(text, stock_lines[random_below(COUNT_OF(stock_lines))]);
    if (random_below(8) == 0)
        repl_complete(fuzz.repl, text_string(text), &(Text){.arena = &fuzz.arena});
    text_add(text, "\n");
    return LINE_TAKEN;
}

static int read_numbers(void *context)
{
    static const char numbers[] = "3 -1\n2.5\n10 0\nx\n";

    (void)context;
    return fuzz.bytes_read < strlen(numbers) ? numbers[fuzz.bytes_read++] : EOF;
}

static int fill_disk(void *context, const char *bytes, size_t length)
{
    (void)context;
    (void)bytes;
    fuzz.bytes_written += length;
    return fuzz.bytes_written > MOST_OUTPUT ? ENOSPC : 0;
}

static void check_text(const char *text)
{
    require_printable(string_of(text));
}

static void check_message(void *context, const char *text)
{
    (void)context;
    check_text(text);
}

static bool read_file(Arena *arena, const char *path, Input *file)
{
    (void)arena;
    (void)path;
    *file = (Input){.name = "file", .text = fuzz.file};
    return true;
}

static bool file_exists(Arena *arena, const char *path)
{
    (void)arena;
    return strcmp(path, "f") == 0;
}

static bool write_file(Arena *arena, const char *path, String text)
{
    (void)arena;
    (void)path;
    fuzz.file = (String){arena_copy(&fuzz.arena, text.bytes, text.length), text.length};
    return true;
}

static bool edit_text(Arena *arena, String *text)
{
    text->bytes = arena_copy(arena, text->bytes, text->length);
    return true;
}

static Session *open_session(const Settings *settings, Host host)
{
    return session_new(settings, host, NULL, NULL);
}

static bool never(void)
{
    return false;
}

static void ignore_session(Session *session)
{
    (void)session;
}

static Repl *open_repl(const ReplOptions *options, bool is_interactive)
{
    static const ReplFiles files = {read_file, file_exists, write_file, file_exists, edit_text};
    static FILE *nowhere;

    if (!nowhere)
        nowhere = fopen("/dev/null", "w");

    Host streams = {.read = read_numbers, .write = fill_disk, .message = check_message};
    ReplHost host = {.frontend = {streams, open_session, session_free, never},
                     .read_lines = read_lines,
                     .reply = check_text,
                     .is_mid_line = never,
                     .set_interruptible = ignore_session,
                     .files = &files,
                     .trace_stream = nowhere,
                     .is_interactive = is_interactive};

    fuzz.repl = repl_new(fuzz.arena.memory, &host, options);
    require(fuzz.repl);
    return fuzz.repl;
}

static int run_text(Repl *repl, const char *text)
{
    return repl_run_text(repl, &(Input){.name = "text", .text = string_of(text)});
}

/* Only format 1 promises exactly the same state. The limit of memory counts the C stack too, which depends on
 * the probes, so loading may reach that limit. */
static void check_saved_session(const ReplOptions *options)
{
    if (!starts_with(fuzz.file, "comment algol60 session, format 3;"))
        return;

    Repl *repl = open_repl(options, false);
    fuzz.bytes_written = 0;

    int status = run_text(repl, ":load saved");
    require(status == 0 || status == outcome_status(OUTCOME_LIMIT));
    repl_free(repl);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Input input = {.name = "fuzz.alg", .text = {(const char *)data, size}};
    uint64_t choices = choices_for(input.text);
    Memory memory = {.exhausted = abort};
    ReplOptions options = {
        .settings = {.files = FILES_REFUSED, .max_memory = 1 << 20, .max_steps = 500, .max_seconds = 1},
        .style = snapshot_style(LANGUAGE_ENGLISH, false)};

    memset(&fuzz, 0, sizeof fuzz);
    fuzz.arena.memory = &memory;
    fuzz.random = choices;
    fuzz.file = fuzz.script.rest = input.text;
    settings_choose_language(&options.settings, NULL);
    options.settings.pass = choose(&choices, 2) ? MODE_NAME : (Mode)choose(&choices, MODE_COUNT);
    options.settings.dynamic_scope = choose(&choices, 4) == 0;
    options.settings.is_strict = choose(&choices, 8) == 0;
    options.settings.heap = choose_heap(&choices);
    options.settings.scheme = choose_scheme(&choices);

    Repl *repl = open_repl(&options, choose(&choices, 2));
    if (choose(&choices, 2))
        repl_run_files(repl, &input, 1, choose(&choices, 4), choose(&choices, 4) == 0);
    repl_run_lines(repl);
    fuzz.file = string_of("");
    run_text(repl, ":save saved");
    repl_free(repl);
    check_saved_session(&options);
    arena_clear(&fuzz.arena);
    require(!memory.blocks);
    return 0;
}
