/* The three kinds of unit: a program, an entry at the prompt, and an entry at a breakpoint. */
#include "lang/algol/check/checker.h"
#include "program/layout.h"

static Span unit_span(const Unit *unit)
{
    return unit->body ? unit->body->span : (Span){0};
}

/* The outer procedures stand in the program's block 0, and the body inside that. */
static void check_as_procedure(Checker *checker, const Unit *unit, Procedure *main)
{
    static const Stmt nothing = {.kind = STMT_DUMMY};

    scope_open(checker, SCOPE_PROCEDURE, main->span, main);
    if (checker->options->keeps)
        checker->unit->kept = checker->scope;
    declare_all(checker, unit->procedures);
    check_declarations(checker, unit->procedures, NULL);
    main->body = check_body(checker, unit->body ? unit->body : &nothing);
    scope_close(checker);
    finish_procedure(checker, main, checker->options->has_search_link);
}

/* A file that is loaded as an entry gets a block around it, for its outer procedures. */
static void check_as_entry(Checker *checker, const Unit *unit, Procedure *main)
{
    Stmt *body = unit->body;
    Stmt around = {.kind = STMT_BLOCK, .span = main->span};

    around.block.stays_open = true;
    around.block.declarations = unit->procedures;
    around.block.statements = (StmtList){&body, body ? 1 : 0, 1};
    checker->blocks = checker->scope->block->number;
    main->body =
        check_statement(checker, body && body->kind == STMT_BLOCK && body->block.stays_open ? body : &around);
    if (checker->diags->errors)
        return;
    allocate_temporaries(checker, main);
    layout_entry(main, checker->options->start);
}

/* An entry at a breakpoint runs as a procedure that is declared right there. It has an access link under
 * every scheme, so it reaches all that the stopped code reaches. */
static const Scheme *unit_scheme(Arena *arena, const CheckOptions *options)
{
    Scheme *scheme = NEW(arena, Scheme);

    if (options->role == UNIT_AT_BREAKPOINT)
        scheme_read_record(arena, "pl0", &scheme->record);
    else
        *scheme = options->scheme;
    return scheme;
}

CheckedUnit *check_unit(Arena *arena, Names *names, Diags *diags, Environment *environment, const Unit *unit,
                        const CheckOptions *options)
{
    CheckedUnit *checked_unit = NEW(arena, CheckedUnit);
    Checker checker = {
        .arena = arena,
        .names = names,
        .diags = diags,
        .environment = environment,
        .options = options,
        .unit = checked_unit,
        .scope = (Scope *)environment->scope, /* it is only a parent, and is not changed */
        .scheme = unit_scheme(arena, options),
        .body = unit->body,
        .kept_block = unit->body,
    };
    bool is_at_breakpoint = options->role == UNIT_AT_BREAKPOINT;

    /* An earlier check may have been cut short for lack of memory. */
    environment_unwind(environment, environment->kept_shadows);
    checked_unit->own_cells = options->own_cells;
    checked_unit->next_id = options->first_id;
    checked_unit->main = new_procedure(&checker, is_at_breakpoint ? "entry" : "program", unit_span(unit),
                                       is_at_breakpoint ? environment->scope->procedure : NULL);
    checked_unit->main->shown_name = is_at_breakpoint ? _("entry") : _("program");
    list_procedure(&checker, checked_unit->main);
    if (options->role == UNIT_ENTRY)
        check_as_entry(&checker, unit, checked_unit->main);
    else
        check_as_procedure(&checker, unit, checked_unit->main);
    check_library(&checker);
    if (checker.scheme->is_static && !diags->errors)
        place_static_records(&checker);
    return checked_unit;
}
