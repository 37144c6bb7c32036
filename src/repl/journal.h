/* journal.h: the entries that made the session's state, and the file that :save writes of them.
 * algol60-repl(7) gives its format, which every later version must be able to read. */
#ifndef REPL_JOURNAL_H
#define REPL_JOURNAL_H

#include "session/session.h"

/* An entry, or a program. */
typedef struct {
    VECTOR(Input) inputs;
    bool is_program;
    Mode pass;
    String data; /* what it read from standard input */
    bool faults; /* it is here for what it did before its fault */
} Episode;

/* An empty one is (Journal){.arena.heap = heap}. */
typedef struct {
    Arena arena;
    VECTOR(Episode) episodes;
    bool has_gaps; /* variables were changed in a way that cannot be repeated */

    /* Of the entry that is running: */
    Text data;
    const Episode *replayed; /* where its input comes from, if not from the keyboard */
} Journal;

/* Copies the request's texts, and the data that has been read. */
void journal_add(Journal *journal, const Request *request, Mode pass, bool faults);
void journal_clear(Journal *journal);

/* `pass` is the mode in force after the last episode. */
void journal_write(const Journal *journal, Mode pass, FILE *stream);
bool journal_is_saved(String text);
/* Reads a saved file, whose text must outlive the journal. False, with a message, if it is damaged. */
bool journal_read(Journal *journal, const Input *file, Mode *pass);

#endif
