/* language.h: the words for the user, in the user's language. The English text is the key, as in gettext.
 *
 *     _("the run has ended")                        translates a text
 *     PLURAL("%zu cell", "%zu cells", count)        chooses the form for a number, and translates it
 *     N_("control link")                            only marks a text in a table; _() translates it later
 *
 * A function that takes the format of a message, such as diag_add or fault, translates that format itself.
 * src/translations/rules.mk lists those functions. If ?: chooses the format, put _() around each branch,
 * because xgettext finds only the first. A text that has no translation stays in English. */
#ifndef BASE_LANGUAGE_H
#define BASE_LANGUAGE_H

#include <stddef.h>

#include "base/attributes.h"

typedef struct {
    const char *english; /* of a text with plural forms, the singular */
    size_t form;         /* which plural form this is; otherwise 0 */
    const char *text;
} Translation;

typedef struct {
    const char *code; /* "zh" */
    size_t (*plural_form)(size_t count);
    Translation *translations; /* in the order of translation_compare */
    size_t count;
} Language;

#define LANGUAGE_ENGLISH ((const Language *)NULL)

/* The language belongs to the process. Only the command changes it, and never during a run.
 * The library has no way to change it, so its handles share only a constant. */
void language_use(const Language *language);
const Language *language_in_use(void);
const char *language_code(const Language *language);

const char *translated(const Language *language, const char *english) FORMAT_LIKE(2);
const char *translated_plural(const Language *language, const char *one, const char *many, size_t count)
    FORMAT_LIKE(2) FORMAT_LIKE(3);
int translation_compare(const void *a, const void *b);

#define _(english) translated(language_in_use(), english)
#define PLURAL(one, many, count) translated_plural(language_in_use(), one, many, (size_t)(count))
#define N_(english) english

/* strerror, translated. */
const char *system_error_text(int error);

#endif
