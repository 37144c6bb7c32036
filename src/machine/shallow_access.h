/* shallow_access.h: dynamic scope without a search.
 *
 * Each name has one static cell, which holds the value of the newest variable of that name. A new variable
 * takes that cell over, and its own cell in the record saves the value that was there. The end of its block
 * puts that value back. Say that the program and the procedure `small` both declare r:
 *
 *       static area        record of the program        record of small
 *     | r: 0.125 |         | saved r: ? |               | saved r: 0.25 |
 *
 * Only a simple variable or a value formal moves in this way. For every name, the table also knows the newest
 * declaration. So an array or a procedure stays where it is, and needs no search either.
 *
 * A thunk, and a passed procedure under deep binding, must see older declarations. They search the records as
 * under deep access, and shallow_home then says where the value is now. */
#ifndef MACHINE_SHALLOW_ACCESS_H
#define MACHINE_SHALLOW_ACCESS_H

#include "machine/machine.h"

/* A declaration, and the record that holds it. */
typedef struct {
    Symbol *symbol;
    Cell *record;
} Declared;

/* A variable that has taken the static cell over. */
typedef struct {
    Declared variable;
    bool is_first; /* if not, the item before it is the owner that it hides */
    size_t first_alias;
} CellOwner;

typedef struct {
    VECTOR(Declared) declarations; /* those that are alive, oldest first */
    Cell *cell;                    /* NULL if no variable of this name moves */
    bool is_unassigned;            /* the mark of that cell; see marks.h */
    Symbol *first_variable;        /* for the name of a cell that has no owner */
    VECTOR(CellOwner) owners;      /* oldest first, and so in order of address */
    VECTOR(Cell **) aliases;       /* formals that hold the address of an owner. They follow its value. */
} ShallowName;

/* What must be undone: a scope whose names have been entered, or else an alias of `name`. */
typedef struct {
    const Scope *scope;
    Cell *record;
    ShallowName *name;
    size_t depth; /* of the call to which it belongs */
} TableChange;

typedef struct ShallowAccess {
    Arena arena;
    VECTOR(ShallowName *) by_id;   /* of the name; NULL if it has not been declared yet */
    VECTOR(ShallowName *) by_cell; /* in order of address */
    VECTOR(TableChange) changes;   /* registers.name_changes is their number */
} ShallowAccess;

/* Gives a static cell to each name of the code that has been built. Returns false if there is no room. */
bool shallow_open(Machine *machine);
/* Every change must have been undone. */
void shallow_close(Machine *machine);

/* The scope has been opened in the newest record, and its variables have their first values. */
void shallow_enter(Machine *machine, const Scope *scope, Cell *record);
/* Reports the values that shallow_enter has saved. */
void shallow_tell_saves(const EventOrigin *origin, const Scope *scope, Cell *record);
/* A formal of the next call holds this address. If that is a static cell, the formal follows its owner. */
void shallow_note_alias(Machine *machine, Cell **address);
/* Takes back the changes from this number on. With an origin, it reports each value that it restores. */
void shallow_undo(Machine *machine, size_t changes, const EventOrigin *origin, Cell *sp);
/* A statement of the newest record has ended, or a jump has arrived. Undoes all that is not open here. */
void shallow_leave_blocks(const EventOrigin *origin, Cell *sp);

/* Whether this scope of this record is the last one that was entered. */
bool shallow_is_newest(const Machine *machine, const Scope *scope, const Cell *record);
/* Its symbol is NULL if the table has none. */
Declared shallow_newest_declaration(const Machine *machine, const Name *name);
/* The cell that has the variable's value now. */
Cell *shallow_home(const Machine *machine, const Symbol *variable, const Cell *record);
/* The variable whose value has moved into this cell. Its symbol is NULL if there is none. */
Declared shallow_variable_in(const Machine *machine, const Cell *cell);
/* NULL unless the variable owns, or has owned, the static cell. */
const CellOwner *shallow_owner(const Machine *machine, const Symbol *variable, const Cell *record);

/* NULL if it is no static cell of a name. */
static inline ShallowName *shallow_name_at(const Machine *machine, const Cell *cell)
{
    const ShallowAccess *shallow = machine->shallow;

    if (!shallow || !shallow->by_cell.count)
        return NULL;

    uintptr_t index = ((uintptr_t)cell - (uintptr_t)shallow->by_cell.items[0]->cell) / sizeof(Cell);
    return index < shallow->by_cell.count ? shallow->by_cell.items[index] : NULL;
}

/* Whether the cell is a static cell, or one that saves the value of such a cell. */
bool shallow_moves_cell(const Machine *machine, const Cell *cell);

#endif
