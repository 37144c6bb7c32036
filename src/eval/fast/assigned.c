/* Which variables surely have a value, so that reading them needs no check.
 *
 * A variable has one after an assignment, and after it has been read without a fault. In
 *
 *     if n > 0 then x := 1 else x := 2; y := x + n
 *
 * only the first n is checked. Nothing is proved in a body with labels, or of a variable that some statement
 * may take the value from. So a proof holds from its place to the end of the statement around it. */
#include "eval/fast/translator.h"
#include "program/walk.h"

/* Each statement is looked at once for each statement around it, so the search has a limit. */
enum { DEEPEST_SEARCH = 12 };

static bool keeps_its_value(const Translator *translator, const Symbol *variable)
{
    return !translator->survey.unassigns_anything && !translator->survey.is_unassigned[variable->id];
}

static bool starts_with_value(const Symbol *variable)
{
    return variable->starts_at_zero || variable->storage == STORAGE_OWN;
}

static void track_all(Translator *translator, SymbolList symbols)
{
    for (size_t i = 0; i < symbols.count && translator->tracked_count < MOST_TRACKED; i++) {
        const Symbol *symbol = symbols.items[i];

        if (symbol_is_data(symbol) && datatype_is_one_value(symbol->datatype) && !starts_with_value(symbol) &&
            (symbol->storage != STORAGE_FORMAL || symbol->mode == MODE_VALUE) &&
            keeps_its_value(translator, symbol))
            translator->tracked[translator->tracked_count++] = symbol;
    }
}

void track_variables(Translator *translator, const Procedure *procedure, bool has_labels)
{
    const CheckedStmt *body = procedure->body;

    translator->tracked_count = 0;
    translator->assigned = 0;
    if (has_labels)
        return;
    track_all(translator, procedure->formals);
    if (body->kind == CHECKED_BLOCK && body->block.scope)
        track_all(translator, body->block.scope->variables);
}

static Assigned bit_of(const Translator *translator, const Symbol *variable)
{
    for (size_t i = 0; i < translator->tracked_count; i++) {
        if (translator->tracked[i] == variable)
            return (Assigned)1 << i;
    }
    return 0;
}

/* The checker assigns to a temporary before it reads it. */
bool is_surely_assigned(const Translator *translator, const Symbol *variable)
{
    if (variable->storage == STORAGE_TEMPORARY)
        return !symbol_is_holder(variable);
    return (starts_with_value(variable) && keeps_its_value(translator, variable)) ||
           (translator->assigned & bit_of(translator, variable));
}

/* What must be read to find the variable. */
static Assigned assigned_by_finding(const Translator *translator, const CheckedExpr *variable)
{
    if (variable->kind == CHECKED_DEREFERENCE)
        return assigned_by_expression(translator, variable->access.base);
    if (variable->kind != CHECKED_FIELD && variable->kind != CHECKED_INDEX)
        return 0;
    return assigned_by_finding(translator, variable->access.base) |
           (variable->access.subscript ? assigned_by_expression(translator, variable->access.subscript) : 0);
}

Assigned assigned_by_expression(const Translator *translator, const CheckedExpr *expr)
{
    CheckedExprKind kind = expr->kind;
    const CheckedExpr *operand;
    Assigned assigned = 0;

    if (!translator->tracked_count)
        return 0;
    if (kind == CHECKED_VARIABLE)
        return bit_of(translator, expr->named.use.symbol);
    if (kind == CHECKED_CONDITIONAL)
        return assigned_by_expression(translator, expr->conditional.condition);
    if (kind != CHECKED_BINARY && kind != CHECKED_UNARY && kind != CHECKED_CONVERT &&
        kind != CHECKED_RANGE_CHECK)
        return assigned_by_finding(translator, expr);
    for (size_t i = 0; (operand = expr_operand(expr, i)); i++)
        assigned |= assigned_by_expression(translator, operand);
    return assigned;
}

static Assigned search(const Translator *translator, const CheckedStmt *stmt, int depth);

static Assigned assigned_by_case(const Translator *translator, const CheckedStmt *stmt, int depth)
{
    Assigned by_all = stmt->cases.otherwise ? search(translator, stmt->cases.otherwise, depth) : ~(Assigned)0;

    for (size_t i = 0; i < stmt->cases.arms.count; i++)
        by_all &= search(translator, stmt->cases.arms.items[i], depth);
    return assigned_by_expression(translator, stmt->cases.selector) | by_all;
}

static Assigned search(const Translator *translator, const CheckedStmt *stmt, int depth)
{
    Assigned assigned = 0;

    if (!stmt || !translator->tracked_count || depth++ > DEEPEST_SEARCH)
        return 0;
    switch (stmt->kind) {
    case CHECKED_ASSIGN:
        return assigned_by_expression(translator, stmt->assign.value) |
               assigned_by_expression(translator, stmt->assign.targets.items[0]);
    case CHECKED_IF:
        return assigned_by_expression(translator, stmt->branch.condition) |
               (search(translator, stmt->branch.then, depth) &
                search(translator, stmt->branch.otherwise, depth));
    case CHECKED_CASE: return assigned_by_case(translator, stmt, depth);
    case CHECKED_WITH: return search(translator, stmt->with.body, depth);
    case CHECKED_BLOCK:
        for (size_t i = 0; i < stmt->block.statements.count; i++)
            assigned |= search(translator, stmt->block.statements.items[i], depth);
        return assigned;
    case CHECKED_GOTO:
    case CHECKED_BREAK:
    case CHECKED_CONTINUE:
    case CHECKED_RETURN: return ~assigned; /* the next statement is not reached from here */
    case CHECKED_DUMMY:
    case CHECKED_PROCEDURE_STATEMENT:
    case CHECKED_FOR:
    case CHECKED_LOOP: break;
    }
    return 0;
}

Assigned assigned_by_statement(const Translator *translator, const CheckedStmt *stmt)
{
    return search(translator, stmt, 0);
}
