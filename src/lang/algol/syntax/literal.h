/* literal.h: reads numbers (Report 2.5) and strings (2.6). */
#ifndef ALGOL_SYNTAX_LITERAL_H
#define ALGOL_SYNTAX_LITERAL_H

#include "lang/algol/syntax/lexer.h"

/* These functions return false, and do not move the cursor, if no such literal starts at the cursor. */
bool literal_scan_number(Lexer *lexer, Token *token);
bool literal_scan_string(Lexer *lexer, Token *token, const Quote *quotes);
bool literal_skip_string(Cursor *cursor);

/* Whether the dialect's own ten stands at the cursor, with an exponent after it. */
bool literal_at_dialect_ten(const Lexer *lexer);
/* Whether a "·" stands at the cursor, directly before a digit. */
bool literal_at_raised_point(Cursor cursor);

#endif
