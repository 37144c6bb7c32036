/* pascal.h: Pascal, as ISO 7185 defines it and as Free Pascal extends it. algol60-pascal(7) is its manual. */
#ifndef PASCAL_PASCAL_H
#define PASCAL_PASCAL_H

#include "program/source_language.h"

extern const SourceLanguage pascal_language;

#endif
