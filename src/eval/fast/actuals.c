/* What each formal of a call gets, and what the callee may know of its actual. */
#include "eval/calls.h"
#include "eval/fast/site.h"
#include "eval/objects.h"

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

const CheckedExpr *actual_as_value(Translator *translator, const Argument *argument)
{
    if (argument->kind != KIND_UNSPECIFIED)
        return argument->expr;

    CheckedExpr *variable = NEW(translator->arena, CheckedExpr);
    *variable = *argument->expr;
    variable->kind = CHECKED_VARIABLE;
    return variable;
}

static void fill(Translator *translator, Site *site, size_t index, int32_t cell, FillKind kind,
                 const Term *term)
{
    const Symbol *formal = site->callee->formals.items[index];

    PUSH(translator->arena, site->fills, (Fill){kind, term, formal, .offset = formal->offset + cell});
}

/* The address of a place is a cell plus a constant, so the node that calls can compute it. */
static const Term *address_of_place(Translator *translator, Place place)
{
    Place base = record_place(translator, 0) + place_at(0, place_base(place) - translator->display);

    return with_operand(term_operation(translator, NULL, do_integer_add, TYPE_INTEGER, EFFECT_NONE,
                                       term_place(translator, TYPE_INTEGER, base)),
                        term_integer(translator, place_offset(place) * (int64_t)sizeof(Cell)));
}

/* Closures */

static const Term *code_term(Translator *translator, const ClosureCode *code)
{
    Cell cell = {0};

    cell.code = code;
    return term_constant(translator, TYPE_INTEGER, cell);
}

static void pass_closure(Translator *translator, const Term **cells, const ClosureCode *code, size_t level)
{
    cells[CLOSURE_CODE] = code_term(translator, code);
    cells[CLOSURE_ENVIRONMENT] = term_place(translator, TYPE_INTEGER, record_place(translator, level));
}

/* The name that the actual consists of; NULL if it is more than a name. */
static const Symbol *actual_name(const Argument *argument)
{
    CheckedExprKind kind = argument->expr->kind;

    return kind == CHECKED_VARIABLE || kind == CHECKED_WHOLE_NAME || kind == CHECKED_LABEL
               ? argument->expr->named.use.symbol
               : NULL;
}

/* The plain tree makes the closure. One of a name is in a formal, or has a record of the display. */
static void pass_plain(Translator *translator, const Term **cells, const Argument *argument, FormalSpec spec)
{
    const ClosureCode *code = build_actual(&translator->plain, argument, spec);
    const Node *pass = nodes_of(code)->pass;

    if (!pass) {
        pass_closure(translator, cells, code, translator->version->procedure->level);
    } else if (pass->name.code) {
        pass_closure(translator, cells, pass->name.code,
                     (size_t)(pass->name.address.where - translator->display));
    } else {
        Place formal = place_at(pass->name.address.where, pass->name.address.offset);

        cells[CLOSURE_CODE] = term_place(translator, TYPE_INTEGER, formal);
        cells[CLOSURE_ENVIRONMENT] = term_place(
            translator, TYPE_INTEGER,
            argument->kind == KIND_STRING ? record_place(translator, translator->version->procedure->level)
                                          : formal + place_at(0, CLOSURE_ENVIRONMENT));
    }
}

/* Keeps the actual in what the callee knows, if the callee can build it in. */
static void offer_actual(Translator *translator, const Site *site, Knowledge *known,
                         const CheckedExpr *actual)
{
    Knowledge offered = *known;

    offered.actual = actual;
    offered.context = translator->version;
    offered.shared_levels = site->shared_levels;

    const Term *term = lower_in_callee(translator, &offered);
    if (!term)
        return;
    *known = offered;
    known->is_place = known->kind == KIND_ARRAY
                          ? term->route == DOPE_IS_THERE
                          : term->kind == TERM_PLACE && (term->is_variable || term->is_constant);
    /* A place counts from a display entry, and each caller has its display at another offset. So the level of
     * that entry is stored instead, and two callers that pass the same variable give the same place. A place
     * that counts from TOP has no level, and gets -1. */
    int32_t base = place_base(term->place);
    known->place =
        term->place - place_at(base, 0) + place_at(base == AT_TOP ? -1 : base - translator->display, 0);
}

