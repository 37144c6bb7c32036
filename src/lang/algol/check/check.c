/* The three kinds of unit: a program, an entry at the prompt, and an entry at a breakpoint. */
#include "lang/algol/check/checker.h"
#include "program/layout.h"
#include "program/walk.h"

static Span unit_span(const Unit *unit)
{
    return unit->body ? unit->body->span : (Span){0};
}

/* The outer procedures stand in the program's block 0, and the body inside that. */
static void check_as_procedure(Checker *checker, const Unit *unit, Procedure *main)
{
    static const Stmt nothing = {.kind = STMT_DUMMY};
    size_t outer = open_procedure(checker, main);

    if (checker->options->keeps)
        checker->unit->kept = checker->scope;
    declare_all(checker, unit->procedures);
    check_declarations(checker, unit->procedures, NULL);
    main->body = check_body(checker, unit->body ? unit->body : &nothing);
    close_procedure(checker, main, outer);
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
    note_calls(main);
    allocate_temporaries(checker, main);
    layout_entry(main, checker->options->start);
}

void check_unit(Compilation *compilation, const Unit *unit)
{
    AlgolChecker state = {.checker = checker_start(compilation, unit_span(unit)),
                          .catalogue = catalogue_of(compilation->lasting),
                          .body = unit->body,
                          .kept_block = unit->body};
    Checker *checker = &state.checker;

    checker->unit->main->dialect = unit->dialect;
    if (compilation->options.role == UNIT_ENTRY)
        check_as_entry(checker, unit, checker->unit->main);
    else
        check_as_procedure(checker, unit, checker->unit->main);
    check_library(checker);
    checker_finish(checker);
}
