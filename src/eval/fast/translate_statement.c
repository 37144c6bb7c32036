/* Statements. As in the plain tree, each is built with its successor, so a list is built from its end. */
#include <stdlib.h>

#include "eval/blocks.h"
#include "eval/fast/translator.h"
#include "eval/jumps.h"
#include "eval/probes.h"
#include "eval/statements.h"

static const Fast *translate(Translator *translator, const CheckedStmt *stmt, const Fast *next);

/* No term of an earlier statement is needed any more. */
static void begin(Translator *translator, const ProgramPoint *point)
{
    translator->point = point;
    translator->terms_used = 0;
}

static Fast *new_yield(Translator *translator, const ProgramPoint *point, const Fast *target)
{
    Fast *node = fast_new(translator, NULL, "yield", point, NULL);

    node->next = target;
    return node;
}

static const Fast *within_fuel(Translator *translator, const ProgramPoint *point, const Fast *next)
{
    return translator->has_driver && next->chain >= FUEL ? new_yield(translator, point, next) : next;
}

static const Fast *plain(Translator *translator, const char *name, const Node *statement, const Fast *next)
{
    Fast *node = fast_new(translator, plain_statement, name, statement->origin.point, next);

    node->plain = statement;
    return node;
}

static Fast *new_steps(Translator *translator, const ProgramPoint *point, const Fast *next)
{
    Fast *node = fast_new(translator, count_steps, "steps", point, next);

    node->steps.count = 1;
    return node;
}

static bool is_counted(const Translator *translator, const ProgramPoint *point)
{
    return translator->machine->limits.steps && point->span.source;
}

static const Fast *with_step(Translator *translator, const ProgramPoint *point, const Fast *next)
{
    return is_counted(translator, point) ? new_steps(translator, point, next) : next;
}

/* The terms of an assignment. `value` is NULL if only the plain tree can do it. */
typedef struct {
    const Term **targets, *value;
    size_t count;
    Effect effect;
    bool has_formals;
} Assignment;

static const Term *lower_target(Translator *translator, const CheckedExpr *target)
{
    const Term *term = type_is_simple(known_type(translator, target)) ? lower(translator, target) : NULL;

    if (!term || term->is_variable)
        return term;
    if (term->kind != TERM_NODE || term->node->run != force_value)
        return NULL;

    Fast *node = fast_new(translator, force_address, "force address", &target->point, NULL);
    node->formal = term->node->formal;
    node->type = term->type;
    node->origin.symbol = target->named.use.symbol;
    return term_node(translator, term->type, node);
}

static Assignment lower_assignment(Translator *translator, const CheckedStmt *stmt, const Term **targets)
{
    Assignment lowered = {targets, .count = stmt->assign.targets.count};
    Type type = known_type(translator, stmt->assign.value), target_type = type;

    for (size_t i = 0; i < lowered.count; i++) {
        const Term *target = targets[i] = lower_target(translator, stmt->assign.targets.items[i]);

        if (!target || !type_converts(type, target->type) || (lowered.count > 1 && type != target->type) ||
            !class_fits(stmt->assign.value, stmt->assign.targets.items[i]->qualification))
            return lowered;
        target_type = target->type;
        lowered.has_formals = lowered.has_formals || target->kind == TERM_NODE;
        lowered.effect = target->effect > lowered.effect ? target->effect : lowered.effect;
    }
    lowered.value = lower_converted(translator, lower(translator, stmt->assign.value), target_type,
                                    &stmt->assign.targets.items[0]->point);
    lowered.effect = lowered.value->effect > lowered.effect ? lowered.value->effect : lowered.effect;
    return lowered;
}

static bool is_own_result(const Translator *translator, const CheckedStmt *stmt)
{
    return stmt->assign.targets.count == 1 &&
           stmt->assign.targets.items[0]->named.use.symbol == translator->version->procedure->result;
}

/* Whether a call in the right side may move the cell of this left part. A TERM_PLACE needs no care, because a
 * form computes its address only after it has evaluated the right side. */
static bool may_be_moved(const Translator *translator, const Term *target)
{
    if (target->kind == TERM_PLACE ||
        (target->kind == TERM_ELEMENT && target->symbol->storage == STORAGE_LOCAL))
        return false;
    return translator->uses_heap || translator->is_open ||
           translator->plain.compiled->checked->has_resizable_owns;
}

