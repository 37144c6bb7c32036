/* checker.h: what the files of Pascal's checker share. The numbers of sections are those of ISO 7185.
 *
 * The checker goes through the program once, in the order of its text. Every difference between the two
 * dialects, and every check of a range, is written out in the checked tree. */
#ifndef PASCAL_CHECK_CHECKER_H
#define PASCAL_CHECK_CHECKER_H

#include <string.h>

#include "lang/pascal/library/library.h"
#include "program/checker.h"

typedef VECTOR(CheckedStmt *) StmtVector;

/* What only the checker needs to know of a declaration. */
typedef struct {
    uint32_t last_use;  /* 1 + the offset of the last use of its name, or 0 */
    bool is_read_only;  /* a `const` formal */
    bool is_counting;   /* the checker is inside a for statement that it controls */
    bool is_forward;    /* a procedure whose block has not come yet */
    bool is_of_callers; /* it stands for whatever dynamic scope will find; see names.c */
    Span threat;        /* a place in an inner procedure that may change it */
    /* Of a label: its statement, the text from which a goto may reach it, and whether an inner procedure may.
     */
    Span site, reach;
    bool is_outermost;
} Facts;

typedef struct {
    const Symbol *label;
    Span span;
    bool leaves_procedure;
} Jump;

/* The block whose declarations or statements are being checked. */
typedef struct {
    uint32_t start; /* of its text */
    const PascalStmt *body;
    StmtVector prologue; /* gives its variables their initial values */
    SymbolList busy_temporaries, free_temporaries;
    size_t loops;
    Span reach; /* of a label in the statement in hand */
    bool is_outermost;
    bool is_in_statements; /* and not in a declaration */
} BlockState;

/* A pointer type whose target may be declared later in the same `type` part. */
typedef struct {
    DataType *pointer;
    PascalName target;
} PendingPointer;

typedef struct {
    const DataType *error, *integer, *cardinal, *boolean, *character, *text, *nil, *string, *long_string;
    const DataType *whole; /* of an integer expression: `integer` in ISO Pascal, and otherwise 64 bits */
    const DataType *wide;  /* 64 bits in both dialects */
    const DataType *qword, *natural; /* the second has the values that a qword and an int64 share */
    const DataType *stream;   /* of the number that stands for a standard file which a call does not name */
    const DataType *reals[3]; /* by PascalPrecision */
} StandardTypes;

typedef struct {
    Checker base;
    Arena *arena;
    Diags *diags;
    PascalMode mode;
    PascalWrapping wraps; /* in the statement that is being checked */
    unsigned units;       /* a bit for each PascalUnit that the program may use */
    StandardTypes types;
    VECTOR(Facts) facts;       /* by the id of a symbol */
    VECTOR(Symbol *) standard; /* by the id of a name: each standard name that has been used */
    SymbolList of_callers;
    VECTOR(PendingPointer) pending;
    VECTOR(Jump) jumps;     /* to labels of the blocks that are open */
    CheckedExprList opened; /* the records of the `with` statements around this place */
    BlockState *block, *program;
    Scope *program_scope;
    const PascalBlock *text;                    /* of the whole program */
    bool has_standard_file[STANDARD_ERROR + 1]; /* the heading of an ISO program must name it */
    size_t effects; /* counts the expressions so far that may change something when they are evaluated */
} PascalChecker;

/* A call as it is written. The name alone is a call too. */
typedef struct {
    const Symbol *callee;
    Span span;
    PascalExprs actuals;
    PascalMode mode;
} WrittenCall;

/* A standard routine with rules of its own. */
typedef struct {
    const char *name;
    PascalUnit unit;
    size_t fewest, most; /* actuals */
    CheckedExpr *(*function)(PascalChecker *checker, const WrittenCall *call);
    CheckedStmt *(*procedure)(PascalChecker *checker, const WrittenCall *call);
} SpecialRoutine;

/* A standard name has no scope. Of a routine, one of the two rows is set. */
typedef struct {
    Symbol symbol;
    const PascalRoutine *routine;
    const SpecialRoutine *special;
} StandardSymbol;

static inline bool is_error(const CheckedExpr *expr)
{
    return expr->type == TYPE_ERROR;
}

static inline bool has_kind(const CheckedExpr *expr, DataKind kind)
{
    return !is_error(expr) && expr->datatype->kind == kind;
}

static inline bool is_qword(const CheckedExpr *expr)
{
    return expr->datatype->is_unsigned;
}

static inline bool is_constant(const CheckedExpr *expr)
{
    return expr->kind == CHECKED_CONSTANT;
}

