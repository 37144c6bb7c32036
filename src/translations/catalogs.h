/* catalogs.h: the languages that are built into the command: English, and one for each .po file here. */
#ifndef TRANSLATIONS_CATALOGS_H
#define TRANSLATIONS_CATALOGS_H

#include "base/text.h"

/* catalogs.awk writes this list, which ends with NULL. Use a language only after language_find gives it. */
extern const Language *const catalogs[];

/* Returns false if no language has that code. Call it while no program runs, because it sorts a table. */
bool language_find(const char *code, const Language **language);
/* "en|zh" */
const char *language_codes(Arena *arena);
/* The name of the language, in that language. */
const char *language_name(const Language *language);

#endif
