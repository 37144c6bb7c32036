/* The standard routines with rules of their own (6.6.5, 6.6.6). Most of them become operators. */
#include "lang/pascal/check/checker.h"

static CheckedExpr *actual(PascalChecker *checker, const WrittenCall *call, size_t index)
{
    return pascal_check_expression(checker, call->actuals.items[index]);
}

/* A qword stays one. */
static CheckedExpr *any_integer_actual(PascalChecker *checker, const WrittenCall *call, size_t index)
{
    CheckedExpr *value = actual(checker, call, index);

    return has_kind(value, DATA_INTEGER) ? value : pascal_mismatch(checker, value, "integer");
}

static CheckedExpr *integer_actual(PascalChecker *checker, const WrittenCall *call, size_t index)
{
    return pascal_to_signed(checker, any_integer_actual(checker, call, index));
}

static CheckedExpr *target(PascalChecker *checker, const WrittenCall *call, size_t index)
{
    return pascal_check_target(checker, call->actuals.items[index]);
}

static CheckedExpr *retyped(PascalChecker *checker, const WrittenCall *call, const DataType *type,
                            CheckedExpr *value)
{
    return pascal_again(checker, pascal_retype(checker, CHECKED_RANGE_CHECK, type, value), call->span);
}

static CheckedExpr *ord(PascalChecker *checker, const WrittenCall *call)
{
    CheckedExpr *value = pascal_need_ordinal(checker, actual(checker, call, 0));
    const DataType *type = value->datatype;

    return retyped(checker, call,
                   type->kind == DATA_INTEGER
                       ? type
                       : pascal_subrange(checker, checker->types.whole, type->low, type->high),
                   value);
}

static CheckedExpr *chr(PascalChecker *checker, const WrittenCall *call)
{
    return retyped(checker, call, checker->types.character, integer_actual(checker, call, 0));
}

static CheckedExpr *odd(PascalChecker *checker, const WrittenCall *call)
{
    CheckedExpr *value = any_integer_actual(checker, call, 0);
    CheckedExpr *bit = pascal_operation(checker, OP_BIT_AND, checker->types.wide, call->span, value,
                                        pascal_integer(checker, call->span, 1));

    return pascal_operation(checker, OP_NOT_EQUAL, checker->types.boolean, call->span, bit,
                            pascal_integer(checker, call->span, 0));
}

/* Free Pascal gives a constant the smallest type that holds it, and it takes a shortint as a smallint. */
static int64_t half_of_the_bits(const CheckedExpr *value)
{
    Interval range = is_constant(value) ? (Interval){value->integer, value->integer}
                                        : (Interval){value->datatype->low, value->datatype->high};

    if (range.low >= 0 && range.high <= UINT8_MAX && (range.high > INT8_MAX || !is_constant(value)))
        return 4;
    return range.low >= INT16_MIN && range.high <= UINT16_MAX ? 8 : 4 * details_of(value->datatype)->bytes;
}

static CheckedExpr *lo_or_hi(PascalChecker *checker, const WrittenCall *call)
{
    CheckedExpr *value = any_integer_actual(checker, call, 0);
    int64_t bits = half_of_the_bits(value);

    if (calls(call, "hi"))
        value = pascal_operation(checker, OP_SHIFT_RIGHT, checker->types.wide, call->span, value,
                                 pascal_integer(checker, call->span, bits));
    return pascal_operation(checker, OP_BIT_AND, checker->types.wide, call->span, value,
                            pascal_integer(checker, call->span, (INT64_C(1) << bits) - 1));
}

/* The ordinal that lies `distance` steps from `value`, as a value of `type`. */
static CheckedExpr *moved(PascalChecker *checker, const WrittenCall *call, CheckedExpr *value,
                          CheckedExpr *distance, const DataType *type)
{
    Operator op = calls(call, "succ") || calls(call, "inc") ? OP_ADD : OP_SUBTRACT;

    if (is_error(value))
        return value;
    if (value->type == TYPE_BOOLEAN)
        value = pascal_retype(checker, CHECKED_RANGE_CHECK, checker->types.wide, value);
    if (is_qword(value))
        return pascal_convert(checker, pascal_arithmetic(checker, op, call->span, value, distance),
                              checker->types.qword);
    if (type->kind == DATA_INTEGER && (checker->wraps.in_stores || checker->wraps.in_arithmetic))
        return pascal_convert(checker, pascal_arithmetic(checker, op, call->span, value, distance), type);
    value = pascal_operation(checker, op, checker->types.wide, call->span, value,
                             pascal_to_signed(checker, distance));
    return pascal_alike(type, checker->types.wide) ? value
                                                   : pascal_retype(checker, CHECKED_RANGE_CHECK, type, value);
}

