/* Joins lines into entries. */
#include "lang/languages.h"
#include "repl/commands.h"

/* A person at a terminal hears of a mistake at once. Any other entry is first read to its end, so that the
 * lines after a mistake do not run as separate entries. */
static bool wants_next_line(const Repl *repl, const Lines *lines, const EntryScanner *scanner)
{
    const PromptRules *rules = FIRST_LANGUAGE->prompt;
    bool is_typed = lines->input && repl->host.is_interactive && !lines->rest.length;

    /* At a stop in another language, only its parser can tell where the entry ends. */
    if (repl->run.stop && !repl->run.stop->point->scope->procedure->language->prompt)
        return false;
    if (rules->needs_more(scanner))
        return !is_typed;

    String next = lines->reads_ahead ? lines_peek(lines) : string_of("");
    return next.length && rules->continues_with(scanner, next);
}

static void explain_late_else(const Repl *repl)
{
    if (repl->last_procedure)
        repl_message(repl,
                     "note: the procedure '%s' is already declared without this 'else' part, so it is "
                     "probably wrong; declare it again\n",
                     repl->last_procedure->text);
    repl_message(repl, "note: an entry runs as soon as it is complete; put 'else' at the end of the line "
                       "before\n");
}

/* Adds the next line that is not blank, and the blank lines before it. */
static LineStatus add_line(Lines *lines, Text *text)
{
    LineStatus status;

    while ((status = lines_take(lines, "  ...> ")) == LINE_TAKEN) {
        text_add(text, "\n");
        text_add_bytes(text, lines->line.bytes, lines->line.length);
        if (trimmed(lines->line).length || text->length > SOURCE_LIMIT)
            break;
    }
    return status;
}

static Outcome read_entry(Repl *repl, Lines *lines, Text *text, EntryAction *action, void *context)
{
    Input input = {.name = lines->name, .first_line = lines->number};
    Request request = {.inputs = &input, .count = 1, .is_entry = true, .keeps = true, .may_continue = true};
    const PromptRules *rules = FIRST_LANGUAGE->prompt;
    EntryScanner *scanner = rules->new_scanner(text->arena);

    /* What a person types is no file, so each entry numbers its own lines. */
    if (lines->input && repl->host.is_interactive)
        input = (Input){.name = arena_format(text->arena, "<entry %zu>", ++repl->typed_entries)};
    rules->add_line(scanner, text_string(text));
    for (;;) {
        if (!request.may_continue || text->length > SOURCE_LIMIT || !wants_next_line(repl, lines, scanner)) {
            input.text = text_string(text);

            Outcome outcome = action(repl, &request, context);
            if (outcome == OUTCOME_REJECTED && rules->starts_with_else(scanner))
                explain_late_else(repl);
            if (outcome != OUTCOME_INCOMPLETE)
                return outcome;
        }

        LineStatus status = add_line(lines, text);
        if (status == LINE_CANCELLED) {
            shared_input_forget(&repl->input);
            return OUTCOME_INTERRUPTED;
        }
        request.may_continue = status == LINE_TAKEN;
        if (request.may_continue)
            rules->add_line(scanner, lines->line);
    }
}

Outcome repl_read_entry(Repl *repl, Lines *lines, String start, EntryAction *action, void *context)
{
    Arena arena = {.memory = repl->memory};
    Text text = {.arena = &arena};

    text_add_bytes(&text, start.bytes, start.length);

    Outcome outcome = read_entry(repl, lines, &text, action, context);
    /* The lines after an entry that is too long are the middle of that entry, and must not run. */
    repl->is_leaving = repl->is_leaving || text.length > SOURCE_LIMIT;
    if (lines->input && action == repl_execute && !repl->run.stop) {
        text_truncate(&repl->last_entry, 0);
        text_add_bytes(&repl->last_entry, text.bytes, text.length);
    }
    arena_clear(&arena);
    return outcome;
}

Outcome repl_take(Repl *repl, Lines *lines)
{
    const Command *command = command_without_colon(repl, lines->line);
    Outcome outcome = OUTCOME_DONE;

    if (command || command_has_colon(lines->line))
        outcome = command_run(repl, lines, command);
    else if (trimmed(lines->line).length)
        outcome = repl_read_entry(repl, lines, lines->line, repl_execute, NULL);
    shared_input_remember(&repl->input);
    if (outcome == OUTCOME_INTERRUPTED)
        lines->rest.length = 0;
    return outcome;
}
