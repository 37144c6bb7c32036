/* Names, subscripts, conditionals and conversions (Report 3.1, 3.3.4, 3.5). */
#include <inttypes.h>

#include "lang/algol/check/checker.h"

static CheckedExpr *check(Checker *checker, const Expr *expr, bool wants_label);

CheckedExpr *convert(Checker *checker, CheckedExpr *checked, Type type)
{
    if (checked->type == type || checked->type == TYPE_ERROR || type == TYPE_ERROR)
        return checked;
    if (checked->type != TYPE_ANY && type != TYPE_ANY && !type_converts(checked->type, type)) {
        Diag *diag =
            diag_error(checker->diags, checked->point.span, "'%s' is %s, but %s is needed here",
                       checker_quote(checker, checked->point.span),
                       kind_description(KIND_SIMPLE, checked->type), kind_description(KIND_SIMPLE, type));

        if (checked->kind == CHECKED_VARIABLE || checked->kind == CHECKED_ELEMENT ||
            checked->kind == CHECKED_LABEL)
            note_declaration(diag, checked->named.use.symbol);
        return error_expr(checker, checked->point.span);
    }

    CheckedExpr *with_powers = type == TYPE_REAL ? allow_negative_powers(checker, checked) : NULL;
    return new_conversion(checker, with_powers ? with_powers : checked, type);
}

static CheckedExpr *check_function(Checker *checker, NameUse use, const Expr *expr)
{
    CheckedExpr *call = check_call(checker, use, expr->span, expr->named.items);

    if (call->type != TYPE_NONE)
        return call->kind == CHECKED_CALL ? with_defined_class(checker, call) : call;
    checker_misuse(checker, expr->span, use.symbol, "'%s' is %s, which has no type and so gives no value");
    return error_expr(checker, expr->span);
}

CheckedExpr *check_name(Checker *checker, NameUse use, const Expr *expr)
{
    const Symbol *symbol = use.symbol;

    switch (symbol->kind) {
    case KIND_UNSPECIFIED:
    case KIND_SIMPLE: return named_expr(checker, CHECKED_VARIABLE, use, expr->span);
    case KIND_PROCEDURE: return check_function(checker, use, expr);
    case KIND_LABEL: return named_expr(checker, CHECKED_LABEL, use, expr->span);
    case KIND_ARRAY:
    case KIND_SWITCH:
        checker_misuse(checker, expr->span, symbol, "'%s' is %s, so it needs a subscript here");
        break;
    case KIND_CLASS:
        checker_misuse(checker, expr->span, symbol, "'%s' is %s, not a value; 'new' makes an object of it");
        break;
    case KIND_CONSTANT:
    case KIND_TYPE: break; /* ALGOL 60 has neither */
    case KIND_STRING:
        checker_misuse(checker, expr->span, symbol, "'%s' is %s, which can only be passed on");
        break;
    }
    return error_expr(checker, expr->span);
}

static CheckedExpr *check_subscripted(Checker *checker, NameUse use, const Expr *expr)
{
    const Symbol *symbol = use.symbol;
    size_t count = expr->named.items.count;
    size_t rank = symbol->kind == KIND_SWITCH ? 1 : symbol->rank;

    if (symbol->kind != KIND_ARRAY && symbol->kind != KIND_SWITCH && symbol->kind != KIND_UNSPECIFIED &&
        !(symbol->builtin && use.is_dynamic)) {
        checker_misuse(checker, expr->span, symbol, "'%s' is %s, not an array, so it takes no subscript");
        return error_expr(checker, expr->span);
    }
    if (rank && rank != count && !use.is_dynamic)
        note_declaration(
            diag_error(checker->diags, expr->span,
                       PLURAL("'%s' has %zu dimension but is given %s",
                              "'%s' has %zu dimensions but is given %s", rank),
                       symbol->name->text, rank,
                       arena_format(checker->arena, PLURAL("%zu subscript", "%zu subscripts", count), count)),
            symbol);

    CheckedExpr *checked =
        named_expr(checker, symbol->kind == KIND_SWITCH ? CHECKED_SWITCH : CHECKED_ELEMENT, use, expr->span);
    for (size_t i = 0; i < count; i++)
        PUSH(checker->arena, checked->named.subscripts,
             check_as(checker, expr->named.items.items[i], TYPE_INTEGER));
    return checked;
}

