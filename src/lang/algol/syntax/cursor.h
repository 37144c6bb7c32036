/* cursor.h: reads the keywords and marks of ALGOL 60, in which blanks mean nothing.
 * Each of these functions moves the cursor only if it finds what it looks for. */
#ifndef ALGOL_SYNTAX_CURSOR_H
#define ALGOL_SYNTAX_CURSOR_H

#include "lang/algol/syntax/spelling.h"

/* The characters of a mark, with any blanks between them. */
bool cursor_take(Cursor *cursor, const char *mark);
/* A keyword or operator word in this spelling; "go to" counts as one word. */
const Word *cursor_take_word(Cursor *cursor, Spelling spelling);

#endif
