/* tree.h: the syntax tree of a Pascal program. It lives in the parser's arena, and never changes. */
#ifndef PASCAL_SYNTAX_TREE_H
#define PASCAL_SYNTAX_TREE_H

#include "base/diag.h"
#include "lang/pascal/syntax/token.h"

typedef struct PascalExpr PascalExpr;
typedef struct PascalStmt PascalStmt;
typedef struct PascalDenoter PascalDenoter;
typedef struct PascalDecl PascalDecl;
typedef VECTOR(PascalExpr *) PascalExprs;
typedef VECTOR(PascalStmt *) PascalStmts;

/* A name or a label. The name is in lower case, and the span has it as it was written. */
typedef struct {
    Name *name;
    Span span;
} PascalName;

typedef VECTOR(PascalName) PascalNames;

typedef enum {
    PASCAL_EXPR_LITERAL,     /* token: a number, a string or nil */
    PASCAL_EXPR_NAME,        /* name */
    PASCAL_EXPR_INDEX,       /* left[right]; a[i, j] is read as a[i][j] */
    PASCAL_EXPR_FIELD,       /* left.name */
    PASCAL_EXPR_DEREFERENCE, /* left^ */
    PASCAL_EXPR_CALL,        /* left(list) */
    PASCAL_EXPR_UNARY,       /* op right */
    PASCAL_EXPR_BINARY,      /* left op right */
    PASCAL_EXPR_SET,         /* [list] */
    PASCAL_EXPR_GROUP,       /* (list); only an initial value has more than one item */
    PASCAL_EXPR_RANGE,       /* left..right, in a set, as a label of a case, or as a part of a string */
    PASCAL_EXPR_WIDTH,       /* left:right, as an actual of write; x:8:2 is read as (x:8):2 */
    PASCAL_EXPR_FIELD_VALUE, /* name: right, in the initial value of a record */
} PascalExprKind;

struct PascalExpr {
    PascalExprKind kind;
    uint32_t height; /* of the tree below it */
    Span span;
    PascalMode mode; /* it has the switches, such as {$B+}, that hold here */
    PascalExpr *left, *right;
    union {
        PascalToken token;
        PascalName name;
        PascalTokenKind op;
        PascalExprs list;
    };
};

typedef struct {
    PascalExprs labels;
    PascalStmt *body;
} PascalCaseArm;

typedef enum {
    PASCAL_STMT_EMPTY,
    PASCAL_STMT_ASSIGN,   /* target := value */
    PASCAL_STMT_CALL,     /* value */
    PASCAL_STMT_MENTION,  /* … value …, which is a call only if it names a procedure */
    PASCAL_STMT_GOTO,     /* goto destination */
    PASCAL_STMT_RETURN,   /* return [value] */
    PASCAL_STMT_COMPOUND, /* begin list end */
    PASCAL_STMT_IF,       /* if value then body [else otherwise] */
    PASCAL_STMT_CASE,     /* case value of arms [else otherwise] end */
    PASCAL_STMT_WHILE,    /* while value do body */
    PASCAL_STMT_REPEAT,   /* repeat body until value */
    PASCAL_STMT_FOR,      /* for target := value to limit do body; without a limit, for target in value */
    PASCAL_STMT_WITH,     /* with value do body; "with a, b" is read as "with a do with b" */
} PascalStmtKind;

/* Where an integer keeps only its low bits, in place of a fault. */
typedef struct {
    bool in_stores;     /* under {$R-} */
    bool in_arithmetic; /* under {$Q-} */
} PascalWrapping;

struct PascalStmt {
    PascalStmtKind kind;
    PascalWrapping wraps;
    bool counts_down;
    Span span;
    PascalName label; /* its name is NULL if there is none */
    PascalExpr *value;
    PascalStmt *body, *otherwise;
    union {
        struct {
            PascalExpr *target, *limit;
        };
        struct {
            PascalStmts list;
            Span end;
        };
        VECTOR(PascalCaseArm) arms;
        PascalName destination;
    };
};

typedef enum { PASCAL_BY_DEFAULT, PASCAL_BY_VAR, PASCAL_BY_CONST, PASCAL_BY_OUT } PascalPassing;

/* Some fields or formals of one type. The formals of a procedural type may have no names. */
typedef struct {
    PascalNames names;
    PascalDenoter *type;
    PascalPassing passing;
    bool is_heading; /* it is written as `procedure p(…)` or `function f(…): t` */
} PascalSection;

/* The fields of a record, or of one variant. */
typedef struct PascalFields {
    PascalExprs labels; /* of a variant */
    VECTOR(PascalSection) sections;
    PascalName tag;          /* its name is NULL if the variant part has no tag field */
    PascalDenoter *tag_type; /* NULL without a variant part */
    VECTOR(struct PascalFields *) variants;
} PascalFields;

typedef enum {
    PASCAL_TYPE_NAME,        /* name */
    PASCAL_TYPE_ENUMERATION, /* (names) */
    PASCAL_TYPE_SUBRANGE,    /* low..high */
    PASCAL_TYPE_STRING,      /* string[high] */
    PASCAL_TYPE_ARRAY,       /* array [index] of element; without an index it is dynamic or open */
    PASCAL_TYPE_RECORD,      /* record fields end */
    PASCAL_TYPE_SET,         /* set of element */
    PASCAL_TYPE_FILE,        /* file of element */
    PASCAL_TYPE_POINTER,     /* ^name */
    PASCAL_TYPE_PROCEDURE,   /* function (formals): element; a procedure has no element */
} PascalDenoterKind;

/* A type as it is written. */
struct PascalDenoter {
    PascalDenoterKind kind;
    bool is_packed;
    Span span;
    PascalDenoter *element;
    union {
        PascalName name;
        PascalNames names;
        struct {
            PascalExpr *low, *high;
        };
        PascalDenoter *index;
        PascalFields *fields;
        VECTOR(PascalSection) formals;
    };
};

typedef struct {
    uint32_t start; /* of its text */
    VECTOR(PascalDecl *) declarations;
    PascalStmt *body;
} PascalBlock;

typedef enum {
    PASCAL_DECL_LABEL,    /* names */
    PASCAL_DECL_CONSTANT, /* name [: type] = value */
    PASCAL_DECL_TYPE,     /* name = type */
    PASCAL_DECL_VARIABLE, /* names: type [= value] */
    PASCAL_DECL_ROUTINE,  /* a procedure or function: name, type, and a block unless it is forward */
} PascalDeclKind;

struct PascalDecl {
    PascalDeclKind kind;
    bool is_function;
    PascalNames names;
    PascalDenoter *type;
    PascalExpr *value;
    PascalBlock *block;
};

typedef struct {
    PascalMode mode;
    Span span;
    PascalName name; /* its name is NULL without a heading */
    PascalNames parameters, units;
    PascalBlock *block;
    PascalExpr *shown; /* of an entry that is only an expression, or a call */
} PascalProgram;

/* Mistakes go to the list. The result is NULL unless the parser could mend every one of them. */
PascalProgram *pascal_parse(Arena *arena, Names *names, Diags *diags, const Source *source, bool is_iso);
/* What is typed at a stop of the debugger: statements, or an expression. */
PascalProgram *pascal_parse_entry(Arena *arena, Names *names, Diags *diags, const Source *source,
                                  bool is_iso);
/* Reports that ISO Pascal lacks something. `what` is translated here. */
void pascal_refuse_extension(Diags *diags, Span span, const char *what);
/* If the name belongs to a part of Free Pascal that we do not have, a sentence that says so. Or NULL. */
const char *pascal_absent_feature(const Name *name);

#endif
