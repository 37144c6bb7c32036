/* journal.h: the texts that made the declarations of a session, and the file that :save writes.
 * algol60-repl(7) gives the format. Every later version must be able to read it. */
#ifndef REPL_JOURNAL_H
#define REPL_JOURNAL_H

#include "session/session.h"

typedef enum {
    JOURNAL_ENTRY,
    JOURNAL_PROGRAM,
    JOURNAL_STATE,  /* the text is an image; see image.h */
    JOURNAL_VALUES, /* the partial image of format 2 */
} JournalKind;

typedef struct {
    JournalKind kind;
    VECTOR(Input) texts;
    Mode pass;
    FormalModes formal_modes;
    const char *dialect; /* NULL lets the text decide */

    /* Only in formats 1 and 2, whose entries have to run again: */
    String input;       /* what it read from channel 0 */
    bool faults;        /* it is here for what it did before its fault */
    bool only_declares; /* it is to run only until it has made its declarations */
} JournalEntry;

/* An empty one is (Journal){.arena.memory = memory}. */
typedef struct {
    Arena arena;
    VECTOR(JournalEntry) entries;
} Journal;

/* The settings that were in force after the last entry, as far as they decide what later entries do. */
typedef struct {
    Mode pass;
    bool dynamic_scope, binds_shallow, has_static_storage;
} JournalEnd;

/* Adds copies of the texts of the request, and of the name of the dialect. */
void journal_add(Journal *journal, const Request *request, Mode pass, const Settings *settings);
void journal_clear(Journal *journal);

/* A file is these two, with an image between them. */
void journal_write_start(const Journal *journal, Text *out);
void journal_write_end(const Settings *settings, Text *out);

/* Whether a file is a saved session. Such a file is always in UTF-8. */
bool journal_is_saved(String text);
/* Reads a saved session, whose text must outlive the journal. Returns NULL, or else what is wrong with the
 * file at `*line`. In the present format, the last entry is the JOURNAL_STATE. */
const char *journal_read(Journal *journal, const Input *file, JournalEnd *end, size_t *line);

#endif