/* In a := b := e, the assignment to b is the value for a. So each left part is found before those after it.
 */
static const Fast *cover_assignment(Translator *translator, const CheckedStmt *stmt,
                                    const Assignment *lowered, const Fast *next)
{
    const Term *value = lowered->value;
    bool may_call = value->effect == EFFECT_ANY;

    if (next == translator->end && !translator->has_driver && is_own_result(translator, stmt))
        return cover_value(translator, value);
    for (size_t i = lowered->count; i-- > 0;) {
        const Term *target = lowered->targets[i];
        const Fast *node;

        if (may_call && may_be_moved(translator, target)) {
            Fast *held = fast_new(translator, assign_held, "assign held",
                                  &stmt->assign.targets.items[i]->point, i ? NULL : next);

            held->left.node = cover_address(translator, target);
            held->right.node = cover_value(translator, value);
            held->type = value->type;
            node = held;
        } else {
            node = cover_store(translator, target, value, i ? NULL : next);
        }
        may_call = may_call || target->effect == EFFECT_ANY;
        value = term_node(translator, value->type, node);
    }
    return value->node;
}

enum { MOST_LEFT_PARTS = 16 };

/* If it is a step of its own, and makes no call, it is counted together with the steps that follow. */
static const Fast *translate_assignment(Translator *translator, const CheckedStmt *stmt, bool is_step,
                                        const Fast *next)
{
    const Term *targets[MOST_LEFT_PARTS];
    Assignment lowered = {0};
    const Fast *rest = NULL, *node = NULL, *fallback = NULL;

    if (!stmt)
        return next;
    begin(translator, &stmt->point);
    if (stmt->assign.targets.count <= MOST_LEFT_PARTS)
        lowered = lower_assignment(translator, stmt, targets);
    if (is_step && lowered.value && lowered.effect != EFFECT_ANY && next->run == count_steps) {
        rest = next;
        next = next->next;
    }
    if (!lowered.value || lowered.has_formals)
        node = fallback =
            plain(translator, "plain assignment", build_assignment(&translator->plain, stmt, NULL), next);
    if (lowered.value)
        node = cover_assignment(translator, stmt, &lowered, next);
    for (size_t i = 0; lowered.value && i < lowered.count; i++) {
        if (targets[i]->kind == TERM_NODE) {
            Fast *guard = fast_new(translator, if_assignable, "if assignable", &stmt->point, node);

            guard->formal.place = targets[i]->node->formal.place;
            guard->formal.otherwise = fallback;
            guard->type = targets[i]->type;
            node = guard;
        }
    }
    if (!is_step)
        return node;

    Fast *steps = new_steps(translator, &stmt->point, node);
    steps->steps.assignment = stmt;
    steps->steps.rest = rest;
    steps->steps.count += rest ? rest->steps.count : 0;
    return steps;
}

static const Fast *translate_test(Translator *translator, const ProgramPoint *point,
                                  const CheckedExpr *condition, const Fast *then, const Fast *otherwise)
{
    begin(translator, point);
    return cover_branch(translator, lower(translator, condition), then, otherwise);
}

static bool is_local(const Translator *translator, const CheckedExpr *expr, CheckedExprKind kind)
{
    return expr->kind == kind && expr->named.use.symbol->storage != STORAGE_FORMAL &&
           expr->named.use.symbol->scope->procedure == translator->version->procedure;
}

/* A label that is built already lies ahead, so the jump needs no node. */
static const Fast *jump_to(Translator *translator, const Symbol *label)
{
    const Fast *jump = label_entrance(translator, label)->yield;

    return jump->next && jump->next->chain < FUEL ? jump->next : jump;
}

static Fast *new_choice(Translator *translator, const Term *index, int64_t first, const Fast **items,
                        size_t count, const Fast *otherwise)
{
    Move move = cover_move(translator, index);
    Fast *node = fast_new(translator, choose, "choose", translator->point, otherwise);

    node->list.index = move;
    node->list.first = first;
    node->list.items = items;
    node->list.count = count;
    for (size_t i = 0; i < count; i++)
        fast_may_follow(node, items[i]);
    return node;
}

