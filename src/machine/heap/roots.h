/* roots.h: the references from which the running program can reach the heap.
 *
 * No cell has a tag. The map says which cells of the static area and of each record hold references, and the
 * holds add those that the interpreter itself has. So the roots are exact: an integer is never taken for a
 * reference, and the cells of a block that has been left are not looked at. */
#ifndef MACHINE_HEAP_ROOTS_H
#define MACHINE_HEAP_ROOTS_H

#include "machine/heap/object.h"

/* A variable, or all the elements of an array, or a hold. */
typedef struct Root {
    Cell *first;
    size_t count;
    const Symbol *symbol; /* NULL if the interpreter holds it for itself */
    Cell **address;       /* of a hold: it points into the object, and must follow it */
} Root;

typedef struct {
    VECTOR(Root) list; /* in order of address, and then the holds that are not cells of the stack */
    size_t cells_searched;
    const Heap *heap;
} Roots;

/* `point` is where code with the environment `sp` stands now. The time is linear in the stack, apart from one
 * sort. The list lives in the arena. */
Roots roots_find(Arena *arena, const Machine *machine, const ProgramPoint *point, Cell *sp);

/* The visitor must not change what it sees. */
void roots_visit(const Roots *roots, ReferenceVisitor *visit, void *context);
/* The same for the roots and then for every block, whether the roots lead to it or not. */
void references_visit_all(const Machine *machine, const Roots *roots, ReferenceVisitor *visit, void *context);

/* For views: an array in the arena that says, by the address of a block, whether the roots lead to it. */
const bool *roots_reach(Arena *arena, const Machine *machine, const Roots *roots);

#endif
