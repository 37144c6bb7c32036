/* Names, subscripts, conditionals and conversions (Report 3.1, 3.3.4, 3.5). */
#include <inttypes.h>

#include "check/checker.h"

static Term *check(Checker *checker, const Expr *expr, bool wants_label);

Term *new_term(Checker *checker, TermKind kind, Type type, Span span)
{
    Term *term = NEW(checker->arena, Term);

    term->kind = kind;
    term->type = type;
    term->site = checker_site(checker, span);
    return term;
}

static Term *error_term(Checker *checker, Span span)
{
    return new_term(checker, TERM_ERROR, TYPE_ERROR, span);
}

Term *named_term(Checker *checker, TermKind kind, Use use, Span span)
{
    Type type = use.symbol->type;
    /* Whatever captures a name brings its own type. So does a declaration that hides a standard procedure. */
    bool is_open =
        (use.is_capturable && type_is_arithmetic(type)) || (use.symbol->builtin && !use_is_static(use));
    Term *term = new_term(checker, kind, is_open && kind != TERM_WHOLE ? TYPE_ANY : type, span);

    term->named.use = use;
    return term;
}

Term *convert(Checker *checker, Term *term, Type type)
{
    if (term->type == type || term->type == TYPE_ERROR || type == TYPE_ERROR)
        return term;
    if (term->type != TYPE_ANY && type != TYPE_ANY && !type_converts(term->type, type)) {
        Diag *diag =
            diag_error(checker->diags, term->site.span, "'%s' is %s, but %s is needed here",
                       checker_quote(checker, term->site.span), kind_description(KIND_SIMPLE, term->type),
                       kind_description(KIND_SIMPLE, type));

        if (term->kind == TERM_VARIABLE || term->kind == TERM_ELEMENT || term->kind == TERM_LABEL)
            note_declaration(diag, term->named.use.symbol);
        return error_term(checker, term->site.span);
    }

    Term *converted = new_term(checker, TERM_CONVERT, type, term->site.span);
    if (term->kind == TERM_CONSTANT && term->type == TYPE_INTEGER && type == TYPE_REAL) {
        converted->kind = TERM_CONSTANT;
        converted->real = (double)term->integer;
    } else {
        converted->operation.right = term;
    }
    return converted;
}

static Term *check_function(Checker *checker, Use use, const Expr *expr)
{
    Term *call = check_call(checker, use, expr->span, expr->named.items);

    if (call->type != TYPE_NONE)
        return call;
    checker_misuse(checker, expr->span, use.symbol, "which has no type and so gives no value");
    return error_term(checker, expr->span);
}

static Term *check_name(Checker *checker, Use use, const Expr *expr)
{
    Symbol *symbol = use.symbol;

    switch (symbol->kind) {
    case KIND_UNSPECIFIED:
    case KIND_SIMPLE: return named_term(checker, TERM_VARIABLE, use, expr->span);
    case KIND_PROCEDURE: return check_function(checker, use, expr);
    case KIND_LABEL: return named_term(checker, TERM_LABEL, use, expr->span);
    case KIND_ARRAY:
    case KIND_SWITCH: checker_misuse(checker, expr->span, symbol, "so it needs a subscript here"); break;
    case KIND_STRING: checker_misuse(checker, expr->span, symbol, "which can only be passed on"); break;
    }
    return error_term(checker, expr->span);
}

static Term *check_subscripted(Checker *checker, Use use, const Expr *expr)
{
    const Symbol *symbol = use.symbol;
    size_t count = expr->named.items.count;
    size_t rank = symbol->kind == KIND_SWITCH ? 1 : symbol->rank;

    if (symbol->kind != KIND_ARRAY && symbol->kind != KIND_SWITCH && symbol->kind != KIND_UNSPECIFIED &&
        !(symbol->builtin && use.is_dynamic)) {
        checker_misuse(checker, expr->span, symbol, "not an array, so it takes no subscript");
        return error_term(checker, expr->span);
    }
    if (rank && rank != count && !use.is_dynamic)
        note_declaration(diag_error(checker->diags, expr->span,
                                    "'%s' has %zu dimension%s but is given %zu subscript%s",
                                    symbol->name->text, rank, plural(rank), count, plural(count)),
                         symbol);

    Term *term =
        named_term(checker, symbol->kind == KIND_SWITCH ? TERM_SWITCH : TERM_ELEMENT, use, expr->span);
    for (size_t i = 0; i < count; i++)
        PUSH(checker->arena, term->named.subscripts,
             check_as(checker, expr->named.items.items[i], TYPE_INTEGER));
    return term;
}

static Term *check_named(Checker *checker, const Expr *expr)
{
    Use use = checker_resolve(checker, expr->named.identifier);

    if (!use.symbol)
        return error_term(checker, expr->span);
    if (expr->kind == EXPR_NAME)
        return check_name(checker, use, expr);
    if (expr->kind == EXPR_SUBSCRIPTED)
        return check_subscripted(checker, use, expr);
    return check_function(checker, use, expr);
}

static Term *check_integer_label(Checker *checker, const Expr *expr)
{
    const char *digits = arena_format(checker->arena, "%" PRId64, expr->integer);
    Use use =
        checker_resolve(checker, (Identifier){names_intern(checker->names, string_of(digits)), expr->span});

    return use.symbol ? check_name(checker, use, expr) : error_term(checker, expr->span);
}

