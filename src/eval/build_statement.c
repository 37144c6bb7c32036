/* Actions become statement nodes. Each is built knowing its successor, so lists are built backwards. */
#include "eval/blocks.h"
#include "eval/builder.h"
#include "eval/operators.h"
#include "eval/probes.h"
#include "eval/statements.h"
#include "eval/thunks.h"

static Node *with_stop(Builder *builder, StopPoint wanted, Node *node)
{
    if (!builder->pool.machine->is_probed || !wanted.point->span.source)
        return node;

    StopPoint *stop = NEW(builder->pool.arena, StopPoint);
    *stop = wanted;
    stop->line = span_line(stop->point->span);
    PUSH(builder->pool.arena, builder->compiled->stops, stop);
    return node_stop(&builder->pool, stop, node);
}

static StopPoint stop_before(StopKind kind, const CheckedStmt *stmt)
{
    return (StopPoint){.kind = kind, .point = &stmt->point, .stmt = stmt};
}

static Node *with_step(Builder *builder, const ProgramPoint *point, Node *node)
{
    return builder->pool.machine->max_steps && point->span.source ? node_step(&builder->pool, point, node)
                                                                  : node;
}

static Node *build_assignment(Builder *builder, const CheckedStmt *stmt, Node *next)
{
    if (!stmt)
        return next;

    const CheckedExprList *targets = &stmt->assign.targets;
    Node **variables = NEW_ARRAY(builder->pool.arena, Node *, targets->count);
    for (size_t i = 0; i < targets->count; i++)
        variables[i] = build_access(builder, targets->items[i], false, true).variable;
    return node_assign(&builder->pool, &stmt->point, variables, targets->count,
                       build_expr(builder, stmt->assign.value), next);
}

static Node *build_goto(Builder *builder, const ProgramPoint *point, const CheckedExpr *expr)
{
    NodeList *pool = &builder->pool;

    if (expr->kind == CHECKED_CONDITIONAL)
        return node_branch(pool, point, build_expr(builder, expr->conditional.condition),
                           build_goto(builder, point, expr->conditional.then),
                           build_goto(builder, point, expr->conditional.otherwise));

    const Symbol *label = expr->kind == CHECKED_LABEL ? expr->named.use.symbol : NULL;
    if (!label || !label->code || label->scope->procedure != point->scope->procedure)
        return node_goto(pool, point, build_expr(builder, expr));
    if (!pool->machine->is_probed)
        return label->code->target;

    const Procedure *procedure = point->scope->procedure;
    return node_goto(pool, point,
                     node_closure(pool, point, label->code, procedure->display + (int32_t)procedure->level));
}

/* Sets the selector of a for statement, which says where to go on after the body. */
static Node *build_selection(Builder *builder, const CheckedStmt *loop, size_t index, Node *body)
{
    const Symbol *selector = loop->loop.selector;
    const ProgramPoint *point = &loop->point;

    if (!selector)
        return body;

    Node **variable = NEW(builder->pool.arena, Node *);
    *variable =
        build_cells(builder, point, selector, TYPE_INTEGER, MODE_VALUE, place_of(point, selector)).variable;
    return node_assign(&builder->pool, point, variable, 1,
                       node_constant(&builder->pool, point, TYPE_INTEGER, (Cell){.integer = (int64_t)index}),
                       body);
}

/* Returns the element's first statement, and in *again where it goes on after the body. */
static Node *build_loop_element(Builder *builder, const CheckedStmt *loop, size_t index, Node *body,
                                Node *next, Node **again)
{
    const LoopElement *element = &loop->loop.elements.items[index];
    Node *test = build_selection(builder, loop, index, body);

    if (element->test)
        test = node_branch(&builder->pool, &loop->point, build_expr(builder, element->test), test, next);

    Node *start = build_assignment(builder, element->start, build_assignment(builder, element->step, test));
    if (element->advance)
        *again = build_assignment(builder, element->step, build_assignment(builder, element->advance, test));
    else
        *again = element->test ? start : next;
    return start;
}

