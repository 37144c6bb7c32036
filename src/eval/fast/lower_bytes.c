/* The expressions of a memory of bytes become terms.
 *
 * All integers are computed in 64 bits. So an `int` needs the same forms as an integer of Pascal: the
 * operation, and then a check of the bounds. A number without a sign is cut instead. */
#include "eval/fast/bytes.h"

static const Term *operation(Translator *translator, const CheckedExpr *expr, Operation chosen, Effect effect,
                             const Term *left, const Term *right, Detail detail)
{
    Term *term = term_operation(translator, expr, chosen, held_type(expr), effect, left);

    term->detail = detail;
    return right ? with_operand(term, right) : term;
}

static const Term *total(Translator *translator, const CheckedExpr *expr, Operation chosen, const Term *left,
                         const Term *right)
{
    return operation(translator, expr, chosen, EFFECT_NONE, left, right, (Detail){0});
}

const Term *lower_bounded(Translator *translator, const CheckedExpr *expr, const Term *term, Interval bounds)
{
    if (term->is_constant && term->detail.literal.integer >= bounds.low &&
        term->detail.literal.integer <= bounds.high)
        return term;

    Term *check = with_operand(term_new(translator, TERM_CHECK, TYPE_INTEGER, expr), term);
    check->effect = EFFECT_FAULT;
    check->bounds = bounds;
    return check;
}

static const Term *within_type(Translator *translator, const CheckedExpr *expr, const Term *term)
{
    const DataType *type = expr->datatype;

    return type->size == 8 ? term : lower_bounded(translator, expr, term, (Interval){type->low, type->high});
}

static const Term *cut_to_type(Translator *translator, const CheckedExpr *expr, const Term *term)
{
    return operation(translator, expr, do_wrap, EFFECT_NONE, term, NULL,
                     (Detail){.datatype = expr->datatype});
}

/* Floats are computed in double and then rounded. With so many more digits, the result is the same. */
static const Term *rounded_to_type(Translator *translator, const CheckedExpr *expr, const Term *term)
{
    return expr->datatype->size == 4 ? total(translator, expr, do_real_narrow, term, NULL) : term;
}

/* Operators */

static const Term *on_reals(Translator *translator, const CheckedExpr *expr, Operator op, const Term *left,
                            const Term *right)
{
    Operation chosen = op == OP_ADD        ? do_real_add
                       : op == OP_SUBTRACT ? do_real_subtract
                       : op == OP_MULTIPLY ? do_real_multiply
                                           : do_real_ratio;

    return rounded_to_type(translator, expr, total(translator, expr, chosen, left, right));
}

static const Term *sum_or_product(Translator *translator, const CheckedExpr *expr, Operator op,
                                  const Term *left, const Term *right)
{
    if (!datatype_is_signed(expr->datatype))
        return operation(translator, expr,
                         op == OP_ADD        ? do_wrapping_add
                         : op == OP_SUBTRACT ? do_wrapping_subtract
                                             : do_wrapping_multiply,
                         EFFECT_NONE, left, right, (Detail){.mask = expr->datatype->high});
    return within_type(translator, expr,
                       operation(translator, expr,
                                 op == OP_ADD        ? do_integer_add
                                 : op == OP_SUBTRACT ? do_integer_subtract
                                                     : do_integer_multiply,
                                 EFFECT_FAULT, left, right, (Detail){0}));
}

/* With a sign, the least number overflows if it is divided by -1. */
static const Term *division(Translator *translator, const CheckedExpr *expr, Operator op, const Term *left,
                            const Term *right)
{
    NumberKind kind = number_kind(expr->datatype);
    bool may_overflow = kind == SIGNED32 && !(right->is_constant && right->detail.literal.integer != -1);
    Operation chosen = kind == UNSIGNED64  ? op == OP_QUOTIENT ? do_unsigned_quotient : do_unsigned_remainder
                       : op == OP_QUOTIENT ? do_integer_quotient
                       : may_overflow      ? do_short_remainder
                                           : do_written_remainder;
    const Term *term = operation(translator, expr, chosen, EFFECT_FAULT, left, right, (Detail){0});

    return may_overflow && op == OP_QUOTIENT ? within_type(translator, expr, term) : term;
}

static const Term *shift(Translator *translator, const CheckedExpr *expr, Operator op, const Term *left,
                         const Term *count)
{
    const DataType *type = expr->datatype;
    bool is_signed = datatype_is_signed(type);

    count = lower_bounded(translator, expr, count, (Interval){0, 8 * type->size - 1});
    if (op == OP_SHIFT_RIGHT)
        return total(translator, expr, is_signed ? do_signed_shift_right : do_integer_shift_right, left,
                     count);

    const Term *term = operation(translator, expr, do_wrapping_shift_left, EFFECT_NONE, left, count,
                                 (Detail){.mask = is_signed ? -1 : type->high});
    return number_kind(type) == SIGNED32 ? cut_to_type(translator, expr, term) : term;
}

