/* Checked statements become nodes. Each is built with its successor, so a list is built from its end. */
#include "eval/blocks.h"
#include "eval/builder.h"
#include "eval/bytes/bytes.h"
#include "eval/calls.h"
#include "eval/jumps.h"
#include "eval/operators.h"
#include "eval/probes.h"
#include "eval/reach.h"
#include "eval/statements.h"
#include "eval/thunks.h"
#include "eval/variables.h"

static Node *with_stop(Builder *builder, StopPoint wanted, Node *node)
{
    if (!builder->maker.machine->is_probed || !wanted.point->span.source)
        return node;

    StopPoint *stop = NEW(builder->maker.arena, StopPoint);
    *stop = wanted;
    stop->line = span_line(stop->point->span);
    PUSH(builder->maker.arena, builder->compiled->stops, stop);
    return node_stop(&builder->maker, stop, node);
}

static StopPoint stop_before(StopKind kind, const CheckedStmt *stmt)
{
    return (StopPoint){.kind = kind, .point = &stmt->point, .stmt = stmt};
}

static Node *with_step(Builder *builder, const ProgramPoint *point, Node *node)
{
    return builder->maker.machine->limits.steps && point->span.source
               ? node_step(&builder->maker, point, node)
               : node;
}

/* Each round counts as a step, so that a loop with no statement in it still meets the limit. */
Node *with_round(Builder *builder, const CheckedStmt *loop, Node *next)
{
    return with_step(builder, &loop->point, with_stop(builder, stop_before(STOP_REPEAT, loop), next));
}

Node *build_assignment(Builder *builder, const CheckedStmt *stmt, Node *next)
{
    if (!stmt)
        return next;
    if (stmt->assign.targets.items[0]->datatype)
        return build_data_assignment(builder, stmt, next);

    const CheckedExprList *targets = &stmt->assign.targets;
    const Node **variables = NEW_ARRAY(builder->maker.arena, const Node *, targets->count + 1);
    for (size_t i = 0; i < targets->count; i++) {
        const CheckedExpr *target = targets->items[i];

        variables[i] = build_access(builder, target, false, true).variable;
        if (target->kept_in)
            variables[i] = node_keep(&builder->maker, target->kept_in, variables[i]);
    }
    return node_assign(&builder->maker, &stmt->point, variables, build_expr(builder, stmt->assign.value),
                       next);
}

static Node *build_goto(Builder *builder, const ProgramPoint *point, const CheckedExpr *expr)
{
    NodeMaker *maker = &builder->maker;

    if (expr->kind == CHECKED_CONDITIONAL)
        return node_branch(maker, point, build_expr(builder, expr->conditional.condition),
                           build_goto(builder, point, expr->conditional.then),
                           build_goto(builder, point, expr->conditional.otherwise));

    const Symbol *label = expr->kind == CHECKED_LABEL ? expr->named.use.symbol : NULL;
    if (!label || label->storage == STORAGE_FORMAL || label->scope->procedure != point->scope->procedure)
        return node_goto(maker, point, build_expr(builder, expr));

    const ClosureNodes *declared = declared_nodes(builder, label);
    if (!maker->machine->is_probed)
        return with_exits_for_jump(builder, label, declared->target);

    Node *closure = node_closure(maker, point, &declared->code, reach_record(point, symbol_level(label)));
    return with_exits_for_jump(builder, label, node_goto(maker, point, closure));
}

static Node *build_selector(Builder *builder, const CheckedStmt *loop)
{
    const Symbol *selector = loop->loop.selector;

    return node_variable(&builder->maker, &loop->point, selector, TYPE_INTEGER,
                         reach_symbol(&loop->point, selector));
}

/* Sets the selector of a for statement, which says where to go on after the body. */
static Node *build_selection(Builder *builder, const CheckedStmt *loop, size_t index, Node *body)
{
    const ProgramPoint *point = &loop->point;

    if (!loop->loop.selector)
        return body;

    const Node **variable = NEW_ARRAY(builder->maker.arena, const Node *, 2);
    variable[0] = build_selector(builder, loop);
    return node_assign(&builder->maker, point, variable,
                       node_constant(&builder->maker, point, TYPE_INTEGER, (Cell){.integer = (int64_t)index}),
                       body);
}

/* Returns the element's first statement, and in *again where it goes on after the body. */
static Node *build_loop_element(Builder *builder, const CheckedStmt *loop, size_t index, Node *body,
                                Node *next, Node **again)
{
    const LoopElement *element = &loop->loop.elements.items[index];
    Node *test = build_selection(builder, loop, index, body);

    if (element->test)
        test = node_branch(&builder->maker, &loop->point, build_expr(builder, element->test), test, next);

    Node *start = build_assignment(builder, element->start, build_assignment(builder, element->step, test));
    if (element->advance)
        *again = build_assignment(builder, element->step, build_assignment(builder, element->advance, test));
    else
        *again = element->test ? start : next;
    return start;
}

static Node *build_for(Builder *builder, const CheckedStmt *loop, Node *next)
{
    NodeMaker *maker = &builder->maker;
    const ProgramPoint *point = &loop->point;
    Node **again = NEW_ARRAY(maker->arena, Node *, loop->loop.elements.count);
    Node *after_body = node_jump(maker, point, NULL);
    Node *body = build_stmt(builder, loop->loop.body, with_round(builder, loop, after_body));

    for (size_t i = loop->loop.elements.count; i-- > 0;)
        next = build_loop_element(builder, loop, i, body, next, &again[i]);
    after_body->next =
        loop->loop.selector ? node_resume(maker, point, build_selector(builder, loop), again) : again[0];
    return next;
}

