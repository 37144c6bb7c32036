#include "debug/position.h"

#include <string.h>

#include "machine/map.h"
#include "program/environment.h"

const Symbol *visible_symbol(const Scope *scope, const char *name)
{
    for (; scope; scope = scope->parent) {
        for (size_t i = 0; i < scope->symbols.count; i++) {
            if (names_match(scope->procedure, scope->symbols.items[i]->name->text, name))
                return scope->symbols.items[i];
        }
    }
    return NULL;
}

SymbolList visible_symbols(Arena *arena, const Scope *scope)
{
    Environment environment = {.arena = arena};
    VECTOR(const Scope *) scopes = {0};
    SymbolList visible = {0};

    environment_extend(&environment, (Scope *)scope);
    for (; scope; scope = scope->parent)
        PUSH(arena, scopes, scope);
    for (; scopes.count; scopes.count--) {
        const SymbolList *symbols = &LAST(scopes)->symbols;

        for (size_t i = 0; i < symbols->count; i++) {
            if (environment_find(&environment, symbols->items[i]->name) == symbols->items[i])
                PUSH(arena, visible, symbols->items[i]);
        }
    }
    return visible;
}

Cell *record_holding(const Machine *machine, const Symbol *symbol, RunPosition at)
{
    if (symbol->storage == STORAGE_OWN)
        return machine->base;
    return record_at_level(machine, at.point->scope->procedure, at.sp, symbol_level(symbol));
}

FormalState formal_state(const Machine *machine, const Symbol *formal, const Cell *record)
{
    Symbol *symbols[] = {(Symbol *)formal};
    CellRange range = map_formal(machine, symbols, record);
    const Cell *code =
        formal_find_cell(machine, &range, range.kind == KIND_STRING ? FORMAL_STRING : FORMAL_CODE);
    const Cell *environment = formal_find_cell(machine, &range, FORMAL_ENVIRONMENT);
    const Cell *dope = formal_find_cell(machine, &range, FORMAL_DOPE);
    const Cell *value = formal_find_cell(machine, &range, FORMAL_VALUE);
    const Cell *address = formal_find_cell(machine, &range, FORMAL_ADDRESS);

    /* An unspecified formal can hold code that only reads its own other cells. That code is no actual. */
    if (code && code->code && (code->code->argument || code->code->symbol != formal))
        return (FormalState){.closure = {code->code, environment ? environment->address : NULL}};
    if (dope)
        return (FormalState){.dope = dope->address};
    if (!value && address)
        return (FormalState){.value = address->address, .type = range.type, .is_by_address = true};
    return (FormalState){.value = value, .type = range.type};
}
