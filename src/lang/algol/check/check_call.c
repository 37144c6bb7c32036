/* Calls and their actual parameters (Report 3.2, 4.7). */
#include <inttypes.h>
#include <stdio.h>

#include "lang/algol/check/checker.h"

/* Lists the labels that the unsigned integers in the actual may stand for. */
static void find_integer_labels(Checker *checker, Argument *argument, const Expr *expr)
{
    if (expr->kind == EXPR_GROUP) {
        find_integer_labels(checker, argument, expr->operation.right);
    } else if (expr->kind == EXPR_CONDITIONAL) {
        find_integer_labels(checker, argument, expr->conditional.then);
        find_integer_labels(checker, argument, expr->conditional.otherwise);
    } else if (expr->kind == EXPR_INTEGER) {
        char digits[24];

        snprintf(digits, sizeof digits, "%" PRId64, expr->integer);

        const Symbol *label =
            environment_find(checker->environment, names_intern(checker->names, string_of(digits)));
        if (label && check_reach(checker, expr->span, label))
            PUSH(checker->arena, argument->integer_labels, label);
    }
}

/* Without `this`, which no call shows. */
static size_t written_formal_count(const Procedure *procedure)
{
    return procedure->formals.count - procedure->has_this;
}

static bool is_plain_function(const Symbol *symbol)
{
    if (symbol->kind != KIND_PROCEDURE || symbol->type == TYPE_NONE || symbol->storage == STORAGE_FORMAL ||
        symbol->storage == STORAGE_VIRTUAL)
        return false;
    return symbol->builtin ? builtin_takes(symbol->builtin, 0) : written_formal_count(symbol->procedure) == 0;
}

/* A name by itself may stand for a whole array, procedure, switch or string. */
static void check_name_argument(Checker *checker, Argument *argument, const Expr *expr, FormalSpec spec)
{
    NameUse use = resolve_named(checker, expr);

    if (!use.symbol) {
        argument->expr = new_expr(checker, CHECKED_ERROR, TYPE_ERROR, expr->span);
        return;
    }

    Kind kind = use.symbol->builtin && use.is_dynamic ? KIND_UNSPECIFIED : use.symbol->kind;
    bool is_call = kind == KIND_PROCEDURE && use.symbol->type != TYPE_NONE &&
                   (spec.kind == KIND_SIMPLE || (spec.kind == KIND_UNSPECIFIED && spec.mode != MODE_NAME &&
                                                 is_plain_function(use.symbol)));
    if (kind == KIND_SIMPLE || kind == KIND_LABEL || kind == KIND_CLASS || is_call) {
        argument->expr = check_name(checker, use, expr);
        return;
    }
    if (use.symbol->builtin && use.symbol->builtin->is_unpassable) {
        diag_error(checker->diags, expr->span, "'%s' cannot be passed as a parameter",
                   use.symbol->name->text);
        argument->expr = new_expr(checker, CHECKED_ERROR, TYPE_ERROR, expr->span);
        return;
    }
    /* Only expressions are macros; the other kinds are bound at the call. */
    use.is_capturable = use.is_capturable && (kind == KIND_UNSPECIFIED || argument->point.macro);
    argument->kind = kind;
    argument->expr = named_expr(checker, CHECKED_WHOLE_NAME, use, expr->span);
}

static CheckedExpr *check_value_argument(Checker *checker, const Expr *expr, FormalSpec spec)
{
    CheckedExpr *checked = check_expression(checker, expr);
    bool is_for_real = spec.kind == KIND_SIMPLE && spec.type == TYPE_REAL;
    CheckedExpr *with_powers = is_for_real ? allow_negative_powers(checker, checked) : NULL;

    return with_powers ? convert(checker, with_powers, TYPE_REAL) : checked;
}

static void check_argument(Checker *checker, Argument *argument, const Expr *expr, FormalSpec spec,
                           const Symbol *direct_callee)
{
    open_argument(checker, argument, expr->span, spec, direct_callee != NULL);
    if (expr->kind == EXPR_NAME)
        check_name_argument(checker, argument, expr, spec);
    else if (spec.kind == KIND_LABEL && expr->kind != EXPR_STRING)
        argument->expr = check_as(checker, expr, TYPE_LABEL);
    else
        argument->expr = check_value_argument(checker, expr, spec);
    close_argument(checker, argument, spec, direct_callee);

    if (argument->kind == KIND_SIMPLE && argument->expr->type == TYPE_LABEL)
        argument->kind = KIND_LABEL;
    else if (argument->kind == KIND_SIMPLE && argument->expr->type == TYPE_STRING)
        argument->kind = KIND_STRING;
    if (spec.kind == KIND_UNSPECIFIED)
        find_integer_labels(checker, argument, expr);
}

