/* sequences.h: the instructions behind par, call, entry, return and block, for the program's storage scheme.
 * They use the notation of the textbooks, in which 4[TOP] is the cell at the address TOP + 4. */
#ifndef VIEW_QUADRUPLES_SEQUENCES_H
#define VIEW_QUADRUPLES_SEQUENCES_H

#include "view/quadruples/quadruples.h"

typedef struct {
    const char *text;
    const char *purpose; /* a few words for the reader, or "" */
} Instruction;

typedef VECTOR(Instruction) InstructionList;

/* The list lives in the arena. It is empty for all other quadruples. */
InstructionList quadruple_sequence(Arena *arena, const Listing *listing, const CodeSection *section,
                                   const Quadruple *quadruple);

#endif
