/* library.h: the standard procedures and the dialects. Each system has one file in this folder.
 * To add a dialect, write that file and a table of symbols, and list it in Dialect and in registry.c. */
#ifndef ALGOL_LIBRARY_LIBRARY_H
#define ALGOL_LIBRARY_LIBRARY_H

#include "base/words.h"
#include "lang/algol/syntax/spelling.h"
#include "machine/cell.h"
#include "program/signature.h"

/* The ALGOL 60 systems whose symbols and procedures we have. algol.c has their names. With the default, the
 * text decides. */
typedef enum {
    DIALECT_DEFAULT,
    DIALECT_MARST,
    DIALECT_NASE,
    DIALECT_X1,
    DIALECT_CDC,
    DIALECT_KDF9,
    DIALECT_EDINBURGH,
    DIALECT_IBM,
    DIALECT_COUNT,
} Dialect;

/* A file may use the procedures of a system without being written for it. That system is then a guest. It
 * adds the names and the channels that the file's own dialect lacks, and it changes nothing else. An unsigned
 * `dialect` holds a Dialect in its low bits, and above them one bit for each guest. */
enum { FIRST_GUEST = 16, EVERY_GUEST = (FIRST_GUEST << DIALECT_COUNT) - FIRST_GUEST };

static inline unsigned dialect_with_guest(unsigned dialect, Dialect guest)
{
    return dialect | (unsigned)FIRST_GUEST << guest;
}

static inline Dialect dialect_without_guests(unsigned dialect)
{
    return (Dialect)(dialect % FIRST_GUEST);
}

/* A procedure that replaces the unit with this number in a library. */
typedef struct {
    int64_t number;
    Builtin builtin;
} NumberedBuiltin;

extern const NumberedBuiltin numal_procedures[]; /* ends with the number 0 */
extern const Builtin show_procedure;

/* These give NULL for an unknown name, and past the last procedure. */
const Builtin *library_find(const char *name, unsigned dialect);
const Builtin *library_at(size_t index, unsigned dialect);
/* Why we lack a procedure that some other system has; NULL if the name is not known as one. */
const char *library_absence(const char *name);

/* See PromptRules. */
void library_save_state(const Machine *machine, Text *out);
void library_restore_state(Machine *machine, WordReader *words);

/* The symbols that the dialect adds to the common ones, or NULL. */
const Symbols *dialect_symbols(unsigned dialect);
/* Whether that system wrote its keywords in this way. */
bool dialect_has_style(unsigned dialect, Spelling spelling);
/* The first choice for a text with these keywords. */
Dialect dialect_of_keywords(Spelling spelling);
/* Whether the channel exists in this dialect, but not in the default. */
bool dialect_has_own_channel(Dialect dialect, int64_t channel);

#endif
