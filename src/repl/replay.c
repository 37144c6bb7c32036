/* Opens a saved session of format 1 or 2. Those hold no state, so their entries have to run again.
 * Meanwhile what they write goes to scratch files. The session does not say what a file held when it was
 * read, so a file is read again only if the user agrees. */
#include "repl/image.h"
#include "repl/state.h"

typedef struct {
    Observer observer;
    Repl *repl;
    const JournalEntry *entry;
    bool may_ask;
    bool lacks_input, has_lacked_input; /* this entry; this one or an earlier one */
} Replay;

static void notice(Observer *observer, const Event *event)
{
    Replay *replay = (Replay *)observer;
    Session *session = replay->repl->session;
    Channels *channels = &session->machine.channels;

    if (event->kind == EVENT_STOP && replay->entry->only_declares && replay->repl->run.compiled->has_declared)
        failure_throw(&session->memory, OUTCOME_STOPPED);
    if (event->kind != EVENT_FAULT || !channels->has_withheld)
        return;

    /* The fault becomes a warning. An entry that stops keeps the declarations that it has made. */
    Arena *arena = session->machine.diags->arena;
    *session->machine.diags = (Diags){.arena = arena};
    diag_note(
        diag_add(session->machine.diags, SEVERITY_WARNING, event->fault->span, "%s", channels->problem),
        (Span){0},
        "the rest of this entry is left out; to read the file again, load the session at a terminal and "
        "answer 'y'");
    channels->has_withheld = false;
    replay->lacks_input = replay->has_lacked_input = true;
    replay->repl->holds_messages = false;
    failure_throw(&session->memory, replay->entry->faults ? OUTCOME_FAULT : OUTCOME_STOPPED);
}

static bool ask_to_read(void *context, const char *name)
{
    Repl *repl = ((Replay *)context)->repl;
    char question[1024];

    if (!((Replay *)context)->may_ask)
        return false;
    snprintf(question, sizeof question,
             _("This session has read %.300s, but did not save what it read. Read the file again? (y/n) "),
             name);
    return repl_ask(repl, &repl->input.lines, question);
}

static Outcome run_again(Replay *replay)
{
    Repl *repl = replay->repl;
    const JournalEntry *entry = replay->entry;
    size_t kept = repl->journal.entries.count;
    Request request = repl_saved_request(repl, entry);

    repl->run.replayed = entry;
    /* The user saw the fault when the entry first ran. */
    repl->holds_messages = entry->faults;
    replay->lacks_input = false;

    Outcome outcome = repl_execute(repl, &request, NULL);
    repl->run.replayed = NULL;
    repl_release_messages(repl, false);
    if (outcome == OUTCOME_FAULT && entry->faults)
        return OUTCOME_DONE;
    if (outcome == OUTCOME_INTERRUPTED || !replay->has_lacked_input)
        return outcome;
    /* Without its input an entry may fail, but later entries still need its names. */
    if (!entry->faults && repl->journal.entries.count == kept &&
        (replay->lacks_input || outcome_status(outcome)))
        return repl_load_state(repl, entry, 1, &(Input){.text = string_of("")}, false);
    return OUTCOME_DONE;
}

Outcome repl_replay(Repl *repl, const Journal *saved)
{
    Session *session = repl->session;
    Replay replay = {.observer.notice = notice, .repl = repl};
    FileAccess access = session->settings.files;
    Outcome outcome = OUTCOME_DONE;

    channels_suspend(&session->machine.channels);
    session->settings.files = FILES_WITHHELD;
    session->machine.channels.permission = (ReadPermission){ask_to_read, &replay};
    replay.may_ask = repl->host.is_interactive && access != FILES_REFUSED;
    session_add_observer(session, &replay.observer);
    for (size_t i = 0; i < saved->entries.count && !outcome_status(outcome) && !repl->is_leaving; i++) {
        replay.entry = &saved->entries.items[i];
        if (repl->host.frontend.take_interrupt())
            outcome = OUTCOME_INTERRUPTED;
        else if (replay.entry->kind == JOURNAL_VALUES)
            outcome = repl_load_state(repl, NULL, 0, replay.entry->texts.items, true);
        else
            outcome = run_again(&replay);
    }
    session_remove_observer(session, &replay.observer);
    session->settings.files = access;
    channels_suspend(&session->machine.channels);
    return outcome;
}
