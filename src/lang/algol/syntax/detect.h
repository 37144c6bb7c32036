/* detect.h: finds out how a text is spelled, before it is split into tokens. */
#ifndef ALGOL_SYNTAX_DETECT_H
#define ALGOL_SYNTAX_DETECT_H

#include "lang/algol/syntax/spelling.h"

/* The first begin, comment or procedure decides the keyword style. In an entry, any keyword decides.
 * If the style shows the dialect, the result has the symbols of that dialect. */
Spelling detect_spelling(String text, bool is_entry);
/* The same spelling with the symbols of a dialect, which may be NULL.
 * A text whose keyword style the dialect does not have keeps its spelling. */
Spelling spelling_with_dialect(Spelling spelling, const Symbols *dialect);
/* The same spelling with classes. If the text has no other keyword, a keyword of classes decides its style.
 */
Spelling spelling_with_classes(Spelling spelling, String text);

#endif
