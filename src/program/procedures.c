/* Procedures and their headings. The unit itself is one too: its main procedure. */
#include "program/bytes.h"
#include "program/layout.h"
#include "program/walk.h"

Procedure *new_procedure(Checker *checker, const char *name, Span span, const Procedure *enclosing)
{
    Procedure *procedure = NEW(checker->arena, Procedure);

    *procedure = (Procedure){.name = name,
                             .shown_name = name,
                             .span = span,
                             .level = enclosing ? enclosing->level + 1 : 0,
                             .enclosing = enclosing,
                             .language = checker->options->language,
                             .dialect = enclosing ? enclosing->dialect : checker->options->dialect,
                             .has_dynamic_scope = checker->options->dynamic_scope,
                             .model = enclosing ? enclosing->model : NULL,
                             .scheme = checker->scheme,
                             .reach = scheme_reach(checker->scheme)};
    return procedure;
}

static void list_procedure(Checker *checker, Procedure *procedure)
{
    procedure->index = checker->unit->procedures.count;
    PUSH(checker->arena, checker->unit->procedures, procedure);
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

Checker checker_start(Compilation *compilation, Span span)
{
    const CheckOptions *options = &compilation->options;
    Environment *environment = compilation->environment;
    CheckedUnit *unit = compilation->checked = NEW(compilation->code, CheckedUnit);
    Checker checker = {
        .arena = compilation->code,
        .names = &compilation->lasting->names,
        .diags = compilation->diags,
        .environment = environment,
        .options = options,
        .scheme = unit_scheme(compilation->code, options),
        .unit = unit,
        .scope = (Scope *)environment->scope, /* it is only a parent, and is not changed */
    };
    bool is_at_breakpoint = options->role == UNIT_AT_BREAKPOINT;

    /* An earlier check may have been cut short for lack of memory. */
    environment_unwind(environment, environment->kept_shadows);
    unit->own_cells = options->own_cells;
    unit->next_id = options->first_id;
    unit->main = new_procedure(&checker, is_at_breakpoint ? "entry" : "program", span,
                               is_at_breakpoint ? environment->scope->procedure : NULL);
    unit->main->shown_name = is_at_breakpoint ? _("entry") : _("program");
    list_procedure(&checker, unit->main);
    if (options->language->has_bytes)
        bytes_start(&checker);
    return checker;
}

Mode checker_formal_mode(const Checker *checker, const char *name, Mode usual)
{
    const FormalModes *chosen = &checker->options->formal_modes;

    for (size_t i = chosen->count; !checker->is_in_library && i-- > 0;) {
        if (names_match(checker->unit->main, chosen->items[i].name, name))
            return chosen->items[i].mode;
    }
    return usual;
}

static bool has_formal_for(const Checker *checker, const char *name)
{
    const CheckedUnit *unit = checker->unit;

    for (size_t i = 0; i < unit->procedures.count; i++) {
        for (size_t j = 0; j < unit->procedures.items[i]->formals.count; j++) {
            const Symbol *formal = unit->procedures.items[i]->formals.items[j];

            if (names_match(unit->main, formal->name->text, name) &&
                formal->mode == checker_formal_mode(checker, name, formal->mode))
                return true;
        }
    }
    return false;
}

void checker_finish(Checker *checker)
{
    const FormalModes *chosen = &checker->options->formal_modes;
    /* At the prompt, a later entry may still declare such a formal. */
    bool is_all = checker->options->role == UNIT_PROGRAM && !checker->options->keeps;

    for (size_t i = 0; is_all && !checker->diags->errors && i < chosen->count; i++) {
        if (!has_formal_for(checker, chosen->items[i].name))
            diag_error(checker->diags, (Span){0},
                       "--pass names '%s', but no formal of that name can take this mode",
                       chosen->items[i].name);
    }
    if (checker->diags->errors)
        return;
    if (checker->unit->image)
        layout_image(checker);
    else
        place_static_records(checker);
}

Symbol *add_formal(Checker *checker, Procedure *procedure, Identifier identifier, Kind kind, Type type,
                   Mode mode)
{
    Symbol *formal = checker_new_symbol(checker, identifier, kind, type);

    formal->storage = STORAGE_FORMAL;
    formal->mode = mode;
    check_static_formal(checker, formal);
    PUSH(checker->arena, procedure->formals, formal);
    return formal;
}

Symbol *add_result(Checker *checker, Procedure *procedure, Identifier identifier, Type type)
{
    procedure->result = checker_new_symbol(checker, identifier, KIND_SIMPLE, type);
    procedure->result->storage = STORAGE_RESULT;
    return procedure->result;
}

size_t open_procedure(Checker *checker, Procedure *procedure)
{
    size_t outer_blocks = checker->blocks;

    if (procedure != checker->unit->main)
        list_procedure(checker, procedure);
    checker->blocks = 0;
    scope_open(checker, SCOPE_PROCEDURE, procedure->span, procedure);
    for (size_t i = 0; i < procedure->formals.count; i++)
        checker_admit(checker, procedure->formals.items[i]);
    if (procedure->result)
        procedure->result->scope = checker->scope;
    return outer_blocks;
}

void close_procedure(Checker *checker, Procedure *procedure, size_t outer_blocks)
{
    scope_close(checker);
    checker->blocks = outer_blocks;
    if (checker->diags->errors)
        return;
    note_calls(procedure);
    if (procedure->model) {
        layout_frame(procedure);
        return;
    }
    allocate_temporaries(checker, procedure);
    layout_procedure(procedure, procedure == checker->unit->main ? checker->options->has_search_link
                                                                 : procedure->has_dynamic_scope);
}

void open_body(Checker *checker, Procedure *procedure)
{
    Scope *scope = scope_open(checker, SCOPE_BLOCK, procedure->span, procedure);

    /* A book of such a language draws no block there, so it gets no number. */
    scope->number = --checker->blocks;
    scope->is_body = scope->is_entered_once = true;
}

void close_body(Checker *checker, Procedure *procedure, Span span, CheckedStmt *statement)
{
    Scope *scope = checker->scope;
    ProgramPoint end = checker_point(checker, (Span){span.source, span.end, span.end});
    bool is_compound =
        statement->kind == CHECKED_BLOCK && statement->block.end.span.source && !statement->labels.count;

    scope->span = span;
    scope_close(checker);
    /* A compound statement becomes the block itself, so that a run reaches its `end` only once. */
    procedure->body = is_compound ? statement : new_stmt(checker, CHECKED_BLOCK, statement->point.span);
    procedure->body->point.scope = checker->scope;
    procedure->body->block.scope = scope;
    if (!is_compound) {
        PUSH(checker->arena, procedure->body->block.statements, statement);
        procedure->body->block.end = end;
    }
}
