/* Calls: what the callee may know of each actual, and the cells that the caller fills. */
#include "eval/calls.h"
#include "eval/fast/translator.h"
#include "eval/objects.h"
#include "eval/statements.h"

/* A call fills cells before it checks for room. The stack has space to spare for this many. */
enum { MOST_SKIPPED = 1000 };
/* A virtual call has an entry for each class, and a node for each definition. */
enum { MOST_CLASSES = 64 };

/* A call that is being translated. */
typedef struct {
    const CheckedExpr *expr;
    const Procedure *callee;
    Entrance *entrance;
    bool is_direct;
    const Symbol **definitions; /* of a virtual call, by the number of the class; `callee` is one of them */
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
    /* A place counts from a display entry, and each caller has its display at another offset. So the level of
     * that entry is stored instead, and two callers that pass the same variable give the same place. A place
     * that counts from TOP has no level, and gets -1. */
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
    if (type == TYPE_REFERENCE && thunk->address)
        thunk->nodes.variable = node_qualified_variable(maker, thunk->nodes.variable, expr->qualification);

    *known = (Knowledge){.kind = KIND_SIMPLE, .type = type};
    if (value->effect != EFFECT_ANY)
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
        bool is_dispatched = site->definitions && index == 0; /* the dispatch checks the object itself */
        const Term *value =
            lower(translator, is_dispatched && expr->kind == CHECKED_CLASS_TEST ? expr->test.object : expr);

        if (!site->is_direct && !is_dispatched)
            value = lower_counted(translator, value, expr, MODE_NAME);
        *cells = lower_converted(translator, value, formal->type,
                                 site->is_direct && expr == argument->expr ? &expr->point : &argument->point);
    }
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

static bool have_same_formals(const Procedure *a, const Procedure *b)
{
    for (size_t i = 1; i < a->formals.count && i < b->formals.count; i++) {
        FormalSpec x = formal_spec(a->formals.items[i]), y = formal_spec(b->formals.items[i]);

        if (x.kind != y.kind || x.type != y.type || x.mode != y.mode || x.qualification != y.qualification)
            return false;
    }
    return a->formals.count == b->formals.count;
}

/* If all definitions of a virtual procedure have the same formals, the actuals can be passed before it is
 * known which one runs. Returns one of them, or NULL. */
static const Symbol *find_definitions(Translator *translator, Site *site)
{
    const Declarations *declared = &translator->machine->declared;
    const Class *qualification = site->expr->named.arguments[0].expr->qualification;
    const Symbol *last = NULL;

    if (translator->is_open || translator->in_thunk || declared->classes.count > MOST_CLASSES)
        return NULL;
    site->definitions = NEW_ARRAY(translator->arena, const Symbol *, declared->classes.count);
    for (size_t i = 0; i < declared->classes.count; i++) {
        const Class *class = declared->classes.items[i]->class;
        const Symbol *definition =
            class_is_in(class, qualification)
                ? class->dispatch.items[site->expr->named.use.symbol->offset].definition
                : NULL;

        if (definition &&
            (!definition->procedure || (last && !have_same_formals(last->procedure, definition->procedure))))
            return NULL;
        site->definitions[i] = definition;
        last = definition ? definition : last;
    }
    return last;
}

static bool find_callee(Translator *translator, const CheckedExpr *call, Site *site)
{
    const Symbol *name = call->named.use.symbol;
    const Knowledge *known = formal_knowledge(translator->version, name);
    const Symbol *symbol = known->procedure ? known->procedure : name;

    *site = (Site){call, .is_direct = symbol == name && name->storage != STORAGE_VIRTUAL};
    if (name->storage == STORAGE_VIRTUAL && !(symbol = find_definitions(translator, site)))
        return false;

    const Procedure *callee = site->callee = symbol->procedure;
    site->entrance = procedure_entrance(translator, symbol);
    if (!site->entrance || callee->formals.count != call->named.argument_count ||
        translator->skip + callee->offsets[PART_DISPLAY] > MOST_SKIPPED)
        return false;
    if (site->is_direct || site->definitions) {
        site->environment = record_place(translator, callee->level - 1);
        site->outer = version_around(translator->version, callee->enclosing);
        site->shared_levels = callee->level;
    } else {
        symbol_place(translator, name, &site->environment);
        site->environment += place_at(0, CLOSURE_ENVIRONMENT);
        site->outer = known->context;
        site->shared_levels = known->shared_levels;
    }
    for (size_t i = site->definitions ? 1 : 0; i < callee->formals.count; i++) {
        if (!can_pass(translator, &call->named.arguments[i], callee->formals.items[i]))
            return false;
    }
    return true;
}

