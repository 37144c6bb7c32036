/* Assignments. */
#include <assert.h>

#include "eval/fast/translator.h"

/* The terms of an assignment. Without targets, the value does the whole work. Without a value, only the plain
 * tree can do it. */
typedef struct {
    const Term *targets[MOST_LEFT_PARTS], *value;
    size_t count;
    bool is_pure, has_formals, has_only_places;
} Assignment;

static void add_target(Assignment *lowered, const Term *target)
{
    lowered->targets[lowered->count++] = target;
    lowered->is_pure = lowered->is_pure && term_is_pure(target);
    lowered->has_formals = lowered->has_formals || target->kind == TERM_FORMAL;
    lowered->has_only_places = lowered->has_only_places && target->kind == TERM_PLACE;
}

static const Term *lower_left_parts(Translator *translator, const CheckedStmt *stmt, Assignment *lowered)
{
    const CheckedExprList *targets = &stmt->assign.targets;
    Type type = known_type(translator, stmt->assign.value);

    if (targets->count > MOST_LEFT_PARTS)
        return NULL;
    for (size_t i = 0; i < targets->count; i++) {
        const CheckedExpr *expr = targets->items[i];
        const Term *target = type_is_simple(known_type(translator, expr)) ? lower(translator, expr) : NULL;

        if (!target || (!target->is_variable && target->kind != TERM_FORMAL) ||
            !type_converts(type, target->type) || (targets->count > 1 && type != target->type) ||
            !class_fits(stmt->assign.value, expr->qualification))
            return NULL;
        add_target(lowered, target);
    }
    assert(lowered->targets[0]);
    return term_converted(translator, lower(translator, stmt->assign.value), lowered->targets[0]->type,
                          &targets->items[0]->point);
}

static const Term *lower_data_assignment(Translator *translator, const CheckedStmt *stmt, Assignment *lowered)
{
    const CheckedExpr *expr = stmt->assign.targets.items[0];
    const Term *change = lower_change(translator, stmt), *target = lower_place(translator, expr, true);

    if (change || !target || !is_copied_simply(expr->datatype) || expr->datatype->has_variants)
        return change;
    lowered->is_pure = !lies_in_arm(expr);

    const Term *value = lower(translator, stmt->assign.value);
    if (expr->type != TYPE_AGGREGATE) {
        add_target(lowered, target);
        return lower_stored(translator, value, expr->datatype);
    }

    Term *copy = term_operation(translator, NULL, do_copy_data, TYPE_AGGREGATE, EFFECT_NONE, value);
    copy->detail.datatype = expr->datatype;
    return with_operand(copy, term_address(translator, target));
}

/* In a := b := e, the assignment to b is the value for a. So each left part is found before those after it.
 */
static const Fast *cover_nested(Translator *translator, const CheckedStmt *stmt, const Assignment *lowered,
                                const Fast *next)
{
    const Fast *value = cover_alone(translator, lowered->value);

    for (size_t i = lowered->count; i-- > 0;) {
        const Fast *address = cover_alone(translator, term_address(translator, lowered->targets[i]));
        Fast *node = node_before(translator, assign_nested, "assign nested",
                                 &stmt->assign.targets.items[i]->point, i ? NULL : next);

        node->assign.address = address;
        node->assign.value = value;
        value = node;
    }
    return value;
}

static const Fast *cover_assignment(Translator *translator, const CheckedStmt *stmt,
                                    const Assignment *lowered, const Fast *next)
{
    /* The end of a function would only load its result again. */
    if (lowered->count && next == translator->end &&
        assigns_variable(stmt, translator->version->procedure->result))
        return cover(translator, lowered->value, NULL);
    if (!lowered->is_pure && !lowered->has_only_places && !stmt->assign.targets.items[0]->datatype)
        return cover_nested(translator, stmt, lowered, next);
    translator->replay.assignment = lowered->is_pure ? stmt : NULL;
    next = lowered->count ? cover_stores(translator, lowered->targets, lowered->count, lowered->value, next)
                          : cover(translator, lowered->value, next);
    translator->replay.assignment = NULL;
    return next;
}

/* Only the plain tree can assign to a formal whose actual is no variable of its type. */
static const Fast *with_guards(Translator *translator, const CheckedStmt *stmt, const Assignment *lowered,
                               const Fast *fast, const Fast *next)
{
    const Fast *plain = plain_statement_before(translator, "plain assignment",
                                               build_assignment(&translator->plain, stmt, NULL), next);

    for (size_t i = 0; i < lowered->count; i++) {
        const Term *target = lowered->targets[i];

        if (target->kind == TERM_FORMAL) {
            Fast *guard = node_before(translator, if_assignable, "if assignable", &stmt->point, fast);

            symbol_place(translator, target->source->named.use.symbol, &guard->formal.place);
            guard->formal.type = target->type;
            guard->formal.otherwise = plain;
            fast = guard;
        }
    }
    return fast;
}

/* If it is a step of its own, and is pure, it is counted together with the steps that follow. */
const Fast *translate_assignment(Translator *translator, const CheckedStmt *stmt, bool is_step,
                                 const Fast *next)
{
    Assignment lowered = {.is_pure = true, .has_only_places = true};
    const Fast *rest = NULL, *first;

    if (!stmt)
        return next;
    begin_statement(translator, &stmt->point);
    lowered.value = stmt->assign.targets.items[0]->datatype
                        ? lower_data_assignment(translator, stmt, &lowered)
                        : lower_left_parts(translator, stmt, &lowered);
    lowered.is_pure = lowered.is_pure && lowered.value && term_is_pure(lowered.value);
    if (is_step && lowered.is_pure && next && next->run == count_steps) {
        rest = next;
        next = next->next;
    }
    first = lowered.value ? cover_assignment(translator, stmt, &lowered, next)
                          : plain_statement_before(translator, "plain assignment",
                                                   build_assignment(&translator->mixed, stmt, NULL), next);
    if (lowered.value && lowered.has_formals)
        first = with_guards(translator, stmt, &lowered, first, next);
    if (!is_step)
        return first;

    Fast *steps = node_before(translator, count_steps, "steps", &stmt->point, first);
    steps->steps.assignment = stmt;
    steps->steps.rest = rest;
    steps->steps.count = 1 + (rest ? rest->steps.count : 0);
    return steps;
}