static const ClosureCode *build_thunk(Translator *translator, const Site *site, const Argument *argument,
                                      FormalSpec spec, Knowledge *known)
{
    NodeMaker *maker = &translator->plain.maker;
    const CheckedExpr *expr = argument->expr;
    Thunk *thunk = NEW(translator->arena, Thunk);
    Type type = spec.kind == KIND_SIMPLE ? spec.type : known_type(translator, expr);
    bool was_in_thunk = translator->in_thunk;
    int32_t skip = translator->skip;

    translator->in_thunk = true;
    translator->skip = 0;

    const Term *term = lower(translator, expr),
               *converted = term_converted(translator, term, type, &expr->point);
    const Term *value = lower_counted(translator, converted, expr, MODE_NAME);
    thunk->value = cover_alone(translator, value);
    thunk->needs_frame = value->effect != EFFECT_NONE;
    thunk->nodes.code = (ClosureCode){.kind = KIND_SIMPLE,
                                      .type = spec.kind == KIND_SIMPLE ? spec.type : expr->type,
                                      .point = &argument->point,
                                      .symbol = actual_name(argument),
                                      .argument = argument};
    thunk->nodes.value = bridge_value(maker, type, &expr->point, thunk->value);
    if (term->is_variable && term->type == type && (expr->type == type || expr->type == TYPE_ANY) &&
        !(actual_name(argument) && symbol_holds_closure(actual_name(argument)))) {
        thunk->address = cover_alone(translator, term_address(translator, term));
        thunk->nodes.variable = bridge_variable(maker, type, &expr->point, thunk->address);
    } else if (expr->kind == CHECKED_ELEMENT && term->kind == TERM_ELEMENT) {
        thunk->nodes.variable = bridge_variable(maker, term->type, &expr->point,
                                                cover_alone(translator, term_address(translator, term)));
    } else if (expr->kind == CHECKED_VARIABLE || expr->kind == CHECKED_ELEMENT) {
        thunk->nodes.variable = build_access(&translator->plain, expr, false, true).variable;
    }
    translator->in_thunk = was_in_thunk;
    translator->skip = skip;
    if (type == TYPE_REFERENCE && thunk->address)
        thunk->nodes.variable = node_qualified_variable(maker, thunk->nodes.variable, expr->qualification);

    *known = (Knowledge){.kind = KIND_SIMPLE, .type = type};
    if (term_is_pure(value))
        offer_actual(translator, site, known, expr);
    return &thunk->nodes.code;
}

static bool has_class_of_formal(const CheckedExpr *actual, FormalSpec spec)
{
    bool is_variable = actual->kind == CHECKED_VARIABLE || actual->kind == CHECKED_ELEMENT;

    return spec.qualification && (is_variable ? actual->qualification == spec.qualification
                                              : class_fits(actual, spec.qualification));
}

static void pass_by_name(Translator *translator, Site *site, size_t index, const Term **cells)
{
    const Argument *argument = &site->expr->named.arguments[index];
    const Symbol *name = actual_name(argument);
    Knowledge *known = &site->knowledge[index];
    FormalSpec spec = {.kind = KIND_UNSPECIFIED, .type = TYPE_ANY, .mode = MODE_NAME};

    if (site->is_direct)
        spec = formal_spec(site->callee->formals.items[index]);
    if (name && symbol_holds_closure(name) &&
        (name->kind != KIND_SIMPLE || spec.kind != KIND_SIMPLE || name->type == spec.type)) {
        if (name->qualification == spec.qualification)
            *known = *formal_knowledge(translator->version, name);
        if (known->shared_levels > site->shared_levels) {
            known->shared_levels = site->shared_levels;
            known->is_place = false;
        }
    } else if (argument->expr->type == TYPE_REFERENCE && !has_class_of_formal(argument->expr, spec)) {
        /* Each use must check the class, so the callee is to know nothing. */
    } else if (argument->kind == KIND_SIMPLE && type_is_simple(known_type(translator, argument->expr)) &&
               (spec.kind == KIND_UNSPECIFIED ||
                type_converts(known_type(translator, argument->expr), spec.type))) {
        pass_closure(translator, cells, build_thunk(translator, site, argument, spec, known),
                     translator->version->procedure->level);
        return;
    } else if (name && argument->kind == KIND_ARRAY) {
        *known = (Knowledge){KIND_ARRAY, name->type, .rank = lower_array(translator, argument->expr)->rank};
        offer_actual(translator, site, known, argument->expr);
    } else if (name && argument->kind == KIND_PROCEDURE && name->procedure) {
        *known = (Knowledge){KIND_PROCEDURE, name->type, .procedure = name,
                             .context = version_around(translator->version, name->procedure->enclosing),
                             .shared_levels = smaller(site->shared_levels, name->procedure->level)};
    }
    pass_plain(translator, cells, argument, spec);
}

