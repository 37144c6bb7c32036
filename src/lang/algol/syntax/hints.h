/* hints.h: advice for a user who writes ALGOL 60 in the way of another language.
 * A hint is only added to an error. It never changes the meaning of a program. */
#ifndef ALGOL_SYNTAX_HINTS_H
#define ALGOL_SYNTAX_HINTS_H

#include "lang/algol/syntax/spelling.h"

extern const char hint_counted_loop[];

/* A hint for the words of a name such as "return x", "n mod 2" or "Begin". NULL if there is none. */
const char *hint_in_name(Arena *arena, Span name, Spelling spelling);
/* A hint for marks such as "&&" or "+=" that start at `place`. NULL if there is none. */
const char *hint_in_marks(Span place);
/* The declarator that the user meant by a word such as "int" or "interger". TOKEN_NAME if there is none. */
TokenKind hint_declarator(const char *word);
/* The refusal for a word of Simula that we lack, or NULL. */
const char *hint_simula_word(String word);
/* Whether Simula has a class of this name that needs no declaration. */
bool hint_is_simula_class(const char *name);

#endif
