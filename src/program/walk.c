#include "program/walk.h"

static CheckedExpr *one_of(size_t index, CheckedExpr *first, CheckedExpr *second, CheckedExpr *third)
{
    CheckedExpr *const all[] = {first, second, third};

    return index < COUNT_OF(all) ? all[index] : NULL;
}

CheckedExpr *expr_operand(const CheckedExpr *expr, size_t index)
{
    switch (expr->kind) {
    case CHECKED_ERROR:
    case CHECKED_CONSTANT:
    case CHECKED_STRING:
    case CHECKED_PROCEDURE_VALUE:
    case CHECKED_LABEL: break;
    case CHECKED_VARIABLE:
    case CHECKED_WHOLE_NAME: return one_of(index, expr->named.use.object, NULL, NULL);
    case CHECKED_CLASS_TEST: return one_of(index, expr->test.object, NULL, NULL);
    case CHECKED_ELEMENT:
    case CHECKED_SWITCH:
        if (expr->named.use.object && index-- == 0)
            return expr->named.use.object;
        return index < expr->named.subscripts.count ? expr->named.subscripts.items[index] : NULL;
    case CHECKED_NEW:
    case CHECKED_CALL: return index < expr->named.argument_count ? expr->named.arguments[index].expr : NULL;
    case CHECKED_CONVERT:
    case CHECKED_RANGE_CHECK:
    case CHECKED_WRAP:
    case CHECKED_UNARY: return one_of(index, expr->operation.right, NULL, NULL);
    case CHECKED_BINARY: return one_of(index, expr->operation.left, expr->operation.right, NULL);
    case CHECKED_CONDITIONAL:
        return one_of(index, expr->conditional.condition, expr->conditional.then,
                      expr->conditional.otherwise);
    case CHECKED_UNTIL_TEST: return one_of(index, expr->within.value, expr->within.limit, expr->within.step);
    case CHECKED_FIELD:
    case CHECKED_INDEX:
    case CHECKED_DEREFERENCE:
    case CHECKED_ADDRESS: return one_of(index, expr->access.base, expr->access.subscript, NULL);
    case CHECKED_SEQUENCE: return one_of(index, expr->sequence.value, NULL, NULL);
    case CHECKED_PRIMITIVE:
        return index < expr->primitive.operands.count ? expr->primitive.operands.items[index] : NULL;
    case CHECKED_INDIRECT_CALL:
        if (index-- == 0)
            return expr->named.use.object;
        return index < expr->named.argument_count ? expr->named.arguments[index].expr : NULL;
    }
    return NULL;
}

static void walk_list(const CheckedStmt *stmt, CheckedExprList list, ExprVisitor *visit, void *context)
{
    for (size_t i = 0; i < list.count; i++)
        visit(context, stmt, list.items[i]);
}

static void walk_for(const CheckedStmt *loop, ExprVisitor *visit, void *context)
{
    for (size_t i = 0; i < loop->loop.elements.count; i++) {
        const LoopElement *element = &loop->loop.elements.items[i];

        walk_expressions(element->start, visit, context);
        walk_expressions(element->step, visit, context);
        if (element->test)
            visit(context, loop, element->test);
        walk_expressions(element->advance, visit, context);
    }
    walk_expressions(loop->loop.body, visit, context);
}

