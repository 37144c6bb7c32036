/* Arrays that an expression makes. Each is built in a temporary. */
#include "lang/pascal/check/checker.h"

CheckedExpr *pascal_array_constructor(PascalChecker *checker, const PascalExpr *expr, const DataType *element)
{
    Span span = expr->span;

    if (!expr->list.count)
        return pascal_convert(checker, pascal_ordinal(checker, checker->types.nil, span, 0),
                              pascal_type_of(checker, DATA_DYNAMIC_ARRAY, element));

    const DataType *index = pascal_subrange(checker, checker->types.whole, 0, (int64_t)expr->list.count - 1);
    const Symbol *array =
        pascal_temporary(checker, N_("array"), pascal_array_type(checker, index, element), MODE_VALUE, span);
    StmtVector steps = {0};
    for (size_t i = 0; i < expr->list.count; i++) {
        CheckedExpr *target = pascal_element(checker, pascal_variable(checker, array, span),
                                             pascal_integer(checker, span, (int64_t)i), span);
        CheckedExpr *value = pascal_check_as(checker, expr->list.items[i], element);

        PUSH(checker->arena, steps, new_assignment(&checker->base, span, target, value));
    }
    return pascal_built_in(checker, array, span, steps);
}

static CheckedStmt *set_length(PascalChecker *checker, const Symbol *array, CheckedExpr *length, Span span)
{
    CheckedExprList operands = OPERANDS(checker, pascal_variable(checker, array, span), length);

    checker->base.unit->uses_heap = true;
    return pascal_evaluate(checker, pascal_primitive(checker, &primitive_set_length, NULL, span, operands));
}

CheckedExpr *pascal_to_dynamic_array(PascalChecker *checker, CheckedExpr *array, const DataType *type)
{
    Span span = array->point.span;
    const Symbol *copy = pascal_temporary(checker, N_("array"), type, MODE_VALUE, span);
    CheckedExpr *length = pascal_integer(checker, span, array->datatype->high - array->datatype->low + 1);
    CheckedExprList operands = OPERANDS(checker, array, pascal_variable(checker, copy, span));
    StmtVector steps = {0};

    PUSH(checker->arena, steps, set_length(checker, copy, length, span));
    PUSH(checker->arena, steps,
         pascal_evaluate(checker, pascal_apply(checker, &pascal_copy_elements, NULL, span, operands)));
    return pascal_built_in(checker, copy, span, steps);
}

/* The first setlength gives the copy elements of its own. The second drops those that are not wanted. */
CheckedExpr *pascal_copy_of_array(PascalChecker *checker, CheckedExprList actuals, Span span)
{
    const DataType *integer = checker->types.integer, *wide = checker->types.wide;
    const Symbol *copy = pascal_temporary(checker, N_("array"), actuals.items[0]->datatype, MODE_VALUE, span);
    CheckedExprList whole = OPERANDS(checker, pascal_variable(checker, copy, span));
    CheckedExprList part =
        OPERANDS(checker, pascal_variable(checker, copy, span), pascal_integer(checker, span, 0),
                 pascal_integer(checker, span, INT32_MAX));
    StmtVector steps = {0};

    for (size_t i = 1; i < actuals.count; i++)
        part.items[i] = pascal_convert(checker, actuals.items[i], integer);
    PUSH(checker->arena, steps,
         new_assignment(&checker->base, span, pascal_variable(checker, copy, span), actuals.items[0]));
    PUSH(checker->arena, steps,
         set_length(checker, copy, pascal_primitive(checker, &primitive_length, wide, span, whole), span));
    PUSH(checker->arena, steps,
         set_length(checker, copy, pascal_apply(checker, &pascal_keep_elements, wide, span, part), span));
    return pascal_built_in(checker, copy, span, steps);
}
