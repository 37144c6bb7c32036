/* prompt.h: the state of the REPL, which its commands and its debugger share.
 * The REPL's own memory comes from `heap`, not the session's, so that it outlives :reset. */
#ifndef REPL_PROMPT_H
#define REPL_PROMPT_H

#include "cli/options.h"
#include "repl/debugger.h"
#include "repl/journal.h"
#include "repl/lines.h"

typedef struct Repl {
    const Options *options;
    Memory *memory;
    Session *session;
    Keyboard keyboard;
    Journal journal;
    Debugger debugger;
    Observer *trace; /* NULL until it is first wanted */
    FILE *trace_stream;
    Text last_entry;   /* for :edit */
    size_t load_depth; /* files that are being loaded */
    bool is_tracing, is_leaving;
} Repl;

/* What is done with an entry once it is whole; it returns OUTCOME_INCOMPLETE to ask for another line. */
typedef Outcome EntryAction(Repl *repl, const Request *request, const void *argument);

/* entries.c */

/* Reads and carries out the entry or command that starts with the line in hand. */
Outcome repl_take(Repl *repl, Lines *lines);
/* Adds lines to `start`, which ends the line in hand, until the action has a whole entry. */
Outcome repl_gather(Repl *repl, Lines *lines, String start, EntryAction *action, const void *argument);
/* The entries of a text, up to the first that fails. */
Outcome repl_take_all(Repl *repl, Lines *lines);
/* The usual action: runs an entry or program, at the debugger's stop if there is one. */
Outcome repl_perform(Repl *repl, const Request *request, const void *unused);

/* storage.c */

/* Runs a saved session, a program or a file of entries, whichever it is. */
Outcome repl_load(Repl *repl, const Input *file);

/* repl.c */

/* False, with a message, if there is no memory; the REPL is then leaving. */
bool repl_open_session(Repl *repl);
/* False if there is no memory. */
bool repl_set_tracing(Repl *repl, bool is_on);
/* For code that the machine calls: work(context), with a failure of the REPL's heap passed to the session. */
void repl_guard(Repl *repl, void (*work)(void *), void *context);

/* Where typed names are looked up: at the debugger's stop, or else after the last entry. */
typedef struct {
    Repl *repl;
    const ProgramPoint *point;
    Cell *sp;
    const char *argument;
    Text *out;
} Vantage;

/* Writes its answer to `out`; or complains, and returns false. */
typedef bool Question(const Vantage *vantage);

/* Asks with the session's code up to date. */
Outcome repl_ask(Repl *repl, Question *question, const char *argument, Text *out);

#endif
