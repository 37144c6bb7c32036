/* library.h: the standard procedures that the statements of PL/0 call. */
#ifndef PL0_LIBRARY_H
#define PL0_LIBRARY_H

#include "program/signature.h"

extern const Builtin pl0_read;  /* gives the next integer of the input */
extern const Builtin pl0_write; /* writes its one actual on a line */
extern const Builtin pl0_show;  /* the same, for an expression that is typed at a stop of the debugger */

#endif
