/* checked.h: the checked tree. Every name is bound to its declaration, every expression has a type, and
 * every conversion is written out. It never changes, so one program can be built in many ways. */
#ifndef PROGRAM_CHECKED_H
#define PROGRAM_CHECKED_H

#include "program/signature.h"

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

struct PrimitiveCall;

/* A run-time function of a language; see eval/primitive.h. */
typedef struct Primitive {
    const char *name; /* for the quadruples */
    void (*run)(struct PrimitiveCall *call);
    unsigned variables;  /* a bit for each operand that is a variable, and that it may assign to */
    bool gives_variable; /* its result is the address of a variable, so the expression is a variable too */
    bool shows_entry;    /* it prints its first operand, an expression that was typed as an entry */
    Intrinsic intrinsic;
} Primitive;

static inline bool primitive_assigns(const Primitive *function, size_t operand)
{
    return operand < 32 && function->variables >> operand & 1;
}

/* In a language whose types nest, every expression that has a value has a DataType. These are its variables:
 * CHECKED_VARIABLE, _FIELD, _INDEX and _DEREFERENCE. To use the value of a scalar, a string or a set that is
 * unassigned is a fault, unless the variable is the actual of a procedure.
 *
 * Some things need no kind of their own. `a and b` that skips b is a CHECKED_CONDITIONAL. An assignment
 * inside an expression is a CHECKED_SEQUENCE. `new` and `dispose` are primitives. */
typedef enum {
    CHECKED_ERROR,
    CHECKED_CONSTANT, /* `none` and nil are 0. An aggregate has `cells`. */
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
    CHECKED_FIELD,       /* access.base, a record, with access.member */
    CHECKED_INDEX,       /* access.base, any array or a string, with access.subscript, which it checks */
    CHECKED_DEREFERENCE, /* access.base, a pointer; it is a fault if that is nil or dangles */
    CHECKED_ADDRESS,     /* a pointer to the variable access.base */
    /* The next two have an ordinal operand in operation.right, and use the bounds of their own type. */
    CHECKED_RANGE_CHECK, /* the same number; it is a fault if it is outside the bounds */
    CHECKED_WRAP, /* the number within the bounds that has the same low bits. They span a power of 2, or all.
                   */
    CHECKED_SEQUENCE,        /* runs sequence.effect, which no jump may leave, and gives sequence.value */
    CHECKED_PRIMITIVE,       /* of TYPE_NONE if it has no result */
    CHECKED_PROCEDURE_VALUE, /* the procedure or formal procedure named.use, as a DATA_PROCEDURE */
    CHECKED_INDIRECT_CALL,   /* of the DATA_PROCEDURE named.use.object; named.use.symbol is NULL */
} CheckedExprKind;

/* What the evaluation of an expression may run, from the most to the least. */
typedef enum {
    CALLS_PROCEDURE, /* a declared procedure, or the thunk of a formal; also if nobody has found out */
    CALLS_OTHER, /* other code that may have a side effect: a standard procedure, a switch, a search by name
                  */
    CALLS_NOTHING,
} Calls;

