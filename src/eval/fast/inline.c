/* A function such as  mod := a - a ÷ b × b  needs no record. Its expression takes the place of the call, and
 * the actuals take the place of the formals. Neither has side effects, so after a fault the plain tree can
 * make the real call, and report it with the whole chain of calls. */
#include "eval/fast/translator.h"
#include "program/walk.h"

enum { MOST_FORMALS = 8 };

const Term *inlined_formal(const Translator *translator, const Symbol *symbol)
{
    const Procedure *function = translator->addressing.function;

    for (size_t i = 0; function && i < function->formals.count; i++) {
        if (function->formals.items[i] == symbol)
            return translator->addressing.formals[i];
    }
    return NULL;
}

static const CheckedStmt *without_brackets(const CheckedStmt *stmt)
{
    while (stmt && stmt->kind == CHECKED_BLOCK && !stmt->labels.count && !stmt->block.scope &&
           stmt->block.statements.count == 1)
        stmt = stmt->block.statements.items[0];
    return stmt && !stmt->labels.count ? stmt : NULL;
}

/* The body must assign the result on every path, and do nothing else. */
static const Term *lower_body(Translator *translator, const CheckedStmt *stmt)
{
    const Symbol *result = translator->addressing.function->result;

    stmt = without_brackets(stmt);
    if (stmt && stmt->kind == CHECKED_IF) {
        const Term *condition = lower(translator, stmt->branch.condition);
        const Term *then = condition ? lower_body(translator, stmt->branch.then) : NULL;

        return then ? term_choice(translator, condition, then, lower_body(translator, stmt->branch.otherwise))
                    : NULL;
    }
    if (!stmt || stmt->kind != CHECKED_ASSIGN || stmt->assign.targets.count > 1 ||
        stmt->assign.targets.items[0]->named.use.symbol != result ||
        stmt->assign.value->type != result->type || !class_fits(stmt->assign.value, result->qualification))
        return NULL;
    return lower(translator, stmt->assign.value);
}

static bool is_always_read(const CheckedExpr *expr, const Symbol *formal)
{
    const CheckedExpr *operand;

    if (expr->kind == CHECKED_CALL && !expr->named.use.symbol->builtin)
        return false;
    for (size_t i = 0; (operand = expr_operand(expr, i)) && (i == 0 || expr->kind != CHECKED_CONDITIONAL);
         i++) {
        if (is_always_read(operand, formal))
            return true;
    }
    return expr->kind == CHECKED_VARIABLE && expr->named.use.symbol == formal;
}

static const Term *lower_actual(Translator *translator, const Argument *argument, const Symbol *formal)
{
    const CheckedExpr *actual = argument->expr;

    if (argument->kind != formal->kind || !class_fits(actual, formal->qualification))
        return NULL;
    if (formal->kind == KIND_ARRAY)
        return formal->mode == MODE_NAME && actual->type == formal->type && actual->type != TYPE_REFERENCE &&
                       !actual->named.use.object
                   ? lower_array(translator, actual)
                   : NULL;
    if (formal->kind != KIND_SIMPLE || (formal->mode != MODE_NAME && formal->mode != MODE_VALUE) ||
        !type_converts(known_type(translator, actual), formal->type))
        return NULL;
    return lower_converted(translator, lower(translator, actual), formal->type, &actual->point);
}

static const Term *lower_call(Translator *translator, const CheckedExpr *call, const Procedure *function,
                              Addressing inside)
{
    const CheckedStmt *body = without_brackets(function->body);
    const Term *formals[MOST_FORMALS];

    if (!body || (body->kind != CHECKED_ASSIGN && body->kind != CHECKED_IF))
        return NULL;
    for (size_t i = 0; i < function->formals.count; i++) {
        const Symbol *formal = function->formals.items[i];

        formals[i] = lower_actual(translator, &call->named.arguments[i], formal);
        /* The fault of an actual that is called by value must not be lost. */
        if (!formals[i] || formals[i]->effect == EFFECT_ANY ||
            (formals[i]->effect == EFFECT_FAULT && formal->mode == MODE_VALUE &&
             !is_always_read(body->kind == CHECKED_IF ? body->branch.condition : body->assign.value, formal)))
            return NULL;
    }
    inside.function = function;
    inside.formals = formals;
    translator->addressing = inside;
    return lower_body(translator, body);
}

const Term *lower_inline(Translator *translator, const CheckedExpr *call)
{
    const Addressing outer = translator->addressing;
    const Knowledge *known = formal_knowledge(outer.version, call->named.use.symbol);
    const Symbol *name = known->procedure ? known->procedure : call->named.use.symbol;
    const Procedure *function = name->storage == STORAGE_VIRTUAL ? NULL : name->procedure;

    /* The statement in the body would count as a step. */
    if (!function || !function->result || function->result->type != known_type(translator, call) ||
        (known->procedure && function->result->type == TYPE_REFERENCE) ||
        function->formals.count != call->named.argument_count || function->formals.count > MOST_FORMALS ||
        translator->machine->limits.steps)
        return NULL;
    if (!outer.use) {
        translator->addressing.use = call;
        translator->inline_room = LARGEST_COPY;
    }

    Addressing inside = translator->addressing;
    if (known->procedure) {
        size_t levels =
            known->shared_levels < outer.shared_levels ? known->shared_levels : outer.shared_levels;

        inside = (Addressing){known->context, levels, .environment = NO_CELL, .use = inside.use,
                              .is_foreign = true};
    }
    /* At the function's own level and deeper, the display has other records. */
    if (inside.shared_levels > function->level)
        inside.shared_levels = function->level;
    if (inside.level >= function->level)
        inside.environment = NO_CELL;

    const Term *term = lower_call(translator, call, function, inside);
    translator->addressing = outer;
    return term && term->effect != EFFECT_ANY && term->size <= LARGEST_COPY ? term : NULL;
}
