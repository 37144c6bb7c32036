/* describe.h: a declared name and what it holds, in a few words. Nothing is evaluated.
 * `record` is the record of the symbol's procedure, or NULL. A function with `out` works in its arena. */
#ifndef DEBUG_DESCRIBE_H
#define DEBUG_DESCRIBE_H

#include "machine/machine.h"

/* "FILE:LINE" */
const char *describe_line(Arena *arena, Span span);
/* "integer", "real array", "Boolean procedure". */
const char *describe_kind(Arena *arena, Kind kind, Type type, const Class *qualification);

/* What follows the name: " = 3", "[1:10]", "(x, y)" or " → a[i]". */
void describe_content(Text *out, const Machine *machine, const Symbol *symbol, Cell *record);
/* For an array, its first elements: " = 1, 2, 3". */
void describe_elements(Text *out, const Machine *machine, const Symbol *symbol, Cell *record);
/* The kind and the name: "own integer i". */
void describe_heading(Text *out, const Symbol *symbol);
/* The kind, the name and the content: "own integer i = 3". */
void describe_symbol(Text *out, const Machine *machine, const Symbol *symbol, Cell *record);

#endif
