/* journal.h: the entries that made the state of the session, and the text that :save writes of them.
 * algol60-repl(7) gives the format. Every later version must be able to read it. */
#ifndef REPL_JOURNAL_H
#define REPL_JOURNAL_H

#include "session/session.h"

typedef enum {
    JOURNAL_ENTRY,
    JOURNAL_PROGRAM,
    JOURNAL_VALUES, /* the text is that of values.h; it stands for work that cannot be repeated */
} JournalKind;

typedef struct {
    JournalKind kind;
    VECTOR(Input) texts; /* only a program can have more than one */
    Mode pass;
    String input;       /* what it read from channel 0 */
    bool faults;        /* it is here for what it did before its fault */
    bool only_declares; /* it is to run only until it has made its declarations */
} JournalEntry;

/* An empty one is (Journal){.arena.memory = memory}. */
typedef struct {
    Arena arena;
    VECTOR(JournalEntry) entries;
    bool has_values; /* so repeating it may not give exactly the same state */
} Journal;

/* Adds a copy of the entry, with copies of these texts. */
void journal_add(Journal *journal, JournalEntry entry, const Input *texts, size_t count);
void journal_clear(Journal *journal);

/* `pass` is the mode in force after the last entry. */
void journal_write(const Journal *journal, Mode pass, Text *out);
/* Whether a file is a saved session. Such a file is always in UTF-8. */
bool journal_is_saved(String text);
/* Reads a saved session, whose text must outlive the journal. Returns NULL, or else what is wrong with the
 * file at `*line`. */
const char *journal_read(Journal *journal, const Input *file, Mode *pass, size_t *line);

#endif
