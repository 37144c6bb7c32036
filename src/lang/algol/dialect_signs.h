/* dialect_signs.h: finds what a text has that belongs to only some ALGOL 60 systems.
 * The signs only suggest dialects. compile.c reads the text in each of them and keeps the best result. */
#ifndef ALGOL_DIALECT_SIGNS_H
#define ALGOL_DIALECT_SIGNS_H

#include "lang/algol/library/library.h"
#include "lang/algol/syntax/catalogue.h"
#include "lang/algol/syntax/lexer.h"

/* Each member is a set of dialects, with one bit for each. It is a part of the member before it. */
typedef struct {
    unsigned any;      /* the text has their symbols' style of keywords, or one of their names */
    unsigned strong;   /* it calls a procedure, or uses a channel, that the assumed dialect lacks */
    unsigned channels; /* it uses such a channel */
} DialectSigns;

/* The text must have been parsed, so that its declared names are known. A name of the library is no sign. */
DialectSigns find_dialect_signs(Lexer lexer, unsigned assumed, Catalogue *library);

#endif
