#include "translations/catalogs.h"

#include <stdlib.h>
#include <string.h>

bool language_find(const char *code, const Language **language)
{
    const Language *const *found = catalogs;

    /* The NULL at the end of the list stands for English. */
    for (; strcmp(language_code(*found), code) != 0; found++) {
        if (!*found)
            return false;
    }
    if (*found)
        qsort((*found)->translations, (*found)->count, sizeof(Translation), translation_compare);
    *language = *found;
    return true;
}

const char *language_codes(Arena *arena)
{
    Text codes = {.arena = arena};

    text_add(&codes, language_code(LANGUAGE_ENGLISH));
    for (const Language *const *language = catalogs; *language; language++)
        text_format(&codes, "|%s", (*language)->code);
    return text_chars(&codes);
}

const char *language_name(const Language *language)
{
    /* TRANSLATORS: Give the name of your language, in your language. */
    return translated(language, "English");
}
