/* naming.h: what the program calls the cell at an address. A record starts at the same cell as its first
 * field, so each function takes the type that is `wanted` there, or NULL. */
#ifndef VIEW_NAMING_H
#define VIEW_NAMING_H

#include "machine/machine.h"

typedef struct {
    const char *text;     /* "i", "a[3]", "a" for a dope vector; NULL if the cell has no name */
    const Symbol *symbol; /* the variable, array, formal, result or temporary */
    const Cell *record;   /* that holds it; NULL in the static area */
} CellName;

/* Code with the environment `sp` stands at `point`. The text lives in the arena.
 * If that code cannot see the cell, the search takes a step for each newer record. */
CellName name_cell(Arena *arena, const Machine *machine, const ProgramPoint *point, Cell *sp,
                   const Cell *cell, const DataType *wanted);
/* The same, for a caller that knows which record holds the cell, and that record's innermost open scope. */
CellName name_cell_in(Arena *arena, const Machine *machine, const Scope *scope, const Cell *record,
                      const Cell *cell, const DataType *wanted);
/* For a cell of a block in the heap: "H3.next", "H8.a[2]". */
const char *name_heap_cell(Arena *arena, const Machine *machine, const Cell *cell, const DataType *wanted);

#endif
