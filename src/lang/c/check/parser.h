/* parser.h: reads the tokens of C and writes the checked tree, in one pass.
 *
 * C needs no syntax tree. Each name is declared before its use, and its meaning decides how the text is read:
 * `a * b;` declares b if a is a type. The numbers in the comments are sections of the C99 standard.
 *
 * Every mistake of types and names is reported. A syntax error ends the reading, unless it is a ';' that
 * is missing at the end of a line. */
#ifndef C_PARSER_H
#define C_PARSER_H

#include "lang/c/check/types.h"
#include "lang/c/library/library.h"
#include "lang/c/syntax/preprocessor.h"

/* A function or a variable that has linkage (6.2.2). All its declarations share one symbol. */
typedef struct {
    Symbol *symbol;
    bool is_static, is_stdcall;
    bool is_implicit; /* only a call has declared it */
    bool has_bytes;   /* it is a variable, and some declaration of it lacks "extern" */
    Span definition;  /* of the body or the initial value */
    Span first_use;
} CExternal;

/* What a name stands for, outside the scopes. */
typedef struct {
    CExternal *external;
    const CLibraryEntry *entry;
    CHeader header; /* of that entry */
    Symbol *library_type;
    Symbol *label; /* in the function in hand */
    bool is_label_placed;
    const Symbol *array_around_label; /* see CParser.variable_array */
} CName;

typedef struct CSwitch CSwitch;

typedef struct {
    Checker *checker;
    Compilation *compilation;
    Preprocessor *preprocessor;
    const CToken *token; /* the next one */
    Span previous;       /* of the one before it */
    size_t depth;        /* the open statements and declarations, and the height of the expression in hand */
    bool is_in_directive, is_in_sizeof;

    const CType *basic[CT_DOUBLE + 1];
    VECTOR(CName *) names; /* by id */
    VECTOR(CExternal *) externals;
    Scope *file_scope;
    CStatements statics;          /* they give the statics their first values */
    CStatements sizes;            /* they store the sizes of the arrays in the type that has just been read */
    const CheckedExpr *bracketed; /* the last expression that stood in brackets */
    Span last_effect;             /* of the last call or assignment */

    /* Of the function in hand: */
    const Symbol *function;
    bool has_implicit_result;
    VECTOR(CheckedStmt *) jumps;
    VECTOR(Name *) labels;
    size_t loops;
    CSwitch *innermost_switch;
    bool breaks_switch;           /* no loop lies between here and that switch */
    const Symbol *variable_array; /* the newest visible one. No jump may go past its declaration. */
} CParser;

/* The words before a declarator. */
typedef struct {
    const CType *type;
    CTokenKind storage; /* C_TYPEDEF to C_REGISTER, or 0 */
    bool is_inline, is_stdcall;
    bool lacks_type;   /* int is implied */
    bool declares_tag; /* or the constants of an enumeration */
    Span span;
} CSpecifiers;

typedef struct {
    Identifier identifier; /* without a name if there is none */
    const CType *type;
    Span start; /* its first token that is not a star or a qualifier */
    bool is_reference, is_stdcall;
    bool has_heading; /* the brackets of a function stand right at the name */
} CDeclarator;

typedef enum { NAME_NEEDED, NAME_OPTIONAL, NAME_FORBIDDEN } CNaming;

/* parser.c: tokens and messages. Nothing is reported after a syntax error. */

/* Returns NULL if the message is not kept. */
Diag *c_report(CParser *parser, Severity severity, Span span, const char *format, ...) PRINTF_LIKE(4, 5);
#define c_error(parser, ...) c_report(parser, SEVERITY_ERROR, __VA_ARGS__)
#define c_warning(parser, ...) c_report(parser, SEVERITY_WARNING, __VA_ARGS__)
/* Reports an error, and gives an expression of the type CT_ERROR. */
#define c_mistake(parser, span, ...) (c_error(parser, span, __VA_ARGS__), c_failed(parser, span))
/* From now on the text seems to end. So every loop stops, and the calls return one by one. */
void c_give_up(CParser *parser);
void c_expected(CParser *parser, const char *wanted);
/* Names what this interpreter lacks, and gives up. */
void c_refuse(CParser *parser, Span span, const char *what);
/* Gives up at the first token that cannot be part of a program. */
void c_check_tokens(CParser *parser);
/* If the tokens are those of C++, this replaces all messages by one that says so. */
bool c_explain_cplusplus(Diags *diags, CTokens tokens);

