/* Calls of the program's own procedures.
 *
 * The caller puts each actual straight into the next record, above TOP. In `p(i + 1, a[i])`, a node stores
 * a[i] there, and the node that calls adds i + 1 and the link data. If an actual makes a call itself, its
 * record goes above the formals that are already filled: the nodes skip those cells. */
#include "eval/fast/site.h"
#include "eval/objects.h"

/* A call fills cells before it checks for room. The stack has space to spare for this many. */
enum { MOST_SKIPPED = 1000 };
/* A virtual call has an entry for each class, and a node for each definition. */
enum { MOST_CLASSES = 64 };

/* The record */

/* Whether each of these starts with the same bits in all its cells. */
static bool start_simply(SymbolList symbols)
{
    for (size_t i = 0; i < symbols.count; i++) {
        if (symbols.items[i]->datatype && !symbol_is_holder(symbols.items[i]) &&
            (symbols.items[i]->starts_at_zero || symbols.items[i]->datatype->has_handles))
            return false;
    }
    return true;
}

const Scope *outermost_block(const Procedure *procedure)
{
    const CheckedStmt *body = procedure->body;
    const Scope *block =
        procedure->level && body->kind == CHECKED_BLOCK && !body->labels.count ? body->block.scope : NULL;

    return block && start_simply(block->variables) && start_simply(block->temporaries) ? block : NULL;
}

static int32_t end_of(const Symbol *symbol)
{
    return symbol->offset + symbol_cells(symbol);
}

/* The cells after the display that a call must clear. A temporary with a DataType is written before it is
 * read, so only one that holds an address needs that. */
static int32_t end_of_cleared(const Procedure *callee, const Scope *block)
{
    int32_t end = callee->result ? end_of(callee->result) : 0;

    if (!block || !block_has_data(block))
        return block ? block->end : end;
    if (block->variables.count)
        end = end_of(LAST(block->variables));
    for (size_t i = 0; i < block->temporaries.count; i++) {
        const Symbol *temporary = block->temporaries.items[i];

        if (symbol_is_holder(temporary) || !temporary->datatype || temporary->datatype->has_pointers)
            end = end_of(temporary);
    }
    return end;
}

static void describe_record(Fast *node, const Site *site, const Procedure *callee)
{
    const Scope *block = outermost_block(callee);
    bool has_data = (callee->result && callee->result->datatype) || (block && block_has_data(block));

    node->origin.symbol = site->expr->named.use.symbol;
    node->call.environment = site->environment;
    node->call.length = callee->length;
    node->call.count = (ptrdiff_t)callee->formals.count;
    node->call.display = callee->offsets[PART_DISPLAY];
    node->call.outer_display = callee->enclosing->offsets[PART_DISPLAY];
    node->call.level = (ptrdiff_t)callee->level;
    node->call.block_top = block ? block->top : AT_TOP;
    node->call.end_cleared = end_of_cleared(callee, block);
    node->call.fresh = has_data ? UNASSIGNED : 0;
}

/* The callee */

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
    return true;
}

/* Through a formal, a function may give a reference of any class. */
static bool gives_fitting_result(const Site *site, Type type)
{
    const Symbol *result = site->callee->result;

    if (result && result->datatype)
        return !result->datatype->has_handles && is_copied_simply(result->datatype);
    return type == TYPE_NONE || (result && type_converts(result->type, type) &&
                                 (type != TYPE_REFERENCE || site->is_direct || site->definitions));
}

/* The nodes */

static bool leads_into_heap(const Translator *translator, const Fill *fill)
{
    if (!symbol_is_data(fill->formal))
        return fill->term->type == TYPE_REFERENCE;
    return translator->uses_heap && fill->formal->mode == MODE_VALUE && fill->formal->datatype->has_pointers;
}

