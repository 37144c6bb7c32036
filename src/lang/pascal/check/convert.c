/* Which values may be assigned to which variables, and the conversions and checks that it takes (6.4.6). */
#include <inttypes.h>

#include "lang/pascal/check/checker.h"

static Diag *report_mismatch(PascalChecker *checker, const CheckedExpr *value, const char *wanted)
{
    const char *shown = quote(checker, value->point.span), *mark = shown[0] == '\'' ? "" : "'";

    return diag_error(checker->diags, value->point.span, "%s%s%s has the type %s, but %s is needed here",
                      mark, shown, mark, value->datatype->name, wanted);
}

CheckedExpr *pascal_mismatch(PascalChecker *checker, const CheckedExpr *value, const char *wanted)
{
    if (!is_error(value))
        report_mismatch(checker, value, wanted);
    return pascal_error(checker, value->point.span);
}

CheckedExpr *pascal_to_signed(PascalChecker *checker, CheckedExpr *value)
{
    return is_qword(value) ? pascal_retype(checker, CHECKED_RANGE_CHECK, checker->types.natural, value)
                           : value;
}

CheckedExpr *pascal_need_ordinal(PascalChecker *checker, CheckedExpr *value)
{
    return datatype_is_ordinal(value->datatype) ? value
                                                : pascal_mismatch(checker, value, _("an ordinal type"));
}

CheckedExpr *pascal_need_string(PascalChecker *checker, CheckedExpr *value)
{
    return is_string(value->datatype) ? value : pascal_mismatch(checker, value, "string");
}

CheckedExpr *pascal_need_host(PascalChecker *checker, CheckedExpr *value, const DataType *type)
{
    if (details_of(type)->is_error)
        return pascal_error(checker, value->point.span);
    return pascal_same_host(value->datatype, type)
               ? pascal_to_signed(checker, value)
               : pascal_mismatch(checker, value, details_of(type)->host->name);
}

/* Free Pascal refuses a constant that does not fit. For ISO Pascal it is an error only if it is reached. */
static CheckedExpr *to_ordinal(PascalChecker *checker, CheckedExpr *value, const DataType *type)
{
    bool changes_sign = is_qword(value) != type->is_unsigned;

    if (checker->wraps.in_stores && type->kind == DATA_INTEGER &&
        (changes_sign || !lies_within(value->datatype, type)))
        return pascal_cast(checker, value, type, value->point.span);
    if (changes_sign) {
        value = pascal_to_signed(checker, value);
        type = type->is_unsigned ? checker->types.natural : type;
    }
    if (lies_within(value->datatype, type))
        return value;

    CheckedExpr *checked = pascal_retype(checker, CHECKED_RANGE_CHECK, type, value);
    if (is_constant(value) && !is_constant(checked) && !checker->mode.is_iso)
        diag_error(checker->diags, value->point.span, "%s is outside the range of the type %s",
                   quote(checker, value->point.span), type->name);
    return checked;
}

CheckedExpr *pascal_to_real(PascalChecker *checker, CheckedExpr *value, const DataType *type)
{
    if (is_qword(value))
        return pascal_apply(checker, &pascal_unsigned_to_real, type, value->point.span,
                            OPERANDS(checker, value));
    return value->type == TYPE_INTEGER ? pascal_typed(new_conversion(&checker->base, value, TYPE_REAL), type)
                                       : value;
}

/* The empty set has no element type, and is given the type of errors for it. */
bool pascal_sets_agree(const PascalChecker *checker, const DataType *a, const DataType *b)
{
    if (a->kind != DATA_SET || b->kind != DATA_SET)
        return false;
    if (checker->mode.is_iso && !details_of(a)->is_constructed && !details_of(b)->is_constructed &&
        details_of(a)->is_packed != details_of(b)->is_packed)
        return false;
    return details_of(a->element)->is_error || details_of(b->element)->is_error ||
           pascal_same_host(a->element, b->element);
}

bool pascal_pointers_agree(const PascalChecker *checker, const DataType *a, const DataType *b)
{
    return a->kind == DATA_POINTER && b->kind == DATA_POINTER &&
           (!a->element || !b->element || pascal_same_type(checker, a, b) ||
            (!checker->mode.is_iso && pascal_alike(a->element, b->element)));
}

static CheckedExpr *all_zeros(PascalChecker *checker, const DataType *type, Span span)
{
    CheckedExpr *constant = pascal_node(checker, CHECKED_CONSTANT, type, span);

    constant->cells = NEW_ARRAY(checker->arena, int64_t, (size_t)type->size);
    return constant;
}