bool c_take(CParser *parser, CTokenKind kind);
void c_expect(CParser *parser, CTokenKind kind);
/* The same for a closing bracket, whose partner stands at `opening`. */
void c_expect_closing(CParser *parser, CTokenKind kind, Span opening);
Identifier c_name(CParser *parser);
Span c_span_from(const CParser *parser, Span start);
void c_descend(CParser *parser);

static inline bool c_at(const CParser *parser, CTokenKind kind)
{
    return parser->token->kind == kind;
}

static inline const CToken *c_second(const CParser *parser)
{
    return parser->token + !c_at(parser, C_END_OF_TEXT);
}

static inline const CType *c_type_of(const CParser *parser, const CheckedExpr *expr)
{
    return expr->datatype ? c_type(expr->datatype) : parser->basic[CT_VOID];
}

static inline bool c_has_failed(const CheckedExpr *expr)
{
    return expr->datatype && c_type(expr->datatype)->kind == CT_ERROR;
}

static inline const char *c_quote(const CParser *parser, const CheckedExpr *expr)
{
    return checker_quote(parser->checker, expr->point.span);
}

/* A text that is only checked or laid out may be a part of a program. */
static inline Severity c_severity_of_missing_part(const CParser *parser)
{
    return parser->compilation->only_checks ? SEVERITY_WARNING : SEVERITY_ERROR;
}

/* names.c: scopes, linkage, and the names of the library */

CName *c_about(CParser *parser, const Name *name);
void c_index_library(CParser *parser);
/* The type that a typedef has given this name, or NULL. */
const CType *c_named_type(CParser *parser, const CToken *token);
/* The innermost tag of any of the three kinds, or NULL. Its symbol has a name such as "struct node". */
const Symbol *c_find_tag(CParser *parser, const Name *tag);
Symbol *c_declare(CParser *parser, Identifier identifier, Kind kind, const CType *type);
/* `storage` is C_STATIC, C_EXTERN or 0. */
CExternal *c_declare_external(CParser *parser, Identifier identifier, const CType *type, CTokenKind storage);
/* Reports a second definition. */
void c_define_external(CParser *parser, CExternal *external, Span span);
/* A variable, a constant or a function. */
CheckedExpr *c_use_name(CParser *parser, Identifier identifier, bool is_called);
CheckedExpr *c_use_symbol(CParser *parser, const Symbol *symbol, Span span);
/* A function of the library, whatever the program means by that name. */
CheckedExpr *c_use_library(CParser *parser, const char *name, Span span);
void c_report_undeclared(CParser *parser, Identifier identifier);
/* At the end: finds in the library what the program does not define, and reports what is not there. */
void c_link(CParser *parser);

/* parse_type.c */

bool c_starts_type(CParser *parser, const CToken *token);
bool c_starts_declaration(CParser *parser, const CToken *token);
CSpecifiers c_specifiers(CParser *parser);
unsigned c_qualifiers(CParser *parser);
/* Reports a type that has no size, or is too large. */
bool c_check_size(CParser *parser, const CType *type, Span span);

/* parse_declarator.c */

CDeclarator c_declarator(CParser *parser, const CType *base, CNaming naming);
const CType *c_type_name(CParser *parser);
/* Gives CParser.sizes, and empties it. */
CStatements c_take_sizes(CParser *parser);
/* The type that a formal has, if it is declared with this one. */
void c_give_formal_type(CParser *parser, Symbol *formal, CSpecifiers specifiers, CDeclarator declarator);
void c_warn_of_implicit_int(CParser *parser, CSpecifiers specifiers, CDeclarator declarator);

/* parse_declaration.c */

/* It adds to `statements` what must run there. They are NULL outside a function. */
void c_declaration(CParser *parser, CStatements *statements);
void c_translation_unit(CParser *parser);

/* parse_initializer.c */

/* Adds the statements that give the variable its value. An array of unknown length gets its length. */
void c_initializer(CParser *parser, Symbol *variable, CStatements *statements);
/* Stands at the brace. */
CheckedExpr *c_compound_literal(CParser *parser, const CType *type, Span start);

