/* Procedures from a library. The checker takes only those that the program uses, directly or indirectly.
 * Each one is checked as if it were declared alone around the program, so it sees none of the program's
 * names. */
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "lang/algol/check/checker.h"

/* What the library has for a name or a number. At most one of the two is set. */
typedef struct {
    const NumberedBuiltin *supplied; /* the interpreter has it, in place of a unit */
    const CatalogueEntry *entry;
} FoundProcedure;

static bool has_library(const Checker *checker)
{
    return algol(checker)->catalogue->files.count;
}

static FoundProcedure find_number(const Checker *checker, int64_t number)
{
    if (!has_library(checker))
        return (FoundProcedure){0};
    for (const NumberedBuiltin *each = numal_procedures; each->number; each++) {
        if (each->number == number)
            return (FoundProcedure){.supplied = each};
    }
    return (FoundProcedure){.entry = catalogue_find_number(algol(checker)->catalogue, number)};
}

static FoundProcedure find_name(const Checker *checker, const Name *name, bool in_any_case)
{
    if (!has_library(checker))
        return (FoundProcedure){0};

    const CatalogueEntry *entry = catalogue_find_name(algol(checker)->catalogue, name, in_any_case);
    for (const NumberedBuiltin *each = numal_procedures; each->number; each++) {
        if (entry ? each->number == entry->number
                  : (in_any_case ? strcasecmp : strcmp)(each->builtin.name, name->text) == 0)
            return (FoundProcedure){.supplied = each};
    }
    return (FoundProcedure){.entry = entry};
}

static int64_t number_of(FoundProcedure found)
{
    return found.supplied ? found.supplied->number : found.entry ? found.entry->number : 0;
}

/* The library has a checker of its own, which stands at the program's outermost scope. */
static Checker *library_checker(Checker *checker)
{
    if (algol(checker)->library)
        return algol(checker)->library;

    Checker *library = &NEW(checker->arena, AlgolChecker)->checker;
    CheckOptions *options = NEW(checker->arena, CheckOptions);

    *options = *checker->options;
    options->pass = MODE_NAME;
    options->keeps = false;
    *algol(library) = *algol(checker);
    library->options = options;
    library->is_in_library = true;
    library->macro = NULL;
    library->avoids_temporaries = false;
    library->undeclared.count = library->undeclared.capacity = 0;
    library->environment = NEW(checker->arena, Environment);
    library->environment->arena = checker->arena;
    while (library->scope->parent)
        library->scope = library->scope->parent;
    return algol(checker)->library = algol(library)->library = library;
}

/* A unit that has lost a semicolon after "end" may still run, but wrongly. So its user sees its warnings.
 * `damage` is the error for a file that does not parse, or NULL. Its note is the file's first error. */
static void report_messages(Checker *library, const Diags *of_file, Diag *damage)
{
    for (size_t i = 0; i < of_file->list.count; i++) {
        const Diag *diag = of_file->list.items[i];

        if (diag->severity == SEVERITY_WARNING) {
            diag_add(library->diags, SEVERITY_WARNING, diag->span, "%s", diag->message);
        } else if (damage) {
            diag_note(damage, diag->span, "%s", diag->message);
            damage = NULL;
        }
    }
}

/* A file of the library has the program's dialect only if its keywords allow that, or the user chose it. */
static unsigned dialect_of_unit(const Checker *library, const CatalogueEntry *entry)
{
    unsigned of_program = library->unit->main->dialect;
    Spelling spelling = catalogue_spelling(entry);

    if (library->options->dialect || dialect_has_style(of_program, spelling))
        return of_program;
    return dialect_of_keywords(spelling) | EVERY_GUEST;
}

/* Declares the heading, so that calls can be checked. check_library checks the body later. */
static Symbol *declare_unit(Checker *library, const CatalogueEntry *entry, Span use)
{
    bool is_new_file = true;

    for (size_t i = 0; i < algol(library)->units.count; i++) {
        if (algol(library)->units.items[i].entry == entry)
            return algol(library)->units.items[i].symbol;
        is_new_file = is_new_file && algol(library)->units.items[i].entry->file != entry->file;
    }

    const Diags *of_file;
    Diag *damage = NULL;
    LibraryUnit unit = {.entry = entry, .decl = catalogue_parse(algol(library)->catalogue, entry, &of_file)};
    if (unit.decl) {
        scope_open(library, SCOPE_LABELS, unit.decl->identifiers.items[0].span, library->scope->procedure);
        unit.symbol =
            checker_declare(library, unit.decl->identifiers.items[0], KIND_PROCEDURE, unit.decl->type);
        unit.symbol->is_from_library = true;
        declare_heading(library, unit.decl, unit.symbol);
        unit.symbol->procedure->dialect = dialect_of_unit(library, entry);
        scope_close(library);
    } else {
        damage = diag_error(library->diags, use, "the library's file for '%s' is damaged", entry->name->text);
    }
    if (is_new_file)
        report_messages(library, of_file, damage);
    PUSH(library->arena, algol(library)->units, unit);
    return unit.symbol;
}

static bool use_found(Checker *checker, Identifier identifier, FoundProcedure found, NameUse *use)
{
    if (found.supplied)
        *use = (NameUse){.symbol = symbol_without_scope(checker, identifier, &found.supplied->builtin)};
    else if (found.entry)
        *use = (NameUse){.symbol = declare_unit(library_checker(checker), found.entry, identifier.span)};
    return found.supplied || found.entry;
}

bool library_resolve_name(Checker *checker, Identifier identifier, bool in_any_case, NameUse *use)
{
    return use_found(checker, identifier, find_name(checker, identifier.name, in_any_case), use);
}

bool library_resolve_code(Checker *checker, Identifier identifier, int64_t number, NameUse *use)
{
    FoundProcedure by_name = find_name(checker, identifier.name, true);

    return use_found(checker, identifier, find_number(checker, number), use) ||
           ((!number || !number_of(by_name)) && use_found(checker, identifier, by_name, use));
}

bool library_has_code(Checker *checker, const Decl *decl)
{
    Identifier identifier = decl->identifiers.items[0];
    int64_t number = decl->procedure.code_number,
            usual = number_of(find_name(checker, identifier.name, false));

    if (number && usual && number != usual)
        diag_add(checker->diags, SEVERITY_WARNING, identifier.span,
                 "in the library '%s' has the number %" PRId64 ", but this declaration asks for %" PRId64,
                 identifier.name->text, usual, number);
    return number_of(find_number(checker, number)) != 0;
}

/* A body may use further units, so the list grows while this loop runs. */
void check_library(Checker *checker)
{
    Checker *library = algol(checker)->library;

    for (size_t i = 0; library && i < algol(library)->units.count; i++) {
        LibraryUnit unit = algol(library)->units.items[i];
        AlgolChecker body = *algol(library);
        Environment environment = {.arena = library->arena, .scope = library->scope};

        if (!unit.symbol)
            continue;
        body.checker.environment = &environment;
        body.checker.scope = unit.symbol->scope;
        environment_extend(&environment, body.checker.scope);
        check_procedure(&body.checker, unit.decl->procedure.body, unit.symbol->procedure);
        library->undeclared = body.checker.undeclared;
    }
}
