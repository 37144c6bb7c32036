/* Loops.
 *
 * The test of a loop stands after its body, so a round needs no node that only jumps back. If the loop counts
 * with an integer, one node takes the step and makes the test:
 *
 *     for i := 1 step 1 until n do S        [i := 1] --> [i <= n?] --> S --> [i := i + 1; i <= n?]
 *                                                                      ^------------'
 */
#include <assert.h>

#include "eval/fast/translator.h"

static Fast *new_count(Translator *translator, Counting counting, const ProgramPoint *point,
                       const Term *variable, const Fast *body, const Fast *done)
{
    Fast *node = branch_before(translator, counting_form(counting), "count", point, body);

    may_branch_to(node, done);
    node->operation = do_integer_add;
    node->count.done = done;
    node->count.variable = variable->place;
    node->count.marked = variable->marked;
    return node;
}

/* The step and the test of a step-until element; NULL if they do not fit into one node. It may put a
 * sweep before *body, for the first test. */
static const Fast *translate_step_until(Translator *translator, const CheckedStmt *loop,
                                        const LoopElement *element, const Fast **body, const Fast *done)
{
    assert(element->test);

    const CheckedExpr *test = element->test, *sum = element->advance->assign.value;
    const CheckedExpr *limit = test->kind == CHECKED_UNTIL_TEST ? test->within.limit : test->operation.right;
    const CheckedExpr *target = element->advance->assign.targets.items[0];
    Move bound, new_step;

    begin_statement(translator, &test->point);
    if (target->kind != CHECKED_VARIABLE || sum->kind != CHECKED_BINARY ||
        known_type(translator, sum) != TYPE_INTEGER || known_type(translator, limit) != TYPE_INTEGER)
        return NULL;

    const Term *variable = lower(translator, target), *step = lower(translator, sum->operation.right);
    if (variable->kind != TERM_PLACE || !variable->is_variable || step->kind != TERM_PLACE ||
        !term_is_shifted(lower(translator, limit), &bound))
        return NULL;

    Counting counting = test->kind == CHECKED_UNTIL_TEST   ? COUNT_EITHER_WAY
                        : step->detail.literal.integer > 0 ? COUNT_UP
                                                           : COUNT_DOWN;
    bool takes_new_step = counting == COUNT_EITHER_WAY && element->step &&
                          term_is_shifted(lower(translator, element->step->assign.value), &new_step);
    Fast *node = new_count(translator, counting, &sum->point, variable, *body, done);
    node->count.step = step->place;
    node->count.constant_step = step->detail.literal.integer;
    node->count.new_step = takes_new_step ? new_step : (Move){.place = step->place};
    node->count.limit = bound;
    if (element->step && !takes_new_step)
        return translate_assignment(translator, element->step, false, node);
    *body = sweep_before(translator, loop, node, *body);
    return node;
}

/* Returns the element's first statement, and in *again where it goes on after the body. */
static const Fast *translate_element(Translator *translator, const CheckedStmt *loop,
                                     const LoopElement *element, const Fast *body, const Fast *done,
                                     const Fast **again)
{
    const Fast *count =
        element->advance ? translate_step_until(translator, loop, element, &body, done) : NULL;
    const Fast *test =
        element->test ? translate_test(translator, &loop->point, element->test, body, done) : body;
    const Fast *start = translate_assignment(translator, element->start, false,
                                             translate_assignment(translator, element->step, false, test));

    if (!element->advance)
        *again = element->test ? start : done;
    else if (count)
        *again = count;
    else
        *again = translate_assignment(translator, element->step, false,
                                      translate_assignment(translator, element->advance, false, test));
    return start;
}

static const Term *lower_selector(Translator *translator, const CheckedStmt *loop)
{
    Place place = 0;

    begin_statement(translator, &loop->point);
    symbol_place(translator, loop->loop.selector, &place);
    return term_place(translator, TYPE_INTEGER, place);
}

const Fast *translate_for(Translator *translator, const CheckedStmt *loop, const Fast *next)
{
    size_t count = loop->loop.elements.count;
    const Fast **again = NEW_ARRAY(translator->arena, const Fast *, count);
    Fast *body = slot_new(translator);

    choose_rows(translator, loop);
    for (size_t i = count; i-- > 0;) {
        next = translate_element(translator, loop, &loop->loop.elements.items[i], body, next, &again[i]);
        if (loop->loop.selector) {
            const Term *selector = lower_selector(translator, loop);

            next = cover_store(translator, selector, term_integer(translator, (int64_t)i), next);
        }
    }

    const Fast *after_body = loop->loop.selector ? cover_choice(translator, lower_selector(translator, loop),
                                                                (Choices){0, count, again}, NULL)
                                                 : again[0];
    slot_fill(translator, body, &loop->point,
              translate_stmt(translator, loop->loop.body, with_step(translator, &loop->point, after_body)));
    return find_rows_before(translator, &loop->point, next);
}

/* `until v >= limit` with the advance `v := v + 1`, or the same downwards; NULL for any other loop. */
static const Fast *translate_count_to(Translator *translator, const CheckedStmt *loop, const Fast *body,
                                      const Fast *done)
{
    const CheckedStmt *advance = loop->repeat.advance;

    if (loop->repeat.test || !loop->repeat.until || !advance || advance->kind != CHECKED_ASSIGN ||
        !advance->is_implicit || advance->assign.value->kind != CHECKED_BINARY)
        return NULL;
    begin_statement(translator, &loop->point);

    const Term *until = lower(translator, loop->repeat.until),
               *sum = lower(translator, advance->assign.value);
    const Term *variable = lower(translator, advance->assign.targets.items[0]);
    bool is_upward = term_is(sum, do_integer_add);
    if (variable->kind != TERM_PLACE || until->kind != TERM_RELATION ||
        until->relation != (is_upward ? OP_NOT_LESS : OP_NOT_GREATER) ||
        !terms_are_equal(until->operands[0], variable) || !term_is_place(until->operands[1]) ||
        (!is_upward && !term_is(sum, do_integer_subtract)) || !terms_are_equal(sum->operands[0], variable) ||
        !sum->operands[1]->is_constant || sum->operands[1]->detail.literal.integer != 1)
        return NULL;

    Fast *node =
        new_count(translator, is_upward ? COUNT_UP_TO : COUNT_DOWN_TO, &loop->point, variable, body, done);
    node->count.limit = (Move){.place = until->operands[1]->place, .source = loop->repeat.until};
    return node;
}

const Fast *translate_repeat(Translator *translator, const CheckedStmt *loop, const Fast *next)
{
    const ProgramPoint *point = &loop->point;
    Assigned before = translator->assigned;
    Fast *body = slot_new(translator);
    const Fast *start =
        loop->repeat.test ? translate_test(translator, point, loop->repeat.test, body, next) : body;
    const Fast *again = translate_count_to(translator, loop, body, next);

    if (!again) {
        again = loop->repeat.advance ? translate_stmt(translator, loop->repeat.advance, start) : start;
        if (loop->repeat.until)
            again = translate_test(translator, point, loop->repeat.until, next, again);
    }
    again = with_step(translator, point, again);
    if (loop->repeat.test)
        translator->assigned |= assigned_by_expression(translator, loop->repeat.test);
    slot_fill(translator, body, point,
              translate_inside(translator, (Enclosure){loop, next, .on_continue = again}, loop->repeat.body,
                               again));
    translator->assigned = before;
    return start;
}
