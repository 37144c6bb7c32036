#include "repl/describe.h"

#include <string.h>

#include "machine/array.h"
#include "machine/marks.h"

void describe_kind(Text *out, const Symbol *symbol)
{
    if (symbol->storage == STORAGE_OWN)
        text_add(out, "own ");
    if (symbol->kind == KIND_SIMPLE)
        text_add(out, type_name(symbol->type));
    else if (symbol->kind == KIND_UNSPECIFIED)
        text_add(out, "unspecified");
    else
        text_add(out, strchr(kind_description(symbol->kind, symbol->type), ' ') + 1);
}

static void add_value(Text *out, const Machine *machine, Type type, const Cell *cell)
{
    text_format(out, " = %s", is_unassigned(machine, cell) ? "?" : value_text(out->arena, type, *cell));
}

static void add_formal(Text *out, const Machine *machine, const Symbol *formal, const Cell *cells)
{
    bool is_waiting = formal->kind == KIND_SIMPLE && formal->mode == MODE_NEED && cells[CLOSURE_CODE].code;

    if (symbol_holds_closure(formal) || is_waiting) {
        const Actual *code = cells[CLOSURE_CODE].code;

        if (code && code->argument)
            text_format(out, " → %s", span_excerpt(out->arena, code->point->span));
        else if (code && code->symbol && code->symbol != formal)
            text_format(out, " → %s", code->symbol->name->text);
    } else if (formal->kind == KIND_ARRAY) {
        text_add(out, dope_bounds_text(out->arena, cells->address));
    } else if (formal->kind == KIND_SIMPLE) {
        add_value(out, machine, formal->type,
                  formal->mode == MODE_REFERENCE ? cells->address : &cells[formal_value_cell(formal->mode)]);
    }
}

void describe_content(Text *out, const Machine *machine, const Symbol *symbol, Cell *record)
{
    if (symbol->storage == STORAGE_FORMAL) {
        add_formal(out, machine, symbol, symbol_cell(symbol, record));
    } else if (symbol->kind == KIND_SIMPLE) {
        add_value(out, machine, symbol->type, symbol_cell(symbol, record));
    } else if (symbol->kind == KIND_ARRAY) {
        text_add(out, dope_bounds_text(out->arena, symbol_cell(symbol, record)));
    } else if (symbol->procedure && symbol->procedure->formals.count) {
        const SymbolList *formals = &symbol->procedure->formals;

        for (size_t i = 0; i < formals->count; i++)
            text_format(out, "%s%s", i ? ", " : "(", formals->items[i]->name->text);
        text_add(out, ")");
    }
}

void describe_symbol(Text *out, const Machine *machine, const Symbol *symbol, Cell *record)
{
    describe_kind(out, symbol);
    text_format(out, " %s", symbol->name->text);
    describe_content(out, machine, symbol, record);
    if (symbol->storage == STORAGE_FORMAL && (symbol->kind == KIND_SIMPLE || symbol->mode != MODE_NAME))
        text_format(out, ", called by %s", mode_name(symbol->mode));
}

Cell *record_holding(const Symbol *symbol, const ProgramPoint *point, Cell *sp)
{
    return sp[(size_t)point->scope->procedure->display + symbol_level(symbol)].address;
}