static CheckedExpr *succ_or_pred(PascalChecker *checker, const WrittenCall *call)
{
    CheckedExpr *value = pascal_need_ordinal(checker, actual(checker, call, 0));
    const DataType *host = !has_kind(value, DATA_INTEGER)      ? details_of(value->datatype)->host
                           : value->datatype->high > INT32_MAX ? checker->types.wide
                                                               : checker->types.whole;

    return moved(checker, call, value, pascal_integer(checker, call->span, 1), host);
}

/* A variable that is read and then assigned must be found only once, if finding it has effects. */
static CheckedExpr *updated_target(PascalChecker *checker, const WrittenCall *call, CheckedStmt **hold)
{
    size_t effects = checker->effects;
    CheckedExpr *variable = target(checker, call, 0);

    *hold = checker->effects > effects ? pascal_hold(checker, &variable) : NULL;
    return variable;
}

static CheckedStmt *inc_or_dec(PascalChecker *checker, const WrittenCall *call)
{
    CheckedStmt *hold;
    CheckedExpr *variable = pascal_need_ordinal(checker, updated_target(checker, call, &hold));
    CheckedExpr *distance = call->actuals.count > 1 ? any_integer_actual(checker, call, 1)
                                                    : pascal_integer(checker, call->span, 1);
    CheckedExpr *value = moved(checker, call, pascal_again(checker, variable, variable->point.span), distance,
                               variable->datatype);

    return pascal_within(hold, new_assignment(&checker->base, call->span, variable, value));
}

static CheckedStmt *include_or_exclude(PascalChecker *checker, const WrittenCall *call)
{
    CheckedStmt *hold;
    CheckedExpr *set = updated_target(checker, call, &hold);
    Span span = call->span;

    if (!has_kind(set, DATA_SET))
        return pascal_evaluate(checker, pascal_mismatch(checker, set, _("a set")));

    CheckedExpr *member = pascal_check_as(checker, call->actuals.items[1], set->datatype->element);
    CheckedExpr *one = pascal_apply(checker, &pascal_set_of, set->datatype, span,
                                    OPERANDS(checker, member, pascal_integer(checker, span, ONE_MEMBER)));
    CheckedExprList operands =
        OPERANDS(checker, pascal_again(checker, set, set->point.span), one,
                 pascal_integer(checker, span, calls(call, "include") ? OP_ADD : OP_SUBTRACT));
    return pascal_within(
        hold, new_assignment(&checker->base, span, set,
                             pascal_apply(checker, &pascal_set_operation, set->datatype, span, operands)));
}

static bool has_varying_length(const DataType *type)
{
    return type->kind == DATA_DYNAMIC_ARRAY || type->kind == DATA_OPEN_ARRAY;
}

CheckedExpr *pascal_length_of(PascalChecker *checker, CheckedExpr *value, Span span)
{
    const DataType *type = value->datatype;

    if (type->kind == DATA_ARRAY)
        return pascal_integer(checker, span, type->high - type->low + 1);
    if (has_varying_length(type))
        return pascal_primitive(checker, &primitive_length, checker->types.wide, span,
                                OPERANDS(checker, value));
    if (pascal_is_text(checker, type))
        return pascal_apply(checker, &pascal_length, checker->types.integer, span, OPERANDS(checker, value));
    return pascal_mismatch(checker, value, _("a string or an array"));
}

static CheckedExpr *length(PascalChecker *checker, const WrittenCall *call)
{
    return pascal_length_of(checker, actual(checker, call, 0), call->span);
}

/* The actual is a type or a value. For a type, `*value` is NULL. */
static const DataType *type_of_actual(PascalChecker *checker, const WrittenCall *call, CheckedExpr **value)
{
    const Symbol *symbol = pascal_named_symbol(checker, call->actuals.items[0]);

    *value = NULL;
    if (symbol && symbol->kind == KIND_TYPE)
        return symbol->datatype;
    *value = actual(checker, call, 0);
    return (*value)->datatype;
}

