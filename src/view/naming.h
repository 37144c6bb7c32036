/* naming.h: what the program calls the cell at an address. */
#ifndef VIEW_NAMING_H
#define VIEW_NAMING_H

#include "machine/machine.h"

typedef struct {
    const char *text;     /* "i", "a[3]", "a" for a dope vector; NULL if the cell has no name */
    const Symbol *symbol; /* the variable, array, formal, result or temporary */
    const Cell *record;   /* that holds it; NULL in the static area */
} CellName;

/* `site` is where code with the environment `sp` stands now. The text lives in the arena.
 * It costs a step for each record that is newer than the cell. */
CellName name_cell(Arena *arena, const Machine *machine, const Site *site, Cell *sp, const Cell *cell);

#endif
