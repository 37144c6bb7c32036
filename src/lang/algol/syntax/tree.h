/* tree.h: the syntax tree. It records what the user wrote. No later phase changes it, so the checker can
 * check it again with other parameter modes. It lives in the parser's arena.
 * An integer label is named by its digits, without leading zeros. */
#ifndef ALGOL_SYNTAX_TREE_H
#define ALGOL_SYNTAX_TREE_H

#include "program/checker.h"

typedef struct Expr Expr;
typedef struct Stmt Stmt;
typedef struct Decl Decl;
typedef VECTOR(Expr *) ExprList;
typedef VECTOR(Stmt *) StmtList;
typedef VECTOR(Decl *) DeclList;

typedef enum {
    EXPR_ERROR,
    EXPR_INTEGER,
    EXPR_REAL,
    EXPR_BOOLEAN,
    EXPR_STRING,
    EXPR_NAME,
    EXPR_SUBSCRIPTED,
    EXPR_CALL,
    EXPR_GROUP, /* parentheses stay in the tree, because (n) is not a variable */
    EXPR_UNARY,
    EXPR_BINARY,
    EXPR_CONDITIONAL,
    EXPR_NONE,
    EXPR_NEW,  /* it names a class */
    EXPR_THIS, /* it names a class */
    EXPR_CLASS_TEST,
    EXPR_IDENTITY, /* an operation: "==" or "=/=" */
} ExprKind;

/* To keep large programs small, the parser allocates only the part of a node that its kind uses.
 * So never copy a node, and never read a member that belongs to another kind. */
struct Expr {
    ExprKind kind;
    uint32_t height;
    Span span;
    union {
        int64_t integer; /* and Boolean */
        double real;
        String string;
        struct {
            Identifier identifier;
            ExprList items; /* subscripts or actual parameters */
            Expr *object;   /* what stands before the dot, or NULL */
        } named;
        struct {
            Operator op;
            Expr *left, *right; /* a group or unary operator has only the right */
        } operation;
        struct {
            Expr *condition, *then, *otherwise;
        } conditional;
        struct {
            ClassTest kind;
            Expr *object;
            Identifier class_name;
        } test;
    };
};

/* value | value step … until limit | value while condition */
typedef struct {
    Expr *value, *step, *limit, *condition;
} ForElement;

typedef enum {
    STMT_DUMMY,
    STMT_ASSIGN,
    STMT_CALL,
    STMT_GOTO,
    STMT_IF,
    STMT_FOR,
    STMT_WHILE, /* a branch without `otherwise` */
    STMT_BLOCK, /* a compound statement is a block without declarations */
    STMT_SHOW,  /* an expression typed as an entry */
} StmtKind;

struct Stmt {
    StmtKind kind;
    bool denotes; /* of an assignment or for: it is written with ":-" */
    Span span;    /* of an if, for or block: only its heading */
    VECTOR(Identifier) labels;
    union {
        Expr *expr; /* call and goto */
        struct {
            ExprList targets;
            Expr *value;
        } assign;
        struct {
            Expr *condition;
            Stmt *then, *otherwise;
        } branch;
        struct {
            Expr *variable;
            VECTOR(ForElement) elements;
            Stmt *body;
        } loop;
        struct {
            DeclList declarations;
            StmtList statements;
            Span end;
            bool stays_open; /* its declarations stay after the entry ends */
        } block;
        struct {
            Expr *expr;
            Stmt *as_statement; /* the same text as a statement, if it can be read as one */
        } show;
    };
};

typedef struct {
    Identifier identifier;
    Kind kind; /* KIND_UNSPECIFIED without a specification */
    Type type;
    Identifier class_name; /* of a reference */
    Mode mode;
    bool has_mode; /* a mode clause names it, so --pass does not apply */
    Span specification;
} Formal;

/* One variable, switch, procedure or class, or the arrays that share a list of bounds. */
struct Decl {
    Kind kind;
    Type type;
    bool is_own;
    unsigned dialect;      /* of a procedure outside the outermost block: that of its file; otherwise 0 */
    Identifier class_name; /* of a reference; of a class, its prefix, whose name may be NULL */
    VECTOR(Identifier) identifiers;
    Span text;     /* the whole declaration, which several segments of arrays share */
    Span brackets; /* of an array: from "[" to "]" */
    union {
        ExprList bounds; /* lower, upper, lower, upper … */
        ExprList elements;
        struct {
            VECTOR(Formal) formals;
            Stmt *body;          /* NULL for "code" */
            int64_t code_number; /* its number in a library, or 0 */
            DeclList virtuals;
        } procedure; /* or class */
    };
};

/* All the files of a program, or one entry. */
typedef struct {
    DeclList procedures; /* those outside the outermost block */
    Stmt *body;
    unsigned dialect; /* of the file that has the body */
    String data;      /* input that stands in the file, after the program */
} Unit;

#endif
