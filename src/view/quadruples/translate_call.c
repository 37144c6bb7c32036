/* A call first evaluates its actuals from left to right. Then come one par for each actual, and the call. */
#include "program/signature.h"
#include "view/quadruples/emitter.h"

/* A general call passes every actual by name, because the caller cannot know what the formals need.
 * That is so for a formal procedure, and for a formal that has a mode but no specification. */
static bool is_general_call(const Symbol *callee)
{
    if (!callee || !callee->procedure)
        return !callee || !callee->builtin;
    for (size_t i = 0; i < callee->procedure->formals.count; i++) {
        const Symbol *formal = callee->procedure->formals.items[i];

        if (formal->kind == KIND_UNSPECIFIED && formal->mode != MODE_NAME)
            return true;
    }
    return false;
}

static bool has_actual_that_may_call(const CheckedExpr *call)
{
    for (size_t i = 0; i < call->named.argument_count; i++) {
        if (expr_may_call(call->named.arguments[i].expr))
            return true;
    }
    return false;
}

/* A standard procedure can read or write before it takes its next actual. The order matters only if an
 * actual has a side effect, and only then are thunks needed. */
static FormalSpec standard_spec(const CheckedExpr *call, size_t index, bool has_side_effects)
{
    const Builtin *builtin = call->named.use.symbol->builtin;
    size_t count = call->named.argument_count;
    FormalSpec spec = builtin_spec(builtin, index, count);
    const Argument *actual = &call->named.arguments[index];

    if (spec.kind == KIND_UNSPECIFIED) {
        bool is_evaluated = actual->kind == KIND_SIMPLE && (count == 1 || !has_side_effects);

        return is_evaluated ? (FormalSpec){KIND_SIMPLE, TYPE_ANY, MODE_VALUE, NULL}
                            : (FormalSpec){KIND_UNSPECIFIED, TYPE_ANY, MODE_NAME, NULL};
    }

    char letter = builtin->parameters[index + (count < builtin_parameter_count(builtin))];
    if (letter == 'n')
        spec.mode = MODE_VALUE;
    else if (letter == 'v' && !has_side_effects)
        spec.mode = MODE_REFERENCE;
    return spec;
}

static FormalSpec wanted_spec(const CheckedExpr *call, size_t index, bool is_general, bool has_side_effects)
{
    const Symbol *callee = call->named.use.symbol;

    if (is_general || !callee)
        return (FormalSpec){KIND_UNSPECIFIED, TYPE_ANY, MODE_NAME, NULL};
    return callee->builtin ? standard_spec(call, index, has_side_effects)
                           : formal_spec(callee->procedure->formals.items[index]);
}

static Operand pass_by_name(Emitter *emitter, const Argument *actual, FormalSpec wanted)
{
    const CheckedExpr *expr = actual->expr;
    Type type = wanted.kind == KIND_SIMPLE && wanted.type != TYPE_ANY ? wanted.type : expr->type;

    if (expr->kind == CHECKED_WHOLE_NAME || expr->kind == CHECKED_STRING)
        return translate_value(emitter, expr);
    /* A label needs no thunk. A formal called by name passes on the thunk that it received. */
    if (expr->kind == CHECKED_LABEL ||
        (expr->kind == CHECKED_VARIABLE && is_name_formal(expr->named.use.symbol) && expr->type == type))
        return name_operand(emitter, expr->named.use.symbol);
    return new_thunk(emitter, expr, type, actual);
}

/* An expression that is not a variable passes the address of a temporary. */
static Operand pass_by_reference(Emitter *emitter, const CheckedExpr *expr, Type type)
{
    if (is_variable(expr))
        return translate_address(emitter, expr);

    Operand value = translate_value_as(emitter, expr, type);
    if (value.kind != OPERAND_TEMPORARY)
        value = emit_value(emitter, QUAD_COPY, value, NO_OPERAND, type);
    return address_of(value);
}

static Operand translate_actual(Emitter *emitter, const Argument *actual, FormalSpec wanted,
                                bool later_may_call)
{
    if (wanted.mode == MODE_NAME)
        return pass_by_name(emitter, actual, wanted);
    if (wanted.kind == KIND_ARRAY || wanted.type == TYPE_AGGREGATE) {
        Operand array = translate_value(emitter, actual->expr);

        /* The callee copies the array, but a later actual could change the elements before that. */
        if (wanted.mode == MODE_VALUE && later_may_call)
            return emit_value(emitter, QUAD_COPY_ARRAY, array, NO_OPERAND, wanted.type);
        return array;
    }
    if (wanted.mode == MODE_REFERENCE || mode_copies_back(wanted.mode))
        return pass_by_reference(emitter, actual->expr, wanted.type);

    Operand value = translate_value_as(emitter, actual->expr, wanted.type);
    return later_may_call ? protect_from_calls(emitter, value) : value;
}

/* Value-result copies the value in at the actual's own turn. If a later actual can change it, it is taken
 * now. */
static Operand take_value_early(Emitter *emitter, Operand address, FormalSpec wanted)
{
    if (wanted.kind == KIND_ARRAY || wanted.type == TYPE_AGGREGATE)
        return emit_value(emitter, QUAD_COPY_ARRAY, address, NO_OPERAND, wanted.type);
    if (!address.is_address)
        return emit_value(emitter, QUAD_LOAD_INDIRECT, address, NO_OPERAND, wanted.type);
    address.is_address = false;
    return emit_value(emitter, QUAD_COPY, address, NO_OPERAND, wanted.type);
}

Operand translate_call(Emitter *emitter, const CheckedExpr *call, bool wants_value)
{
    const Symbol *callee = call->named.use.symbol;
    size_t count = call->named.argument_count, last_call = 0;
    bool is_general = is_general_call(callee);
    const Procedure *procedure = callee ? callee->procedure : NULL;
    Operand called =
        callee ? name_operand(emitter, callee) : translate_value(emitter, call->named.use.object);
    bool has_side_effects = callee && callee->builtin && has_actual_that_may_call(call);
    FormalSpec *wanted = NEW_ARRAY(emitter->arena, FormalSpec, count);
    Operand *actuals = NEW_ARRAY(emitter->arena, Operand, count),
            *values = NEW_ARRAY(emitter->arena, Operand, count);

    for (size_t i = 0; i < count; i++) {
        wanted[i] = wanted_spec(call, i, is_general, has_side_effects);
        if (i > 0 && wanted[i].mode != MODE_NAME && expr_may_call(call->named.arguments[i].expr))
            last_call = i;
    }
    for (size_t i = 0; i < count; i++) {
        actuals[i] = translate_actual(emitter, &call->named.arguments[i], wanted[i], i < last_call);
        if (wanted[i].mode == MODE_VALUE_RESULT && i < last_call)
            values[i] = take_value_early(emitter, actuals[i], wanted[i]);
    }
    for (size_t i = 0; i < count; i++) {
        Quadruple *par =
            emit(emitter, values[i].kind ? QUAD_PAR_WITH_VALUE : QUAD_PAR, actuals[i], values[i], NO_OPERAND);

        par->call = call;
        par->callee = procedure;
        par->index = i;
        par->mode = wanted[i].mode;
        par->is_general = is_general;
    }

    Operand result = wants_value ? new_temporary(emitter) : NO_OPERAND;
    Quadruple *quadruple = emit(emitter, wants_value ? QUAD_CALL_FUNCTION : QUAD_CALL, called,
                                integer_operand((int64_t)count), result);
    quadruple->type = wants_value ? call->type : TYPE_NONE;
    quadruple->call = call;
    quadruple->callee = procedure;
    quadruple->is_general = is_general;
    return result;
}
