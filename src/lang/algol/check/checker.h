/* checker.h: what the files of the checker share. */
#ifndef ALGOL_CHECK_CHECKER_H
#define ALGOL_CHECK_CHECKER_H

#include "lang/algol/check/check.h"
#include "lang/algol/library/library.h"
#include "lang/algol/syntax/catalogue.h"
#include "program/class.h"

/* A procedure of the library that is used. If its file is damaged, it has no declaration and no symbol. */
typedef struct {
    const CatalogueEntry *entry;
    const Decl *decl;
    Symbol *symbol;
} LibraryUnit;

typedef struct {
    Checker checker;
    const Stmt *body;          /* of the procedure or program that is being checked */
    const Stmt *block;         /* whose names are being declared */
    const Stmt *kept_block;    /* a program's outermost block, when its declarations are kept */
    Catalogue *catalogue;      /* the procedures of --library */
    Checker *library;          /* declares the procedures of the library; NULL until one is used */
    VECTOR(LibraryUnit) units; /* only in that checker */
} AlgolChecker;

/* Every Checker in this folder is the first member of an AlgolChecker. */
static inline AlgolChecker *algol(const Checker *checker)
{
    return (AlgolChecker *)checker;
}

/* The dialect of the text that is being checked. The first scope of an entry still belongs to an earlier one.
 */
static inline unsigned checker_dialect(const Checker *checker)
{
    return (checker->unit->main->scope ? checker->scope->procedure : checker->unit->main)->dialect;
}

/* resolve.c */
/* The symbol is NULL if the name could not be bound, which has then been reported. */
NameUse checker_resolve(Checker *checker, Identifier identifier);
/* The same for a name that may follow a dot. */
NameUse resolve_named(Checker *checker, const Expr *expr);
/* The declaration that the name has here, or NULL. It reports nothing. */
Symbol *checker_find(const Checker *checker, const Name *name);
/* Whether the symbol may be used here. If not, that has been reported. */
bool checker_can_use(Checker *checker, Identifier identifier, const Symbol *symbol);

/* check_expression.c */
/* A name without subscripts or actuals. */
CheckedExpr *check_name(Checker *checker, NameUse use, const Expr *expr);
/* With the type that it has of itself. */
CheckedExpr *check_expression(Checker *checker, const Expr *expr);
/* Converted to `type`. TYPE_LABEL also makes labels of unsigned integers. */
CheckedExpr *check_as(Checker *checker, const Expr *expr, Type type);
CheckedExpr *check_left_part(Checker *checker, const Expr *expr, bool allows_result);
CheckedExpr *convert(Checker *checker, CheckedExpr *checked, Type type);

/* check_operator.c */
CheckedExpr *check_unary(Checker *checker, const Expr *expr);
CheckedExpr *check_binary(Checker *checker, Operator op, Span span, CheckedExpr *left, CheckedExpr *right);
/* An integer expression that is used as a real may hold a power with a negative exponent. If it holds any
 * power, this returns it with the type found at run time. Otherwise it returns NULL. */
CheckedExpr *allow_negative_powers(Checker *checker, CheckedExpr *checked);
/* The type in which two arithmetic operands meet. */
Type common_type(Type left, Type right);
/* Reports an operand that is not arithmetic. */
CheckedExpr *arithmetic(Checker *checker, CheckedExpr *checked);

/* check_call.c */
CheckedExpr *check_call(Checker *checker, NameUse use, Span span, ExprList actuals);

/* check_statement.c */
CheckedStmt *check_statement(Checker *checker, const Stmt *stmt);
/* The body of a procedure or for statement, which is a block for its labels. */
CheckedStmt *check_body(Checker *checker, const Stmt *body);
void declare_labels(Checker *checker, const Stmt *stmt);
/* Reports a ":-" whose left part is no reference. */
void check_denotes(Checker *checker, const Stmt *stmt, const CheckedExpr *target);
CheckedStmt *assignment(Checker *checker, Span span, CheckedExpr *target, CheckedExpr *value);

/* check_for.c */
void check_while(Checker *checker, const Stmt *stmt, CheckedStmt *checked);
void check_for(Checker *checker, const Stmt *stmt, CheckedStmt *checked);

/* check_block.c */
void check_block(Checker *checker, const Stmt *stmt, CheckedStmt *checked);
void declare_heading(Checker *checker, const Decl *decl, Symbol *symbol);
void check_procedure(Checker *checker, const Stmt *body, Procedure *procedure);
ArraySegment check_bounds(Checker *checker, const Decl *decl, Symbol **arrays);
void declare_all(Checker *checker, DeclList declarations);
void check_declarations(Checker *checker, DeclList declarations, CheckedStmt *block);

/* check_class.c */
/* Declares the classes among the declarations, with their attributes. */
void declare_classes(Checker *checker, DeclList declarations);
/* The switches of a class's body, or else its other declarations. A switch names labels of the body, so it
 * belongs to the record of the body and is no attribute. */
DeclList class_declarations(Checker *checker, const Decl *decl, bool switches);
Symbol *value_formal(Checker *checker, Identifier identifier, Type type, const Class *qualification);
/* Puts `this` before the other formals. */
void add_this(Checker *checker, Procedure *procedure, const Class *owner);

/* check_class_body.c */
void check_class(Checker *checker, const Decl *decl, Class *owner);

/* check_object.c */
/* Like kind_description, but with the class of a reference: "a ref(node) array". */
const char *describe_type(Checker *checker, Kind kind, Type type, const Class *qualification);
const char *describe_symbol_type(Checker *checker, const Symbol *symbol);
/* NULL if the name is no class, which has then been reported. */
const Class *checker_find_class(Checker *checker, Identifier identifier);
/* If the symbol is a reference, gives it this class. */
void checker_qualify(Checker *checker, Symbol *symbol, Identifier class_name);
/* A reference to an object of the wanted class. Where only the run can tell, it adds a check. */
CheckedExpr *convert_reference(Checker *checker, CheckedExpr *checked, const Class *wanted);
/* An attribute that is used without a dot, inside its class. */
NameUse resolve_own_attribute(Checker *checker, Identifier identifier, const Symbol *attribute);
NameUse resolve_remote(Checker *checker, const Expr *expr);
/* The actual for the formal `this`. */
Argument object_argument(Checker *checker, CheckedExpr *object);
/* A subclass may define a virtual function with a narrower class. Its result then has that class. */
CheckedExpr *with_defined_class(Checker *checker, CheckedExpr *call);
CheckedExpr *check_class_test(Checker *checker, const Expr *expr);
CheckedExpr *check_this(Checker *checker, const Expr *expr);
CheckedExpr *check_new(Checker *checker, const Expr *expr);
CheckedExpr *check_identity(Checker *checker, Operator op, Span span, CheckedExpr *left, CheckedExpr *right);
/* Completes a conditional expression whose value is a reference. */
CheckedExpr *choose_reference(Checker *checker, CheckedExpr *choice, CheckedExpr *then,
                              CheckedExpr *otherwise);
/* Why the class of the actual does not fit the formal, or NULL. */
const char *class_misfit(FormalSpec spec, const Argument *argument, bool is_variable);

/* check_library.c */
/* These two return false if the library has no such procedure. */
bool library_resolve_name(Checker *checker, Identifier identifier, bool in_any_case, NameUse *use);
bool library_resolve_code(Checker *checker, Identifier identifier, int64_t number, NameUse *use);
/* Whether the library has the number of a "code" declaration. Warns if the name has another number. */
bool library_has_code(Checker *checker, const Decl *decl);
/* Checks the bodies of the procedures that were used. */
void check_library(Checker *checker);

#endif