static inline bool lies_within(const DataType *inner, const DataType *outer)
{
    return inner->low >= outer->low && inner->high <= outer->high;
}

static inline const char *quote(const PascalChecker *checker, Span span)
{
    return span_excerpt(checker->arena, span);
}

/* check_block.c */
void pascal_check(Compilation *compilation, const PascalProgram *program);

/* names.c */
Facts *pascal_facts(PascalChecker *checker, const Symbol *symbol);
/* The name as the text spells it. */
Identifier pascal_spelled(PascalChecker *checker, PascalName name);
Symbol *pascal_declare(PascalChecker *checker, PascalName name, Kind kind, const DataType *type);
/* In ISO Pascal, a name that is being declared must not have had its outer meaning since `start`. */
void pascal_check_unused(PascalChecker *checker, PascalName name, uint32_t start);
/* The first gives NULL quietly, and the second after a message. */
Symbol *pascal_find(PascalChecker *checker, PascalName name);
Symbol *pascal_resolve(PascalChecker *checker, PascalName name);
/* Reports that the symbol is not `wanted`, which is translated here. */
CheckedExpr *pascal_misuse(PascalChecker *checker, Span span, const Symbol *symbol, const char *wanted);
void pascal_note_declaration(Diag *diag, const Symbol *symbol);
/* In ISO Pascal, it reports the extension. `what` is translated here. */
void pascal_check_extension(PascalChecker *checker, Span span, const char *what);

/* standard_names.c */
extern const char *const pascal_unit_names[FROM_CRT + 1];
void pascal_make_standard_types(PascalChecker *checker);
/* NULL if it is no standard name. `unit` is set to where it comes from. */
Symbol *pascal_standard_name(PascalChecker *checker, PascalName name, PascalUnit *unit);
/* The first row with this name, or NULL. */
const PascalRoutine *pascal_find_routine(const char *name);
void pascal_offer_standard_names(const PascalChecker *checker, Nearest *nearest);

/* types.c */
/* Gives a new type its details, which the caller may change. */
PascalDetails *pascal_describe(PascalChecker *checker, DataType *type, const char *name);
DataType *pascal_subrange(PascalChecker *checker, const DataType *host, int64_t low, int64_t high);
/* A set, a pointer, a file, or a dynamic or open array. */
DataType *pascal_type_of(PascalChecker *checker, DataKind kind, const DataType *element);
DataType *pascal_array_type(PascalChecker *checker, const DataType *index, const DataType *element);
DataType *pascal_string_type(PascalChecker *checker, int64_t capacity);
/* Whether Free Pascal takes them for one type. The second asks the dialect in hand. */
bool pascal_alike(const DataType *a, const DataType *b);
bool pascal_same_type(const PascalChecker *checker, const DataType *a, const DataType *b);
bool pascal_same_host(const DataType *a, const DataType *b);
bool pascal_congruent(const PascalChecker *checker, const DataType *a, const DataType *b);
/* A string, a character or an array of characters, as far as the dialect takes it for a string. */
bool pascal_is_text(const PascalChecker *checker, const DataType *type);
const Member *pascal_find_field(const DataType *record, const Name *name);

/* check_type.c */
DataType *pascal_check_signature(PascalChecker *checker, const PascalDenoter *denoter);
/* `name` is NULL, unless a type definition gives the type that name. */
const DataType *pascal_check_type(PascalChecker *checker, const PascalDenoter *denoter, const char *name);
/* Sorts the names, and reports any that stands twice. */
void pascal_check_distinct(PascalChecker *checker, PascalNames names);
void pascal_resolve_pointers(PascalChecker *checker);
void pascal_add_case_labels(PascalChecker *checker, PlacedLabels *labels, PascalExprs written,
                            const DataType *type, size_t arm);

/* build.c makes checked nodes, and checks no types. */
CheckedExpr *pascal_typed(CheckedExpr *expr, const DataType *type);
CheckedExpr *pascal_node(PascalChecker *checker, CheckedExprKind kind, const DataType *type, Span span);
CheckedExpr *pascal_error(PascalChecker *checker, Span span);
CheckedExpr *pascal_ordinal(PascalChecker *checker, const DataType *type, Span span, int64_t value);
CheckedExpr *pascal_integer(PascalChecker *checker, Span span, int64_t value);
CheckedExpr *pascal_real(PascalChecker *checker, Span span, double value);
CheckedExpr *pascal_string(PascalChecker *checker, Span span, String text);
/* Another node with the same meaning. */
CheckedExpr *pascal_again(PascalChecker *checker, const CheckedExpr *expr, Span span);
CheckedExpr *pascal_variable(PascalChecker *checker, const Symbol *symbol, Span span);
CheckedExpr *pascal_field(PascalChecker *checker, CheckedExpr *record, const Member *member, Span span);
CheckedExpr *pascal_element(PascalChecker *checker, CheckedExpr *array, CheckedExpr *subscript, Span span);
/* These two give a constant if they can. `left` is NULL for a unary operator. */
CheckedExpr *pascal_operation(PascalChecker *checker, Operator op, const DataType *type, Span span,
                              CheckedExpr *left, CheckedExpr *right);