enum { LARGEST_SWITCH = 512 };

static const Fast *translate_goto(Translator *translator, const ProgramPoint *point, const CheckedExpr *expr)
{
    if (expr->kind == CHECKED_CONDITIONAL)
        return translate_test(translator, point, expr->conditional.condition,
                              translate_goto(translator, point, expr->conditional.then),
                              translate_goto(translator, point, expr->conditional.otherwise));
    if (is_local(translator, expr, CHECKED_LABEL))
        return jump_to(translator, expr->named.use.symbol);

    Fast *general = fast_new(translator, plain_goto, "plain goto", point, NULL);
    general->plain = node_goto(&translator->plain.maker, point, build_expr(&translator->plain, expr));
    if (!is_local(translator, expr, CHECKED_SWITCH) ||
        expr->named.use.symbol->elements.count > LARGEST_SWITCH)
        return general;
    begin(translator, point);

    /* For any element but a label of this body, the plain goto evaluates the subscript again. */
    const Symbol *list = expr->named.use.symbol;
    const Term *index = lower(translator, expr->named.subscripts.items[0]);
    const Fast **items = NEW_ARRAY(translator->arena, const Fast *, list->elements.count);
    for (size_t i = 0; i < list->elements.count; i++) {
        const CheckedExpr *element = list->elements.items[i];

        items[i] = is_local(translator, element, CHECKED_LABEL)
                       ? jump_to(translator, element->named.use.symbol)
                       : general;
    }
    return index->effect == EFFECT_ANY
               ? general
               : new_choice(translator, index, 1, items, list->elements.count, general);
}

/* The loop node for the element, without its `again`; NULL if the element has another kind of test or step.
 */
static Fast *translate_counting(Translator *translator, const CheckedStmt *loop, const LoopElement *element,
                                const Fast *body, const Fast *next)
{
    if (!element->advance || loop->loop.selector)
        return NULL;
    begin(translator, &loop->point);

    const CheckedExpr *test = element->test, *sum = element->advance->assign.value;
    const CheckedExpr *limit = test->kind == CHECKED_UNTIL_TEST ? test->within.limit : test->operation.right;
    const CheckedExpr *target = element->advance->assign.targets.items[0];
    if (target->kind != CHECKED_VARIABLE || sum->kind != CHECKED_BINARY ||
        known_type(translator, sum) != TYPE_INTEGER || known_type(translator, limit) != TYPE_INTEGER)
        return NULL;

    const Term *variable = lower(translator, target), *held = lower(translator, sum->operation.right);
    const Term *step = element->step ? lower(translator, element->step->assign.value) : held;
    if (variable->kind != TERM_PLACE || !variable->is_variable || variable->may_move ||
        held->kind != TERM_PLACE || step->effect == EFFECT_ANY)
        return NULL;

    const Term *bound = lower(translator, limit);
    Move move = cover_move(translator, bound);
    if (!move.node && bound->may_move)
        move.node = cover_value(translator, bound);

    LoopDirection direction = test->kind == CHECKED_UNTIL_TEST ? LOOP_EITHER_WAY
                              : held->constant.integer > 0     ? LOOP_UP
                                                               : LOOP_DOWN;
    Fast *node = fast_new(translator, loop_form(direction, move.node ? node_shape : place_shape, body),
                          "loop", &loop->point, next);
    node->loop.variable = variable->place;
    node->loop.step = cover_move(translator, step);
    node->loop.held_step = held->place;
    node->loop.body = body;
    node->loop.limit = (FastOperand){.place = move.place, .shifts = {move.shift}, .source = move.source};
    if (move.node)
        node->loop.limit.node = move.node;
    fast_may_follow(node, body);
    return node;
}

static const Term *lower_selector(Translator *translator, const CheckedStmt *loop)
{
    Place place = 0;

    begin(translator, &loop->point);
    symbol_place(translator, loop->loop.selector, &place);
    return term_place(translator, TYPE_INTEGER, place);
}

