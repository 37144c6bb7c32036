/* What a call has put in the cells of each formal, in words. */
#include <string.h>

#include "machine/array.h"
#include "machine/data_text.h"
#include "machine/map.h"
#include "view/bytes/bytes.h"
#include "view/trace/tracer.h"

typedef struct {
    Tracer *tracer;
    Arena *arena;
    const Event *call;
    const char *actual; /* its text */
    Mode mode;
    CellRange formal;
} TracedFormal;

/* NULL if the formal has no such cell. */
static const Cell *cell_of(const TracedFormal *traced, FormalCell wanted)
{
    return formal_find_cell(traced->call->origin->machine, &traced->formal, wanted);
}

/* "a[i] → a[3]", with names as the callee would read them. */
static const char *reached(const TracedFormal *traced, const Cell *cell)
{
    return text_and_name(traced->arena, traced->actual,
                         trace_name(traced->tracer, traced->call, cell, traced->formal.datatype));
}

static const char *with_value(const TracedFormal *traced, const char *text, const Cell *cell)
{
    const Machine *machine = traced->call->origin->machine;
    const DataType *type = traced->formal.datatype;

    /* A later actual may have disposed of the variable. */
    if (!cell)
        return text;

    const char *value = type ? data_text(traced->arena, machine, type, cell)
                             : cell_text(traced->arena, machine, traced->formal.type, cell);

    return strcmp(text, value) == 0 ? text : arena_format(traced->arena, "%s = %s", text, value);
}

/* A formal that is passed on hands over its own actual. */
static const char *closure_text(const TracedFormal *traced)
{
    const ClosureCode *code = formal_code(traced->call->origin->machine, &traced->formal);

    /* An entry at a stop may already have used a formal that is called by need. It then has no thunk. */
    if (!code)
        return traced->actual;
    return text_and_name(traced->arena, traced->actual,
                         code->argument || !code->symbol ? quoted_text(traced->arena, code->point)
                                                         : code->symbol->name->text);
}

static const char *simple_text(const TracedFormal *traced)
{
    const Cell *value = cell_of(traced, FORMAL_VALUE), *address = cell_of(traced, FORMAL_ADDRESS);
    const Cell *variable = address ? address->address : NULL;

    switch (traced->mode) {
    case MODE_NAME:
    case MODE_MACRO: return arena_format(traced->arena, _("%s, evaluated at each use"), closure_text(traced));
    case MODE_NEED:
        return arena_format(traced->arena, _("%s, evaluated at its first use"), closure_text(traced));
    case MODE_VALUE: return with_value(traced, traced->actual, value);
    case MODE_REFERENCE:
        return with_value(traced, variable ? reached(traced, variable) : traced->actual, variable);
    case MODE_VALUE_RESULT:
    case MODE_RESULT: break;
    }

    const char *actual = variable ? reached(traced, variable) : traced->actual;

    if (traced->mode == MODE_VALUE_RESULT)
        return arena_format(traced->arena,
                            variable ? _("%s, to be copied back") : _("%s, no variable to copy back to"),
                            with_value(traced, actual, value));
    return arena_format(
        traced->arena,
        variable ? _("%s, starts at %s, to be copied back")
                 : _("%s, starts at %s, no variable to copy back to"),
        actual, traced->formal.datatype ? "?" : value_text(traced->arena, traced->formal.type, *value));
}

static const char *array_text(const TracedFormal *traced)
{
    Mode mode = traced->mode;

    return arena_format(traced->arena,
                        mode == MODE_VALUE          ? _("the array %s%s, copied")
                        : mode == MODE_VALUE_RESULT ? _("the array %s%s, copied, to be copied back")
                        : mode == MODE_RESULT       ? _("the array %s%s, starts cleared, to be copied back")
                                                    : _("the array %s%s, shared"),
                        traced->actual,
                        traced->formal.datatype
                            ? ""
                            : dope_bounds_text(traced->arena, cell_of(traced, FORMAL_DOPE)->address));
}

static const char *other_text(const TracedFormal *traced, Kind kind)
{
    const char *actual = closure_text(traced);

    switch (kind) {
    case KIND_ARRAY: return arena_format(traced->arena, _("the array %s"), actual);
    case KIND_PROCEDURE: return arena_format(traced->arena, _("the procedure %s"), actual);
    case KIND_SIMPLE:
    case KIND_LABEL: return arena_format(traced->arena, _("the label %s"), actual);
    case KIND_SWITCH: return arena_format(traced->arena, _("the switch %s"), actual);
    case KIND_STRING: return arena_format(traced->arena, _("the string %s"), actual);
    case KIND_CONSTANT:
    case KIND_TYPE:
    case KIND_CLASS:
    case KIND_UNSPECIFIED: break;
    }
    return arena_format(traced->arena, _("the parameter %s"), actual);
}

const char *trace_binding(Tracer *tracer, const Event *call, size_t index)
{
    if (event_has_bytes(call))
        return narrate_byte_binding(&tracer->scratch, call, index);

    const Symbol *formal = call->procedure->formals.items[index];
    TracedFormal traced = {
        .tracer = tracer,
        .arena = &tracer->scratch,
        .call = call,
        .actual = quoted_text(&tracer->scratch, call->actuals[index]->point),
        .mode = formal->mode,
        .formal = map_formal(call->origin->machine, &call->procedure->formals.items[index], call->sp)};
    Kind kind = traced.formal.kind;
    bool has_mode = kind == KIND_SIMPLE || kind == KIND_ARRAY;

    /* An unspecified formal that has only a closure takes its kind from the actual. */
    if (kind == KIND_UNSPECIFIED) {
        kind = formal_code(call->origin->machine, &traced.formal)->kind;
        has_mode = kind == KIND_SIMPLE && mode_is_thunk(traced.mode);
    }
    /* The object is no actual in the text. */
    if (index == 0 && call->procedure->has_this)
        return arena_format(traced.arena, "%s: %s", formal->name->text,
                            value_text(traced.arena, TYPE_REFERENCE, *cell_of(&traced, FORMAL_VALUE)));
    if (!has_mode)
        return arena_format(traced.arena, "%s: %s", formal->name->text, other_text(&traced, kind));
    return arena_format(traced.arena, "%s %s: %s", formal->name->text, _(mode_phrase(traced.mode)),
                        kind == KIND_ARRAY || symbol_is_open_array(formal) ? array_text(&traced)
                                                                           : simple_text(&traced));
}
