/* Statements and their labels (Report 4.1.3, 4.2, 4.3, 4.5, 4.7). */
#include "eval/builtin.h"
#include "lang/algol/check/checker.h"

/* A label belongs to the smallest block around it. Compound and conditional statements are no blocks. */
void declare_labels(Checker *checker, const Stmt *stmt)
{
    for (size_t i = 0; i < stmt->labels.count; i++)
        checker_declare(checker, stmt->labels.items[i], KIND_LABEL, TYPE_LABEL);
    if (stmt->kind == STMT_IF) {
        declare_labels(checker, stmt->branch.then);
        if (stmt->branch.otherwise)
            declare_labels(checker, stmt->branch.otherwise);
    } else if (stmt->kind == STMT_BLOCK && !stmt->block.declarations.count && !stmt->block.stays_open) {
        for (size_t i = 0; i < stmt->block.statements.count; i++)
            declare_labels(checker, stmt->block.statements.items[i]);
    }
}

CheckedStmt *check_body(Checker *checker, const Stmt *body)
{
    scope_open(checker, SCOPE_LABELS, body->span, checker->scope->procedure);
    declare_labels(checker, body);

    CheckedStmt *checked = check_statement(checker, body);
    scope_close(checker);
    return checked;
}

static CheckedExpr *assigned_value(Checker *checker, const CheckedExpr *target, CheckedExpr *value)
{
    bool is_storable = type_is_simple(value->type) || value->type == TYPE_ANY;

    if (target->type == TYPE_ERROR || value->type == TYPE_ERROR || (target->type == TYPE_ANY && is_storable))
        return value;
    if (value->type == TYPE_ANY || type_converts(value->type, target->type))
        return target->type == TYPE_REFERENCE ? convert_reference(checker, value, target->qualification)
                                              : convert(checker, value, target->type);

    Diag *diag = diag_error(
        checker->diags, value->point.span, "%s cannot be assigned to '%s', which is %s",
        kind_description(KIND_SIMPLE, value->type), checker_quote(checker, target->point.span),
        target->qualification ? describe_type(checker, KIND_SIMPLE, target->type, target->qualification)
                              : _(type_name(target->type)));
    note_declaration(diag, target->named.use.symbol);
    return value;
}

CheckedStmt *assignment(Checker *checker, Span span, CheckedExpr *target, CheckedExpr *value)
{
    return new_assignment(checker, span, target, assigned_value(checker, target, value));
}

void check_denotes(Checker *checker, const Stmt *stmt, const CheckedExpr *target)
{
    if (stmt->denotes && type_is_simple(target->type) && target->type != TYPE_REFERENCE)
        diag_error(checker->diags, target->point.span,
                   "'%s' is %s, but ':-' assigns only references; write ':='",
                   checker_quote(checker, target->point.span), _(type_name(target->type)));
}

/* The left parts must agree. Gives the one that the value must fit: of two classes, the narrower. */
static const CheckedExpr *stricter_left_part(Checker *checker, const CheckedExpr *typed,
                                             const CheckedExpr *target)
{
    if (type_is_simple(target->type) && target->type != typed->type)
        diag_error(checker->diags, target->point.span,
                   "'%s' is %s and '%s' is %s, but all left parts must have one type",
                   checker_quote(checker, target->point.span), _(type_name(target->type)),
                   checker_quote(checker, typed->point.span), _(type_name(typed->type)));
    else if (!classes_are_related(target->qualification, typed->qualification))
        diag_error(checker->diags, target->point.span,
                   "'%s' is a ref(%s) and '%s' is a ref(%s), so no object fits both",
                   checker_quote(checker, target->point.span), target->qualification->name,
                   checker_quote(checker, typed->point.span), typed->qualification->name);
    else if (target->qualification && target->qualification->depth > typed->qualification->depth)
        return target;
    return typed;
}

static void check_assignment(Checker *checker, const Stmt *stmt, CheckedStmt *checked)
{
    const CheckedExpr *typed = NULL;

    checked->kind = CHECKED_ASSIGN;
    checked->assign.targets.capacity = stmt->assign.targets.count;
    checked->assign.targets.items = NEW_ARRAY(checker->arena, CheckedExpr *, stmt->assign.targets.count);
    for (size_t i = 0; i < stmt->assign.targets.count; i++) {
        CheckedExpr *target = check_left_part(checker, stmt->assign.targets.items[i], true);

        typed = typed && type_is_simple(typed->type) ? stricter_left_part(checker, typed, target) : target;
        PUSH(checker->arena, checked->assign.targets, target);
    }
    if (!typed)
        return;
    check_denotes(checker, stmt, typed);
    checked->assign.value = assigned_value(checker, typed, check_expression(checker, stmt->assign.value));
}