static CheckedExpr *low_or_high(PascalChecker *checker, const WrittenCall *call)
{
    CheckedExpr *value;
    const DataType *type = type_of_actual(checker, call, &value);
    bool is_low = calls(call, "low");
    Span span = call->span;

    if (value && datatype_is_long_string(type))
        return is_low ? pascal_integer(checker, span, 1) : pascal_length_of(checker, value, span);
    if (has_varying_length(type) && is_low)
        return pascal_integer(checker, span, 0);
    if (has_varying_length(type) && value)
        return pascal_operation(checker, OP_SUBTRACT, checker->types.wide, span,
                                pascal_length_of(checker, value, span), pascal_integer(checker, span, 1));
    type = type->kind == DATA_ARRAY ? type->index : type->kind == DATA_SET ? type->element : type;
    if (type->is_unsigned)
        return pascal_ordinal(checker, type, span, is_low ? 0 : -1);
    if (type->kind == DATA_STRING || (type->kind == DATA_INTEGER && !details_of(type)->is_error))
        return pascal_integer(checker, span, is_low ? type->low : type->high);
    if (datatype_is_ordinal(type))
        return pascal_ordinal(checker, type, span, is_low ? type->low : type->high);
    diag_error(checker->diags, span, "the type %s has no lowest or highest value", type->name);
    return pascal_error(checker, span);
}

static CheckedExpr *size_of(PascalChecker *checker, const WrittenCall *call)
{
    CheckedExpr *value;
    const DataType *type = type_of_actual(checker, call, &value);

    if (!value || type->kind != DATA_OPEN_ARRAY)
        return pascal_integer(checker, call->span, details_of(type)->bytes);
    return pascal_operation(checker, OP_MULTIPLY, checker->types.wide, call->span,
                            pascal_length_of(checker, value, call->span),
                            pascal_integer(checker, call->span, details_of(type->element)->bytes));
}

static CheckedExpr *assigned(PascalChecker *checker, const WrittenCall *call)
{
    CheckedExpr *value = actual(checker, call, 0);
    CheckedExpr *nil = pascal_ordinal(checker, checker->types.nil, call->span, 0);
    CheckedExpr *test = pascal_compare_addresses(checker, OP_NOT_EQUAL, call->span, value, nil);

    return test ? test : pascal_mismatch(checker, value, _("a pointer"));
}

/* The constants after the pointer choose a variant, then a variant inside that one, and so on. */
static void add_tags(PascalChecker *checker, const WrittenCall *call, const DataType *record,
                     CheckedExprList *operands)
{
    const VariantPart *part = record->fields.variants;

    for (size_t i = 1; i < call->actuals.count; i++) {
        CheckedExpr *tag =
            pascal_need_ordinal(checker, pascal_check_constant(checker, call->actuals.items[i]));
        const Arm *arm = part && !is_error(tag) &&
                                 pascal_same_host(tag->datatype, ((const TypedVariantPart *)part)->tag_type)
                             ? variant_arm_for(part, tag->integer)
                             : NULL;

        if (!arm && !is_error(tag))
            diag_error(checker->diags, tag->point.span, "no variant of %s has the label %s here",
                       record->name, quote(checker, tag->point.span));
        if (!arm)
            return;
        if (part->is_strict)
            PUSH(checker->arena, *operands, tag);
        part = arm->fields.variants;
    }
}

static CheckedStmt *new_or_dispose(PascalChecker *checker, const WrittenCall *call)
{
    bool is_new = calls(call, "new");
    CheckedExpr *pointer = is_new ? target(checker, call, 0) : actual(checker, call, 0);
    CheckedExprList operands = {0};

    if (!has_kind(pointer, DATA_POINTER) || !pointer->datatype->element)
        return pascal_evaluate(checker, pascal_mismatch(checker, pointer, _("a pointer")));
    checker->base.unit->uses_heap = true;
    if (!is_new)
        PUSH(checker->arena, operands, pointer);
    add_tags(checker, call, pointer->datatype->element, &operands);
    if (is_new)
        return new_assignment(
            &checker->base, call->span, pointer,
            pascal_primitive(checker, &primitive_new, pointer->datatype, call->span, operands));
    return pascal_evaluate(
        checker,
        pascal_primitive(checker, checker->mode.is_iso ? &primitive_dispose_strictly : &primitive_dispose,
                         NULL, call->span, operands));
}

