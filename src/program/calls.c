/* Which expressions may make a call. The temporaries, both trees and the quadruples all ask this one flag. */
#include "program/bytes.h"
#include "program/signature.h"
#include "program/walk.h"

static Calls calls_of_name(const CheckedExpr *expr)
{
    const Symbol *symbol = expr->named.use.symbol;

    if (expr->kind == CHECKED_VARIABLE && symbol_holds_closure(symbol))
        return CALLS_PROCEDURE;
    if (!use_is_static(expr->named.use) || symbol->kind == KIND_UNSPECIFIED || symbol->kind == KIND_PROCEDURE)
        return CALLS_OTHER;
    if (symbol->storage != STORAGE_FORMAL || (symbol->kind != KIND_SIMPLE && symbol->kind != KIND_LABEL))
        return CALLS_NOTHING;
    return mode_is_delayed(symbol->mode) ? CALLS_OTHER : CALLS_NOTHING;
}

/* Without its operands. */
static Calls calls_by_itself(const CheckedExpr *expr)
{
    switch (expr->kind) {
    case CHECKED_NEW:
    case CHECKED_INDIRECT_CALL: return CALLS_PROCEDURE;
    case CHECKED_CALL:
        if (!expr->named.use.symbol->builtin)
            return CALLS_PROCEDURE;
        return expr->named.use.symbol->builtin->intrinsic && use_is_static(expr->named.use) ? CALLS_NOTHING
                                                                                            : CALLS_OTHER;
    case CHECKED_VARIABLE:
    case CHECKED_ELEMENT:
    case CHECKED_LABEL:
    case CHECKED_WHOLE_NAME: return calls_of_name(expr);
    case CHECKED_PRIMITIVE: return expr->primitive.function == &bytes_amount ? CALLS_NOTHING : CALLS_OTHER;
    case CHECKED_SWITCH:
    case CHECKED_SEQUENCE:
    case CHECKED_PROCEDURE_VALUE: return CALLS_OTHER;
    case CHECKED_ERROR:
    case CHECKED_CONSTANT:
    case CHECKED_STRING:
    case CHECKED_CONVERT:
    case CHECKED_UNARY:
    case CHECKED_BINARY:
    case CHECKED_CONDITIONAL:
    case CHECKED_UNTIL_TEST:
    case CHECKED_CLASS_TEST:
    case CHECKED_FIELD:
    case CHECKED_INDEX:
    case CHECKED_DEREFERENCE:
    case CHECKED_ADDRESS:
    case CHECKED_RANGE_CHECK:
    case CHECKED_WRAP: break;
    }
    return CALLS_NOTHING;
}

static void note_in_expression(void *context, const CheckedStmt *stmt, CheckedExpr *expr)
{
    CheckedExpr *operand;

    expr->calls = calls_by_itself(expr);
    if (expr->kind == CHECKED_SEQUENCE)
        walk_expressions(expr->sequence.effect, note_in_expression, context);
    for (size_t i = 0; (operand = expr_operand(expr, i)); i++) {
        note_in_expression(context, stmt, operand);
        if (operand->calls < expr->calls)
            expr->calls = operand->calls;
    }
}

void note_calls(const Procedure *procedure)
{
    walk_procedure(procedure, note_in_expression, NULL);
}
