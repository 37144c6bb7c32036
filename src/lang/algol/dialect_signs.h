/* dialect_signs.h: finds what a text has that belongs to only some ALGOL 60 systems.
 * The signs only suggest dialects. compile.c reads the text in each of them and keeps the best result. */
#ifndef ALGOL_DIALECT_SIGNS_H
#define ALGOL_DIALECT_SIGNS_H

#include "lang/algol/library/library.h"
#include "lang/algol/syntax/lexer.h"

/* Each member is a set of dialects, with one bit for each. */
typedef struct {
    unsigned strong; /* the text calls a procedure, or uses a channel, that the assumed dialect lacks */
    unsigned weak;   /* it has only the keyword style, or a name without parameters */
} DialectSigns;

/* Adds the signs of one text. The text must have been parsed, so that its declared names are known. */
void find_dialect_signs(Lexer lexer, Dialect assumed, DialectSigns *signs);

#endif
