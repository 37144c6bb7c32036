/* Scopes, and the declarations in them. */
#include <stdlib.h>

#include "program/checker.h"
#include "program/layout.h"

Scope *scope_open(Checker *checker, ScopeKind kind, Span span, Procedure *procedure)
{
    Scope *scope = NEW(checker->arena, Scope), *parent = checker->scope;

    *scope = (Scope){.kind = kind, .span = span, .parent = parent, .procedure = procedure};
    scope->block = kind == SCOPE_LABELS || kind == SCOPE_CLASS ? parent->block : scope;
    if (kind == SCOPE_BLOCK)
        scope->number = ++checker->blocks;
    if (!procedure->scope)
        procedure->scope = scope;
    else if (kind == SCOPE_BLOCK)
        PUSH(checker->arena, parent->block->inner_blocks, scope);
    PUSH(checker->arena, checker->unit->scopes, scope);
    checker->scope = scope;
    return scope;
}

static int compare_by_name(const void *a, const void *b)
{
    uint32_t left = (*(Symbol *const *)a)->name->id, right = (*(Symbol *const *)b)->name->id;

    return (left > right) - (left < right);
}

void scope_close(Checker *checker)
{
    Scope *scope = checker->scope;
    size_t count = scope->symbols.count;

    scope->by_name = NEW_ARRAY(checker->arena, Symbol *, count);
    for (size_t i = 0; i < count; i++)
        scope->by_name[i] = scope->symbols.items[i];
    qsort(scope->by_name, count, sizeof *scope->by_name, compare_by_name);
    environment_unwind(checker->environment, checker->environment->shadows.count - count);
    checker->scope = scope->parent;
}

Symbol *checker_new_symbol(Checker *checker, Identifier identifier, Kind kind, Type type)
{
    Symbol *symbol = NEW(checker->arena, Symbol);

    if (kind == KIND_LABEL || kind == KIND_SWITCH)
        type = TYPE_LABEL;
    else if (kind == KIND_STRING || kind == KIND_UNSPECIFIED)
        type = kind == KIND_STRING ? TYPE_STRING : TYPE_ANY;
    *symbol = (Symbol){.name = identifier.name,
                       .span = identifier.span,
                       .kind = kind,
                       .type = type,
                       .scope = checker->scope};
    return symbol;
}

void checker_admit(Checker *checker, Symbol *symbol)
{
    const Symbol *earlier = environment_find(checker->environment, symbol->name);

    if (earlier && (earlier->scope == checker->scope ||
                    (checker->scope->is_body && earlier->scope == checker->scope->parent))) {
        Diag *diag =
            diag_error(checker->diags, symbol->span,
                       earlier->storage == STORAGE_FORMAL ? _("'%s' is declared twice in this heading")
                                                          : _("'%s' is declared twice in this block"),
                       symbol->name->text);

        diag_note(diag, earlier->span, "the other declaration is here");
    }
    symbol->scope = checker->scope;
    symbol->id = checker->unit->next_id++;
    environment_add(checker->environment, symbol);
    PUSH(checker->arena, checker->scope->symbols, symbol);
}

Symbol *checker_declare(Checker *checker, Identifier identifier, Kind kind, Type type)
{
    Symbol *symbol = checker_new_symbol(checker, identifier, kind, type);

    checker_admit(checker, symbol);
    return symbol;
}

void checker_allocate(Checker *checker, Symbol *symbol)
{
    CheckedUnit *unit = checker->unit;
    size_t cells = (size_t)symbol_cells(symbol);

    if (checker->cells + unit->own_cells <= OFFSET_LIMIT &&
        checker->cells + unit->own_cells + cells > OFFSET_LIMIT)
        diag_error(checker->diags, symbol->span,
                   "the declarations take more than %d cells, which is the limit", OFFSET_LIMIT);
    checker->cells += cells;
    unit->has_datatypes |= symbol->datatype != NULL;
    if (symbol->storage == STORAGE_OWN && !symbol->datatype && checker->scope->kind == SCOPE_BLOCK &&
        scheme_storage(checker->scheme)->is_permanent) {
        symbol->storage = STORAGE_LOCAL;
        symbol->is_own_in_record = symbol->starts_at_zero = true;
    }
    if (symbol->storage == STORAGE_OWN && checker->cells <= OFFSET_LIMIT) {
        unit->own_cells += cells;
        symbol->offset = -(int32_t)unit->own_cells;
        PUSH(checker->arena, unit->owns, symbol);
    }
    if (symbol->storage == STORAGE_LOCAL && symbol->kind == KIND_SIMPLE)
        PUSH(checker->arena, checker->scope->variables, symbol);
    if (symbol->storage == STORAGE_LOCAL && symbol->kind == KIND_ARRAY)
        PUSH(checker->arena, checker->scope->arrays, symbol);
}

Symbol *checker_temporary(Checker *checker, const char *purpose, Span span, Type type)
{
    Identifier identifier = {names_intern(checker->names, string_of(purpose)), span};
    Symbol *symbol = checker_new_symbol(checker, identifier, KIND_SIMPLE, type);

    symbol->storage = STORAGE_TEMPORARY;
    PUSH(checker->arena, checker->scope->block->temporaries, symbol);
    return symbol;
}

Symbol *checker_typed_temporary(Checker *checker, const char *purpose, Span span, const DataType *type)
{
    Symbol *symbol = checker_temporary(checker, purpose, span, datatype_held_as(type));

    symbol->datatype = type;
    return symbol;
}
