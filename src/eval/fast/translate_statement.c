/* Statements and bodies. */
#include "eval/blocks.h"
#include "eval/data_nodes.h"
#include "eval/fast/translator.h"
#include "eval/jumps.h"
#include "eval/probes.h"
#include "program/walk.h"

/* A larger switch is left to the plain tree, and a larger `case` is searched. */
enum { LARGEST_TABLE = 512 };

static bool is_counted(const Translator *translator, const ProgramPoint *point)
{
    return translator->machine->limits.steps && point->span.source;
}

const Fast *with_step(Translator *translator, const ProgramPoint *point, const Fast *next)
{
    if (!is_counted(translator, point))
        return next;

    Fast *node = node_before(translator, count_steps, "steps", point, next);
    node->steps.count = 1;
    return node;
}

const Fast *translate_test(Translator *translator, const ProgramPoint *point, const CheckedExpr *condition,
                           const Fast *then, const Fast *otherwise)
{
    begin_statement(translator, point);
    return cover_branch(translator, lower(translator, condition), then, otherwise);
}

const Fast *translate_inside(Translator *translator, Enclosure enclosure, const CheckedStmt *body,
                             const Fast *next)
{
    enclosure.outer = translator->enclosure;
    translator->enclosure = &enclosure;
    next = translate_stmt(translator, body, next);
    translator->enclosure = enclosure.outer;
    return next;
}

/* A statement that runs only after the expression has been evaluated. NULL gives `next`. */
static const Fast *translate_after(Translator *translator, Assigned by_expression, const CheckedStmt *stmt,
                                   const Fast *next)
{
    Assigned before = translator->assigned;

    translator->assigned |= by_expression;
    next = stmt ? translate_stmt(translator, stmt, next) : next;
    translator->assigned = before;
    return next;
}

static const Fast *translate_if(Translator *translator, const CheckedStmt *stmt, const Fast *next)
{
    Assigned assigned = assigned_by_expression(translator, stmt->branch.condition);
    const Fast *otherwise = translate_after(translator, assigned, stmt->branch.otherwise, next);

    return translate_test(translator, &stmt->point, stmt->branch.condition,
                          translate_after(translator, assigned, stmt->branch.then, next), otherwise);
}

/* case */

static const Fast *new_search(Translator *translator, const CheckedStmt *stmt, const Fast *const *arms)
{
    Fast *node = branch_before(translator, search_case, "search", &stmt->point, NULL);

    node->cases.stmt = stmt;
    node->cases.arms = arms;
    for (size_t i = 0; i <= stmt->cases.arms.count; i++)
        may_branch_to(node, arms[i]);
    return node;
}

static const Fast *translate_case(Translator *translator, const CheckedStmt *stmt, const Fast *next)
{
    size_t count = stmt->cases.arms.count;
    const Fast **arms = NEW_ARRAY(translator->arena, const Fast *, count + 1);
    Assigned assigned = assigned_by_expression(translator, stmt->cases.selector);

    for (size_t i = 0; i <= count; i++)
        arms[i] = translate_after(translator, assigned,
                                  i < count ? stmt->cases.arms.items[i] : stmt->cases.otherwise, next);
    begin_statement(translator, &stmt->point);

    const Term *selector = lower(translator, stmt->cases.selector);
    int64_t first = stmt->cases.labels.count ? stmt->cases.labels.items[0].low : 0;
    uint64_t span = stmt->cases.labels.count ? (uint64_t)LAST(stmt->cases.labels).high - (uint64_t)first : 0;
    if (span >= LARGEST_TABLE)
        return cover(translator, selector, new_search(translator, stmt, arms));

    const Fast **table = NEW_ARRAY(translator->arena, const Fast *, (size_t)span + 1);
    const Fast *otherwise = stmt->cases.otherwise ? arms[count] : new_search(translator, stmt, arms);
    for (size_t i = 0; i <= span; i++) {
        size_t arm = case_arm(stmt, first + (int64_t)i);

        table[i] = arm < count ? arms[arm] : otherwise;
    }
    return cover_choice(translator, selector, (Choices){first, (size_t)span + 1, table}, otherwise);
}

/* with */

static const Term *lower_holder(Translator *translator, const CheckedStmt *with)
{
    Place place = 0;

    begin_statement(translator, &with->point);
    symbol_place(translator, with->with.holder, &place);
    return term_place(translator, TYPE_INTEGER, place);
}

static const Fast *translate_with_exit(Translator *translator, const Enclosure *enclosure, const Fast *next)
{
    const CheckedStmt *with = enclosure->stmt;

    if (enclosure->is_plain)
        return plain_statement_before(
            translator, "plain with",
            node_leave_with(&translator->plain.maker, with,
                            build_own_cells(&translator->plain, &with->point, with->with.holder), NULL),
            next);

    const Term *holder = lower_holder(translator, with);
    next = cover_store(translator, holder, term_integer(translator, 0), next);
    return enclosure->may_be_in_heap ? release_before(translator, &with->point, 1, next) : next;
}

