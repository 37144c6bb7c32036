/* Calls, and the code for each actual parameter. */
#include "eval/builder.h"
#include "eval/calls.h"
#include "eval/data_nodes.h"
#include "eval/objects.h"
#include "eval/operators.h"
#include "eval/reach.h"
#include "eval/thunks.h"

/* The code of an actual, with no nodes yet. */
static ClosureNodes *new_actual(Builder *builder, const Argument *argument, Kind kind, Type type)
{
    ClosureNodes *actual = closure_nodes_new(&builder->maker, kind, type, &argument->point);
    CheckedExprKind expr = argument->expr->kind;

    actual->code.argument = argument;
    actual->code.datatype = argument->expr->datatype;
    if (expr == CHECKED_VARIABLE || expr == CHECKED_WHOLE_NAME || expr == CHECKED_LABEL)
        actual->code.symbol = argument->expr->named.use.symbol;
    return actual;
}

/* A formal that is only passed on needs no new thunk. The closure in its own cells is handed over. */
static bool is_passed_on(const CheckedExpr *expr, Type type)
{
    const NameUse *use = &expr->named.use;

    return (expr->kind == CHECKED_VARIABLE || expr->kind == CHECKED_LABEL) && use_is_static(*use) &&
           expr->type == type && (use->symbol->kind == KIND_LABEL || symbol_holds_closure(use->symbol));
}

static void build_expression_actual(Builder *builder, ClosureNodes *actual, const CheckedExpr *expr,
                                    FormalSpec spec)
{
    Access access = {0};

    if (expr->datatype || (expr->kind == CHECKED_CONVERT && expr->operation.right->datatype))
        access = build_data_access(builder, expr);
    else if (expr_is_variable(expr))
        access = build_access(builder, expr, true, true);
    else
        access.value = build_expr(builder, expr);
    access.value->may_call = expr_may_call(expr);
    if (spec.kind == KIND_SIMPLE && spec.type != TYPE_ANY && spec.type != access.value->type) {
        access.value = node_convert(&builder->maker, &expr->point, spec.type, access.value);
        access.contents = NULL;
    }
    if (mode_is_delayed(spec.mode) && expr->kind != CHECKED_VARIABLE)
        access.value = count_if_limited(builder, access.value);
    actual->code.type = access.value->type;
    set_access(actual, access);
    if (is_passed_on(expr, actual->code.type))
        actual->pass = build_closure(builder, &expr->point, expr->named.use);
}

/* Under dynamic scope a procedure is passed with the passer's environment, and is looked up from there. */
static Node *defer_procedure(Builder *builder, const Argument *argument, Node *closure)
{
    ClosureNodes *deferred = new_actual(builder, argument, KIND_PROCEDURE, argument->expr->type);

    deferred->looks_up = closure;
    return node_rewrap(&builder->maker, &argument->point, closure, &deferred->code);
}

/* An unspecified formal that is passed on as a macro can be captured, if it stands for an expression. */
static Node *expose_to_capture(Builder *builder, const Argument *argument, Node *closure)
{
    CheckedExpr *variable = NEW(builder->maker.arena, CheckedExpr);
    ClosureNodes *thunk = new_actual(builder, argument, KIND_SIMPLE, TYPE_ANY);

    *variable = *argument->expr;
    variable->kind = CHECKED_VARIABLE;
    set_access(thunk, build_access(builder, variable, true, true));
    return node_rewrap(&builder->maker, &argument->point, closure, &thunk->code);
}

static void build_whole_actual(Builder *builder, ClosureNodes *actual, const Argument *argument)
{
    const CheckedExpr *expr = argument->expr;
    NameUse use = expr->named.use;
    bool is_open = use.symbol->kind == KIND_UNSPECIFIED || argument->kind == KIND_UNSPECIFIED;

    actual->pass = build_closure(builder, &expr->point, use);
    if (use.object)
        return;
    if (expr->point.scope->procedure->has_dynamic_scope && (is_open || argument->kind == KIND_PROCEDURE))
        actual->pass = defer_procedure(builder, argument, actual->pass);
    if (is_open && argument->is_macro)
        actual->pass = expose_to_capture(builder, argument, actual->pass);
    if (!use_is_static(use))
        actual->code.kind = KIND_UNSPECIFIED;
}

