/* How the trace speaks of text, cells and values. */
#include <string.h>

#include "machine/marks.h"
#include "view/naming.h"
#include "view/trace/tracer.h"

enum { QUOTE_WIDTH = 60 };

const char *trace_quote(Tracer *tracer, const ProgramPoint *point)
{
    return arena_excerpt(&tracer->scratch, span_text(point->span), QUOTE_WIDTH);
}

const char *formal_text(Tracer *tracer, const EventOrigin *use)
{
    return use->symbol ? use->symbol->name->text : trace_quote(tracer, use->point);
}

const char *trace_value(Tracer *tracer, const Machine *machine, Type type, const Cell *cell)
{
    return is_unassigned(machine, cell) ? "?" : value_text(&tracer->scratch, type, *cell);
}

const char *trace_owner(const Symbol *symbol)
{
    return symbol_level(symbol) ? symbol->scope->procedure->name : "the program";
}

/* The newest that starts at or below the cell; the program's for the static area. */
static const TracedCall *activation_of(const Tracer *tracer, const Cell *cell)
{
    size_t low = 0, high = tracer->activations.count;

    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;

        if (tracer->activations.items[middle].record <= cell)
            low = middle;
        else
            high = middle;
    }
    return &tracer->activations.items[low];
}

static const Symbol *visible_symbol(const Scope *scope, const Name *name)
{
    const Symbol *symbol = NULL;

    for (; scope && !symbol; scope = scope->parent)
        symbol = scope_find(scope, name);
    return symbol;
}

const char *trace_name(Tracer *tracer, const Machine *machine, const ProgramPoint *point, Cell *sp,
                       const Cell *cell)
{
    const TracedCall *activation = activation_of(tracer, cell);
    Arena *arena = &tracer->scratch;
    CellName name = name_cell_in(arena, machine, activation->scope, activation->record, cell);
    const Symbol *symbol = name.symbol;

    /* All that a formal called by reference can own is the room for an expression's value. */
    if (!name.text || symbol->storage == STORAGE_TEMPORARY || symbol->mode == MODE_REFERENCE)
        return "a temporary";

    const Procedure *procedure = point->scope->procedure;
    size_t level = symbol_level(symbol);
    bool is_in_display = level <= procedure->level &&
                         (!name.record || sp[(size_t)procedure->display + level].address == name.record);
    const Symbol *visible = visible_symbol(point->scope, symbol->name);

    if (symbol->storage == STORAGE_RESULT || (visible == symbol && is_in_display))
        return name.text;
    if (!is_in_display && (visible == symbol || symbol->scope->procedure == procedure))
        return arena_format(arena, "%s of another call of %s", name.text, trace_owner(symbol));
    if (visible && visible->scope && strcmp(trace_owner(visible), trace_owner(symbol)) == 0)
        return arena_format(arena, "%s of line %zu", name.text, span_line(symbol->span));
    return arena_format(arena, "%s of %s", name.text, trace_owner(symbol));
}

const char *trace_reach(Tracer *tracer, const char *text, const char *name)
{
    size_t length = strlen(text);

    if (strncmp(text, name, length) == 0 && (!name[length] || strncmp(name + length, " of ", 4) == 0))
        return name;
    return arena_format(&tracer->scratch, "%s → %s", text, name);
}
