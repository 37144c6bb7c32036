#include "base/language.h"

#include <stdlib.h>
#include <string.h>

static const Language *in_use = LANGUAGE_ENGLISH;

void language_use(const Language *language)
{
    in_use = language;
}

const Language *language_in_use(void)
{
    return in_use;
}

const char *language_code(const Language *language)
{
    return language ? language->code : "en";
}

int translation_compare(const void *a, const void *b)
{
    const Translation *left = a, *right = b;
    int order = strcmp(left->english, right->english);

    return order ? order : (left->form > right->form) - (left->form < right->form);
}

static const char *look_up(const Language *language, Translation wanted)
{
    const Translation *found =
        bsearch(&wanted, language->translations, language->count, sizeof wanted, translation_compare);

    return found ? found->text : wanted.text;
}

const char *translated(const Language *language, const char *english)
{
    return language ? look_up(language, (Translation){english, 0, english}) : english;
}

const char *translated_plural(const Language *language, const char *one, const char *many, size_t count)
{
    const char *english = count == 1 ? one : many;

    return language ? look_up(language, (Translation){one, language->plural_form(count), english}) : english;
}

const char *system_error_text(int error)
{
    /* The C library's words for the errors that users meet. They stand here for xgettext to find. */
    (void)N_("No such file or directory"), (void)N_("Permission denied"), (void)N_("Is a directory");
    (void)N_("Not a directory"), (void)N_("No space left on device"), (void)N_("Broken pipe");
    (void)N_("Bad file descriptor"), (void)N_("File name too long"), (void)N_("File too large");
    (void)N_("Read-only file system"), (void)N_("Input/output error"), (void)N_("Too many open files");
    return _(strerror(error));
}
