/* checker.h: what the checker of every language needs: scopes, procedures, and the making of the checked
 * tree. These functions also apply the scope rule and the storage scheme, so a language gets those for
 * nothing. All that they make lives in the checker's arena. Mistakes go to its list of messages. */
#ifndef PROGRAM_CHECKER_H
#define PROGRAM_CHECKER_H

#include "platform/platform.h"
#include "program/source_language.h"

/* The greatest depth of statements and expressions, and the most operators in a row. Each parser holds its
 * text to this, which limits the recursion of the later phases. */
enum { NESTING_LIMIT = PLATFORM_HAS_ENGINE_STACK ? 1000 : 5000 };

typedef struct {
    Name *name;
    Span span;
} Identifier;

/* A language that needs more makes this the first member of a struct of its own. */
typedef struct {
    Arena *arena;
    Names *names;
    Diags *diags;
    Environment *environment;
    const CheckOptions *options;
    const Scheme *scheme;
    CheckedUnit *unit;
    Scope *scope;
    const Argument *macro;     /* the innermost actual in hand whose names a callee may capture */
    size_t blocks;             /* numbered so far in this procedure */
    size_t cells;              /* declared so far in this unit */
    bool avoids_temporaries;   /* a value passed by reference is put above the callee's record instead */
    bool is_in_library;        /* a library was written for static scope, and keeps it */
    VECTOR(Name *) undeclared; /* each is reported once */
} Checker;

static inline ProgramPoint checker_point(const Checker *checker, Span span)
{
    return (ProgramPoint){span, checker->scope, checker->macro};
}

static inline const char *checker_quote(const Checker *checker, Span span)
{
    return span_excerpt(checker->arena, span);
}

/* procedures.c */

/* Starts compilation->checked, with a main procedure that has no body yet. `span` is the text of that body.
 */
Checker checker_start(Compilation *compilation, Span span);
void checker_finish(Checker *checker);
/* `enclosing` is NULL for the program. */
Procedure *new_procedure(Checker *checker, const char *name, Span span, const Procedure *enclosing);
/* The mode of a formal that stands for a value or an array. It is `usual`, unless the user has chosen
 * another. */
Mode checker_formal_mode(const Checker *checker, const char *name, Mode usual);
/* The formal gets its scope when the procedure is opened. So calls can be checked before the body is. */
Symbol *add_formal(Checker *checker, Procedure *procedure, Identifier identifier, Kind kind, Type type,
                   Mode mode);
Symbol *add_result(Checker *checker, Procedure *procedure, Identifier identifier, Type type);
/* The body is checked between these two calls, in the scope of the formals. The second takes what the first
 * returned, and lays out the record. */
size_t open_procedure(Checker *checker, Procedure *procedure);
void close_procedure(Checker *checker, Procedure *procedure, size_t outer_blocks);
/* In a language whose procedures have one list of declarations: the block that holds them. These two calls
 * stand inside the two above. The second makes the procedure's body from its text and its statement. */
void open_body(Checker *checker, Procedure *procedure);
void close_body(Checker *checker, Procedure *procedure, Span span, CheckedStmt *statement);

/* scopes.c */

Scope *scope_open(Checker *checker, ScopeKind kind, Span span, Procedure *procedure);
void scope_close(Checker *checker);
/* A symbol in the current scope that has no name to be found by. */
Symbol *checker_new_symbol(Checker *checker, Identifier identifier, Kind kind, Type type);
/* Makes a symbol visible in the current scope. */
void checker_admit(Checker *checker, Symbol *symbol);
Symbol *checker_declare(Checker *checker, Identifier identifier, Kind kind, Type type);
/* Gives a declared variable or array its cells: in the current block or, if it is own, in the static area. */
void checker_allocate(Checker *checker, Symbol *symbol);
Symbol *checker_temporary(Checker *checker, const char *purpose, Span span, Type type);
Symbol *checker_typed_temporary(Checker *checker, const char *purpose, Span span, const DataType *type);

/* name_uses.c */

