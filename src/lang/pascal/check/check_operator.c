/* Operators (6.7.2), and the constructor of a set. */
#include "lang/pascal/check/checker.h"

/* An operator with its operands, which have been checked. */
typedef struct {
    Operator op;
    Span span;
    CheckedExpr *left, *right;
    bool evaluates_both;
} Operation;

static Operator operator_of(const PascalChecker *checker, PascalTokenKind token)
{
    static const Operator operators[PASCAL_AT + 1] = {
        [PASCAL_PLUS] = OP_ADD,     [PASCAL_MINUS] = OP_SUBTRACT,      [PASCAL_TIMES] = OP_MULTIPLY,
        [PASCAL_SLASH] = OP_DIVIDE, [PASCAL_DIV] = OP_QUOTIENT,        [PASCAL_MOD] = OP_REMAINDER,
        [PASCAL_POWER] = OP_POWER,  [PASCAL_LESS] = OP_LESS,           [PASCAL_NOT_GREATER] = OP_NOT_GREATER,
        [PASCAL_EQUAL] = OP_EQUAL,  [PASCAL_NOT_LESS] = OP_NOT_LESS,   [PASCAL_GREATER] = OP_GREATER,
        [PASCAL_AND] = OP_BIT_AND,  [PASCAL_NOT_EQUAL] = OP_NOT_EQUAL, [PASCAL_OR] = OP_BIT_OR,
        [PASCAL_XOR] = OP_BIT_XOR,  [PASCAL_SHL] = OP_SHIFT_LEFT,      [PASCAL_SHR] = OP_SHIFT_RIGHT,
    };

    return token == PASCAL_MOD && checker->mode.is_iso ? OP_MODULO : operators[token];
}

static bool is_number(const CheckedExpr *expr)
{
    return has_kind(expr, DATA_INTEGER) || has_kind(expr, DATA_REAL);
}

static bool fits_in(const CheckedExpr *expr, const DataType *type)
{
    return is_constant(expr) ? expr->integer >= type->low && expr->integer <= type->high
                             : lies_within(expr->datatype, type);
}

static CheckedExpr *apply(PascalChecker *checker, const Operation *operation, const DataType *type)
{
    return pascal_operation(checker, operation->op, type, operation->span, operation->left, operation->right);
}

static bool can_overflow(Operator op)
{
    return op == OP_ADD || op == OP_SUBTRACT || op == OP_MULTIPLY;
}

/* The value is less than 2 to this power. The search gives up at a depth of 64. */
static int most_bits(const CheckedExpr *expr, int depth)
{
    if (expr->kind == CHECKED_BINARY && can_overflow(expr->operation.op) && depth < 64) {
        int left = most_bits(expr->operation.left, depth + 1),
            right = most_bits(expr->operation.right, depth + 1);

        return expr->operation.op == OP_MULTIPLY ? left + right : (left > right ? left : right) + 1;
    }

    int64_t low = is_constant(expr) ? expr->integer : expr->datatype->low,
            high = is_constant(expr) ? expr->integer : expr->datatype->high;
    return 64 -
           __builtin_clzll((low < 0 ? -(uint64_t)low : (uint64_t)low) | (high < 0 ? 0 : (uint64_t)high) | 1);
}

/* Under {$Q-}, an operation that may overflow keeps the low 64 bits. NULL for any other operation. */
static CheckedExpr *wrapping_operation(PascalChecker *checker, const Operation *operation, bool is_unsigned)
{
    if (!checker->wraps.in_arithmetic || !can_overflow(operation->op))
        return NULL;
    if (!is_qword(operation->left) && !is_qword(operation->right) &&
        most_bits(apply(checker, operation, checker->types.wide), 0) < 64)
        return NULL;
    return pascal_apply(checker, &pascal_wrapping_operation,
                        is_unsigned ? checker->types.qword : checker->types.wide, operation->span,
                        OPERANDS(checker, operation->left, operation->right,
                                 pascal_integer(checker, operation->span, operation->op)));
}

