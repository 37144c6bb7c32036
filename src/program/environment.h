/* environment.h: the names that are visible while a text is checked. Each name has one current meaning, and
 * a stack remembers what it hides, so a look-up costs the same at any depth. */
#ifndef PROGRAM_ENVIRONMENT_H
#define PROGRAM_ENVIRONMENT_H

#include "program/symbol.h"

/* A name that is visible, and the meaning that it had before. */
typedef struct {
    Name *name;
    Symbol *hidden;
} Shadow;

/* An empty one is (Environment){.arena = arena}. At the prompt it lasts from one unit to the next. */
typedef struct {
    Arena *arena;
    VECTOR(Symbol *) visible; /* by the id of the name */
    VECTOR(Shadow) shadows;
    size_t kept_shadows;
    bool uses_heap;     /* it holds a class or a reference */
    const Scope *scope; /* NULL before there is a program */
} Environment;

/* NULL if the name has no meaning. */
Symbol *environment_find(const Environment *environment, const Name *name);
void environment_add(Environment *environment, Symbol *symbol);
/* Takes back the newest names, until `shadows` are left. */
void environment_unwind(Environment *environment, size_t shadows);
/* Makes `scope` the environment's innermost, with the names of all scopes up to it but no labels. */
void environment_extend(Environment *environment, const Scope *scope);

#endif
