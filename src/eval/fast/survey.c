/* One walk over the unit finds what it may do. A program pays for nothing else: without `dispose` no formal
 * can lose its address, and without `@` no pointer leads into the stack. */
#include <string.h>

#include "eval/fast/translator.h"
#include "eval/primitive.h"
#include "program/walk.h"

static Entrance *entrance_of(const Translator *translator, const Procedure *procedure)
{
    return routine_entrance(&translator->plain.compiled->routines[procedure->index]);
}

/* The plain tree gives a landing to every body whose label stands in a switch. Here a body needs one only if
 * a label or switch is used in another body, or for more than a goto. */
static void note_landings(Translator *translator, const CheckedExpr *expr, bool is_goto)
{
    if (expr->kind == CHECKED_LABEL || expr->kind == CHECKED_SWITCH || expr->kind == CHECKED_WHOLE_NAME) {
        const Symbol *symbol = expr->named.use.symbol;

        if ((symbol->kind == KIND_LABEL || symbol->kind == KIND_SWITCH) &&
            symbol->storage != STORAGE_FORMAL && is_of_this_unit(translator, symbol->scope->procedure) &&
            (!is_goto || symbol->scope->procedure != expr->point.scope->procedure))
            entrance_of(translator, symbol->scope->procedure)->needs_landing = true;
    }
    for (size_t i = 0; expr->kind == CHECKED_CALL && i < expr->named.argument_count; i++) {
        const Argument *argument = &expr->named.arguments[i];

        for (size_t j = 0; j < argument->integer_labels.count; j++)
            routine_entrance(declared_nodes(&translator->plain, argument->integer_labels.items[j])->home)
                ->needs_landing = true;
    }
}

static void note_primitive(Survey *survey, const CheckedExpr *call)
{
    const Primitive *function = call->primitive.function;

    if (function == &primitive_dispose || function == &primitive_dispose_strictly ||
        function == &primitive_set_length)
        survey->may_dispose = true;
    if (function != &primitive_unassign || survey->unassigns_anything)
        return;

    const CheckedExpr *variable = call->primitive.operands.items[0];
    if (variable->kind == CHECKED_VARIABLE && variable->named.use.symbol->storage == STORAGE_LOCAL)
        survey->is_unassigned[variable->named.use.symbol->id] = true;
    else
        survey->unassigns_anything = true;
}

/* If the callee is not known, any of its formals may be called by reference. */
static bool shares_field_of_arm(const CheckedExpr *call)
{
    const Procedure *callee = call->named.use.symbol ? call->named.use.symbol->procedure : NULL;

    for (size_t i = 0; i < call->named.argument_count; i++) {
        const CheckedExpr *actual = call->named.arguments[i].expr;

        if (actual && lies_in_arm(actual) && (!callee || callee->formals.items[i]->mode != MODE_VALUE))
            return true;
    }
    return false;
}

static void visit(void *context, const CheckedStmt *stmt, CheckedExpr *expr);

static void survey_expression(Translator *translator, const CheckedExpr *expr, bool is_goto)
{
    Survey *survey = &translator->survey;
    const CheckedExpr *operand;

    note_landings(translator, expr, is_goto);
    if ((expr->kind == CHECKED_CALL || expr->kind == CHECKED_WHOLE_NAME) && expr->named.use.symbol->builtin &&
        strcmp(expr->named.use.symbol->builtin->name, "dispose") == 0)
        survey->may_dispose = true;
    /* A procedure value points to its environment. */
    if (expr->kind == CHECKED_ADDRESS ||
        (expr->kind == CHECKED_PROCEDURE_VALUE &&
         (!expr->named.use.symbol->procedure || symbol_level(expr->named.use.symbol))))
        survey->takes_addresses = true;
    /* A long string gives up its old block when it grows. */
    if (expr->datatype && datatype_is_long_string(expr->datatype))
        survey->may_dispose = true;
    if ((expr->kind == CHECKED_CALL || expr->kind == CHECKED_INDIRECT_CALL) && shares_field_of_arm(expr))
        survey->shares_fields_of_arms = true;
    if (expr->kind == CHECKED_PRIMITIVE)
        note_primitive(survey, expr);
    if (expr->kind == CHECKED_SEQUENCE)
        walk_expressions(expr->sequence.effect, visit, translator);
    for (size_t i = 0; (operand = expr_operand(expr, i)); i++)
        survey_expression(translator, operand, is_goto && expr->kind == CHECKED_CONDITIONAL);
}

static void visit(void *context, const CheckedStmt *stmt, CheckedExpr *expr)
{
    Translator *translator = context;

    if (stmt->kind == CHECKED_WITH && lies_in_arm(expr))
        translator->survey.shares_fields_of_arms = true;
    survey_expression(translator, expr, stmt->kind == CHECKED_GOTO);
}

static void survey_symbol(Translator *translator, const Symbol *symbol)
{
    for (size_t i = 0; i < symbol->elements.count; i++)
        survey_expression(translator, symbol->elements.items[i], true);
    if (symbol->storage == STORAGE_FORMAL && mode_copies_back(symbol->mode))
        translator->survey.unassigns_anything = true;
    if (symbol->kind == KIND_LABEL && symbol->storage != STORAGE_FORMAL)
        entrance_of(translator, symbol->scope->procedure)->has_labels = true;
}

void survey_unit(Translator *translator)
{
    const CheckedUnit *unit = translator->plain.compiled->checked;
    bool is_open = translator->is_open;

    translator->survey = (Survey){.may_dispose = is_open,
                                  .takes_addresses = is_open && unit->has_datatypes,
                                  .unassigns_anything = is_open || !unit->has_datatypes};
    if (!translator->survey.unassigns_anything)
        translator->survey.is_unassigned = NEW_ARRAY(translator->arena, bool, unit->next_id);
    for (size_t i = 0; i < unit->procedures.count; i++)
        walk_expressions(unit->procedures.items[i]->body, visit, translator);
    for (size_t i = 0; i < unit->scopes.count; i++) {
        for (size_t j = 0; j < unit->scopes.items[i]->symbols.count; j++)
            survey_symbol(translator, unit->scopes.items[i]->symbols.items[j]);
    }
}
