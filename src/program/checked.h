/* checked.h: the checked tree. Every name is bound, every term has a type and every conversion is written
 * out. Terms are what expressions become, and actions what statements become. */
#ifndef PROGRAM_CHECKED_H
#define PROGRAM_CHECKED_H

#include "program/symbol.h"

typedef struct CheckedExpr CheckedExpr;
typedef struct CheckedStmt CheckedStmt;
typedef VECTOR(CheckedExpr *) CheckedExprList;

/* A name with the symbol that static scope gives it. Either flag sends it to a search at run time. */
typedef struct {
    Symbol *symbol;
    bool is_dynamic;
    bool is_capturable;
} NameUse;

static inline bool use_is_static(NameUse use)
{
    return !use.is_dynamic && !use.is_capturable;
}

/* An actual parameter. */
typedef struct Argument {
    ProgramPoint point;
    Kind kind;
    CheckedExpr *expr;
    Symbol *temporary; /* holds its value, if it goes by reference and is no variable */
    bool may_be_label; /* it is an unsigned integer that also labels a statement */
    bool is_macro;
} Argument;

typedef enum {
    CHECKED_ERROR,
    CHECKED_CONSTANT,
    CHECKED_STRING,
    CHECKED_VARIABLE,
    CHECKED_ELEMENT, /* of an unspecified formal, it may turn out to be a switch designator */
    CHECKED_CALL,
    CHECKED_LABEL,
    CHECKED_SWITCH,
    CHECKED_WHOLE_NAME, /* an array, procedure, switch, string or unspecified formal, as an actual */
    CHECKED_CONVERT,
    CHECKED_UNARY,
    CHECKED_BINARY,
    CHECKED_CONDITIONAL,
    CHECKED_UNTIL_TEST, /* the test of step-until */
} CheckedExprKind;

struct CheckedExpr {
    CheckedExprKind kind;
    Type type;
    ProgramPoint point;
    union {
        int64_t integer; /* and Boolean */
        double real;
        String string;
        struct {
            NameUse use;
            CheckedExprList subscripts;
            Argument *arguments;
            size_t argument_count;
        } named;
        struct {
            Operator op;
            CheckedExpr *left, *right; /* a conversion or unary operator has only the right */
        } operation;
        struct {
            CheckedExpr *condition, *then, *otherwise;
        } conditional;
        struct {
            CheckedExpr *value, *limit, *step;
        } within;
    };
};

/* One element of a for list, as the assignments and the test that the Report (4.6.4) expands it to:
 *     start; step; while test do begin body; step; advance end
 * A single value has only `start`. A while element repeats from `start`, and has no `advance`. */
typedef struct {
    CheckedStmt *start, *step, *advance;
    CheckedExpr *test;
} LoopElement;

typedef struct {
    SymbolList arrays;
    CheckedExprList bounds;
    ProgramPoint point;
} ArraySegment;

typedef enum {
    CHECKED_DUMMY,
    CHECKED_ASSIGN,
    CHECKED_PROCEDURE_STATEMENT,
    CHECKED_GOTO,
    CHECKED_IF,
    CHECKED_FOR,
    CHECKED_BLOCK,
} CheckedStmtKind;

struct CheckedStmt {
    CheckedStmtKind kind;
    ProgramPoint point;
    SymbolList labels;
    union {
        CheckedExpr *expr;
        struct {
            CheckedExprList targets;
            CheckedExpr *value;
        } assign;
        struct {
            CheckedExpr *condition;
            CheckedStmt *then, *otherwise;
        } branch;
        struct {
            VECTOR(LoopElement) elements;
            Symbol *selector; /* remembers the element, if there are several */
            CheckedStmt *body;
        } loop;
        struct {
            Scope *scope; /* NULL for a compound statement */
            VECTOR(ArraySegment) segments;
            VECTOR(CheckedStmt *) statements;
            ProgramPoint end;
        } block;
    };
};

typedef struct {
    Symbol *symbol;
    const Name *user;
} Mention;

/* A checked unit. */
typedef struct {
    Procedure *main;
    VECTOR(Procedure *) procedures; /* in order of declaration, main first */
    VECTOR(Scope *) scopes;
    SymbolList owns;
    size_t own_cells;         /* the size of the static area once those are in it */
    bool has_resizable_owns;  /* own arrays whose bounds are not constant */
    Scope *kept;              /* the innermost scope whose names outlive the unit, or NULL */
    VECTOR(Mention) mentions; /* of names of level 0, by procedures */
} CheckedUnit;

#endif
