#include "session/declarations.h"

#include <stdlib.h>
#include <string.h>

#include "program/class.h"

static void add_symbols(Arena *arena, SymbolList *symbols, const Scope *scope)
{
    if (scope != scope->procedure->scope)
        add_symbols(arena, symbols, scope->parent);
    for (size_t i = 0; i < scope->symbols.count; i++) {
        if (scope->symbols.items[i]->kind != KIND_LABEL)
            PUSH(arena, *symbols, scope->symbols.items[i]);
    }
}

/* The declarations that outlive the unit, oldest first. Labels are left out. */
static SymbolList kept_symbols(Arena *arena, const CheckedUnit *unit)
{
    SymbolList symbols = {0};

    if (unit->kept)
        add_symbols(arena, &symbols, unit->kept);
    return symbols;
}

/* 0 if the place starts inside the text. */
static int compare_with_text(Span place, Span text)
{
    if (place.source != text.source)
        return (uintptr_t)place.source > (uintptr_t)text.source ? 1 : -1;
    return (place.start >= text.end) - (place.start < text.start);
}

static int compare_texts(const void *a, const void *b)
{
    return compare_with_text(((const GlobalText *)a)->text, ((const GlobalText *)b)->text);
}

static void add_use(KeptCode *code, const Symbol *user, const Symbol *used, bool is_dynamic)
{
    Declaration *declaration = &code->declarations.items[used->id];

    if (used == user || (!declaration->symbol && used->kind != KIND_LABEL) ||
        (declaration->users.count && LAST(declaration->users) == user))
        return;
    PUSH(&code->arena, code->declarations.items[user->id].used, (Symbol *)used);
    if (!is_dynamic)
        PUSH(&code->arena, declaration->users, (Symbol *)user);
}

/* The bounds of an array are evaluated only once, so a variable uses nothing but its class. */
static void add_uses(KeptCode *code, const CheckedUnit *unit)
{
    VECTOR(GlobalText) with_code = {0};

    for (size_t i = 0; i < unit->global_texts.count; i++) {
        GlobalText text = unit->global_texts.items[i];
        const Symbol *symbol = text.symbol;

        if (!code->declarations.items[symbol->id].symbol)
            continue;
        code->declarations.items[symbol->id].text = text.text;
        if (symbol->kind != KIND_SIMPLE && symbol->kind != KIND_ARRAY)
            PUSH(&code->arena, with_code, text);
        else if (symbol->qualification && symbol->qualification->symbol)
            add_use(code, symbol, symbol->qualification->symbol, false);
    }
    if (!with_code.count)
        return;
    qsort(with_code.items, with_code.count, sizeof(GlobalText), compare_texts);
    for (size_t i = 0; i < unit->global_uses.count; i++) {
        const GlobalUse *use = &unit->global_uses.items[i];
        const GlobalText *user = bsearch(&(GlobalText){.text = use->place}, with_code.items, with_code.count,
                                         sizeof(GlobalText), compare_texts);

        if (user)
            add_use(code, user->symbol, use->symbol, use->is_dynamic);
    }
}

void declarations_add(KeptCode *code, const CheckedUnit *unit)
{
    SymbolList symbols = kept_symbols(&code->arena, unit);

    while (code->declarations.count < unit->next_id)
        PUSH(&code->arena, code->declarations, (Declaration){0});
    for (size_t i = 0; i < symbols.count; i++) {
        const Symbol *symbol = symbols.items[i];

        code->declarations.items[symbol->id] =
            (Declaration){.symbol = symbol,
                          .unit = code->units.count,
                          .hides = environment_find(&code->environment, symbol->name)};
    }
    add_uses(code, unit);
}

static bool is_left_behind(const KeptCode *code, const Request *request, const Symbol *user)
{
    bool is_being_reloaded = user->id < request->loaded_before && user->span.source &&
                             strcmp(user->span.source->name, request->inputs[0].name) == 0;

    return environment_find(&code->environment, user->name) == user && !is_being_reloaded;
}

void note_hidden_names(const KeptCode *code, const Request *request, Diags *diags)
{
    SymbolList symbols = kept_symbols(diags->arena, LAST(code->units)->checked);

    for (size_t i = 0; i < symbols.count && !request->mends_users; i++) {
        const Symbol *symbol = symbols.items[i], *old = code->declarations.items[symbol->id].hides;
        SymbolList users = old ? code->declarations.items[old->id].users : (SymbolList){0};

        while (users.count && !is_left_behind(code, request, LAST(users)))
            users.count--;
        if (users.count)
            diag_add(
                diags, SEVERITY_NOTE, symbol->span,
                "this hides the earlier '%s', which '%s' still uses; ':edit %s' brings its users up to date",
                symbol->name->text, LAST(users)->name->text, symbol->name->text);
    }
}

typedef struct {
    Arena *arena;
    const KeptCode *code;
    bool *is_reached; /* by the id of a symbol */
    VECTOR(const Symbol *) waiting;
    bool has_reached_class;
} Search;

static void reach(Search *search, const Symbol *symbol)
{
    if (symbol->id >= search->code->declarations.count || search->is_reached[symbol->id])
        return;
    search->is_reached[symbol->id] = true;
    search->has_reached_class |= symbol->kind == KIND_CLASS;
    PUSH(search->arena, search->waiting, symbol);
}

static void follow_uses(Search *search)
{
    while (search->waiting.count) {
        const SymbolList *used =
            &search->code->declarations.items[search->waiting.items[--search->waiting.count]->id].used;

        for (size_t i = 0; i < used->count; i++)
            reach(search, used->items[i]);
    }
}

static void add_reached(const Search *search, const CheckedUnit *unit, ProcedureList *reached)
{
    SymbolList symbols = kept_symbols(search->arena, unit);
    bool *is_called = NEW_ARRAY(search->arena, bool, unit->procedures.count);

    for (size_t i = 0; i < symbols.count; i++) {
        if (symbols.items[i]->procedure && search->is_reached[symbols.items[i]->id])
            is_called[symbols.items[i]->procedure->index] = true;
    }
    for (size_t i = 1; i < unit->procedures.count; i++) {
        const Procedure *outermost = procedure_at_level(unit->procedures.items[i], 1);

        if (outermost->member_of ? search->has_reached_class : is_called[outermost->index])
            PUSH(search->arena, *reached, unit->procedures.items[i]);
    }
}

ProcedureList procedures_reached(Arena *arena, const KeptCode *code, const CheckedUnit *unit)
{
    Search search = {arena, code, .is_reached = NEW_ARRAY(arena, bool, code->declarations.count)};
    ProcedureList reached = {0};

    for (size_t i = 0; i < unit->global_uses.count; i++)
        reach(&search, unit->global_uses.items[i].symbol);
    follow_uses(&search);
    /* A virtual procedure may be that of any subclass. */
    for (size_t i = 0; search.has_reached_class && i < code->units.count; i++) {
        const CheckedUnit *kept = code->units.items[i]->checked;

        for (size_t j = 0; j < kept->classes.count; j++)
            reach(&search, kept->classes.items[j]->symbol);
    }
    follow_uses(&search);
    for (size_t i = 0; i < code->units.count; i++)
        add_reached(&search, code->units.items[i]->checked, &reached);
    for (size_t i = 0; i < unit->procedures.count; i++)
        PUSH(arena, reached, unit->procedures.items[i]);
    return reached;
}