/* A cell waits for the call only if that does not change the order of effects. */
static void choose_who_fills(const Translator *translator, Site *site)
{
    Effect later = EFFECT_NONE;
    Move move;

    for (size_t i = site->fills.count; i-- > 0;) {
        Fill *fill = &site->fills.items[i];
        const Term *term = fill->term;
        bool is_simple = fill->kind == FILL_CELL && term_is_shifted(term, &move) &&
                         (term->is_constant || later == EFFECT_NONE ||
                          (later == EFFECT_FAULT && term->effect == EFFECT_NONE));

        fill->is_held = !is_simple && later == EFFECT_ANY && leads_into_heap(translator, fill);
        fill->waits = is_simple ? !(site->definitions && i == 0) : translator->in_thunk;
        if (!is_simple && term->effect > later)
            later = term->effect;
    }
}

/* How many holds a call takes until its actuals are there, and how many until it returns. */
typedef struct {
    size_t values, addresses;
} Holds;

static Holds count_holds(const Site *site)
{
    Holds holds = {0};

    for (size_t i = 0; i < site->fills.count; i++) {
        holds.values += site->fills.items[i].is_held;
        holds.addresses += site->fills.items[i].kind == FILL_SHARED;
    }
    return holds;
}

static Place formal_place(const Translator *translator, const Site *site, int32_t offset)
{
    return place_at(site->expr->point.scope->block->top, translator->skip + 1 + offset);
}

/* A call in the actual must go above the formals before this one. Returns what to put back. */
static int32_t skip_filled_formals(Translator *translator, const Fill *fill)
{
    int32_t skip = translator->skip;

    translator->skip += fill->formal->offset > AT_FORMALS ? fill->formal->offset : 0;
    return skip;
}

static const Fast *cover_fill(Translator *translator, const Site *site, const Fill *fill, const Fast *next)
{
    const Term *cell = term_place(translator, TYPE_INTEGER, formal_place(translator, site, fill->offset));
    int32_t skip = skip_filled_formals(translator, fill);

    if (fill->is_held || fill->kind == FILL_SHARED)
        next = hold_before(translator, fill->is_held ? hold_value : hold_shared, fill->formal, cell->place,
                           next);
    if (fill->kind == FILL_COPY) {
        Term *copy =
            term_operation(translator, NULL, do_copy_to_formal, TYPE_AGGREGATE, EFFECT_NONE, fill->term);

        copy->detail.datatype = fill->formal->datatype;
        next = cover(translator, with_operand(copy, term_address(translator, cell)), next);
    } else {
        next = cover_store(translator, cell, fill->term, next);
    }
    translator->skip = skip;
    return next;
}

/* `result` is the type of a result that must be assigned, or NULL. */
static const Fast *cover_call_node(Translator *translator, const Site *site, Entrance *entrance,
                                   const DataType *result, const Fast *next)
{
    const Procedure *callee = entrance->general->procedure;
    Move *moves = NEW_ARRAY(translator->arena, Move, site->fills.count);
    size_t count = 0;

    for (size_t i = 0; i < site->fills.count; i++) {
        const Fill *fill = &site->fills.items[i];

        if (fill->waits) {
            int32_t skip = skip_filled_formals(translator, fill);

            moves[count] = cover_move(translator, fill->term);
            moves[count++].offset = fill->offset;
            translator->skip = skip;
        }
    }

    Form *form =
        translator->in_thunk ? call_in_thunk : call_form(count, callee->level == 1, !next && !result);
    Fast *node = node_before(translator, form, translator->in_thunk ? "call in thunk" : "call",
                             &site->expr->point, next);
    describe_record(node, site, callee);
    node->call.body = &version_for(translator, entrance, site->outer, site->knowledge)->body;
    node->call.result = result;
    node->call.moves = moves;
    node->call.move_count = count;
    return node;
}

/* Goes on to `then` for each class that defines the procedure or, if that is NULL, to the call of its
 * definition. */