/* Variables that have a DataType */

static bool pass_data_value(Translator *translator, Site *site, size_t index)
{
    const DataType *type = site->callee->formals.items[index]->datatype;
    const Term *value = lower_passed(translator, site->expr->named.arguments[index].expr, type);

    if (value)
        fill(translator, site, index, 0, datatype_is_aggregate(type) ? FILL_COPY : FILL_CELL, value);
    return value;
}

static const Term *address_of(Translator *translator, const Term *variable)
{
    return variable->kind == TERM_PLACE ? address_of_place(translator, variable->place)
                                        : term_address(translator, variable);
}

static bool pass_data_reference(Translator *translator, Site *site, size_t index)
{
    const CheckedExpr *actual = site->expr->named.arguments[index].expr;
    const Term *variable = lower_place(translator, actual, true);

    if (!variable || !datatype_shares_cells(actual->datatype, site->callee->formals.items[index]->datatype))
        return false;

    /* To make an arm the active one is a side effect. */
    const Term *address = address_of(translator, variable);
    fill(translator, site, index, 0, variable->may_be_in_heap ? FILL_SHARED : FILL_CELL,
         lies_in_arm(actual) ? term_impure(translator, TERM_REGION, address) : address);
    return true;
}

/* An array with fixed bounds, or an open one that is passed on. */
static bool pass_open_array(Translator *translator, Site *site, size_t index)
{
    const CheckedExpr *actual = site->expr->named.arguments[index].expr;
    const DataType *type = actual->datatype;
    const Term *array = lies_in_arm(actual) ? NULL : lower_place(translator, actual, true);

    if (array && type->kind == DATA_ARRAY && !array->may_be_in_heap) {
        fill(translator, site, index, OPEN_ELEMENTS, FILL_CELL, address_of(translator, array));
        fill(translator, site, index, OPEN_LENGTH, FILL_CELL,
             term_integer(translator, type->high - type->low + 1));
        return true;
    }
    if (!array || type->kind != DATA_OPEN_ARRAY || translator->uses_heap)
        return false;
    for (int32_t i = 0; i < OPEN_CELLS; i++)
        fill(translator, site, index, i, FILL_CELL,
             term_place(translator, TYPE_INTEGER, array->place + place_at(0, i)));
    return true;
}

static bool pass_data(Translator *translator, Site *site, size_t index)
{
    const Symbol *formal = site->callee->formals.items[index];
    const CheckedExpr *actual = site->expr->named.arguments[index].expr;

    /* Through a formal procedure, the plain tree counts such an actual as a thunk. */
    if (!site->is_direct && translator->machine->limits.steps && expr_may_call(actual))
        return false;
    if (symbol_is_open_array(formal))
        return formal->mode == MODE_REFERENCE && pass_open_array(translator, site, index);
    if (!is_copied_simply(formal->datatype))
        return false;
    return formal->mode == MODE_VALUE
               ? pass_data_value(translator, site, index)
               : formal->mode == MODE_REFERENCE && pass_data_reference(translator, site, index);
}

/* Any actual */

/* An inner procedure or a thunk of the callee is faster if it knows which array the formal is. That takes a
 * version for each array, so it is done only while there are few. */
static Knowledge knowledge_of_array(Translator *translator, const Site *site, const CheckedExpr *actual,
                                    Knowledge little)
{
    enum { FEW_VERSIONS = 8 };
    Knowledge much = little;

    if (site->entrance->version_count < FEW_VERSIONS)
        offer_actual(translator, site, &much, actual);
    return much.is_place && place_base(much.place) >= 0 ? much : little;
}

