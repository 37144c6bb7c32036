/* The variables, arrays and formals of a language without DataTypes become terms. */
#include "eval/fast/translator.h"

bool symbol_place(const Translator *translator, const Symbol *symbol, Place *place)
{
    const Addressing *addressing = &translator->addressing;
    size_t level = symbol->storage == STORAGE_OWN ? 0 : symbol_level(symbol);

    if (level < addressing->shared_levels)
        *place = place_at(translator->display + (int32_t)level, symbol->offset);
    else if (level == addressing->level && addressing->environment != NO_CELL)
        *place = place_at(addressing->environment, symbol->offset);
    else
        return false;
    return true;
}

bool is_in_running_record(const Translator *translator, const Symbol *symbol)
{
    return !translator->addressing.is_foreign && symbol->scope->procedure == translator->version->procedure;
}

/* The actual as it looks from here. `environment` is the cell that leads to its record, or NO_CELL. */
static const Term *lower_actual(Translator *translator, const Knowledge *known, const CheckedExpr *use,
                                int32_t environment)
{
    Addressing outer = translator->addressing;
    const CheckedExpr *actual = known->actual;

    if (!outer.use)
        translator->inline_room = LARGEST_COPY;
    translator->addressing =
        (Addressing){known->context,
                     known->shared_levels < outer.shared_levels ? known->shared_levels : outer.shared_levels,
                     actual->point.scope->procedure->level,
                     environment,
                     outer.use ? outer.use : use,
                     .is_foreign = true};

    const Term *term = known->kind == KIND_ARRAY ? lower_array(translator, actual)
                                                 : term_converted(translator, lower(translator, actual),
                                                                  known->type, &actual->point);
    if (known->kind != KIND_ARRAY && use->type != TYPE_ANY)
        term = term_converted(translator, term, use->type, &use->point);
    translator->addressing = outer;
    return term && term_is_pure(term) ? term : NULL;
}

const Term *lower_in_callee(Translator *translator, const Knowledge *knowledge)
{
    static const CheckedExpr any_use = {.type = TYPE_ANY};

    return lower_actual(translator, knowledge, &any_use, AT_TOP);
}

/* NULL if the actual of the formal cannot be built in. */
static const Term *lower_known_formal(Translator *translator, const CheckedExpr *use)
{
    const Symbol *formal = use->named.use.symbol;
    const Knowledge *known = formal_knowledge(translator->addressing.version, formal);

    if (!known->actual)
        return NULL;
    return lower_actual(translator, known, use,
                        is_in_running_record(translator, formal) ? formal->offset + CLOSURE_ENVIRONMENT
                                                                 : NO_CELL);
}

static const Term *lower_name_formal(Translator *translator, const CheckedExpr *use, Type type)
{
    const Term *known = lower_known_formal(translator, use);

    return known || type == TYPE_REFERENCE ? known : term_opaque(translator, TERM_FORMAL, type, use);
}

const Term *lower_object(Translator *translator, const CheckedExpr *user, const CheckedExpr *object)
{
    Term *term = term_operation(translator, user, do_check_object, TYPE_REFERENCE, EFFECT_FAULT,
                                lower(translator, object));

    if (term)
        term->point = &object->point;
    return term;
}

/* The shape checks the object too, but can only replay a failure. */
static const Term *lower_attribute(Translator *translator, const CheckedExpr *expr)
{
    const Symbol *attribute = expr->named.use.symbol;
    const Term *object = attribute->storage == STORAGE_ATTRIBUTE
                             ? lower_object(translator, expr, expr->named.use.object)
                             : NULL;
    Term *term = term_new(translator, TERM_ATTRIBUTE, expr->type, expr);

    term->offset = attribute->offset;
    term->is_variable = true;
    term->effect = EFFECT_FAULT;
    return with_operand(term, object && term_is_pure(object) ? object->operands[0] : object);
}

const Term *lower_variable(Translator *translator, const CheckedExpr *expr, Type type)
{
    const Symbol *symbol = expr->named.use.symbol;
    Mode mode = symbol->storage == STORAGE_FORMAL ? symbol->mode : MODE_VALUE;
    Place place;

    if (expr->named.use.object)
        return lower_attribute(translator, expr);
    if (inlined_formal(translator, symbol))
        return inlined_formal(translator, symbol);
    if (symbol_holds_closure(symbol))
        return lower_name_formal(translator, expr, type);
    if (mode == MODE_NEED || !symbol_place(translator, symbol, &place) ||
        (mode == MODE_REFERENCE && !is_in_running_record(translator, symbol)))
        return NULL;
    return term_place(translator, type,
                      mode == MODE_REFERENCE ? place_at(symbol->offset, 0)
                                             : place + place_at(0, formal_value_cell(mode)));
}

const Term *lower_array(Translator *translator, const CheckedExpr *expr)
{
    const Symbol *array = expr->named.use.symbol;
    const Term *known = inlined_formal(translator, array);
    Term *term = term_new(translator, TERM_ELEMENT, array->type, expr);

    /* No place leads through a closure, or through a formal of another record. But one may lead to the
     * actual. */
    if (!known && (array->kind == KIND_UNSPECIFIED || !is_in_running_record(translator, array)))
        known = lower_known_formal(translator, expr);
    if (known || !symbol_place(translator, array, &term->place))
        return known;
    term->rank = array->rank;
    if (array->storage != STORAGE_FORMAL)
        return term;
    term->rank = formal_knowledge(translator->addressing.version, array)->rank;
    if (array->kind == KIND_UNSPECIFIED)
        term->route = DOPE_BY_CLOSURE;
    else if (is_in_running_record(translator, array))
        term->place = place_at(array->offset, 0);
    else
        term->route = DOPE_BY_ADDRESS;
    return term;
}

/* The object must be a variable, because the form reads it after the subscripts. */
static const Term *lower_array_in_object(Translator *translator, const CheckedExpr *expr)
{
    const Term *attribute = lower_attribute(translator, expr);

    if (!attribute || attribute->operands[0]->kind != TERM_PLACE)
        return NULL;

    Term *array = term_copy(translator, attribute->operands[0]);
    array->route = DOPE_IN_OBJECT;
    array->offset = attribute->offset;
    return array;
}

const Term *lower_element(Translator *translator, const CheckedExpr *expr, Type type)
{
    const CheckedExpr *object = expr->named.use.object;
    const Term *array = object ? lower_array_in_object(translator, expr) : lower_array(translator, expr);
    Term *term = term_new(translator, TERM_ELEMENT, type, expr);

    if (!array || expr->named.subscripts.count > MOST_SUBSCRIPTS)
        return NULL;
    term->place = array->place;
    term->route = array->route;
    term->rank = array->rank;
    term->offset = array->offset;
    term->symbol = expr->named.use.symbol;
    term->effect = EFFECT_FAULT;
    term->is_variable = true;
    for (size_t i = 0; i < expr->named.subscripts.count; i++)
        term = with_operand(term, lower(translator, expr->named.subscripts.items[i]));
    return term && object && !term_is_pure(term) ? NULL : through_row(translator, term);
}
