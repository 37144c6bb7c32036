/* Actions become statement nodes. Each is built knowing its successor, so lists are built backwards. */
#include "eval/blocks.h"
#include "eval/builder.h"
#include "eval/operators.h"
#include "eval/probes.h"
#include "eval/statements.h"
#include "eval/thunks.h"

static Node *with_stop(Builder *builder, Stop wanted, Node *node)
{
    if (!builder->pool.machine->is_probed || !wanted.site->span.source)
        return node;

    Stop *stop = NEW(builder->pool.arena, Stop);
    *stop = wanted;
    stop->line = span_line(stop->site->span);
    PUSH(builder->pool.arena, builder->image->stops, stop);
    return node_stop(&builder->pool, stop, node);
}

static Stop stop_before(StopKind kind, const Action *action)
{
    return (Stop){.kind = kind, .site = &action->site, .action = action};
}

static Node *with_step(Builder *builder, const Site *site, Node *node)
{
    return builder->pool.machine->max_steps && site->span.source ? node_step(&builder->pool, site, node)
                                                                 : node;
}

static Node *build_assignment(Builder *builder, const Action *action, Node *next)
{
    if (!action)
        return next;

    const TermList *targets = &action->assign.targets;
    Node **variables = NEW_ARRAY(builder->pool.arena, Node *, targets->count);
    for (size_t i = 0; i < targets->count; i++)
        variables[i] = build_access(builder, targets->items[i], false, true).variable;
    return node_assign(&builder->pool, &action->site, variables, targets->count,
                       build_term(builder, action->assign.value), next);
}

static Node *build_goto(Builder *builder, const Site *site, const Term *term)
{
    Pool *pool = &builder->pool;

    if (term->kind == TERM_CONDITIONAL)
        return node_branch(pool, site, build_term(builder, term->conditional.condition),
                           build_goto(builder, site, term->conditional.then),
                           build_goto(builder, site, term->conditional.otherwise));

    const Symbol *label = term->kind == TERM_LABEL ? term->named.use.symbol : NULL;
    if (!label || !label->code || label->scope->procedure != site->scope->procedure)
        return node_goto(pool, site, build_term(builder, term));
    if (!pool->machine->is_probed)
        return label->code->target;

    const Procedure *procedure = site->scope->procedure;
    return node_goto(pool, site,
                     node_closure(pool, site, label->code, procedure->display + (int32_t)procedure->level));
}

/* Sets the selector of a for statement, which says where to go on after the body. */
static Node *build_selection(Builder *builder, const Action *loop, size_t index, Node *body)
{
    const Symbol *selector = loop->loop.selector;
    const Site *site = &loop->site;

    if (!selector)
        return body;

    Node **variable = NEW(builder->pool.arena, Node *);
    *variable =
        build_cells(builder, site, selector, TYPE_INTEGER, MODE_VALUE, place_of(site, selector)).variable;
    return node_assign(&builder->pool, site, variable, 1,
                       node_constant(&builder->pool, site, TYPE_INTEGER, (Cell){.integer = (int64_t)index}),
                       body);
}

/* Returns the element's first statement, and in *again where it goes on after the body. */
static Node *build_loop_element(Builder *builder, const Action *loop, size_t index, Node *body, Node *next,
                                Node **again)
{
    const LoopElement *element = &loop->loop.elements.items[index];
    Node *test = build_selection(builder, loop, index, body);

    if (element->test)
        test = node_branch(&builder->pool, &loop->site, build_term(builder, element->test), test, next);

    Node *start = build_assignment(builder, element->start, build_assignment(builder, element->step, test));
    if (element->advance)
        *again = build_assignment(builder, element->step, build_assignment(builder, element->advance, test));
    else
        *again = element->test ? start : next;
    return start;
}

static Node *build_for(Builder *builder, const Action *loop, Node *next)
{
    Pool *pool = &builder->pool;
    const Site *site = &loop->site;
    Node **again = NEW_ARRAY(pool->arena, Node *, loop->loop.elements.count);
    Node *after_body = node_jump(pool, site, NULL);
    /* Each round counts as a step, so that a loop with no statement in it still meets the limit. */
    Node *body = build_action(
        builder, loop->loop.body,
        with_step(builder, site, with_stop(builder, stop_before(STOP_REPEAT, loop), after_body)));

    for (size_t i = loop->loop.elements.count; i-- > 0;)
        next = build_loop_element(builder, loop, i, body, next, &again[i]);
    after_body->next =
        loop->loop.selector ? node_resume(pool, site, place_of(site, loop->loop.selector), again) : again[0];
    return next;
}

static Node *build_block(Builder *builder, const Action *action, Node *next)
{
    const Scope *scope = action->block.scope;

    next = with_stop(builder, (Stop){.kind = STOP_END, .site = &action->block.end, .action = action}, next);
    for (size_t i = action->block.actions.count; i-- > 0;)
        next = build_action(builder, action->block.actions.items[i], next);
    if (!scope)
        return next;

    const Site *inside = site_new(builder, scope->span, scope);
    if (scope == builder->image->checked->kept)
        next = node_flag(&builder->pool, inside, &builder->image->has_declared, next);
    for (size_t i = action->block.segments.count; i-- > 0;) {
        const ArraySegment *segment = &action->block.segments.items[i];

        next = node_arrays(&builder->pool, &segment->site, segment->arrays,
                           build_terms(builder, segment->bounds), next);
        next = with_stop(builder, (Stop){.kind = STOP_ARRAYS, .site = &segment->site}, next);
    }
    next = node_enter(&builder->pool, inside, next);
    /* The block that an entry opens is not in its text. */
    return action->block.end.span.source ? with_stop(builder, stop_before(STOP_BLOCK, action), next) : next;
}

static Node *build_unlabelled(Builder *builder, const Action *action, Node *next)
{
    Pool *pool = &builder->pool;
    const Site *site = &action->site;
    Node *node = NULL;

    switch (action->kind) {
    case ACTION_NOTHING: return next;
    case ACTION_BLOCK: return build_block(builder, action, next);
    case ACTION_ASSIGN: node = build_assignment(builder, action, next); break;
    case ACTION_CALL:
        node = node_perform(pool, site, build_call(builder, action->term, TYPE_NONE), next);
        break;
    case ACTION_GOTO: node = build_goto(builder, site, action->term); break;
    case ACTION_FOR: node = build_for(builder, action, next); break;
    case ACTION_IF:
        node = node_branch(pool, site, build_term(builder, action->branch.condition),
                           build_action(builder, action->branch.then, next),
                           action->branch.otherwise ? build_action(builder, action->branch.otherwise, next)
                                                    : next);
        break;
    }
    return with_step(builder, site, with_stop(builder, stop_before(STOP_STATEMENT, action), node));
}

Node *build_action(Builder *builder, const Action *action, Node *next)
{
    Node *node = build_unlabelled(builder, action, next);

    for (size_t i = action->labels.count; i-- > 0;) {
        const Symbol *label = action->labels.items[i];

        label->code->target->next =
            with_stop(builder, (Stop){.kind = STOP_LABEL, .site = label->code->site, .label = label}, node);
        node = label->code->target;
    }
    return node;
}