static CheckedExpr *check_named(Checker *checker, const Expr *expr)
{
    NameUse use = resolve_named(checker, expr);

    if (!use.symbol)
        return error_expr(checker, expr->span);
    if (expr->kind == EXPR_NAME)
        return check_name(checker, use, expr);
    if (expr->kind == EXPR_SUBSCRIPTED)
        return check_subscripted(checker, use, expr);
    return check_function(checker, use, expr);
}

static CheckedExpr *check_integer_label(Checker *checker, const Expr *expr)
{
    const char *digits = arena_format(checker->arena, "%" PRId64, expr->integer);
    NameUse use =
        checker_resolve(checker, (Identifier){names_intern(checker->names, string_of(digits)), expr->span});

    return use.symbol ? check_name(checker, use, expr) : error_expr(checker, expr->span);
}

static Type conditional_type(Type then, Type otherwise)
{
    if (then == TYPE_ERROR || otherwise == TYPE_ERROR)
        return TYPE_ERROR;
    if (then == TYPE_ANY)
        return otherwise == TYPE_INTEGER ? TYPE_ANY : otherwise;
    return then == TYPE_INTEGER && (otherwise == TYPE_REAL || otherwise == TYPE_ANY) ? otherwise : then;
}

static CheckedExpr *check_conditional(Checker *checker, const Expr *expr, bool wants_label)
{
    CheckedExpr *condition = check_as(checker, expr->conditional.condition, TYPE_BOOLEAN);
    CheckedExpr *then = check(checker, expr->conditional.then, wants_label);
    CheckedExpr *otherwise =
        check(checker, expr->conditional.otherwise, wants_label || then->type == TYPE_LABEL);

    if (otherwise->type == TYPE_LABEL && expr->conditional.then->kind == EXPR_INTEGER)
        then = check(checker, expr->conditional.then, true);

    Type type = wants_label ? TYPE_LABEL : conditional_type(then->type, otherwise->type);
    if (then->type == TYPE_STRING || otherwise->type == TYPE_STRING) {
        diag_error(checker->diags, expr->span, "a conditional expression cannot choose between strings");
        type = TYPE_ERROR;
    }

    CheckedExpr *checked = new_expr(checker, CHECKED_CONDITIONAL, type, expr->span);
    checked->conditional.condition = condition;
    if (type == TYPE_REFERENCE)
        return choose_reference(checker, checked, then, otherwise);
    checked->conditional.then = convert(checker, then, type);
    checked->conditional.otherwise = convert(checker, otherwise, type);
    return checked;
}

static CheckedExpr *check_group(Checker *checker, const Expr *expr, bool wants_label)
{
    CheckedExpr *inner = check(checker, expr->operation.right, wants_label);

    if (inner->kind != CHECKED_VARIABLE && inner->kind != CHECKED_ELEMENT)
        return inner;
    return as_value(checker, inner, expr->span);
}

static CheckedExpr *check_literal(Checker *checker, const Expr *expr)
{
    CheckedExpr *checked = new_expr(checker, CHECKED_CONSTANT, TYPE_INTEGER, expr->span);

    if (expr->kind == EXPR_STRING) {
        checked->kind = CHECKED_STRING;
        checked->type = TYPE_STRING;
        checked->string = (String){arena_copy(checker->arena, expr->string.bytes, expr->string.length),
                                   expr->string.length};
    } else if (expr->kind == EXPR_REAL) {
        checked->type = TYPE_REAL;
        checked->real = expr->real;
    } else {
        checked->type = expr->kind == EXPR_BOOLEAN ? TYPE_BOOLEAN : TYPE_INTEGER;
        checked->integer = expr->integer;
    }
    return checked;
}