static CheckedExpr *integer_operation(PascalChecker *checker, const Operation *operation)
{
    CheckedExpr *value = apply(checker, operation, checker->types.wide);

    if (!checker->mode.is_iso || !fits_in(operation->right, checker->types.integer) ||
        (operation->left && !fits_in(operation->left, checker->types.integer)))
        return value;
    if (operation->op == OP_QUOTIENT || operation->op == OP_MODULO || operation->op == OP_NEGATE)
        return pascal_typed(value, checker->types.integer);
    return pascal_retype(checker, CHECKED_RANGE_CHECK, checker->types.integer, value);
}

static bool is_natural(const PascalChecker *checker, const CheckedExpr *expr)
{
    return is_qword(expr) || fits_in(expr, checker->types.natural);
}

/* With the top bits turned, two qwords compare as two int64 do. */
static CheckedExpr *unsigned_operation(PascalChecker *checker, Operation operation)
{
    const StandardTypes *types = &checker->types;
    Span span = operation.span;

    if (operation.op >= OP_BIT_AND)
        return apply(checker, &operation, types->qword);
    if (!operator_is_relation(operation.op))
        return pascal_apply(
            checker, &pascal_unsigned_operation, types->qword, span,
            OPERANDS(checker, operation.left, operation.right, pascal_integer(checker, span, operation.op)));
    operation.left = pascal_operation(checker, OP_BIT_XOR, types->wide, span, operation.left,
                                      pascal_integer(checker, span, INT64_MIN));
    operation.right = pascal_operation(checker, OP_BIT_XOR, types->wide, span, operation.right,
                                       pascal_integer(checker, span, INT64_MIN));
    return apply(checker, &operation, types->boolean);
}

/* As in Free Pascal, a value of 32 bits or fewer is shifted in 32 bits. */
static CheckedExpr *shift(PascalChecker *checker, Operation operation)
{
    const StandardTypes *types = &checker->types;
    const DataType *type = operation.left->datatype->low < 0 ? types->integer : types->cardinal;

    if (details_of(operation.left->datatype)->bytes == 8 ||
        (is_constant(operation.left) && is_constant(operation.right)))
        return apply(checker, &operation, is_qword(operation.left) ? types->qword : types->wide);
    operation.right = pascal_operation(checker, OP_BIT_AND, types->wide, operation.span, operation.right,
                                       pascal_integer(checker, operation.span, 31));
    if (operation.op == OP_SHIFT_RIGHT && type == types->integer)
        operation.left = pascal_retype(checker, CHECKED_WRAP, types->cardinal, operation.left);
    return pascal_retype(checker, CHECKED_WRAP, type, apply(checker, &operation, types->wide));
}

/* The result keeps the width of its operands, which matters to a later `not` or shift. */
static CheckedExpr *bit_operation(PascalChecker *checker, const Operation *operation)
{
    const DataType *types[] = {checker->types.integer, checker->types.cardinal};

    pascal_check_extension(checker, operation->span, N_("'and', 'or' and 'not' on integers"));
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (fits_in(operation->left, types[i]) && fits_in(operation->right, types[i]))
            return apply(checker, operation, types[i]);
    }
    return apply(checker, operation, checker->types.wide);
}

/* The right side is skipped if the left side decides. */
static CheckedExpr *boolean_operation(PascalChecker *checker, Operation operation)
{
    bool is_and = operation.op == OP_BIT_AND;

    if (operation.op == OP_BIT_XOR)
        operation.op = OP_NOT_EQUAL;
    if (operation.op == OP_NOT_EQUAL || (is_constant(operation.left) && is_constant(operation.right)))
        return apply(checker, &operation, checker->types.boolean);
    operation.op = is_and ? OP_AND : OP_OR;
    if (operation.evaluates_both)
        return apply(checker, &operation, checker->types.boolean);

    CheckedExpr *choice = pascal_node(checker, CHECKED_CONDITIONAL, checker->types.boolean, operation.span);
    CheckedExpr *decided = pascal_ordinal(checker, checker->types.boolean, operation.span, !is_and);
    choice->conditional.condition = operation.left;
    choice->conditional.then = is_and ? operation.right : decided;
    choice->conditional.otherwise = is_and ? decided : operation.right;
    return choice;
}

