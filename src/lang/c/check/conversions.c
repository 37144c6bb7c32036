/* Conversions (6.3). Each is written out as a node, so the run never looks at the types of C. */
#include "lang/c/check/parser.h"

CheckedExpr *c_node(CParser *parser, CheckedExprKind kind, const CType *type, Span span)
{
    return new_typed_expr(parser->checker, kind, c_data(type), span);
}

CheckedExpr *c_failed(CParser *parser, Span span)
{
    return c_node(parser, CHECKED_ERROR, parser->basic[CT_ERROR], span);
}

CheckedExpr *c_integer(CParser *parser, CTypeKind kind, int64_t value, Span span)
{
    CheckedExpr *constant = c_node(parser, CHECKED_CONSTANT, parser->basic[kind], span);

    constant->integer = value;
    return constant;
}

CheckedExpr *c_after(CParser *parser, CheckedStmt *effect, CheckedExpr *value, Span span)
{
    CheckedExpr *both = c_node(parser, CHECKED_SEQUENCE, c_type_of(parser, value), span);

    both->sequence.effect = effect;
    both->sequence.value = value;
    return both;
}

bool c_is_lvalue(const CheckedExpr *expr)
{
    if (expr->kind == CHECKED_FIELD)
        return c_is_lvalue(expr->access.base);
    /* A compound literal is one, and the result of a comma is not. */
    if (expr->kind == CHECKED_SEQUENCE)
        return expr->sequence.effect->kind == CHECKED_BLOCK && c_is_lvalue(expr->sequence.value);
    return expr_is_variable(expr) || expr->kind == CHECKED_STRING;
}

static CheckedExpr *new_conversion_to(CParser *parser, CheckedExpr *value, const CType *type)
{
    CheckedExpr *converted = c_node(parser, CHECKED_CONVERT, type, value->point.span);

    converted->operation.right = value;
    if (type->kind == CT_POINTER && value->type != TYPE_POINTER)
        parser->checker->unit->image->casts_to_pointers = true;
    return converted;
}

CheckedExpr *c_value(CParser *parser, CheckedExpr *expr)
{
    const CType *type = c_type_of(parser, expr);
    Span span = expr->point.span;

    /* Neither of these reads the memory. */
    if (expr->kind == CHECKED_DEREFERENCE && (type->kind == CT_FUNCTION || type->kind == CT_VOID))
        return new_conversion_to(parser, expr->access.base,
                                 type->kind == CT_VOID ? type : c_type_of(parser, expr->access.base));
    if (type->kind == CT_ARRAY || type->kind == CT_FUNCTION)
        return new_address(parser->checker, expr,
                           &c_pointer(parser->checker, type->kind == CT_ARRAY ? type->target : type)->data,
                           span);
    return type->kind != CT_RECORD || c_check_size(parser, type, span) ? expr : c_failed(parser, span);
}

static CheckedExpr *wrong_type(CParser *parser, const CheckedExpr *value, const char *wanted)
{
    return c_mistake(parser, value->point.span, "'%s' has the type '%s', but %s is needed here",
                     c_quote(parser, value), c_type_of(parser, value)->data.name, wanted);
}

CheckedExpr *c_scalar(CParser *parser, CheckedExpr *expr)
{
    CheckedExpr *value = c_value(parser, expr);

    return c_has_failed(value) || c_is_scalar(c_type_of(parser, value))
               ? value
               : wrong_type(parser, value, _("a number or a pointer"));
}

CheckedExpr *c_integer_value(CParser *parser, CheckedExpr *expr)
{
    CheckedExpr *value = c_value(parser, expr);

    return c_has_failed(value) || c_is_integer(c_type_of(parser, value))
               ? value
               : wrong_type(parser, value, _("an integer"));
}

/* NULL if the value does not fit, which is left to the run. */
static CheckedExpr *converted_constant(CParser *parser, const CheckedExpr *value, const CType *type)
{
    CheckedExpr *constant = c_node(parser, CHECKED_CONSTANT, type, value->point.span);
    bool is_signed = datatype_is_signed(value->datatype);

    if (value->type != TYPE_REAL && constant->type != TYPE_REAL)
        constant->integer = c_wrapped(&type->data, value->integer);
    else if (value->type != TYPE_REAL && type->kind == CT_FLOAT)
        constant->real = is_signed ? (float)value->integer : (float)(uint64_t)value->integer;
    else if (value->type != TYPE_REAL)
        constant->real = is_signed ? (double)value->integer : (double)(uint64_t)value->integer;
    else if (constant->type == TYPE_REAL)
        constant->real = type->kind == CT_FLOAT ? (float)value->real : value->real;
    else if (type->kind != CT_BOOL && value->real > (double)type->data.low - 1 &&
             value->real < (double)type->data.high)
        constant->integer = (int64_t)value->real;
    else
        return NULL;
    if (type->kind == CT_POINTER && constant->integer >= CODE_START)
        parser->checker->unit->image->casts_to_pointers = true;
    return constant;
}

