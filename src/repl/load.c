/* Runs a file, which is a saved session, a program, or entries and commands. */
#include "lang/languages.h"
#include "machine/record_store.h"
#include "repl/image.h"
#include "repl/state.h"

enum { LOAD_DEPTH_LIMIT = 16 };

/* The session checks a kept text again whenever it needs other code, so the list must last as long. */
static FormalModes lasting_copy(Session *session, FormalModes modes)
{
    FormalModes copy = {0};

    for (size_t i = 0; i < modes.count; i++)
        PUSH(&session->lasting, copy,
             (FormalMode){arena_format(&session->lasting, "%s", modes.items[i].name), modes.items[i].mode});
    return copy;
}

Request repl_saved_request(Repl *repl, const JournalEntry *entry)
{
    repl->session->settings.pass = entry->pass;
    repl->session->settings.formal_modes = lasting_copy(repl->session, entry->formal_modes);
    repl->session->settings.dialect = entry->dialect ? entry->dialect : repl->options.settings.dialect;
    return (Request){.inputs = entry->texts.items,
                     .count = entry->texts.count,
                     .is_entry = entry->kind == JOURNAL_ENTRY,
                     .is_replayed = true,
                     .keeps = true};
}

static void declare(void *image, CompiledUnit *unit)
{
    image_declare(image, unit);
}

typedef struct {
    Image *image;
    size_t damaged_line;
} Restoration;

static Outcome restore(void *context, RunPosition at)
{
    Restoration *restoration = context;

    (void)at;
    restoration->damaged_line = image_restore(restoration->image);
    return OUTCOME_DONE;
}

Outcome repl_load_state(Repl *repl, const JournalEntry *entries, size_t count, const Input *state,
                        bool is_partial)
{
    Arena arena = {.memory = repl->memory};
    Restoration restoration = {image_read(&arena, repl->session, state, is_partial), 0};
    Outcome outcome = OUTCOME_DONE;

    for (size_t i = 0; i < count && outcome == OUTCOME_DONE; i++) {
        Request request = repl_saved_request(repl, &entries[i]);

        request.declare = declare;
        request.declare_context = restoration.image;
        /* The user has seen the warnings and notes of these texts. */
        repl->holds_messages = true;
        outcome =
            repl->host.frontend.take_interrupt() ? OUTCOME_INTERRUPTED : repl_execute(repl, &request, NULL);
        repl_release_messages(repl, outcome != OUTCOME_DONE);
    }
    if (outcome == OUTCOME_DONE && !repl->options.only_checks)
        outcome = repl_inspect(repl, restore, &restoration);
    repl_forget_fault(repl);
    arena_clear(&arena);
    if (!restoration.damaged_line || is_partial)
        return outcome;
    repl_message(repl,
                 "%s:%zu:1: error: this line of the saved session is damaged, so its values are missing\n",
                 state->name, restoration.damaged_line);
    return OUTCOME_REJECTED;
}

/* All the procedures of a session have one scope rule and one kind of storage. Both can still be chosen while
 * nothing is declared. Returns the options that the saved procedures need and cannot get, or NULL. */
static const char *follow_saved_options(Session *session, JournalEnd saved)
{
    Settings *settings = &session->settings;
    bool is_new = !session->kept.count;

    if (saved.has_static_storage && !scheme_storage(&settings->scheme)->is_permanent) {
        if (!is_new || !scheme_is_default(&settings->scheme) || settings->scheme.record.count)
            return "--storage=static";
        settings->scheme.storage = STATIC_STORAGE;
        machine_choose_storage(&session->machine, STATIC_STORAGE);
    }
    if (saved.dynamic_scope &&
        (!settings->dynamic_scope || (saved.binds_shallow && !settings->binds_shallow))) {
        if (!is_new)
            return saved.binds_shallow ? "--scope=dynamic --binding=shallow" : "--scope=dynamic";
        settings->dynamic_scope = true;
        settings->binds_shallow = saved.binds_shallow;
    }
    return NULL;
}

static Outcome load_saved(Repl *repl, const Input *file)
{
    Journal saved = {.arena.memory = repl->memory};
    Mode pass = repl->session->settings.pass;
    JournalEnd end = {.pass = pass};
    Outcome outcome = OUTCOME_REJECTED;
    size_t line;
    const char *problem = journal_read(&saved, file, &end, &line);
    const char *missing = problem ? NULL : follow_saved_options(repl->session, end);

    if (problem)
        repl_message(repl, "%s:%zu:1: error: %s; nothing was loaded\n", file->name, line, problem);
    else if (missing)
        repl_message(repl,
                     "%s: error: this session was saved under %s, and needs it; nothing was loaded. "
                     "This command loads it: algol60 -i %s\n",
                     file->name, missing, file->name);
    else if (saved.entries.count && LAST(saved.entries).kind == JOURNAL_STATE)
        outcome = repl_load_state(repl, saved.entries.items, saved.entries.count - 1,
                                  LAST(saved.entries).texts.items, false);
    else
        outcome = repl_replay(repl, &saved);
    repl->session->settings.pass = outcome_status(outcome) ? pass : end.pass;
    repl->session->settings.formal_modes = repl->options.settings.formal_modes;
    repl->session->settings.dialect = repl->options.settings.dialect;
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

    size_t loaded_before = repl->loaded_before;
    repl->loaded_before = repl->session->machine.declared.codes.count;
    repl->load_depth++;
    while (!outcome_status(outcome) && !repl->is_leaving && lines_take(&lines, NULL) == LINE_TAKEN)
        outcome = repl->host.frontend.take_interrupt() ? OUTCOME_INTERRUPTED : repl_take(repl, &lines);
    repl->load_depth--;
    repl->loaded_before = loaded_before;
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
