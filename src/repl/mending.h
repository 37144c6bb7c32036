/* mending.h: the parts of ":edit NAME".
 *
 * A new declaration only hides the old one, and static scope leaves each caller with the old one. So the
 * callers are declared again too, from their own text. Their variables then take over the old values. */
#ifndef REPL_MENDING_H
#define REPL_MENDING_H

#include "machine/heap/heap.h"
#include "repl/commands.h"

/* mend.c */

/* The kept declaration that is visible by this name, or NULL. Blanks in the name do not count. */
const Symbol *declaration_named(Arena *arena, const Scope *scope, const char *name);
/* `id` is that of such a declaration. */
Outcome mend_declaration(const CommandArgs *args, uint32_t id);

/* carry_values.c */

typedef struct {
    Arena *arena;
    Session *session;
    Machine *machine;
    EventOrigin origin;
    Reference *copies; /* by the address of an object: its copy, or none. NULL if no layout has changed. */
    size_t copied;     /* how many objects have a copy */
    Names lost;        /* the variables and attributes whose values do not fit any more, */
    Text lost_text;    /* and the same as a list */
} Carrier;

/* The old symbols have been declared again. This gives the new ones their values, also to the own variables
 * inside them, and gives the objects of an old class the new class. It runs on the machine's stack. */
void carry_values(Carrier *carrier, SymbolList old);

/* NULL if the name has not been declared again. */
const Symbol *carry_successor(const Carrier *carrier, const Symbol *old);
bool reference_fits(const Machine *machine, Reference reference, const Symbol *variable);
/* These two return false if a value does not fit the new variable. The first takes the cells themselves. The
 * second takes the records or the objects in which they lie. */
bool carry_cell(const Carrier *carrier, const Symbol *old, const Cell *from, const Symbol *now, Cell *to);
bool carry_variable(const Carrier *carrier, const Symbol *old, Cell *from, const Symbol *now, Cell *to);
/* The old variable of the same name. If there is none, it is the one that stood at this position in the list,
 * provided that it has the same type and its name is gone. Otherwise NULL. */
const Symbol *carry_predecessor(SymbolList old, SymbolList now, const Symbol *variable);
/* Gives each new variable the value of its predecessor, and notes what is lost. */
void carry_list(Carrier *carrier, SymbolList old, Cell *from, SymbolList now, Cell *to);

/* carry_objects.c */

void carry_objects(Carrier *carrier, SymbolList old);
/* Whether both have the same name, and their objects the same cells and dispatch table. */
bool class_may_replace(const Class *now, const Class *old);

#endif
