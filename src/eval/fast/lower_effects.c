/* Side effects move out of their expression.
 *
 * An expression of C may call and store anywhere. Each such part becomes a step that runs before the rest,
 * and leaves its value in a temporary register. An operand on its left goes into a temporary too, unless the
 * steps cannot change it. So `y = n + a[k] * f(i++)` becomes
 *
 *     [t0 := a[k]] --> [t1 := f(i++)] --> [y := n + t0 * t1]
 *
 * Every term that can fault is now pure. The plain tree replays it, and reads the temporaries in place of the
 * parts that have already run. */
#include "eval/fast/bytes.h"
#include "eval/fast/cover.h"

/* The scratch cells are few, so a higher term becomes a step. */
enum { HIGHEST_OPERAND = 24 };

/* Steps */

void add_step(Translator *translator, Step **turn, const Term *term, const Term *place)
{
    Step *step = NEW(translator->arena, Step);

    *step = (Step){term, place, *turn};
    *turn = step;
    if (turn == translator->bytes->end)
        translator->bytes->end = &step->link;
}

static const Term *kept_in(Translator *translator, const CheckedExpr *expr, const Term *place)
{
    if (expr)
        PUSH(translator->arena, translator->bytes->function->kept,
             (KeptValue){expr, register_of_term(place)});
    return place;
}

static const Term *in_temporary(Translator *translator, Step **turn, const CheckedExpr *expr,
                                const Term *term)
{
    ByteBody *body = translator->bytes;
    const Term *place = term_register(translator, term->type, body->next_temporary++);

    if (body->function->register_count < body->next_temporary)
        body->function->register_count = body->next_temporary;
    add_step(translator, turn, term, place);
    return kept_in(translator, expr, place);
}

const Term *in_register(Translator *translator, Step **turn, const CheckedExpr *expr, const Term *term)
{
    return register_of_term(term) == NO_REGISTER ? in_temporary(translator, turn, expr, term)
                                                 : kept_in(translator, expr, term);
}

ByteOperand operand_now(Translator *translator, const CheckedExpr *expr, const Term *term)
{
    ByteBody *body = translator->bytes;

    if (!term_is_pure(term) || term->height > HIGHEST_OPERAND)
        term = in_temporary(translator, body->end, expr, term);
    return (ByteOperand){expr, term, body->end, body->clock};
}

ByteOperand lower_operand(Translator *translator, const CheckedExpr *expr, Usage usage)
{
    return operand_now(translator, expr, lower_value(translator, expr, usage));
}

const Term *settled(Translator *translator, ByteOperand *operand)
{
    const ByteBody *body = translator->bytes;
    int32_t index = register_of_term(operand->term);
    bool is_stable = index == NO_REGISTER
                         ? operand->term->is_constant
                         : index >= body->first_temporary || body->stored_at[index] <= operand->time;

    if (operand->turn != body->end && !is_stable)
        operand->term = in_temporary(translator, operand->turn, operand->expr, operand->term);
    return operand->term;
}

/* Without a usage, the expression is a condition. */
static const Term *with_own_steps(Translator *translator, const CheckedExpr *expr, const Usage *usage)
{
    ByteBody *body = translator->bytes;
    Step *first = NULL, *last = NULL, **outer = body->end;

    body->end = &first;

    const Term *term = usage ? lower_value(translator, expr, *usage) : lower_condition(translator, expr);
    body->end = outer;
    if (!first)
        return term;
    /* The nodes are built from the last step to the first. */
    while (first) {
        Step *next = first->link;

        first->link = last;
        last = first;
        first = next;
    }

    Term *whole = with_operand(term_new(translator, TERM_STEPS, term->type, NULL), term);
    whole->effect = EFFECT_ANY;
    whole->detail.last_step = last;
    return whole;
}

const Term *lower_alone(Translator *translator, const CheckedExpr *expr, Usage usage)
{
    return with_own_steps(translator, expr, &usage);
}

const Term *lower_in_bytes(Translator *translator, const CheckedExpr *condition)
{
    translator->bytes->next_temporary = translator->bytes->first_temporary;
    return with_own_steps(translator, condition, NULL);
}

const Fast *cover_steps(Translator *translator, const Term *term, const Fast *next)
{
    for (const Step *step = term->detail.last_step; step; step = step->link)
        next = step->place ? cover_store(translator, step->place, step->term, next)
                           : cover_effects(translator, step->term, next);
    return next;
}

/* Plain nodes */

const Term *term_plain(Translator *translator, Type type, Effect effect, const Node *node)
{
    Term *term = term_operation(translator, NULL, type == TYPE_REAL ? do_plain_real : do_plain_integer, type,
                                effect, term_integer(translator, 0));

    term->point = node->origin.point;
    term->detail.plain = node;
    return term;
}

