/* call_chain.h: the calls and thunks that led to a point of the run, for a fault and for the debugger. */
#ifndef MACHINE_CALL_CHAIN_H
#define MACHINE_CALL_CHAIN_H

#include "machine/activation.h"

/* A procedure's body, the program, or a thunk that is running. */
typedef struct {
    const ProgramPoint *point;   /* where its code stands */
    Cell *sp;                    /* the environment of that code */
    const AuxFrame *thunk_frame; /* NULL unless it is a thunk or a switch element */
    Activation activation;       /* the newest record below it, or its own */
} ChainEntry;

/* `point` is where code with the environment `sp` stands now. */
ChainEntry call_chain_first(const Machine *machine, const ProgramPoint *point, Cell *sp);
/* Steps to the code that called or used this entry. Returns false, and changes nothing, at the program. */
bool call_chain_next(ChainEntry *entry);

/* Adds a note for each call and thunk that led here. Repetitions and long chains are folded. */
void call_chain_describe(const Machine *machine, const ProgramPoint *point, Cell *sp, Diag *diag);

#endif
