/* position.h: where a run stands still, and the names that are visible there. */
#ifndef DEBUG_POSITION_H
#define DEBUG_POSITION_H

#include "session/session.h"

/* The code at `point`, with the record `sp` as its environment. */
typedef struct {
    const ProgramPoint *point;
    Cell *sp;
} RunPosition;

/* The declaration that static scope gives the name in this scope, or NULL. */
const Symbol *visible_symbol(const Scope *scope, const char *name);
/* Every declaration that is not hidden, oldest first. Labels are left out. */
SymbolList visible_symbols(Arena *arena, const Scope *scope);
/* The record in which static scope finds a visible symbol. */
Cell *record_holding(const Symbol *symbol, RunPosition at);

#endif
