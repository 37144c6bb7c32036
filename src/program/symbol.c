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

/* Labels, constants and types stay static, and a heading with the body "code" declares nothing that could be
 * called. */
bool symbol_is_found_by_name(const Symbol *symbol)
{
    if (symbol->storage == STORAGE_FORMAL)
        return true;
    if (symbol->kind == KIND_LABEL || symbol->kind == KIND_CONSTANT || symbol->kind == KIND_TYPE)
        return false;
    return symbol->kind != KIND_PROCEDURE || symbol->procedure;
}

/* A reference or a pointer stays in its record, where the collectors know its type. */
bool symbol_has_static_cell(const Symbol *symbol)
{
    return symbol->kind == KIND_SIMPLE &&
           (type_is_arithmetic(symbol->type) || symbol->type == TYPE_BOOLEAN) &&
           (symbol->storage == STORAGE_LOCAL ||
            (symbol->storage == STORAGE_FORMAL && symbol->mode == MODE_VALUE)) &&
           symbol->scope && symbol->scope->procedure->scheme->has_shallow_access;
}
