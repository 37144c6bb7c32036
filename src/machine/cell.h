/* cell.h: what the cells of the stack hold. */
#ifndef MACHINE_CELL_H
#define MACHINE_CELL_H

#include "program/layout.h"
#include "program/symbol.h"

typedef struct Machine Machine;

/* What the code half of a closure points to: an actual parameter, or a declaration that is reached through
 * one. This is all that the machine and the views know of it. The builder adds the nodes (eval/node.h). */
typedef struct {
    Kind kind;
    Type type;
    const Class *qualification; /* of a reference, if its class is known */
    const DataType *datatype;   /* of a variable or an expression, if it has one */
    const ProgramPoint *point;
    const Symbol *symbol;            /* the declaration, if it stands for one */
    const struct Argument *argument; /* the actual parameter, if it is one */
} ClosureCode;

/* The first cell of an object; see heap/object.h. */
typedef struct {
    uint32_t class_number, site;
} ObjectHeader;

/* An address is kept as a pointer. Views show it as a number of cells from the bottom of the stack. */
typedef union Cell {
    int64_t integer; /* a Boolean is 0 or 1; for a reference, see heap/heap.h */
    double real;
    union Cell *address;
    const ClosureCode *code;
    const ProgramPoint *point; /* a return address */
    struct SearchLink *link;
    ObjectHeader object;
} Cell;

/* Code, and the record in which it is to run. A thunk, a procedure, a label and a switch are all closures. */
typedef struct {
    const ClosureCode *code;
    Cell *environment;
} Closure;

ALWAYS_INLINE Closure closure_at(const Cell *cells)
{
    return (Closure){cells[CLOSURE_CODE].code, cells[CLOSURE_ENVIRONMENT].address};
}

ALWAYS_INLINE void closure_store(Cell *cells, Closure closure)
{
    cells[CLOSURE_CODE].code = closure.code;
    cells[CLOSURE_ENVIRONMENT].address = closure.environment;
}

/* Where an assignment goes. The cell is NULL if the actual of a formal is not a variable. */
typedef struct {
    Cell *cell;
    Type type : 8;
    bool rounds; /* it is a real variable that is reached through an integer formal */
    bool
        drops_thunk; /* it is the value cell of a formal called by need, so a store makes the thunk useless */
    uint32_t class_limit; /* for a reference: 1 + the number of its class, or 0 if it takes every class */
} LValue;

/* A value whose type is found at run time. Only a label has an environment. */
typedef struct {
    Type type;
    Cell cell;
    Cell *environment;
} Value;

/* Under dynamic scope: the record, and the scope in it, where the search for a name goes on. */
typedef struct SearchLink {
    Cell *record;
    const Scope *scope;
    bool skips_calls; /* under shallow access: the search would miss some live declarations */
    uint64_t serial;  /* no other link or frame of the run has this number */
} SearchLink;

/* As the language's own output shows it. The text lives in the arena. */
const char *value_text(Arena *arena, Type type, Cell cell);

#endif
