#include "debug/position.h"

#include <string.h>

const Symbol *visible_symbol(const Scope *scope, const char *name)
{
    for (; scope; scope = scope->parent) {
        for (size_t i = 0; i < scope->symbols.count; i++) {
            if (strcmp(scope->symbols.items[i]->name->text, name) == 0)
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

Cell *record_holding(const Symbol *symbol, RunPosition at)
{
    return at.sp[(size_t)at.point->scope->procedure->display + symbol_level(symbol)].address;
}
