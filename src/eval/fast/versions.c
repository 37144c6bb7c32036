/* Which versions of each body are built, and the entrances from the plain tree. */
#include <string.h>

#include "eval/fast/fast.h"
#include "eval/fast/translator.h"
#include "program/walk.h"

/* These limits keep the time and memory of a translation linear in the size of the program. */
enum { MOST_VERSIONS = 32, SPARE_NODES = 50000, MOST_EARLIER_VERSIONS = 32 };

static Entrance *entrance_at(const Node *node)
{
    return node && node->as.run == bridge_body ? (Entrance *)node : NULL;
}

static Entrance *entrance_new(Translator *translator, const ProgramPoint *point)
{
    Entrance *entrance = NEW(translator->arena, Entrance);

    entrance->bridge.plain = (Node){.as.run = bridge_body, .origin = {translator->machine, point, NULL}};
    return entrance;
}

Entrance *procedure_entrance(const Translator *translator, const Symbol *procedure)
{
    return procedure->procedure ? entrance_at(declared_nodes(&translator->plain, procedure)->routine->body)
                                : NULL;
}

/* A jump that the plain tree makes arrives in the general version, which can go on with any record. */
Entrance *label_entrance(Translator *translator, const Symbol *label)
{
    const ClosureNodes *nodes = declared_nodes(&translator->plain, label);
    Entrance *entrance = (Entrance *)nodes->target->next;

    if (entrance->serial != translator->version_serial) {
        entrance->serial = translator->version_serial;
        entrance->yield = fast_new(translator, NULL, "yield", nodes->code.point, NULL);
    }
    return entrance;
}

const Version *version_around(const Version *version, const Procedure *procedure)
{
    while (version && version->procedure != procedure)
        version = version->outer;
    return version && version->formals ? version : NULL;
}

const Knowledge *formal_knowledge(const Version *version, const Symbol *formal)
{
    static const Knowledge nothing;

    version = formal->storage == STORAGE_FORMAL ? version_around(version, formal->scope->procedure) : NULL;
    for (size_t i = 0; version && i < version->procedure->formals.count; i++) {
        if (version->procedure->formals.items[i] == formal)
            return &version->formals[i];
    }
    return &nothing;
}

static bool is_alike(const Knowledge *a, const Knowledge *b)
{
    if (a->kind != b->kind || a->type != b->type || a->rank != b->rank || a->procedure != b->procedure ||
        a->shared_levels != b->shared_levels)
        return false;
    if (a->is_place && b->is_place)
        return a->place == b->place && a->actual->kind == b->actual->kind;
    return a->actual == b->actual && a->context == b->context;
}

static bool knows_the_same(const Version *version, const Version *outer, const Knowledge *formals)
{
    static const Knowledge nothing;

    for (size_t i = 0; i < version->procedure->formals.count; i++) {
        if (!is_alike(version->formals ? &version->formals[i] : &nothing, &formals[i]))
            return false;
    }
    return version->outer == outer;
}

static bool is_of_this_unit(const Translator *translator, const Procedure *procedure)
{
    const CheckedUnit *unit = translator->plain.compiled->checked;

    return procedure->index < unit->procedures.count && unit->procedures.items[procedure->index] == procedure;
}

const Version *version_for(Translator *translator, Entrance *entrance, const Version *outer,
                           const Knowledge *formals)
{
    const Procedure *procedure = entrance->general.procedure;

    if (entrance->serial != translator->serial) {
        entrance->serial = translator->serial;
        entrance->versions = NULL;
        entrance->version_count = 0;
    }
    for (const Version *version = entrance->versions; version; version = version->sibling) {
        if (knows_the_same(version, outer, formals))
            return version;
    }
    /* No entry may build all the entries before it again. One that declares a procedure is kept, so it builds
     * none of them. */
    bool is_earlier = !is_of_this_unit(translator, procedure);
    if (knows_the_same(&entrance->general, outer, formals) || entrance->version_count == MOST_VERSIONS ||
        !translator->spare_nodes ||
        (is_earlier && (translator->plain.compiled->checked->procedures.count > 1 ||
                        translator->earlier_versions == MOST_EARLIER_VERSIONS))) {
        if (!entrance->is_queued)
            PUSH(translator->arena, translator->queue, (QueuedVersion){&entrance->general, entrance});
        entrance->is_queued = true;
        return &entrance->general;
    }

    Version *version = NEW(translator->arena, Version);
    *version = (Version){procedure, outer, formals, .sibling = entrance->versions};
    entrance->versions = version;
    entrance->version_count++;
    translator->earlier_versions += is_earlier;
    PUSH(translator->arena, translator->queue, (QueuedVersion){version, entrance});
    return version;
}