static void check_fit(Checker *checker, Argument *argument, FormalSpec spec, const Symbol *callee,
                      size_t index)
{
    const CheckedExpr *checked = argument->expr;
    const Symbol *formal = callee->procedure ? callee->procedure->formals.items[index] : NULL;
    bool by_reference = spec.kind == KIND_SIMPLE && spec.mode == MODE_REFERENCE;
    const char *reason = NULL;

    if (!actual_fits(spec, argument->kind, checked->type))
        reason = misfit_reason(spec, argument->kind, checked->type);
    else if (by_reference && expr_is_variable(checked) && type_is_arithmetic(checked->type) &&
             checked->type != spec.type)
        reason = _("; a variable passed by reference cannot change its type");
    else
        reason = class_misfit(spec, argument, expr_is_variable(checked));
    if (!reason && checked->type == TYPE_REFERENCE && callee->builtin && spec.type == TYPE_ANY &&
        !callee->builtin->shows_entry)
        diag_error(checker->diags, argument->point.span,
                   "'%s' is %s, which '%s' cannot take; give it the attributes",
                   checker_quote(checker, argument->point.span),
                   kind_description(argument->kind, checked->type), callee->name->text);
    if (!reason)
        return;

    Diag *diag = diag_error(
        checker->diags, argument->point.span, "'%s' is %s, but parameter %s of '%s' needs %s%s",
        checker_quote(checker, argument->point.span),
        describe_type(checker, argument->kind, checked->type, checked->qualification),
        formal ? arena_format(checker->arena, "'%s'", formal->name->text)
               : arena_format(checker->arena, "%zu", index + 1),
        callee->name->text, describe_type(checker, spec.kind, spec.type, spec.qualification), reason);
    note_declaration(diag, formal ? formal : callee);
}

static bool makes_object(const Expr *expr)
{
    if (expr->kind == EXPR_CONDITIONAL)
        return makes_object(expr->conditional.then) || makes_object(expr->conditional.otherwise);
    if (expr->kind == EXPR_CLASS_TEST)
        return expr->test.kind == TEST_QUA && makes_object(expr->test.object);
    return expr->kind == EXPR_GROUP ? makes_object(expr->operation.right) : expr->kind == EXPR_NEW;
}

/* Simula copies a reference by default, so its users expect one object. */
static void warn_of_new_by_name(Checker *checker, const Expr *actual, const Symbol *formal)
{
    const char *name = formal->name->text;

    if ((formal->mode == MODE_NAME || formal->mode == MODE_MACRO) && makes_object(actual))
        diag_note(diag_add(checker->diags, SEVERITY_WARNING, actual->span,
                           "each use of '%s' makes another object, because it is called %s", name,
                           _(mode_phrase(formal->mode))),
                  formal->span, "for one object, write 'value %s;' in this heading", name);
}

static bool check_count(Checker *checker, const Symbol *callee, Span span, size_t count)
{
    size_t expected =
        callee->builtin ? builtin_parameter_count(callee->builtin) : written_formal_count(callee->procedure);

    if (callee->builtin ? builtin_takes(callee->builtin, count) : count == expected)
        return true;
    report_count(checker, span, callee, expected, count);
    return false;
}

CheckedExpr *check_call(Checker *checker, NameUse use, Span span, ExprList actuals)
{
    const Symbol *callee = use.symbol;

    if (callee->kind != KIND_PROCEDURE && callee->kind != KIND_UNSPECIFIED) {
        checker_misuse(checker, span, callee,
                       callee->kind == KIND_ARRAY && actuals.count
                           ? _("'%s' is %s, not a procedure; subscripts stand in square brackets")
                           : _("'%s' is %s, not a procedure"));
        return new_expr(checker, CHECKED_ERROR, TYPE_ERROR, span);
    }

    CheckedExpr *call = named_expr(checker, CHECKED_CALL, use, span);
    bool is_direct = use_is_static(use) && (callee->procedure || callee->builtin) &&
                     check_count(checker, callee, span, actuals.count);

    size_t first = use.object ? 1 : 0;

    call->named.argument_count = first + actuals.count;
    call->named.arguments = NEW_ARRAY(checker->arena, Argument, call->named.argument_count);
    call->named.use.object = NULL;
    if (use.object)
        call->named.arguments[0] = object_argument(checker, use.object);
    for (size_t i = first; i < call->named.argument_count; i++) {
        Argument *argument = &call->named.arguments[i];
        FormalSpec spec = {KIND_UNSPECIFIED, TYPE_ANY, MODE_NAME, NULL};

        if (is_direct)
            spec = callee->builtin ? builtin_spec(callee->builtin, i, actuals.count)
                                   : formal_spec(callee->procedure->formals.items[i]);
        check_argument(checker, argument, actuals.items[i - first], spec, is_direct ? callee : NULL);
        if (is_direct)
            check_fit(checker, argument, spec, callee, i);
        if (is_direct && callee->procedure)
            warn_of_new_by_name(checker, actuals.items[i - first], callee->procedure->formals.items[i]);
    }
    return call;
}