Node **build_bounds(Builder *builder, const ArraySegment *segment)
{
    NodeList bounds = build_exprs(builder, segment->bounds);

    for (size_t i = 0; i < bounds.count; i++)
        bounds.items[i] = count_if_limited(builder, bounds.items[i]);
    return bounds.items;
}

static Node *build_block(Builder *builder, const CheckedStmt *stmt, Node *next)
{
    const Scope *scope = stmt->block.scope;

    if (stmt->block.procedure)
        return node_perform(&builder->maker, &stmt->point,
                            build_block_call(builder, &stmt->point, stmt->block.procedure),
                            node_after_block(&builder->maker, &stmt->point, next));

    if (scope && point_has_bytes(&stmt->point))
        next =
            with_block_changes(builder, point_new(builder, stmt->block.end.span, scope), scope->parent, next);
    if (!stmt->is_implicit)
        next =
            with_stop(builder, (StopPoint){.kind = STOP_END, .point = &stmt->block.end, .stmt = stmt}, next);
    for (size_t i = stmt->block.statements.count; i-- > 0;)
        next = build_stmt(builder, stmt->block.statements.items[i], next);
    if (!scope)
        return next;

    const ProgramPoint *inside = point_new(builder, scope->span, scope);
    if (scope == builder->compiled->checked->kept)
        next = node_flag(&builder->maker, inside, &builder->compiled->has_declared, next);
    for (size_t i = stmt->block.segments.count; i-- > 0;) {
        const ArraySegment *segment = &stmt->block.segments.items[i];

        next = node_arrays(&builder->maker, segment, build_bounds(builder, segment), next);
        next = with_stop(builder, (StopPoint){.kind = STOP_ARRAYS, .point = &segment->point}, next);
    }
    next = point_has_bytes(inside)
               ? with_block_changes(builder, point_new(builder, scope->span, scope->parent), scope, next)
               : node_enter(&builder->maker, inside, with_counted_block(builder, inside, next));
    /* The block that an entry opens is not in its text. */
    return stmt->block.end.span.source ? with_stop(builder, stop_before(STOP_BLOCK, stmt), next) : next;
}

/* A node that runs like one that gives an integer. */
static Node *build_effect(Builder *builder, const CheckedExpr *expr)
{
    if (expr->kind == CHECKED_CALL || expr->kind == CHECKED_INDIRECT_CALL)
        return build_call(builder, expr, TYPE_NONE);

    Node *value = build_expr(builder, expr);
    return value->type == TYPE_REAL ? node_convert(&builder->maker, &expr->point, TYPE_NONE, value) : value;
}

static Node *build_by_kind(Builder *builder, const CheckedStmt *stmt, Node *next)
{
    NodeMaker *maker = &builder->maker;
    const ProgramPoint *point = &stmt->point;
    Node *node = point_has_bytes(point) ? build_byte_statement(builder, stmt, next) : NULL;

    if (node)
        return node;
    switch (stmt->kind) {
    case CHECKED_CASE: node = build_case(builder, stmt, next); break;
    case CHECKED_LOOP: node = build_loop(builder, stmt, next); break;
    case CHECKED_WITH: node = build_with(builder, stmt, next); break;
    case CHECKED_BREAK:
    case CHECKED_CONTINUE: node = build_loop_exit(builder, stmt); break;
    case CHECKED_RETURN: node = with_exits_for_jump(builder, NULL, node_end(maker, point)); break;
    case CHECKED_DUMMY: return next;
    case CHECKED_BLOCK: return build_block(builder, stmt, next);
    case CHECKED_ASSIGN: node = build_assignment(builder, stmt, next); break;
    case CHECKED_PROCEDURE_STATEMENT:
        node = node_perform(maker, point, build_effect(builder, stmt->expr), next);
        break;
    case CHECKED_GOTO: node = build_goto(builder, point, stmt->expr); break;
    case CHECKED_FOR: node = build_for(builder, stmt, next); break;
    case CHECKED_IF:
        node = node_branch(maker, point, build_expr(builder, stmt->branch.condition),
                           build_stmt(builder, stmt->branch.then, next),
                           stmt->branch.otherwise ? build_stmt(builder, stmt->branch.otherwise, next) : next);
        break;
    }
    return node;
}

static Node *build_unlabelled(Builder *builder, const CheckedStmt *stmt, Node *next)
{
    Node *node = build_by_kind(builder, stmt, next);

    if (stmt->is_implicit || stmt->kind == CHECKED_DUMMY || stmt->kind == CHECKED_BLOCK)
        return node;
    return with_step(builder, &stmt->point, with_stop(builder, stop_before(STOP_STATEMENT, stmt), node));
}

Node *build_stmt(Builder *builder, const CheckedStmt *stmt, Node *next)
{
    /* The return ends the block that is a procedure's body. */
    bool is_body = stmt->kind == CHECKED_BLOCK && stmt->block.scope &&
                   stmt->block.scope == procedure_body_block(stmt->block.scope->procedure);
    Node *node =
        build_unlabelled(builder, stmt, is_body ? next : with_block_exits(builder, &stmt->point, next));

    for (size_t i = stmt->labels.count; i-- > 0;) {
        const Symbol *label = stmt->labels.items[i];
        const ClosureNodes *declared = declared_nodes(builder, label);

        node = with_stop(
            builder, (StopPoint){.kind = STOP_LABEL, .point = declared->code.point, .label = label}, node);
        declared->target->next = with_block_exits(builder, declared->code.point, node);
        node = declared->target;
    }
    return node;
}
