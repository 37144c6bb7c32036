/* describe.h: a declared name, and what it holds, in a few words. Nothing is evaluated.
 * `record` is that of the symbol's procedure. Each function works in the arena of `out`. */
#ifndef REPL_DESCRIBE_H
#define REPL_DESCRIBE_H

#include "machine/machine.h"

/* "own integer", "real array", "Boolean procedure". */
void describe_kind(Text *out, const Symbol *symbol);
/* What follows the name: " = 3", "[1:10]", "(x, y)", " → a[i]". */
void describe_content(Text *out, const Machine *machine, const Symbol *symbol, Cell *record);
/* The three together: "integer i = 3". */
void describe_symbol(Text *out, const Machine *machine, const Symbol *symbol, Cell *record);

/* The record in which code at `site`, with the environment `sp`, finds the symbol under static scope. */
Cell *record_holding(const Symbol *symbol, const ProgramPoint *point, Cell *sp);

#endif