const Term *lower_plainly(Translator *translator, const CheckedExpr *expr, Usage usage)
{
    ByteBody *body = translator->bytes;
    const Term *old_value = body->old_value, *amount = body->amount;

    /* An update on the plain tree keeps its old value and its amount in the ByteMemory, not in registers. */
    if (expr_is_store(expr))
        body->old_value = body->amount = NULL;

    const Node *node = build_byte_expression(&translator->mixed, expr, usage);
    body->old_value = old_value;
    body->amount = amount;
    return term_plain(translator, held_type(expr), EFFECT_ANY, node);
}

/* Stores */

const Term *lower_part_of_update(Translator *translator, const CheckedExpr *primitive)
{
    const Primitive *function = primitive->primitive.function;
    const Term *place = function == &bytes_old_value ? translator->bytes->old_value
                        : function == &bytes_amount  ? translator->bytes->amount
                                                     : NULL;

    return place ? kept_in(translator, primitive, place) : NULL;
}

static void lower_amount(Translator *translator, const CheckedExpr *store)
{
    ByteBody *body = translator->bytes;

    if (store->primitive.operands.count > 2) {
        const CheckedExpr *amount = LAST(store->primitive.operands);
        const Term *term = lower_value(translator, amount, VALUE_IS_USED);

        body->amount = in_register(translator, body->end, amount, term);
    }
}

static bool gives_old_value(const CheckedExpr *store, Usage usage)
{
    return store->primitive.function == &bytes_update_after && usage != VALUE_IS_DROPPED;
}

static const Term *store_in_register(Translator *translator, const CheckedExpr *store, Usage usage,
                                     int32_t index)
{
    ByteBody *body = translator->bytes;
    const Term *place = term_register(translator, held_type(store), index), *result = place;

    lower_amount(translator, store);
    if (gives_old_value(store, usage))
        result = in_temporary(translator, body->end, NULL, place);

    const Term *value = lower_value(translator, store->primitive.operands.items[1], VALUE_IS_USED);
    add_step(translator, body->end, value, place);
    body->stored_at[index] = ++body->clock;
    return usage == VALUE_IS_DROPPED ? result : kept_in(translator, store, result);
}

static const Term *store_in_bytes(Translator *translator, const CheckedExpr *store, Usage usage)
{
    ByteBody *body = translator->bytes;
    const CheckedExpr *target = store->primitive.operands.items[0], *byte = copied_byte(store, usage);
    bool loads_first = gives_old_value(store, usage) ||
                       (store->primitive.function != &bytes_store && !expr_is_plain_variable(target));
    const Term *result = NULL;
    Site site;

    if (!lower_site(translator, target, loads_first, &site))
        return NULL;
    lower_amount(translator, store);
    if (loads_first) {
        settle_site(translator, &site, store);
        result = body->old_value =
            in_temporary(translator, body->end, NULL, term_access(translator, &site, store, NULL));
    }

    ByteOperand value = byte ? lower_operand(translator, byte, VALUE_IS_COPIED)
                             : lower_operand(translator, store->primitive.operands.items[1], VALUE_IS_USED);
    if (usage != VALUE_IS_DROPPED && !gives_old_value(store, usage))
        result = value.term = in_register(translator, body->end, value.expr, value.term);
    if (!loads_first)
        settle_site(translator, &site, store);
    add_step(translator, body->end, term_access(translator, &site, store, value.term), NULL);
    return usage == VALUE_IS_DROPPED ? term_integer(translator, 0) : kept_in(translator, store, result);
}

const Term *lower_store(Translator *translator, const CheckedExpr *store, Usage usage)
{
    ByteBody *body = translator->bytes;
    const Term *old_value = body->old_value, *amount = body->amount;
    int32_t index = register_named(body->function, store->primitive.operands.items[0]);
    const Term *result = index == NO_REGISTER ? store_in_bytes(translator, store, usage)
                                              : store_in_register(translator, store, usage, index);

    body->old_value = old_value;
    body->amount = amount;
    return result;
}

/* The comma operator. */
const Term *lower_sequence(Translator *translator, const CheckedExpr *sequence, Usage usage)
{
    const CheckedStmt *effect = sequence->sequence.effect;

    if (effect->kind != CHECKED_PROCEDURE_STATEMENT || !effect->is_implicit)
        return NULL;

    const Term *first = lower_value(translator, effect->expr, VALUE_IS_DROPPED);
    add_step(translator, translator->bytes->end, first, NULL);

    const Term *value = lower_value(translator, sequence->sequence.value, usage);
    return usage == VALUE_IS_DROPPED ? value
                                     : in_register(translator, translator->bytes->end, sequence, value);
}
