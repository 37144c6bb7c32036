/* Variables, constants and the other operands of expressions (6.5, 6.7.1). */
#include "lang/pascal/check/checker.h"

static CheckedExpr *literal(PascalChecker *checker, const PascalExpr *expr)
{
    const PascalToken *token = &expr->token;

    if (token->kind == PASCAL_STRING)
        return pascal_string(checker, expr->span, token->string);
    if (token->kind == PASCAL_REAL)
        return pascal_real(checker, expr->span, token->real);
    if (token->kind == PASCAL_NIL)
        return pascal_ordinal(checker, checker->types.nil, expr->span, 0);
    if ((token->integer > INT32_MAX || token->is_unsigned) && !checker->mode.has_free_declarations)
        pascal_check_extension(checker, expr->span, N_("an integer above maxint"));
    return token->is_unsigned ? pascal_ordinal(checker, checker->types.qword, expr->span, token->integer)
                              : pascal_integer(checker, expr->span, token->integer);
}

/* The innermost record of a `with` that has this field, or NULL. A faulty record might have any field. */
static CheckedExpr *open_record(const PascalChecker *checker, const Name *name)
{
    for (size_t i = checker->opened.count; i > 0; i--) {
        CheckedExpr *record = checker->opened.items[i - 1];

        if (is_error(record) || pascal_find_field(record->datatype, name))
            return record;
    }
    return NULL;
}

Symbol *pascal_named_symbol(PascalChecker *checker, const PascalExpr *expr)
{
    return expr->kind == PASCAL_EXPR_NAME && !open_record(checker, expr->name.name)
               ? pascal_find(checker, expr->name)
               : NULL;
}

static bool is_inside(const PascalChecker *checker, const Procedure *procedure)
{
    const Procedure *here = checker->base.scope->procedure;

    return procedure && procedure_at_level(here, procedure->level) == procedure;
}

CheckedExpr *pascal_result(PascalChecker *checker, Procedure *function, Span span)
{
    function->assigns_result = true;
    return pascal_variable(checker, function->result, span);
}

static bool names_own_result(const PascalChecker *checker, const Symbol *symbol)
{
    return symbol && is_inside(checker, symbol->procedure) && symbol->procedure->result;
}

static CheckedExpr *name(PascalChecker *checker, const PascalExpr *expr)
{
    CheckedExpr *record = open_record(checker, expr->name.name);

    if (record && !is_error(record))
        return pascal_field(checker, pascal_again(checker, record, expr->span),
                            pascal_find_field(record->datatype, expr->name.name), expr->span);

    const Symbol *symbol = record ? NULL : pascal_resolve(checker, expr->name);
    if (!symbol)
        return pascal_error(checker, expr->span);
    if (symbol->kind == KIND_CONSTANT)
        return pascal_again(checker, symbol->value, expr->span);
    if (symbol->kind == KIND_SIMPLE)
        return pascal_variable(checker, symbol, expr->span);
    if (symbol->kind != KIND_PROCEDURE)
        return pascal_misuse(checker, expr->span, symbol, N_("a value"));
    if (names_own_result(checker, symbol) && !checker->mode.is_iso)
        return pascal_result(checker, symbol->procedure, expr->span);
    return pascal_check_function_call(checker, expr);
}

/* That of which the expression is a part. The elements of a dynamic array are variables of their own. */
static const CheckedExpr *whole_of(const CheckedExpr *expr)
{
    while (expr->kind == CHECKED_FIELD ||
           (expr->kind == CHECKED_INDEX &&
            (!has_kind(expr->access.base, DATA_DYNAMIC_ARRAY) || is_string(expr->access.base->datatype))))
        expr = expr->access.base;
    return expr;
}

bool pascal_is_variable(const CheckedExpr *expr)
{
    expr = whole_of(expr);
    return expr->kind == CHECKED_VARIABLE || expr->kind == CHECKED_DEREFERENCE ||
           expr->kind == CHECKED_INDEX ||
           (expr->kind == CHECKED_PRIMITIVE && expr->primitive.function->gives_variable);
}

/* What stands before a selector. */
static CheckedExpr *selected(PascalChecker *checker, const PascalExpr *expr)
{
    CheckedExpr *base = pascal_check_expression(checker, expr->left);

    if (!is_error(base) && (!pascal_is_variable(base) || expr->left->kind == PASCAL_EXPR_GROUP))
        pascal_check_extension(checker, expr->span, N_("a selector after something that is not a variable"));
    return base;
}

