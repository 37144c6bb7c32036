/* Statements and their labels (Report 4.1.3, 4.2, 4.3, 4.5, 4.7). */
#include "check/checker.h"

Action *new_action(Checker *checker, ActionKind kind, Span span)
{
    Action *action = NEW(checker->arena, Action);

    action->kind = kind;
    action->site = checker_site(checker, span);
    return action;
}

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

Action *check_body(Checker *checker, const Stmt *body)
{
    scope_open(checker, SCOPE_LABELS, body->span, checker->scope->procedure);
    declare_labels(checker, body);

    Action *action = check_statement(checker, body);
    scope_close(checker);
    return action;
}

static Term *assigned_value(Checker *checker, const Term *target, Term *value)
{
    bool is_storable = value->type <= TYPE_BOOLEAN || value->type == TYPE_ANY;

    if (target->type == TYPE_ERROR || value->type == TYPE_ERROR || (target->type == TYPE_ANY && is_storable))
        return value;
    if (value->type == TYPE_ANY || type_converts(value->type, target->type))
        return convert(checker, value, target->type);

    Diag *diag = diag_error(checker->diags, value->site.span, "%s cannot be assigned to '%s', which is %s",
                            kind_description(KIND_SIMPLE, value->type),
                            checker_quote(checker, target->site.span), type_name(target->type));
    note_declaration(diag, target->named.use.symbol);
    return value;
}

Action *assignment(Checker *checker, Span span, Term *target, Term *value)
{
    Action *action = new_action(checker, ACTION_ASSIGN, span);

    PUSH(checker->arena, action->assign.targets, target);
    action->assign.value = assigned_value(checker, target, value);
    return action;
}

static void check_assignment(Checker *checker, const Stmt *stmt, Action *action)
{
    const Term *typed = NULL;

    action->kind = ACTION_ASSIGN;
    for (size_t i = 0; i < stmt->assign.targets.count; i++) {
        Term *target = check_left_part(checker, stmt->assign.targets.items[i], true);

        if (!typed || typed->type >= TYPE_ANY)
            typed = target;
        else if (target->type < TYPE_ANY && target->type != typed->type)
            diag_error(checker->diags, target->site.span,
                       "'%s' is %s and '%s' is %s, but all left parts must have one type",
                       checker_quote(checker, target->site.span), type_name(target->type),
                       checker_quote(checker, typed->site.span), type_name(typed->type));
        PUSH(checker->arena, action->assign.targets, target);
    }
    if (typed)
        action->assign.value = assigned_value(checker, typed, check_expression(checker, stmt->assign.value));
}

static void check_procedure_statement(Checker *checker, const Expr *expr, Action *action)
{
    Use use = checker_resolve(checker, expr->named.identifier);

    action->kind = ACTION_CALL;
    if (use.symbol)
        action->term = check_call(checker, use, expr->span, expr->named.items);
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
    const Symbol *symbol = environment_find(checker->environment, name);
    const Builtin *builtin =
        symbol ? NULL : checker->options->registry->find(name->text, checker->options->dialect);
    return symbol ? symbol->type == TYPE_NONE : builtin && builtin->result == TYPE_NONE;
}

static Action *check_show(Checker *checker, const Stmt *stmt)
{
    if (stmt->show.as_statement && gives_no_value(checker, stmt->show.expr))
        return check_statement(checker, stmt->show.as_statement);

    const Builtin *show = checker->options->registry->show;
    Identifier identifier = {names_intern(checker->names, string_of(show->name)), stmt->span};
    Symbol *symbol = checker_new_symbol(checker, identifier, KIND_PROCEDURE, TYPE_NONE);
    Action *action = new_action(checker, ACTION_CALL, stmt->span);
    Expr *shown = stmt->show.expr;

    symbol->builtin = show;
    symbol->scope = NULL;
    action->term = check_call(checker, (Use){.symbol = symbol}, stmt->span, (ExprList){&shown, 1, 1});
    return action;
}

Action *check_statement(Checker *checker, const Stmt *stmt)
{
    if (stmt->kind == STMT_SHOW)
        return check_show(checker, stmt);

    Action *action = new_action(checker, ACTION_NOTHING, stmt->span);
    for (size_t i = 0; i < stmt->labels.count; i++)
        PUSH(checker->arena, action->labels,
             environment_find(checker->environment, stmt->labels.items[i].name));
    switch (stmt->kind) {
    case STMT_DUMMY:
    case STMT_SHOW: break;
    case STMT_ASSIGN: check_assignment(checker, stmt, action); break;
    case STMT_CALL: check_procedure_statement(checker, stmt->expr, action); break;
    case STMT_GOTO:
        action->kind = ACTION_GOTO;
        action->term = check_as(checker, stmt->expr, TYPE_LABEL);
        break;
    case STMT_IF:
        action->kind = ACTION_IF;
        action->branch.condition = check_as(checker, stmt->branch.condition, TYPE_BOOLEAN);
        action->branch.then = check_statement(checker, stmt->branch.then);
        if (stmt->branch.otherwise)
            action->branch.otherwise = check_statement(checker, stmt->branch.otherwise);
        break;
    case STMT_FOR: check_for(checker, stmt, action); break;
    case STMT_BLOCK: check_block(checker, stmt, action); break;
    }
    return action;
}