static void check_procedure_statement(Checker *checker, const Expr *expr, CheckedStmt *checked)
{
    checked->kind = CHECKED_PROCEDURE_STATEMENT;
    if (expr->kind == EXPR_NEW) {
        checked->expr = check_new(checker, expr);
        return;
    }

    NameUse use = resolve_named(checker, expr);
    if (use.symbol)
        checked->expr = check_call(checker, use, expr->span, expr->named.items);
}

/* The expression is checked again later, so this check reports nothing. */
static const Symbol *find_attribute_quietly(const Checker *checker, const Expr *expr)
{
    AlgolChecker quiet = *algol(checker);

    quiet.checker.diags = &(Diags){.arena = checker->arena};
    quiet.checker.avoids_temporaries = true;
    return resolve_remote(&quiet.checker, expr).symbol;
}

/* Whether an entry that reads both ways is a statement: it calls a procedure that has no value. */
static bool gives_no_value(const Checker *checker, const Expr *expr)
{
    if (expr->kind == EXPR_CONDITIONAL)
        return gives_no_value(checker, expr->conditional.then) ||
               gives_no_value(checker, expr->conditional.otherwise);
    if (expr->kind != EXPR_NAME && expr->kind != EXPR_CALL)
        return false;

    const Name *name = expr->named.identifier.name;
    const Symbol *symbol =
        expr->named.object ? find_attribute_quietly(checker, expr) : checker_find(checker, name);
    const Builtin *builtin = symbol ? NULL : library_find(name->text, checker_dialect(checker));
    return symbol ? symbol->type == TYPE_NONE && symbol->kind != KIND_CLASS
                  : builtin && builtin->result == TYPE_NONE;
}

static CheckedStmt *check_show(Checker *checker, const Stmt *stmt)
{
    if (stmt->show.as_statement && gives_no_value(checker, stmt->show.expr))
        return check_statement(checker, stmt->show.as_statement);

    Identifier identifier = {names_intern(checker->names, string_of(show_procedure.name)), stmt->span};
    NameUse use = {.symbol = symbol_without_scope(checker, identifier, &show_procedure)};
    Expr *shown = stmt->show.expr;
    const Symbol *attribute =
        shown->kind == EXPR_NAME && shown->named.object ? find_attribute_quietly(checker, shown) : NULL;
    Expr group = {.kind = EXPR_GROUP, .span = shown->span, .operation.right = shown};

    /* As an actual, a virtual procedure would be passed and not called. */
    if (attribute && attribute->storage == STORAGE_VIRTUAL)
        shown = &group;
    return new_procedure_statement(checker, check_call(checker, use, stmt->span, (ExprList){&shown, 1, 1}));
}

CheckedStmt *check_statement(Checker *checker, const Stmt *stmt)
{
    if (stmt->kind == STMT_SHOW)
        return check_show(checker, stmt);

    CheckedStmt *checked =
        new_stmt(checker, stmt->kind == STMT_ASSIGN ? CHECKED_ASSIGN : CHECKED_DUMMY, stmt->span);
    for (size_t i = 0; i < stmt->labels.count; i++)
        PUSH(checker->arena, checked->labels,
             environment_find(checker->environment, stmt->labels.items[i].name));
    switch (stmt->kind) {
    case STMT_DUMMY:
    case STMT_SHOW: break;
    case STMT_ASSIGN: check_assignment(checker, stmt, checked); break;
    case STMT_CALL: check_procedure_statement(checker, stmt->expr, checked); break;
    case STMT_GOTO:
        checked->kind = CHECKED_GOTO;
        checked->expr = check_as(checker, stmt->expr, TYPE_LABEL);
        break;
    case STMT_IF:
        checked->kind = CHECKED_IF;
        checked->branch.condition = check_as(checker, stmt->branch.condition, TYPE_BOOLEAN);
        checked->branch.then = check_statement(checker, stmt->branch.then);
        if (stmt->branch.otherwise)
            checked->branch.otherwise = check_statement(checker, stmt->branch.otherwise);
        break;
    case STMT_FOR: check_for(checker, stmt, checked); break;
    case STMT_WHILE: check_while(checker, stmt, checked); break;
    case STMT_BLOCK: check_block(checker, stmt, checked); break;
    }
    return checked;
}