void walk_expressions(const CheckedStmt *stmt, ExprVisitor *visit, void *context)
{
    if (!stmt)
        return;
    switch (stmt->kind) {
    case CHECKED_DUMMY:
    case CHECKED_BREAK:
    case CHECKED_CONTINUE:
    case CHECKED_RETURN: break;
    case CHECKED_ASSIGN:
        walk_list(stmt, stmt->assign.targets, visit, context);
        visit(context, stmt, stmt->assign.value);
        break;
    case CHECKED_PROCEDURE_STATEMENT:
    case CHECKED_GOTO: visit(context, stmt, stmt->expr); break;
    case CHECKED_IF:
        visit(context, stmt, stmt->branch.condition);
        walk_expressions(stmt->branch.then, visit, context);
        walk_expressions(stmt->branch.otherwise, visit, context);
        break;
    case CHECKED_FOR: walk_for(stmt, visit, context); break;
    case CHECKED_CASE:
        visit(context, stmt, stmt->cases.selector);
        for (size_t i = 0; i < stmt->cases.arms.count; i++)
            walk_expressions(stmt->cases.arms.items[i], visit, context);
        walk_expressions(stmt->cases.otherwise, visit, context);
        break;
    case CHECKED_LOOP:
        if (stmt->repeat.test)
            visit(context, stmt, stmt->repeat.test);
        walk_expressions(stmt->repeat.body, visit, context);
        if (stmt->repeat.until)
            visit(context, stmt, stmt->repeat.until);
        walk_expressions(stmt->repeat.advance, visit, context);
        break;
    case CHECKED_WITH:
        visit(context, stmt, stmt->with.variable);
        walk_expressions(stmt->with.body, visit, context);
        break;
    case CHECKED_BLOCK:
        for (size_t i = 0; i < stmt->block.segments.count; i++)
            walk_list(stmt, stmt->block.segments.items[i].bounds, visit, context);
        for (size_t i = 0; i < stmt->block.statements.count; i++)
            walk_expressions(stmt->block.statements.items[i], visit, context);
        break;
    }
}

static bool any_has_label(CheckedStmt *const *stmts, size_t count, const Symbol *label)
{
    for (size_t i = 0; i < count; i++) {
        if (stmt_has_label(stmts[i], label))
            return true;
    }
    return false;
}

bool stmt_has_label(const CheckedStmt *stmt, const Symbol *label)
{
    if (!stmt)
        return false;
    for (size_t i = 0; i < stmt->labels.count; i++) {
        if (stmt->labels.items[i] == label)
            return true;
    }
    switch (stmt->kind) {
    case CHECKED_DUMMY:
    case CHECKED_ASSIGN:
    case CHECKED_PROCEDURE_STATEMENT:
    case CHECKED_GOTO:
    case CHECKED_BREAK:
    case CHECKED_CONTINUE:
    case CHECKED_RETURN: break;
    case CHECKED_IF:
        return stmt_has_label(stmt->branch.then, label) || stmt_has_label(stmt->branch.otherwise, label);
    case CHECKED_FOR: return stmt_has_label(stmt->loop.body, label);
    case CHECKED_LOOP: return stmt_has_label(stmt->repeat.body, label);
    case CHECKED_WITH: return stmt_has_label(stmt->with.body, label);
    case CHECKED_BLOCK:
        return any_has_label(stmt->block.statements.items, stmt->block.statements.count, label);
    case CHECKED_CASE:
        return any_has_label(stmt->cases.arms.items, stmt->cases.arms.count, label) ||
               stmt_has_label(stmt->cases.otherwise, label);
    }
    return false;
}

size_t case_arm(const CheckedStmt *stmt, int64_t value)
{
    size_t low = 0, high = stmt->cases.labels.count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const CaseLabel *label = &stmt->cases.labels.items[middle];

        if (value > label->high)
            low = middle + 1;
        else if (value < label->low)
            high = middle;
        else
            return label->arm;
    }
    return stmt->cases.arms.count;
}

static void walk_switches(const Scope *block, ExprVisitor *visit, void *context)
{
    for (size_t i = 0; i < block->symbols.count; i++) {
        for (size_t j = 0; j < block->symbols.items[i]->elements.count; j++)
            visit(context, NULL, block->symbols.items[i]->elements.items[j]);
    }
    for (size_t i = 0; i < block->inner_blocks.count; i++)
        walk_switches(block->inner_blocks.items[i], visit, context);
}

void walk_procedure(const Procedure *procedure, ExprVisitor *visit, void *context)
{
    walk_switches(procedure->scope, visit, context);
    walk_expressions(procedure->body, visit, context);
}

bool are_constants(CheckedExprList exprs)
{
    for (size_t i = 0; i < exprs.count; i++) {
        if (exprs.items[i]->kind != CHECKED_CONSTANT)
            return false;
    }
    return true;
}