/* s[i..j] */
static CheckedExpr *substring(PascalChecker *checker, const PascalExpr *expr)
{
    CheckedExpr *string = pascal_check_expression(checker, expr->left);
    CheckedExpr *first = pascal_check_as(checker, expr->right->left, checker->types.integer);
    CheckedExpr *last = pascal_check_as(checker, expr->right->right, checker->types.integer);
    CheckedExprList operands = OPERANDS(checker, pascal_need_string(checker, string), first, last);

    return pascal_apply(checker, &pascal_substring, pascal_string_result(checker, operands), expr->span,
                        operands);
}

static CheckedExpr *indexed_variable(PascalChecker *checker, const PascalExpr *expr)
{
    CheckedExpr *array = selected(checker, expr), *subscript = pascal_check_expression(checker, expr->right);
    const DataType *type = array->datatype;

    if (!has_kind(array, DATA_ARRAY) && !has_kind(array, DATA_STRING) &&
        !has_kind(array, DATA_DYNAMIC_ARRAY) && !has_kind(array, DATA_OPEN_ARRAY))
        return pascal_mismatch(checker, array, _("an array"));
    subscript =
        pascal_need_host(checker, subscript, type->kind == DATA_ARRAY ? type->index : checker->types.whole);
    if (type->kind == DATA_ARRAY && is_constant(subscript) && !checker->mode.is_iso)
        pascal_convert(checker, subscript, type->index);
    if (is_constant(array) && is_constant(subscript) && type->kind == DATA_STRING && subscript->integer > 0 &&
        subscript->integer <= array->cells[0])
        return pascal_ordinal(checker, type->element, expr->span, array->cells[subscript->integer]);
    return pascal_element(checker, array, subscript, expr->span);
}

static CheckedExpr *field_designator(PascalChecker *checker, const PascalExpr *expr)
{
    CheckedExpr *record = selected(checker, expr);

    if (has_kind(record, DATA_POINTER)) {
        diag_error(checker->diags, expr->span,
                   "'%s' is a pointer; write '%s^.%s' for the field of its record",
                   quote(checker, expr->left->span), quote(checker, expr->left->span),
                   quote(checker, expr->name.span));
        return pascal_error(checker, expr->span);
    }
    if (!has_kind(record, DATA_RECORD))
        return pascal_mismatch(checker, record, _("a record"));

    const Member *member = pascal_find_field(record->datatype, expr->name.name);
    if (member)
        return pascal_field(checker, record, member, expr->span);
    if (!checker_is_new_mistake(&checker->base, expr->name.name))
        return pascal_error(checker, expr->span);

    Nearest nearest = {.wanted = expr->name.name->text};
    for (size_t i = 0; i < details_of(record->datatype)->fields.count; i++)
        nearest_offer(&nearest, details_of(record->datatype)->fields.items[i]->name->text);

    Diag *diag = diag_error(checker->diags, expr->name.span, "'%s' has no field '%s'",
                            quote(checker, expr->left->span), quote(checker, expr->name.span));
    if (nearest.best)
        diag_note(diag, (Span){0}, "did you mean '%s'?", nearest.best);
    return pascal_error(checker, expr->span);
}

static CheckedExpr *identified_variable(PascalChecker *checker, const PascalExpr *expr)
{
    CheckedExpr *base = selected(checker, expr);

    if (has_kind(base, DATA_FILE))
        return pascal_apply(checker, &pascal_buffer, base->datatype->element, expr->span,
                            OPERANDS(checker, base));
    if (!has_kind(base, DATA_POINTER) || !base->datatype->element)
        return pascal_mismatch(checker, base, _("a pointer"));

    CheckedExpr *target = pascal_node(checker, CHECKED_DEREFERENCE, base->datatype->element, expr->span);
    target->access.base = base;
    return target;
}

static CheckedExpr *misplaced(PascalChecker *checker, const PascalExpr *expr)
{
    diag_error(checker->diags, expr->span,
               expr->kind == PASCAL_EXPR_WIDTH
                   ? _("a width after ':' may stand only in 'write', 'writeln' and 'str'")
                   : _("this list is the value of an array or a record, but neither is declared here"));
    return pascal_error(checker, expr->span);
}