static CheckedExpr *real_operation(PascalChecker *checker, Operation operation)
{
    PascalPrecision left = details_of(operation.left->datatype)->precision,
                    right = details_of(operation.right->datatype)->precision;
    bool has_real = operation.left->type == TYPE_REAL || operation.right->type == TYPE_REAL;
    const DataType *type = checker->types.reals[!has_real ? PASCAL_DOUBLE : left > right ? left : right];

    operation.left = pascal_to_real(checker, operation.left, type);
    operation.right = pascal_to_real(checker, operation.right, type);
    if (operation.op == OP_POWER)
        return pascal_apply(checker, pascal_find_routine("power"), checker->types.reals[PASCAL_EXTENDED],
                            operation.span, OPERANDS(checker, operation.left, operation.right));
    return apply(checker, &operation, operator_is_relation(operation.op) ? checker->types.boolean : type);
}

/* Each of these functions gives NULL if the operator does not apply to its kind of operands. */

static CheckedExpr *on_numbers(PascalChecker *checker, Operation operation)
{
    Operator op = operation.op;

    if (operation.left->type == TYPE_REAL || operation.right->type == TYPE_REAL || op == OP_DIVIDE)
        return op == OP_QUOTIENT || op >= OP_REMAINDER ? NULL : real_operation(checker, operation);
    if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT)
        return shift(checker, operation);

    bool is_unsigned =
        (is_qword(operation.left) || is_qword(operation.right)) && op != OP_POWER &&
        (op >= OP_BIT_AND || (is_natural(checker, operation.left) && is_natural(checker, operation.right)));
    CheckedExpr *wrapping = wrapping_operation(checker, &operation, is_unsigned);
    if (wrapping)
        return wrapping;
    if (is_unsigned)
        return unsigned_operation(checker, operation);
    operation.left = pascal_to_signed(checker, operation.left);
    operation.right = pascal_to_signed(checker, operation.right);
    if (operator_is_relation(op))
        return apply(checker, &operation, checker->types.boolean);
    return op >= OP_BIT_AND ? bit_operation(checker, &operation) : integer_operation(checker, &operation);
}

CheckedExpr *pascal_arithmetic(PascalChecker *checker, Operator op, Span span, CheckedExpr *left,
                               CheckedExpr *right)
{
    return on_numbers(checker, (Operation){op, span, left, right, false});
}

/* The type of a set whose members are some of the values from low to high of an ordinal type. */
static DataType *set_type(PascalChecker *checker, const DataType *ordinal, int64_t low, int64_t high)
{
    low = low < 0 ? 0 : low;
    high = high > PASCAL_LARGEST_MEMBER ? PASCAL_LARGEST_MEMBER : high;
    if (!details_of(ordinal)->is_error)
        ordinal = pascal_subrange(checker, details_of(ordinal)->host, low <= high ? low : 0,
                                  low <= high ? high : 0);

    DataType *type = pascal_type_of(checker, DATA_SET, ordinal);
    ((PascalDetails *)type->details)->is_constructed = true;
    return type;
}

