/* cell.h: what the cells of the stack hold. */
#ifndef MACHINE_CELL_H
#define MACHINE_CELL_H

#include "program/layout.h"
#include "program/symbol.h"

typedef struct Actual Actual;
typedef struct Machine Machine;

/* An address is kept as a pointer; views show it as a number of cells from the bottom of the stack. */
typedef union Cell {
    int64_t integer; /* a Boolean is 0 or 1 */
    double real;
    union Cell *address;
    const Actual *code;
    const ProgramPoint *point; /* a return address */
    struct SearchLink *link;
} Cell;

/* The cell sp[base].address[offset]. With a display entry as its base, that is any variable at any level.
 * The two numbers share a word, because loads are what limits the speed of most nodes. */
typedef struct {
    int64_t halves;
} BasedAddress;

ALWAYS_INLINE BasedAddress based_at(int32_t base, int32_t offset)
{
    return (BasedAddress){offset * (INT64_C(1) << 32) + base};
}

ALWAYS_INLINE int32_t based_base(BasedAddress place)
{
    return (int32_t)place.halves;
}

ALWAYS_INLINE int32_t based_offset(BasedAddress place)
{
    return (int32_t)(place.halves >> 32);
}

ALWAYS_INLINE Cell *based_cell(BasedAddress place, const Cell *sp)
{
    return sp[(uint32_t)based_base(place)].address + based_offset(place);
}

/* Code, and the record in which it is to run. */
typedef struct {
    const Actual *code;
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

/* Where an assignment goes. The cell is NULL if a formal's actual is no variable. */
typedef struct {
    Cell *cell;
    Type type;
    bool rounds;      /* a real variable, reached through an integer formal */
    bool drops_thunk; /* the value cell of a formal called by need, whose thunk a store drops */
} Ref;

/* A value whose type is found at run time. Only a label has an environment. */
typedef struct {
    Type type;
    Cell cell;
    Cell *environment;
} Value;

/* The code half of a closure: an actual parameter, or a declaration reached through one.
 * Which of the nodes it has depends on its kind. */
struct Actual {
    /* Set by the fuser when the value is simply in a cell, to that cell's type. */
    Type place_type;
    Type assignable_type; /* the same, if that cell is a variable */
    BasedAddress place;

    Kind kind;
    Type type;
    Type value_type;         /* of `value`; TYPE_NONE without one */
    struct Node *value;      /* an expression, arithmetic, Boolean or designational */
    struct Node *variable;   /* the same as a Ref, if it is a variable */
    struct Node *dope;       /* an array */
    struct Node *target;     /* a label: the statement */
    struct Node **elements;  /* a switch */
    struct Routine *routine; /* a procedure of the program */
    String string;

    /* The closure to hand over, if that is not this code with the caller's SP. */
    struct Node *pass;
    /* Under dynamic scope a passed procedure keeps the passer's environment; this finds it from there. */
    struct Node *looks_up;

    const ProgramPoint *point;
    const Symbol *symbol;            /* the declaration, if it stands for one */
    const struct Argument *argument; /* the actual parameter, if it is one */
};

enum { LINK_MEMOS = 4 };

/* Where a look-up by name goes on after this record. It remembers recent answers, which cannot change
 * while the record lives, so that a deep recursion is not searched again at every level. */
typedef struct SearchLink {
    Cell *record;
    const Scope *scope;
    struct {
        const Symbol *symbol;
        Cell *record;
    } memos[LINK_MEMOS];
} SearchLink;

/* The first cell of a variable, formal or dope vector, given the record of its procedure. */
static inline Cell *symbol_cell(const Symbol *symbol, Cell *record)
{
    Cell *base = symbol->storage == STORAGE_OWN ? record[symbol->scope->procedure->display].address : record;

    return base + symbol->offset;
}

/* As the language's own output shows it. The text lives in the arena. */
const char *value_text(Arena *arena, Type type, Cell cell);

#endif
