/* Calls (6.5.2.2), and the warnings about a format that does not fit its actuals. */
#include <string.h>

#include "lang/c/check/parser.h"
#include "lang/c/library/conversion.h"

/* The type of the value that printf takes for a conversion, or of the variable that scanf fills. */
static const CType *type_for(CParser *parser, Conversion conversion, bool is_reading)
{
    switch (conversion_class(conversion)) {
    case CONVERTS_REAL: return parser->basic[is_reading && conversion.length != 'l' ? CT_FLOAT : CT_DOUBLE];
    case CONVERTS_POINTER: return c_pointer(parser->checker, parser->basic[CT_VOID]);
    case CONVERTS_STRING: return parser->basic[CT_CHAR];
    case CONVERTS_INTEGER:
    case CONVERTS_NOTHING: break;
    }

    CTypeKind kind = conversion.letter == 'c' || conversion.length == 'H'   ? CT_CHAR
                     : conversion.length == 'h'                             ? CT_SHORT
                     : conversion.length == 'q' || conversion.length == 'j' ? CT_LONG_LONG
                     : conversion.length                                    ? CT_LONG
                                                                            : CT_INT;
    if (!is_reading && conversion.letter != 'n')
        kind = c_promoted(parser->basic[kind]);
    if (strchr("ouxX", conversion.letter))
        kind = kind == CT_CHAR ? CT_UNSIGNED_CHAR : kind + 1;
    return parser->basic[kind];
}

static void check_actual(CParser *parser, Conversion conversion, const CheckedExpr *actual, bool is_reading)
{
    const CType *wanted = type_for(parser, conversion, is_reading), *type = c_type_of(parser, actual),
                *given = type;
    bool needs_address = is_reading || conversion.letter == 's' || conversion.letter == 'n';
    const char *shown = arena_excerpt(parser->checker->arena, conversion.text, 20);

    if (is_reading && c_is_arithmetic(type)) {
        c_warning(parser, actual->point.span, "'%s' needs the address of a variable; write '&%s'", shown,
                  c_quote(parser, actual));
        return;
    }
    if (needs_address && type->kind == CT_POINTER)
        given = type->target->kind == CT_ARRAY ? type->target->target : type->target;
    /* The sign does not matter. */
    if (type->kind == CT_ERROR || (needs_address && c_points_to(type, CT_VOID)) ||
        (needs_address == (given != type) &&
         (c_is_integer(wanted) ? c_is_integer(given) && given->data.size == wanted->data.size
                               : given->kind == wanted->kind)))
        return;
    /* The writer knows the type that the actual had before it was promoted. */
    if (actual->kind == CHECKED_CONVERT &&
        actual->point.span.start == actual->operation.right->point.span.start)
        type = c_type_of(parser, actual->operation.right);
    c_warning(parser, actual->point.span, "'%s' needs the type '%s', but '%s' has the type '%s'", shown,
              (needs_address ? c_pointer(parser->checker, wanted) : wanted)->data.name,
              c_quote(parser, actual), type->data.name);
}

/* These are warnings, because the call may never run. If it does, the library checks it again. */
static void check_format(CParser *parser, CheckedExprList actuals, size_t place, bool is_reading)
{
    const CheckedExpr *pointer = actuals.items[place++];

    if (pointer->kind != CHECKED_ADDRESS || pointer->access.base->kind != CHECKED_STRING)
        return;
    for (const char *at = pointer->access.base->string.bytes; (at = strchr(at, '%'));) {
        Conversion conversion = conversion_at(at, is_reading);
        const char *shown = arena_excerpt(parser->checker->arena, conversion.text, 20);
        bool takes_actual = conversion_class(conversion) != CONVERTS_NOTHING && !conversion.is_skipped;

        at += conversion.text.length;
        place += (size_t)(conversion.width == FROM_ACTUAL) + (conversion.precision == FROM_ACTUAL);
        if (!conversion.letter) {
            c_warning(parser, pointer->point.span, "%s",
                      conversion_problem(parser->checker->arena, conversion));
            return;
        }
        if (place + takes_actual > actuals.count) {
            c_warning(parser, pointer->point.span, "the call has no actual for '%s'", shown);
            return;
        }
        if (takes_actual)
            check_actual(parser, conversion, actuals.items[place++], is_reading);
    }
    if (place < actuals.count)
        c_warning(parser, actuals.items[place]->point.span, "the format has no conversion for this actual");
}

/* Where no formal gives a type, a small integer becomes an int and a float becomes a double. */
static CheckedExpr *promoted_actual(CParser *parser, CheckedExpr *actual)
{
    CheckedExpr *value = c_value(parser, actual);
    const CType *type = c_type_of(parser, value);

    if (type->kind == CT_VOID)
        return c_scalar(parser, value);
    return c_is_arithmetic(type)
               ? c_converted(parser, value,
                             parser->basic[type->kind == CT_FLOAT ? CT_DOUBLE : c_promoted(type)])
               : value;
}

static CheckedExpr *actual_for(CParser *parser, CheckedExpr *actual, const Symbol *formal)
{
    const CType *type = c_type(formal->datatype), *given = c_type_of(parser, actual);

    if (!c_is_reference(formal) || (type->qualifiers & IS_CONST && !c_is_lvalue(actual)))
        return c_check_size(parser, type, actual->point.span) ? c_assigned(parser, actual, type) : actual;
    if (!c_has_failed(actual) &&
        (!c_is_lvalue(actual) || !c_are_alike(given, type) || given->qualifiers & ~type->qualifiers))
        c_error(parser, actual->point.span,
                "the formal is passed by reference, so it needs a variable of the type '%s'",
                type->data.name);
    return actual;
}

CheckedExpr *c_call(CParser *parser, CheckedExpr *callee, CheckedExprList actuals, Span span)
{
    Checker *checker = parser->checker;
    CheckedExpr *pointer = c_value(parser, callee);
    const CType *type = c_type_of(parser, pointer);
    const Symbol *symbol = callee->kind == CHECKED_WHOLE_NAME ? callee->named.use.symbol : NULL;

    if (type->kind == CT_ERROR)
        return c_failed(parser, span);
    if (!c_points_to(type, CT_FUNCTION))
        return c_mistake(parser, span, "'%s' has the type '%s', but %s is needed here",
                         c_quote(parser, callee), type->data.name, _("a function"));

    const CHeading *heading = type->target->heading;
    const CType *result = type->target->target;
    size_t formals = heading->is_prototype ? heading->formals.count : 0;
    if (actuals.count < formals ||
        (actuals.count > formals && heading->is_prototype && !heading->is_variadic)) {
        Diag *diag = c_error(parser, span,
                             PLURAL("'%s' takes %zu parameter but is given %zu",
                                    "'%s' takes %zu parameters but is given %zu", formals),
                             c_quote(parser, callee), formals, actuals.count);

        diag_note(diag, symbol && !symbol->is_from_library ? symbol->span : (Span){0}, "its type is '%s'",
                  type->target->data.name);
        return c_failed(parser, span);
    }
    for (size_t i = 0; i < actuals.count; i++)
        actuals.items[i] = i < formals ? actual_for(parser, actuals.items[i], heading->formals.items[i])
                                       : promoted_actual(parser, actuals.items[i]);
    if (result->kind != CT_VOID && !c_check_size(parser, result, span))
        return c_failed(parser, span);
    if (symbol && symbol->is_from_library && heading->is_variadic)
        check_format(parser, actuals, formals - 1, strstr(symbol->name->text, "scanf") != NULL);
    parser->last_effect = span;
    return new_call(checker, symbol ? callee : pointer, actuals, c_data(result), span);
}