static CheckedExpr *on_sets(PascalChecker *checker, const Operation *operation)
{
    const DataType *left = operation->left->datatype, *right = operation->right->datatype;
    const DataType *type = checker->types.boolean;
    Operator op = operation->op;

    if (op == OP_ADD || op == OP_SUBTRACT || op == OP_MULTIPLY) {
        const DataType *a = details_of(left->element)->is_error ? right->element : left->element;
        const DataType *b = op == OP_ADD && !details_of(right->element)->is_error ? right->element : a;
        PascalDetails *details;

        type = set_type(checker, a, a->low < b->low ? a->low : b->low, a->high > b->high ? a->high : b->high);
        details = (PascalDetails *)type->details;
        details->is_constructed = details_of(left)->is_constructed && details_of(right)->is_constructed;
        details->is_packed = details_of(left)->is_packed || details_of(right)->is_packed;
    } else if (!operator_is_relation(op) || op == OP_LESS || op == OP_GREATER) {
        return NULL;
    }
    return pascal_apply(
        checker, &pascal_set_operation, type, operation->span,
        OPERANDS(checker, operation->left, operation->right, pascal_integer(checker, operation->span, op)));
}

const DataType *pascal_string_result(const PascalChecker *checker, CheckedExprList operands)
{
    bool is_long = pascal_switch_is_on(checker->mode, 'h');

    for (size_t i = 0; i < operands.count; i++)
        is_long = is_long || datatype_is_long_string(operands.items[i]->datatype) ||
                  (has_kind(operands.items[i], DATA_STRING) &&
                   operands.items[i]->datatype->high > PASCAL_SHORT_STRING);
    return is_long ? checker->types.long_string : checker->types.string;
}

/* a + b + c is one call, so that it needs only one temporary. */
static CheckedExpr *concatenation(PascalChecker *checker, const Operation *operation)
{
    CheckedExpr *left = operation->left;
    CheckedExprList pair = OPERANDS(checker, left, operation->right);
    const DataType *type = pascal_string_result(checker, pair);

    pascal_check_extension(checker, operation->span, N_("'+' on strings"));
    if (is_constant(left) && is_constant(operation->right))
        type = checker->types.long_string;
    if (left->kind != CHECKED_PRIMITIVE || left->primitive.function != &pascal_concatenate.primitive ||
        left->datatype != type)
        return pascal_apply(checker, &pascal_concatenate, type, operation->span, pair);
    PUSH(checker->arena, left->primitive.operands, operation->right);
    left->point.span = operation->span;
    return left;
}

static CheckedExpr *on_texts(PascalChecker *checker, Operation operation)
{
    if (operation.op == OP_ADD)
        return concatenation(checker, &operation);
    if (!operator_is_relation(operation.op) ||
        (checker->mode.is_iso && operation.left->datatype->high != operation.right->datatype->high))
        return NULL;
    operation.left = pascal_apply(checker, &pascal_compare, checker->types.integer, operation.span,
                                  OPERANDS(checker, operation.left, operation.right));
    operation.right = pascal_integer(checker, operation.span, 0);
    return apply(checker, &operation, checker->types.boolean);
}

CheckedExpr *pascal_compare_addresses(PascalChecker *checker, Operator op, Span span, CheckedExpr *left,
                                      CheckedExpr *right)
{
    const DataType *boolean = checker->types.boolean;
    CheckedExpr *other = left->datatype == checker->types.nil ? right : left;

    if (pascal_pointers_agree(checker, left->datatype, right->datatype))
        return pascal_operation(checker, op, boolean, span, left, right);
    if ((other == left && right->datatype != checker->types.nil) ||
        (!has_kind(other, DATA_PROCEDURE) && !has_kind(other, DATA_DYNAMIC_ARRAY)) ||
        is_string(other->datatype))
        return NULL;

    CheckedExpr *is_nil = pascal_apply(checker, &pascal_is_nil, boolean, span, OPERANDS(checker, other));
    return op == OP_EQUAL ? is_nil : pascal_operation(checker, OP_NOT, boolean, span, NULL, is_nil);
}

