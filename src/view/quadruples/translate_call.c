/* A call first evaluates its actuals from left to right. Then come one par for each actual, and the call.
 *
 * The run fills each formal as soon as it has the value. That makes a difference if an actual makes a call,
 * because the new record must go above the filled formals. So a listing that shows the instructions follows
 * the run: in such a call, each par stands directly after the code of its actual. */
#include "program/layout.h"
#include "program/signature.h"
#include "program/steps.h"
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

Operand translate_actual(Emitter *emitter, const Argument *actual, FormalSpec wanted, bool later_may_call)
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

/* TOP has moved for a call of `callee`, and the quadruples from `first` on evaluate one of its actuals. */
static void keep_top_from(Emitter *emitter, size_t first, const Procedure *callee, size_t index)
{
    Quadruple *quadruples = emitter->section->quadruples.items;
    SequenceStep step = sequences_for(callee->scheme, callee).call.items[0];
    bool has_room = index == 0 && step.kind == STEP_PUSH && step.part == PART_RESULT;

    if (has_room)
        quadruples[first].result_cells += symbol_cells(callee->result);
    for (size_t i = first; (index > 0 || has_room) && i < emitter->section->quadruples.count; i++)
        quadruples[i].keeps_top |= i > first || index > 0;
}

/* One actual, between its evaluation and its par. */
typedef struct {
    FormalSpec wanted;
    bool calls;
    Operand operand, early_value;
} PassedActual;

static Quadruple *emit_par(Emitter *emitter, const CheckedExpr *call, const PassedActual *actual,
                           size_t index)
{
    const Symbol *callee = call->named.use.symbol;
    Quadruple *par = emit(emitter, actual->early_value.kind ? QUAD_PAR_WITH_VALUE : QUAD_PAR, actual->operand,
                          actual->early_value, NO_OPERAND);

    par->call = call;
    par->callee = callee ? callee->procedure : NULL;
    par->index = index;
    par->mode = actual->wanted.mode;
    par->is_general = is_general_call(callee);
    return par;
}

static void translate_actuals(Emitter *emitter, const CheckedExpr *call)
{
    const Symbol *callee = call->named.use.symbol;
    size_t count = call->named.argument_count, last_call = 0;
    bool is_general = is_general_call(callee), some_calls = false;
    bool has_side_effects = callee && callee->builtin && has_actual_that_may_call(call);
    PassedActual *actuals = NEW_ARRAY(emitter->arena, PassedActual, count + 1);

    for (size_t i = 0; i < count; i++) {
        actuals[i].wanted = wanted_spec(call, i, is_general, has_side_effects);
        actuals[i].calls =
            actuals[i].wanted.mode != MODE_NAME && expr_may_call(call->named.arguments[i].expr);
        some_calls = some_calls || actuals[i].calls;
        last_call = actuals[i].calls ? i : last_call;
    }

    bool follows_run = emitter->listing->follows_run && some_calls && !is_general && callee &&
                       callee->procedure && scheme_storage(callee->procedure->scheme)->is_stack;
    for (size_t i = 0; i < count; i++) {
        PassedActual *actual = &actuals[i];
        size_t first = emitter->section->quadruples.count;

        actual->operand = translate_actual(emitter, &call->named.arguments[i], actual->wanted, i < last_call);
        if (actual->wanted.mode == MODE_VALUE_RESULT && i < last_call)
            actual->early_value = take_value_early(emitter, actual->operand, actual->wanted);
        if (follows_run) {
            Quadruple *par = emit_par(emitter, call, actual, i);

            par->actual_calls = actual->calls;
            par->next_actual_calls = actuals[i + 1].calls;
            if (actual->calls)
                keep_top_from(emitter, first, callee->procedure, i);
        }
    }
    for (size_t i = 0; !follows_run && i < count; i++)
        emit_par(emitter, call, &actuals[i], i);
}

Operand translate_call(Emitter *emitter, const CheckedExpr *call, bool wants_value)
{
    const Symbol *callee = call->named.use.symbol;
    Operand called =
        callee ? name_operand(emitter, callee) : translate_value(emitter, call->named.use.object);

    translate_actuals(emitter, call);

    Operand result = wants_value ? new_temporary(emitter) : NO_OPERAND;
    Quadruple *quadruple = emit(emitter, wants_value ? QUAD_CALL_FUNCTION : QUAD_CALL, called,
                                integer_operand((int64_t)call->named.argument_count), result);
    quadruple->type = wants_value ? call->type : TYPE_NONE;
    quadruple->call = call;
    quadruple->callee = callee ? callee->procedure : NULL;
    quadruple->is_general = is_general_call(callee);
    return result;
}