static const Fast *translate_with(Translator *translator, const CheckedStmt *with, const Fast *next)
{
    begin_statement(translator, &with->point);

    const Term *variable = lower_place(translator, with->with.variable, true);
    Enclosure enclosure = {.stmt = with,
                           .may_be_in_heap = variable ? variable->may_be_in_heap : translator->uses_heap,
                           .is_plain = !variable};
    next = translate_inside(translator, enclosure, with->with.body,
                            translate_with_exit(translator, &enclosure, next));

    const Term *holder = lower_holder(translator, with);
    if (enclosure.is_plain)
        return plain_statement_before(
            translator, "plain with",
            node_enter_with(&translator->plain.maker, with,
                            build_own_cells(&translator->plain, &with->point, with->with.holder),
                            build_place(&translator->mixed, with->with.variable), NULL),
            next);
    if (enclosure.may_be_in_heap)
        next = hold_before(translator, hold_shared, with->with.holder, holder->place, next);
    return cover_store(translator, holder,
                       term_address(translator, lower_place(translator, with->with.variable, true)), next);
}

/* Jumps */

/* Ends the `with` statements from `inner` out to `outer`, innermost first. */
static const Fast *translate_exits(Translator *translator, const Enclosure *inner, const Enclosure *outer,
                                   const Fast *next)
{
    if (inner == outer)
        return next;
    next = translate_exits(translator, inner->outer, outer, next);
    return inner->stmt->kind == CHECKED_WITH ? translate_with_exit(translator, inner, next) : next;
}

static const Fast *translate_loop_exit(Translator *translator, const CheckedStmt *stmt)
{
    const Enclosure *loop = translator->enclosure;

    while (loop->stmt->kind != CHECKED_LOOP)
        loop = loop->outer;
    return translate_exits(translator, translator->enclosure, loop,
                           stmt->kind == CHECKED_BREAK ? loop->on_break : loop->on_continue);
}

static const Fast *jump_to(Translator *translator, const Symbol *label)
{
    const Enclosure *kept = translator->enclosure;

    while (kept && !(kept->stmt->kind == CHECKED_WITH && stmt_has_label(kept->stmt->with.body, label)))
        kept = kept->outer;
    return translate_exits(translator, translator->enclosure, kept, label_target(translator, label));
}

static bool is_local(const Translator *translator, const CheckedExpr *expr, CheckedExprKind kind)
{
    return expr->kind == kind && expr->named.use.symbol->storage != STORAGE_FORMAL &&
           expr->named.use.symbol->scope->procedure == translator->version->procedure;
}

/* For any element but a label of this body, the plain goto evaluates the subscript again. */
static const Fast *translate_switch(Translator *translator, const CheckedExpr *designator, const Fast *plain)
{
    const Symbol *list = designator->named.use.symbol;
    const Fast **table = NEW_ARRAY(translator->arena, const Fast *, list->elements.count);

    for (size_t i = 0; i < list->elements.count; i++) {
        const CheckedExpr *element = list->elements.items[i];

        table[i] = is_local(translator, element, CHECKED_LABEL)
                       ? jump_to(translator, element->named.use.symbol)
                       : plain;
    }
    begin_statement(translator, &designator->point);

    const Term *index = lower(translator, designator->named.subscripts.items[0]);
    return term_is_pure(index)
               ? cover_choice(translator, index, (Choices){1, list->elements.count, table}, plain)
               : plain;
}

static const Fast *translate_goto(Translator *translator, const ProgramPoint *point, const CheckedExpr *expr)
{
    if (expr->kind == CHECKED_CONDITIONAL)
        return translate_test(translator, point, expr->conditional.condition,
                              translate_goto(translator, point, expr->conditional.then),
                              translate_goto(translator, point, expr->conditional.otherwise));
    if (is_local(translator, expr, CHECKED_LABEL))
        return jump_to(translator, expr->named.use.symbol);

    Fast *plain = branch_before(translator, plain_goto, "plain goto", point, &any_successor);
    plain->plain = node_goto(&translator->plain.maker, point, build_expr(&translator->plain, expr));
    return is_local(translator, expr, CHECKED_SWITCH) &&
                   expr->named.use.symbol->elements.count <= LARGEST_TABLE
               ? translate_switch(translator, expr, plain)
               : plain;
}

/* Blocks */

static const Fast *translate_list(Translator *translator, const CheckedStmt *block, const Fast *next)
{
    size_t count = block->block.statements.count;
    Assigned *earlier = translator->tracked_count ? NEW_ARRAY(translator->arena, Assigned, count) : NULL;

    for (size_t i = 1; earlier && i < count; i++)
        earlier[i] = earlier[i - 1] | assigned_by_statement(translator, block->block.statements.items[i - 1]);
    for (size_t i = count; i-- > 0;)
        next = translate_after(translator, earlier ? earlier[i] : 0, block->block.statements.items[i], next);
    return next;
}

