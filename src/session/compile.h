/* compile.h: turns text into a checked unit. It chooses the dialect, and the meaning of the operator words.
 */
#ifndef SESSION_COMPILE_H
#define SESSION_COMPILE_H

#include "session/session.h"

typedef struct {
    Arena *sources; /* every later tree refers to these */
    Arena *syntax;  /* the checked tree does not refer to the syntax tree */
    Arena *code;    /* for the checked tree */
    Names *names;
    Environment *environment;
    Diags *diags;

    CheckOptions options; /* compile settles the dialect and has_macros */
    Unit unit;
    CheckedUnit *checked;
} Compilation;

/* OUTCOME_DONE, OUTCOME_REJECTED or OUTCOME_INCOMPLETE, with any messages in the list. */
Outcome compile(Compilation *compilation, const Request *request);

#endif
