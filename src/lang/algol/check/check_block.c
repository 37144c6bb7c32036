/* Blocks and their declarations (Report 4.1.3, 5). All names of a block are declared before any bound,
 * switch list or body is checked, since each of those may use a name that is declared after it. */
#include "lang/algol/check/checker.h"

static Mode formal_mode(Checker *checker, const Formal *formal)
{
    Span span = formal->identifier.span;
    const char *name = formal->identifier.name->text;
    bool has_values =
        formal->kind == KIND_SIMPLE || formal->kind == KIND_ARRAY || formal->kind == KIND_UNSPECIFIED;

    if (!formal->has_mode)
        return has_values ? checker_formal_mode(checker, name, checker->options->pass) : MODE_NAME;
    if (formal->kind == KIND_UNSPECIFIED && formal->mode == MODE_VALUE)
        diag_error(checker->diags, span,
                   "'%s' is called by value, so it needs a specification such as 'integer %s;'", name, name);
    else if (!has_values && formal->mode != MODE_NAME &&
             !(formal->kind == KIND_LABEL && formal->mode == MODE_VALUE))
        diag_error(checker->diags, formal->specification, "'%s' is %s, which cannot be called %s", name,
                   kind_description(formal->kind, formal->type), _(mode_phrase(formal->mode)));
    return has_values ? checker_formal_mode(checker, name, formal->mode) : formal->mode;
}

/* Calls can be checked from here on. The formals get their scope when the body is checked. */
void declare_heading(Checker *checker, const Decl *decl, Symbol *symbol)
{
    Procedure *procedure = new_procedure(checker, symbol->name->text, symbol->span, symbol->scope->procedure);

    if (decl->dialect)
        procedure->dialect = decl->dialect;
    for (size_t i = 0; i < decl->procedure.formals.count; i++) {
        const Formal *written = &decl->procedure.formals.items[i];
        Symbol *formal = add_formal(checker, procedure, written->identifier, written->kind, written->type,
                                    formal_mode(checker, written));

        checker_qualify(checker, formal, written->class_name);
        if (formal->name == symbol->name)
            diag_error(checker->diags, formal->span,
                       "a formal parameter cannot have the name of its procedure");
    }
    if (decl->type != TYPE_NONE)
        add_result(checker, procedure, decl->identifiers.items[0], symbol->type)->qualification =
            symbol->qualification;
    symbol->procedure = procedure;
}

static void declare(Checker *checker, const Decl *decl)
{
    for (size_t i = 0; i < decl->identifiers.count; i++) {
        Symbol *symbol = checker_declare(checker, decl->identifiers.items[i], decl->kind, decl->type);

        checker_qualify(checker, symbol, decl->class_name);
        symbol->storage = decl->is_own ? STORAGE_OWN : STORAGE_LOCAL;
        symbol->rank = decl->kind == KIND_ARRAY ? decl->bounds.count / 2 : 0;
        checker_allocate(checker, symbol);
        if (decl->kind == KIND_PROCEDURE && decl->procedure.body)
            declare_heading(checker, decl, symbol);
        else if (decl->kind == KIND_PROCEDURE)
            symbol->code_number = decl->procedure.code_number;
    }
}

static bool is_code(const Decl *decl)
{
    return decl->kind == KIND_PROCEDURE && !decl->procedure.body;
}

/* A heading with the body "code" only points at the procedure of that name, if there is one. */
static bool stands_elsewhere(Checker *checker, const Decl *decl)
{
    const Name *name = decl->identifiers.items[0].name;
    const Symbol *symbol = environment_find(checker->environment, name);

    /* A number of the library decides, unless the program has the procedure itself. */
    if (!(symbol && symbol->procedure) && library_has_code(checker, decl))
        return false;
    return symbol ? symbol->kind == KIND_PROCEDURE
                  : library_find(name->text, checker_dialect(checker)) != NULL;
}

static void record_texts(Checker *checker, const Decl *decl)
{
    for (size_t i = 0; i < decl->identifiers.count; i++) {
        const Symbol *symbol = environment_find(checker->environment, decl->identifiers.items[i].name);

        if (symbol && symbol->scope == checker->scope && (!is_code(decl) || !symbol->procedure))
            PUSH(checker->arena, checker->unit->global_texts, (GlobalText){symbol, decl->text});
    }
}

void declare_all(Checker *checker, DeclList declarations)
{
    /* Any other declaration may name a class. */
    declare_classes(checker, declarations);
    for (size_t i = 0; i < declarations.count; i++) {
        if (!is_code(declarations.items[i]) && declarations.items[i]->kind != KIND_CLASS)
            declare(checker, declarations.items[i]);
    }
    for (size_t i = 0; i < declarations.count; i++) {
        const Decl *decl = declarations.items[i];

        if (is_code(decl) && !stands_elsewhere(checker, decl))
            declare(checker, decl);
        if (checker->options->keeps && checker->scope->procedure->level == 0)
            record_texts(checker, decl);
    }
}

void check_procedure(Checker *checker, const Stmt *body, Procedure *procedure)
{
    size_t outer = open_procedure(checker, procedure), errors = checker->diags->errors;
    const Stmt *outer_body = algol(checker)->body;

    algol(checker)->body = body;
    procedure->body = check_body(checker, body);
    algol(checker)->body = outer_body;
    if (procedure->result && !procedure->assigns_result && checker->diags->errors == errors)
        diag_add(checker->diags, SEVERITY_WARNING, procedure->span,
                 "'%s' has a type, but its body never assigns to '%s'", procedure->name,
                 procedure->result->name->text);
    close_procedure(checker, procedure, outer);
}

