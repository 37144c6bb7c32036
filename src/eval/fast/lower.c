/* Checked expressions become terms. */
#include "eval/fast/translator.h"
#include "eval/places.h"
#include "program/walk.h"

/* The scratch cells are few, so a pure term may be no higher than this. */
enum { HIGHEST_PURE_TERM = 24 };

const Term *lower_counted(Translator *translator, const Term *term, const CheckedExpr *actual, Mode mode)
{
    if (!term || !translator->machine->limits.steps || !expr_may_call(actual) || !mode_is_delayed(mode) ||
        actual->kind == CHECKED_VARIABLE)
        return term;

    Term *counted = term_copy(translator, term_impure(translator, TERM_COUNTED, term));
    counted->point = &actual->point;
    return counted;
}

/* Reals that have a DataType
 *
 * It is a fault to read such a real if it is unassigned, and to compute one that is not finite. But the bits
 * of UNASSIGNED are not a number, and +, - and * give no finite result from an operand that is not finite. So
 * in `a.x * b.x + a.y * b.y`, one check of the sum stands for all seven. */

const Term *lower_finite(Translator *translator, const CheckedExpr *expr, const Term *term)
{
    Term *check = with_operand(term_new(translator, TERM_CHECK, TYPE_REAL, expr), term);

    if (check && check->effect == EFFECT_NONE)
        check->effect = EFFECT_FAULT;
    return check;
}

const Term *without_real_check(Translator *translator, const Term *term)
{
    return term->kind == TERM_CHECK ? term->operands[0] : term_unmarked(translator, term);
}

/* Operators */

/* ALGOL evaluates both operands (Report 3.4.3). Where the left one decides, the right one can only fault. */
static const Term *connective(Translator *translator, const CheckedExpr *expr, bool is_or, const Term *left,
                              const Term *right)
{
    const Term *decided = term_truth(translator, is_or);

    if (!term_is_pure(right) || right->size > LARGEST_COPY)
        return with_operand(term_operation(translator, expr, is_or ? do_integer_or : do_integer_and,
                                           TYPE_BOOLEAN, EFFECT_NONE, left),
                            right);
    /* Truth tables, as in `free[i] & up[i + j]`, are multiplied. One branch is easier to predict than two. */
    if (!is_or && right->kind == TERM_ELEMENT && left->kind != TERM_CHOICE && left->kind != TERM_RELATION)
        return with_operand(
            term_operation(translator, expr, do_integer_multiply, TYPE_BOOLEAN, EFFECT_NONE, left), right);
    if (right->effect != EFFECT_NONE)
        decided = term_choice(translator, right, decided, decided);
    return is_or ? term_choice(translator, left, decided, right)
                 : term_choice(translator, left, right, decided);
}

static const Term *division(Translator *translator, const CheckedExpr *expr, Operation operation,
                            const Term *left, const Term *right)
{
    return with_operand(term_operation(translator, expr, operation, TYPE_INTEGER, EFFECT_FAULT, left), right);
}

/* ALGOL has no operator for the remainder, so programs write a - a ÷ b × b, or a - b × (a ÷ b). Returns that
 * b, or NULL. */
static const Term *divisor_of_remainder(const Term *dividend, const Term *product)
{
    for (size_t side = 0; term_is(product, do_integer_multiply) && side < 2; side++) {
        const Term *quotient = product->operands[side], *divisor = product->operands[!side];

        if (term_is(quotient, do_integer_quotient) && terms_are_equal(quotient->operands[0], dividend) &&
            terms_are_equal(quotient->operands[1], divisor))
            return divisor;
    }
    return NULL;
}

static const Term *arithmetic(Translator *translator, const CheckedExpr *expr, Operation on_integers,
                              Operation on_reals, const Term *left, const Term *right)
{
    bool divides = on_reals == do_real_divide;

    if (left->type != TYPE_REAL) {
        const Term *divisor = on_integers == do_integer_subtract ? divisor_of_remainder(left, right) : NULL;

        if (divisor)
            return division(translator, expr, do_written_remainder, left, divisor);
        return with_operand(term_operation(translator, expr, on_integers, left->type, EFFECT_FAULT, left),
                            right);
    }
    /* An infinite divisor would give 0, so it keeps its check. */
    if (expr->datatype && term_is_pure(left) && term_is_pure(right)) {
        left = without_real_check(translator, left);
        right = divides ? term_unmarked(translator, right) : without_real_check(translator, right);
    }

    const Term *term = with_operand(
        term_operation(translator, expr, on_reals, TYPE_REAL, divides ? EFFECT_FAULT : EFFECT_NONE, left),
        right);
    return expr->datatype ? lower_finite(translator, expr, term) : term;
}