static void describe_record(Fast *node, const Site *site, const Procedure *callee)
{
    const Scope *block = outermost_block(callee);

    node->origin.symbol = site->expr->named.use.symbol;
    node->call.environment = site->environment;
    node->call.length = callee->length;
    node->call.count = (ptrdiff_t)callee->formals.count;
    node->call.display = callee->offsets[PART_DISPLAY];
    node->call.outer_display = callee->enclosing->offsets[PART_DISPLAY];
    node->call.level = (ptrdiff_t)callee->level;
    node->call.block_top = block ? block->top : AT_TOP;
    node->call.end_cleared = block ? block->end : 0;
}

/* How a cell of the next record gets its value. */
typedef enum {
    FILLED_BY_CALL,  /* it is simple, and can wait until the call */
    FILLED_BEFORE,   /* by an assignment */
    FILLED_AND_HELD, /* the same, and it is a reference that a later actual may move */
} Filling;

static Place formal_place(const Translator *translator, const Site *site, int32_t offset)
{
    return place_at(site->expr->point.scope->block->top, translator->skip + 1 + offset);
}

/* `next` is NULL if the call is to give its result. */
static const Fast *cover_call_node(Translator *translator, const Site *site, const Filling *fillings,
                                   Entrance *entrance, const Fast *next)
{
    const Procedure *callee = entrance->general.procedure;
    size_t count = 0;

    for (int32_t i = AT_FORMALS; i < callee->offsets[PART_DISPLAY]; i++)
        count += fillings[i] == FILLED_BY_CALL;

    Form *form = translator->in_thunk ? call_in_thunk : call_form(count, callee->level == 1, next != NULL);
    Fast *node = fast_new_call(translator, form, translator->in_thunk ? "call in thunk" : "call",
                               &site->expr->point, next, count);
    describe_record(node, site, callee);
    for (int32_t i = AT_FORMALS; i < callee->offsets[PART_DISPLAY]; i++) {
        if (fillings[i] == FILLED_BY_CALL) {
            node->moves[node->call.move_count] = cover_move(translator, site->cells[i]);
            node->moves[node->call.move_count++].offset = i;
        }
    }
    PUSH(translator->arena, translator->links,
         (PendingLink){node, version_for(translator, entrance, site->outer, site->knowledge)});
    return node;
}

/* Goes on to `then` for each class that defines the procedure or, if that is NULL, to the call of its
 * definition. */
static const Fast *cover_dispatch(Translator *translator, const Site *site, const Filling *fillings,
                                  const Term *object, const Fast *then, const Fast *next)
{
    size_t count = translator->machine->declared.classes.count;
    Fast *node = fast_new(translator, dispatch, "dispatch", &site->expr->point, NULL);

    node->origin.symbol = site->expr->named.use.symbol;
    node->source = site->expr->named.arguments[0].expr;
    node->list.index = cover_move(translator, object);
    node->list.object = formal_place(translator, site, AT_FORMALS);
    node->list.items = NEW_ARRAY(translator->arena, const Fast *, count);
    for (size_t i = 0, first; i < count; i++) {
        for (first = 0; site->definitions[first] != site->definitions[i];)
            first++;
        if (first < i || !site->definitions[i])
            node->list.items[i] = node->list.items[first];
        else
            node->list.items[i] =
                then ? then
                     : cover_call_node(translator, site, fillings,
                                       procedure_entrance(translator, site->definitions[i]), next);
        fast_may_follow(node, node->list.items[i]);
    }
    return node;
}

/* A cell waits for the call only if that does not change the order of effects. Returns how many are held. */
static size_t choose_fillings(const Translator *translator, const Site *site, Filling *fillings)
{
    Effect later = EFFECT_NONE;
    size_t holds = 0;
    Move move;

    for (int32_t i = site->callee->offsets[PART_DISPLAY]; i-- > AT_FORMALS;) {
        const Term *cell = site->cells[i];
        bool can_wait = cell->is_constant || later == EFFECT_NONE ||
                        (later == EFFECT_FAULT && cell->effect == EFFECT_NONE);

        if (can_wait && match_shifted(cell, &move) && !(site->definitions && i == AT_FORMALS)) {
            fillings[i] = FILLED_BY_CALL;
        } else if (cell->type == TYPE_REFERENCE && later == EFFECT_ANY) {
            fillings[i] = FILLED_AND_HELD;
            holds++;
        } else {
            fillings[i] = translator->in_thunk ? FILLED_BY_CALL : FILLED_BEFORE;
        }
        if (!can_wait || !match_shifted(cell, &move))
            later = cell->effect > later ? cell->effect : later;
    }
    return holds;
}

