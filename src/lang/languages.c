#include "lang/languages.h"

#include <string.h>
#include <strings.h>

#include "lang/algol/algol.h"
#include "lang/c/c.h"
#include "lang/pascal/pascal.h"
#include "lang/pl0/pl0.h"
#include "lang/signs.h"

const SourceLanguage *const source_languages[] = {&algol_language, &pl0_language, &pascal_language,
                                                  &c_language, NULL};

const SourceLanguage *language_named(const char *name)
{
    const SourceLanguage *const *language = source_languages;

    while (*language && strcmp((*language)->name, name) != 0)
        language++;
    return *language;
}

/* From 1; or 0. Case does not matter, because files from DOS have names such as PROG.PAS. */
static unsigned place_among(const char *const *words, const char *word)
{
    for (unsigned i = 0; words && word && words[i]; i++) {
        if (strcasecmp(words[i], word) == 0)
            return i + 1;
    }
    return 0;
}

const SourceLanguage *language_of_file(const char *path)
{
    const SourceLanguage *const *language = source_languages;

    while (*language && !place_among((*language)->suffixes, strrchr(path, '.')))
        language++;
    return *language;
}

const SourceLanguage *language_of_text(const Source *source, Span *place)
{
    const SourceLanguage *const *language = source_languages;

    while (*language && !signs_find((*language)->signs, source, place))
        language++;
    return *language;
}

unsigned language_dialect(const SourceLanguage *language, const char *name)
{
    return place_among(language->dialects, name);
}
