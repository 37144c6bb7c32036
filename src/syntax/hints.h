/* hints.h: advice for text that is written as another language would have it.
 * The advice only ever goes with an error; it changes the meaning of no program. */
#ifndef SYNTAX_HINTS_H
#define SYNTAX_HINTS_H

#include "syntax/token.h"

extern const char habit_counted_loop[];

/* For the words of a name, as in "return x", "n mod 2" or "Begin"; or NULL. */
const char *hint_in_name(Arena *arena, Span name);
/* For the marks that start at `place`, as "//" or "+="; or NULL. */
const char *habit_in_marks(Span place);
/* The declarator that a word such as "int" or "interger" was meant to be; or TOKEN_NAME. */
TokenKind habit_declarator(const char *word);

#endif
