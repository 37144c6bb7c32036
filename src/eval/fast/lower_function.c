/* The standard functions that have operations of their own become terms; see Intrinsic. */
#include "eval/fast/translator.h"
#include "eval/places.h"
#include "eval/primitive.h"
#include "machine/sets.h"

/* The operand has the type that the function takes. */
static const Term *function_of_number(Translator *translator, const CheckedExpr *call, Intrinsic function,
                                      const Term *operand)
{
    static const struct {
        Operation operation;
        Effect effect;
    } forms[] = {
        [INTRINSIC_ABS] = {do_real_abs, EFFECT_NONE},    [INTRINSIC_IABS] = {do_integer_abs, EFFECT_FAULT},
        [INTRINSIC_SIGN] = {do_real_sign, EFFECT_NONE},  [INTRINSIC_ENTIER] = {do_real_floor, EFFECT_FAULT},
        [INTRINSIC_SQRT] = {do_real_sqrt, EFFECT_FAULT}, [INTRINSIC_SIN] = {do_real_sin, EFFECT_NONE},
        [INTRINSIC_COS] = {do_real_cos, EFFECT_NONE},    [INTRINSIC_ARCTAN] = {do_real_arctan, EFFECT_NONE},
        [INTRINSIC_LN] = {do_real_ln, EFFECT_FAULT},     [INTRINSIC_EXP] = {do_real_exp, EFFECT_FAULT}};
    Term *term = term_operation(translator, call, forms[function].operation, call->type,
                                forms[function].effect, operand);

    /* These take long, so they count as large, and are not computed twice. */
    if (term && function >= INTRINSIC_SQRT)
        term->size += LARGEST_COPY / 3;
    return term;
}

const Term *lower_builtin(Translator *translator, const CheckedExpr *call)
{
    const Builtin *builtin = call->named.use.symbol->builtin;
    const CheckedExpr *actual =
        builtin->intrinsic ? actual_as_value(translator, &call->named.arguments[0]) : NULL;

    if (!actual || !type_is_arithmetic(known_type(translator, actual)))
        return NULL;

    FormalSpec spec = builtin_spec(builtin, 0, 1);
    const Term *operand = lower(translator, actual);
    if (call->named.arguments[0].expr == actual)
        operand = lower_counted(translator, operand, actual, spec.mode);
    if (spec.type != TYPE_ANY)
        operand = term_converted(translator, operand, spec.type, &actual->point);
    if (!operand || (builtin->intrinsic == INTRINSIC_ENTIER && operand->type == TYPE_INTEGER))
        return operand;
    return function_of_number(translator, call, builtin->intrinsic, operand);
}

/* Primitives. Only the plain tree knows their faults, so their operands must be pure. */

static const Term *pure_operand(Translator *translator, const CheckedExpr *call, size_t index)
{
    const Term *term = lower(translator, call->primitive.operands.items[index]);

    return term && term_is_pure(term) ? term : NULL;
}

static const Term *lower_number_function(Translator *translator, const CheckedExpr *call, Intrinsic function)
{
    const Term *operand = pure_operand(translator, call, 0);
    bool is_real = call->type == TYPE_REAL;

    if (!operand)
        return NULL;
    /* The others give a finite result for some infinite operand. */
    if (is_real && function != INTRINSIC_EXP && function != INTRINSIC_ARCTAN)
        operand = without_real_check(translator, operand);

    const Term *term = function == INTRINSIC_SQUARE ? lower_square(translator, call, operand)
                                                    : function_of_number(translator, call, function, operand);
    return is_real ? lower_finite(translator, call, term) : term;
}

static const Term *lower_length(Translator *translator, const CheckedExpr *call)
{
    const DataType *type = call->primitive.operands.items[0]->datatype;

    if (type->kind != DATA_STRING && type->kind != DATA_DYNAMIC_ARRAY && type->kind != DATA_OPEN_ARRAY)
        return NULL;

    Term *term = term_operation(translator, call, do_length, TYPE_INTEGER, EFFECT_NONE,
                                pure_operand(translator, call, 0));
    if (term)
        term->detail.datatype = type;
    return term;
}

/* The members that the operands list from `first` on; NULL unless a constant set can hold them. */
static const Term *constant_set(Translator *translator, CheckedExprList operands, size_t first)
{
    Cell *set = NEW_ARRAY(translator->arena, Cell, SET_CELLS);

    for (size_t i = first; i < operands.count; i += 2) {
        if (operands.items[i]->kind != CHECKED_CONSTANT || operands.items[i + 1]->kind != CHECKED_CONSTANT)
            return NULL;

        int64_t low = operands.items[i]->integer, high = operands.items[i + 1]->integer;
        high = high == ONE_MEMBER ? low : high;
        if (low < 0 || high >= SET_MEMBERS)
            return NULL;
        for (int64_t member = low; member <= high; member++)
            set_add_member(set, member);
    }
    return term_integer(translator, address_value(set));
}

