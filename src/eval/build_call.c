/* Calls, and the code for each actual parameter. */
#include "eval/builder.h"
#include "eval/calls.h"
#include "eval/operators.h"
#include "eval/thunks.h"

static Actual *new_actual(Builder *builder, const Argument *argument, Kind kind, Type type)
{
    Actual *actual = actual_new(&builder->pool, kind, type, &argument->site);
    TermKind term = argument->term->kind;

    actual->argument = argument;
    if (term == TERM_VARIABLE || term == TERM_WHOLE || term == TERM_LABEL)
        actual->symbol = argument->term->named.use.symbol;
    return actual;
}

/* A formal that is only passed on needs no new thunk: its own cells will do. */
static bool is_passed_on(const Term *term, Type type)
{
    const Use *use = &term->named.use;

    return (term->kind == TERM_VARIABLE || term->kind == TERM_LABEL) && use_is_static(*use) &&
           term->type == type && (use->symbol->kind == KIND_LABEL || symbol_holds_closure(use->symbol));
}

static void build_expression_actual(Builder *builder, Actual *actual, const Term *term, Wanted wanted)
{
    bool is_thunk = wanted.mode == MODE_NAME || wanted.mode == MODE_MACRO || wanted.mode == MODE_NEED;
    Access access = term->kind == TERM_VARIABLE || term->kind == TERM_ELEMENT
                        ? build_access(builder, term, true, true)
                        : (Access){build_term(builder, term), NULL};

    if (wanted.kind == KIND_SIMPLE && wanted.type != TYPE_ANY)
        access.value = node_convert(&builder->pool, &term->site, wanted.type, access.value);
    if (is_thunk && term->kind != TERM_VARIABLE)
        access.value = count_if_limited(builder, access.value);
    actual->type = access.value->type;
    actual_set(actual, access);
    if (is_passed_on(term, actual->type))
        actual->pass = build_closure(builder, &term->site, term->named.use);
}

/* Under dynamic scope a procedure is passed with the passer's environment, to be looked up from there. */
static Node *defer_procedure(Builder *builder, const Argument *argument, Node *closure)
{
    Actual *deferred = new_actual(builder, argument, KIND_PROCEDURE, argument->term->type);

    deferred->denotes = closure;
    return node_wrap(&builder->pool, &argument->site, closure, deferred);
}

/* An unspecified formal, passed on as a macro, can be captured if it stands for an expression. */
static Node *expose_to_capture(Builder *builder, const Argument *argument, Node *closure)
{
    Term *variable = NEW(builder->pool.arena, Term);
    Actual *thunk = new_actual(builder, argument, KIND_SIMPLE, TYPE_ANY);

    *variable = *argument->term;
    variable->kind = TERM_VARIABLE;
    actual_set(thunk, build_access(builder, variable, true, true));
    return node_wrap(&builder->pool, &argument->site, closure, thunk);
}

static void build_whole_actual(Builder *builder, Actual *actual, const Argument *argument)
{
    const Term *term = argument->term;
    Use use = term->named.use;
    bool is_open = use.symbol->kind == KIND_UNSPECIFIED || argument->kind == KIND_UNSPECIFIED;

    actual->pass = build_closure(builder, &term->site, use);
    if (term->site.scope->procedure->has_dynamic_scope && (is_open || argument->kind == KIND_PROCEDURE))
        actual->pass = defer_procedure(builder, argument, actual->pass);
    if (is_open && argument->is_macro)
        actual->pass = expose_to_capture(builder, argument, actual->pass);
    if (!use_is_static(use))
        actual->kind = KIND_UNSPECIFIED;
}

static const Actual *build_actual(Builder *builder, const Argument *argument, Wanted wanted)
{
    const Term *term = argument->term;
    Actual *actual = new_actual(builder, argument, argument->kind, term->type);

    if (term->kind == TERM_STRING)
        actual->string = term->string;
    else if (term->kind == TERM_WHOLE)
        build_whole_actual(builder, actual, argument);
    else
        build_expression_actual(builder, actual, term, wanted);
    return actual;
}

Node *build_call(Builder *builder, const Term *term, Type type)
{
    const Symbol *callee = term->named.use.symbol;
    CallSite *call = NEW(builder->pool.arena, CallSite);

    if (use_is_static(term->named.use)) {
        call->routine = callee->procedure ? callee->procedure->routine : NULL;
        call->builtin = callee->builtin;
    }
    call->count = term->named.argument_count;
    call->actuals = NEW_ARRAY(builder->pool.arena, const Actual *, call->count);
    for (size_t i = 0; i < call->count; i++) {
        Wanted wanted = {KIND_UNSPECIFIED, TYPE_ANY, MODE_NAME};

        if (call->routine)
            wanted = formal_wants(callee->procedure->formals.items[i]);
        else if (call->builtin)
            wanted = builtin_wants(call->builtin, i, call->count);
        call->actuals[i] = build_actual(builder, &term->named.arguments[i], wanted);
        if (call->actuals[i]->kind == KIND_UNSPECIFIED && wanted.kind != KIND_UNSPECIFIED)
            call->has_open_actuals = true;
    }
    return node_call(&builder->pool, &term->site, callee, type,
                     build_closure(builder, &term->site, term->named.use), call);
}