static void pass_actual(Translator *translator, Site *site, size_t index)
{
    const Argument *argument = &site->expr->named.arguments[index];
    const Symbol *formal = site->callee->formals.items[index];
    const Term *cells[CLOSURE_CELLS] = {0};

    if (symbol_holds_closure(formal)) {
        pass_by_name(translator, site, index, cells);
    } else if (formal->kind == KIND_STRING) {
        pass_plain(translator, cells, argument, formal_spec(formal));
        cells[0] = cells[CLOSURE_CODE];
    } else if (formal->kind == KIND_ARRAY) {
        const Term *array = lower_array(translator, argument->expr);

        site->knowledge[index] = knowledge_of_array(
            translator, site, argument->expr, (Knowledge){KIND_ARRAY, formal->type, .rank = array->rank});
        cells[0] = array->route == DOPE_BY_ADDRESS ? term_place(translator, TYPE_INTEGER, array->place)
                                                   : address_of_place(translator, array->place);
    } else {
        const CheckedExpr *expr = actual_as_value(translator, argument);
        bool is_dispatched = site->definitions && index == 0; /* the dispatch checks the object itself */
        const Term *value =
            lower(translator, is_dispatched && expr->kind == CHECKED_CLASS_TEST ? expr->test.object : expr);

        if (!site->is_direct && !is_dispatched)
            value = lower_counted(translator, value, expr, MODE_NAME);
        cells[0] =
            term_converted(translator, value, formal->type,
                           site->is_direct && expr == argument->expr ? &expr->point : &argument->point);
    }
    for (int32_t i = 0; i < (symbol_holds_closure(formal) ? CLOSURE_CELLS : 1); i++)
        fill(translator, site, index, i, FILL_CELL, cells[i]);
}

/* Whether the actual may be an address inside an object. The callee's formal then needs a hold, and only the
 * plain tree takes holds. A formal that is passed on is safe if this version knows its actual: a fast call
 * gave that actual, and so it has already passed this test. */
static bool may_lead_into_heap(const Translator *translator, const Argument *argument, const Symbol *formal)
{
    const Symbol *name = actual_name(argument);

    if (!name || !translator->uses_heap)
        return false;
    if (argument->expr->named.use.object)
        return argument->expr->kind == CHECKED_WHOLE_NAME;
    if (name->storage != STORAGE_FORMAL || !(symbol_holds_closure(name) || name->kind == KIND_ARRAY) ||
        name->kind == KIND_LABEL || name->kind == KIND_SWITCH ||
        (formal->kind == KIND_SIMPLE && formal->mode == MODE_VALUE))
        return false;
    return formal_knowledge(translator->version, name)->type == TYPE_NONE &&
           !formal_knowledge(translator->version, name)->procedure;
}

/* Whether the actual is sure to fit, and the formal has a mode that the forms serve. */
static bool can_pass(Translator *translator, const Argument *argument, const Symbol *formal)
{
    Kind kind = argument->kind;
    Type type = argument->expr->type;

    if (may_lead_into_heap(translator, argument, formal))
        return false;
    if (kind == KIND_UNSPECIFIED) {
        const Knowledge *known = formal_knowledge(translator->version, argument->expr->named.use.symbol);

        kind = known->kind;
        type = known->type;
    } else if (kind == KIND_SIMPLE) {
        type = known_type(translator, argument->expr);
    }
    if (formal->kind == KIND_UNSPECIFIED)
        return formal->mode == MODE_NAME;
    if (kind == KIND_UNSPECIFIED || type == TYPE_ANY || !actual_fits(formal_spec(formal), kind, type))
        return false;
    if (type == TYPE_REFERENCE && !symbol_holds_closure(formal) &&
        (argument->kind == KIND_ARRAY
             ? argument->expr->named.use.symbol->qualification != formal->qualification
             : argument->kind != KIND_SIMPLE || !class_fits(argument->expr, formal->qualification)))
        return false;
    if (formal->kind == KIND_ARRAY)
        return !mode_copies(formal->mode) &&
               lower_array(translator, argument->expr)->route != DOPE_BY_CLOSURE;
    if (formal->kind == KIND_SIMPLE)
        return kind == KIND_SIMPLE && (formal->mode == MODE_NAME || formal->mode == MODE_VALUE);
    return formal->kind == KIND_STRING || formal->mode == MODE_NAME;
}

bool pass_actuals(Translator *translator, Site *site)
{
    const SymbolList *formals = &site->callee->formals;

    for (size_t i = site->definitions ? 1 : 0; i < formals->count; i++) {
        if (!symbol_is_data(formals->items[i]) &&
            !can_pass(translator, &site->expr->named.arguments[i], formals->items[i]))
            return false;
    }
    site->knowledge = NEW_ARRAY(translator->arena, Knowledge, formals->count);
    for (size_t i = 0; i < formals->count; i++) {
        if (!symbol_is_data(formals->items[i]))
            pass_actual(translator, site, i);
        else if (!pass_data(translator, site, i))
            return false;
    }
    return true;
}
