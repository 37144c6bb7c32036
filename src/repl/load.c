/* Runs a file, which is a saved session, a program, or entries and commands. */
#include "lang/languages.h"
#include "repl/state.h"

enum { LOAD_DEPTH_LIMIT = 16 };

static Outcome load_saved(Repl *repl, const Input *file)
{
    Journal saved = {.arena.memory = repl->memory};
    Mode pass = repl->session->settings.pass, last_pass = pass;
    Outcome outcome = OUTCOME_DONE;
    size_t line;
    const char *problem = journal_read(&saved, file, &last_pass, &line);

    if (problem) {
        repl_message(repl, "%s:%zu:1: error: %s; nothing was loaded\n", file->name, line, problem);
        outcome = OUTCOME_REJECTED;
    }
    for (size_t i = 0; i < saved.entries.count && !outcome_status(outcome) && !repl->is_leaving; i++)
        outcome = repl->host.frontend.take_interrupt() ? OUTCOME_INTERRUPTED
                                                       : repl_replay(repl, &saved.entries.items[i]);
    repl->session->settings.pass = outcome_status(outcome) ? pass : last_pass;
    arena_clear(&saved.arena);
    return outcome;
}

Outcome repl_load_entries(Repl *repl, const Input *file)
{
    Lines lines = {.name = file->name, .rest = without_byte_order_mark(file->text), .reads_ahead = true};
    Outcome outcome = OUTCOME_DONE;

    if (repl->load_depth == LOAD_DEPTH_LIMIT)
        return repl_error(repl, "%s: files that load files are nested more than %d deep", file->name,
                          LOAD_DEPTH_LIMIT);
    repl->load_depth++;
    while (!outcome_status(outcome) && !repl->is_leaving && lines_take(&lines, NULL) == LINE_TAKEN)
        outcome = repl->host.frontend.take_interrupt() ? OUTCOME_INTERRUPTED : repl_take(repl, &lines);
    repl->load_depth--;
    return outcome;
}

typedef struct {
    Memory *memory;
    String text;
    bool is_program;
} ProgramTest;

static void test_for_program(void *context)
{
    ProgramTest *test = context;

    test->is_program = FIRST_LANGUAGE->prompt->is_program(test->memory, test->text);
}

Outcome repl_load(Repl *repl, const Input *file)
{
    ProgramTest test = {&repl->session->memory, file->text, true};
    const SourceLanguage *named = language_of_file(file->name), *chosen = repl->session->settings.language;

    if (journal_is_saved(file->text))
        return load_saved(repl, file);
    if (named ? named->prompt != NULL : !chosen || chosen->prompt || repl->session->kept.count)
        machine_host(&repl->session->machine, test_for_program, &test);
    if (test.is_program)
        return repl_execute(repl, &(Request){.inputs = file, .count = 1, .keeps = true}, NULL);
    return repl_load_entries(repl, file);
}