/* `kind` is CHECKED_RANGE_CHECK or CHECKED_WRAP. */
CheckedExpr *pascal_retype(PascalChecker *checker, CheckedExprKind kind, const DataType *type,
                           CheckedExpr *value);
/* `type` is NULL if there is no result. The second runs a pure routine at once, if it can. */
CheckedExpr *pascal_primitive(PascalChecker *checker, const Primitive *function, const DataType *type,
                              Span span, CheckedExprList operands);
CheckedExpr *pascal_apply(PascalChecker *checker, const PascalRoutine *routine, const DataType *type,
                          Span span, CheckedExprList operands);
CheckedExprList pascal_list(PascalChecker *checker, CheckedExpr *const *items, size_t count);
#define OPERANDS(checker, ...) \
    pascal_list(checker, (CheckedExpr *[]){__VA_ARGS__}, COUNT_OF(((CheckedExpr *[]){__VA_ARGS__})))
/* It is free again after the statement in hand. With MODE_REFERENCE it holds an address. */
Symbol *pascal_temporary(PascalChecker *checker, const char *purpose, const DataType *type, Mode mode,
                         Span span);
void pascal_release_temporaries(PascalChecker *checker, size_t still_busy);
CheckedStmt *pascal_evaluate(PascalChecker *checker, CheckedExpr *expr);
/* Several statements that stand for one statement of the text. Only the first counts as a step. */
CheckedStmt *pascal_steps(PascalChecker *checker, Span span, StmtVector steps);
/* The value that these steps leave in the temporary. */
CheckedExpr *pascal_built_in(PascalChecker *checker, const Symbol *temporary, Span span, StmtVector steps);
/* Lets `*variable` be used more than once, although it is found only once. If that takes a CHECKED_WITH, it
 * is returned, and `*variable` is replaced. pascal_within then gives it its body. */
CheckedStmt *pascal_hold(PascalChecker *checker, CheckedExpr **variable);
CheckedStmt *pascal_within(CheckedStmt *hold, CheckedStmt *body);

/* convert.c */
/* Reports that the value is not `wanted`, which is translated already. */
CheckedExpr *pascal_mismatch(PascalChecker *checker, const CheckedExpr *value, const char *wanted);
/* The value as an assignment would store it (6.4.6). */
CheckedExpr *pascal_convert(PascalChecker *checker, CheckedExpr *value, const DataType *type);
CheckedExpr *pascal_cast(PascalChecker *checker, CheckedExpr *value, const DataType *type, Span span);
CheckedExpr *pascal_to_real(PascalChecker *checker, CheckedExpr *value, const DataType *type);
/* A qword must fit an int64, and becomes one. Any other value stays as it is. */
CheckedExpr *pascal_to_signed(PascalChecker *checker, CheckedExpr *value);
CheckedExpr *pascal_need_ordinal(PascalChecker *checker, CheckedExpr *value);
CheckedExpr *pascal_need_string(PascalChecker *checker, CheckedExpr *value);
/* An ordinal with the host of `type`. Its range is not checked. */
CheckedExpr *pascal_need_host(PascalChecker *checker, CheckedExpr *value, const DataType *type);
bool pascal_sets_agree(const PascalChecker *checker, const DataType *a, const DataType *b);
bool pascal_pointers_agree(const PascalChecker *checker, const DataType *a, const DataType *b);

/* array_values.c */
/* [1, 2, 3], as a fixed array. */
CheckedExpr *pascal_array_constructor(PascalChecker *checker, const PascalExpr *expr,
                                      const DataType *element);
/* A dynamic array with the elements of a fixed one. */
CheckedExpr *pascal_to_dynamic_array(PascalChecker *checker, CheckedExpr *array, const DataType *type);
/* copy(a [, first [, count]]) of a dynamic array. */
CheckedExpr *pascal_copy_of_array(PascalChecker *checker, CheckedExprList actuals, Span span);

/* check_expression.c */
CheckedExpr *pascal_check_expression(PascalChecker *checker, const PascalExpr *expr);
CheckedExpr *pascal_check_as(PascalChecker *checker, const PascalExpr *expr, const DataType *type);
CheckedExpr *pascal_check_constant(PascalChecker *checker, const PascalExpr *expr);
/* Copies of a long string share its characters. If the variable is such a character, this ends the sharing.
 */
