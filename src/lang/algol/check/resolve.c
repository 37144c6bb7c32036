/* From a name to its declaration, or to a message that says why there is none. */
#include <string.h>

#include "lang/algol/check/checker.h"
#include "lang/algol/syntax/detect.h"
#include "lang/algol/syntax/hints.h"

/* The first word of a name that has blanks in it; an empty span if it has none. */
static Span first_word(Span name)
{
    Cursor cursor = {span_text(name), 0};

    while (is_name_part(cursor_peek(cursor)))
        cursor_next(&cursor);
    name.end = cursor.offset < cursor.text.length ? name.start + (uint32_t)cursor.offset : name.start;
    return name;
}

static const char *nearest_name(const Checker *checker, const Name *name)
{
    Nearest nearest = checker_nearest_name(checker, name);
    const Builtin *builtin;

    for (size_t i = 0; (builtin = library_at(i, checker_dialect(checker))); i++)
        nearest_offer(&nearest, builtin->name);
    return nearest.best;
}

static void explain_undeclared(Checker *checker, Identifier identifier)
{
    const char *shown = checker_quote(checker, identifier.span);
    const char *absence = library_absence(identifier.name->text);
    Span word = first_word(identifier.span), last = identifier.span;

    last.start = last.end - 1;
    if (absence) {
        diag_error(checker->diags, identifier.span, "'%s' %s", shown, absence);
    } else if (word.start < word.end && span_line(last) > span_line(word)) {
        Diag *diag = diag_error(checker->diags, word,
                                "'%s' is not declared; is a ';' missing at the end of this line?", shown);

        diag_note(diag, (Span){0}, "blanks and line ends inside a name mean nothing, so this is one name");
    } else {
        const char *nearest = nearest_name(checker, identifier.name);
        Diag *diag = report_undeclared(checker, identifier.span, nearest);
        const char *habit = hint_in_name(checker->arena, identifier.span,
                                         detect_spelling(identifier.span.source->text, true));

        if (identifier.name->flags & NAME_DECLARED)
            diag_note(diag, (Span){0},
                      "it is declared in a block, procedure or for body that does not hold this place");
        else if (habit)
            diag_note(diag, (Span){0}, "%s", habit);
        else if (!nearest && word.start < word.end)
            diag_note(diag, (Span){0}, "blanks inside a name mean nothing, so this is one name");
    }
}

static NameUse resolve_undeclared(Checker *checker, Identifier identifier)
{
    const CheckOptions *options = checker->options;
    const Builtin *builtin = library_find(identifier.name->text, checker_dialect(checker));
    bool is_declared = identifier.name->flags & NAME_DECLARED;
    bool is_dynamic = checker_may_search(checker) && (is_declared || (!builtin && options->awaits_callers));
    NameUse use;

    /* The library comes before the standard procedures, unless the case of its name differs. */
    if (!(is_dynamic && is_declared) && library_resolve_name(checker, identifier, false, &use))
        return use;
    if (!builtin && !is_declared && library_resolve_name(checker, identifier, true, &use))
        return use;
    if (builtin || is_dynamic)
        return (NameUse){symbol_without_scope(checker, identifier, builtin), is_dynamic,
                         checker->macro && is_declared, NULL};
    if (checker_is_new_mistake(checker, identifier.name))
        explain_undeclared(checker, identifier);
    return (NameUse){0};
}

static bool is_code_heading(const Symbol *symbol)
{
    return symbol->kind == KIND_PROCEDURE && symbol->storage == STORAGE_LOCAL && !symbol->procedure;
}

bool checker_can_use(Checker *checker, Identifier identifier, const Symbol *symbol)
{
    bool is_in_own_bound = checker->scope->kind == SCOPE_BOUNDS && symbol->scope == checker->scope->block;

    if (!is_in_own_bound && !is_code_heading(symbol))
        return true;
    if (checker_is_new_mistake(checker, identifier.name))
        note_declaration(diag_error(checker->diags, identifier.span,
                                    is_in_own_bound
                                        ? _("'%s' cannot be used in an array bound of the block that "
                                            "declares it; declare the array in an inner block")
                                        : _("'%s' is declared as code, but none of the files holds its body"),
                                    symbol->name->text),
                         symbol);
    return false;
}

/* The attributes of a class hide the names around the class. */
Symbol *checker_find(const Checker *checker, const Name *name)
{
    Symbol *symbol = environment_find(checker->environment, name);
    const Class *around = symbol && symbol_level(symbol) > 0 ? NULL : class_around(checker->scope);
    Symbol *attribute = class_find(around, name);

    return attribute ? attribute : symbol;
}

NameUse resolve_named(Checker *checker, const Expr *expr)
{
    return expr->named.object ? resolve_remote(checker, expr)
                              : checker_resolve(checker, expr->named.identifier);
}

NameUse checker_resolve(Checker *checker, Identifier identifier)
{
    Symbol *symbol = checker_find(checker, identifier.name);

    if (!symbol)
        return resolve_undeclared(checker, identifier);

    NameUse use;
    if (is_code_heading(symbol) && library_resolve_code(checker, identifier, symbol->code_number, &use))
        return use;
    if (!checker_can_use(checker, identifier, symbol))
        return (NameUse){0};
    if (symbol->scope->kind == SCOPE_CLASS)
        return resolve_own_attribute(checker, identifier, symbol);
    return checker_use(checker, identifier.span, symbol);
}
