/* Variables that have a DataType become terms.
 *
 * Whatever is known before the run goes into the place. So `r.a[3].x` is one place, and `r.a[i].x` is a place
 * with one subscript. Only what follows a pointer, a variant or an array without fixed bounds needs an
 * address that is computed. A variable whose subscript or pointer has a side effect is left to the plain
 * tree. */
#include "eval/fast/translator.h"

/* Such bounds can go into a key. */
static bool has_fixed_bounds(const DataType *array)
{
    return (array->kind == DATA_ARRAY || array->kind == DATA_STRING) && array->low >= INT32_MIN &&
           array->high <= INT32_MAX && array->high - array->low < INT32_MAX;
}

static const Term *if_pure(const Term *term)
{
    return term && term_is_pure(term) ? term : NULL;
}

static bool holder_may_be_in_heap(const Translator *translator, const Symbol *holder)
{
    const Enclosure *with = translator->enclosure;

    while (with->stmt->kind != CHECKED_WITH || with->stmt->with.holder != holder)
        with = with->outer;
    return with->may_be_in_heap;
}

/* A formal by reference, or a holder, in the cell `holder`. It may have lost its address. */
static Term *lower_shared(Translator *translator, const Symbol *symbol, Place holder)
{
    bool may_be_in_heap =
        symbol_is_holder(symbol) ? holder_may_be_in_heap(translator, symbol) : translator->uses_heap;
    bool may_be_lost = may_be_in_heap && translator->survey.may_dispose;
    Term *term =
        is_in_running_record(translator, symbol) && !may_be_lost
            ? term_copy(translator, term_place(translator, symbol->type, place_at(symbol->offset, 0)))
            : term_indirect(translator, symbol->type, term_place(translator, TYPE_INTEGER, holder));

    term->may_be_in_heap = may_be_in_heap;
    return term;
}

static Term *lower_name(Translator *translator, const Symbol *symbol)
{
    bool has_mode =
        (symbol->storage == STORAGE_FORMAL && !symbol_is_open_array(symbol)) || symbol_is_holder(symbol);
    Mode mode = has_mode ? symbol->mode : MODE_VALUE;
    Place place;

    if (mode_is_delayed(mode) || !symbol_place(translator, symbol, &place))
        return NULL;
    if (mode == MODE_REFERENCE)
        return lower_shared(translator, symbol, place);
    return term_copy(translator,
                     term_place(translator, symbol->type, place + place_at(0, formal_value_cell(mode))));
}

/* The part that starts so many cells into the variable. */
static Term *part_at(Translator *translator, const Term *whole, int64_t offset)
{
    Term *part = term_copy(translator, whole);

    if (part->kind == TERM_PLACE || part->kind == TERM_ITEM)
        part->place += place_at(0, (int32_t)offset);
    else
        part->offset += (int32_t)offset;
    return part;
}

/* The variable whose address an operation computes from that of `whole`. `subscript` may be NULL. */
static Term *part_found_by(Translator *translator, const CheckedExpr *expr, Operation operation,
                           Detail detail, const Term *whole, const Term *subscript)
{
    Term *address = term_operation(translator, expr, operation, TYPE_AGGREGATE, EFFECT_FAULT,
                                   term_address(translator, whole));
    Term *part =
        term_indirect(translator, expr->type, subscript ? with_operand(address, subscript) : address);

    address->detail = detail;
    part->may_be_in_heap = whole->may_be_in_heap;
    return part;
}

static bool is_strict(const Arm *arm)
{
    return arm && (arm->part->is_strict || is_strict(arm->part->outer));
}

static Term *lower_field(Translator *translator, const CheckedExpr *expr, bool assigns)
{
    const Member *member = expr->access.member;
    const Term *record = term_unmarked(translator, lower_place(translator, expr->access.base, assigns));

    if (!record || is_strict(member->arm) || (assigns && member->selects && member->selects->is_strict))
        return NULL;
    /* Only the plain tree looks for a field that is in use when its arm changes. */
    if (member->arm && translator->survey.shares_fields_of_arms)
        return NULL;
    if (member->arm)
        record = part_found_by(translator, expr, assigns ? do_assign_arm : do_read_arm,
                               (Detail){.arm = member->arm}, record, NULL);
    return part_at(translator, record, member->offset);
}

static Term *lower_index(Translator *translator, const CheckedExpr *expr, bool assigns)
{
    const DataType *type = expr->access.base->datatype;
    const Term *array = term_unmarked(
        translator, lower_place(translator, expr->access.base, assigns && type->kind != DATA_DYNAMIC_ARRAY));
    const Term *subscript = array ? if_pure(lower(translator, expr->access.subscript)) : NULL;

    if (!subscript || (type->kind == DATA_ARRAY && !has_fixed_bounds(type)))
        return NULL;
    /* An unassigned subscript is outside the bounds, so one check serves for both. */
    subscript = term_unmarked(translator, subscript);
    if (!has_fixed_bounds(type)) {
        Term *element =
            part_found_by(translator, expr, do_index_any, (Detail){.datatype = type}, array, subscript);

        element->may_be_in_heap = translator->uses_heap;
        return element;
    }

    int64_t constant = subscript->detail.literal.integer;
    if (subscript->is_constant && constant >= type->low && constant <= type->high)
        return part_at(translator, array, (constant - type->low) * type->element->size);
    if (array->kind != TERM_PLACE && (array->kind != TERM_ITEM || array->count == COUNT_OF(array->arrays)))
        return part_found_by(translator, expr, do_index_fixed, (Detail){.datatype = type}, array, subscript);

    Term *item = term_copy(translator, array);
    item->kind = TERM_ITEM;
    item->arrays[item->count] = type;
    return with_operand(item, subscript);
}

