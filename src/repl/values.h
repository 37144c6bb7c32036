/* values.h: the values of the visible variables as text, for a saved session.
 * Each line has a name, and then the value of the variable or of each element of the array. */
#ifndef REPL_VALUES_H
#define REPL_VALUES_H

#include "debug/position.h"

/* An array is left out if it would bring the number of elements above this. */
enum { SAVED_ELEMENTS = 100000 };

/* Both are for the position after the last entry. */
void values_write(Text *out, const Machine *machine, RunPosition at);
/* It skips each name that is no variable, and each word that is no value. */
void values_read(Arena *arena, String text, Machine *machine, RunPosition at);

#endif