static Type conditional_type(Type then, Type otherwise)
{
    if (then == TYPE_ERROR || otherwise == TYPE_ERROR)
        return TYPE_ERROR;
    if (then == TYPE_ANY)
        return otherwise == TYPE_INTEGER ? TYPE_ANY : otherwise;
    return then == TYPE_INTEGER && (otherwise == TYPE_REAL || otherwise == TYPE_ANY) ? otherwise : then;
}

static Term *check_conditional(Checker *checker, const Expr *expr, bool wants_label)
{
    Term *condition = check_as(checker, expr->conditional.condition, TYPE_BOOLEAN);
    Term *then = check(checker, expr->conditional.then, wants_label);
    Term *otherwise = check(checker, expr->conditional.otherwise, wants_label || then->type == TYPE_LABEL);

    if (otherwise->type == TYPE_LABEL && expr->conditional.then->kind == EXPR_INTEGER)
        then = check(checker, expr->conditional.then, true);

    Type type = wants_label ? TYPE_LABEL : conditional_type(then->type, otherwise->type);
    if (then->type == TYPE_STRING || otherwise->type == TYPE_STRING) {
        diag_error(checker->diags, expr->span, "a conditional expression cannot choose between strings");
        type = TYPE_ERROR;
    }

    Term *term = new_term(checker, TERM_CONDITIONAL, type, expr->span);
    term->conditional.condition = condition;
    term->conditional.then = convert(checker, then, type);
    term->conditional.otherwise = convert(checker, otherwise, type);
    return term;
}

/* Parentheses make a value of a variable; a plus sign stands for them. */
static Term *check_group(Checker *checker, const Expr *expr, bool wants_label)
{
    Term *inner = check(checker, expr->operation.right, wants_label);

    if (inner->kind != TERM_VARIABLE && inner->kind != TERM_ELEMENT)
        return inner;

    Term *term = new_term(checker, TERM_UNARY, inner->type, expr->span);
    term->operation.op = OP_PLUS;
    term->operation.right = inner;
    return term;
}

static Term *check_literal(Checker *checker, const Expr *expr)
{
    Term *term = new_term(checker, TERM_CONSTANT, TYPE_INTEGER, expr->span);

    if (expr->kind == EXPR_STRING) {
        term->kind = TERM_STRING;
        term->type = TYPE_STRING;
        term->string = expr->string;
    } else if (expr->kind == EXPR_REAL) {
        term->type = TYPE_REAL;
        term->real = expr->real;
    } else {
        term->type = expr->kind == EXPR_BOOLEAN ? TYPE_BOOLEAN : TYPE_INTEGER;
        term->integer = expr->integer;
    }
    return term;
}

static Term *check(Checker *checker, const Expr *expr, bool wants_label)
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
    case EXPR_BINARY: {
        Term *left = check(checker, expr->operation.left, false);
        Term *right = check(checker, expr->operation.right, false);

        return check_binary(checker, expr->operation.op, expr->span, left, right);
    }
    case EXPR_CONDITIONAL: return check_conditional(checker, expr, wants_label);
    }
    return error_term(checker, expr->span);
}

Term *check_expression(Checker *checker, const Expr *expr)
{
    return check(checker, expr, false);
}

Term *check_as(Checker *checker, const Expr *expr, Type type)
{
    return convert(checker, check(checker, expr, type == TYPE_LABEL), type);
}

static bool is_inside(const Scope *scope, const Procedure *procedure)
{
    while (scope && scope->procedure != procedure)
        scope = scope->procedure->level ? scope->procedure->scope->parent : NULL;
    return scope != NULL;
}

Term *check_left_part(Checker *checker, const Expr *expr, bool allows_result)
{
    const Symbol *named = environment_find(checker->environment, expr->named.identifier.name);
    Procedure *function = named && expr->kind == EXPR_NAME ? named->procedure : NULL;

    if (function && function->result && allows_result && is_inside(checker->scope, function)) {
        function->assigns_result = true;
        return named_term(checker, TERM_VARIABLE, (Use){.symbol = function->result}, expr->span);
    }

    Use use = checker_resolve(checker, expr->named.identifier);
    if (!use.symbol)
        return error_term(checker, expr->span);

    Kind kind = use.symbol->builtin && use.is_dynamic ? KIND_UNSPECIFIED : use.symbol->kind;
    if (expr->kind == EXPR_NAME && (kind == KIND_SIMPLE || kind == KIND_UNSPECIFIED))
        return named_term(checker, TERM_VARIABLE, use, expr->span);
    if (expr->kind != EXPR_CALL &&
        (kind == KIND_ARRAY || (expr->kind == EXPR_SUBSCRIPTED && kind != KIND_SWITCH)))
        return check_named(checker, expr);
    if (use.symbol->builtin)
        diag_error(checker->diags, expr->span,
                   "'%s' is not declared as a variable; it is a standard procedure", use.symbol->name->text);
    else if (function && !function->result && is_inside(checker->scope, function))
        checker_misuse(checker, expr->span, use.symbol,
                       "which has no result to assign to; a function has a type, as in 'real procedure'");
    else
        checker_misuse(checker, expr->span, use.symbol,
                       function && function->result && allows_result
                           ? "which can be assigned to only in its own body"
                           : "not a variable that can be assigned to");
    return error_term(checker, expr->span);
}
