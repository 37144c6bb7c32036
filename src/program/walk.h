/* walk.h: visiting the expressions of a checked tree. */
#ifndef PROGRAM_WALK_H
#define PROGRAM_WALK_H

#include "program/checked.h"

/* The operands, subscripts or actuals of an expression, in the order of the text. NULL past the last. */
CheckedExpr *expr_operand(const CheckedExpr *expr, size_t index);

/* `stmt` is the innermost statement that holds the expression. */
typedef void ExprVisitor(void *context, const CheckedStmt *stmt, CheckedExpr *expr);

/* Visits each outermost expression and left part of the statement, and of the statements inside it.
 * It enters no other record: not the body of a procedure, and not a block that has its own record. */
void walk_expressions(const CheckedStmt *stmt, ExprVisitor *visit, void *context);
/* The same for its body, and for the elements of its switches, which have no statement. */
void walk_procedure(const Procedure *procedure, ExprVisitor *visit, void *context);

bool are_constants(CheckedExprList exprs);

/* Whether the label stands before the statement, or before one inside it. */
bool stmt_has_label(const CheckedStmt *stmt, const Symbol *label);

/* The arm of a CHECKED_CASE that the value chooses. If no label has the value, it is the number of arms. */
size_t case_arm(const CheckedStmt *stmt, int64_t value);

/* Sets `calls` in every expression of the procedure's own code. */
void note_calls(const Procedure *procedure);

#endif
