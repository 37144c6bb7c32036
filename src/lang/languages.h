/* languages.h: the list of languages. It is the only header of this folder that other folders include. */
#ifndef LANG_LANGUAGES_H
#define LANG_LANGUAGES_H

#include "program/source_language.h"

/* It ends with NULL. */
extern const SourceLanguage *const source_languages[];

/* ALGOL 60: the language of the prompt, and of a file with an unknown suffix. */
#define FIRST_LANGUAGE (source_languages[0])

/* NULL if there is no such language. */
const SourceLanguage *language_named(const char *name);
/* The language that has the file's suffix, or NULL. */
const SourceLanguage *language_of_file(const char *path);
/* The language in which the text plainly is, and the place that shows it; or NULL. */
const SourceLanguage *language_of_text(const Source *source, Span *place);
/* For CheckOptions. 0 if the name is NULL, or the language has no such dialect. */
unsigned language_dialect(const SourceLanguage *language, const char *name);

#endif