static CheckedExpr *check(Checker *checker, const Expr *expr, bool wants_label)
{
    switch (expr->kind) {
    case EXPR_ERROR: break;
    case EXPR_INTEGER: return wants_label ? check_integer_label(checker, expr) : check_literal(checker, expr);
    case EXPR_REAL:
    case EXPR_BOOLEAN:
    case EXPR_STRING: return check_literal(checker, expr);
    case EXPR_NAME:
    case EXPR_SUBSCRIPTED:
    case EXPR_CALL: return check_named(checker, expr);
    case EXPR_GROUP: return check_group(checker, expr, wants_label);
    case EXPR_UNARY: return check_unary(checker, expr);
    case EXPR_IDENTITY:
    case EXPR_BINARY: {
        CheckedExpr *left = check(checker, expr->operation.left, false);
        CheckedExpr *right = check(checker, expr->operation.right, false);

        return (expr->kind == EXPR_BINARY ? check_binary : check_identity)(checker, expr->operation.op,
                                                                           expr->span, left, right);
    }
    case EXPR_NONE: return new_expr(checker, CHECKED_CONSTANT, TYPE_REFERENCE, expr->span);
    case EXPR_NEW: return check_new(checker, expr);
    case EXPR_THIS: return check_this(checker, expr);
    case EXPR_CLASS_TEST: return check_class_test(checker, expr);
    case EXPR_CONDITIONAL: return check_conditional(checker, expr, wants_label);
    }
    return error_expr(checker, expr->span);
}

CheckedExpr *check_expression(Checker *checker, const Expr *expr)
{
    return check(checker, expr, false);
}

CheckedExpr *check_as(Checker *checker, const Expr *expr, Type type)
{
    return convert(checker, check(checker, expr, type == TYPE_LABEL), type);
}

static bool is_inside(const Scope *scope, const Procedure *procedure)
{
    while (scope && scope->procedure != procedure)
        scope = scope->procedure->level ? scope->procedure->scope->parent : NULL;
    return scope != NULL;
}

CheckedExpr *check_left_part(Checker *checker, const Expr *expr, bool allows_result)
{
    const Symbol *named = expr->named.object ? NULL : checker_find(checker, expr->named.identifier.name);
    Procedure *function = named && expr->kind == EXPR_NAME ? named->procedure : NULL;

    if (function && function->result && allows_result && is_inside(checker->scope, function)) {
        function->assigns_result = true;
        check_reach(checker, expr->span, function->result);
        return named_expr(checker, CHECKED_VARIABLE, (NameUse){.symbol = function->result}, expr->span);
    }

    NameUse use = resolve_named(checker, expr);
    if (!use.symbol)
        return error_expr(checker, expr->span);

    Kind kind = use.symbol->builtin && use.is_dynamic ? KIND_UNSPECIFIED : use.symbol->kind;
    if (expr->kind == EXPR_NAME && (kind == KIND_SIMPLE || kind == KIND_UNSPECIFIED))
        return named_expr(checker, CHECKED_VARIABLE, use, expr->span);
    if (expr->kind != EXPR_CALL &&
        (kind == KIND_ARRAY || (expr->kind == EXPR_SUBSCRIPTED && kind != KIND_SWITCH)))
        return (expr->kind == EXPR_NAME ? check_name : check_subscripted)(checker, use, expr);
    if (use.symbol->builtin)
        diag_error(checker->diags, expr->span,
                   "'%s' is not declared as a variable; it is a standard procedure", use.symbol->name->text);
    else if (function && !function->result && is_inside(checker->scope, function))
        checker_misuse(
            checker, expr->span, use.symbol,
            "'%s' is %s, which has no result to assign to; a function has a type, as in 'real procedure'");
    else
        checker_misuse(checker, expr->span, use.symbol,
                       function && function->result && allows_result
                           ? _("'%s' is %s, which can be assigned to only in its own body")
                           : _("'%s' is %s, not a variable that can be assigned to"));
    return error_expr(checker, expr->span);
}
