/* :load, :save and :edit. */
#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/console.h"
#include "cli/files.h"
#include "repl/commands.h"
#include "repl/order.h"
#include "repl/skim.h"

enum { LOAD_DEPTH_LIMIT = 16 };

extern char **environ;

/* The rest of the line is the name, so it needs no quotes; but it may have them. */
static const char *path_of(const Order *order)
{
    const char *path = order->argument, *home = getenv("HOME");
    size_t length = strlen(path);

    if (length >= 2 && path[0] == '"' && path[length - 1] == '"')
        path = arena_copy(order->arena, path + 1, length - 2);
    if (strncmp(path, "~/", 2) == 0 && home)
        return arena_format(order->arena, "%s%s", home, path + 1);
    return strcmp(path, "-") == 0 ? "./-" : path;
}

static Outcome replay(Repl *repl, const Episode *episode)
{
    Request request = {.inputs = episode->inputs.items,
                       .count = episode->inputs.count,
                       .is_entry = !episode->is_program,
                       .keeps = true};

    repl->session->settings.pass = episode->pass;
    repl->journal.replayed = episode;

    Outcome outcome = repl_perform(repl, &request, NULL);
    repl->journal.replayed = NULL;
    return episode->faults && outcome == OUTCOME_FAULT ? OUTCOME_DONE : outcome;
}

static Outcome load_saved(Repl *repl, const Input *file)
{
    Journal saved = {.arena.memory = repl->memory};
    Mode pass = repl->session->settings.pass, last_pass = pass;
    Outcome outcome = journal_read(&saved, file, &last_pass) ? OUTCOME_DONE : OUTCOME_REJECTED;

    for (size_t i = 0; i < saved.episodes.count && !outcome_status(outcome) && !repl->is_leaving; i++)
        outcome = console_take_interrupt() ? OUTCOME_INTERRUPTED : replay(repl, &saved.episodes.items[i]);
    repl->session->settings.pass = outcome_status(outcome) ? pass : last_pass;
    arena_clear(&saved.arena);
    return outcome;
}

static Outcome load_entries(Repl *repl, const Input *file)
{
    Lines lines = {.name = file->name, .rest = file->text, .is_passage = true};

    if (repl->load_depth == LOAD_DEPTH_LIMIT) {
        complain("%s: files that load files are nested more than %d deep", file->name, LOAD_DEPTH_LIMIT);
        return OUTCOME_REJECTED;
    }
    repl->load_depth++;

    Outcome outcome = repl_take_all(repl, &lines);
    repl->load_depth--;
    return outcome;
}

typedef struct {
    Repl *repl;
    String text;
    bool is_program;
} Sorting;

static void sort(void *context)
{
    Sorting *sorting = context;

    sorting->is_program = skim_is_program(&sorting->repl->session->memory, sorting->text);
}

static bool is_program(Repl *repl, String text)
{
    Sorting sorting = {repl, text, true};

    machine_host(&repl->session->machine, sort, &sorting);
    return sorting.is_program;
}

Outcome repl_load(Repl *repl, const Input *file)
{
    Request program = {.inputs = file, .count = 1, .keeps = true};
    Input unmarked = {.name = file->name, .text = without_byte_order_mark(file->text)};

    if (journal_is_saved(unmarked.text))
        return load_saved(repl, &unmarked);
    if (is_program(repl, file->text))
        return repl_perform(repl, &program, NULL);
    return load_entries(repl, file);
}

Outcome command_load(const Order *order)
{
    Input file;

    if (!read_source(order->arena, path_of(order), order->repl->options->encoding, &file))
        return OUTCOME_REJECTED;
    return repl_load(order->repl, &file);
}

static bool is_word(String line, const char *word)
{
    return line.length && strncasecmp(line.bytes, word, line.length) == 0;
}

/* Without a terminal the next line is the answer only if it is yes or no. */
static bool may_overwrite(const Order *order, const char *path)
{
    Repl *repl = order->repl;
    Lines *lines = repl->keyboard.is_terminal ? &repl->keyboard.lines : order->lines;
    const char *question = arena_format(order->arena, "%s exists. Overwrite it? (y/n) ", path);

    if (lines_take(lines, question) != LINE_TAKEN)
        return false;
    terminal_forget();

    String answer = trimmed(lines->line);
    if (!is_word(answer, "yes") && !is_word(answer, "no") && !repl->keyboard.is_terminal)
        lines_put_back(lines);
    return is_word(answer, "yes");
}

Outcome command_save(const Order *order)
{
    Repl *repl = order->repl;
    const char *path = path_of(order);
    struct stat status;
    OutputFile file;

    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && !may_overwrite(order, path)) {
        complain("%s exists, and is left as it is%s", path,
                 repl->keyboard.is_terminal ? "" : "; to overwrite it, follow :save with the line 'yes'");
        return OUTCOME_REJECTED;
    }
    console_fresh_line();
    if (!output_open(&file, order->arena, path))
        return OUTCOME_FAULT;
    journal_write(&repl->journal, repl->session->settings.pass, file.stream);
    if (!output_commit(&file))
        return OUTCOME_FAULT;
    if (repl->journal.has_gaps)
        fputs(
            "algol60: warning: what was assigned at a stop, or by an entry that was interrupted or reached a "
            "limit, is not saved\n",
            stderr);
    return OUTCOME_DONE;
}

/* $EDITOR may hold options too, so the shell reads it; the path is passed apart, and never read as code. */
static bool run_editor(Arena *arena, const char *path)
{
    const char *editor = getenv("EDITOR");
    const char *script = arena_format(arena, "%s \"$1\"", editor && *editor ? editor : "vi");
    const char *words[] = {"sh", "-c", script, "sh", path, NULL};
    int status = -1;
    pid_t child;

    console_fresh_line();
    if (posix_spawn(&child, "/bin/sh", NULL, NULL, (char *const *)words, environ) == 0) {
        while (waitpid(child, &status, 0) < 0 && errno == EINTR)
            continue;
    }
    console_take_interrupt();
    if (status != 0)
        complain("the editor failed, so nothing is run; $EDITOR names the one to use");
    return status == 0;
}

static bool write_draft(char *path, String text)
{
    int descriptor = mkstemps(path, (int)strlen(".alg"));
    bool is_written = descriptor >= 0 && dprintf(descriptor, "%.*s%s", (int)text.length, text.bytes,
                                                 text.length ? "\n" : "") >= 0;

    if (!is_written)
        complain("%s: cannot write it: %s", path, strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    return is_written;
}

static Outcome edit_last_entry(const Order *order)
{
    Repl *repl = order->repl;
    const char *folder = getenv("TMPDIR");
    char *path =
        (char *)arena_format(order->arena, "%s/algol60-XXXXXX.alg", folder && *folder ? folder : "/tmp");
    Input edited;
    bool is_edited = write_draft(path, text_string(&repl->last_entry)) && run_editor(order->arena, path) &&
                     read_source(order->arena, path, NULL, &edited);

    unlink(path);
    if (!is_edited)
        return OUTCOME_REJECTED;

    String text = trimmed(edited.text);
    text_truncate(&repl->last_entry, 0);
    text_add_bytes(&repl->last_entry, text.bytes, text.length);
    terminal_add_history(text_chars(&repl->last_entry));
    edited.name = "<edit>";
    return load_entries(repl, &edited);
}

Outcome command_edit(const Order *order)
{
    if (!*order->argument)
        return edit_last_entry(order);
    return run_editor(order->arena, path_of(order)) ? command_load(order) : OUTCOME_REJECTED;
}
