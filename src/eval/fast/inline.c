/* A function such as  mod := a - a ÷ b × b  needs no record. Its expression takes the place of the call, and
 * the actuals take the place of the formals. Neither has side effects, so after a fault the plain tree can
 * make the real call, and report it with the whole chain of calls.
 *
 * Under a limit of steps, the statements of the body are counted after the value has been computed. If too
 * few steps are left, the plain tree makes the real call too, and meets the limit there. */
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

const CheckedStmt *without_brackets(const CheckedStmt *stmt)
{
    while (stmt && stmt->kind == CHECKED_BLOCK && !stmt->labels.count && !stmt->block.segments.count &&
           stmt->block.statements.count == 1)
        stmt = stmt->block.statements.items[0];
    return stmt && !stmt->labels.count ? stmt : NULL;
}

static const Term *with_steps(Translator *translator, const Term *value, uint64_t steps)
{
    if (!value || !translator->machine->limits.steps)
        return value;

    Term *term = term_operation(translator, NULL, value->type == TYPE_REAL ? do_real_steps : do_integer_steps,
                                value->type, EFFECT_FAULT, value);
    term->detail.steps = steps;
    return term;
}

/* The body must assign the result on every path, and do nothing else. It has taken `steps` on its way here.
 */
static const Term *lower_body(Translator *translator, const CheckedStmt *stmt, uint64_t steps)
{
    const Symbol *result = translator->addressing.function->result;

    stmt = without_brackets(stmt);
    if (!stmt)
        return NULL;
    steps += !stmt->is_implicit && stmt->point.span.source;
    if (stmt->kind == CHECKED_IF) {
        const Term *condition = lower(translator, stmt->branch.condition);
        const Term *then = condition ? lower_body(translator, stmt->branch.then, steps) : NULL;

        return then ? term_choice(translator, condition, then,
                                  lower_body(translator, stmt->branch.otherwise, steps))
                    : NULL;
    }
    if (stmt->kind != CHECKED_ASSIGN || !assigns_variable(stmt, result) ||
        stmt->assign.value->type != result->type || !class_fits(stmt->assign.value, result->qualification))
        return NULL;
    return with_steps(translator, lower(translator, stmt->assign.value), steps);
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

/* The body changes nothing, so it needs no copy of a variable. */
static const Term *lower_data_actual(Translator *translator, const CheckedExpr *actual, const Symbol *formal)
{
    if (!is_copied_simply(formal->datatype) || (formal->mode != MODE_VALUE && formal->mode != MODE_REFERENCE))
        return NULL;
    if (formal->mode == MODE_VALUE && formal->type != TYPE_AGGREGATE)
        return lower(translator, actual);
    if (formal->datatype->kind == DATA_STRING || !datatype_shares_cells(actual->datatype, formal->datatype) ||
        lies_in_arm(actual))
        return NULL;
    return lower_place(translator, actual, false);
}

static const Term *lower_actual(Translator *translator, const Argument *argument, const Symbol *formal)
{
    const CheckedExpr *actual = argument->expr;

    if (argument->kind != formal->kind || !class_fits(actual, formal->qualification))
        return NULL;
    if (symbol_is_data(formal))
        return lower_data_actual(translator, actual, formal);
    if (formal->kind == KIND_ARRAY)
        return formal->mode == MODE_NAME && actual->type == formal->type && actual->type != TYPE_REFERENCE &&
                       !actual->named.use.object
                   ? lower_array(translator, actual)
                   : NULL;
    if (formal->kind != KIND_SIMPLE || (formal->mode != MODE_NAME && formal->mode != MODE_VALUE) ||
        !type_converts(known_type(translator, actual), formal->type))
        return NULL;
    return term_converted(translator, lower(translator, actual), formal->type, &actual->point);
}

/* `is_direct` is false if the function is called through a formal. Each actual is then a thunk. */
static const Term *lower_call(Translator *translator, const CheckedExpr *call, const Procedure *function,
                              Addressing inside, bool is_direct)
{
    const CheckedStmt *body = without_brackets(function->body);
    const Term *formals[MOST_FORMALS];

    if (!body || (body->kind != CHECKED_ASSIGN && body->kind != CHECKED_IF))
        return NULL;
    for (size_t i = 0; i < function->formals.count; i++) {
        const Symbol *formal = function->formals.items[i];
        const Argument *argument = &call->named.arguments[i];

        formals[i] = lower_counted(translator, lower_actual(translator, argument, formal), argument->expr,
                                   is_direct ? formal->mode : MODE_NAME);
        /* The fault of an actual that the call evaluates must not be lost. */
        if (!formals[i] || !term_is_pure(formals[i]) ||
            (term_unmarked(translator, formals[i])->effect == EFFECT_FAULT && formal->mode != MODE_NAME &&
             !is_always_read(body->kind == CHECKED_IF ? body->branch.condition : body->assign.value, formal)))
            return NULL;
    }
    inside.function = function;
    inside.formals = formals;
    translator->addressing = inside;
    return lower_body(translator, body, 0);
}

const Term *lower_inline(Translator *translator, const CheckedExpr *call)
{
    const Addressing outer = translator->addressing;
    const Knowledge *known = formal_knowledge(outer.version, call->named.use.symbol);
    const Symbol *name = known->procedure ? known->procedure : call->named.use.symbol;
    const Procedure *function = name->storage == STORAGE_VIRTUAL ? NULL : name->procedure;
    bool counts = translator->machine->limits.steps;

    if (!function || !function->result || function->result->type != known_type(translator, call) ||
        function->result->type == TYPE_AGGREGATE ||
        (known->procedure && function->result->type == TYPE_REFERENCE) ||
        function->formals.count != call->named.argument_count || function->formals.count > MOST_FORMALS ||
        (counts && outer.use))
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

    const Term *term = lower_call(translator, call, function, inside, !known->procedure);
    translator->addressing = outer;
    if (!term || !term_is_pure(term) || term->size > LARGEST_COPY)
        return NULL;
    /* To count is a side effect, so no larger expression may be replayed. */
    return counts ? term_impure(translator, TERM_REGION, term) : term;
}
