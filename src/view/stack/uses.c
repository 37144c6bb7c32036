#include "view/stack/uses.h"

#include <stdlib.h>

#include "program/walk.h"

typedef struct {
    Arena *arena;
    const Procedure *procedure;
    VariableUses uses;
} UseCollector;

static const Symbol *named_variable(const CheckedExpr *expr)
{
    if (expr->kind != CHECKED_VARIABLE && expr->kind != CHECKED_ELEMENT && expr->kind != CHECKED_WHOLE_NAME)
        return NULL;

    const Symbol *symbol = expr->named.use.symbol;
    bool is_data =
        symbol->kind == KIND_SIMPLE || symbol->kind == KIND_ARRAY || symbol->kind == KIND_UNSPECIFIED;

    return is_data && symbol->scope && symbol->storage != STORAGE_TEMPORARY && symbol->offset != NO_CELL &&
                   !symbol_is_attribute(symbol) && !expr->named.use.is_dynamic
               ? symbol
               : NULL;
}

static void collect(void *context, const CheckedStmt *stmt, CheckedExpr *expr)
{
    UseCollector *collector = context;
    const Symbol *symbol = named_variable(expr);
    CheckedExpr *operand;

    if (symbol)
        PUSH(collector->arena, collector->uses,
             (VariableUse){symbol,
                           collector->procedure->level -
                               (symbol->storage == STORAGE_OWN ? 0 : symbol_level(symbol)),
                           collector->uses.count});
    for (size_t i = 0; (operand = expr_operand(expr, i)); i++)
        collect(context, stmt, operand);
}

static int compare_orders(const void *a, const void *b)
{
    size_t left = ((const VariableUse *)a)->order, right = ((const VariableUse *)b)->order;

    return (left > right) - (left < right);
}

static int compare_symbols(const void *a, const void *b)
{
    uint32_t left = ((const VariableUse *)a)->symbol->id, right = ((const VariableUse *)b)->symbol->id;

    return left == right ? compare_orders(a, b) : (left > right) - (left < right);
}

VariableUses uses_of_procedure(Arena *arena, const Procedure *procedure)
{
    UseCollector collector = {.arena = arena, .procedure = procedure};
    VariableUses *uses = &collector.uses;
    size_t kept = 1;

    walk_procedure(procedure, collect, &collector);
    if (!uses->count)
        return *uses;
    qsort(uses->items, uses->count, sizeof *uses->items, compare_symbols);
    for (size_t i = 1; i < uses->count; i++) {
        if (uses->items[i].symbol != uses->items[kept - 1].symbol)
            uses->items[kept++] = uses->items[i];
    }
    uses->count = kept;
    qsort(uses->items, uses->count, sizeof *uses->items, compare_orders);
    return *uses;
}
