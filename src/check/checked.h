/* checked.h: the checked tree. Every name is bound, every term has a type and every conversion is written
 * out. Terms are what expressions become, and actions what statements become. */
#ifndef CHECK_CHECKED_H
#define CHECK_CHECKED_H

#include "check/symbol.h"

typedef struct Term Term;
typedef struct Action Action;
typedef VECTOR(Term *) TermList;

/* A name with the symbol that static scope gives it. Either flag sends it to a search at run time. */
typedef struct {
    Symbol *symbol;
    bool is_dynamic;
    bool is_capturable;
} Use;

static inline bool use_is_static(Use use)
{
    return !use.is_dynamic && !use.is_capturable;
}

/* An actual parameter. */
typedef struct Argument {
    Site site;
    Kind kind;
    Term *term;
    Symbol *temporary; /* holds its value, if it goes by reference and is no variable */
    bool may_be_label; /* it is an unsigned integer that also labels a statement */
    bool is_macro;
} Argument;

typedef enum {
    TERM_ERROR,
    TERM_CONSTANT,
    TERM_STRING,
    TERM_VARIABLE,
    TERM_ELEMENT, /* of an unspecified formal, it may turn out to be a switch designator */
    TERM_CALL,
    TERM_LABEL,
    TERM_SWITCH,
    TERM_WHOLE, /* an array, procedure, switch, string or unspecified formal, as an actual */
    TERM_CONVERT,
    TERM_UNARY,
    TERM_BINARY,
    TERM_CONDITIONAL,
    TERM_WITHIN, /* the test of step-until */
} TermKind;

struct Term {
    TermKind kind;
    Type type;
    Site site;
    union {
        int64_t integer; /* and Boolean */
        double real;
        String string;
        struct {
            Use use;
            TermList subscripts;
            Argument *arguments;
            size_t argument_count;
        } named;
        struct {
            Operator op;
            Term *left, *right; /* a conversion or unary operator has only the right */
        } operation;
        struct {
            Term *condition, *then, *otherwise;
        } conditional;
        struct {
            Term *value, *limit, *step;
        } within;
    };
};

/* One element of a for list, as the assignments and the test that the Report (4.6.4) expands it to:
 *     start; step; while test do begin body; step; advance end
 * A single value has only `start`. A while element repeats from `start`, and has no `advance`. */
typedef struct {
    Action *start, *step, *advance;
    Term *test;
} LoopElement;

typedef struct {
    SymbolList arrays;
    TermList bounds;
    Site site;
} ArraySegment;

typedef enum {
    ACTION_NOTHING,
    ACTION_ASSIGN,
    ACTION_CALL,
    ACTION_GOTO,
    ACTION_IF,
    ACTION_FOR,
    ACTION_BLOCK,
} ActionKind;

struct Action {
    ActionKind kind;
    Site site;
    SymbolList labels;
    union {
        Term *term;
        struct {
            TermList targets;
            Term *value;
        } assign;
        struct {
            Term *condition;
            Action *then, *otherwise;
        } branch;
        struct {
            VECTOR(LoopElement) elements;
            Symbol *selector; /* remembers the element, if there are several */
            Action *body;
        } loop;
        struct {
            Scope *scope; /* NULL for a compound statement */
            VECTOR(ArraySegment) segments;
            VECTOR(Action *) actions;
            Site end;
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
} Checked;

#endif
