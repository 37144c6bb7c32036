/* symbol.h: what the checker learns about declarations, and where each lies in its record.
 * The machine and the views read these; all of it lives in the checker's arena. */
#ifndef PROGRAM_SYMBOL_H
#define PROGRAM_SYMBOL_H

#include "base/names.h"
#include "base/source.h"
#include "syntax/vocabulary.h"

typedef struct Symbol Symbol;
typedef struct Scope Scope;
typedef struct Procedure Procedure;
typedef VECTOR(Symbol *) SymbolList;

/* A place in the program, with what is visible there. */
typedef struct {
    Span span;
    const Scope *scope;
    const struct Argument *macro; /* the innermost actual around it whose names a callee may capture */
} ProgramPoint;

typedef enum { STORAGE_LOCAL, STORAGE_OWN, STORAGE_FORMAL, STORAGE_RESULT, STORAGE_TEMPORARY } Storage;

struct Symbol {
    Name *name;
    Span span;
    Kind kind;
    Type type;
    Storage storage;
    Mode mode;    /* of a formal */
    Scope *scope; /* NULL for a standard procedure, and for a name that only dynamic scope can find */
    /* From SP. An own variable's is negative, and counts from the bottom of the stack. */
    int32_t offset;
    size_t rank;                           /* of a declared array; otherwise 0 */
    Procedure *procedure;                  /* of a declared procedure; NULL if its body is "code" */
    const struct Builtin *builtin;         /* of a standard procedure */
    VECTOR(struct CheckedExpr *) elements; /* of a declared switch */
    const Name *user;                      /* in the REPL, a procedure that mentions it */
    struct Actual *code;                   /* set by the builder: how to reach it, given its record */
};

typedef enum {
    SCOPE_PROCEDURE, /* the formals; it is also block 0 */
    SCOPE_BLOCK,
    SCOPE_LABELS, /* a body that is a block only for its labels, and has no TOP */
    SCOPE_BOUNDS, /* array bounds: they see the names around a block, and use the TOP of the block itself */
} ScopeKind;

struct Scope {
    ScopeKind kind;
    Span span;
    Scope *parent;
    Procedure *procedure;
    Scope *block;       /* the one whose TOP is in force here */
    SymbolList symbols; /* in order of declaration */
    Symbol **by_name;

    /* Only of a scope that is its own block: */
    SymbolList variables, arrays; /* those that lie in the record, in the order of their cells */
    SymbolList temporaries;
    VECTOR(Scope *) inner_blocks;
    size_t number;
    int32_t top; /* the offset of its TOP cell */
    int32_t end; /* just past its own cells, where those of inner blocks start */
};

/* The program is a procedure of level 0. So is each REPL entry, which shares the program's record. */
struct Procedure {
    const char *name;
    Span span;
    size_t level;
    Scope *scope;
    SymbolList formals;
    Symbol *result; /* NULL without a type */
    struct CheckedStmt *body;
    int32_t display;     /* the offset of display[0] */
    int32_t search_link; /* 0 under static scope */
    int32_t length;
    bool has_dynamic_scope;
    bool assigns_result;
    bool needs_landing; /* one of its labels is used as a value, so a jump may come from another record */
    struct Routine *routine; /* set by the builder */
};

/* The symbol that this very scope declares by that name, or NULL. */
Symbol *scope_find(const Scope *scope, const Name *name);
/* The scope around this one in the same record, or NULL. */
const Scope *scope_outer_in_record(const Scope *scope);
/* Whether its cells hold code and an environment. */
bool symbol_holds_closure(const Symbol *symbol);
/* "an integer variable", "a real array", "a label". */
const char *symbol_description(const Symbol *symbol);

static inline size_t symbol_level(const Symbol *symbol)
{
    return symbol->scope->procedure->level;
}

#endif