static CheckedExpr *on_any(PascalChecker *checker, const Operation *operation)
{
    const DataType *left = operation->left->datatype, *right = operation->right->datatype;
    Operator op = operation->op;

    if (is_number(operation->left) && is_number(operation->right))
        return on_numbers(checker, *operation);
    if (pascal_same_host(left, right) && operator_is_relation(op))
        return apply(checker, operation, checker->types.boolean);
    if (left->kind == DATA_BOOLEAN && right->kind == DATA_BOOLEAN)
        return op >= OP_BIT_AND && op <= OP_BIT_XOR ? boolean_operation(checker, *operation) : NULL;
    if (pascal_sets_agree(checker, left, right))
        return on_sets(checker, operation);
    if (pascal_is_text(checker, left) && pascal_is_text(checker, right))
        return on_texts(checker, *operation);
    return op == OP_EQUAL || op == OP_NOT_EQUAL
               ? pascal_compare_addresses(checker, op, operation->span, operation->left, operation->right)
               : NULL;
}

/* Adds two operands for each member of a constructor. Returns the type of the set. */
static const DataType *add_members(PascalChecker *checker, const PascalExpr *set, const DataType *ordinal,
                                   CheckedExprList *operands)
{
    int64_t least = INT64_MAX, greatest = INT64_MIN;

    for (size_t i = 0; i < set->list.count; i++) {
        const PascalExpr *member = set->list.items[i];
        bool is_range = member->kind == PASCAL_EXPR_RANGE;
        CheckedExpr *low = pascal_check_expression(checker, is_range ? member->left : member), *high;

        high = low = ordinal ? pascal_need_host(checker, low, ordinal) : pascal_need_ordinal(checker, low);
        ordinal = low->datatype;
        if (is_range)
            high = pascal_need_host(checker, pascal_check_expression(checker, member->right), ordinal);
        PUSH(checker->arena, *operands, low);
        PUSH(checker->arena, *operands, is_range ? high : pascal_integer(checker, member->span, ONE_MEMBER));

        int64_t first = is_constant(low) ? low->integer : ordinal->low,
                last = is_constant(high) ? high->integer : high->datatype->high;
        least = first < least ? first : least;
        greatest = last > greatest ? last : greatest;
    }
    return set_type(checker, ordinal ? ordinal : checker->types.error, least, greatest);
}

CheckedExpr *pascal_check_set(PascalChecker *checker, const PascalExpr *expr)
{
    CheckedExprList operands = {0};
    const DataType *type = add_members(checker, expr, NULL, &operands);

    return pascal_apply(checker, &pascal_set_of, type, expr->span, operands);
}

/* `x in [a, b..c]` builds no set, so its members may be any numbers. */
static CheckedExpr *membership(PascalChecker *checker, const PascalExpr *expr)
{
    CheckedExpr *value = pascal_need_ordinal(checker, pascal_check_expression(checker, expr->left));
    CheckedExprList operands = OPERANDS(checker, value);

    if (expr->right->kind == PASCAL_EXPR_SET) {
        add_members(checker, expr->right, value->datatype, &operands);
        return pascal_apply(checker, &pascal_is_among, checker->types.boolean, expr->span, operands);
    }

    CheckedExpr *set = pascal_check_expression(checker, expr->right);
    if (!has_kind(set, DATA_SET))
        return pascal_mismatch(checker, set, _("a set"));
    if (!details_of(set->datatype->element)->is_error)
        value = pascal_need_host(checker, value, set->datatype->element);
    return pascal_apply(checker, &pascal_is_in, checker->types.boolean, expr->span,
                        OPERANDS(checker, value, set));
}

static bool is_connective(const PascalExpr *expr)
{
    return expr->kind == PASCAL_EXPR_BINARY && (expr->op == PASCAL_AND || expr->op == PASCAL_OR);
}

