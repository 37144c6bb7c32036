/* quadruples.h: a checked program as three-address code, which algol60-schemes(7) describes.
 * The interpreter does not run this code. It shows what a compiler would generate.
 * Everything here lives in the arena that translate_to_quadruples is given. */
#ifndef VIEW_QUADRUPLES_QUADRUPLES_H
#define VIEW_QUADRUPLES_QUADRUPLES_H

#include "program/checked.h"

/* Textbooks start their listings at this number. */
enum { FIRST_QUADRUPLE = 100 };

/* X(name, operator in the quadruple, three-address form).
 * In the form, $1 and $2 are the arguments, $r is the result, and $o is the operator without a leading j. */
/* clang-format off */
#define OPCODES(X) \
    X(COPY, ":=", "$r := $1") \
    X(BINARY, "", "$r := $1 $o $2") \
    X(UNARY, "", "$r := $o $1") \
    X(INT_TO_REAL, "inttoreal", "$r := inttoreal $1") \
    X(ROUND, "round", "$r := round $1") \
    X(TRUNCATE, "trunc", "$r := trunc $1") \
    X(LOAD_INDEXED, "=[]", "$r := $1[$2]") \
    X(STORE_INDEXED, "[]=", "$r[$2] := $1") \
    X(LOAD_INDIRECT, "=*", "$r := *$1") \
    X(MOVE, "move", "move $1, $2, $r") \
    X(WRAP, "wrap", "$r := wrap $1, $2") \
    X(CLOSURE, "closure", "$r := closure $1") \
    X(STORE_INDIRECT, "*=", "*$r := $1") \
    X(JUMP, "j", "goto $r") \
    X(JUMP_IF_TRUE, "jnz", "if $1 goto $r") \
    X(JUMP_IF_RELATION, "j", "if $1 $o $2 goto $r") \
    X(GOTO, "goto", "goto $1") \
    X(THUNK_VALUE, "thunk", "$r := thunk $1") \
    X(THUNK_ADDRESS, "&thunk", "$r := &thunk $1") \
    X(SELECT_VALUE, "select", "$r := select $1, $2") \
    X(SELECT_ADDRESS, "&select", "$r := &select $1, $2") \
    X(COPY_ARRAY, "copy", "$r := copy $1") \
    X(PAR, "par", "par $1") \
    X(PAR_WITH_VALUE, "par", "par $1, $2") \
    X(COPY_BACK, "copyback", "copyback $1") \
    X(CALL, "call", "call $1, $2") \
    X(CALL_FUNCTION, "call", "$r := call $1, $2") \
    X(ENTRY, "entry", "entry $1") \
    X(RETURN, "return", "return") \
    X(RETURN_VALUE, "return", "return $1") \
    X(BLOCK, "block", "block $1") \
    X(BOUNDS, "bounds", "bounds $1, $2") \
    X(ARRAY, "array", "array $1, $2") \
    X(HALT, "halt", "halt")
/* clang-format on */

#define OPCODE_NAME(name, spelling, form) QUAD_##name,
typedef enum { OPCODES(OPCODE_NAME) } Opcode;

/* A place in the code. A jump can refer to it before its number is known. */
typedef struct {
    size_t number;
} JumpTarget;

typedef struct NameEntry NameEntry;
typedef struct CodeSection CodeSection;

typedef enum {
    OPERAND_NONE,
    OPERAND_CONSTANT,
    OPERAND_NAME,
    OPERAND_STANDARD, /* a standard procedure */
    OPERAND_TEMPORARY,
    OPERAND_TARGET,
    OPERAND_SECTION, /* a thunk; or a procedure, where no name stands for it */
    OPERAND_BLOCK,
    OPERAND_EXTENT,       /* a.d2: the extent of one dimension */
    OPERAND_ARRAY_OFFSET, /* a.C: the constant part of an element's address is a - a.C */
} OperandKind;

typedef struct {
    OperandKind kind;
    bool is_address;  /* &x: it stands for the address of the name or the temporary */
    Type type;        /* of a constant */
    const char *text; /* of a standard procedure or a primitive, and of a constant that has a DataType */
    size_t number;    /* of a temporary or a dimension, from 1 */
    union {
        int64_t integer; /* and Boolean */
        double real;
        const String *string;
        NameEntry *name;
        const JumpTarget *target;
        const CodeSection *section;
        const Scope *block;
    };
} Operand;

typedef VECTOR(Operand) OperandList;

/* The symbol table's entry for one declared name. */
struct NameEntry {
    const Symbol *symbol;
    size_t id;               /* its index in the listing's names */
    bool may_change_in_call; /* another procedure assigns to it, or its address is passed */
    CheckedExpr **bounds;    /* of an array whose bounds are all constants; otherwise NULL */
    JumpTarget target;       /* of a label */
    OperandList elements;    /* of a switch: labels and thunks */
};

typedef struct {
    Opcode opcode;
    Operator op; /* of QUAD_BINARY, QUAD_UNARY and QUAD_JUMP_IF_RELATION */
    Operand arg1, arg2, result;
    Type type; /* of the result; TYPE_NONE if it is an address, or if there is none */
    const ProgramPoint *point;
    SymbolList labels;

    const Symbol *array; /* of bounds */

    /* If the caller pushes, the results of these calls get their room before the first actual is evaluated.
     */
    int32_t result_cells;
    bool keeps_top; /* it belongs to an actual, and TOP must stay above what that call has filled */

    /* Only of par and call: */
    const CheckedExpr *call;              /* NULL if a block is called as a procedure */
    const Procedure *callee;              /* NULL for a formal procedure and for a standard one */
    size_t index;                         /* of the actual; in bounds, of the dimension */
    Mode mode;                            /* how this par passes it */
    bool is_general;                      /* every actual goes by name, and the call binds it to its formal */
    bool actual_calls, next_actual_calls; /* of a par that is in the order of the run */
} Quadruple;

/* The code of the program, of one procedure, or of one thunk. */
struct CodeSection {
    const Procedure *procedure; /* a thunk runs with the record of this procedure */
    const Scope *block;         /* the outermost block, if it opens together with the procedure */
    size_t first;               /* the number of the first quadruple */
    VECTOR(Quadruple) quadruples;
    VECTOR(const NameEntry *) tables; /* the switches and the arrays with constant bounds that it declares */

    /* Only of a thunk: */
    size_t thunk_number; /* from 1 */
    const CheckedExpr *actual;
    Type type;
    const Argument *argument; /* NULL for an element of a switch */
};

typedef struct {
    const CheckedUnit *unit;
    VECTOR(CodeSection *) sections;
    VECTOR(NameEntry *) names;
    NameEntry **by_symbol;   /* indexed by the id of the symbol */
    NameEntry **results;     /* a result has no id, so these are indexed like `procedures` */
    CodeSection *procedures; /* indexed by the index of the procedure */
    const char *temporary_prefix;
    bool follows_run; /* see translate_call.c */

    /* If `refusal` is not NULL, it says why the program has no listing, and the fields above mean nothing. */
    const char *refusal;
    Span refusal_span;
} Listing;

static inline NameEntry *listing_entry(const Listing *listing, const Symbol *symbol)
{
    return symbol->storage == STORAGE_RESULT ? listing->results[symbol->scope->procedure->index]
                                             : listing->by_symbol[symbol->id];
}

/* For an array with constant bounds: the extent of a dimension, counted from 0, and the C in a - C. */
int64_t fixed_extent(const NameEntry *array, size_t dimension);
int64_t fixed_array_offset(const NameEntry *array);

Listing *translate_to_quadruples(Arena *arena, const CheckedUnit *unit, bool follows_run);

#endif
