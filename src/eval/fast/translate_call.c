/* Calls: what the callee may know of each actual, and the cells that the caller fills. */
#include "eval/fast/translator.h"
#include "eval/statements.h"

/* A call fills cells before it checks for room. The stack has space to spare for this many. */
enum { MOST_SKIPPED = 1000 };

/* A call that is being translated. */
typedef struct {
    const CheckedExpr *expr;
    const Procedure *callee;
    Entrance *entrance;
    bool is_direct;
    Place environment;
    const Version *outer;
    size_t shared_levels;
    Knowledge *knowledge;
    const Term **cells; /* by their offset in the record */
} Site;

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

const Scope *outermost_block(const Procedure *procedure)
{
    const CheckedStmt *body = procedure->body;

    return procedure->level && body->kind == CHECKED_BLOCK && !body->labels.count ? body->block.scope : NULL;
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

/* The cell of the display that holds the record of this level. */
static Place record_place(const Translator *translator, size_t level)
{
    int32_t self = translator->display + (int32_t)translator->version->procedure->level;

    return place_at(self, translator->display + (int32_t)level);
}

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
    /* The base is a level or -1, so that calls from different procedures can be compared. */
    int32_t base = (int32_t)(uint32_t)term->place;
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
               *converted = lower_converted(translator, term, type, &expr->point);
    const Term *value = lower_counted(translator, converted, expr, MODE_NAME);
    thunk->value = cover_value(translator, value);
    thunk->needs_frame = value->effect != EFFECT_NONE;
    thunk->nodes.code = (ClosureCode){.kind = KIND_SIMPLE,
                                      .type = spec.kind == KIND_SIMPLE ? spec.type : expr->type,
                                      .point = &argument->point,
                                      .symbol = actual_name(argument),
                                      .argument = argument};
    thunk->nodes.value = bridge_value(maker, type, &expr->point, thunk->value);
    if (term->is_variable && term->type == type && (expr->type == type || expr->type == TYPE_ANY) &&
        !(actual_name(argument) && symbol_holds_closure(actual_name(argument)))) {
        thunk->address = cover_address(translator, term);
        thunk->nodes.variable = bridge_variable(maker, type, &expr->point, thunk->address);
    } else if (expr->kind == CHECKED_ELEMENT && term->kind == TERM_ELEMENT) {
        thunk->nodes.variable =
            bridge_variable(maker, term->type, &expr->point, cover_address(translator, term));
    } else if (expr->kind == CHECKED_VARIABLE || expr->kind == CHECKED_ELEMENT) {
        thunk->nodes.variable = build_access(&translator->plain, expr, false, true).variable;
    }
    translator->in_thunk = was_in_thunk;
    translator->skip = skip;

    *known = (Knowledge){.kind = KIND_SIMPLE, .type = type};
    if (value->effect != EFFECT_ANY)
        offer_actual(translator, site, known, expr);
    return &thunk->nodes.code;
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
        *known = *formal_knowledge(translator->version, name);
        if (known->shared_levels > site->shared_levels) {
            known->shared_levels = site->shared_levels;
            known->is_place = false;
        }
    } else if (argument->kind == KIND_SIMPLE && type_is_served(known_type(translator, argument->expr)) &&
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

static void pass_actual(Translator *translator, Site *site, size_t index)
{
    const Argument *argument = &site->expr->named.arguments[index];
    const Symbol *formal = site->callee->formals.items[index];
    const Term **cells = &site->cells[formal->offset];

    if (symbol_holds_closure(formal)) {
        pass_by_name(translator, site, index, cells);
    } else if (formal->kind == KIND_STRING) {
        const Term *closure[CLOSURE_CELLS];

        pass_plain(translator, closure, argument, formal_spec(formal));
        *cells = closure[CLOSURE_CODE];
    } else if (formal->kind == KIND_ARRAY) {
        const Term *array = lower_array(translator, argument->expr);
        int32_t base = (int32_t)(uint32_t)array->place;
        Place holder = record_place(translator, 0) + place_at(0, base - translator->display);

        site->knowledge[index] = (Knowledge){KIND_ARRAY, formal->type, .rank = array->rank};
        *cells =
            array->route == DOPE_BY_ADDRESS
                ? term_place(translator, TYPE_INTEGER, array->place)
                : term_shifted(translator, holder, ((int64_t)array->place >> 32) * (int64_t)sizeof(Cell));
    } else {
        const CheckedExpr *expr = actual_as_value(translator, argument);
        const Term *value = lower(translator, expr);

        if (!site->is_direct)
            value = lower_counted(translator, value, expr, MODE_NAME);
        *cells = lower_converted(translator, value, formal->type,
                                 site->is_direct && expr == argument->expr ? &expr->point : &argument->point);
    }
}

/* Whether the actual is sure to fit, and the formal has a mode that the forms serve. */
static bool can_pass(Translator *translator, const Argument *argument, const Symbol *formal)
{
    Kind kind = argument->kind;
    Type type = argument->expr->type;

    if (kind == KIND_UNSPECIFIED) {
        const Knowledge *known = formal_knowledge(translator->version, argument->expr->named.use.symbol);

        kind = known->kind;
        type = known->type;
    } else if (kind == KIND_SIMPLE) {
        type = known_type(translator, argument->expr);
    }
    if (formal->kind == KIND_UNSPECIFIED)
        return formal->mode == MODE_NAME;
    if (kind == KIND_UNSPECIFIED || type == TYPE_ANY || type == TYPE_REFERENCE ||
        !actual_fits(formal_spec(formal), kind, type))
        return false;
    if (formal->kind == KIND_ARRAY)
        return !mode_copies(formal->mode) &&
               lower_array(translator, argument->expr)->route != DOPE_BY_CLOSURE;
    if (formal->kind == KIND_SIMPLE)
        return kind == KIND_SIMPLE && (formal->mode == MODE_NAME || formal->mode == MODE_VALUE);
    return formal->kind == KIND_STRING || formal->mode == MODE_NAME;
}

static bool find_callee(Translator *translator, const CheckedExpr *call, Site *site)
{
    const Symbol *name = call->named.use.symbol;
    const Knowledge *known = formal_knowledge(translator->version, name);
    const Symbol *symbol = known->procedure ? known->procedure : name;
    const Procedure *callee = symbol->procedure;

    *site = (Site){call, callee, procedure_entrance(translator, symbol), .is_direct = symbol == name};
    if (!site->entrance || callee->formals.count != call->named.argument_count ||
        translator->skip + callee->offsets[PART_DISPLAY] > MOST_SKIPPED)
        return false;
    if (site->is_direct) {
        site->environment = record_place(translator, callee->level - 1);
        site->outer = version_around(translator->version, callee->enclosing);
        site->shared_levels = callee->level;
    } else {
        symbol_place(translator, name, &site->environment);
        site->environment += place_at(0, CLOSURE_ENVIRONMENT);
        site->outer = known->context;
        site->shared_levels = known->shared_levels;
    }
    for (size_t i = 0; i < callee->formals.count; i++) {
        if (!can_pass(translator, &call->named.arguments[i], callee->formals.items[i]))
            return false;
    }
    return true;
}

static void describe_record(Fast *node, const Site *site)
{
    const Procedure *callee = site->callee;
    const Scope *block = outermost_block(callee);

    node->origin.symbol = site->expr->named.use.symbol;
    node->call.environment = site->environment;
    node->call.length = callee->length;
    node->call.count = (ptrdiff_t)callee->formals.count;
    node->call.display = callee->offsets[PART_DISPLAY];
    node->call.outer_display = callee->enclosing->offsets[PART_DISPLAY];
    node->call.level = (ptrdiff_t)callee->level;
    node->call.block_top = block ? block->top : AT_TOP;
    node->call.first_cleared = node->call.display + node->call.level + 1;
    node->call.end_cleared = block ? block->end : 0;
}

/* The call itself fills the cells that are simple, if that does not change the order of effects. The others
 * become assignments to the next record. `next` is NULL if the call is to give its result. */
static const Fast *cover_call(Translator *translator, const Site *site, const Fast *next)
{
    int32_t end = site->callee->offsets[PART_DISPLAY];
    bool is_assigned[MOST_SKIPPED];
    Effect assigned_later = EFFECT_NONE;
    size_t count = 0;
    Move move;

    for (int32_t i = end; i-- > AT_FORMALS;) {
        const Term *cell = site->cells[i];
        bool can_wait = cell->is_constant || assigned_later == EFFECT_NONE ||
                        (assigned_later == EFFECT_FAULT && cell->effect == EFFECT_NONE);

        is_assigned[i] = !translator->in_thunk && !(can_wait && match_shifted(cell, &move));
        count += !is_assigned[i];
        if (is_assigned[i] && cell->effect > assigned_later)
            assigned_later = cell->effect;
    }

    Form *form =
        translator->in_thunk ? call_in_thunk : call_form(count, site->callee->level == 1, next != NULL);
    Fast *node = fast_new_call(translator, form, translator->in_thunk ? "call in thunk" : "call",
                               &site->expr->point, next, count);
    const Fast *first = node;
    describe_record(node, site);
    node->call.move_count = count;
    for (int32_t i = end; i-- > AT_FORMALS;) {
        if (is_assigned[i]) {
            Place formal = place_at(node->top, node->skip + 1 + i);

            first =
                cover_store(translator, term_place(translator, TYPE_INTEGER, formal), site->cells[i], first);
        } else {
            node->moves[--count] = cover_move(translator, site->cells[i]);
            node->moves[count].offset = i;
        }
    }
    PUSH(translator->arena, translator->links,
         (PendingLink){node, version_for(translator, site->entrance, site->outer, site->knowledge)});
    return first;
}

static const Fast *translate_call(Translator *translator, Site *site, const Fast *next)
{
    const Procedure *callee = site->callee;
    int32_t skip = translator->skip;

    site->knowledge = NEW_ARRAY(translator->arena, Knowledge, callee->formals.count);
    site->cells = NEW_ARRAY(translator->arena, const Term *, (size_t)callee->offsets[PART_DISPLAY]);
    for (size_t i = 0; i < callee->formals.count; i++) {
        translator->skip = i ? skip + callee->formals.items[i]->offset : skip;
        pass_actual(translator, site, i);
    }
    translator->skip = skip;
    return cover_call(translator, site, next);
}

static bool is_worth_translating(const Translator *translator, const Argument *argument)
{
    CheckedExprKind kind = argument->expr->kind;

    return argument->kind == KIND_SIMPLE && type_is_served(argument->expr->type) &&
           kind != CHECKED_CONSTANT && kind != CHECKED_VARIABLE && kind != CHECKED_ELEMENT &&
           !translator->in_thunk;
}

/* The plain tree calls a standard procedure, but the actuals are fast. Constants stand in for them at first.
 */
static const Node *build_standard_call(Translator *translator, const CheckedExpr *call, Type type)
{
    size_t count = call->named.argument_count;
    CheckedExpr *copy = NEW(translator->arena, CheckedExpr);

    *copy = *call;
    copy->named.arguments = NEW_ARRAY(translator->arena, Argument, count);
    for (size_t i = 0; i < count; i++) {
        Argument *argument = &copy->named.arguments[i];

        *argument = call->named.arguments[i];
        if (is_worth_translating(translator, argument)) {
            argument->expr = NEW(translator->arena, CheckedExpr);
            *argument->expr = (CheckedExpr){CHECKED_CONSTANT, call->named.arguments[i].expr->type,
                                            .point = argument->point};
        }
    }

    Node *node = build_call(&translator->plain, copy, type);
    for (size_t i = 0; i < count; i++) {
        const CheckedExpr *expr = call->named.arguments[i].expr;
        ClosureNodes *actual = (ClosureNodes *)node->call.site->actuals[i];

        if (copy->named.arguments[i].expr == expr)
            continue;

        const Term *term =
            lower_converted(translator, lower(translator, expr), actual->code.type, &expr->point);
        term = lower_counted(translator, term, expr, builtin_spec(node->call.site->builtin, i, count).mode);
        actual->value =
            bridge_value(&translator->plain.maker, term->type, &expr->point, cover_value(translator, term));
        copy->named.arguments[i] = call->named.arguments[i];
    }
    return node;
}

static const Node *build_plain_call(Translator *translator, const CheckedExpr *call, Type type)
{
    return call->named.use.symbol->builtin ? build_standard_call(translator, call, type)
                                           : build_call(&translator->plain, call, type);
}

const Term *translate_function(Translator *translator, const CheckedExpr *call, Type type)
{
    const Builtin *builtin = call->named.use.symbol->builtin;
    Site site;

    if (builtin && builtin->intrinsic)
        return lower_function(translator, call, builtin);
    if (translator->view.use)
        return NULL;
    if (!find_callee(translator, call, &site) || !site.callee->result ||
        !type_converts(site.callee->result->type, type))
        return term_plain(translator, type, build_plain_call(translator, call, call->type));
    return lower_converted(
        translator,
        term_node(translator, site.callee->result->type, translate_call(translator, &site, NULL), true), type,
        &call->point);
}

const Fast *translate_procedure_statement(Translator *translator, const CheckedExpr *call, const Fast *next)
{
    bool is_last =
        next == translator->end && !translator->has_driver && !translator->version->procedure->result;
    Site site;

    if (find_callee(translator, call, &site))
        return translate_call(translator, &site, is_last ? NULL : next);

    Fast *node = fast_new(translator, plain_statement, "plain call", &call->point, next);
    node->plain = node_perform(&translator->plain.maker, &call->point,
                               (Node *)build_plain_call(translator, call, TYPE_NONE), NULL);
    return node;
}
