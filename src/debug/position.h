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
/* The record in which static scope finds a visible symbol; NULL if the scheme cannot reach that record. */
Cell *record_holding(const Machine *machine, const Symbol *symbol, RunPosition at);

/* What a formal holds at this moment. Each member is NULL if the formal has no such thing. */
typedef struct {
    Closure closure;    /* the code that a use of the formal would run */
    const Cell *dope;   /* of an array */
    const Cell *value;  /* the cell with its value, if no code has to run for that */
    Type type;          /* of that value */
    bool is_by_address; /* that cell is the actual variable itself */
} FormalState;

FormalState formal_state(const Machine *machine, const Symbol *formal, const Cell *record);

#endif
