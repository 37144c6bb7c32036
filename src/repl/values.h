/* values.h: the values of the visible variables, and the objects of the heap, as text for a saved session.
 * algol60-repl(7) gives the format. */
#ifndef REPL_VALUES_H
#define REPL_VALUES_H

#include "debug/position.h"

/* An array is left out if it would bring the number of elements above this. A heap with more cells in use is
 * left out too, and so are the references into it. */
enum { SAVED_ELEMENTS = 100000 };

/* Both are for the position after the last entry. */
void values_write(Text *out, const Machine *machine, RunPosition at);
/* It skips each name that is no variable, and each word that is no value. It may throw. */
void values_read(Arena *arena, String text, Machine *machine, RunPosition at);

#endif
