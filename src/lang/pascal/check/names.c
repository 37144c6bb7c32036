/* Declaring names and finding them (6.2.2). */
#include "lang/pascal/check/checker.h"

Facts *pascal_facts(PascalChecker *checker, const Symbol *symbol)
{
    /* A result and a temporary have no id, and nothing needs to be kept of them. */
    if (symbol->storage == STORAGE_RESULT || symbol->storage == STORAGE_TEMPORARY)
        return NEW(checker->arena, Facts);
    while (checker->facts.count <= symbol->id)
        PUSH(checker->arena, checker->facts, (Facts){0});
    return &checker->facts.items[symbol->id];
}

void pascal_check_extension(PascalChecker *checker, Span span, const char *what)
{
    if (checker->mode.is_iso)
        pascal_refuse_extension(checker->diags, span, what);
}

Identifier pascal_spelled(PascalChecker *checker, PascalName name)
{
    Name *spelled = names_intern_any_case(checker->base.names, span_text(name.span));

    return (Identifier){spelled->id == name.name->id ? spelled : name.name, name.span};
}

static Symbol *find_standard(PascalChecker *checker, PascalName name, PascalUnit *unit)
{
    while (checker->standard.count <= name.name->id)
        PUSH(checker->arena, checker->standard, NULL);
    if (checker->standard.items[name.name->id])
        return checker->standard.items[name.name->id];

    Symbol *symbol = pascal_standard_name(checker, name, unit);
    checker->standard.items[name.name->id] = symbol;
    return symbol;
}

static Symbol *visible(const PascalChecker *checker, const Name *name)
{
    Symbol *symbol = environment_find(checker->base.environment, name);

    return symbol || name->id >= checker->standard.count ? symbol : checker->standard.items[name->id];
}

void pascal_check_unused(PascalChecker *checker, PascalName name, uint32_t start)
{
    const Symbol *outer = visible(checker, name.name);
    uint32_t use = outer ? pascal_facts(checker, outer)->last_use : 0;
    Span place = {name.span.source, use - 1, use};

    if (checker->mode.is_iso && use > start)
        diag_note(
            diag_error(
                checker->diags, place,
                "'%s' is used here with its outer meaning, but this part of the program declares it too",
                quote(checker, name.span)),
            name.span, "the other declaration is here");
}

Symbol *pascal_declare(PascalChecker *checker, PascalName name, Kind kind, const DataType *type)
{
    const Symbol *earlier = environment_find(checker->base.environment, name.name);

    if (!earlier || earlier->scope != checker->base.scope)
        pascal_check_unused(checker, name, checker->block->start);

    const DataType *value = kind == KIND_PROCEDURE ? type->element : type;
    Symbol *symbol = checker_declare(&checker->base, pascal_spelled(checker, name), kind,
                                     value ? datatype_held_as(value) : TYPE_NONE);
    symbol->datatype = type;
    return symbol;
}

/* In Free Pascal, `result` is the result of the innermost function, unless that function declares the name.
 */
static Symbol *result_named(const PascalChecker *checker, const Name *name, const Symbol *declared)
{
    const Procedure *function = checker->base.scope->procedure;

    if (checker->mode.is_iso || strcmp(name->text, "result") != 0)
        return NULL;
    while (function && !function->result)
        function = function->enclosing;
    return function && (!declared || symbol_level(declared) < function->level) ? function->result : NULL;
}

static Symbol *find(PascalChecker *checker, PascalName name, PascalUnit *unit)
{
    Symbol *symbol = environment_find(checker->base.environment, name.name);
    Symbol *result = result_named(checker, name.name, symbol);

    if (result)
        return result;
    if (!symbol)
        symbol = find_standard(checker, name, unit);
    if (symbol && pascal_facts(checker, symbol)->last_use <= name.span.start)
        pascal_facts(checker, symbol)->last_use = name.span.start + 1;
    return symbol;
}

Symbol *pascal_find(PascalChecker *checker, PascalName name)
{
    return find(checker, name, &(PascalUnit){FROM_ISO});
}

static void report_unknown(PascalChecker *checker, PascalName name, PascalUnit unit)
{
    const char *shown = quote(checker, name.span);

    if (unit != FROM_ISO && checker->mode.is_iso) {
        pascal_refuse_extension(checker->diags, name.span, arena_format(checker->arena, "'%s'", shown));
    } else if (unit != FROM_ISO) {
        diag_error(checker->diags, name.span,
                   "'%s' is not declared; to get it, write 'uses %s;' after the heading", shown,
                   pascal_unit_names[unit]);
    } else if (pascal_absent_feature(name.name)) {
        diag_error(checker->diags, name.span, "%s", pascal_absent_feature(name.name));
    } else {
        Nearest nearest = checker_nearest_name(&checker->base, name.name);

        pascal_offer_standard_names(checker, &nearest);
        report_undeclared(&checker->base, name.span, nearest.best);
    }
}

Symbol *pascal_resolve(PascalChecker *checker, PascalName name)
{
    PascalUnit unit = FROM_ISO;
    Symbol *symbol = find(checker, name, &unit);

    if (!symbol && checker_is_new_mistake(&checker->base, name.name))
        report_unknown(checker, name, unit);
    return symbol;
}

void pascal_note_declaration(Diag *diag, const Symbol *symbol)
{
    if (symbol && symbol->scope)
        note_declaration(diag, symbol);
}

static const char *description(const Symbol *symbol)
{
    if (symbol->kind == KIND_PROCEDURE)
        return symbol->type == TYPE_NONE ? _("a procedure") : _("a function");
    if (symbol->kind == KIND_SIMPLE)
        return _("a variable");
    return symbol->kind == KIND_TYPE    ? _("a type")
           : symbol->kind == KIND_LABEL ? _("a label")
                                        : _("a constant");
}

CheckedExpr *pascal_misuse(PascalChecker *checker, Span span, const Symbol *symbol, const char *wanted)
{
    pascal_note_declaration(diag_error(checker->diags, span, "'%s' is %s, but %s is needed here",
                                       symbol->name->text, description(symbol), _(wanted)),
                            symbol);
    return pascal_error(checker, span);
}
