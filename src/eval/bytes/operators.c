/* Arithmetic, relations and conversions. Each operator has one function for each kind of number. */
#include <inttypes.h>

#include "eval/bytes/nodes.h"

ALWAYS_INLINE int64_t wrapped(NumberKind kind, uint64_t bits)
{
    return kind == SIGNED32 ? (int32_t)bits : kind == UNSIGNED32 ? (int64_t)(uint32_t)bits : (int64_t)bits;
}

/* Each of these gives the value with which an unchecked run goes on. */

static COLD NEVER_INLINE int64_t overflow(const Node *node, Cell *sp, int64_t result)
{
    if (mistake_is_new(&node->origin))
        bytes_mistake(node_user(node, sp), "integer overflow: the value of '%s' does not fit in '%s'",
                      fault_quote(&node->origin), datatype_name(node->data.expr->datatype));
    return result;
}

static COLD NEVER_INLINE int64_t zero_divisor(const Node *node, Cell *sp)
{
    bytes_mistake(node_user(node, sp), "division by zero");
    return 0;
}

static COLD NEVER_INLINE int64_t bad_count(const Node *node, Cell *sp, int64_t count, int bits)
{
    bytes_mistake(node_user(node, sp), "the shift is by %" PRId64 " bits, but only 0 to %d are possible",
                  count, bits - 1);
    return count & (bits - 1);
}

ALWAYS_INLINE int64_t sum_or_product(const Node *node, Cell *sp, Operator op, NumberKind kind, int64_t left,
                                     int64_t right)
{
    int64_t result;
    bool is_too_large = op == OP_ADD        ? __builtin_add_overflow(left, right, &result)
                        : op == OP_SUBTRACT ? __builtin_sub_overflow(left, right, &result)
                                            : __builtin_mul_overflow(left, right, &result);

    if (UNLIKELY(kind == SIGNED32 ? result != (int32_t)result : kind == SIGNED64 && is_too_large))
        return overflow(node, sp, wrapped(kind, (uint64_t)result));
    return wrapped(kind, (uint64_t)result);
}

ALWAYS_INLINE int64_t division(const Node *node, Cell *sp, Operator op, NumberKind kind, int64_t left,
                               int64_t right)
{
    bool is_quotient = op == OP_QUOTIENT;

    if (UNLIKELY(!right))
        return zero_divisor(node, sp);
    if (kind == UNSIGNED32)
        return is_quotient ? (uint32_t)left / (uint32_t)right : (uint32_t)left % (uint32_t)right;
    if (kind == UNSIGNED64)
        return (int64_t)(is_quotient ? (uint64_t)left / (uint64_t)right : (uint64_t)left % (uint64_t)right);
    if (UNLIKELY(right == -1 && left == (kind == SIGNED32 ? INT32_MIN : INT64_MIN)))
        return overflow(node, sp, is_quotient ? left : 0);
    if (kind == SIGNED32)
        return is_quotient ? (int32_t)left / (int32_t)right : (int32_t)left % (int32_t)right;
    return is_quotient ? left / right : left % right;
}

/* A shift to the left may reach the sign bit, as 1 << 31 does in many programs. */
ALWAYS_INLINE int64_t shift(const Node *node, Cell *sp, Operator op, NumberKind kind, int64_t left,
                            int64_t count)
{
    int bits = kind == SIGNED32 || kind == UNSIGNED32 ? 32 : 64;

    if (UNLIKELY(count < 0 || count >= bits))
        count = bad_count(node, sp, count, bits);
    if (op == OP_SHIFT_LEFT)
        return wrapped(kind, (uint64_t)left << count);
    return kind == UNSIGNED64 ? (int64_t)((uint64_t)left >> count) : left >> count;
}

#define COMPARE(op, left, right)                  \
    ((op) == OP_LESS          ? (left) < (right)  \
     : (op) == OP_NOT_GREATER ? (left) <= (right) \
     : (op) == OP_EQUAL       ? (left) == (right) \
     : (op) == OP_NOT_LESS    ? (left) >= (right) \
     : (op) == OP_GREATER     ? (left) > (right)  \
                              : (left) != (right))

ALWAYS_INLINE int64_t relation(Operator op, NumberKind kind, int64_t left, int64_t right)
{
    if (kind == REAL64)
        return COMPARE(op, real_of(left), real_of(right));
    if (kind == POINTER)
        return COMPARE(op, pointer_bits(left), pointer_bits(right));
    return kind == UNSIGNED64 ? COMPARE(op, (uint64_t)left, (uint64_t)right) : COMPARE(op, left, right);
}

/* Floats are computed in double and then rounded. With so many more digits, the result is the same. */
ALWAYS_INLINE int64_t on_reals(Operator op, NumberKind kind, double left, double right)
{
    double result = op == OP_ADD        ? left + right
                    : op == OP_SUBTRACT ? left - right
                    : op == OP_MULTIPLY ? left * right
                                        : left / right;

    return held_real(kind == REAL32 ? (float)result : result);
}