/* The operand is pure. */
const Term *lower_square(Translator *translator, const CheckedExpr *expr, const Term *operand)
{
    bool is_real = operand->type == TYPE_REAL;
    Effect effect = is_real ? EFFECT_NONE : EFFECT_FAULT;

    if (!term_is_place(operand))
        return term_operation(translator, expr, is_real ? do_real_square : do_integer_square, operand->type,
                              effect, operand);
    return with_operand(term_operation(translator, expr, is_real ? do_real_multiply : do_integer_multiply,
                                       operand->type, effect, operand),
                        operand);
}

static const Term *power(Translator *translator, const CheckedExpr *expr, const Term *base,
                         const Term *exponent)
{
    Operation operation = exponent->type == TYPE_REAL ? do_real_power
                          : base->type == TYPE_REAL   ? do_real_power_whole
                                                      : do_integer_power;

    if (operation != do_real_power && exponent->is_constant && exponent->detail.literal.integer == 2 &&
        term_is_pure(base))
        return lower_square(translator, expr, base);
    return with_operand(term_operation(translator, expr, operation, base->type, EFFECT_ANY, base), exponent);
}

static const Term *on_bits(Translator *translator, const CheckedExpr *expr, Operation operation,
                           const Term *left, const Term *right)
{
    return with_operand(term_operation(translator, expr, operation, expr->type, EFFECT_NONE, left), right);
}

static const Term *lower_binary(Translator *translator, const CheckedExpr *expr)
{
    Operator op = expr->operation.op;
    const Term *left = lower(translator, expr->operation.left),
               *right = lower(translator, expr->operation.right);

    /* A call on the right may move the object on the left. */
    if (!left || !right ||
        ((left->type == TYPE_REFERENCE || left->type == TYPE_POINTER) && !term_is_pure(right) &&
         !left->is_constant))
        return NULL;
    /* Only the operands of unspecified formals may still differ in type. */
    if (right->type == TYPE_REAL)
        left = term_converted(translator, left, TYPE_REAL, &expr->point);
    if (left->type == TYPE_REAL && op != OP_POWER)
        right = term_converted(translator, right, TYPE_REAL, &expr->point);
    switch (op) {
    case OP_ADD: return arithmetic(translator, expr, do_integer_add, do_real_add, left, right);
    case OP_SUBTRACT: return arithmetic(translator, expr, do_integer_subtract, do_real_subtract, left, right);
    case OP_MULTIPLY: return arithmetic(translator, expr, do_integer_multiply, do_real_multiply, left, right);
    case OP_DIVIDE: return arithmetic(translator, expr, do_real_divide, do_real_divide, left, right);
    case OP_QUOTIENT: return division(translator, expr, do_integer_quotient, left, right);
    case OP_REMAINDER: return division(translator, expr, do_integer_remainder, left, right);
    case OP_MODULO: return division(translator, expr, do_integer_modulo, left, right);
    case OP_POWER: return power(translator, expr, left, right);
    case OP_LESS:
    case OP_NOT_GREATER:
    case OP_EQUAL:
    case OP_NOT_LESS:
    case OP_GREATER:
    case OP_NOT_EQUAL: return term_relation(translator, expr, op, left, right);
    case OP_IMPLIES: return term_relation(translator, expr, OP_NOT_GREATER, left, right);
    case OP_EQUIVALENT: return term_relation(translator, expr, OP_EQUAL, left, right);
    case OP_AND:
    case OP_OR: return connective(translator, expr, op == OP_OR, left, right);
    case OP_BIT_AND: return on_bits(translator, expr, do_integer_and, left, right);
    case OP_BIT_OR: return on_bits(translator, expr, do_integer_or, left, right);
    case OP_BIT_XOR: return on_bits(translator, expr, do_integer_xor, left, right);
    case OP_SHIFT_LEFT: return on_bits(translator, expr, do_integer_shift_left, left, right);
    case OP_SHIFT_RIGHT: return on_bits(translator, expr, do_integer_shift_right, left, right);
    case OP_NOT:
    case OP_PLUS:
    case OP_NEGATE: break; /* they have one operand */
    }
    return NULL;
}

