/* What a call has put in the cells of each formal, in words. */
#include <string.h>

#include "machine/array.h"
#include "program/checked.h"
#include "view/trace/tracer.h"

typedef struct {
    Tracer *tracer;
    Arena *arena;
    const Event *call;
    const char *actual; /* its text */
    Mode mode;
    Kind kind;
    Type type;
    const Cell *cells;
} Bound;

/* "a[i] → a[3]", with names as the callee would read them. */
static const char *reached(const Bound *bound, const Cell *cell)
{
    const EventOrigin *inside = bound->call->origin;

    return trace_reach(bound->tracer, bound->actual,
                       trace_name(bound->tracer, inside->machine, inside->point, bound->call->sp, cell));
}

static const char *with_value(const Bound *bound, const char *text, const Cell *cell)
{
    const char *value = trace_value(bound->tracer, bound->call->origin->machine, bound->type, cell);

    return strcmp(text, value) == 0 ? text : arena_format(bound->arena, "%s = %s", text, value);
}

/* A formal that is passed on hands over its own actual. */
static const char *closure_text(const Bound *bound)
{
    const Actual *code = bound->cells[CLOSURE_CODE].code;

    return trace_reach(bound->tracer, bound->actual,
                       code->argument || !code->symbol ? trace_quote(bound->tracer, code->point)
                                                       : code->symbol->name->text);
}

static const char *simple_text(const Bound *bound)
{
    const Cell *cells = bound->cells;

    switch (bound->mode) {
    case MODE_NAME:
    case MODE_MACRO: return arena_format(bound->arena, "%s, evaluated at each use", closure_text(bound));
    case MODE_NEED: return arena_format(bound->arena, "%s, evaluated at its first use", closure_text(bound));
    case MODE_VALUE: return with_value(bound, bound->actual, cells);
    case MODE_REFERENCE: return with_value(bound, reached(bound, cells->address), cells->address);
    case MODE_VALUE_RESULT:
    case MODE_RESULT: break;
    }

    const char *actual = cells->address ? reached(bound, cells->address) : bound->actual;
    const char *fate = cells->address ? "to be copied back" : "no variable to copy back to";
    if (bound->mode == MODE_VALUE_RESULT)
        return arena_format(bound->arena, "%s, %s", with_value(bound, actual, cells + 1), fate);
    return arena_format(bound->arena, "%s, starts at %s, %s", actual,
                        value_text(bound->arena, bound->type, cells[1]), fate);
}

static const char *array_text(const Bound *bound)
{
    static const char *const fates[MODE_COUNT] = {[MODE_VALUE] = "copied",
                                                  [MODE_VALUE_RESULT] = "copied, to be copied back",
                                                  [MODE_RESULT] = "starts cleared, to be copied back"};

    return arena_format(bound->arena, "the array %s%s, %s", bound->actual,
                        dope_bounds_text(bound->arena, bound->cells->address),
                        mode_copies(bound->mode) ? fates[bound->mode] : "shared");
}

static const char *other_text(const Bound *bound)
{
    static const char *const nouns[] = {
        [KIND_ARRAY] = "array",   [KIND_PROCEDURE] = "procedure", [KIND_LABEL] = "label",
        [KIND_SWITCH] = "switch", [KIND_STRING] = "string",       [KIND_UNSPECIFIED] = "parameter",
        [KIND_SIMPLE] = "label"};

    return arena_format(bound->arena, "the %s %s", nouns[bound->kind], closure_text(bound));
}

const char *trace_binding(Tracer *tracer, const Event *call, size_t index)
{
    const Symbol *formal = call->procedure->formals.items[index];
    Bound bound = {.tracer = tracer,
                   .arena = &tracer->scratch,
                   .call = call,
                   .actual = trace_quote(tracer, call->actuals[index]->point),
                   .mode = formal->mode,
                   .kind = formal->kind,
                   .type = formal->type,
                   .cells = call->sp + formal->offset};
    bool has_mode = bound.kind == KIND_SIMPLE || bound.kind == KIND_ARRAY;

    if (formal->kind == KIND_UNSPECIFIED) {
        const Actual *code = bound.cells[CLOSURE_CODE].code;
        bool has_own_cells = code->symbol == formal && bound.cells[CLOSURE_ENVIRONMENT].address == call->sp;
        bool is_thunk = code->kind == KIND_SIMPLE && (bound.mode == MODE_NAME || bound.mode == MODE_MACRO);

        bound.kind = code->kind;
        bound.type = code->type;
        bound.cells += has_own_cells ? CLOSURE_CELLS : 0;
        has_mode = has_own_cells || is_thunk;
    }
    if (!has_mode)
        return arena_format(bound.arena, "%s: %s", formal->name->text, other_text(&bound));
    return arena_format(bound.arena, "%s by %s: %s", formal->name->text, mode_name(bound.mode),
                        bound.kind == KIND_ARRAY ? array_text(&bound) : simple_text(&bound));
}
