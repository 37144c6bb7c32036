/* pl0.h: Wirth's teaching language PL/0, and the model for adding a language.
 *
 *     lexer.c      text to tokens
 *     parser.c     tokens to the checked tree, in one pass, since PL/0 declares each name before its use
 *     library.c    read and write
 *     pl0.c        what the rest of the interpreter sees */
#ifndef PL0_PL0_H
#define PL0_PL0_H

#include "program/source_language.h"

extern const SourceLanguage pl0_language;

#endif
