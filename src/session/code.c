#include "session/code.h"

#include "machine/marks.h"

Cell *code_top(const Session *session)
{
    const Scope *scope = session->code.environment.scope;

    return scope ? session->machine.base[scope->block->top].address : session->machine.base;
}

CompiledUnit *code_build(Session *session, Arena *arena, const CheckedUnit *checked,
                         const CheckOptions *options)
{
    /* Code that is kept must be ready for whatever later entries declare. */
    BuildOptions build = {
        .fuses = !session->settings.no_fuse,
        .searches = options->keeps || options->dynamic_scope || options->has_macros,
        .moves_elements = options->keeps || options->role != UNIT_PROGRAM || checked->has_resizable_owns,
    };

    return build_unit(arena, &session->machine, checked, build);
}

void code_add(Session *session, const CompiledUnit *compiled)
{
    const CheckedUnit *checked = compiled->checked;
    Code *code = &session->code;

    PUSH(&code->arena, code->units, compiled);
    environment_extend(&code->environment, checked->kept);
    for (size_t i = 0; i < checked->mentions.count; i++)
        checked->mentions.items[i].symbol->user = checked->mentions.items[i].user;
}

void code_discard(Session *session)
{
    Code *code = &session->code;

    arena_clear(&code->arena);
    *code = (Code){.arena = code->arena, .environment.arena = &code->arena};
    session->machine.owns.count = 0;
    session->machine.constant_count = 0;
}

static void rebuild(Session *session, bool overrides)
{
    Code *code = &session->code;

    code_discard(session);
    for (size_t i = 0; i < session->kept.count; i++) {
        CheckOptions options = session->kept.items[i].options;
        Diags diags = {.arena = &code->arena};

        if (overrides) {
            options.pass = session->settings.pass;
            options.dynamic_scope = session->settings.dynamic_scope;
            options.has_macros = session->has_macros || options.pass == MODE_MACRO;
        }

        const CheckedUnit *checked = check_unit(&code->arena, &session->names, &diags, &code->environment,
                                                &session->kept.items[i].unit, &options);
        if (diags.errors) {
            *session->machine.diags = diags;
            failure_throw(&session->memory, OUTCOME_REJECTED);
        }
        for (size_t j = 0; j < checked->owns.count; j++)
            PUSH(&session->lasting, session->machine.owns, checked->owns.items[j]);
        code_add(session, code_build(session, &code->arena, checked, &options));
    }
}

void code_refresh(Session *session, bool overrides)
{
    const Settings *settings = &session->settings;
    Machine *machine = &session->machine;
    Code *code = &session->code;
    bool was_probed = machine->is_probed;

    machine->is_probed = settings->is_probed || settings->is_strict;
    machine->is_strict = settings->is_strict;
    machine->binds_shallow = settings->binds_shallow;
    machine->max_steps = settings->max_steps;
    machine->channels.access = settings->files;
    if (overrides || !code->is_complete || code->is_probed != machine->is_probed ||
        code->counts_steps != (settings->max_steps != 0)) {
        rebuild(session, overrides);
        code->is_probed = machine->is_probed;
        code->counts_steps = settings->max_steps != 0;
        code->is_complete = true;
    }
    /* Nobody kept track of what was assigned meanwhile. */
    if (!was_probed)
        mark_unassigned(machine, machine->base, (size_t)(code_top(session) - machine->base) + 1, false);
}