CheckedExpr *pascal_check_expression(PascalChecker *checker, const PascalExpr *expr)
{
    switch (expr->kind) {
    case PASCAL_EXPR_LITERAL: return literal(checker, expr);
    case PASCAL_EXPR_NAME: return name(checker, expr);
    case PASCAL_EXPR_INDEX:
        return (expr->right->kind == PASCAL_EXPR_RANGE ? substring : indexed_variable)(checker, expr);
    case PASCAL_EXPR_FIELD: return field_designator(checker, expr);
    case PASCAL_EXPR_DEREFERENCE: return identified_variable(checker, expr);
    case PASCAL_EXPR_CALL: return pascal_check_function_call(checker, expr);
    case PASCAL_EXPR_UNARY: return pascal_check_unary(checker, expr);
    case PASCAL_EXPR_BINARY: return pascal_check_binary(checker, expr);
    case PASCAL_EXPR_SET: return pascal_check_set(checker, expr);
    case PASCAL_EXPR_GROUP:
        return expr->list.count == 1 ? pascal_check_expression(checker, expr->list.items[0])
                                     : misplaced(checker, expr);
    case PASCAL_EXPR_RANGE:
    case PASCAL_EXPR_WIDTH:
    case PASCAL_EXPR_FIELD_VALUE: break;
    }
    return misplaced(checker, expr);
}

CheckedExpr *pascal_check_as(PascalChecker *checker, const PascalExpr *expr, const DataType *type)
{
    CheckedExpr *value = NULL;

    if (type->kind == DATA_PROCEDURE)
        value = pascal_procedure_value(checker, expr, type);
    else if (type->kind == DATA_DYNAMIC_ARRAY && !is_string(type) && expr->kind == PASCAL_EXPR_SET)
        value = pascal_convert(checker, pascal_array_constructor(checker, expr, type->element), type);
    return value ? value : pascal_convert(checker, pascal_check_expression(checker, expr), type);
}

CheckedExpr *pascal_check_constant(PascalChecker *checker, const PascalExpr *expr)
{
    CheckedExpr *value = pascal_check_expression(checker, expr);

    if (is_constant(value) || is_error(value))
        return value;
    diag_error(checker->diags, expr->span, "'%s' is not a constant", quote(checker, expr->span));
    return pascal_error(checker, expr->span);
}

/* A for statement needs to know of everything that might change its variable (6.8.3.9). */
static void note_change(PascalChecker *checker, const CheckedExpr *target)
{
    Span span = target->point.span;

    target = whole_of(target);
    if (target->kind != CHECKED_VARIABLE)
        return;

    const Symbol *symbol = target->named.use.symbol;
    Facts *facts = pascal_facts(checker, symbol);
    if (facts->is_counting)
        diag_error(checker->diags, span, "'%s' counts this 'for' loop, so the loop must not change it",
                   symbol->name->text);
    else if (facts->is_read_only)
        diag_error(checker->diags, span, "'%s' is a 'const' parameter, so it cannot be changed",
                   symbol->name->text);
    else if (symbol->scope->procedure != checker->base.scope->procedure)
        facts->threat = span;
}

CheckedExpr *pascal_unshared(PascalChecker *checker, CheckedExpr *variable)
{
    CheckedExpr *string = variable->kind == CHECKED_INDEX ? variable->access.base : NULL;

    if (string && datatype_is_long_string(string->datatype))
        variable->access.base = pascal_primitive(checker, &pascal_unshare.primitive, string->datatype,
                                                 string->point.span, OPERANDS(checker, string));
    return variable;
}

CheckedExpr *pascal_check_target(PascalChecker *checker, const PascalExpr *expr)
{
    const Symbol *symbol = pascal_named_symbol(checker, expr);

    if (symbol && symbol->kind != KIND_SIMPLE && (checker->mode.is_iso || !names_own_result(checker, symbol)))
        return pascal_misuse(checker, expr->span, symbol, N_("a variable"));

    CheckedExpr *target = pascal_check_expression(checker, expr);
    if (is_error(target))
        return target;
    if (!pascal_is_variable(target) || expr->kind == PASCAL_EXPR_GROUP || expr->kind == PASCAL_EXPR_UNARY) {
        diag_error(checker->diags, expr->span, "'%s' is only a value, but a variable is needed here",
                   quote(checker, expr->span));
        return pascal_error(checker, expr->span);
    }
    note_change(checker, target);
    return pascal_unshared(checker, target);
}

CheckedExpr *pascal_check_left_side(PascalChecker *checker, const PascalExpr *expr)
{
    const Symbol *symbol = pascal_named_symbol(checker, expr);

    return names_own_result(checker, symbol) ? pascal_result(checker, symbol->procedure, expr->span)
                                             : pascal_check_target(checker, expr);
}
