/* emitter.h: what the files that make quadruples share.
 *
 * The translation is syntax-directed, as in the textbooks. An expression gives the operand that holds its
 * value. A condition is given two targets, for true and for false. A statement is given the target `next`,
 * where the run continues after it. */
#ifndef VIEW_QUADRUPLES_EMITTER_H
#define VIEW_QUADRUPLES_EMITTER_H

#include "program/signature.h"
#include "view/quadruples/quadruples.h"

/* The operand that stands for a temporary of the checker. */
typedef struct {
    const Symbol *symbol;
    Operand operand;
} TemporaryCell;

typedef struct {
    const JumpTarget *on_break, *on_continue;
} LoopTargets;

typedef struct {
    Arena *arena;
    Listing *listing;
    CodeSection *section;
    VECTOR(CodeSection *) waiting_thunks;
    size_t thunks, temporaries;
    const ProgramPoint *point;   /* of the statement or thunk that is being translated */
    Operand step;                /* holds the step of the for list element that is being translated */
    SymbolList labels;           /* for the next quadruple */
    VECTOR(TemporaryCell) cells; /* of this procedure */
    LoopTargets loop;
    const JumpTarget *end;     /* of this procedure */
    Operand old_value, amount; /* of the update that is being translated */
    bool has_returned;         /* the store of the result has been translated as the return itself */
} Emitter;

/* A left part, after its subscripts or its thunk have been evaluated. `store` is the opcode that assigns. */
typedef struct {
    Opcode store;
    Operand base, index;
} LeftPart;

typedef struct {
    Operand base; /* an address */
    uint64_t offset;
    Operand index; /* the variable part, if there is one */
} DataAddress;

#define NO_OPERAND ((Operand){0})

static inline Operand target_operand(const JumpTarget *target)
{
    return (Operand){.kind = OPERAND_TARGET, .target = target};
}

/* translate.c */

/* The result is valid until the next quadruple is emitted. */
Quadruple *emit(Emitter *emitter, Opcode opcode, Operand arg1, Operand arg2, Operand result);
/* Emits a quadruple whose result is a new temporary, and returns that temporary. */
Operand emit_value(Emitter *emitter, Opcode opcode, Operand arg1, Operand arg2, Type type);
/* The same for an operator. A unary operator has no right operand. */
Operand emit_operation(Emitter *emitter, Operand left, Operator op, Operand right, Type type);
void emit_jump(Emitter *emitter, const JumpTarget *target);
void emit_relation(Emitter *emitter, Operand left, Operator op, Operand right, const JumpTarget *target);
JumpTarget *new_target(Emitter *emitter);
/* The next quadruple becomes the target. */
void place_target(Emitter *emitter, JumpTarget *target);

Operand name_operand(Emitter *emitter, const Symbol *symbol);
Operand procedure_operand(const Emitter *emitter, const Procedure *procedure);
Operand integer_operand(int64_t value);
Operand new_temporary(Emitter *emitter);
Operand address_of(Operand operand);
/* The thunk's code is made later, after the code of the current procedure. */
Operand new_thunk(Emitter *emitter, const CheckedExpr *actual, Type type, const Argument *argument);
/* Records why the program has no listing. Only the first reason is kept. */
void refuse(Emitter *emitter, Span span, const char *reason);

/* translate_expression.c */

Operand translate_value(Emitter *emitter, const CheckedExpr *expr);
Operand translate_value_as(Emitter *emitter, const CheckedExpr *expr, Type type);
void translate_condition(Emitter *emitter, const CheckedExpr *expr, const JumpTarget *if_true,
                         const JumpTarget *if_false);
/* Copies a variable to a temporary, if a call can change it before its value is used. */
Operand protect_from_calls(Emitter *emitter, Operand operand);
/* The values from left to right. A later one cannot change an earlier one. */
OperandList translate_values(Emitter *emitter, CheckedExprList exprs);

/* translate_variable.c */

bool is_variable(const CheckedExpr *expr);
/* Whether each use of it runs a thunk. */
bool is_name_formal(const Symbol *symbol);
Operand translate_variable(Emitter *emitter, const CheckedExpr *expr);
Operand translate_address(Emitter *emitter, const CheckedExpr *expr);
LeftPart translate_left_part(Emitter *emitter, const CheckedExpr *expr);

/* translate_data.c */

Operand cell_operand(Emitter *emitter, const Symbol *temporary);
Operand data_constant(Emitter *emitter, const DataType *type, const int64_t *cells);
DataAddress find_address(Emitter *emitter, const CheckedExpr *expr);
LeftPart find_scalar(Emitter *emitter, const CheckedExpr *expr);
/* A variable that has a DataType, or one of the kinds of expression that go with those. */
Operand translate_data(Emitter *emitter, const CheckedExpr *expr);
Operand translate_data_address(Emitter *emitter, const CheckedExpr *expr);
void translate_data_assignment(Emitter *emitter, const CheckedStmt *stmt);

/* translate_bytes.c */

/* These two return false if the shared translation serves. */
bool translate_byte_value(Emitter *emitter, const CheckedExpr *expr, Operand *value);
bool translate_byte_statement(Emitter *emitter, const CheckedStmt *stmt, const JumpTarget *next);
void translate_byte_body(Emitter *emitter, const CheckedStmt *body);
/* An expression whose value is dropped. */
void translate_effect(Emitter *emitter, const CheckedExpr *expr);
DataAddress find_element_in_bytes(Emitter *emitter, const CheckedExpr *element);

/* translate_control.c */

void translate_loop(Emitter *emitter, const CheckedStmt *stmt, const JumpTarget *next);
void translate_case(Emitter *emitter, const CheckedStmt *stmt, const JumpTarget *next);
void translate_with(Emitter *emitter, const CheckedStmt *stmt, const JumpTarget *next);

/* translate_call.c */

Operand translate_actual(Emitter *emitter, const Argument *actual, FormalSpec wanted, bool later_may_call);
Operand translate_call(Emitter *emitter, const CheckedExpr *call, bool wants_value);

/* translate_statement.c */

void translate_statement(Emitter *emitter, const CheckedStmt *stmt, const JumpTarget *next);

#endif