static void translate_queue(Translator *translator, size_t *done)
{
    for (; *done < translator->queue.count; ++*done) {
        QueuedVersion queued = translator->queue.items[*done];
        const Procedure *procedure = queued.version->procedure;

        /* Its callers will be linked to the general version. */
        if (queued.version->formals && !translator->spare_nodes) {
            queued.version->instead = &queued.entrance->general;
            continue;
        }
        if (translator->listing)
            text_format(translator->listing, "%s, %s\n", procedure->name,
                        queued.version->formals ? "special" : "general");
        translator->version = queued.version;
        translator->version_serial = ++translator->machine->last_serial;
        translator->display = procedure->offsets[PART_DISPLAY];
        translator->addressing =
            (Addressing){queued.version, procedure->level + 1, procedure->level, .environment = NO_CELL};
        translate_body(translator, queued.version, queued.entrance->needs_landing);
        queued.entrance->bridge.fast = queued.entrance->general.entry;
    }
}

/* The plain tree gives a landing to every body whose label stands in a switch. Here a body needs one only if
 * a label or switch is used in another body, or for more than a goto. The same walk looks for `dispose`. */
static void find_landings(Translator *translator, const CheckedExpr *expr, bool is_goto)
{
    Routine *routines = translator->plain.compiled->routines;
    const CheckedExpr *operand;

    if (expr->kind == CHECKED_LABEL || expr->kind == CHECKED_SWITCH || expr->kind == CHECKED_WHOLE_NAME) {
        const Symbol *symbol = expr->named.use.symbol;

        if ((symbol->kind == KIND_LABEL || symbol->kind == KIND_SWITCH) &&
            symbol->storage != STORAGE_FORMAL && is_of_this_unit(translator, symbol->scope->procedure) &&
            (!is_goto || symbol->scope->procedure != expr->point.scope->procedure))
            entrance_at(routines[symbol->scope->procedure->index].body)->needs_landing = true;
    }
    if ((expr->kind == CHECKED_CALL || expr->kind == CHECKED_WHOLE_NAME) && expr->named.use.symbol->builtin &&
        strcmp(expr->named.use.symbol->builtin->name, "dispose") == 0)
        translator->may_dispose = true;
    for (size_t i = 0; expr->kind == CHECKED_CALL && i < expr->named.argument_count; i++) {
        const Argument *argument = &expr->named.arguments[i];

        for (size_t j = 0; j < argument->integer_labels.count; j++)
            entrance_at(declared_nodes(&translator->plain, argument->integer_labels.items[j])->home->body)
                ->needs_landing = true;
    }
    for (size_t i = 0; (operand = expr_operand(expr, i)); i++)
        find_landings(translator, operand, is_goto && expr->kind == CHECKED_CONDITIONAL);
}

static void visit_for_landings(void *context, const CheckedStmt *stmt, CheckedExpr *expr)
{
    find_landings(context, expr, stmt->kind == CHECKED_GOTO);
}

static void make_entrances(Translator *translator, const CompiledUnit *unit)
{
    const CheckedUnit *checked = unit->checked;

    for (size_t i = 0; i < checked->procedures.count; i++) {
        Entrance *entrance = entrance_new(translator, &unit->routines[i].point);

        entrance->general.procedure = checked->procedures.items[i];
        unit->routines[i].body = &entrance->bridge.plain;
    }
    for (size_t i = 0; i < checked->procedures.count; i++)
        walk_expressions(checked->procedures.items[i]->body, visit_for_landings, translator);
    for (size_t i = 0; i < checked->scopes.count; i++) {
        const SymbolList *symbols = &checked->scopes.items[i]->symbols;

        for (size_t j = 0; j < symbols->count; j++) {
            const Symbol *symbol = symbols->items[j];

            for (size_t k = 0; k < symbol->elements.count; k++)
                find_landings(translator, symbol->elements.items[k], true);
            if (symbol->kind == KIND_LABEL && symbol->storage != STORAGE_FORMAL) {
                const ClosureNodes *label = declared_nodes(&translator->plain, symbol);

                label->target->next = &entrance_new(translator, label->code.point)->bridge.plain;
            }
        }
    }
}

void fast_build(Arena *arena, Machine *machine, CompiledUnit *unit, FastOptions options)
{
    Translator translator = {
        .plain = {.maker = {arena, machine}, .compiled = unit, .searches = options.is_open},
        .machine = machine,
        .arena = arena,
        .listing = options.listing,
        .uses_heap = options.uses_heap,
        .is_open = options.is_open,
        .may_dispose = options.is_open,
        .sink = machine_constant(machine, (Cell){0}),
        .serial = ++machine->last_serial,
        .spare_nodes = SPARE_NODES};
    size_t done = 0;

    make_entrances(&translator, unit);
    /* The main part is first, so the versions that it can reach are made before the limits are met. */
    for (size_t i = 0; i < unit->checked->procedures.count; i++) {
        Entrance *entrance = entrance_at(unit->routines[i].body);

        if (!entrance->is_queued)
            PUSH(arena, translator.queue, (QueuedVersion){&entrance->general, entrance});
        entrance->is_queued = true;
        translate_queue(&translator, &done);
    }
    for (size_t i = 0; i < translator.links.count; i++) {
        const Version *callee = translator.links.items[i].callee;

        translator.links.items[i].node->call.body = (callee->instead ? callee->instead : callee)->body;
    }
}
