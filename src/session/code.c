#include "session/code.h"

#include "eval/fast/fast.h"
#include "eval/run.h"
#include "machine/bytes/memory.h"
#include "machine/marks.h"
#include "machine/record_store.h"
#include "platform/platform.h"
#include "session/declarations.h"

static bool suits_fast_tree(const Session *session, const CheckOptions *options)
{
    /* Both trees of a very long text would take too much memory. */
    if (session->memory.used > 48 << 20)
        return false;
    /* The fast tree cannot go on after a mistake, and in a memory of bytes it passes only by value. */
    if (session->machine.is_unchecked || (session->machine.bytes && session->machine.bytes->has_modes))
        return false;
    return !session->settings.no_fuse && !session->machine.is_probed && scheme_is_default(&options->scheme) &&
           options->role != UNIT_AT_BREAKPOINT && !options->dynamic_scope && !options->has_search_link &&
           !options->has_macros && !(session->uses_heap && session->machine.collector == COLLECT_COUNT);
}

CompiledUnit *code_build(Session *session, Arena *arena, const CheckedUnit *checked,
                         const CheckOptions *options)
{
    /* Code that is kept must be ready for whatever later entries declare. */
    bool searches = options->keeps || options->dynamic_scope || options->has_macros;
    CompiledUnit *compiled = build_unit(arena, &session->machine, checked, searches);

    /* The fast tree needs tail calls, and does not look after the stack of a browser's engine. */
    if (!PLATFORM_HAS_ENGINE_STACK && suits_fast_tree(session, options))
        fast_build(arena, &session->machine, compiled,
                   (FastOptions){options->keeps || options->role != UNIT_PROGRAM, session->uses_heap,
                                 session->fast_listing});
    return compiled;
}

void code_add(Session *session, const CompiledUnit *compiled)
{
    const CheckedUnit *checked = compiled->checked;
    KeptCode *code = &session->code;

    declarations_add(code, checked);
    PUSH(&code->arena, code->units, compiled);
    environment_extend(&code->environment, checked->kept);
}

void code_discard(Session *session)
{
    KeptCode *code = &session->code;

    /* The machine still reads the procedures while it forgets them. */
    machine_forget_declarations(&session->machine, &(Declarations){0});
    arena_clear(&code->arena);
    *code = (KeptCode){.arena = code->arena, .environment.arena = &code->arena};
}

static const CheckedUnit *check_again(Session *session, const KeptUnit *kept, CheckOptions options,
                                      Diags *diags)
{
    Compilation compilation = {.code = &session->code.arena,
                               .lasting = &session->shared,
                               .environment = &session->code.environment,
                               .diags = diags,
                               .options = options,
                               .tree = kept->tree};

    options.language->prompt->check_again(&compilation);
    return compilation.checked;
}

static void rebuild_unit(Session *session, const KeptUnit *kept, bool overrides)
{
    Machine *machine = &session->machine;
    KeptCode *code = &session->code;
    CheckOptions options = kept->options;
    Diags diags = {.arena = &code->arena};
    const CheckedUnit *unmoved = NULL;

    options.first_id = (uint32_t)machine->declared.codes.count;
    if (overrides && machine->storage.is_permanent)
        unmoved = check_again(session, kept, options, &diags);
    if (overrides) {
        options.pass = session->settings.pass;
        options.dynamic_scope = session->settings.dynamic_scope;
        options.has_macros = session->has_macros || options.pass == MODE_MACRO;
        /* Another mode changes the length of a static record, so that record needs a new place. */
        options.first_free_address = (int32_t)machine_address(machine, machine->program_call.top) + 1;
    }

    const CheckedUnit *checked = check_again(session, kept, options, &diags);
    if (diags.errors) {
        *machine->diags = diags;
        failure_throw(&session->memory, OUTCOME_REJECTED);
    }
    code_add(session, code_build(session, &code->arena, checked, &options));
    if (overrides)
        load_records(machine, LAST(code->units), options.first_free_address);
    if (unmoved)
        copy_static_variables(machine, unmoved, checked);
}

void code_refresh(Session *session, bool overrides)
{
    const Settings *settings = &session->settings;
    Machine *machine = &session->machine;
    KeptCode *code = &session->code;
    bool was_probed = machine->is_probed;

    machine->is_probed = settings->is_probed || settings->is_strict;
    machine->tells_steps = settings->is_probed && settings->tells_steps;
    machine->is_unchecked = settings->is_unchecked;
    machine->is_strict = settings->is_strict;
    machine->binds_shallow = settings->binds_shallow;
    machine->channels.access = settings->files;
    machine->program_call.top = session->top;
    if (overrides || !code->is_complete || code->is_probed != machine->is_probed ||
        code->counts_steps != (settings->max_steps != 0)) {
        code_discard(session);
        for (size_t i = 0; i < session->kept.count; i++)
            rebuild_unit(session, &session->kept.items[i], overrides);
        code->is_probed = machine->is_probed;
        code->counts_steps = settings->max_steps != 0;
        code->is_complete = true;
        machine->program_call.procedure = code->units.count ? code->units.items[0]->checked->main : NULL;
    }
    /* While there were no probes, nobody marked the cells that were assigned. */
    if (!was_probed)
        mark_unassigned(machine, machine->base, (size_t)(session->top - machine->base) + 1, false);
}
