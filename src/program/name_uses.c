/* What a use of a name means under the scope rule, and the messages about a wrong use. */
#include "program/checker.h"

void note_declaration(Diag *diag, const Symbol *symbol)
{
    if (symbol->builtin)
        diag_note(diag, (Span){0}, "the standard procedure is %s%s", symbol->builtin->name,
                  _(symbol->builtin->help));
    else if (symbol->is_from_library)
        diag_note(diag, symbol->span, "the program does not declare '%s'; it was found here, in a library",
                  symbol->name->text);
    else
        diag_note(diag, symbol->span, "'%s' is declared here", symbol->name->text);
}

bool checker_is_new_mistake(Checker *checker, Name *name)
{
    if (diags_full(checker->diags))
        return false;
    for (size_t i = 0; i < checker->undeclared.count; i++) {
        if (checker->undeclared.items[i]->id == name->id)
            return false;
    }
    PUSH(checker->arena, checker->undeclared, name);
    return true;
}

Symbol *symbol_without_scope(Checker *checker, Identifier identifier, const Builtin *builtin)
{
    Symbol *symbol = checker_new_symbol(checker, identifier, builtin ? KIND_PROCEDURE : KIND_UNSPECIFIED,
                                        builtin ? builtin->result : TYPE_ANY);

    symbol->scope = NULL;
    symbol->builtin = builtin;
    return symbol;
}

void record_global_use(Checker *checker, Span span, const Symbol *symbol, bool is_dynamic)
{
    if (checker->options->keeps && symbol_level(symbol) == 0)
        PUSH(checker->arena, checker->unit->global_uses, (GlobalUse){symbol, span, is_dynamic});
}

/* Dynamic scope and macros can change what a variable or a procedure means. Other names are always static. */
static bool is_searchable(const Symbol *symbol)
{
    return symbol->kind == KIND_SIMPLE || symbol->kind == KIND_ARRAY || symbol->kind == KIND_PROCEDURE ||
           symbol->kind == KIND_UNSPECIFIED;
}

bool checker_may_search(const Checker *checker)
{
    return checker->options->dynamic_scope && !checker->is_in_library &&
           procedure_as_written(checker->scope->procedure)->level > 0;
}

NameUse checker_use(Checker *checker, Span span, const Symbol *symbol)
{
    bool is_dynamic = is_searchable(symbol) && checker_may_search(checker) &&
                      symbol_level(symbol) < procedure_as_written(checker->scope->procedure)->level;

    if (!is_dynamic && symbol->kind != KIND_CONSTANT && symbol->kind != KIND_TYPE)
        check_reach(checker, span, symbol);
    record_global_use(checker, span, symbol, is_dynamic);
    return (NameUse){symbol, is_dynamic, is_searchable(symbol) && checker->macro, NULL};
}

Nearest checker_nearest_name(const Checker *checker, const Name *name)
{
    const Environment *environment = checker->environment;
    Nearest nearest = {.wanted = name->text};

    for (size_t i = environment->shadows.count; i > 0; i--)
        nearest_offer(&nearest, environment->shadows.items[i - 1].name->text);
    return nearest;
}

Diag *report_undeclared(Checker *checker, Span span, const char *nearest)
{
    const char *shown = checker_quote(checker, span);

    if (nearest)
        return diag_error(checker->diags, span, "'%s' is not declared; did you mean '%s'?", shown, nearest);
    return diag_error(checker->diags, span, "'%s' is not declared", shown);
}

void report_count(Checker *checker, Span span, const Symbol *callee, size_t expected, size_t count)
{
    note_declaration(diag_error(checker->diags, span,
                                PLURAL("'%s' takes %zu parameter but is given %zu",
                                       "'%s' takes %zu parameters but is given %zu", expected),
                                callee->name->text, expected, count),
                     callee);
}
