#include "program/symbol.h"

#include <string.h>
#include <strings.h>

#include "program/checked.h"
#include "program/source_language.h"

Symbol *scope_find(const Scope *scope, const Name *name)
{
    size_t low = 0, high = scope->symbols.count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;
        Symbol *symbol = scope->by_name[middle];

        if (symbol->name->id == name->id)
            return symbol;
        if (symbol->name->id < name->id)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

bool names_match(const Procedure *where, const char *name, const char *other)
{
    return (where->language->ignores_case ? strcasecmp : strcmp)(name, other) == 0;
}

const Scope *scope_outer_in_record(const Scope *scope)
{
    return scope->kind == SCOPE_PROCEDURE ? NULL : scope->parent;
}

const Procedure *scope_record_owner(const Scope *scope)
{
    while (scope->kind != SCOPE_PROCEDURE)
        scope = scope->parent;
    return scope->procedure;
}

const Procedure *procedure_as_written(const Procedure *procedure)
{
    while (procedure->is_block)
        procedure = procedure->enclosing;
    return procedure;
}

const Procedure *procedure_at_level(const Procedure *procedure, size_t level)
{
    while (procedure->level > level)
        procedure = procedure->enclosing;
    return procedure;
}

const Scope *procedure_body_block(const Procedure *procedure)
{
    const Scope *block = procedure->body->kind == CHECKED_BLOCK ? procedure->body->block.scope : NULL;

    return procedure->level && block != procedure->scope ? block : NULL;
}

bool symbol_holds_closure(const Symbol *symbol)
{
    if (symbol->storage != STORAGE_FORMAL || symbol->kind == KIND_ARRAY || symbol->kind == KIND_STRING ||
        symbol_is_open_array(symbol))
        return false;
    return symbol->kind != KIND_SIMPLE || mode_is_thunk(symbol->mode);
}

const char *symbol_description(const Symbol *symbol)
{
    if (symbol->kind != KIND_SIMPLE)
        return kind_description(symbol->kind, symbol->type);
    if (symbol->datatype)
        return _("a variable");
    if (symbol->type == TYPE_REFERENCE)
        return _("a reference variable");
    if (symbol->type == TYPE_BOOLEAN)
        return _("a Boolean variable");
    return symbol->type == TYPE_REAL ? _("a real variable") : _("an integer variable");
}