static const Fast *cover_dispatch(Translator *translator, const Site *site, const Term *object,
                                  const Fast *then, const Fast *next)
{
    size_t count = translator->machine->declared.classes.count;
    const Fast **calls = NEW_ARRAY(translator->arena, const Fast *, count);
    Fast *node = branch_before(translator, dispatch, "dispatch", &site->expr->point, NULL);

    for (size_t i = 0, first; i < count; i++) {
        for (first = 0; site->definitions[first] != site->definitions[i];)
            first++;
        if (first < i || !site->definitions[i])
            calls[i] = calls[first];
        else
            calls[i] =
                then ? then
                     : cover_call_node(translator, site, procedure_entrance(translator, site->definitions[i]),
                                       NULL, next);
        may_branch_to(node, calls[i]);
    }
    node->origin.symbol = site->expr->named.use.symbol;
    node->check = site->expr->named.arguments[0].expr;
    node->left = formal_place(translator, site, AT_FORMALS);
    node->choices = calls;
    return cover(translator, object, node);
}

/* The object is checked before the other actuals, and its procedure is chosen after them. */
static const Fast *cover_virtual_call(Translator *translator, const Site *site, size_t holds,
                                      const Fast *next)
{
    const Fill *object = &site->fills.items[0];
    const Term *formal = term_place(translator, TYPE_REFERENCE, formal_place(translator, site, AT_FORMALS));
    bool all_wait = true;

    for (size_t i = 1; i < site->fills.count; i++)
        all_wait = all_wait && site->fills.items[i].waits;
    next = cover_dispatch(translator, site, all_wait ? object->term : formal, NULL, next);
    if (all_wait)
        return next;
    next = release_before(translator, &site->expr->point, holds, next);
    for (size_t i = site->fills.count; i-- > 1;)
        next = site->fills.items[i].waits ? next : cover_fill(translator, site, &site->fills.items[i], next);
    if (object->is_held)
        next = hold_before(translator, hold_value, object->formal, formal->place, next);
    return cover_dispatch(translator, site, object->term, next, NULL);
}

/* What follows the return, before the caller has the result as a value of this type. */
static const Fast *cover_result(Translator *translator, const Site *site, Type type, const Fast *next)
{
    const CheckedExpr *call = site->expr;

    if (type == TYPE_AGGREGATE) {
        Fast *node = node_before(translator, take_result, "take result", &call->point, next);

        node->origin.symbol = call->named.use.symbol;
        node->detail.datatype = call->datatype;
        symbol_place(translator, call->result_in, &node->left);
        return node;
    }
    if (type == TYPE_NONE)
        return next;

    const Term *result = term_new(translator, TERM_ACCUMULATOR, site->callee->result->type, NULL);
    return cover(translator, term_converted(translator, result, type, &call->point), next);
}

/* NULL if the call must be left to the plain tree after all. */
static const Fast *cover_site(Translator *translator, Site *site, Type type, const Fast *next)
{
    const ProgramPoint *point = &site->expr->point;

    choose_who_fills(translator, site);

    Holds holds = count_holds(site);
    if (holds.values && (holds.addresses || translator->in_thunk ||
                         (site->callee->has_this && translator->survey.may_dispose)))
        return NULL;
    next = release_before(translator, point, holds.addresses, cover_result(translator, site, type, next));
    if (site->definitions)
        return cover_virtual_call(translator, site, holds.values, next);
    next = cover_call_node(translator, site, site->entrance,
                           type_is_simple(type) ? site->expr->datatype : NULL, next);
    next = release_before(translator, point, holds.values, next);
    for (size_t i = site->fills.count; i-- > 0;)
        next = site->fills.items[i].waits ? next : cover_fill(translator, site, &site->fills.items[i], next);
    return next;
}

const Fast *cover_call(Translator *translator, const CheckedExpr *call, Type type, const Fast *next)
{
    const Fast *first = NULL;
    Site site;

    if (call->kind == CHECKED_CALL && find_callee(translator, call, &site) &&
        gives_fitting_result(&site, type) && pass_actuals(translator, &site))
        first = cover_site(translator, &site, type, next);
    if (first)
        return first;
    return plain_value_before(
        translator, build_call(&translator->plain, call, type == TYPE_NONE ? type : call->type), next);
}
