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

static bool has_name(PascalNames names, const Name *name)
{
    for (size_t i = 0; i < names.count; i++) {
        if (names.items[i].name == name)
            return true;
    }
    return false;
}

/* The type of the first variable, formal or procedure that has this name, in a block or inside it. Or NULL.
 */
static const PascalDenoter *declared_type(const PascalBlock *block, const Name *name, bool *is_procedure)
{
    const PascalDenoter *type = NULL;

    for (size_t i = 0; block && i < block->declarations.count && !type; i++) {
        const PascalDecl *decl = block->declarations.items[i];

        *is_procedure = decl->kind == PASCAL_DECL_ROUTINE;
        if (decl->kind != PASCAL_DECL_TYPE && decl->type && has_name(decl->names, name))
            return decl->type;
        if (decl->kind != PASCAL_DECL_ROUTINE || !decl->type)
            continue;
        for (size_t j = 0; j < decl->type->formals.count; j++) {
            const PascalSection *section = &decl->type->formals.items[j];

            *is_procedure = section->is_heading;
            if (has_name(section->names, name))
                return section->type;
        }
        type = declared_type(decl->block, name, is_procedure);
    }
    return type;
}

/* Under dynamic scope, a procedure may use a name that only its callers declare. The name gets the type of
 * its first declaration anywhere in the program. The run checks that what it finds has that type too. */
static Symbol *find_for_callers(PascalChecker *checker, PascalName name)
{
    bool is_procedure = false;

    for (size_t i = 0; i < checker->of_callers.count; i++) {
        if (checker->of_callers.items[i]->name->id == name.name->id)
            return checker->of_callers.items[i];
    }

    const PascalDenoter *denoter = declared_type(checker->text, name.name, &is_procedure);
    if (!denoter)
        return NULL;

    Symbol *symbol = checker_new_symbol(&checker->base, pascal_spelled(checker, name),
                                        is_procedure ? KIND_PROCEDURE : KIND_SIMPLE, TYPE_NONE);
    symbol->scope = checker->program_scope;
    symbol->id = checker->base.unit->next_id++;
    pascal_facts(checker, symbol)->is_of_callers = true;
    PUSH(checker->arena, checker->of_callers, symbol);
    checker->block->is_in_statements = false;
    symbol->datatype =
        is_procedure ? pascal_check_signature(checker, denoter) : pascal_check_type(checker, denoter, NULL);
    pascal_resolve_pointers(checker);
    checker->block->is_in_statements = true;

    const DataType *value = is_procedure ? symbol->datatype->element : symbol->datatype;
    symbol->type = value ? datatype_held_as(value) : TYPE_NONE;
    return symbol;
}

static Symbol *find(PascalChecker *checker, PascalName name, PascalUnit *unit)
{
    Symbol *symbol = environment_find(checker->base.environment, name.name);
    Symbol *result = result_named(checker, name.name, symbol);

    if (result)
        return result;
    if (!symbol)
        symbol = find_standard(checker, name, unit);
    if (!symbol && checker->block->is_in_statements && checker_may_search(&checker->base))
        symbol = find_for_callers(checker, name);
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
    static const char lacking[] =
        "addr blockread blockwrite comp currency erase filepos filesize format freemem getmem"
        " pchar pointer randseed readstr rename seek truncate writestr";
    const char *shown = quote(checker, name.span);

    if (unit != FROM_ISO && checker->mode.is_iso) {
        pascal_refuse_extension(checker->diags, name.span, arena_format(checker->arena, "'%s'", shown));
    } else if (unit != FROM_ISO) {
        diag_error(checker->diags, name.span,
                   "'%s' is not declared; to get it, write 'uses %s;' after the heading", shown,
                   pascal_unit_names[unit]);
    } else if (pascal_absent_feature(name.name)) {
        diag_error(checker->diags, name.span, "%s", pascal_absent_feature(name.name));
    } else if (is_among_words(name.name->text, lacking)) {
        diag_error(checker->diags, name.span,
                   "Free Pascal has '%s', but this Pascal does not; algol60-pascal(7) lists its names",
                   shown);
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