/* parse_statement.c */

CheckedStmt *c_statement(CParser *parser);
/* The statements and declarations between braces, after `first`. They lie in the current scope. */
CheckedStmt *c_block_items(CParser *parser, CStatements first);
/* At the end of a function: checks its jumps, and forgets its labels. */
void c_finish_labels(CParser *parser);
CheckedStmt *c_evaluation(CParser *parser, CheckedExpr *expr, bool is_implicit);
/* One statement for several. */
CheckedStmt *c_group(CParser *parser, CStatements statements, Span span);

/* parse_expression.c */

CheckedExpr *c_expression(CParser *parser);
CheckedExpr *c_assignment_expression(CParser *parser);
/* An integer constant expression. It gives 1 after a mistake. */
int64_t c_constant_expression(CParser *parser);

/* literals.c */

CheckedExpr *c_number(CParser *parser);
CheckedExpr *c_character(CParser *parser);
/* The bytes of the strings that stand next, without a zero at the end. */
String c_strings(CParser *parser);
CheckedExpr *c_literal(CParser *parser, String bytes, Span span);

/* conversions.c */

CheckedExpr *c_node(CParser *parser, CheckedExprKind kind, const CType *type, Span span);
CheckedExpr *c_failed(CParser *parser, Span span);
CheckedExpr *c_integer(CParser *parser, CTypeKind kind, int64_t value, Span span);
CheckedExpr *c_after(CParser *parser, CheckedStmt *effect, CheckedExpr *value, Span span);
/* An array or a function becomes a pointer (6.3.2.1). */
CheckedExpr *c_value(CParser *parser, CheckedExpr *expr);
/* The value, which must be a scalar or an integer. */
CheckedExpr *c_scalar(CParser *parser, CheckedExpr *expr);
CheckedExpr *c_integer_value(CParser *parser, CheckedExpr *expr);
/* This one checks nothing. */
CheckedExpr *c_converted(CParser *parser, CheckedExpr *value, const CType *type);
CheckedExpr *c_cast(CParser *parser, CheckedExpr *expr, const CType *type, Span span);
/* The conversion of an assignment, an actual or a result (6.5.16.1). */
CheckedExpr *c_assigned(CParser *parser, CheckedExpr *expr, const CType *type);
bool c_is_null_constant(const CheckedExpr *value);
bool c_is_lvalue(const CheckedExpr *expr);

/* operators.c */

CheckedExpr *c_unary(CParser *parser, CTokenKind mark, CheckedExpr *operand, Span span);
CheckedExpr *c_binary(CParser *parser, CTokenKind mark, CheckedExpr *left, CheckedExpr *right);
CheckedExpr *c_conditional(CParser *parser, CheckedExpr *condition, CheckedExpr *then,
                           CheckedExpr *otherwise);
/* `mark` is C_ASSIGN, or the binary operator of an assignment such as +=. */
CheckedExpr *c_assignment(CParser *parser, CTokenKind mark, CheckedExpr *target, CheckedExpr *value,
                          bool gives_old_value, Span span);
CheckedExpr *c_subscript(CParser *parser, CheckedExpr *base, CheckedExpr *subscript, Span span);
CheckedExpr *c_field(CParser *parser, CheckedExpr *record, const Member *member, Span span);
/* NULL, after a message, if the record has no such member. */
const Member *c_find_member(CParser *parser, const CType *record, Identifier identifier);
CheckedExpr *c_member(CParser *parser, CheckedExpr *base, bool is_arrow, Identifier identifier);
CheckedExpr *c_size_of(CParser *parser, const CType *type, Span span);

/* calls.c */

CheckedExpr *c_call(CParser *parser, CheckedExpr *callee, CheckedExprList actuals, Span span);

/* constants.c */

/* The number with the same low bits that fits the type, which is an integer or a pointer. */
int64_t c_wrapped(const DataType *type, int64_t value);
/* Whether it is an integer constant expression (6.6). If so, this sets `value`. */
bool c_fold(const CheckedExpr *expr, int64_t *value);
/* Whether it can be the first value of a static. */
bool c_is_constant(const CheckedExpr *expr);

#endif