/* A use of a visible symbol, under the scope rule in force. */
NameUse checker_use(Checker *checker, Span span, const Symbol *symbol);
/* checker_use does this too. */
void record_global_use(Checker *checker, Span span, const Symbol *symbol, bool is_dynamic);
/* Whether a name that the text around this place does not declare may be found among the callers. */
bool checker_may_search(const Checker *checker);
/* A standard procedure or, if `builtin` is NULL, a name that only the run can find. */
Symbol *symbol_without_scope(Checker *checker, Identifier identifier, const Builtin *builtin);
/* True only the first time for each name. */
bool checker_is_new_mistake(Checker *checker, Name *name);
/* Offers every visible name, for "did you mean". */
Nearest checker_nearest_name(const Checker *checker, const Name *name);
/* `nearest` may be NULL. */
Diag *report_undeclared(Checker *checker, Span span, const char *nearest);
void note_declaration(Diag *diag, const Symbol *symbol);
/* Reports "'x' is an array, not a class" with a note at the declaration. The format has a %s for the name of
 * the symbol, and one for what it is. */
#define checker_misuse(checker, span, symbol, format)                                                 \
    note_declaration(                                                                                 \
        diag_error((checker)->diags, span, format, (symbol)->name->text, symbol_description(symbol)), \
        symbol)
/* Reports a call that has `count` actuals, and should have `expected`. */
void report_count(Checker *checker, Span span, const Symbol *callee, size_t expected, size_t count);

/* constructors.c. These check no types: that is the language's job. */

/* Constants and operators are common, so they do not get room for the larger members of the union. */
size_t checked_expr_size(CheckedExprKind kind);
CheckedExpr *new_expr(Checker *checker, CheckedExprKind kind, Type type, Span span);
/* The type is NULL if it has no value. */
CheckedExpr *new_typed_expr(Checker *checker, CheckedExprKind kind, const DataType *type, Span span);
/* If the expression is an aggregate, this gives it a temporary as its `result_in`. */
void give_result_cells(Checker *checker, CheckedExpr *expr);
/* It gives the result its cells. */
CheckedExpr *new_primitive_call(Checker *checker, const Primitive *function, const DataType *result,
                                Span span, CheckedExprList operands);
CheckedExpr *error_expr(Checker *checker, Span span);
/* An integer or a Boolean. */
CheckedExpr *new_constant(Checker *checker, Type type, Span span, int64_t value);
/* Its type is TYPE_ANY if only the run can tell what the name stands for. */
CheckedExpr *named_expr(Checker *checker, CheckedExprKind kind, NameUse use, Span span);
/* `left` is NULL for a unary operator. */
CheckedExpr *new_operation(Checker *checker, Operator op, Type type, Span span, CheckedExpr *left,
                           CheckedExpr *right);
/* The operand itself, if it has that type already. */
CheckedExpr *new_conversion(Checker *checker, CheckedExpr *operand, Type type);
/* The value of a variable, which cannot be assigned to. */
CheckedExpr *as_value(Checker *checker, CheckedExpr *variable, Span span);
/* The expression of an actual is checked between these two calls, and stored in `argument`. A direct call is
 * one whose callee is known before the run; only then does `spec` tell the real formal. */
void open_argument(Checker *checker, Argument *argument, Span span, FormalSpec spec, bool is_direct);
void close_argument(Checker *checker, Argument *argument, FormalSpec spec, const Symbol *direct_callee);
/* A call of a standard procedure that takes all these as they are. */
CheckedExpr *new_builtin_call(Checker *checker, const Builtin *builtin, Span span, CheckedExprList actuals);
CheckedStmt *new_stmt(Checker *checker, CheckedStmtKind kind, Span span);
CheckedStmt *new_assignment(Checker *checker, Span span, CheckedExpr *target, CheckedExpr *value);
CheckedStmt *new_procedure_statement(Checker *checker, CheckedExpr *call);

static inline CheckedStmt *implicit(CheckedStmt *stmt)
{
    stmt->is_implicit = true;
    return stmt;
}

typedef struct {
    CaseLabel label;
    Span span;
} PlacedLabel;

typedef VECTOR(PlacedLabel) PlacedLabels;

/* It also reports a value that has two labels. */
void sort_case_labels(Checker *checker, PlacedLabels *labels);

/* check_scheme.c */

/* Whether the code in hand can reach the symbol under its scheme. If not, that has been reported. */
bool check_reach(Checker *checker, Span span, const Symbol *symbol);
/* These three are for static storage alone. */
void check_static_arrays(Checker *checker, const ArraySegment *segment);
void check_static_formal(Checker *checker, const Symbol *formal);
void place_static_records(Checker *checker);

/* temporaries.c */

void allocate_temporaries(Checker *checker, Procedure *procedure);

#endif