const Term *lower_step_of_pointer(Translator *translator, const CheckedExpr *expr, const Term *pointer,
                                  const Term *count, int64_t size)
{
    return operation(translator, expr, do_pointer_add, EFFECT_NONE, pointer, count, (Detail){.size = size});
}

static const Term *relation(Translator *translator, const CheckedExpr *expr, const Term *left,
                            const Term *right)
{
    NumberKind kind = number_kind(expr->operation.left->datatype);
    Operator op = expr->operation.op;
    bool is_equality = op == OP_EQUAL || op == OP_NOT_EQUAL;
    bool is_mirrored = op == OP_GREATER || op == OP_NOT_GREATER;

    if (kind != POINTER && (kind != UNSIGNED64 || is_equality))
        return term_relation(translator, expr, op, left, right);

    Term *term = term_copy(
        translator,
        is_mirrored ? term_relation(translator, expr, op == OP_GREATER ? OP_LESS : OP_NOT_LESS, right, left)
                    : term_relation(translator, expr, op, left, right));
    term->operation = kind != POINTER ? do_unsigned_less : is_equality ? do_pointer_equal : do_pointer_less;
    return term;
}

static const Term *truth_of(Translator *translator, const CheckedExpr *expr, bool is_negated)
{
    const Term *condition = lower_condition(translator, expr);

    return term_choice(translator, condition, term_integer(translator, !is_negated),
                       term_integer(translator, is_negated));
}

static const Term *apply(Translator *translator, const CheckedExpr *expr, Operator op, const Term *left,
                         const Term *right)
{
    if (operator_is_relation(op))
        return relation(translator, expr, left, right);
    if (expr->type == TYPE_REAL)
        return on_reals(translator, expr, op, left, right);
    if (op == OP_QUOTIENT || op == OP_REMAINDER)
        return division(translator, expr, op, left, right);
    if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT)
        return shift(translator, expr, op, left, right);
    if (op == OP_BIT_AND || op == OP_BIT_OR || op == OP_BIT_XOR)
        return total(translator, expr,
                     op == OP_BIT_AND  ? do_integer_and
                     : op == OP_BIT_OR ? do_integer_or
                                       : do_integer_xor,
                     left, right);
    return sum_or_product(translator, expr, op, left, right);
}

static const Term *lower_pointer_arithmetic(Translator *translator, const CheckedExpr *expr)
{
    const DataType *element = expr->operation.left->datatype->element;
    int64_t size = element ? element->size : 1;

    if (expr->operation.right->type == TYPE_POINTER || (element && element->size_in))
        return NULL;

    ByteOperand pointer = lower_operand(translator, expr->operation.left, VALUE_IS_USED);
    const Term *count = lower_subscript(translator, expr->operation.right).term;
    return lower_step_of_pointer(translator, expr, settled(translator, &pointer), count,
                                 expr->operation.op == OP_SUBTRACT ? -size : size);
}

static const Term *lower_binary(Translator *translator, const CheckedExpr *expr)
{
    const CheckedExpr *left = expr->operation.left, *right = expr->operation.right;
    Operator op = expr->operation.op;

    if (left->type == TYPE_POINTER && !operator_is_relation(op))
        return lower_pointer_arithmetic(translator, expr);
    if ((op == OP_EQUAL || op == OP_NOT_EQUAL) && right->kind == CHECKED_CONSTANT && !held_constant(right))
        return truth_of(translator, left, op == OP_EQUAL);

    ByteOperand first = lower_operand(translator, left, VALUE_IS_USED);
    const Term *second = lower_operand(translator, right, VALUE_IS_USED).term;
    return apply(translator, expr, op, settled(translator, &first), second);
}

static const Term *lower_unary(Translator *translator, const CheckedExpr *expr)
{
    const Term *operand = lower_operand(translator, expr->operation.right, VALUE_IS_USED).term;

    if (expr->operation.op == OP_PLUS)
        return operand;
    return expr->type == TYPE_REAL
               ? total(translator, expr, do_real_negate, operand, NULL)
               : sum_or_product(translator, expr, OP_SUBTRACT, term_integer(translator, 0), operand);
}

/* Conversions */

static bool keeps_value(const DataType *from, const DataType *to)
{
    if (datatype_held_as(from) != datatype_held_as(to))
        return datatype_is_ordinal(from) && datatype_is_ordinal(to) && integer_needs_no_cut(from, to);
    return to->kind == DATA_POINTER ||
           (to->kind == DATA_REAL ? to->size >= from->size : integer_needs_no_cut(from, to));
}

