/* check.h: binds names, gives every expression a type and lays out the records (Report 4.1.3, 5).
 * Leaves the syntax tree as it is. Mistakes go to the diagnostic list; nothing here prints or exits. */
#ifndef ALGOL_CHECK_CHECK_H
#define ALGOL_CHECK_CHECK_H

#include "base/diag.h"
#include "lang/algol/syntax/catalogue.h"
#include "program/checked.h"
#include "program/signature.h"

/* A name that is visible, and the meaning that it had before. */

typedef struct {
    Name *name;
    Symbol *hidden;
} Shadow;

/* The names in scope between one unit and the next. An empty one is (Environment){.arena = arena}. */
typedef struct {
    Arena *arena;
    VECTOR(Symbol *) visible; /* by the id of the name */
    VECTOR(Shadow) shadows;
    size_t kept_shadows;
    bool uses_heap;     /* it holds a class or a reference */
    const Scope *scope; /* NULL before there is a program */
} Environment;

typedef enum {
    UNIT_PROGRAM,
    UNIT_ENTRY,         /* opens a block in the program's record */
    UNIT_AT_BREAKPOINT, /* typed at a stop of the debugger: a procedure declared right there */
} UnitRole;

typedef struct {
    UnitRole role;
    Mode pass;
    bool dynamic_scope;
    bool has_search_link; /* the program's record has that cell; a later check must not move cells */
    bool awaits_callers;  /* under dynamic scope, a later entry may declare a name that a procedure uses */
    bool has_macros;      /* some procedure, here or earlier, has a macro parameter */
    bool keeps;           /* the outermost declarations outlive the unit */
    Dialect dialect;
    int32_t start;     /* of an entry: the offset of its first cell */
    size_t own_cells;  /* already in the static area */
    uint32_t first_id; /* for its symbols */
    Scheme scheme;
    int32_t first_free_address; /* under static storage, no new record of a procedure lies below it */
    const Registry *registry;
    Catalogue *catalogue; /* the procedures of --library; may be NULL */
} CheckOptions;

/* The result lives in `arena`, and may be built only if no error was reported.
 * The environment is left as it was. */
CheckedUnit *check_unit(Arena *arena, Names *names, Diags *diags, Environment *environment, const Unit *unit,
                        const CheckOptions *options);

/* Makes `scope` the environment's innermost, with the names of all scopes up to it but no labels. */
void environment_extend(Environment *environment, const Scope *scope);
Symbol *environment_find(const Environment *environment, const Name *name);

#endif
