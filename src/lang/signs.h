/* signs.h: recognises the language of a text by a few words in it.
 * A text in the wrong language has many syntax errors. One message that names the language is more useful. */
#ifndef LANG_SIGNS_H
#define LANG_SIGNS_H

#include "program/source_language.h"

/* Whether the text shows one of the signs. If so, `place` is where. */
bool signs_find(const Sign *signs, const Source *source, Span *place);

#endif