CheckedExpr *c_converted(CParser *parser, CheckedExpr *value, const CType *type)
{
    const CType *from = c_type_of(parser, value);

    if (from->kind == CT_ERROR || type->kind == CT_ERROR)
        return c_failed(parser, value->point.span);
    if (from->kind == type->kind &&
        (type->kind != CT_POINTER || from->target->origin == type->target->origin))
        return value;

    CheckedExpr *constant = value->kind == CHECKED_CONSTANT && type->kind != CT_VOID
                                ? converted_constant(parser, value, type)
                                : NULL;
    return constant ? constant : new_conversion_to(parser, value, type);
}

CheckedExpr *c_cast(CParser *parser, CheckedExpr *expr, const CType *type, Span span)
{
    CheckedExpr *value = type->kind == CT_VOID ? c_value(parser, expr) : c_scalar(parser, expr);
    const CType *from = c_type_of(parser, value);

    if (from->kind == CT_ERROR || type->kind == CT_ERROR)
        return c_failed(parser, span);
    if (type->kind != CT_VOID &&
        (!c_is_scalar(type) || (type->kind == CT_POINTER && value->type == TYPE_REAL) ||
         (from->kind == CT_POINTER && type->data.kind == DATA_REAL)))
        return c_mistake(parser, span, "no cast leads from the type '%s' to the type '%s'", from->data.name,
                         type->data.name);
    /* (void)x only says that x is not used, so it may be unassigned. */
    if (type->kind == CT_VOID && value->kind == CHECKED_VARIABLE)
        value = c_integer(parser, CT_INT, 0, span);

    CheckedExpr *cast = value->kind == CHECKED_CONSTANT && type->kind != CT_VOID
                            ? converted_constant(parser, value, type)
                            : NULL;
    cast = cast ? cast : new_conversion_to(parser, value, type);
    cast->point.span = span;
    return cast;
}

bool c_is_null_constant(const CheckedExpr *value)
{
    const CType *type = value->datatype ? c_type(value->datatype) : NULL;
    int64_t number;

    return type && (c_is_integer(type) || (c_points_to(type, CT_VOID) && !type->target->qualifiers)) &&
           c_fold(value, &number) && number == 0;
}

static bool pointers_fit(const CType *from, const CType *to)
{
    if (from->kind == CT_VOID || to->kind == CT_VOID)
        return from->kind != CT_FUNCTION && to->kind != CT_FUNCTION;
    return c_are_alike(from, to);
}

/* What the writer may have meant. */
static const char *advice(CParser *parser, const CheckedExpr *expr, const CType *from, const CType *to)
{
    if (expr->kind == CHECKED_STRING && c_is_integer(to))
        return _("a single character stands between single quotes");
    if (to->kind == CT_POINTER && c_is_lvalue(expr) && c_are_alike(c_type_of(parser, expr), to->target))
        return _("'&' before a variable gives its address");
    if (from->kind == CT_POINTER && c_are_alike(from->target, to))
        return _("'*' before a pointer gives what it points to");
    if (expr->kind == CHECKED_WHOLE_NAME && to->kind != CT_POINTER)
        return _("a call needs brackets, even if it has no actuals");
    return NULL;
}

CheckedExpr *c_assigned(CParser *parser, CheckedExpr *expr, const CType *type)
{
    CheckedExpr *value = c_value(parser, expr);
    const CType *from = c_type_of(parser, value);
    bool are_pointers = type->kind == CT_POINTER && from->kind == CT_POINTER;

    if (are_pointers && pointers_fit(from->target, type->target) &&
        from->target->qualifiers & ~type->target->qualifiers)
        return c_mistake(parser, value->point.span,
                         "'%s' has the type '%s', and the type '%s' would drop its qualifier",
                         c_quote(parser, value), from->data.name, type->data.name);
    if (from->kind == CT_ERROR || type->kind == CT_ERROR ||
        (c_is_arithmetic(from) && c_is_arithmetic(type)) ||
        (type->kind == CT_BOOL && from->kind == CT_POINTER) ||
        (type->kind == CT_RECORD && c_are_alike(from, type)) ||
        (are_pointers && pointers_fit(from->target, type->target)) ||
        (type->kind == CT_POINTER && c_is_null_constant(value)))
        return c_converted(parser, value, type);

    Diag *diag =
        c_error(parser, value->point.span, "'%s' has the type '%s', but the type '%s' is needed here",
                c_quote(parser, value), from->data.name, type->data.name);
    if (advice(parser, expr, from, type))
        diag_note(diag, (Span){0}, "%s", advice(parser, expr, from, type));
    return c_failed(parser, value->point.span);
}
