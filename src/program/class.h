/* class.h: classes, and the layout of their objects. The checker makes them; later phases only read them.
 *
 *     class shape(x); real x; virtual: real procedure area; begin integer n; ... end;
 *     shape class square(side); real side; begin real array a[1:2]; real procedure area; ... end;
 *
 *     a square:  | class | x | n | side | dope vector of a | elements of a |
 *                    |    '-shape-'
 *                    '--> dispatch table:  | area: the procedure of square |
 *
 * An object starts like an object of its prefix, so an attribute has one offset in all subclasses.
 *
 * A class adds no level. Its procedures are procedures of level 1 whose first formal is `this`, called by
 * value. Inside them, the checker turns the attribute x into this.x. So classes need no link in a record,
 * and they work under every storage scheme. */
#ifndef PROGRAM_CLASS_H
#define PROGRAM_CLASS_H

#include "program/checked.h"

/* The first cell of an object leads to its class. The attributes follow. */
enum { OBJECT_CLASS, OBJECT_ATTRIBUTES };

/* The longest chain of prefixes. Each class repeats the parameters and the dispatch table of its prefix. */
enum { PREFIX_LIMIT = 1000 };

/* An entry of a dispatch table. */
typedef struct {
    const Symbol *specification; /* it stands after "virtual:" */
    const Symbol *definition;    /* a procedure of this class or of a prefix; NULL if there is none */
} Dispatch;

struct Class {
    const char *name;
    Span span;
    const Symbol *symbol; /* NULL for `block` */
    const Class *prefix;  /* NULL if it has none */
    uint32_t number;      /* 0 for `block`; the classes of a session follow in order */
    size_t depth;         /* the number of its prefixes */
    /* Its own attributes. This scope is not the parent of any other, so no search for a name finds them. */
    Scope *scope;

    /* These four include those of the prefix, which come first. */
    SymbolList parameters;
    SymbolList stored; /* parameters, variables and arrays, in the order of their cells */
    int32_t cells;     /* of an object, without the elements of its arrays */
    VECTOR(Dispatch) dispatch;

    /* Its own arrays. Each bound is a constant, or a variable in the record of `bounds`. */
    VECTOR(ArraySegment) segments;
    /* Computes those variables before the object exists. Its formals are copies of `parameters`.
     * NULL if every bound is a constant. */
    Procedure *bounds;
    /* Its own statements, with `this` as the only formal. NULL if there is nothing to run. */
    Procedure *body;

    /* The machine also makes a class for each type that `new` allocates, and for each dynamic array. Such a
     * class has only a name, a number and a size beside these. */
    const DataType *datatype;
    bool holds_elements; /* of that dynamic array; if not, its object is one variable */
};

/* The standard class. `new block(n)` makes n cells, with no attributes and no cell for the class. */
extern const Class block_class;

/* Whether the first class is the second, or a subclass of it. */
bool class_is_in(const Class *inner, const Class *outer);
/* The nearest class that both are in, or NULL. */
const Class *class_common_prefix(const Class *first, const Class *second);
/* Whether one reference can have both qualifications. NULL, the qualification of `none`, fits all. */
bool classes_are_related(const Class *first, const Class *second);
/* The attribute of the class, or else of its nearest prefix. NULL if there is none. */
Symbol *class_find(const Class *owner, const Name *name);
/* The class in whose text the scope lies, or NULL. */
const Class *class_around(const Scope *scope);

#endif
