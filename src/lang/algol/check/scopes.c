/* Scopes, and the table of visible names. Each name has one current meaning, and a stack remembers what
 * it hides, so a look-up costs the same at any depth. */
#include <stdlib.h>

#include "lang/algol/check/checker.h"

Symbol *environment_find(const Environment *environment, const Name *name)
{
    return name->id < environment->visible.count ? environment->visible.items[name->id] : NULL;
}

static void make_visible(Environment *environment, Symbol *symbol)
{
    Name *name = symbol->name;

    while (environment->visible.count <= name->id)
        PUSH(environment->arena, environment->visible, NULL);
    PUSH(environment->arena, environment->shadows, (Shadow){name, environment->visible.items[name->id]});
    environment->visible.items[name->id] = symbol;
}

void environment_unwind(Environment *environment, size_t shadows)
{
    for (; environment->shadows.count > shadows; environment->shadows.count--) {
        Shadow shadow = LAST(environment->shadows);

        environment->visible.items[shadow.name->id] = shadow.hidden;
    }
}

void environment_extend(Environment *environment, const Scope *scope)
{
    VECTOR(const Scope *) inward = {0};

    environment_unwind(environment, environment->kept_shadows);
    for (const Scope *each = scope; each != environment->scope; each = each->parent)
        PUSH(environment->arena, inward, each);
    for (; inward.count; inward.count--) {
        const SymbolList *symbols = &LAST(inward)->symbols;

        for (size_t i = 0; i < symbols->count; i++) {
            if (symbols->items[i]->kind != KIND_LABEL || symbols->items[i]->storage == STORAGE_FORMAL)
                make_visible(environment, symbols->items[i]);
            environment->uses_heap |= symbols->items[i]->qualification != NULL;
        }
    }
    environment->scope = scope;
    environment->kept_shadows = environment->shadows.count;
}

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

    if (earlier && earlier->scope == checker->scope) {
        Diag *diag =
            diag_error(checker->diags, symbol->span,
                       earlier->storage == STORAGE_FORMAL ? _("'%s' is declared twice in this heading")
                                                          : _("'%s' is declared twice in this block"),
                       symbol->name->text);

        diag_note(diag, earlier->span, "the other declaration is here");
    }
    symbol->scope = checker->scope;
    symbol->id = checker->unit->next_id++;
    make_visible(checker->environment, symbol);
    PUSH(checker->arena, checker->scope->symbols, symbol);
}

Symbol *checker_declare(Checker *checker, Identifier identifier, Kind kind, Type type)
{
    Symbol *symbol = checker_new_symbol(checker, identifier, kind, type);

    checker_admit(checker, symbol);
    return symbol;
}

Symbol *checker_temporary(Checker *checker, const char *purpose, Span span, Type type)
{
    Identifier identifier = {names_intern(checker->names, string_of(purpose)), span};
    Symbol *symbol = checker_new_symbol(checker, identifier, KIND_SIMPLE, type);

    symbol->storage = STORAGE_TEMPORARY;
    PUSH(checker->arena, checker->scope->block->temporaries, symbol);
    return symbol;
}