/* Returns the element's first statement, and in *again where it goes on after the body. */
static const Fast *translate_loop_element(Translator *translator, const CheckedStmt *loop, size_t index,
                                          const Fast *body, const Fast *after_body, const Fast *next,
                                          const Fast **again)
{
    const LoopElement *element = &loop->loop.elements.items[index];
    Fast *counting = translate_counting(translator, loop, element, body, next);
    const Fast *test = counting ? counting : body;

    if (loop->loop.selector) {
        const Term *selector = lower_selector(translator, loop);

        test = cover_store(translator, selector,
                           term_constant(translator, TYPE_INTEGER, (Cell){.integer = (int64_t)index}), body);
    }
    if (element->test && !counting)
        test = translate_test(translator, &loop->point, element->test, test, next);

    const Fast *start = translate_assignment(translator, element->start, false,
                                             translate_assignment(translator, element->step, false, test));
    if (element->advance)
        *again = translate_assignment(translator, element->step, false,
                                      translate_assignment(translator, element->advance, false, test));
    else
        *again = element->test ? start : next;
    if (counting)
        counting->loop.again = after_body;
    return start;
}

static const Fast *translate_for(Translator *translator, const CheckedStmt *loop, const Fast *next)
{
    size_t count = loop->loop.elements.count;
    const Fast **again = NEW_ARRAY(translator->arena, const Fast *, count);
    Fast *after_body = new_yield(translator, &loop->point, NULL);
    const Fast *body =
        translate(translator, loop->loop.body, with_step(translator, &loop->point, after_body));

    for (size_t i = count; i-- > 0;)
        next = translate_loop_element(translator, loop, i, body, after_body,
                                      within_fuel(translator, &loop->point, next), &again[i]);
    after_body->next = loop->loop.selector
                           ? new_choice(translator, lower_selector(translator, loop), 0, again, count, NULL)
                           : again[0];
    return next;
}

static const Fast *translate_loop(Translator *translator, const CheckedStmt *loop, const Fast *next)
{
    const ProgramPoint *point = &loop->point;
    Fast *again = new_yield(translator, point, NULL);
    const Fast *start = loop->repeat.advance ? translate(translator, loop->repeat.advance, again) : again;

    if (loop->repeat.until)
        start = translate_test(translator, point, loop->repeat.until, next, start);
    start = translate(translator, loop->repeat.body, with_step(translator, point, start));
    if (loop->repeat.test)
        start = translate_test(translator, point, loop->repeat.test, start, next);
    return again->next = start;
}

/* All of a block that comes after its entry. */
static const Fast *translate_inside(Translator *translator, const CheckedStmt *stmt, const Fast *next)
{
    Builder *builder = &translator->plain;
    const Scope *scope = stmt->block.scope;

    for (size_t i = stmt->block.statements.count; i-- > 0;)
        next = translate(translator, stmt->block.statements.items[i], next);
    if (scope && scope == builder->compiled->checked->kept)
        next = plain(translator, "plain flag",
                     node_flag(&builder->maker, point_new(builder, scope->span, scope),
                               &builder->compiled->has_declared, NULL),
                     next);
    for (size_t i = stmt->block.segments.count; i-- > 0;) {
        const ArraySegment *segment = &stmt->block.segments.items[i];

        next = plain(translator, "plain arrays",
                     node_arrays(&builder->maker, segment, build_bounds(builder, segment), NULL),
                     within_fuel(translator, &segment->point, next));
    }
    return next;
}

static const Fast *translate_entry(Translator *translator, const Scope *block, const Fast *next)
{
    const ProgramPoint *inside = point_new(&translator->plain, block->span, block);

    if (block->procedure->scope == block)
        return plain(translator, "plain block", node_enter(&translator->plain.maker, inside, NULL), next);

    Fast *node = fast_new(translator, enter_block, "block", inside, next);
    node->block.outer_top = block->parent->block->top;
    node->block.start = block->start;
    node->block.end = block->end;
    return node;
}