static const Term *lower_unary(Translator *translator, const CheckedExpr *expr)
{
    const Term *operand = lower(translator, expr->operation.right);
    Operator op = expr->operation.op;

    if (!operand || op == OP_PLUS)
        return operand;
    if (op == OP_NOT)
        return term_choice(translator, operand, term_truth(translator, false), term_truth(translator, true));
    if (op != OP_NEGATE)
        return NULL;
    if (operand->type == TYPE_REAL)
        return term_operation(translator, expr, do_real_negate, TYPE_REAL, EFFECT_NONE, operand);
    return arithmetic(translator, expr, do_integer_subtract, do_real_subtract, term_integer(translator, 0),
                      operand);
}

/* The step is a constant or a variable. Each path evaluates the value and the limit once. */
static const Term *lower_until_test(Translator *translator, const CheckedExpr *expr)
{
    const Term *value = lower(translator, expr->within.value), *limit = lower(translator, expr->within.limit);
    const Term *step = lower(translator, expr->within.step), *yes = term_truth(translator, true);
    const Term *zero = term_constant(translator, step->type, (Cell){0});
    Type type = value->type == TYPE_REAL ? TYPE_REAL : limit->type;

    value = term_converted(translator, value, type, &expr->point);
    limit = term_converted(translator, limit, type, &expr->point);

    const Term *upward = term_relation(translator, expr, OP_NOT_GREATER, value, limit);
    const Term *downward = term_relation(translator, expr, OP_NOT_LESS, value, limit);
    return term_choice(translator, term_relation(translator, expr, OP_GREATER, step, zero), upward,
                       term_choice(translator, term_relation(translator, expr, OP_EQUAL, step, zero),
                                   term_choice(translator, upward, yes, yes), downward));
}

/* Types */

static Type known_operation_type(const Translator *translator, const CheckedExpr *expr)
{
    Type right = known_type(translator, expr->operation.right);
    Type left = expr->kind == CHECKED_BINARY ? known_type(translator, expr->operation.left) : right;

    if (expr->kind == CHECKED_CONVERT || expr->operation.op == OP_PLUS)
        return right;
    if (!type_is_arithmetic(left) || !type_is_arithmetic(right))
        return TYPE_ANY;
    /* Such a power is real if no integer can hold it. */
    if (left == TYPE_INTEGER && right == TYPE_INTEGER)
        return expr->kind == CHECKED_BINARY && expr->operation.op == OP_POWER ? TYPE_ANY : TYPE_INTEGER;
    return expr->operation.op == OP_QUOTIENT ? TYPE_ANY : TYPE_REAL;
}

/* The type of an unspecified formal, and of what is computed from it, follows from the version. */
Type known_type(const Translator *translator, const CheckedExpr *expr)
{
    CheckedExprKind kind = expr->kind;

    if (expr->type != TYPE_ANY)
        return expr->type;
    if (kind == CHECKED_CONVERT || kind == CHECKED_UNARY || kind == CHECKED_BINARY)
        return known_operation_type(translator, expr);
    if (kind == CHECKED_CONDITIONAL) {
        Type then = known_type(translator, expr->conditional.then);

        return then == known_type(translator, expr->conditional.otherwise) ? then : TYPE_ANY;
    }
    if (kind != CHECKED_VARIABLE && kind != CHECKED_ELEMENT && kind != CHECKED_CALL)
        return TYPE_ANY;

    const Knowledge *known = formal_knowledge(translator->addressing.version, expr->named.use.symbol);
    Kind needed = kind == CHECKED_VARIABLE  ? KIND_SIMPLE
                  : kind == CHECKED_ELEMENT ? KIND_ARRAY
                                            : KIND_PROCEDURE;
    return known->kind == needed && type_is_simple(known->type) && known->type != TYPE_REFERENCE ? known->type
                                                                                                 : TYPE_ANY;
}

/* Whether the operands have types that suit the expression. The checker has not proved that for TYPE_ANY. */
static bool has_served_operands(const Translator *translator, const CheckedExpr *expr)
{
    const CheckedExpr *operand;

    for (size_t i = 0; (operand = expr_operand(expr, i)); i++) {
        Type type = known_type(translator, operand);

        if (!type_is_simple(type) && type != TYPE_AGGREGATE)
            return false;
        if (operand->type == TYPE_ANY &&
            !(expr->kind == CHECKED_CONVERT ? type_converts(type, expr->type) : type_is_arithmetic(type)))
            return false;
    }
    return true;
}

