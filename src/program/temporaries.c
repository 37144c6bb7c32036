/* The `temporaries` part of a record: cells for the values that must outlive a call.
 *
 * In  x[i] := (i + j) * (i % k + f(j))  the address of x[i], i + j and i % k are all known before f is
 * called, and are needed after it returns. They are made and used like a stack, so the n-th value that is
 * waiting gets the n-th cell. A constant or a simple variable gets none, because it is not computed.
 * Thunks and switch elements get none either: they run while the cells of their record are in use. */
#include "program/checker.h"
#include "program/walk.h"

typedef struct {
    Checker *checker;
    Procedure *procedure;
} Allocation;

static void allocate_within(Allocation *allocation, CheckedExpr *expr, int32_t cell);

static bool is_thunk_formal(const CheckedExpr *expr)
{
    return expr->kind == CHECKED_VARIABLE && symbol_holds_closure(expr->named.use.symbol);
}

static bool is_computed(const CheckedExpr *expr)
{
    if (expr->kind == CHECKED_CONVERT || expr->kind == CHECKED_RANGE_CHECK ||
        (expr->kind == CHECKED_UNARY && expr->operation.op == OP_PLUS))
        return is_computed(expr->operation.right);
    return expr->kind != CHECKED_CONSTANT && (expr->kind != CHECKED_VARIABLE || is_thunk_formal(expr));
}

/* The controlled variable of a for statement is one expression that stands in several places.
 * A reference, and the address of an attribute, wait where the collector can find them. */
static bool can_be_kept(const CheckedExpr *expr)
{
    bool is_attribute =
        (expr->kind == CHECKED_VARIABLE || expr->kind == CHECKED_ELEMENT) && expr->named.use.object;

    return is_computed(expr) && type_is_simple(expr->type) && expr->type != TYPE_REFERENCE &&
           expr->type != TYPE_POINTER && !is_attribute && !expr->is_controlled_variable;
}

static void keep(Allocation *allocation, CheckedExpr *expr, Storage storage, int32_t cell, Span lifetime)
{
    Checker *checker = allocation->checker;
    Procedure *procedure = allocation->procedure;
    Name *text = names_intern(checker->names, string_of(checker_quote(checker, expr->point.span)));
    Symbol *symbol =
        checker_new_symbol(checker, (Identifier){text, expr->point.span}, KIND_SIMPLE, expr->type);

    symbol->scope = procedure->scope;
    symbol->datatype = expr->datatype;
    symbol->storage = storage;
    symbol->offset = cell;
    symbol->lifetime = lifetime;
    expr->kept_in = symbol;
    PUSH(checker->arena, procedure->partial_results, symbol);
    if (procedure->partial_result_cells <= cell)
        procedure->partial_result_cells = cell + 1;
}

/* The operands are evaluated from left to right. Those before the last one that calls must be kept. */
static void allocate_operands(Allocation *allocation, CheckedExpr *const *operands, size_t count,
                              Storage storage, int32_t first_cell)
{
    const CheckedExpr *last_call = NULL;
    int32_t cell = first_cell;

    for (size_t i = 0; i < count; i++) {
        allocate_within(allocation, operands[i], cell);
        if (operands[i]->calls == CALLS_PROCEDURE && !operands[i]->is_controlled_variable)
            last_call = operands[i];
        cell += can_be_kept(operands[i]);
    }
    cell = first_cell;
    for (size_t i = 0; last_call && operands[i] != last_call; i++) {
        if (can_be_kept(operands[i]))
            keep(allocation, operands[i], storage, cell++,
                 span_join(operands[i + 1]->point.span, last_call->point.span));
    }
}

/* An actual's value goes straight into its formal, and a condition is used up before a branch is chosen. */
static void allocate_alternatives(Allocation *allocation, const CheckedExpr *expr, int32_t cell)
{
    CheckedExpr *operand;

    for (size_t i = 0; (operand = expr_operand(expr, i)); i++) {
        if (expr->kind != CHECKED_CALL || !expr->named.arguments[i].is_delayed)
            allocate_within(allocation, operand, cell);
    }
}

/* Gives cells from `cell` on to the parts of the expression. */
static void allocate_within(Allocation *allocation, CheckedExpr *expr, int32_t cell)
{
    if (expr->is_controlled_variable || expr->calls != CALLS_PROCEDURE)
        return;
    if (expr->kind == CHECKED_BINARY)
        allocate_operands(allocation, (CheckedExpr *[]){expr->operation.left, expr->operation.right}, 2,
                          STORAGE_PARTIAL_RESULT, cell);
    else if (expr->kind == CHECKED_ELEMENT)
        allocate_operands(allocation, expr->named.subscripts.items, expr->named.subscripts.count,
                          STORAGE_PARTIAL_RESULT, cell);
    else
        allocate_alternatives(allocation, expr, cell);
}

static void allocate_in_statement(void *context, const CheckedStmt *stmt, CheckedExpr *expr)
{
    Allocation *allocation = context;

    /* A left part that has a DataType is found after the value, so it does not wait. */
    if (stmt->kind != CHECKED_ASSIGN || stmt->assign.targets.items[0]->datatype) {
        allocate_within(allocation, expr, 0);
    } else if (expr == stmt->assign.value) {
        CheckedExprList operands = {0};

        for (size_t i = 0; i < stmt->assign.targets.count; i++)
            PUSH(allocation->checker->arena, operands, stmt->assign.targets.items[i]);
        PUSH(allocation->checker->arena, operands, expr);
        allocate_operands(allocation, operands.items, operands.count, STORAGE_LEFT_PART, 0);
    }
}

void allocate_temporaries(Checker *checker, Procedure *procedure)
{
    if (scheme_has(procedure->scheme, PART_TEMPORARIES))
        walk_expressions(procedure->body, allocate_in_statement, &(Allocation){checker, procedure});
}