CheckedExpr *pascal_unshared(PascalChecker *checker, CheckedExpr *variable);
/* A variable that the program is about to change. */
CheckedExpr *pascal_check_target(PascalChecker *checker, const PascalExpr *expr);
/* The same, or the name of a function inside that function. */
CheckedExpr *pascal_check_left_side(PascalChecker *checker, const PascalExpr *expr);
/* The symbol, if the expression is a name alone, and no field of an open record. Otherwise NULL. */
Symbol *pascal_named_symbol(PascalChecker *checker, const PascalExpr *expr);
CheckedExpr *pascal_result(PascalChecker *checker, Procedure *function, Span span);
bool pascal_is_variable(const CheckedExpr *expr);

/* check_operator.c */
CheckedExpr *pascal_check_unary(PascalChecker *checker, const PascalExpr *expr);
CheckedExpr *pascal_check_binary(PascalChecker *checker, const PascalExpr *expr);
CheckedExpr *pascal_check_set(PascalChecker *checker, const PascalExpr *expr);
/* For two ordinals. The result has 64 bits, or is checked against maxint. */
CheckedExpr *pascal_arithmetic(PascalChecker *checker, Operator op, Span span, CheckedExpr *left,
                               CheckedExpr *right);
/* For = and <>. NULL if the operands are not addresses that can be compared. */
CheckedExpr *pascal_compare_addresses(PascalChecker *checker, Operator op, Span span, CheckedExpr *left,
                                      CheckedExpr *right);
/* The type of a string that is made from these operands. */
const DataType *pascal_string_result(const PascalChecker *checker, CheckedExprList operands);

/* check_call.c */
FormalSpec pascal_formal_spec(const PascalChecker *checker, const PascalFormal *formal);
void pascal_report_count(PascalChecker *checker, const WrittenCall *call, const char *name, size_t expected);
/* The expression is a name, or ends in a list of actuals. */
CheckedExpr *pascal_check_function_call(PascalChecker *checker, const PascalExpr *expr);
CheckedStmt *pascal_check_procedure_call(PascalChecker *checker, const PascalExpr *expr);
/* NULL unless the expression names a procedure with the heading of this type. */
CheckedExpr *pascal_procedure_value(PascalChecker *checker, const PascalExpr *expr, const DataType *type);

/* check_statement.c */
CheckedStmt *pascal_check_statement(PascalChecker *checker, const PascalStmt *stmt);
/* A statement inside another one. A jump from outside may not enter it, unless `is_open`. */
CheckedStmt *pascal_check_inner(PascalChecker *checker, const PascalStmt *stmt, bool is_open);
/* `value` may be NULL. */
CheckedStmt *pascal_check_return(PascalChecker *checker, Span span, const PascalExpr *value);
/* Checks the jumps to the labels of the block in hand. They were all made after the first `earlier` jumps. */
void pascal_check_jumps(PascalChecker *checker, size_t earlier);

/* check_loop.c */
CheckedStmt *pascal_check_while_or_repeat(PascalChecker *checker, const PascalStmt *stmt);
CheckedStmt *pascal_check_for(PascalChecker *checker, const PascalStmt *stmt);
CheckedStmt *pascal_check_for_in(PascalChecker *checker, const PascalStmt *stmt);

/* special_calls.c */
CheckedExpr *pascal_length_of(PascalChecker *checker, CheckedExpr *value, Span span);
extern const SpecialRoutine pascal_special_routines[]; /* it ends with zeros */

/* standard_calls.c */
CheckedExpr *pascal_check_routine(PascalChecker *checker, const WrittenCall *call,
                                  const PascalRoutine *first);
CheckedStmt *pascal_call_routine(PascalChecker *checker, const char *name, Span span,
                                 CheckedExprList operands);

/* standard_io.c */
CheckedExpr *pascal_standard_file(PascalChecker *checker, int64_t number, Span span);
CheckedStmt *pascal_check_read(PascalChecker *checker, const WrittenCall *call);
CheckedStmt *pascal_check_write(PascalChecker *checker, const WrittenCall *call);
/* An entry that is an expression shows its value. */
CheckedStmt *pascal_check_shown(PascalChecker *checker, const PascalExpr *expr);
CheckedStmt *pascal_check_str(PascalChecker *checker, const WrittenCall *call);
CheckedStmt *pascal_check_val(PascalChecker *checker, const WrittenCall *call);

static inline bool calls(const WrittenCall *call, const char *name)
{
    return strcmp(call->callee->name->text, name) == 0;
}

#endif
