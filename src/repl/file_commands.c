/* The commands :load, :save and :edit. The host does all work on files. */
#include <string.h>
#include <strings.h>

#include "repl/image.h"
#include "repl/mending.h"

/* The rest of the line is the name, so it needs no quotes. But it may have them. */
static const char *path_of(const CommandArgs *args)
{
    const char *path = args->argument;
    size_t length = strlen(path);

    if (length >= 2 && path[0] == '"' && path[length - 1] == '"')
        return arena_copy(args->arena, path + 1, length - 2);
    return path;
}

Outcome command_load(const CommandArgs *args)
{
    Input file;

    if (!args->repl->host.files->read(args->arena, path_of(args), &file))
        return OUTCOME_REJECTED;
    return repl_load(args->repl, &file);
}

static bool is_start_of(String answer, const char *word)
{
    return answer.length && answer.length <= strlen(word) &&
           strncasecmp(answer.bytes, word, answer.length) == 0;
}

/* Without a terminal, the next line is the answer only if it is yes or no. */
bool repl_ask(Repl *repl, Lines *lines, const char *question)
{
    bool is_interactive = repl->host.is_interactive;

    lines = is_interactive ? &repl->input.lines : lines;
    if (lines_take(lines, question) != LINE_TAKEN)
        return false;
    shared_input_forget(&repl->input);

    String answer = trimmed(lines->line);
    if (!is_start_of(answer, "yes") && !is_start_of(answer, "no") && !is_interactive)
        lines_put_back(lines);
    return is_start_of(answer, "yes");
}

typedef struct {
    Repl *repl;
    Text *text;
} Saving;

static Outcome write_session(void *context, RunPosition at)
{
    const Saving *saving = context;
    const Session *session = saving->repl->session;

    (void)at;
    journal_write_start(&saving->repl->journal, saving->text);
    image_write(saving->text, session);
    journal_write_end(&session->settings, saving->text);
    return OUTCOME_DONE;
}

Outcome command_save(const CommandArgs *args)
{
    Repl *repl = args->repl;
    const char *path = path_of(args);
    Text text = {.arena = args->arena};

    if (repl->host.files->exists(args->arena, path) &&
        !repl_ask(repl, args->lines, arena_format(args->arena, _("%s exists. Overwrite it? (y/n) "), path))) {
        if (repl->host.is_interactive)
            return repl_error(repl, "%s exists, and is left as it is", path);
        return repl_error(
            repl, "%s exists, and is left as it is; to overwrite it, follow :save with the line 'yes'", path);
    }

    Outcome outcome = repl_inspect(repl, write_session, &(Saving){repl, &text});
    if (outcome != OUTCOME_DONE)
        return outcome;
    return repl->host.files->write(args->arena, path, text_string(&text)) ? OUTCOME_DONE : OUTCOME_FAULT;
}

static Outcome edit_last_entry(const CommandArgs *args)
{
    Repl *repl = args->repl;
    Input edited = {.name = "<edit>", .text = text_string(&repl->last_entry)};

    if (!repl->host.files->edit_text(args->arena, &edited.text))
        return OUTCOME_REJECTED;

    String entry = trimmed(edited.text);
    text_truncate(&repl->last_entry, 0);
    text_add_bytes(&repl->last_entry, entry.bytes, entry.length);
    if (repl->host.remember && entry.length)
        repl->host.remember(text_chars(&repl->last_entry));
    return repl_load_entries(repl, &edited);
}

typedef struct {
    CommandArgs args;
    const Symbol *symbol;
} EditSubject;

/* A word that is neither a name nor a file is probably a mistake. A new file has a dot or a slash. */
static Outcome find_subject(void *context, RunPosition at)
{
    EditSubject *subject = context;
    CommandArgs *args = &subject->args;
    const Repl *repl = args->repl;

    args->at = at;
    subject->symbol = declaration_named(args->arena, at.point->scope, args->argument);
    if (subject->symbol && !repl->session->code.declarations.items[subject->symbol->id].text.source)
        return repl_error(repl, "'%s' cannot be declared at the prompt; edit its file", args->argument);
    if (subject->symbol || strpbrk(args->argument, "./\"") ||
        repl->host.files->exists(args->arena, args->argument))
        return OUTCOME_DONE;
    return command_reject_name(args);
}

Outcome command_edit(const CommandArgs *args)
{
    EditSubject subject = {*args, NULL};

    if (!*args->argument)
        return edit_last_entry(args);

    Outcome outcome = repl_inspect(args->repl, find_subject, &subject);
    if (outcome != OUTCOME_DONE)
        return outcome;
    if (subject.symbol)
        return mend_declaration(args, subject.symbol->id);
    if (!args->repl->host.files->edit_file(args->arena, path_of(args)))
        return OUTCOME_REJECTED;
    return command_load(args);
}
