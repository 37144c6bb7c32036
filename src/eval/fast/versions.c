/* Which versions of each body are built, and the entrances from the plain tree.
 *
 * A body is built once for each way in which its formals are bound. In the version for sum(i, 1, n, a[i]),
 * the first formal is the place of i, and the last is the vector a[i]: the actual is built into the callee.
 * Every version runs on the same record, with the same closures in it. The general version knows nothing of
 * the actuals, so it serves any call: those of the plain tree, and those past the limit on versions. */
#include "eval/fast/fast.h"
#include "eval/fast/translator.h"

/* These limits keep the time and memory of a translation linear in the size of the program. */
enum { MOST_VERSIONS = 32, SPARE_NODES = 50000, MOST_EARLIER_VERSIONS = 32 };

Entrance *routine_entrance(const Routine *routine)
{
    return routine->body && routine->body->as.run == bridge_body ? (Entrance *)routine->body : NULL;
}

static Entrance *entrance_new(Translator *translator, const ProgramPoint *point)
{
    Entrance *entrance = NEW(translator->arena, Entrance);

    entrance->bridge.plain = (Node){.as.run = bridge_body, .origin = {translator->machine, point, NULL}};
    return entrance;
}

Entrance *procedure_entrance(const Translator *translator, const Symbol *procedure)
{
    return procedure->procedure ? routine_entrance(declared_nodes(&translator->plain, procedure)->routine)
                                : NULL;
}

/* A jump that the plain tree makes arrives in the general version, which can go on with any record. */
static Entrance *label_entrance(Translator *translator, const Symbol *label)
{
    Entrance *entrance = translator->bytes
                             ? label_in_bytes(translator, label)
                             : (Entrance *)declared_nodes(&translator->plain, label)->target->next;

    if (entrance->serial != translator->version_serial) {
        entrance->serial = translator->version_serial;
        entrance->target = entrance->slot = NULL;
    }
    return entrance;
}

const Fast *label_target(Translator *translator, const Symbol *label)
{
    Entrance *entrance = label_entrance(translator, label);

    if (!entrance->target)
        entrance->target = entrance->slot = slot_new(translator);
    return entrance->target;
}

const Fast *label_before(Translator *translator, const Symbol *label, const ProgramPoint *point,
                         const Fast *first)
{
    Entrance *entrance = label_entrance(translator, label);

    /* Only a jump backwards has asked for a slot by now. */
    if (entrance->slot)
        slot_fill(translator, entrance->slot, point, first);
    else
        entrance->target = first ? first : with_driver(translator, point, NULL);
    if (!translator->version->formals)
        entrance->bridge.fast = driver_before(translator, point, entrance->target);
    return entrance->target;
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

bool is_of_this_unit(const Translator *translator, const Procedure *procedure)
{
    const CheckedUnit *unit = translator->plain.compiled->checked;

    return procedure->index < unit->procedures.count && unit->procedures.items[procedure->index] == procedure;
}

static const Version *queue_general(Translator *translator, Entrance *entrance)
{
    if (!entrance->is_queued)
        PUSH(translator->arena, translator->queue, (QueuedVersion){entrance->general, entrance});
    entrance->is_queued = true;
    return entrance->general;
}

const Version *version_for(Translator *translator, Entrance *entrance, const Version *outer,
                           const Knowledge *formals)
{
    const Procedure *procedure = entrance->general->procedure;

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
    if (knows_the_same(entrance->general, outer, formals) || entrance->version_count == MOST_VERSIONS ||
        !translator->spare_nodes ||
        (is_earlier && (translator->plain.compiled->checked->procedures.count > 1 ||
                        translator->earlier_versions == MOST_EARLIER_VERSIONS))) {
        return queue_general(translator, entrance);
    }

    Version *version = NEW(translator->arena, Version);
    *version = (Version){procedure, outer, formals, .sibling = entrance->versions};
    entrance->versions = version;
    entrance->version_count++;
    translator->earlier_versions += is_earlier;
    PUSH(translator->arena, translator->queue, (QueuedVersion){version, entrance});
    return version;
}

static void translate_version(Translator *translator, QueuedVersion queued)
{
    const Procedure *procedure = queued.version->procedure;

    if (translator->listing)
        text_format(translator->listing, "%s, %s\n", procedure->name,
                    queued.version->formals ? "special" : "general");
    translator->version = queued.version;
    translator->version_serial = ++translator->machine->last_serial;
    translator->display = procedure->offsets[PART_DISPLAY];
    translator->addressing =
        (Addressing){queued.version, procedure->level + 1, procedure->level, .environment = NO_CELL};

    const Fast *entry = translate_body(translator, queued.version, queued.entrance);
    if (!queued.version->formals)
        queued.entrance->bridge.fast = entry;
}

static void make_entrances(Translator *translator, const CompiledUnit *unit)
{
    const CheckedUnit *checked = unit->checked;

    for (size_t i = 0; i < checked->procedures.count; i++) {
        Entrance *entrance = entrance_new(translator, &unit->routines[i].point);

        entrance->general = NEW(translator->arena, Version);
        entrance->general->procedure = checked->procedures.items[i];
        unit->routines[i].body = &entrance->bridge.plain;
    }
    for (size_t i = 0; i < checked->scopes.count; i++) {
        const SymbolList *symbols = &checked->scopes.items[i]->symbols;

        for (size_t j = 0; j < symbols->count; j++) {
            if (symbols->items[j]->kind == KIND_LABEL && symbols->items[j]->storage != STORAGE_FORMAL) {
                const ClosureNodes *label = declared_nodes(&translator->plain, symbols->items[j]);

                label->target->next = &entrance_new(translator, label->code.point)->bridge.plain;
            }
        }
    }
}

void fast_build(Arena *arena, Machine *machine, CompiledUnit *unit, FastOptions options)
{
    Builder plain = {.maker = {arena, machine}, .compiled = unit, .searches = options.is_open};
    Translator translator = {.mixed = plain,
                             .plain = plain,
                             .machine = machine,
                             .arena = arena,
                             .listing = options.listing,
                             .uses_heap = options.uses_heap,
                             .is_open = options.is_open,
                             .serial = ++machine->last_serial,
                             .spare_nodes = SPARE_NODES};
    size_t done = 0;

    while (machine->declared.constants < RESERVED_CONSTANTS)
        machine_constant(machine, (Cell){0});
    if (unit->checked->image) {
        translate_unit_in_bytes(&translator, unit);
        return;
    }
    translator.mixed.substitute = build_fast_operand;
    make_entrances(&translator, unit);
    survey_unit(&translator);
    /* The main part is first, so the versions that it can reach are made before the limits are met. */
    for (size_t i = 0; i < unit->checked->procedures.count; i++) {
        queue_general(&translator, routine_entrance(&unit->routines[i]));
        for (; done < translator.queue.count; done++) {
            if (translator.spare_nodes || !translator.queue.items[done].version->formals)
                translate_version(&translator, translator.queue.items[done]);
        }
    }
    /* The general version takes the place of one that was wanted, but was not built. */
    for (size_t i = 0; i < translator.queue.count; i++) {
        QueuedVersion queued = translator.queue.items[i];

        if (!queued.version->body.run)
            queued.version->body = queued.entrance->general->body;
    }
}