static Node *build_for(Builder *builder, const CheckedStmt *loop, Node *next)
{
    NodeList *pool = &builder->pool;
    const ProgramPoint *point = &loop->point;
    Node **again = NEW_ARRAY(pool->arena, Node *, loop->loop.elements.count);
    Node *after_body = node_jump(pool, point, NULL);
    /* Each round counts as a step, so that a loop with no statement in it still meets the limit. */
    Node *body =
        build_stmt(builder, loop->loop.body,
                   with_step(builder, point, with_stop(builder, stop_before(STOP_REPEAT, loop), after_body)));

    for (size_t i = loop->loop.elements.count; i-- > 0;)
        next = build_loop_element(builder, loop, i, body, next, &again[i]);
    after_body->next = loop->loop.selector
                           ? node_resume(pool, point, place_of(point, loop->loop.selector), again)
                           : again[0];
    return next;
}

static Node *build_block(Builder *builder, const CheckedStmt *stmt, Node *next)
{
    const Scope *scope = stmt->block.scope;

    next = with_stop(builder, (StopPoint){.kind = STOP_END, .point = &stmt->block.end, .stmt = stmt}, next);
    for (size_t i = stmt->block.statements.count; i-- > 0;)
        next = build_stmt(builder, stmt->block.statements.items[i], next);
    if (!scope)
        return next;

    const ProgramPoint *inside = point_new(builder, scope->span, scope);
    if (scope == builder->compiled->checked->kept)
        next = node_flag(&builder->pool, inside, &builder->compiled->has_declared, next);
    for (size_t i = stmt->block.segments.count; i-- > 0;) {
        const ArraySegment *segment = &stmt->block.segments.items[i];

        next = node_arrays(&builder->pool, &segment->point, segment->arrays,
                           build_exprs(builder, segment->bounds), next);
        next = with_stop(builder, (StopPoint){.kind = STOP_ARRAYS, .point = &segment->point}, next);
    }
    next = node_enter(&builder->pool, inside, next);
    /* The block that an entry opens is not in its text. */
    return stmt->block.end.span.source ? with_stop(builder, stop_before(STOP_BLOCK, stmt), next) : next;
}

static Node *build_unlabelled(Builder *builder, const CheckedStmt *stmt, Node *next)
{
    NodeList *pool = &builder->pool;
    const ProgramPoint *point = &stmt->point;
    Node *node = NULL;

    switch (stmt->kind) {
    case CHECKED_DUMMY: return next;
    case CHECKED_BLOCK: return build_block(builder, stmt, next);
    case CHECKED_ASSIGN: node = build_assignment(builder, stmt, next); break;
    case CHECKED_PROCEDURE_STATEMENT:
        node = node_perform(pool, point, build_call(builder, stmt->expr, TYPE_NONE), next);
        break;
    case CHECKED_GOTO: node = build_goto(builder, point, stmt->expr); break;
    case CHECKED_FOR: node = build_for(builder, stmt, next); break;
    case CHECKED_IF:
        node = node_branch(pool, point, build_expr(builder, stmt->branch.condition),
                           build_stmt(builder, stmt->branch.then, next),
                           stmt->branch.otherwise ? build_stmt(builder, stmt->branch.otherwise, next) : next);
        break;
    }
    return with_step(builder, point, with_stop(builder, stop_before(STOP_STATEMENT, stmt), node));
}

Node *build_stmt(Builder *builder, const CheckedStmt *stmt, Node *next)
{
    Node *node = build_unlabelled(builder, stmt, next);

    for (size_t i = stmt->labels.count; i-- > 0;) {
        const Symbol *label = stmt->labels.items[i];

        label->code->target->next = with_stop(
            builder, (StopPoint){.kind = STOP_LABEL, .point = label->code->point, .label = label}, node);
        node = label->code->target;
    }
    return node;
}