struct CheckedExpr {
    CheckedExprKind kind : 8;
    Type type : 8;
    Calls calls : 8;             /* see note_calls */
    bool is_controlled_variable; /* of a for statement, whose assignments and test all share it */
    const Class *qualification;  /* of a reference; NULL if its class is not known, as for `none` */
    const DataType *datatype;
    ProgramPoint point;
    union {
        /* A call or a primitive of TYPE_AGGREGATE leaves its result in this temporary. */
        const Symbol *result_in;
        /* Of any other type: the cell that keeps its value, or its address if it is a left part, while a
         * later call runs. Only a record with a `temporaries` part has such cells. */
        const Symbol *kept_in;
    };
    union {
        int64_t integer; /* and Boolean */
        double real;
        String string;
        struct {
            String bytes; /* the same as `string` */
            int32_t address;
        } literal;
        const int64_t
            *cells; /* as many as its type has; for a string, its length and its characters are enough */
        struct {
            CheckedExpr *base, *subscript;
            const Member *member;
        } access;
        struct {
            CheckedStmt *effect;
            CheckedExpr *value;
        } sequence;
        struct {
            const Primitive *function;
            CheckedExprList operands;
        } primitive;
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

static inline bool expr_is_variable(const CheckedExpr *expr)
{
    return expr->kind == CHECKED_VARIABLE || expr->kind == CHECKED_ELEMENT || expr->kind == CHECKED_FIELD ||
           expr->kind == CHECKED_INDEX || expr->kind == CHECKED_DEREFERENCE ||
           (expr->kind == CHECKED_PRIMITIVE && expr->primitive.function->gives_variable);
}

/* Whether its evaluation may need the stack, or have a side effect. */
static inline bool expr_may_call(const CheckedExpr *expr)
{
    return expr->calls != CALLS_NOTHING;
}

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

/* The values from low to high choose the arm with this index. */
typedef struct {
    int64_t low, high;
    size_t arm;
} CaseLabel;

typedef enum {
    CHECKED_DUMMY,
    CHECKED_ASSIGN, /* with a DataType it has one target. An aggregate is copied, and a string is cut to fit.
                     */
    CHECKED_PROCEDURE_STATEMENT, /* evaluates a call, a primitive or any other expression, and drops the value
                                  */
    CHECKED_GOTO,
    CHECKED_IF,
    CHECKED_FOR,
    CHECKED_BLOCK,
    CHECKED_CASE,
    CHECKED_LOOP,
    CHECKED_BREAK,    /* leaves the innermost CHECKED_LOOP */
    CHECKED_CONTINUE, /* ends the body of that loop */
    CHECKED_RETURN,   /* ends the body of the procedure, or the program */
    CHECKED_WITH,
} CheckedStmtKind;

struct CheckedStmt {
    CheckedStmtKind kind;
    bool is_implicit; /* the checker has made it up, so the debugger does not stop there, and it is no step */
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
            CheckedExpr *selector;
            VECTOR(CaseLabel) labels; /* in rising order; no two overlap */
            VECTOR(CheckedStmt *) arms;
            CheckedStmt *otherwise; /* if it is NULL, a value without a label is a fault */
        } cases;
        /* Any part but the body may be NULL:
         *     again: if not test then goto done; body; if until then goto done; advance; goto again; done: */
        struct {
            CheckedExpr *test, *until;
            CheckedStmt *body, *advance;
        } repeat;
        /* Finds the variable once. In the body, the holder stands for it, as a formal by reference would. */
        struct {
            const Symbol *holder; /* a temporary of the variable's type, with MODE_REFERENCE */
            CheckedExpr *variable;
            CheckedStmt *body;
        } with;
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

/* A use of a name of level 0. */
typedef struct {
    const Symbol *symbol;
    Span place;
    bool is_dynamic;
} GlobalUse;

/* The whole text of a declaration of level 0. */
typedef struct {
    const Symbol *symbol;
    Span text;
} GlobalText;

/* A program, or one entry at the prompt. */
typedef struct {
    Procedure *main;
    VECTOR(Procedure *) procedures; /* in order of declaration, main first */
    VECTOR(Scope *) scopes;
    VECTOR(Class *) classes; /* a prefix comes before its subclasses */
    bool uses_heap;          /* it declares a class, or some expression or declaration in it is a reference */
    bool has_datatypes;
    struct ProgramImage *image; /* NULL unless it runs in a memory of bytes; see bytes.h */
    uint32_t next_id;           /* after the ids of its symbols */
    SymbolList owns;
    size_t own_cells;  /* the size of the static area once those are in it */
    int32_t fixed_end; /* under static storage: the address after its last record */
    const Scope *kept; /* the innermost scope whose names outlive the unit, or NULL */
    /* The prompt needs these two to tell what uses a declaration, and to declare it again. */
    VECTOR(GlobalUse) global_uses;
    VECTOR(GlobalText) global_texts;
} CheckedUnit;

#endif