static const Term *membership(Translator *translator, const CheckedExpr *call, const Term *set)
{
    return with_operand(term_operation(translator, call, do_has_member, TYPE_BOOLEAN, EFFECT_NONE, set),
                        pure_operand(translator, call, 0));
}

const Term *lower_primitive(Translator *translator, const CheckedExpr *call)
{
    Intrinsic function = call->primitive.function->intrinsic;

    if (function == INTRINSIC_LENGTH || call->primitive.function == &primitive_length)
        return lower_length(translator, call);
    if (function == INTRINSIC_IN)
        return membership(translator, call, pure_operand(translator, call, 1));
    if (function == INTRINSIC_AMONG)
        return membership(translator, call, constant_set(translator, call->primitive.operands, 1));
    return function && function <= INTRINSIC_SQUARE ? lower_number_function(translator, call, function)
                                                    : NULL;
}

/* NULL unless the expression is a call of this function. */
static CheckedExpr *const *operands_of(const CheckedExpr *expr, Intrinsic function)
{
    return expr->kind == CHECKED_PRIMITIVE && expr->primitive.function->intrinsic == function
               ? expr->primitive.operands.items
               : NULL;
}

static bool is_one_member(const CheckedExpr *set)
{
    CheckedExpr *const *members = operands_of(set, INTRINSIC_SET_OF);

    return members && set->primitive.operands.count == 2 && members[1]->kind == CHECKED_CONSTANT &&
           members[1]->integer == ONE_MEMBER;
}

static const int64_t *forbidden_members(Translator *translator, const DataType *type)
{
    int64_t *forbidden = NEW_ARRAY(translator->arena, int64_t, SET_CELLS);

    for (size_t i = 0; i < SET_CELLS; i++)
        forbidden[i] = set_forbidden_members(type, i);
    return forbidden;
}

/* The variable that the assignment changes, if the operand is that same variable; otherwise NULL. */
static const Term *changed_variable(Translator *translator, const CheckedStmt *assignment,
                                    const CheckedExpr *operand)
{
    const CheckedExpr *target = assignment->assign.targets.items[0];
    const Term *read = lower_place(translator, operand, false),
               *variable = lower_place(translator, target, true);

    return read && variable && terms_are_equal(read, variable) && operand->datatype == target->datatype &&
                   !lies_in_arm(target)
               ? read
               : NULL;
}

/* Such an assignment changes one bit, and needs neither a set for [x] nor one for the sum. */
static const Term *lower_member_change(Translator *translator, const CheckedStmt *assignment)
{
    const CheckedExpr *value = assignment->assign.value;
    CheckedExpr *const *narrowed = operands_of(value, INTRINSIC_NARROW_SET);
    CheckedExpr *const *operands = operands_of(narrowed ? narrowed[0] : value, INTRINSIC_SET_OPERATION);

    if (!operands || !is_one_member(operands[1]) ||
        (operands[2]->integer != OP_ADD && (operands[2]->integer != OP_SUBTRACT || narrowed)))
        return NULL;

    Term *change = term_operation(
        translator, NULL, operands[2]->integer == OP_ADD ? do_add_member : do_remove_member, TYPE_AGGREGATE,
        EFFECT_FAULT, term_address(translator, changed_variable(translator, assignment, operands[0])));
    if (change && narrowed)
        change->detail.forbidden = forbidden_members(translator, value->datatype);
    return with_operand(change, pure_operand(translator, operands[1], 0));
}

const Term *lower_change(Translator *translator, const CheckedStmt *assignment)
{
    const CheckedExpr *value = assignment->assign.value;
    CheckedExpr *const *parts = operands_of(value, INTRINSIC_CONCATENATE);

    if (!parts)
        return lower_member_change(translator, assignment);
    if (value->primitive.operands.count != 2 || value->datatype->kind != DATA_STRING ||
        parts[0]->datatype->kind != DATA_STRING || parts[1]->datatype->kind != DATA_CHARACTER)
        return NULL;

    Term *change =
        term_operation(translator, NULL, do_append, TYPE_AGGREGATE, EFFECT_NONE,
                       term_address(translator, changed_variable(translator, assignment, parts[0])));
    if (change)
        change->detail.datatype = parts[0]->datatype;
    return with_operand(change, pure_operand(translator, value, 1));
}
