/* Calls, and the code for each actual parameter. */
#include "eval/builder.h"
#include "eval/calls.h"
#include "eval/operators.h"
#include "eval/thunks.h"

static Actual *new_actual(Builder *builder, const Argument *argument, Kind kind, Type type)
{
    Actual *actual = actual_new(&builder->pool, kind, type, &argument->point);
    CheckedExprKind expr = argument->expr->kind;

    actual->argument = argument;
    if (expr == CHECKED_VARIABLE || expr == CHECKED_WHOLE_NAME || expr == CHECKED_LABEL)
        actual->symbol = argument->expr->named.use.symbol;
    return actual;
}

/* A formal that is only passed on needs no new thunk: its own cells will do. */
static bool is_passed_on(const CheckedExpr *expr, Type type)
{
    const NameUse *use = &expr->named.use;

    return (expr->kind == CHECKED_VARIABLE || expr->kind == CHECKED_LABEL) && use_is_static(*use) &&
           expr->type == type && (use->symbol->kind == KIND_LABEL || symbol_holds_closure(use->symbol));
}

static void build_expression_actual(Builder *builder, Actual *actual, const CheckedExpr *expr,
                                    FormalSpec wanted)
{
    bool is_thunk = wanted.mode == MODE_NAME || wanted.mode == MODE_MACRO || wanted.mode == MODE_NEED;
    Access access = expr->kind == CHECKED_VARIABLE || expr->kind == CHECKED_ELEMENT
                        ? build_access(builder, expr, true, true)
                        : (Access){build_expr(builder, expr), NULL};

    if (wanted.kind == KIND_SIMPLE && wanted.type != TYPE_ANY)
        access.value = node_convert(&builder->pool, &expr->point, wanted.type, access.value);
    if (is_thunk && expr->kind != CHECKED_VARIABLE)
        access.value = count_if_limited(builder, access.value);
    actual->type = access.value->type;
    actual_set(actual, access);
    if (is_passed_on(expr, actual->type))
        actual->pass = build_closure(builder, &expr->point, expr->named.use);
}

/* Under dynamic scope a procedure is passed with the passer's environment, to be looked up from there. */
static Node *defer_procedure(Builder *builder, const Argument *argument, Node *closure)
{
    Actual *deferred = new_actual(builder, argument, KIND_PROCEDURE, argument->expr->type);

    deferred->looks_up = closure;
    return node_wrap(&builder->pool, &argument->point, closure, deferred);
}

/* An unspecified formal, passed on as a macro, can be captured if it stands for an expression. */
static Node *expose_to_capture(Builder *builder, const Argument *argument, Node *closure)
{
    CheckedExpr *variable = NEW(builder->pool.arena, CheckedExpr);
    Actual *thunk = new_actual(builder, argument, KIND_SIMPLE, TYPE_ANY);

    *variable = *argument->expr;
    variable->kind = CHECKED_VARIABLE;
    actual_set(thunk, build_access(builder, variable, true, true));
    return node_wrap(&builder->pool, &argument->point, closure, thunk);
}

static void build_whole_actual(Builder *builder, Actual *actual, const Argument *argument)
{
    const CheckedExpr *expr = argument->expr;
    NameUse use = expr->named.use;
    bool is_open = use.symbol->kind == KIND_UNSPECIFIED || argument->kind == KIND_UNSPECIFIED;

    actual->pass = build_closure(builder, &expr->point, use);
    if (expr->point.scope->procedure->has_dynamic_scope && (is_open || argument->kind == KIND_PROCEDURE))
        actual->pass = defer_procedure(builder, argument, actual->pass);
    if (is_open && argument->is_macro)
        actual->pass = expose_to_capture(builder, argument, actual->pass);
    if (!use_is_static(use))
        actual->kind = KIND_UNSPECIFIED;
}

static const Actual *build_actual(Builder *builder, const Argument *argument, FormalSpec wanted)
{
    const CheckedExpr *expr = argument->expr;
    Actual *actual = new_actual(builder, argument, argument->kind, expr->type);

    if (expr->kind == CHECKED_STRING)
        actual->string = expr->string;
    else if (expr->kind == CHECKED_WHOLE_NAME)
        build_whole_actual(builder, actual, argument);
    else
        build_expression_actual(builder, actual, expr, wanted);
    return actual;
}

Node *build_call(Builder *builder, const CheckedExpr *expr, Type type)
{
    const Symbol *callee = expr->named.use.symbol;
    CallSite *call = NEW(builder->pool.arena, CallSite);

    if (use_is_static(expr->named.use)) {
        call->routine = callee->procedure ? callee->procedure->routine : NULL;
        call->builtin = callee->builtin;
    }
    call->count = expr->named.argument_count;
    call->actuals = NEW_ARRAY(builder->pool.arena, const Actual *, call->count);
    for (size_t i = 0; i < call->count; i++) {
        FormalSpec wanted = {KIND_UNSPECIFIED, TYPE_ANY, MODE_NAME};

        if (call->routine)
            wanted = formal_spec(callee->procedure->formals.items[i]);
        else if (call->builtin)
            wanted = builtin_spec(call->builtin, i, call->count);
        call->actuals[i] = build_actual(builder, &expr->named.arguments[i], wanted);
        if (call->actuals[i]->kind == KIND_UNSPECIFIED && wanted.kind != KIND_UNSPECIFIED)
            call->has_open_actuals = true;
    }
    return node_call(&builder->pool, &expr->point, callee, type,
                     build_closure(builder, &expr->point, expr->named.use), call);
}