/* NULL if the call must be left to the plain tree after all. */
static const Fast *cover_call(Translator *translator, const Site *site, const Fast *next)
{
    const ProgramPoint *point = &site->expr->point;
    Filling *fillings = NEW_ARRAY(translator->arena, Filling, (size_t)site->callee->offsets[PART_DISPLAY]);
    size_t holds = choose_fillings(translator, site, fillings);
    bool has_assignments = false;

    if (holds && (translator->in_thunk || (site->callee->has_this && translator->may_dispose)))
        return NULL;
    for (int32_t i = AT_FORMALS + 1; i < site->callee->offsets[PART_DISPLAY]; i++)
        has_assignments = has_assignments || fillings[i] != FILLED_BY_CALL;

    /* The object is checked before the other actuals, and its procedure is chosen after them. */
    const Term *object =
        has_assignments ? term_place(translator, TYPE_REFERENCE, formal_place(translator, site, AT_FORMALS))
        : site->definitions ? site->cells[AT_FORMALS]
                            : NULL;
    const Fast *first = site->definitions ? cover_dispatch(translator, site, fillings, object, NULL, next)
                                          : cover_call_node(translator, site, fillings, site->entrance, next);
    if (holds) {
        Fast *release = fast_new(translator, release_holds, "release", point, first);

        release->holds = holds;
        first = release;
    }
    for (int32_t i = site->callee->offsets[PART_DISPLAY]; i-- > AT_FORMALS;) {
        if (fillings[i] == FILLED_AND_HELD) {
            Fast *hold = fast_new(translator, hold_formal_cell, "hold", point, first);

            hold->formal.place = formal_place(translator, site, i);
            first = hold;
        }
        if (site->definitions && i == AT_FORMALS)
            first = has_assignments ? cover_dispatch(translator, site, fillings, site->cells[i], first, next)
                                    : first;
        else if (fillings[i] != FILLED_BY_CALL)
            first = cover_store(translator,
                                term_place(translator, TYPE_INTEGER, formal_place(translator, site, i)),
                                site->cells[i], first);
    }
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

    return argument->kind == KIND_SIMPLE && type_is_simple(argument->expr->type) &&
           argument->expr->type != TYPE_REFERENCE && kind != CHECKED_CONSTANT && kind != CHECKED_VARIABLE &&
           kind != CHECKED_ELEMENT && !translator->in_thunk;
}

static const ClosureCode *build_fast_actual(Translator *translator, const Argument *argument, FormalSpec spec)
{
    const CheckedExpr *expr = argument->expr;
    Type type = spec.kind == KIND_SIMPLE && spec.type != TYPE_ANY ? spec.type : expr->type;
    const Term *term =
        lower_counted(translator, lower_converted(translator, lower(translator, expr), type, &expr->point),
                      expr, spec.mode);
    ClosureNodes *actual = new_actual(&translator->plain, argument, argument->kind, type);

    actual->value =
        bridge_value(&translator->plain.maker, term->type, &expr->point, cover_value(translator, term));
    return &actual->code;
}

/* The plain tree calls a standard procedure, but the actuals are fast. */
static const Node *build_standard_call(Translator *translator, const CheckedExpr *call, Type type)
{
    size_t count = call->named.argument_count;
    const ClosureCode **actuals = NEW_ARRAY(translator->arena, const ClosureCode *, count);

    for (size_t i = 0; i < count; i++) {
        if (is_worth_translating(translator, &call->named.arguments[i]))
            actuals[i] = build_fast_actual(translator, &call->named.arguments[i],
                                           builtin_spec(call->named.use.symbol->builtin, i, count));
    }
    return build_named_call(&translator->plain, call, type, actuals);
}

static const Node *build_plain_call(Translator *translator, const CheckedExpr *call, Type type)
{
    return call->named.use.symbol->builtin ? build_standard_call(translator, call, type)
                                           : build_call(&translator->plain, call, type);
}

const Term *translate_function(Translator *translator, const CheckedExpr *call, Type type)
{
    const Builtin *builtin = call->named.use.symbol->builtin;
    const Fast *node = NULL;
    Site site;

    if (builtin && builtin->intrinsic)
        return lower_function(translator, call, builtin);

    const Term *inlined = lower_inline(translator, call);
    if (inlined || translator->addressing.use)
        return inlined;
    /* Through a formal, a function may give a reference of any class. */
    if (find_callee(translator, call, &site) && site.callee->result &&
        type_converts(site.callee->result->type, type) &&
        (type != TYPE_REFERENCE || site.is_direct || site.definitions))
        node = translate_call(translator, &site, NULL);
    if (!node)
        return term_plain(translator, type, build_plain_call(translator, call, call->type));
    return lower_converted(translator, term_node(translator, site.callee->result->type, node), type,
                           &call->point);
}

const Fast *translate_procedure_statement(Translator *translator, const CheckedExpr *call, const Fast *next)
{
    bool is_last =
        next == translator->end && !translator->has_driver && !translator->version->procedure->result;
    Site site;
    const Fast *fast = find_callee(translator, call, &site)
                           ? translate_call(translator, &site, is_last ? NULL : next)
                           : NULL;

    if (fast)
        return fast;

    Fast *node = fast_new(translator, plain_statement, "plain call", &call->point, next);
    node->plain = node_perform(&translator->plain.maker, &call->point,
                               (Node *)build_plain_call(translator, call, TYPE_NONE), NULL);
    return node;
}
