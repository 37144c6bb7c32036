/* Constant expressions (6.6). The tree keeps them as they are written, and they are folded only on demand. */
#include "lang/c/check/parser.h"
#include "program/fold.h"

int64_t c_wrapped(const DataType *type, int64_t value)
{
    int unused = 64 - 8 * type->size;
    uint64_t top = (uint64_t)value << unused;

    if (type->kind == DATA_BOOLEAN)
        return value != 0;
    return datatype_is_signed(type) ? (int64_t)top >> unused : (int64_t)(top >> unused);
}

/* Returns false if the result is not defined. */
static bool operate(Operator op, const DataType *type, int64_t left, int64_t right, int64_t *result)
{
    bool is_signed = datatype_is_signed(type), is_shift = op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT;
    int64_t whole;

    if ((is_shift && (right < 0 || right >= 8 * (int64_t)type->size)) ||
        (op == OP_REMAINDER && is_signed && right == -1 && left == type->low) ||
        !fold_integers(op, is_signed, left, right, &whole))
        return false;
    *result = c_wrapped(type, whole);
    return *result == whole || !is_signed || is_shift;
}

/* The address of a part of a record at a constant address. That is how offsetof is written. */
static bool fold_address(const CheckedExpr *variable, int64_t *address)
{
    int64_t index = 0;

    if (variable->kind == CHECKED_DEREFERENCE)
        return c_fold(variable->access.base, address);
    if ((variable->kind != CHECKED_FIELD && variable->kind != CHECKED_INDEX) || variable->datatype->size_in ||
        !fold_address(variable->access.base, address) || variable->access.base->type != TYPE_AGGREGATE ||
        (variable->kind == CHECKED_INDEX && !c_fold(variable->access.subscript, &index)))
        return false;
    *address = (int64_t)((uint64_t)*address + (variable->kind == CHECKED_FIELD
                                                   ? (uint64_t)variable->access.member->offset
                                                   : (uint64_t)index * (uint64_t)variable->datatype->size));
    return true;
}

bool c_fold(const CheckedExpr *expr, int64_t *value)
{
    int64_t left = 0, right;

    if (!expr->datatype || expr->type == TYPE_REAL || expr->type == TYPE_AGGREGATE)
        return false;
    if (expr->kind == CHECKED_CONSTANT) {
        *value = expr->integer;
        return true;
    }
    if (expr->kind == CHECKED_ADDRESS)
        return fold_address(expr->access.base, value);
    if (expr->kind == CHECKED_CONDITIONAL)
        return c_fold(expr->conditional.condition, &left) &&
               c_fold(left ? expr->conditional.then : expr->conditional.otherwise, value);
    if ((expr->kind != CHECKED_CONVERT && expr->kind != CHECKED_UNARY && expr->kind != CHECKED_BINARY) ||
        !c_fold(expr->operation.right, &right))
        return false;
    if (expr->kind == CHECKED_CONVERT) {
        *value = c_wrapped(expr->datatype, right);
        return true;
    }

    const CheckedExpr *first = expr->kind == CHECKED_BINARY ? expr->operation.left : expr;
    return first->type != TYPE_POINTER && (first == expr || c_fold(first, &left)) &&
           operate(expr->operation.op, first->datatype, left, right, value);
}

static bool has_constant_address(const CheckedExpr *variable)
{
    if (variable->kind == CHECKED_VARIABLE)
        return variable->named.use.symbol->storage == STORAGE_OWN;
    if (variable->kind != CHECKED_FIELD && variable->kind != CHECKED_INDEX &&
        variable->kind != CHECKED_DEREFERENCE)
        return variable->kind == CHECKED_STRING || variable->kind == CHECKED_WHOLE_NAME;
    if (variable->kind == CHECKED_INDEX && !c_is_constant(variable->access.subscript))
        return false;
    return (variable->access.base->type == TYPE_POINTER ? c_is_constant
                                                        : has_constant_address)(variable->access.base);
}

bool c_is_constant(const CheckedExpr *expr)
{
    int64_t test;

    /* gcc and clang take the value of a const scalar too. */
    if (expr->kind == CHECKED_VARIABLE)
        return has_constant_address(expr) && !expr->named.use.symbol->starts_at_zero &&
               expr->type != TYPE_AGGREGATE && c_type(expr->datatype)->qualifiers == IS_CONST;
    if (expr->kind == CHECKED_ADDRESS)
        return has_constant_address(expr->access.base);
    if (expr->kind == CHECKED_CONDITIONAL && c_fold(expr->conditional.condition, &test))
        return c_is_constant(test ? expr->conditional.then : expr->conditional.otherwise);
    if (expr->kind == CHECKED_CONDITIONAL)
        return c_is_constant(expr->conditional.condition) && c_is_constant(expr->conditional.then) &&
               c_is_constant(expr->conditional.otherwise);
    if (expr->kind == CHECKED_BINARY && !c_is_constant(expr->operation.left))
        return false;
    /* 1 / 0 has no value. */
    if (expr->kind == CHECKED_BINARY && expr->operation.left->type == TYPE_INTEGER &&
        expr->operation.right->kind == CHECKED_CONSTANT && c_fold(expr->operation.left, &test))
        return c_fold(expr, &test);
    if (expr->kind == CHECKED_BINARY || expr->kind == CHECKED_UNARY || expr->kind == CHECKED_CONVERT)
        return c_is_constant(expr->operation.right);
    return expr->kind == CHECKED_CONSTANT;
}
