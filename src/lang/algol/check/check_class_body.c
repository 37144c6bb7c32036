/* The code of a class: its procedures, the bounds of its arrays, and its statements. */
#include "lang/algol/check/checker.h"

/* The symbols that a declaration in the body has made, in its order. */
static Symbol **declared_by(Checker *checker, const Class *owner, const Decl *decl)
{
    Symbol **symbols = NEW_ARRAY(checker->arena, Symbol *, decl->identifiers.count);

    for (size_t i = 0; i < decl->identifiers.count; i++)
        symbols[i] = scope_find(owner->scope, decl->identifiers.items[i].name);
    return symbols;
}

static bool has_only_numbers(const Decl *array)
{
    for (size_t i = 0; i < array->bounds.count; i++) {
        const Expr *bound = array->bounds.items[i];

        if ((bound->kind == EXPR_UNARY ? bound->operation.right : bound)->kind != EXPR_INTEGER)
            return false;
    }
    return true;
}

static Procedure *new_member(Checker *checker, const Class *owner, const char *name)
{
    Procedure *procedure = new_procedure(checker, name, owner->span, checker->scope->procedure);

    procedure->member_of = owner;
    return procedure;
}

/* Adds an assignment to the procedure for the bounds, and returns the variable that keeps the bound. */
static CheckedExpr *keep_bound(Checker *checker, CheckedStmt *block, CheckedExpr *bound)
{
    Span span = bound->point.span;
    NameUse use = {.symbol = checker_temporary(checker, checker_quote(checker, span), span, TYPE_INTEGER)};
    CheckedExpr *variable = named_expr(checker, CHECKED_VARIABLE, use, span);

    PUSH(checker->arena, block->block.statements, assignment(checker, span, variable, bound));
    return variable;
}

static void check_segments(Checker *checker, Class *owner, DeclList arrays, CheckedStmt *block)
{
    for (size_t i = 0; i < arrays.count; i++) {
        const Decl *decl = arrays.items[i];
        ArraySegment segment = {.arrays = {declared_by(checker, owner, decl), decl->identifiers.count, 0},
                                .point = checker_point(checker, span_join(decl->identifiers.items[0].span,
                                                                          LAST(decl->bounds)->span))};

        for (size_t j = 0; j < decl->bounds.count; j++) {
            CheckedExpr *bound = check_as(checker, decl->bounds.items[j], TYPE_INTEGER);

            PUSH(checker->arena, segment.bounds,
                 block && bound->kind != CHECKED_CONSTANT ? keep_bound(checker, block, bound) : bound);
        }
        PUSH(checker->arena, owner->segments, segment);
    }
}

/* The copies of the parameters are not listed in the scope, so no search for a name finds them. */
static void check_bounds_procedure(Checker *checker, Class *owner, DeclList arrays)
{
    Procedure *procedure = owner->bounds =
        new_member(checker, owner, arena_format(checker->arena, "%s.bounds", owner->name));
    size_t outer = open_procedure(checker, procedure);

    for (size_t i = 0; i < owner->parameters.count; i++) {
        const Symbol *parameter = owner->parameters.items[i];

        PUSH(checker->arena, procedure->formals,
             value_formal(checker, (Identifier){parameter->name, parameter->span}, parameter->type,
                          parameter->qualification));
    }
    procedure->body = new_stmt(checker, CHECKED_BLOCK, owner->span);
    procedure->body->block.end = procedure->body->point;
    check_segments(checker, owner, arrays, procedure->body);
    close_procedure(checker, procedure, outer);
}

static bool does_nothing(const Stmt *stmt)
{
    for (size_t i = 0; stmt->kind == STMT_BLOCK && i < stmt->block.statements.count; i++) {
        if (stmt->block.statements.items[i]->kind != STMT_DUMMY)
            return false;
    }
    return stmt->kind == STMT_DUMMY || (stmt->kind == STMT_BLOCK && !stmt->block.declarations.count);
}

/* An own array is made when a block is entered, so a block around the statements holds its bounds. */
static CheckedStmt *check_with_own_arrays(Checker *checker, const Class *owner, DeclList arrays,
                                          const Stmt *body)
{
    CheckedStmt *around = new_stmt(checker, CHECKED_BLOCK, body->span);

    around->block.scope = scope_open(checker, SCOPE_BLOCK, body->span, checker->scope->procedure);
    for (size_t i = 0; i < arrays.count; i++)
        PUSH(checker->arena, around->block.segments,
             check_bounds(checker, arrays.items[i], declared_by(checker, owner, arrays.items[i])));
    PUSH(checker->arena, around->block.statements, check_body(checker, body));
    around->block.end = checker_point(checker, body->block.end);
    scope_close(checker);
    return around;
}

static void check_statements(Checker *checker, const Decl *decl, Class *owner, DeclList own_arrays)
{
    const Stmt *body = decl->procedure.body;
    Stmt statements;

    if (body->kind == STMT_BLOCK) {
        statements = *body;
        statements.block.declarations = class_declarations(checker, decl, true);
        body = &statements;
    }
    if (does_nothing(body) && !own_arrays.count)
        return;

    Procedure *procedure = owner->body = new_member(checker, owner, owner->name);
    add_this(checker, procedure, owner);

    size_t outer = open_procedure(checker, procedure);
    const Stmt *outer_body = algol(checker)->body;

    algol(checker)->body = body;
    procedure->body = own_arrays.count ? check_with_own_arrays(checker, owner, own_arrays, body)
                                       : check_body(checker, body);
    algol(checker)->body = outer_body;
    close_procedure(checker, procedure, outer);
}

void check_class(Checker *checker, const Decl *decl, Class *owner)
{
    DeclList declarations = class_declarations(checker, decl, false), arrays = {0}, own_arrays = {0};
    bool has_computed_bounds = false;

    if (!owner->scope)
        return;
    for (size_t i = 0; i < declarations.count; i++) {
        Decl *each = declarations.items[i];
        Procedure *procedure = each->kind == KIND_PROCEDURE && each->procedure.body
                                   ? declared_by(checker, owner, each)[0]->procedure
                                   : NULL;

        /* If a name is declared twice, it may lead to the other declaration. */
        if (procedure && procedure->span.start == each->identifiers.items[0].span.start) {
            check_procedure(checker, each->procedure.body, procedure);
        } else if (each->kind == KIND_ARRAY && each->is_own) {
            PUSH(checker->arena, own_arrays, each);
        } else if (each->kind == KIND_ARRAY) {
            PUSH(checker->arena, arrays, each);
            has_computed_bounds = has_computed_bounds || !has_only_numbers(each);
        }
    }
    if (has_computed_bounds)
        check_bounds_procedure(checker, owner, arrays);
    else
        check_segments(checker, owner, arrays, NULL);
    check_statements(checker, decl, owner, own_arrays);
}
