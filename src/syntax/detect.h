/* detect.h: finds out how a text is spelled, before it is split into tokens. */
#ifndef SYNTAX_DETECT_H
#define SYNTAX_DETECT_H

#include "syntax/spelling.h"

/* The first begin, comment or procedure decides; in an entry, the first keyword of any kind. */
Spelling detect_spelling(String text, bool is_entry);

#endif
