/* notation.h: how operands and quadruples are written. The texts live in the arena. */
#ifndef VIEW_QUADRUPLES_NOTATION_H
#define VIEW_QUADRUPLES_NOTATION_H

#include "view/quadruples/quadruples.h"

const char *operand_text(Arena *arena, const Listing *listing, Operand operand);
/* The first field of the quadruple: "+", "j<", "par". */
const char *operator_text(Arena *arena, const Quadruple *quadruple);
/* "T1 := a + b" */
const char *statement_text(Arena *arena, const Listing *listing, const Quadruple *quadruple);
/* "(+, a, b, T1)" */
const char *quadruple_text(Arena *arena, const Listing *listing, const Quadruple *quadruple);

#endif
