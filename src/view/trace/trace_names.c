/* How the trace names a cell. */
#include <string.h>

#include "machine/record.h"
#include "view/naming.h"
#include "view/trace/tracer.h"

static const char *owner_of(const Symbol *symbol)
{
    return procedure_title(symbol->scope->procedure);
}

/* A stack has its records in order of address, so a binary search finds the one that holds the cell.
 * For a cell in the static area, the result is the program. */
static const TracedCall *call_on_stack(const Tracer *tracer, const Cell *cell)
{
    size_t low = 0, high = tracer->calls.count;

    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        const TracedCall *call = &tracer->calls.items[middle];

        if (call->record + call->scope->procedure->first <= cell)
            low = middle;
        else
            high = middle;
    }
    return &tracer->calls.items[low];
}

static CellName find_name(Tracer *tracer, const Machine *machine, const ProgramPoint *point, Cell *sp,
                          const Cell *cell, const DataType *wanted)
{
    /* Under static storage there is no recursion, so the plain search is short. */
    if (!machine->storage.is_ordered)
        return name_cell(&tracer->scratch, machine, point, sp, cell, wanted);

    const TracedCall *call = call_on_stack(tracer, cell);
    return name_cell_in(&tracer->scratch, machine, call->scope, call->record, cell, wanted);
}

static const Symbol *visible_symbol(const Scope *scope, const Name *name)
{
    const Symbol *symbol = NULL;

    for (; scope && !symbol; scope = scope->parent)
        symbol = scope_find(scope, name);
    return symbol;
}

const char *trace_name(Tracer *tracer, const Event *event, const Cell *cell, const DataType *wanted)
{
    const Machine *machine = event->origin->machine;
    Arena *arena = &tracer->scratch;

    if (heap_contains(&machine->heap, cell))
        return name_heap_cell(arena, machine, cell, wanted);

    CellName name = find_name(tracer, machine, event->origin->point, event->sp, cell, wanted);
    const Symbol *symbol = name.symbol;

    /* If a formal called by reference owns a cell, that cell holds the value of an expression. */
    if (!name.text || symbol->storage == STORAGE_TEMPORARY || symbol->mode == MODE_REFERENCE)
        return _("a temporary");

    /* The line of a copy-back stands inside the call, so it names the cell as the callee would. */
    bool is_copy_back = event->kind == EVENT_COPY_BACK;
    const Scope *scope = is_copy_back ? event->symbol->scope : event->origin->point->scope;
    Cell *sp = is_copy_back ? LAST(tracer->calls).record : event->sp;
    const Procedure *procedure = scope->procedure;
    size_t level = symbol_level(symbol);
    bool is_in_reach = level <= procedure->level &&
                       (!name.record || record_at_level(machine, procedure, sp, level) == name.record);
    const Symbol *visible = visible_symbol(scope, symbol->name);

    if (symbol->storage == STORAGE_RESULT || (visible == symbol && is_in_reach))
        return name.text;
    if (!is_in_reach && (visible == symbol || symbol->scope->procedure == procedure))
        return arena_format(arena, _("%s of another call of %s"), name.text, owner_of(symbol));
    if (visible && visible->scope && strcmp(owner_of(visible), owner_of(symbol)) == 0)
        return arena_format(arena, _("%s of line %zu"), name.text, span_line(symbol->span));
    return arena_format(arena, _("%s of %s"), name.text, owner_of(symbol));
}