/* Any expression */

static const Term *lower_constant(Translator *translator, const CheckedExpr *expr)
{
    Cell value = {.integer = expr->integer};

    if (expr->type == TYPE_REAL)
        value.real = expr->real;
    if (expr->type == TYPE_AGGREGATE)
        value.integer = address_value((const Cell *)expr->cells);
    return term_constant(translator, expr->type, value);
}

static const Term *lower_call(Translator *translator, const CheckedExpr *call, Type type)
{
    if (call->named.use.symbol->builtin)
        return lower_builtin(translator, call);

    const Term *inlined = lower_inline(translator, call);
    return inlined ? inlined : term_opaque(translator, TERM_CALL, type, call);
}

static const Term *lower_data(Translator *translator, const CheckedExpr *expr)
{
    const Term *variable = lower_place(translator, expr, false);

    if (expr->type == TYPE_AGGREGATE)
        variable = term_address(translator, variable);
    /* To read a number through another arm changes the arm. */
    return expr->datatype->is_numeric && lies_in_arm(expr) ? term_impure(translator, TERM_REGION, variable)
                                                           : variable;
}

static const Term *lower_conditional(Translator *translator, const CheckedExpr *expr)
{
    const Term *condition = lower(translator, expr->conditional.condition);
    const Term *then = lower(translator, expr->conditional.then);

    return term_choice(translator, condition, then, lower(translator, expr->conditional.otherwise));
}

/* NULL leaves the expression to the plain tree. */
static const Term *lower_served(Translator *translator, const CheckedExpr *expr, Type type)
{
    if (expr->kind != CHECKED_CALL && expr->type != TYPE_ANY && !has_served_operands(translator, expr))
        return NULL;
    switch (expr->kind) {
    case CHECKED_CONSTANT: return lower_constant(translator, expr);
    case CHECKED_VARIABLE:
        return expr->datatype ? lower_data(translator, expr) : lower_variable(translator, expr, type);
    case CHECKED_ELEMENT: return lower_element(translator, expr, type);
    case CHECKED_FIELD:
    case CHECKED_INDEX:
    case CHECKED_DEREFERENCE: return lower_data(translator, expr);
    case CHECKED_CALL: return lower_call(translator, expr, type);
    case CHECKED_PRIMITIVE: return lower_primitive(translator, expr);
    case CHECKED_CLASS_TEST:
        return expr->test.kind == TEST_OBJECT ? lower_object(translator, expr, expr->test.object) : NULL;
    case CHECKED_CONVERT:
        if (type == TYPE_REFERENCE)
            return NULL;
        return term_converted(translator, lower(translator, expr->operation.right), type, &expr->point);
    case CHECKED_RANGE_CHECK:
    case CHECKED_WRAP: return lower_ordinal_conversion(translator, expr);
    case CHECKED_UNARY: return lower_unary(translator, expr);
    case CHECKED_BINARY: return lower_binary(translator, expr);
    case CHECKED_UNTIL_TEST: return lower_until_test(translator, expr);
    case CHECKED_CONDITIONAL: return lower_conditional(translator, expr);
    case CHECKED_ERROR:
    case CHECKED_STRING:
    case CHECKED_LABEL:
    case CHECKED_SWITCH:
    case CHECKED_WHOLE_NAME:
    case CHECKED_NEW:
    case CHECKED_ADDRESS:
    case CHECKED_SEQUENCE:
    case CHECKED_PROCEDURE_VALUE:
    case CHECKED_INDIRECT_CALL: break;
    }
    return NULL;
}

const Term *lower(Translator *translator, const CheckedExpr *expr)
{
    Type type = known_type(translator, expr);
    size_t terms_used = translator->terms_used;

    if (translator->bytes)
        return lower_in_bytes(translator, expr);
    if (translator->addressing.use && translator->inline_room-- <= 0)
        return NULL;

    const Term *term = lower_served(translator, expr, type);
    if (!term) {
        translator->terms_used = terms_used;
        return term_opaque(translator, TERM_PLAIN, type, expr);
    }
    if (term_is_pure(term) && term->height > HIGHEST_PURE_TERM)
        return term_impure(translator, TERM_REGION, term);
    if (!term->is_variable || expr_is_variable(expr))
        return term;

    Term *value = term_copy(translator, term);
    value->is_variable = false;
    return value;
}
