#include "repl/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "machine/array.h"
#include "machine/marks.h"
#include "machine/record.h"
#include "repl/lines.h"

typedef struct {
    Cell *first;
    size_t count;
} ValueCells;

static ValueCells cells_of(const Machine *machine, const Symbol *symbol)
{
    if (!symbol || (symbol->kind != KIND_SIMPLE && symbol->kind != KIND_ARRAY))
        return (ValueCells){0};

    Cell *cell = symbol_cell(machine, symbol, machine->base);
    if (symbol->kind == KIND_SIMPLE)
        return (ValueCells){cell, 1};
    return (ValueCells){cell[DOPE_ELEMENTS].address, dope_size(cell)};
}

void values_write(Text *out, const Machine *machine, RunPosition at)
{
    SymbolList symbols = visible_symbols(out->arena, at.point->scope);
    size_t room = SAVED_ELEMENTS;

    for (size_t i = 0; i < symbols.count; i++) {
        const Symbol *symbol = symbols.items[i];
        ValueCells cells = cells_of(machine, symbol);
        size_t elements = symbol->kind == KIND_ARRAY ? cells.count : 0;

        if (!cells.count || elements > room)
            continue;
        room -= elements;
        text_add(out, symbol->name->text);
        for (const Cell *cell = cells.first; cell < cells.first + cells.count; cell++) {
            if (is_unassigned(machine, cell))
                text_add(out, " ?");
            else if (symbol->type == TYPE_REAL)
                text_format(out, " %.17g", cell->real);
            else
                text_format(out, " %lld", (long long)cell->integer);
        }
        text_add(out, "\n");
    }
}

static void read_value(const char *word, Type type, Machine *machine, Cell *cell)
{
    char *end;
    Cell value =
        type == TYPE_REAL ? (Cell){.real = strtod(word, &end)} : (Cell){.integer = strtoll(word, &end, 10)};

    if (*end || (type == TYPE_REAL && !isfinite(value.real)))
        return;
    *cell = type == TYPE_BOOLEAN ? (Cell){.integer = value.integer != 0} : value;
    mark_unassigned(machine, cell, 1, false);
}

void values_read(Arena *arena, String text, Machine *machine, RunPosition at)
{
    SymbolList symbols = visible_symbols(arena, at.point->scope);
    Names names = {.arena = arena};
    Lines lines = {.rest = text};

    /* The names are distinct, so each name's id is the index of its symbol. */
    for (size_t i = 0; i < symbols.count; i++)
        names_intern(&names, string_of(symbols.items[i]->name->text));
    while (lines_take(&lines, NULL) == LINE_TAKEN) {
        char *rest, *word = strtok_r(arena_copy(arena, lines.line.bytes, lines.line.length), " ", &rest);
        size_t index = word ? names_intern(&names, string_of(word))->id : symbols.count;
        const Symbol *symbol = index < symbols.count ? symbols.items[index] : NULL;
        ValueCells cells = cells_of(machine, symbol);

        for (size_t i = 0; i < cells.count && (word = strtok_r(NULL, " ", &rest)); i++)
            read_value(word, symbol->type, machine, &cells.first[i]);
    }
}