static CheckedStmt *set_length(PascalChecker *checker, const WrittenCall *call)
{
    CheckedExpr *variable = target(checker, call, 0);
    CheckedExprList operands = OPERANDS(checker, variable);
    const DataType *type = variable->datatype;

    if (is_string(type) && call->actuals.count == 2)
        return pascal_evaluate(checker,
                               pascal_apply(checker, &pascal_resize, NULL, call->span,
                                            OPERANDS(checker, variable, integer_actual(checker, call, 1))));
    for (size_t i = 1; i < call->actuals.count; i++, type = type->element) {
        if (type->kind != DATA_DYNAMIC_ARRAY)
            return pascal_evaluate(
                checker, pascal_mismatch(checker, variable, _("a dynamic array with as many dimensions")));
        PUSH(checker->arena, operands, integer_actual(checker, call, i));
    }
    checker->base.unit->uses_heap = true;
    return pascal_evaluate(checker,
                           pascal_primitive(checker, &primitive_set_length, NULL, call->span, operands));
}

/* fillchar(a[i], …) may go on to the end of the array. So it gets the number of elements from a[i] on. */
static const DataType *add_stretch(PascalChecker *checker, const PascalExpr *expr, bool is_changed,
                                   CheckedExprList *operands)
{
    size_t effects = checker->effects;
    Span span = expr->span;
    CheckedExpr *variable = (is_changed ? pascal_check_target : pascal_check_expression)(checker, expr);
    CheckedExpr *elements = pascal_integer(checker, span, 1);
    const DataType *wide = checker->types.wide;

    if (!pascal_is_variable(variable))
        variable = pascal_mismatch(checker, variable, _("a variable"));
    if (has_kind(variable, DATA_OPEN_ARRAY))
        variable = pascal_element(checker, variable, pascal_integer(checker, span, 0), variable->point.span);
    if (variable->kind == CHECKED_INDEX && checker->effects == effects) {
        CheckedExpr *array = variable->access.base,
                    *index = pascal_retype(checker, CHECKED_RANGE_CHECK, wide, variable->access.subscript);
        CheckedExpr *end = has_varying_length(array->datatype)
                               ? pascal_length_of(checker, array, span)
                               : pascal_integer(checker, span, array->datatype->high + 1);

        if (datatype_is_long_string(array->datatype))
            end = pascal_operation(checker, OP_ADD, wide, span, end, elements);
        elements = pascal_operation(checker, OP_SUBTRACT, wide, span, end, index);
    }
    PUSH(checker->arena, *operands, variable);
    PUSH(checker->arena, *operands, elements);
    return innermost_element(variable->datatype);
}

static CheckedStmt *fill(PascalChecker *checker, const WrittenCall *call)
{
    const DataType *wide = checker->types.wide;
    CheckedExpr *width = pascal_integer(checker, call->span,
                                        calls(call, "filldword")  ? 4
                                        : calls(call, "fillword") ? 2
                                                                  : 1);
    CheckedExprList operands = {0};

    add_stretch(checker, call->actuals.items[0], true, &operands);
    PUSH(checker->arena, operands,
         pascal_operation(checker, OP_MULTIPLY, wide, call->span, integer_actual(checker, call, 1), width));
    PUSH(checker->arena, operands,
         pascal_retype(checker, CHECKED_RANGE_CHECK, wide,
                       pascal_need_ordinal(checker, actual(checker, call, 2))));
    PUSH(checker->arena, operands, pascal_again(checker, width, call->span));
    return pascal_evaluate(checker, pascal_apply(checker, &pascal_fill, NULL, call->span, operands));
}

static CheckedStmt *move(PascalChecker *checker, const WrittenCall *call)
{
    CheckedExprList operands = {0};
    const DataType *from = add_stretch(checker, call->actuals.items[0], false, &operands);
    const DataType *to = add_stretch(checker, call->actuals.items[1], true, &operands);

    if (!details_of(from)->is_error && !details_of(to)->is_error &&
        (!pascal_alike(from, to) || details_of(to)->has_file))
        diag_error(checker->diags, call->span, "the two arrays must have elements of the same type");
    PUSH(checker->arena, operands, integer_actual(checker, call, 2));
    return pascal_evaluate(checker, pascal_apply(checker, &pascal_move, NULL, call->span, operands));
}

static CheckedExpr *array_actual(PascalChecker *checker, CheckedExpr *array, bool is_packed)
{
    if (has_kind(array, DATA_ARRAY) && details_of(array->datatype)->is_packed == is_packed &&
        !details_of(array->datatype)->has_file)
        return array;
    return pascal_mismatch(checker, array,
                           is_packed ? _("a packed array") : _("an array that is not packed"));
}