/* Whether a fast form can do the conversion. The forms compute with a double or an int64_t, and neither of
 * those can hold every integer of 8 bytes. */
static bool has_form(const DataType *from, const DataType *to)
{
    if (to->kind == DATA_BOOLEAN || to->kind == DATA_POINTER || from->kind == DATA_POINTER)
        return false;
    if (from->kind == DATA_REAL)
        return number_kind(to) != UNSIGNED64;
    return to->kind != DATA_REAL || from->size < 8 || (to->size == 8 && datatype_is_signed(from));
}

static const Term *lower_conversion(Translator *translator, const CheckedExpr *expr, Usage usage)
{
    const CheckedExpr *operand = expr->operation.right;
    const DataType *from = operand->datatype, *to = expr->datatype;

    if (usage == VALUE_IS_DROPPED)
        return lower_value(translator, operand, usage);
    if (to->kind == DATA_BOOLEAN && usage == VALUE_IS_USED)
        return truth_of(translator, operand, false);
    if (to->kind != DATA_BOOLEAN && keeps_value(from, to))
        return lower_value(translator, operand, usage);
    if (!has_form(from, to))
        return NULL;

    const Term *term = lower_operand(translator, operand, usage).term;
    if (to->kind == DATA_REAL)
        return rounded_to_type(translator, expr, term_converted(translator, term, TYPE_REAL, &expr->point));
    if (from->kind != DATA_REAL)
        return cut_to_type(translator, expr, term);
    return within_type(translator, expr,
                       operation(translator, expr, do_real_truncate, EFFECT_FAULT, term, NULL, (Detail){0}));
}

/* Any expression */

const Term *lower_condition(Translator *translator, const CheckedExpr *expr)
{
    if (expr->type != TYPE_REAL)
        return lower_value(translator, expr, VALUE_IS_USED);

    const Term *value = lower_operand(translator, expr, VALUE_IS_USED).term;
    return term_relation(translator, expr, OP_NOT_EQUAL, value,
                         term_constant(translator, TYPE_REAL, (Cell){0}));
}

/* Each arm has its own steps, because only one of them runs. */
static const Term *lower_choice(Translator *translator, const CheckedExpr *expr, Usage usage)
{
    const Term *condition = lower_condition(translator, expr->conditional.condition);
    const Term *then = lower_alone(translator, expr->conditional.then, usage);

    return term_choice(translator, condition, then,
                       lower_alone(translator, expr->conditional.otherwise, usage));
}

static const Term *lower_load(Translator *translator, const CheckedExpr *variable, Usage usage)
{
    int32_t index = register_named(translator->bytes->function, variable);
    Site site;

    if (index != NO_REGISTER)
        return term_register(translator, held_type(variable), index);
    if (usage == VALUE_IS_DROPPED || !lower_site(translator, variable, false, &site))
        return NULL;
    site.access.only_copies = usage == VALUE_IS_COPIED;
    settle_site(translator, &site, variable);
    return term_access(translator, &site, variable, NULL);
}

/* NULL leaves the expression to the plain tree. Nothing has been lowered then. */
static const Term *lower_served(Translator *translator, const CheckedExpr *expr, Usage usage)
{
    CheckedExprKind kind = expr->kind;
    Usage inner = usage == VALUE_IS_DROPPED ? usage : VALUE_IS_USED;

    if (kind == CHECKED_CALL || kind == CHECKED_INDIRECT_CALL)
        return term_plain(translator, held_type(expr), EFFECT_ANY, build_fast_call(translator, expr, usage));
    if (expr->type == TYPE_AGGREGATE)
        return NULL;
    if (kind == CHECKED_CONSTANT)
        return term_constant(translator, held_type(expr), (Cell){.integer = held_constant(expr)});
    if (kind == CHECKED_PRIMITIVE)
        return expr_is_store(expr) ? lower_store(translator, expr, usage)
                                   : lower_part_of_update(translator, expr);
    if (expr_is_variable(expr))
        return lower_load(translator, expr, usage);
    if (kind == CHECKED_ADDRESS)
        return lower_address(translator, expr);
    if (kind == CHECKED_CONVERT)
        return lower_conversion(translator, expr, usage_of_converted(expr, usage));
    if (kind == CHECKED_CONDITIONAL)
        return lower_choice(translator, expr, inner);
    if (kind == CHECKED_SEQUENCE)
        return lower_sequence(translator, expr, inner);
    if (kind == CHECKED_UNARY)
        return lower_unary(translator, expr);
    return kind == CHECKED_BINARY ? lower_binary(translator, expr) : NULL;
}

const Term *lower_value(Translator *translator, const CheckedExpr *expr, Usage usage)
{
    const Term *term = lower_served(translator, expr, usage);

    return term ? term : lower_plainly(translator, expr, usage);
}
