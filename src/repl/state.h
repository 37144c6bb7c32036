/* state.h: the state of the REPL, and the functions that its files share.
 * The REPL has its own memory, apart from the session's, because it outlives the session at :reset. */
#ifndef REPL_STATE_H
#define REPL_STATE_H

#include "debug/evaluate.h"
#include "debug/fingerprint.h"
#include "debug/stepper.h"
#include "repl/journal.h"
#include "repl/lines.h"
#include "repl/repl.h"

/* The entry or program that is running. Entries typed at its stops do not count. */
typedef struct {
    const CompiledUnit *compiled; /* NULL between runs */
    const JournalEntry *replayed; /* the saved entry that it repeats, or NULL */
    const RunPosition *stop;      /* where it stands still, or NULL */
    size_t frame;                 /* at a stop: the number of the call that the user has chosen, */
    RunPosition chosen;           /* and where that call stands */
    const Scope *watched_block;   /* watchpoints wait until its arrays are made, */
    Text waiting_watches;         /* and these are their arguments, one on each line */
    bool has_stopped;
    bool is_at_fault;
    bool resumes;          /* a command has ended the stop */
    bool is_abandoned;     /* the user has ended it at a stop */
    size_t replayed_input; /* how many bytes of its saved input it has read */
} CurrentRun;

/* What :where and :stack said at the last fault. Both are NULL once the stack has changed. */
typedef struct {
    Observer observer;
    Repl *repl;
    Arena arena;
    const char *where, *stack;
} LastFault;

struct Repl {
    ReplHost host;
    ReplOptions options;
    Memory *memory;
    Arena arena; /* it holds this struct */
    Session *session;
    SnapshotStyle style;
    SharedInput input;
    Journal journal;
    FingerprintBudget budget;
    Stepper stepper;
    CurrentRun run;
    LastFault fault;
    Memory trace_memory;
    Observer *trace; /* NULL until it is first wanted */

    Text held_messages;
    Text last_entry;      /* for :edit */
    Text listed;          /* the name of the text that ":list NAME" has shown since the last run or stop */
    Text draft;           /* what ":edit NAME" could not declare, */
    uint32_t draft_id;    /* and the symbol for which it was meant */
    size_t typed_entries; /* how many a person has typed */
    size_t loaded_before; /* while a file is loaded: see Request */
    const Name *last_procedure; /* the procedure whose declaration ended the last entry, or NULL */
    StepMode repeated_step;     /* what an empty line does at a stop */
    size_t load_depth;          /* how many files are being loaded */
    size_t runs_since_probes;   /* runs since the last one that needed probes */
    bool holds_messages;        /* the session's messages wait for repl_release_messages */
    bool has_explained_colon;   /* a note has said that a name of the program hides a command */
    bool interrupt_ends_run;
    bool stops_at_fault;
    bool is_whole_program; /* nothing can be declared after the running program */
    bool is_tracing, is_leaving;
};

/* repl.c */

/* Starts afresh with a new session. If that fails, the REPL is leaving. */
bool repl_reset(Repl *repl);
void repl_set_tracing(Repl *repl, bool is_on);
/* Chooses whether Ctrl-C ends the run, or is only noted. Returns the earlier choice. */
bool repl_let_interrupt(Repl *repl, bool ends_run);
/* Sends a message. The format gives the whole of it, with its line end. */
void repl_message(const Repl *repl, const char *format, ...) PRINTF_LIKE(2, 3);
/* Sends "algol60: error: …", and returns OUTCOME_REJECTED. */
Outcome repl_error(const Repl *repl, const char *format, ...) PRINTF_LIKE(2, 3);
/* Stops holding messages back, and sends or drops those that wait. */
void repl_release_messages(Repl *repl, bool sends);
/* Calls `look` with the chosen call at a stop, or else with the position after the last entry. */
typedef Outcome Inspector(void *context, RunPosition at);
Outcome repl_inspect(Repl *repl, Inspector *look, void *context);
/* The running unit, then the loaded ones, then the typed ones. Newer units come first in each group. */
UnitList repl_live_units(const Repl *repl, Arena *arena);

/* break_commands.c */

/* Sets the watchpoints that have waited for this position. */
void repl_set_waiting_watches(Repl *repl, RunPosition at);

/* entries.c */

/* What is done with an entry. It returns OUTCOME_INCOMPLETE to ask for another line. */
typedef Outcome EntryAction(Repl *repl, const Request *request, void *context);

/* Carries out the entry or command that starts at the current line. */
Outcome repl_take(Repl *repl, Lines *lines);
/* `start` is the end of the current line. This adds lines to it until the action has a whole entry. */
Outcome repl_read_entry(Repl *repl, Lines *lines, String start, EntryAction *action, void *context);

/* execute.c */

/* The usual action. It runs an entry or a program, at the stop if there is one. */
Outcome repl_execute(Repl *repl, const Request *request, void *unused);
/* Evaluates an expression in the same place. `name` is for messages. */
Outcome repl_evaluate(Repl *repl, Evaluation *evaluation, const char *name, const char *text);

/* file_commands.c */

/* Whether the user answers yes. Without a terminal, the answer comes from `lines`. */
bool repl_ask(Repl *repl, Lines *lines, const char *question);

/* load.c */

/* Runs a saved session, a program or a file of entries, whichever the file is. */
Outcome repl_load(Repl *repl, const Input *file);
/* Takes the entries and commands of a file, up to the first that fails. */
Outcome repl_load_entries(Repl *repl, const Input *file);
/* The request for an entry of a saved session. It also puts the entry's mode and dialect in force. */
Request repl_saved_request(Repl *repl, const JournalEntry *entry);
/* Makes the declarations of the entries without running them, and then restores the image in `state`. */
Outcome repl_load_state(Repl *repl, const JournalEntry *entries, size_t count, const Input *state,
                        bool is_partial);

/* replay.c */

Outcome repl_replay(Repl *repl, const Journal *saved);

/* stops.c */

/* Adds the stepper and the observer of faults to a new session. */
void repl_attach_debugger(Repl *repl);
/* Only at a stop. */
void repl_resume(Repl *repl, StepMode mode);
void repl_forget_fault(Repl *repl);
/* The picture that :stack shows. */
void repl_stack_text(const Repl *repl, Text *out, RunPosition at);

#endif
