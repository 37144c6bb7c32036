/* library.h: the standard procedures and the dialects. Each system has one file in this folder.
 * To add a dialect, write that file and a table of symbols, and list it in Dialect and in registry.c. */
#ifndef ALGOL_LIBRARY_LIBRARY_H
#define ALGOL_LIBRARY_LIBRARY_H

#include "lang/algol/syntax/spelling.h"
#include "program/signature.h"

extern const Registry library_registry;

/* The symbols that the dialect adds to the common ones, or NULL. */
const Symbols *dialect_symbols(Dialect dialect);
/* Whether the channel exists in this dialect, but not in the default. */
bool dialect_has_own_channel(Dialect dialect, int64_t channel);

#endif