static void report_operands(PascalChecker *checker, const PascalExpr *expr, const Operation *operation)
{
    Diag *diag = diag_error(checker->diags, expr->span, "'%s' does not apply to the types %s and %s",
                            pascal_spelling(expr->op), operation->left->datatype->name,
                            operation->right->datatype->name);

    if (is_connective(expr) || is_connective(expr->right) ||
        (expr->left->kind == PASCAL_EXPR_BINARY &&
         operator_is_relation(operator_of(checker, expr->left->op))))
        diag_note(diag, (Span){0}, "put each comparison in parentheses, as in (a < b) and (b < c)");
    else if (expr->op == PASCAL_DIV || expr->op == PASCAL_MOD)
        diag_note(diag, (Span){0}, "'div' and 'mod' take integers, and '/' divides reals");
}

CheckedExpr *pascal_check_binary(PascalChecker *checker, const PascalExpr *expr)
{
    if (expr->op == PASCAL_IN)
        return membership(checker, expr);

    Operation operation = {.op = operator_of(checker, expr->op),
                           .span = expr->span,
                           .evaluates_both = pascal_switch_is_on(expr->mode, 'b')};
    operation.left = pascal_check_expression(checker, expr->left);
    operation.right = pascal_check_expression(checker, expr->right);
    if (is_error(operation.left) || is_error(operation.right))
        return pascal_error(checker, expr->span);

    CheckedExpr *value = on_any(checker, &operation);
    if (!value)
        report_operands(checker, expr, &operation);
    return value ? value : pascal_error(checker, expr->span);
}

static CheckedExpr *address(PascalChecker *checker, const PascalExpr *expr)
{
    const Symbol *symbol = pascal_named_symbol(checker, expr->right);

    if (symbol && symbol->kind == KIND_PROCEDURE && symbol->scope)
        return pascal_procedure_value(checker, expr, symbol->datatype);

    CheckedExpr *variable = symbol && symbol->kind == KIND_SIMPLE
                                ? pascal_check_expression(checker, expr->right)
                                : pascal_check_target(checker, expr->right);
    if (is_error(variable))
        return variable;

    CheckedExpr *pointer = pascal_node(checker, CHECKED_ADDRESS,
                                       pascal_type_of(checker, DATA_POINTER, variable->datatype), expr->span);
    pointer->access.base = variable;
    return pointer;
}

/* All the bits of the operand's own type are turned. */
static CheckedExpr *complement(PascalChecker *checker, CheckedExpr *value, Span span)
{
    int64_t bits = 8 * details_of(value->datatype)->bytes;
    bool is_unsigned = value->datatype->low >= 0 && bits < 64;
    CheckedExpr *ones = pascal_integer(checker, span, is_unsigned ? (INT64_C(1) << bits) - 1 : -1);

    return pascal_arithmetic(checker, OP_BIT_XOR, span, value, ones);
}

CheckedExpr *pascal_check_unary(PascalChecker *checker, const PascalExpr *expr)
{
    if (expr->op == PASCAL_AT)
        return address(checker, expr);

    CheckedExpr *value = pascal_check_expression(checker, expr->right);
    if (expr->op == PASCAL_NOT && has_kind(value, DATA_INTEGER))
        return complement(checker, value, expr->span);
    if (expr->op == PASCAL_NOT && has_kind(value, DATA_BOOLEAN))
        return pascal_operation(checker, OP_NOT, checker->types.boolean, expr->span, NULL, value);
    if (expr->op == PASCAL_NOT || !is_number(value))
        return pascal_mismatch(checker, value, expr->op == PASCAL_NOT ? "boolean" : _("a number"));
    if (expr->op == PASCAL_MINUS && is_constant(value) && is_qword(value) && value->integer == INT64_MIN)
        return pascal_integer(checker, expr->span, INT64_MIN);
    if (expr->op == PASCAL_PLUS)
        return is_constant(value)
                   ? value
                   : pascal_typed(as_value(&checker->base, value, expr->span), value->datatype);
    if (value->type == TYPE_REAL)
        return pascal_operation(checker, OP_NEGATE, value->datatype, expr->span, NULL, value);
    return integer_operation(
        checker,
        &(Operation){.op = OP_NEGATE, .span = expr->span, .right = pascal_to_signed(checker, value)});
}
