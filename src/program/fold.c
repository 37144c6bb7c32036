#include "program/fold.h"

bool relation_holds(Operator op, int order)
{
    return order < 0    ? op == OP_LESS || op == OP_NOT_GREATER || op == OP_NOT_EQUAL
           : order == 0 ? op == OP_EQUAL || op == OP_NOT_GREATER || op == OP_NOT_LESS
                        : op == OP_GREATER || op == OP_NOT_LESS || op == OP_NOT_EQUAL;
}

static bool divide(Operator op, bool is_signed, int64_t left, int64_t right, int64_t *value)
{
    if (right == 0 || (is_signed && right < 0 && (op == OP_MODULO || (left == INT64_MIN && right == -1))))
        return false;
    if (op == OP_QUOTIENT)
        *value = is_signed ? left / right : (int64_t)((uint64_t)left / (uint64_t)right);
    else
        *value = is_signed ? left % right : (int64_t)((uint64_t)left % (uint64_t)right);
    if (op == OP_MODULO && *value < 0)
        *value += right;
    return true;
}

bool fold_integers(Operator op, bool is_signed, int64_t left, int64_t right, int64_t *value)
{
    if (operator_is_relation(op)) {
        bool is_less = is_signed ? left < right : (uint64_t)left < (uint64_t)right;

        *value = relation_holds(op, is_less ? -1 : left != right);
        return true;
    }
    switch (op) {
    case OP_ADD: return !__builtin_add_overflow(left, right, value) || !is_signed;
    case OP_NEGATE:
    case OP_SUBTRACT: return !__builtin_sub_overflow(left, right, value) || !is_signed;
    case OP_MULTIPLY: return !__builtin_mul_overflow(left, right, value) || !is_signed;
    case OP_QUOTIENT:
    case OP_REMAINDER:
    case OP_MODULO: return divide(op, is_signed, left, right, value);
    case OP_NOT: *value = !right; break;
    case OP_BIT_AND: *value = left & right; break;
    case OP_BIT_OR: *value = left | right; break;
    case OP_BIT_XOR: *value = left ^ right; break;
    case OP_SHIFT_LEFT: *value = (int64_t)((uint64_t)left << (right & 63)); break;
    case OP_SHIFT_RIGHT:
        *value = is_signed ? left >> (right & 63) : (int64_t)((uint64_t)left >> (right & 63));
        break;
    default: return false;
    }
    return true;
}