/* `op` and `kind` are constants wherever this is used, so only one branch remains. */
ALWAYS_INLINE int64_t operate(const Node *node, Cell *sp, Operator op, NumberKind kind, int64_t left,
                              int64_t right)
{
    if (operator_is_relation(op))
        return relation(op, kind, left, right);
    if (kind == REAL32 || kind == REAL64)
        return on_reals(op, kind, real_of(left), real_of(right));
    if (op == OP_QUOTIENT || op == OP_REMAINDER)
        return division(node, sp, op, kind, left, right);
    if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT)
        return shift(node, sp, op, kind, left, right);
    if (op == OP_BIT_AND || op == OP_BIT_OR || op == OP_BIT_XOR)
        return op == OP_BIT_AND ? left & right : op == OP_BIT_OR ? left | right : left ^ right;
    return sum_or_product(node, sp, op, kind, left, right);
}

/* clang-format off */
#define ON_INTEGERS(X, op) X(op, SIGNED32) X(op, UNSIGNED32) X(op, SIGNED64) X(op, UNSIGNED64)
#define ON_REALS(X, op) X(op, REAL32) X(op, REAL64)
#define ON_ALL(X, op) X(op, SIGNED64) X(op, UNSIGNED64) X(op, REAL64) X(op, POINTER)
#define FOR_EACH_RELATION(X)                                                                       \
    ON_ALL(X, OP_LESS) ON_ALL(X, OP_NOT_GREATER) ON_ALL(X, OP_EQUAL)                               \
    ON_ALL(X, OP_NOT_LESS) ON_ALL(X, OP_GREATER) ON_ALL(X, OP_NOT_EQUAL)
/* An operator that is missing for a kind gives the same as for SIGNED64, or for REAL64. */
#define FOR_EACH_OPERATION(X)                                                                      \
    ON_INTEGERS(X, OP_ADD) ON_INTEGERS(X, OP_SUBTRACT) ON_INTEGERS(X, OP_MULTIPLY)                 \
    ON_INTEGERS(X, OP_QUOTIENT) ON_INTEGERS(X, OP_REMAINDER)                                       \
    ON_INTEGERS(X, OP_SHIFT_LEFT) ON_INTEGERS(X, OP_SHIFT_RIGHT)                                   \
    ON_INTEGERS(X, OP_BIT_AND) ON_INTEGERS(X, OP_BIT_OR) ON_INTEGERS(X, OP_BIT_XOR)                \
    ON_REALS(X, OP_ADD) ON_REALS(X, OP_SUBTRACT) ON_REALS(X, OP_MULTIPLY) ON_REALS(X, OP_DIVIDE)   \
    FOR_EACH_RELATION(X)
/* clang-format on */

#define DEFINE_OPERATION(op, kind)                                                    \
    static int64_t op##_##kind(const Node *node, Cell *sp)                            \
    {                                                                                 \
        int64_t left = eval_integer(node->data.base, sp);                             \
                                                                                      \
        return operate(node, sp, op, kind, left, eval_integer(node->data.other, sp)); \
    }
FOR_EACH_OPERATION(DEFINE_OPERATION)

static Node *node_operation(Builder *builder, const CheckedExpr *expr, Operator op, const DataType *type,
                            const Node *left, const Node *right)
{
#define OPERATION_ROW(op, kind) [op][kind] = op##_##kind,
    static IntegerFunction *const functions[OP_SHIFT_RIGHT + 1][NUMBER_KINDS] = {
        FOR_EACH_OPERATION(OPERATION_ROW)};
    NumberKind kind = number_kind(type);

    if (!functions[op][kind])
        kind = kind == REAL32 ? REAL64 : SIGNED64;
    return node_of(builder, expr, functions[op][kind], left, right);
}

static int64_t negate_real(const Node *node, Cell *sp)
{
    return held_real(-real_of(eval_integer(node->data.base, sp)));
}

Node *build_operator(Builder *builder, const CheckedExpr *expr)
{
    const CheckedExpr *left = expr->operation.left, *right = expr->operation.right;
    Operator op = expr->operation.op;

    if (op == OP_PLUS)
        return build_byte_value(builder, right);
    if (op == OP_NEGATE && expr->type == TYPE_REAL)
        return node_of(builder, expr, negate_real, build_byte_value(builder, right), NULL);
    if (op == OP_NEGATE)
        return node_operation(builder, expr, OP_SUBTRACT, expr->datatype, node_number(builder, expr, 0),
                              build_byte_value(builder, right));
    if (left->type == TYPE_POINTER && !operator_is_relation(op))
        return build_pointer_arithmetic(builder, expr);
    return node_operation(builder, expr, op, left->datatype, build_byte_value(builder, left),
                          build_byte_value(builder, right));
}

/* Conversions */

