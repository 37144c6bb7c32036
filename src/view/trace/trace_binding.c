/* What a call has put in the cells of each formal, in words. */
#include <string.h>

#include "machine/array.h"
#include "machine/map.h"
#include "view/trace/tracer.h"

typedef struct {
    Tracer *tracer;
    Arena *arena;
    const Event *call;
    const char *actual; /* its text */
    Mode mode;
    CellRange formal;
} Binding;

/* NULL if the formal has no such cell. */
static const Cell *cell_of(const Binding *binding, FormalCell wanted)
{
    return formal_find_cell(binding->call->origin->machine, &binding->formal, wanted);
}

/* "a[i] → a[3]", with names as the callee would read them. */
static const char *reached(const Binding *binding, const Cell *cell)
{
    const EventOrigin *inside = binding->call->origin;

    return text_and_name(
        binding->arena, binding->actual,
        trace_name(binding->tracer, inside->machine, inside->point, binding->call->sp, cell));
}

static const char *with_value(const Binding *binding, const char *text, const Cell *cell)
{
    const char *value = cell_text(binding->arena, binding->call->origin->machine, binding->formal.type, cell);

    return strcmp(text, value) == 0 ? text : arena_format(binding->arena, "%s = %s", text, value);
}

/* A formal that is passed on hands over its own actual. */
static const char *closure_text(const Binding *binding)
{
    const ClosureCode *code = formal_code(binding->call->origin->machine, &binding->formal);

    return text_and_name(binding->arena, binding->actual,
                         code->argument || !code->symbol ? quoted_text(binding->arena, code->point)
                                                         : code->symbol->name->text);
}

static const char *simple_text(const Binding *binding)
{
    const Cell *value = cell_of(binding, FORMAL_VALUE), *address = cell_of(binding, FORMAL_ADDRESS);
    const Cell *variable = address ? address->address : NULL;

    switch (binding->mode) {
    case MODE_NAME:
    case MODE_MACRO:
        return arena_format(binding->arena, _("%s, evaluated at each use"), closure_text(binding));
    case MODE_NEED:
        return arena_format(binding->arena, _("%s, evaluated at its first use"), closure_text(binding));
    case MODE_VALUE: return with_value(binding, binding->actual, value);
    case MODE_REFERENCE: return with_value(binding, reached(binding, variable), variable);
    case MODE_VALUE_RESULT:
    case MODE_RESULT: break;
    }

    const char *actual = variable ? reached(binding, variable) : binding->actual;

    if (binding->mode == MODE_VALUE_RESULT)
        return arena_format(binding->arena,
                            variable ? _("%s, to be copied back") : _("%s, no variable to copy back to"),
                            with_value(binding, actual, value));
    return arena_format(binding->arena,
                        variable ? _("%s, starts at %s, to be copied back")
                                 : _("%s, starts at %s, no variable to copy back to"),
                        actual, value_text(binding->arena, binding->formal.type, *value));
}

static const char *array_text(const Binding *binding)
{
    Mode mode = binding->mode;

    return arena_format(binding->arena,
                        mode == MODE_VALUE          ? _("the array %s%s, copied")
                        : mode == MODE_VALUE_RESULT ? _("the array %s%s, copied, to be copied back")
                        : mode == MODE_RESULT       ? _("the array %s%s, starts cleared, to be copied back")
                                                    : _("the array %s%s, shared"),
                        binding->actual,
                        dope_bounds_text(binding->arena, cell_of(binding, FORMAL_DOPE)->address));
}

static const char *other_text(const Binding *binding, Kind kind)
{
    const char *actual = closure_text(binding);

    switch (kind) {
    case KIND_ARRAY: return arena_format(binding->arena, _("the array %s"), actual);
    case KIND_PROCEDURE: return arena_format(binding->arena, _("the procedure %s"), actual);
    case KIND_SIMPLE:
    case KIND_LABEL: return arena_format(binding->arena, _("the label %s"), actual);
    case KIND_SWITCH: return arena_format(binding->arena, _("the switch %s"), actual);
    case KIND_STRING: return arena_format(binding->arena, _("the string %s"), actual);
    case KIND_CLASS:
    case KIND_UNSPECIFIED: break;
    }
    return arena_format(binding->arena, _("the parameter %s"), actual);
}

const char *trace_binding(Tracer *tracer, const Event *call, size_t index)
{
    const Symbol *formal = call->procedure->formals.items[index];
    Binding binding = {
        .tracer = tracer,
        .arena = &tracer->scratch,
        .call = call,
        .actual = quoted_text(&tracer->scratch, call->actuals[index]->point),
        .mode = formal->mode,
        .formal = map_formal(call->origin->machine, &call->procedure->formals.items[index], call->sp)};
    Kind kind = binding.formal.kind;
    bool has_mode = kind == KIND_SIMPLE || kind == KIND_ARRAY;

    /* An unspecified formal that has only a closure takes its kind from the actual. */
    if (kind == KIND_UNSPECIFIED) {
        kind = formal_code(call->origin->machine, &binding.formal)->kind;
        has_mode = kind == KIND_SIMPLE && (binding.mode == MODE_NAME || binding.mode == MODE_MACRO);
    }
    /* The object is no actual in the text. */
    if (index == 0 && call->procedure->has_this)
        return arena_format(binding.arena, "%s: %s", formal->name->text,
                            value_text(binding.arena, TYPE_REFERENCE, *cell_of(&binding, FORMAL_VALUE)));
    if (!has_mode)
        return arena_format(binding.arena, "%s: %s", formal->name->text, other_text(&binding, kind));
    return arena_format(binding.arena, "%s %s: %s", formal->name->text, _(mode_phrase(binding.mode)),
                        kind == KIND_ARRAY ? array_text(&binding) : simple_text(&binding));
}