const ClosureCode *build_actual(Builder *builder, const Argument *argument, FormalSpec spec)
{
    const CheckedExpr *expr = argument->expr;
    ClosureNodes *actual = new_actual(builder, argument, argument->kind, expr->type);

    if (expr->kind == CHECKED_STRING)
        actual->string = expr->string;
    else if (expr->kind == CHECKED_WHOLE_NAME)
        build_whole_actual(builder, actual, argument);
    else
        build_expression_actual(builder, actual, expr, spec);
    for (size_t i = 0; i < argument->integer_labels.count; i++)
        declared_nodes(builder, argument->integer_labels.items[i])->home->needs_landing = true;
    return &actual->code;
}

static Node *build_indirect_call(Builder *builder, const CheckedExpr *expr, Type type)
{
    NodeMaker *maker = &builder->maker;
    const CheckedExpr *callee = expr->named.use.object;
    CallSite *site = NEW(maker->arena, CallSite);

    site->count = expr->named.argument_count;
    site->actuals = NEW_ARRAY(maker->arena, const ClosureCode *, site->count);
    for (size_t i = 0; i < site->count; i++)
        site->actuals[i] =
            build_actual(builder, &expr->named.arguments[i],
                         (FormalSpec){.kind = KIND_UNSPECIFIED, .type = TYPE_ANY, .mode = MODE_NAME});
    return node_call(maker, &expr->point, NULL, type,
                     node_stored_closure(maker, callee, build_expr(builder, callee)), site);
}

static Node *build_named_call(Builder *builder, const CheckedExpr *expr, Type type)
{
    const Symbol *callee = expr->named.use.symbol;
    CallSite *site = NEW(builder->maker.arena, CallSite);
    /* The object of a virtual call gives the procedure. The closure of that procedure then passes it on. */
    bool is_virtual = callee->storage == STORAGE_VIRTUAL;
    const Argument *arguments = is_virtual ? expr->named.arguments + 1 : expr->named.arguments;
    NameUse use = expr->named.use;

    if (is_virtual) {
        use.object = expr->named.arguments[0].expr;
    } else if (use_is_static(use)) {
        site->routine = callee->procedure ? declared_nodes(builder, callee)->routine : NULL;
        site->builtin = callee->builtin;
    }
    site->count = expr->named.argument_count - is_virtual;
    site->actuals = NEW_ARRAY(builder->maker.arena, const ClosureCode *, site->count);
    for (size_t i = 0; i < site->count; i++) {
        FormalSpec spec = {KIND_UNSPECIFIED, TYPE_ANY, MODE_NAME, NULL};

        if (site->routine)
            spec = formal_spec(callee->procedure->formals.items[i]);
        else if (site->builtin)
            spec = builtin_spec(site->builtin, i, site->count);
        site->actuals[i] = build_actual(builder, &arguments[i], spec);
        if (site->actuals[i]->kind == KIND_UNSPECIFIED && spec.kind != KIND_UNSPECIFIED)
            site->has_unchecked_actuals = true;
    }

    Node *call = node_call(&builder->maker, &expr->point, callee, type,
                           build_closure(builder, &expr->point, use), site);
    bool may_give_any_class = type == TYPE_REFERENCE && !site->routine && !is_virtual;
    return may_give_any_class ? node_narrow(&builder->maker, &expr->point, call, expr->qualification) : call;
}

Node *build_call(Builder *builder, const CheckedExpr *expr, Type type)
{
    Node *call = expr->kind == CHECKED_INDIRECT_CALL ? build_indirect_call(builder, expr, type)
                                                     : build_named_call(builder, expr, type);

    if (!expr->datatype || type == TYPE_NONE)
        return call;
    if (expr->datatype->kind == DATA_PROCEDURE)
        return node_result(&builder->maker, expr, call, node_closure_registers(&builder->maker, expr));
    return node_result(&builder->maker, expr, call, build_own_cells(builder, &expr->point, expr->result_in));
}

Node *build_block_call(Builder *builder, const ProgramPoint *point, const Procedure *block)
{
    NodeMaker *maker = &builder->maker;
    ClosureNodes *callee = closure_nodes_new(maker, KIND_PROCEDURE, TYPE_NONE, point);
    CallSite *site = NEW(maker->arena, CallSite);

    site->routine = callee->routine = &builder->compiled->routines[block->index];
    return node_call(maker, point, NULL, TYPE_NONE,
                     node_closure(maker, point, &callee->code, reach_record(point, block->level - 1)), site);
}
