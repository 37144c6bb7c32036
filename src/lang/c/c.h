/* c.h: the language C; see algol60-c(7).
 *
 *     syntax/    the lexer, the preprocessor and the built-in headers: from a text to its tokens
 *     check/     the parser, which checks as it reads: from the tokens to the checked tree (program/bytes.h)
 *     library/   the standard functions, which run on the memory of bytes (machine/bytes/access.h)
 */
#ifndef C_C_H
#define C_C_H

#include "program/source_language.h"

extern const SourceLanguage c_language;

#endif
