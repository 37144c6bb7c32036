/* checked.h: the checked tree. Every name is bound to its declaration, every expression has a type, and
 * every conversion is written out. It never changes, so one program can be built in many ways. */
#ifndef PROGRAM_CHECKED_H
#define PROGRAM_CHECKED_H

#include "program/symbol.h"

typedef struct CheckedExpr CheckedExpr;
typedef struct CheckedStmt CheckedStmt;
typedef VECTOR(CheckedExpr *) CheckedExprList;

/* A name, with the symbol that static scope gives it. With either flag, the run searches for the name. */
typedef struct {
    const Symbol *symbol;
    bool is_dynamic;    /* dynamic scope looks for it in the chain of calls */
    bool is_capturable; /* it stands in a macro's actual, so a declaration in the callee may capture it */
    CheckedExpr
        *object; /* of an attribute: it is evaluated first. A call has it as its first actual instead. */
} NameUse;

static inline bool use_is_static(NameUse use)
{
    return !use.is_dynamic && !use.is_capturable;
}

/* An actual parameter. */
typedef struct Argument {
    ProgramPoint point;
    Kind kind;
    bool is_macro;
    bool is_delayed; /* it may become a thunk. If not, the caller evaluates it once, at the call. */
    CheckedExpr *expr;
    const Symbol *temporary; /* holds its value, if it is passed by reference and is not a variable */
    /* For an unspecified formal, an unsigned integer may turn out to be a label. These are the labels. */
    VECTOR(const Symbol *) integer_labels;
} Argument;

typedef enum {
    CHECKED_ERROR,
    CHECKED_CONSTANT, /* `none` is the reference 0 */
    CHECKED_STRING,
    CHECKED_VARIABLE,
    CHECKED_ELEMENT, /* of an unspecified formal, it may turn out to be a switch designator */
    CHECKED_CALL,
    CHECKED_LABEL,
    CHECKED_SWITCH,
    CHECKED_WHOLE_NAME, /* an array, procedure, switch, string or unspecified formal, as an actual */
    CHECKED_CONVERT, /* to a reference, it checks that the object, if there is one, is in the qualification */
    CHECKED_UNARY,
    CHECKED_BINARY,
    CHECKED_CONDITIONAL,
    CHECKED_UNTIL_TEST, /* (value - limit) * sign(step) <= 0, where the sign is not known before the run */
    CHECKED_NEW,        /* of its qualification; each actual already has the type of its parameter */
    CHECKED_CLASS_TEST,
} CheckedExprKind;

struct CheckedExpr {
    CheckedExprKind kind : 8;
    Type type : 8;
    bool is_controlled_variable; /* of a for statement, whose assignments and test all share it */
    const Class *qualification;  /* of a reference; NULL if its class is not known, as for `none` */
    ProgramPoint point;
    /* The cell that keeps its value, or its address if it is a left part, while a later call runs.
     * Only a record with a `temporaries` part has such cells. */
    const Symbol *kept_in;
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
        struct {
            ClassTest kind;
            CheckedExpr *object;
            const Class *wanted;
        } test;
    };
};

/* One element of a for list, as the assignments and the test that the Report (4.6.4) expands it to:
 *     start; step; while test do begin body; step; advance end
 * A single value has only `start`. A while element repeats from `start`, and has no `advance`.
 * A while statement is one element that has only `test`. */
typedef struct {
    CheckedStmt *start, *step, *advance;
    CheckedExpr *test;
} LoopElement;

/* The arrays that share one list of bounds. */
typedef struct ArraySegment {
    SymbolList arrays;
    CheckedExprList bounds; /* lower, upper, lower, upper … */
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
        CheckedExpr *expr; /* the call, or the label to go to */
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
            /* If the block has a record of its own: the procedure whose body it is. The rest is then empty.
             */
            const Procedure *procedure;
            VECTOR(ArraySegment) segments;
            VECTOR(CheckedStmt *) statements;
            ProgramPoint end;
        } block;
    };
};

/* A procedure that uses a name of level 0. The prompt tells of it when an entry hides that name. */
typedef struct {
    const Symbol *symbol;
    const Name *user;
} GlobalUse;

/* A program, or one entry at the prompt. */
typedef struct {
    Procedure *main;
    VECTOR(Procedure *) procedures; /* in order of declaration, main first */
    VECTOR(Scope *) scopes;
    VECTOR(Class *) classes; /* a prefix comes before its subclasses */
    bool uses_heap;          /* it declares a class, or some expression or declaration in it is a reference */
    uint32_t next_id;        /* after the ids of its symbols */
    SymbolList owns;
    size_t own_cells;        /* the size of the static area once those are in it */
    bool has_resizable_owns; /* own arrays whose bounds are not constant */
    int32_t fixed_end;       /* under static storage: the address after its last record */
    const Scope *kept;       /* the innermost scope whose names outlive the unit, or NULL */
    VECTOR(GlobalUse) global_uses;
} CheckedUnit;

#endif