/* All of a block that comes after its entry. */
static const Fast *translate_block(Translator *translator, const CheckedStmt *stmt, const Fast *next)
{
    Builder *builder = &translator->plain;
    const Scope *scope = stmt->block.scope;

    next = translate_list(translator, stmt, next);
    if (scope && scope == builder->compiled->checked->kept)
        next = plain_statement_before(translator, "plain flag",
                                      node_flag(&builder->maker, point_new(builder, scope->span, scope),
                                                &builder->compiled->has_declared, NULL),
                                      next);
    for (size_t i = stmt->block.segments.count; i-- > 0;) {
        const ArraySegment *segment = &stmt->block.segments.items[i];

        next = plain_statement_before(
            translator, "plain arrays",
            node_arrays(&builder->maker, segment, build_bounds(builder, segment), NULL), next);
    }
    return next;
}

static const Fast *translate_entry(Translator *translator, const Scope *block, const Fast *next)
{
    const ProgramPoint *inside = point_new(&translator->plain, block->span, block);

    return plain_statement_before(translator, "plain block",
                                  node_enter(&translator->plain.maker, inside, NULL), next);
}

/* Any statement */

static const Fast *translate_effect(Translator *translator, const CheckedExpr *expr, const Fast *next)
{
    if (expr->kind == CHECKED_CALL && expr->named.use.symbol->builtin)
        return plain_value_before(translator, build_call(&translator->mixed, expr, TYPE_NONE), next);
    if (expr->kind == CHECKED_CALL || expr->kind == CHECKED_INDIRECT_CALL)
        return cover_call(translator, expr, TYPE_NONE, next);
    return cover_effects(translator, lower(translator, expr), next);
}

static const Fast *translate_unlabelled(Translator *translator, const CheckedStmt *stmt, const Fast *next)
{
    bool is_step = !stmt->is_implicit && is_counted(translator, &stmt->point);

    begin_statement(translator, &stmt->point);
    if (translator->bytes && translate_in_bytes(translator, stmt, &next))
        return is_step && stmt->kind != CHECKED_BLOCK ? with_step(translator, &stmt->point, next) : next;
    switch (stmt->kind) {
    case CHECKED_DUMMY: return next;
    case CHECKED_BLOCK:
        next = translate_block(translator, stmt, next);
        return stmt->block.scope ? translate_entry(translator, stmt->block.scope, next) : next;
    case CHECKED_ASSIGN: return translate_assignment(translator, stmt, is_step, next);
    case CHECKED_PROCEDURE_STATEMENT: next = translate_effect(translator, stmt->expr, next); break;
    case CHECKED_GOTO: next = translate_goto(translator, &stmt->point, stmt->expr); break;
    case CHECKED_IF: next = translate_if(translator, stmt, next); break;
    case CHECKED_CASE: next = translate_case(translator, stmt, next); break;
    case CHECKED_FOR: next = translate_for(translator, stmt, next); break;
    case CHECKED_LOOP: next = translate_repeat(translator, stmt, next); break;
    case CHECKED_WITH: next = translate_with(translator, stmt, next); break;
    case CHECKED_BREAK:
    case CHECKED_CONTINUE: next = translate_loop_exit(translator, stmt); break;
    case CHECKED_RETURN:
        next = translate_exits(translator, translator->enclosure, NULL, translator->end);
        break;
    }
    return is_step ? with_step(translator, &stmt->point, next) : next;
}

const Fast *translate_stmt(Translator *translator, const CheckedStmt *stmt, const Fast *next)
{
    const Fast *first = translate_unlabelled(translator, stmt, next);

    for (size_t i = 0; i < stmt->labels.count; i++)
        first = label_before(translator, stmt->labels.items[i], &stmt->point, first);
    return first;
}

/* A body returns its result, or the address of an aggregate one. */
static const Fast *translate_end(Translator *translator, const ProgramPoint *point, const Symbol *result)
{
    Place place = 0;

    if (!result)
        return NULL;
    begin_statement(translator, point);
    symbol_place(translator, result, &place);

    const Term *variable = term_place(translator, result->type, place);
    return cover(translator, result->type == TYPE_AGGREGATE ? term_address(translator, variable) : variable,
                 NULL);
}

const Fast *translate_body(Translator *translator, Version *version, const Entrance *entrance)
{
    const Procedure *procedure = version->procedure;
    const ProgramPoint *point = point_new(&translator->plain, procedure->span, procedure->scope);
    const Scope *block = outermost_block(procedure);
    const Fast *end = translator->end = translate_end(translator, point, procedure->result);

    track_variables(translator, procedure, entrance->has_labels);

    const Fast *body = with_driver(translator, point,
                                   block ? translate_block(translator, procedure->body, end)
                                         : translate_stmt(translator, procedure->body, end));
    if (procedure->has_this && translator->survey.may_dispose)
        body = node_before(translator, run_in_object, "in object", point, body);
    if (entrance->needs_landing) {
        Node *bridge = bridge_value(&translator->plain.maker, TYPE_NONE, point, body);

        bridge->as.run = bridge_body;
        body = plain_statement_before(translator, "landing",
                                      node_landing(&translator->plain.maker, point, bridge), end);
    }
    if (procedure->level && translator->survey.takes_addresses)
        body = node_before(translator, run_and_end_pointers, "end pointers", point, body);
    version->body = *body;
    version->body.has_neighbour = false;
    return block ? translate_entry(translator, block, body) : body;
}