/* pack(a, i, z) and unpack(z, a, i). */
static CheckedStmt *pack_or_unpack(PascalChecker *checker, const WrittenCall *call)
{
    bool packs = calls(call, "pack");
    CheckedExpr *from = array_actual(checker, actual(checker, call, 0), !packs);
    CheckedExpr *to = array_actual(checker, target(checker, call, packs ? 2 : 1), packs);

    if (is_error(from) || is_error(to))
        return pascal_evaluate(checker, from);
    if (!pascal_same_type(checker, from->datatype->element, to->datatype->element))
        diag_error(checker->diags, call->span, "the two arrays must have elements of the same type");

    CheckedExpr *index =
        pascal_need_host(checker, actual(checker, call, packs ? 1 : 2), (packs ? from : to)->datatype->index);
    return pascal_evaluate(checker,
                           pascal_apply(checker, packs ? &pascal_pack : &pascal_unpack, NULL, call->span,
                                        OPERANDS(checker, from, packs ? index : to, packs ? to : index)));
}

static CheckedStmt *exit_procedure(PascalChecker *checker, const WrittenCall *call)
{
    return pascal_check_return(checker, call->span, call->actuals.count ? call->actuals.items[0] : NULL);
}

static CheckedStmt *break_or_continue(PascalChecker *checker, const WrittenCall *call)
{
    if (!checker->block->loops)
        diag_error(checker->diags, call->span, "'%s' may stand only inside a loop", call->callee->name->text);
    return new_stmt(&checker->base, calls(call, "break") ? CHECKED_BREAK : CHECKED_CONTINUE, call->span);
}

const SpecialRoutine pascal_special_routines[] = {
    {"write", FROM_ISO, 0, SIZE_MAX, .procedure = pascal_check_write},
    {"writeln", FROM_ISO, 0, SIZE_MAX, .procedure = pascal_check_write},
    {"read", FROM_ISO, 0, SIZE_MAX, .procedure = pascal_check_read},
    {"readln", FROM_ISO, 0, SIZE_MAX, .procedure = pascal_check_read},
    {"new", FROM_ISO, 1, SIZE_MAX, .procedure = new_or_dispose},
    {"dispose", FROM_ISO, 1, SIZE_MAX, .procedure = new_or_dispose},
    {"pack", FROM_ISO, 3, 3, .procedure = pack_or_unpack},
    {"unpack", FROM_ISO, 3, 3, .procedure = pack_or_unpack},
    {"ord", FROM_ISO, 1, 1, .function = ord},
    {"chr", FROM_ISO, 1, 1, .function = chr},
    {"odd", FROM_ISO, 1, 1, .function = odd},
    {"succ", FROM_ISO, 1, 1, .function = succ_or_pred},
    {"pred", FROM_ISO, 1, 1, .function = succ_or_pred},
    {"inc", FROM_SYSTEM, 1, 2, .procedure = inc_or_dec},
    {"dec", FROM_SYSTEM, 1, 2, .procedure = inc_or_dec},
    {"include", FROM_SYSTEM, 2, 2, .procedure = include_or_exclude},
    {"exclude", FROM_SYSTEM, 2, 2, .procedure = include_or_exclude},
    {"exit", FROM_SYSTEM, 0, 1, .procedure = exit_procedure},
    {"break", FROM_SYSTEM, 0, 0, .procedure = break_or_continue},
    {"continue", FROM_SYSTEM, 0, 0, .procedure = break_or_continue},
    {"str", FROM_SYSTEM, 2, 2, .procedure = pascal_check_str},
    {"val", FROM_SYSTEM, 2, 3, .procedure = pascal_check_val},
    {"setlength", FROM_SYSTEM, 2, SIZE_MAX, .procedure = set_length},
    {"fillchar", FROM_SYSTEM, 3, 3, .procedure = fill},
    {"fillbyte", FROM_SYSTEM, 3, 3, .procedure = fill},
    {"fillword", FROM_SYSTEM, 3, 3, .procedure = fill},
    {"filldword", FROM_SYSTEM, 3, 3, .procedure = fill},
    {"move", FROM_SYSTEM, 3, 3, .procedure = move},
    {"lo", FROM_SYSTEM, 1, 1, .function = lo_or_hi},
    {"hi", FROM_SYSTEM, 1, 1, .function = lo_or_hi},
    {"length", FROM_SYSTEM, 1, 1, .function = length},
    {"low", FROM_SYSTEM, 1, 1, .function = low_or_high},
    {"high", FROM_SYSTEM, 1, 1, .function = low_or_high},
    {"sizeof", FROM_SYSTEM, 1, 1, .function = size_of},
    {"assigned", FROM_SYSTEM, 1, 1, .function = assigned},
    {0},
};