ArraySegment check_bounds(Checker *checker, const Decl *decl, Symbol **arrays)
{
    Scope *block = checker->scope, *bounds = NEW(checker->arena, Scope);
    ArraySegment segment = {.arrays = {arrays, decl->identifiers.count, 0}};

    *bounds =
        (Scope){.kind = SCOPE_BOUNDS, .parent = block->parent, .procedure = block->procedure, .block = block};
    checker->scope = bounds;
    segment.point = checker_point(checker, span_join(arrays[0]->span, decl->brackets));
    for (size_t i = 0; i < decl->bounds.count; i++)
        PUSH(checker->arena, segment.bounds, check_as(checker, decl->bounds.items[i], TYPE_INTEGER));
    checker->scope = block;
    check_static_arrays(checker, &segment);
    return segment;
}

static void check_switch_list(Checker *checker, const Decl *decl, Symbol *symbol)
{
    bool avoided = checker->avoids_temporaries;

    /* A switch element can be evaluated again while it is being evaluated. */
    checker->avoids_temporaries = true;
    for (size_t i = 0; i < decl->elements.count; i++)
        PUSH(checker->arena, symbol->elements, check_as(checker, decl->elements.items[i], TYPE_LABEL));
    checker->avoids_temporaries = avoided;
}

void check_declarations(Checker *checker, DeclList declarations, CheckedStmt *block)
{
    /* The symbols are in the order of declare_all, which puts the classes first. */
    Symbol **next_class = checker->scope->symbols.items, **next = next_class;

    for (size_t i = 0; i < declarations.count; i++) {
        if (declarations.items[i]->kind == KIND_CLASS)
            next++;
    }
    for (size_t i = 0; i < declarations.count; i++) {
        const Decl *decl = declarations.items[i];

        if (is_code(decl))
            continue;
        if (decl->kind == KIND_CLASS) {
            check_class(checker, decl, (Class *)(*next_class++)->qualification); /* this unit has made it */
            continue;
        }
        if (decl->kind == KIND_ARRAY)
            PUSH(checker->arena, block->block.segments, check_bounds(checker, decl, next));
        else if (decl->kind == KIND_SWITCH)
            check_switch_list(checker, decl, *next);
        else if (decl->kind == KIND_PROCEDURE)
            check_procedure(checker, decl->procedure.body, (*next)->procedure);
        next += decl->identifiers.count;
    }
}

static void open_block(Checker *checker, const Stmt *stmt, CheckedStmt *checked)
{
    const StmtList *statements = &stmt->block.statements;
    /* The first block of an entry is the first scope of the procedure that stands for the entry. */
    Procedure *procedure = checker->unit->main->scope ? checker->scope->procedure : checker->unit->main;
    bool is_whole_record = procedure->is_block && checker->scope == procedure->scope;
    Scope *scope = scope_open(checker, SCOPE_BLOCK, stmt->span, procedure);

    scope->label = stmt->labels.count ? stmt->labels.items[0].name : NULL;
    scope->stays_open = stmt->block.stays_open && procedure->level == 0;
    scope->is_entered_once = is_whole_record || (stmt == algol(checker)->body && !scope->label &&
                                                 scope->parent->kind == SCOPE_LABELS);
    checked->block.scope = scope;
    if (checker->options->keeps && stmt->block.declarations.count &&
        (stmt->block.stays_open || stmt == algol(checker)->kept_block))
        checker->unit->kept = scope;
    algol(checker)->block = stmt;
    declare_all(checker, stmt->block.declarations);
    for (size_t i = 0; i < statements->count; i++)
        declare_labels(checker, statements->items[i]);
    check_declarations(checker, stmt->block.declarations, checked);
}

static void check_block_in_record(Checker *checker, const Stmt *stmt, CheckedStmt *checked)
{
    const StmtList *statements = &stmt->block.statements;

    /* Temporaries depend on the mode, and must not move the cells of a later block that stays open. */
    if (stmt->block.stays_open)
        checker->avoids_temporaries =
            statements->count && LAST(*statements)->kind == STMT_BLOCK && LAST(*statements)->block.stays_open;
    if (stmt->block.declarations.count || stmt->block.stays_open)
        open_block(checker, stmt, checked);
    for (size_t i = 0; i < statements->count; i++)
        PUSH(checker->arena, checked->block.statements, check_statement(checker, statements->items[i]));
    checked->block.end = checker_point(checker, stmt->block.end);
    if (checked->block.scope)
        scope_close(checker);
}

/* The block becomes the body of a procedure without parameters, which is called where the block stands. */
static const Procedure *check_block_as_procedure(Checker *checker, const Stmt *stmt)
{
    const char *name = stmt->labels.count ? stmt->labels.items[0].name->text
                                          : arena_format(checker->arena, "block %zu", checker->blocks + 1);
    Procedure *procedure = new_procedure(checker, name, stmt->span, checker->scope->procedure);

    procedure->is_block = true;
    if (!stmt->labels.count)
        procedure->shown_name = arena_format(checker->arena, _("block %zu"), checker->blocks + 1);

    /* The blocks keep the numbers that they have in the procedure as it is written. */
    size_t blocks = open_procedure(checker, procedure);
    checker->blocks = blocks;
    procedure->body = new_stmt(checker, CHECKED_BLOCK, stmt->span);
    check_block_in_record(checker, stmt, procedure->body);
    close_procedure(checker, procedure, checker->blocks);
    return procedure;
}

void check_block(Checker *checker, const Stmt *stmt, CheckedStmt *checked)
{
    bool is_inner_block =
        stmt->block.declarations.count && !stmt->block.stays_open && stmt != algol(checker)->body;

    checked->kind = CHECKED_BLOCK;
    if (is_inner_block && scheme_gives_blocks_records(checker->scheme))
        checked->block.procedure = check_block_as_procedure(checker, stmt);
    else
        check_block_in_record(checker, stmt, checked);
}