/* An unassigned pointer points nowhere, so that needs no check of its own. */
static Term *lower_dereference(Translator *translator, const CheckedExpr *expr)
{
    const Term *pointer = term_unmarked(translator, if_pure(lower(translator, expr->access.base)));
    bool is_general = translator->survey.takes_addresses;
    Term *term = is_general
                     ? term_operation(translator, expr, do_dereference, TYPE_AGGREGATE, EFFECT_FAULT, pointer)
                     : with_operand(term_new(translator, TERM_POINTED, expr->type, expr), pointer);

    if (!term)
        return NULL;
    term->detail.datatype = expr->datatype;
    term = is_general ? term_indirect(translator, expr->type, term) : term;
    term->may_be_in_heap = translator->uses_heap;
    return term;
}

const Term *lower_place(Translator *translator, const CheckedExpr *expr, bool assigns)
{
    const Symbol *symbol = expr->kind == CHECKED_VARIABLE ? expr->named.use.symbol : NULL;

    if (symbol && inlined_formal(translator, symbol))
        return inlined_formal(translator, symbol);

    Term *term = symbol                              ? lower_name(translator, symbol)
                 : expr->kind == CHECKED_FIELD       ? lower_field(translator, expr, assigns)
                 : expr->kind == CHECKED_INDEX       ? lower_index(translator, expr, assigns)
                 : expr->kind == CHECKED_DEREFERENCE ? lower_dereference(translator, expr)
                                                     : NULL;
    if (!term)
        return NULL;
    if (!assigns && datatype_is_one_value(expr->datatype) &&
        !(symbol && is_surely_assigned(translator, symbol)))
        term->marked = expr->datatype;
    term->type = expr->type;
    term->effect = term_is_place(term) ? EFFECT_NONE : EFFECT_FAULT;
    term->is_variable = true;
    term->point = &expr->point;
    term->source = translator->addressing.use ? translator->addressing.use : expr;
    return term;
}

bool lies_in_arm(const CheckedExpr *variable)
{
    if (variable->kind == CHECKED_FIELD && variable->access.member->arm)
        return true;
    return (variable->kind == CHECKED_FIELD || variable->kind == CHECKED_INDEX) &&
           lies_in_arm(variable->access.base);
}

static const Term *checked_range(Translator *translator, const CheckedExpr *expr, Type type, Interval bounds,
                                 const Term *operand)
{
    Term *check = term_new(translator, TERM_CHECK, type, expr);

    check->bounds = bounds;
    check->effect = EFFECT_FAULT;
    return with_operand(check, operand);
}

const Term *lower_ordinal_conversion(Translator *translator, const CheckedExpr *expr)
{
    const DataType *type = expr->datatype;
    const Term *operand = lower(translator, expr->operation.right);

    if (!operand)
        return NULL;
    if (expr->kind == CHECKED_WRAP) {
        Term *wrapped = term_operation(translator, expr, do_wrap, expr->type, EFFECT_NONE, operand);

        wrapped->detail.datatype = type;
        return wrapped;
    }
    if (type->low <= type->high && type->high < UNASSIGNED && term_is_pure(operand))
        operand = term_unmarked(translator, operand);
    return checked_range(translator, expr, expr->type, (Interval){type->low, type->high}, operand);
}

const Term *lower_stored(Translator *translator, const Term *value, const DataType *type)
{
    if (value->type != TYPE_INTEGER || type->high < UNASSIGNED ||
        (value->is_constant && value->detail.literal.integer != UNASSIGNED))
        return value;
    return checked_range(translator, NULL, TYPE_INTEGER, (Interval){UNASSIGNED + 1, UNASSIGNED - 1}, value);
}

static bool is_conversion(const CheckedExpr *expr)
{
    return (expr->kind == CHECKED_RANGE_CHECK || expr->kind == CHECKED_WRAP ||
            expr->kind == CHECKED_CONVERT) &&
           expr->operation.right->datatype;
}

const Term *lower_passed(Translator *translator, const CheckedExpr *actual, const DataType *type)
{
    const CheckedExpr *inner = actual;

    while (is_conversion(inner))
        inner = inner->operation.right;
    if (!expr_is_variable(inner))
        return lower_stored(translator, lower(translator, actual), type);

    const Term *variable = lower_place(translator, inner, false),
               *contents = term_unmarked(translator, variable);
    if (!variable || inner == actual)
        return actual->type == TYPE_AGGREGATE ? term_address(translator, contents) : contents;
    if (!variable->marked)
        return lower(translator, actual);

    /* A conversion lets an unassigned variable through. */
    Term *is_unassigned =
        term_operation(translator, NULL, do_is_unassigned, TYPE_BOOLEAN, EFFECT_NONE, contents);
    is_unassigned->detail.datatype = variable->marked;
    return term_choice(translator, is_unassigned,
                       term_constant(translator, actual->type, (Cell){.integer = UNASSIGNED}),
                       lower(translator, actual));
}

static bool has_strict_variants(const DataType *type)
{
    return type->kind == DATA_RECORD && type->fields.variants && type->fields.variants->is_strict;
}

bool is_copied_simply(const DataType *type)
{
    return type->kind != DATA_PROCEDURE && type->kind != DATA_OPEN_ARRAY && !has_strict_variants(type);
}