static const Fast *translate_unlabelled(Translator *translator, const CheckedStmt *stmt, const Fast *next)
{
    const Fast *node = NULL;

    begin(translator, &stmt->point);
    switch (stmt->kind) {
    case CHECKED_CASE:
    case CHECKED_BREAK:
    case CHECKED_CONTINUE:
    case CHECKED_RETURN:
    case CHECKED_WITH: abort(); /* a unit that has these runs on the plain tree */
    case CHECKED_LOOP: node = translate_loop(translator, stmt, next); break;
    case CHECKED_DUMMY: return next;
    case CHECKED_BLOCK:
        next = translate_inside(translator, stmt, next);
        return stmt->block.scope ? translate_entry(translator, stmt->block.scope, next) : next;
    case CHECKED_ASSIGN:
        return translate_assignment(translator, stmt,
                                    !stmt->is_implicit && is_counted(translator, &stmt->point), next);
    case CHECKED_PROCEDURE_STATEMENT:
        node = stmt->expr->kind == CHECKED_CALL
                   ? translate_procedure_statement(translator, stmt->expr, next)
                   : cover_effects(translator, lower(translator, stmt->expr), next);
        break;
    case CHECKED_GOTO: node = translate_goto(translator, &stmt->point, stmt->expr); break;
    case CHECKED_FOR: node = translate_for(translator, stmt, next); break;
    case CHECKED_IF: {
        const Fast *otherwise =
            stmt->branch.otherwise ? translate(translator, stmt->branch.otherwise, next) : next;

        node = translate_test(translator, &stmt->point, stmt->branch.condition,
                              translate(translator, stmt->branch.then, next), otherwise);
        break;
    }
    }
    return stmt->is_implicit ? node : with_step(translator, &stmt->point, node);
}

static Fast *new_driver(Translator *translator, const ProgramPoint *point, const Fast *first)
{
    const Symbol *result = translator->version->procedure->result;
    Fast *node = fast_new(translator, drive, "driver", point, first);

    node->result = result ? result->offset : 0;
    return node;
}

static const Fast *translate(Translator *translator, const CheckedStmt *stmt, const Fast *next)
{
    const Fast *node = translate_unlabelled(translator, stmt, within_fuel(translator, &stmt->point, next));

    for (size_t i = 0; i < stmt->labels.count; i++) {
        Entrance *entrance = label_entrance(translator, stmt->labels.items[i]);

        entrance->yield->next = node;
        if (!translator->version->formals)
            entrance->bridge.fast = new_driver(translator, &stmt->point, entrance->yield);
    }
    return node;
}

/* How many statements there are, where anything that may jump backwards counts as FUEL. */
static size_t weight(const CheckedStmt *stmt)
{
    size_t sum = 1;

    if (!stmt)
        return 0;
    if (stmt->labels.count || stmt->kind == CHECKED_FOR || stmt->kind == CHECKED_LOOP)
        return FUEL;
    if (stmt->kind == CHECKED_IF)
        return sum + weight(stmt->branch.then) + weight(stmt->branch.otherwise);
    for (size_t i = 0; stmt->kind == CHECKED_BLOCK && i < stmt->block.statements.count; i++)
        sum += weight(stmt->block.statements.items[i]);
    return stmt->kind == CHECKED_BLOCK ? sum + stmt->block.segments.count : sum;
}

void translate_body(Translator *translator, Version *version, bool needs_landing)
{
    const Procedure *procedure = version->procedure;
    const ProgramPoint *point = point_new(&translator->plain, procedure->span, procedure->scope);
    const Scope *block = outermost_block(procedure);

    translator->has_driver = weight(procedure->body) >= FUEL;

    Fast *end = fast_new(translator, procedure->result && !translator->has_driver ? end_with_result : NULL,
                         "end", point, NULL);
    end->result = procedure->result ? procedure->result->offset : 0;
    translator->end = end;
    version->body = block ? translate_inside(translator, procedure->body, end)
                          : translate(translator, procedure->body, end);
    if (translator->has_driver)
        version->body = new_driver(translator, point, version->body);
    if (procedure->has_this && translator->may_dispose)
        version->body = fast_new(translator, run_in_object, "in object", point, version->body);
    if (needs_landing) {
        Node *bridge = bridge_value(&translator->plain.maker, TYPE_NONE, point, version->body);
        Fast *node = fast_new(translator, plain_body, "landing", point, NULL);

        bridge->as.run = bridge_body;
        node->plain = node_landing(&translator->plain.maker, point, bridge);
        version->body = node;
    }
    version->entry = block ? translate_entry(translator, block, version->body) : version->body;
}
