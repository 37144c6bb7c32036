/* algol.h: ALGOL 60. `syntax` reads it, `check` makes the checked tree, and `library` has the standard
 * procedures of each system. */
#ifndef ALGOL_ALGOL_H
#define ALGOL_ALGOL_H

#include "program/source_language.h"

extern const SourceLanguage algol_language;

#endif
