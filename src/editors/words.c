/* Prints the words of each language as a script for sed, which puts them into the files for editors.
 * So those files hold no list of their own. @algol.keywords@ becomes "array|begin|…", and so on. */
#include <ctype.h>
#include <stdio.h>

#include "lang/languages.h"

/* Gives NULL past the last word. */
typedef const char *WordAt(const SourceLanguage *language, size_t index);

static const char *keyword_at(const SourceLanguage *language, size_t index)
{
    return language->keywords[index];
}

static const char *optional_word_at(const SourceLanguage *language, size_t index)
{
    return language->optional_word_at ? language->optional_word_at(index) : NULL;
}

static const char *procedure_at(const SourceLanguage *language, size_t index)
{
    const Builtin *procedure = language->prompt ? language->prompt->procedure_at(index, 0) : NULL;

    return procedure ? procedure->name : NULL;
}

static const char *suffix_at(const SourceLanguage *language, size_t index)
{
    return language->suffixes[index];
}

static int unchanged(int character)
{
    return character;
}

static const struct {
    const char *name;
    WordAt *word_at;
    int (*spell)(int character);
    const char *separator;
} lists[] = {
    {"keywords", keyword_at, unchanged, "|"},
    {"KEYWORDS", keyword_at, toupper, "|"},
    {"optional", optional_word_at, unchanged, "|"},
    {"OPTIONAL", optional_word_at, toupper, "|"},
    {"procedures", procedure_at, unchanged, "|"},
    {"patterns", suffix_at, unchanged, ",*"},     /* for *@algol.patterns@ */
    {"suffixes", suffix_at, unchanged, "\", \""}, /* for "@algol.suffixes@" */
};

int main(void)
{
    for (const SourceLanguage *const *language = source_languages; *language; language++) {
        for (size_t i = 0; i < COUNT_OF(lists); i++) {
            const char *word;

            printf("s/@%s.%s@/", (*language)->name, lists[i].name);
            for (size_t j = 0; (word = lists[i].word_at(*language, j)); j++) {
                fputs(j ? lists[i].separator : "", stdout);
                for (; *word; word++)
                    putchar(lists[i].spell((unsigned char)*word));
            }
            puts("/g");
        }
    }
    return fflush(stdout) != 0;
}