static CheckedExpr *to_text(PascalChecker *checker, CheckedExpr *value, const DataType *type)
{
    const DataType *from = value->datatype;

    if (checker->mode.is_iso && from->high != type->high)
        return NULL;
    if (from->kind == type->kind && (type->kind == DATA_STRING || from->size == type->size))
        return value;
    if (datatype_is_long_string(type))
        return is_constant(value) && from->kind == DATA_STRING && !value->cells[0]
                   ? all_zeros(checker, type, value->point.span)
                   : pascal_primitive(checker, &pascal_concatenate.primitive, type, value->point.span,
                                      OPERANDS(checker, value));
    if (is_constant(value) && type->kind == DATA_ARRAY && from->kind == DATA_STRING &&
        from->high > type->size)
        return NULL;
    return pascal_apply(checker, &pascal_concatenate, type, value->point.span, OPERANDS(checker, value));
}

/* NULL if the types do not agree. */
static CheckedExpr *converted(PascalChecker *checker, CheckedExpr *value, const DataType *type)
{
    const DataType *from = value->datatype;
    Span span = value->point.span;

    if (datatype_is_ordinal(type))
        return pascal_same_host(from, type) ? to_ordinal(checker, value, type) : NULL;
    if (type->kind == DATA_REAL && (from->kind == DATA_REAL || from->kind == DATA_INTEGER)) {
        value = pascal_to_real(checker, value, type);
        return details_of(type)->precision == PASCAL_SINGLE
                   ? pascal_apply(checker, &pascal_to_single, type, span, OPERANDS(checker, value))
                   : value;
    }
    if (pascal_sets_agree(checker, from, type)) {
        bool fits = details_of(from->element)->is_error || lies_within(from->element, type->element);

        return fits ? value : pascal_apply(checker, &pascal_narrow_set, type, span, OPERANDS(checker, value));
    }
    if (pascal_same_type(checker, from, type) || pascal_pointers_agree(checker, from, type))
        return value;
    if (pascal_is_text(checker, from) && pascal_is_text(checker, type))
        return to_text(checker, value, type);
    if (from->kind == DATA_ARRAY && type->kind == DATA_DYNAMIC_ARRAY &&
        pascal_alike(from->element, type->element))
        return pascal_to_dynamic_array(checker, value, type);
    if (from == checker->types.nil && (type->kind == DATA_PROCEDURE || type->kind == DATA_DYNAMIC_ARRAY))
        return all_zeros(checker, type, span);
    return NULL;
}

CheckedExpr *pascal_convert(PascalChecker *checker, CheckedExpr *value, const DataType *type)
{
    if (is_error(value) || details_of(type)->is_error)
        return pascal_error(checker, value->point.span);
    if (details_of(type)->has_file || type->kind == DATA_OPEN_ARRAY) {
        diag_error(checker->diags, value->point.span,
                   "a file or an open array cannot be assigned as a whole");
        return pascal_error(checker, value->point.span);
    }

    CheckedExpr *result = converted(checker, value, type);
    if (result)
        return result;

    Diag *diag = report_mismatch(checker, value, type->name);
    if (value->type == TYPE_REAL && type->kind == DATA_INTEGER)
        diag_note(diag, (Span){0},
                  "'round' and 'trunc' make an integer of a real, and 'div' divides integers");
    else if (strcmp(value->datatype->name, type->name) == 0)
        diag_note(diag, (Span){0},
                  "each declaration makes a type of its own; declare the type once, and use its name");
    return pascal_error(checker, value->point.span);
}

/* A cast keeps the bytes that the type has. */
CheckedExpr *pascal_cast(PascalChecker *checker, CheckedExpr *value, const DataType *type, Span span)
{
    int64_t bits = 8 * details_of(type)->bytes;

    pascal_check_extension(checker, span, N_("a cast"));
    if (is_error(value) || !datatype_is_ordinal(type) || !datatype_is_ordinal(value->datatype))
        return pascal_again(checker, pascal_convert(checker, value, type), span);
    if (bits < 64) {
        int64_t low = type->low < 0 ? -(INT64_C(1) << (bits - 1)) : 0;

        value = pascal_retype(
            checker, CHECKED_WRAP,
            pascal_subrange(checker, checker->types.wide, low, low + (INT64_C(1) << bits) - 1), value);
    }
    if (type->kind == DATA_BOOLEAN)
        value = pascal_operation(checker, OP_NOT_EQUAL, checker->types.boolean, span, value,
                                 pascal_integer(checker, span, 0));
    value = pascal_retype(checker, CHECKED_RANGE_CHECK, type, value);
    value->point.span = span;
    return value;
}
