#include "cli/prompt.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "algol60.h"
#include "cli/console.h"
#include "cli/editor.h"
#include "cli/files.h"
#include "cli/line_editor.h"

/* A process has one standard input, and so it has one of these. */
static struct {
    Memory *memory;
    const char *encoding; /* of --encoding, or NULL */
    bool is_terminal;
    bool has_legacy_locale;
    bool has_ended;
} prompt;

/* A line is cut just past the limit, so that the session refuses it. It is then the last line. */
static LineStatus read_piped_line(Text *line)
{
    Host console = console_host();

    for (char last = 0; last != '\n' && !prompt.has_ended;) {
        errno = 0;

        int byte = console.read(console.context);
        if (byte == EOF && errno == EINTR)
            return LINE_CANCELLED;
        prompt.has_ended = byte == EOF || line->length > SOURCE_LIMIT;
        last = (char)byte;
        if (!prompt.has_ended)
            text_add_bytes(line, &last, 1);
    }
    return line->length ? LINE_TAKEN : LINE_NONE;
}

static bool is_utf8(String text)
{
    for (size_t offset = 0; offset < text.length;) {
        if (string_next(text, &offset) == NOT_UTF8)
            return false;
    }
    return true;
}

/* --encoding also applies to typed text. But many users read an old file at a terminal that sends UTF-8,
 * so such text stays as it is, unless the locale says that the terminal sends something else. */
static void decode_typed(Text *text)
{
    Arena arena = {.memory = prompt.memory};
    Text decoded = {.arena = &arena};

    if (prompt.encoding && (prompt.has_legacy_locale || !is_utf8(text_string(text))) &&
        convert_text(&decoded, text_string(text), prompt.encoding, "UTF-8") == CONVERSION_DONE) {
        text_truncate(text, 0);
        text_add_bytes(text, decoded.bytes, decoded.length);
    }
    arena_clear(&arena);
}

static LineStatus read_lines(const char *question, Text *text)
{
    LineStatus status = prompt.is_terminal ? line_editor_read(question, text) : read_piped_line(text);

    if (status == LINE_TAKEN)
        decode_typed(text);
    return status;
}

/* No shell has seen a path that is typed at the prompt. "-" must not mean standard input there. */
static const char *expanded(Arena *arena, const char *path)
{
    const char *home = getenv("HOME");

    if (strncmp(path, "~/", 2) == 0 && home)
        return arena_format(arena, "%s%s", home, path + 1);
    return strcmp(path, "-") == 0 ? "./-" : path;
}

static bool read_file(Arena *arena, const char *path, Input *file)
{
    return read_source(arena, expanded(arena, path), prompt.encoding, file);
}

static bool file_exists(Arena *arena, const char *path)
{
    struct stat status;

    return stat(expanded(arena, path), &status) == 0 && S_ISREG(status.st_mode);
}

static bool write_file(Arena *arena, const char *path, String text)
{
    OutputFile file;

    console_fresh_line();
    if (!output_open(&file, arena, expanded(arena, path)))
        return false;
    fwrite(text.bytes, 1, text.length, file.stream);
    return output_commit(&file);
}

static bool edit_file(Arena *arena, const char *path)
{
    return editor_edit_file(arena, expanded(arena, path));
}

static Repl *open_repl(const Options *options, FILE *trace_stream)
{
    static const ReplFiles files = {read_file, file_exists, write_file, edit_file, editor_edit_text};
    ReplHost host = {
        .frontend = {console_host(), console_open_session, console_close_session, console_take_interrupt},
        .read_lines = read_lines,
        .reply = console_say,
        .is_mid_line = console_is_mid_line,
        .set_interruptible = console_set_interruptible,
        .remember = prompt.is_terminal ? line_editor_remember : NULL,
        .files = &files,
        .trace_stream = trace_stream,
        .before_trace_line = console_fresh_line,
        .is_interactive = prompt.is_terminal,
        .has_colour = options->settings.colour && isatty(STDOUT_FILENO),
    };
    ReplOptions start = {.settings = options->settings,
                         .style = options->style,
                         .traces = options->traces,
                         .only_checks = options->only_checks};

    return repl_new(prompt.memory, &host, &start);
}

static int run(Repl *repl, Arena *arena, const Options *options, const Input *inputs)
{
    bool reads_entries = options->is_interactive || (!options->files.count && !options->entries.count);

    if (prompt.is_terminal && (reads_entries || options->debugs))
        fprintf(stderr, _("algol60 %s. Type :help for help, Ctrl-D to leave.\n"), ALGOL60_VERSION);

    int status = repl_run_files(repl, inputs, options->files.count, options->debugs,
                                !reads_entries && !options->entries.count);
    if (status == STATUS_USAGE && !reads_entries)
        return status;
    for (size_t i = 0; i < options->entries.count; i++) {
        Text entry = {.arena = arena};

        text_add(&entry, options->entries.items[i]);
        decode_typed(&entry);

        int later = repl_run_text(repl, &(Input){.name = "-e", .text = text_string(&entry)});
        status = status ? status : later;
    }
    if (!reads_entries)
        return status;

    int later = repl_run_lines(repl);
    /* A person has seen each failure already. */
    if (prompt.is_terminal)
        return 0;
    return status ? status : later;
}

int prompt_run(Arena *arena, const Options *options, const Input *inputs)
{
    OutputFile trace_file = {.stream = stderr};
    int status = STATUS_LIMIT;

    prompt.memory = arena->memory;
    prompt.encoding = options->encoding;
    prompt.is_terminal = isatty(STDIN_FILENO);
    prompt.has_legacy_locale = options->encoding && locale_kind() == LOCALE_LEGACY;
    if (options->output_file && !output_open(&trace_file, arena, options->output_file))
        return STATUS_FAULT;

    Repl *repl = open_repl(options, trace_file.stream);
    if (repl) {
        line_editor_open(arena->memory, repl, options->encoding);
        status = run(repl, arena, options, inputs);
        repl_free(repl);
    }
    if (options->output_file && !output_commit(&trace_file) && !status)
        return STATUS_FAULT;
    return status;
}
