/* literal.h: the lexer's reading of numbers (Report 2.5) and strings (2.6). */
#ifndef SYNTAX_LITERAL_H
#define SYNTAX_LITERAL_H

#include "syntax/lexer.h"

extern const char literal_not_utf8[];

/* These return false, and move nothing, if no such literal starts at the cursor. */
bool literal_scan_number(Lexer *lexer, Token *token);
bool literal_scan_string(Lexer *lexer, Token *token);
bool literal_skip_string(Cursor *cursor);

#endif