#define DEFINE_CUT(name)                                                                     \
    static int64_t cut_to_##name(const Node *node, Cell *sp)                                 \
    {                                                                                        \
        return scalar_from_bits(SCALAR_##name, (uint64_t)eval_integer(node->data.base, sp)); \
    }
DEFINE_CUT(INT8)
DEFINE_CUT(UINT8)
DEFINE_CUT(INT16)
DEFINE_CUT(UINT16)
DEFINE_CUT(INT32)
DEFINE_CUT(UINT32)

/* `from` is NULL if the value may have any 64 bits. */
static Node *cut_to(Builder *builder, const CheckedExpr *expr, const DataType *from, Node *value)
{
    static IntegerFunction *const functions[] = {cut_to_INT8,   cut_to_UINT8, cut_to_INT16,
                                                 cut_to_UINT16, cut_to_INT32, cut_to_UINT32};
    const DataType *to = expr->datatype;

    if (scalar_of(to) >= COUNT_OF(functions) || (from && integer_needs_no_cut(from, to)))
        return value;
    if (value->is_leaf)
        return node_number(builder, expr, scalar_from_bits(scalar_of(to), (uint64_t)value->constant.integer));
    return node_of(builder, expr, functions[scalar_of(to)], value, NULL);
}

static int64_t to_double(const Node *node, Cell *sp)
{
    return held_real((double)eval_integer(node->data.base, sp));
}

/* To go through a double would round twice. */
static int64_t integer_to_real(const Node *node, Cell *sp)
{
    const CheckedExpr *expr = node->data.expr;
    int64_t value = eval_integer(node->data.base, sp);

    if (datatype_is_signed(expr->operation.right->datatype))
        return held_real((float)value);
    return held_real(expr->datatype->size == 4 ? (float)(uint64_t)value : (double)(uint64_t)value);
}

static int64_t to_float(const Node *node, Cell *sp)
{
    return held_real((float)real_of(eval_integer(node->data.base, sp)));
}

static int64_t real_to_integer(const Node *node, Cell *sp)
{
    const DataType *type = node->data.expr->datatype;
    double real = real_of(eval_integer(node->data.base, sp));
    uint64_t half = (uint64_t)type->high / 2 + 1;
    double end = (double)half * 2, low = (double)type->low;

    if (UNLIKELY(!(real < end && (real >= low || real > low - 1))))
        return overflow(node, sp, type->low);
    return datatype_is_signed(type) ? (int64_t)real : (int64_t)(uint64_t)real;
}

static int64_t pointer_to_integer(const Node *node, Cell *sp)
{
    return (int64_t)pointer_expose(node_memory(node), eval_integer(node->data.base, sp));
}

static int64_t integer_to_pointer(const Node *node, Cell *sp)
{
    uint64_t bits = (uint64_t)eval_integer(node->data.base, sp);

    return pointer_from_bits(node_user(node, sp),
                             node->data.expr->datatype->size == 4 ? (uint32_t)bits : bits);
}

/* Pictures draw a block as what the program first takes it for. */
static int64_t note_type_of_block(const Node *node, Cell *sp)
{
    const ByteMemory *memory = node_memory(node);
    BytePointer pointer = eval_integer(node->data.base, sp);
    Object *object = object_of(memory, pointer);

    if (object && object->kind == OBJECT_BLOCK && !object->type && object->base == (Address)pointer &&
        !memory->entry)
        object->type = node->data.expr->datatype->element;
    return pointer;
}

Node *build_byte_conversion(Builder *builder, const CheckedExpr *expr, Node *value)
{
    const DataType *from = expr->operation.right->datatype, *to = expr->datatype;

    if (datatype_is_aggregate(to))
        return value;
    if (to->kind == DATA_BOOLEAN)
        return node_operation(builder, expr, OP_NOT_EQUAL, from, value, node_number(builder, expr, 0));
    if (to->kind == DATA_POINTER && from->kind == DATA_POINTER)
        return is_watched(builder, &expr->point) && to->element
                   ? node_of(builder, expr, note_type_of_block, value, NULL)
                   : value;
    if (to->kind == DATA_POINTER)
        return value->is_leaf && !value->constant.integer
                   ? value
                   : node_of(builder, expr, integer_to_pointer, value, NULL);
    if (from->kind == DATA_POINTER)
        return cut_to(builder, expr, NULL, node_of(builder, expr, pointer_to_integer, value, NULL));
    if (from->kind == DATA_REAL && to->kind == DATA_REAL)
        return to->size < from->size ? node_of(builder, expr, to_float, value, NULL) : value;
    if (from->kind == DATA_REAL)
        return node_of(builder, expr, real_to_integer, value, NULL);
    if (to->kind != DATA_REAL)
        return cut_to(builder, expr, from, value);
    return node_of(builder, expr,
                   to->size == 8 && number_kind(from) != UNSIGNED64 ? to_double : integer_to_real, value,
                   NULL);
}
