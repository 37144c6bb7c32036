/* Statements and declarations. The code of a statement either reaches its own end, or jumps to `next`. */
#include "program/walk.h"
#include "view/quadruples/emitter.h"

/* The left parts are found first, from left to right, and then the value (Report 4.2.3). */
static void translate_assignment(Emitter *emitter, const CheckedStmt *stmt)
{
    CheckedExprList targets = stmt->assign.targets;
    LeftPart *parts = NEW_ARRAY(emitter->arena, LeftPart, targets.count);

    for (size_t i = 0; i < targets.count; i++) {
        parts[i] = translate_left_part(emitter, targets.items[i]);
        /* In a[i] := i := 0, the element is chosen by the old value of i. */
        if (parts[i].index.kind == OPERAND_NAME && i + 1 < targets.count)
            parts[i].index = emit_value(emitter, QUAD_COPY, parts[i].index, NO_OPERAND, TYPE_INTEGER);
        else if (parts[i].index.kind == OPERAND_NAME && expr_may_call(stmt->assign.value))
            parts[i].index = protect_from_calls(emitter, parts[i].index);
    }

    Operand value = translate_value(emitter, stmt->assign.value);
    for (size_t i = targets.count; i-- > 0;)
        emit(emitter, parts[i].store, value, parts[i].index, parts[i].base)->type = targets.items[i]->type;
}

static bool is_local_label(const Emitter *emitter, const CheckedExpr *expr)
{
    return expr->kind == CHECKED_LABEL && expr->named.use.symbol->storage != STORAGE_FORMAL &&
           expr->named.use.symbol->scope->procedure == emitter->section->procedure;
}

static void translate_goto(Emitter *emitter, const CheckedExpr *expr)
{
    if (is_local_label(emitter, expr)) {
        emit_jump(emitter, &listing_entry(emitter->listing, expr->named.use.symbol)->target);
    } else if (expr->kind == CHECKED_CONDITIONAL) {
        JumpTarget *then = new_target(emitter), *otherwise = new_target(emitter);

        translate_condition(emitter, expr->conditional.condition, then, otherwise);
        place_target(emitter, then);
        translate_goto(emitter, expr->conditional.then);
        place_target(emitter, otherwise);
        translate_goto(emitter, expr->conditional.otherwise);
    } else {
        emit(emitter, QUAD_GOTO, translate_value(emitter, expr), NO_OPERAND, NO_OPERAND);
    }
}

static void translate_if(Emitter *emitter, const CheckedStmt *stmt, const JumpTarget *next)
{
    JumpTarget *then = new_target(emitter), *otherwise = new_target(emitter);

    translate_condition(emitter, stmt->branch.condition, then, stmt->branch.otherwise ? otherwise : next);
    place_target(emitter, then);
    translate_statement(emitter, stmt->branch.then, next);
    if (!stmt->branch.otherwise)
        return;
    emit_jump(emitter, next);
    place_target(emitter, otherwise);
    translate_statement(emitter, stmt->branch.otherwise, next);
}

/* Makes the code of one element of a for list. For "V := A step B until C" that is
 *
 *            V := A
 *            goto test
 *     again: V := V + B
 *     test:  if V <= C goto body
 *            goto done
 *
 * It returns the place where the run continues after the body. */
static const JumpTarget *translate_for_element(Emitter *emitter, const LoopElement *element,
                                               const JumpTarget *body, const JumpTarget *done)
{
    JumpTarget *again = new_target(emitter), *test = new_target(emitter);

    if (element->step)
        emitter->step = new_temporary(emitter);
    place_target(emitter, again);
    if (element->start)
        translate_assignment(emitter, element->start);
    if (!element->test)
        return done;
    if (element->advance) {
        if (element->step)
            translate_assignment(emitter, element->step);
        emit_jump(emitter, test);
        place_target(emitter, again);
        if (element->step)
            translate_assignment(emitter, element->step);
        translate_assignment(emitter, element->advance);
    }
    place_target(emitter, test);
    translate_condition(emitter, element->test, body, done);
    return again;
}

/* The elements share one copy of the body. A temporary tells the body which element to go back to. */
static void translate_for_list(Emitter *emitter, const CheckedStmt *stmt, const JumpTarget *next)
{
    size_t count = stmt->loop.elements.count;
    const JumpTarget **again = NEW_ARRAY(emitter->arena, const JumpTarget *, count);
    JumpTarget *body = new_target(emitter), *after_body = new_target(emitter);
    Operand selector = new_temporary(emitter);

    for (size_t i = 0; i < count; i++) {
        JumpTarget *chosen = new_target(emitter), *done = new_target(emitter);

        again[i] = translate_for_element(emitter, &stmt->loop.elements.items[i], chosen,
                                         i + 1 < count ? done : next);
        place_target(emitter, chosen);
        emit(emitter, QUAD_COPY, integer_operand((int64_t)i + 1), NO_OPERAND, selector)->type = TYPE_INTEGER;
        if (i + 1 < count)
            emit_jump(emitter, body);
        place_target(emitter, done);
    }
    place_target(emitter, body);
    translate_statement(emitter, stmt->loop.body, after_body);
    place_target(emitter, after_body);
    for (size_t i = 0; i + 1 < count; i++)
        emit_relation(emitter, selector, OP_EQUAL, integer_operand((int64_t)i + 1), again[i]);
    emit_jump(emitter, again[count - 1]);
}

static void translate_for(Emitter *emitter, const CheckedStmt *stmt, const JumpTarget *next)
{
    if (stmt->loop.elements.count > 1) {
        translate_for_list(emitter, stmt, next);
        return;
    }

    JumpTarget *body = new_target(emitter);
    const JumpTarget *again = translate_for_element(emitter, stmt->loop.elements.items, body, next);
    place_target(emitter, body);
    translate_statement(emitter, stmt->loop.body, again);
    emit_jump(emitter, again);
}

/* Constant bounds go into the symbol table, and need no code. */
static void translate_arrays(Emitter *emitter, const ArraySegment *segment)
{
    bool is_fixed = are_constants(segment->bounds);

    emitter->point = &segment->point;

    OperandList bounds = translate_values(emitter, segment->bounds);
    for (size_t i = 0; i < segment->arrays.count; i++) {
        Operand array = name_operand(emitter, segment->arrays.items[i]);

        if (is_fixed) {
            array.name->bounds = segment->bounds.items;
            PUSH(emitter->arena, emitter->section->tables, array.name);
            continue;
        }
        for (size_t j = 0; j < bounds.count; j += 2) {
            Quadruple *dimension =
                emit(emitter, QUAD_BOUNDS, bounds.items[j], bounds.items[j + 1], NO_OPERAND);

            dimension->array = segment->arrays.items[i];
            dimension->index = j / 2;
        }
        emit(emitter, QUAD_ARRAY, array, integer_operand((int64_t)bounds.count / 2), NO_OPERAND);
    }
}

/* An element is evaluated each time that it is selected (Report 5.3.4), so it is a label or a thunk. */
static void translate_switch(Emitter *emitter, const Symbol *symbol)
{
    NameEntry *entry = listing_entry(emitter->listing, symbol);

    entry->elements.count = 0;
    for (size_t i = 0; i < symbol->elements.count; i++) {
        const CheckedExpr *element = symbol->elements.items[i];
        bool is_label = element->kind == CHECKED_LABEL && !is_name_formal(element->named.use.symbol);

        PUSH(emitter->arena, entry->elements,
             is_label ? name_operand(emitter, element->named.use.symbol)
                      : new_thunk(emitter, element, TYPE_LABEL, NULL));
    }
    PUSH(emitter->arena, emitter->section->tables, entry);
}

static void translate_block(Emitter *emitter, const CheckedStmt *stmt, const JumpTarget *next)
{
    const Scope *scope = stmt->block.scope;
    size_t count = stmt->block.statements.count;

    if (stmt->block.procedure)
        emit(emitter, QUAD_CALL, procedure_operand(emitter, stmt->block.procedure), integer_operand(0),
             NO_OPERAND)
            ->callee = stmt->block.procedure;
    if (scope && scope != emitter->section->block && !emitter->listing->unit->image)
        emit(emitter, QUAD_BLOCK, (Operand){.kind = OPERAND_BLOCK, .block = scope}, NO_OPERAND, NO_OPERAND);
    for (size_t i = 0; i < stmt->block.segments.count; i++)
        translate_arrays(emitter, &stmt->block.segments.items[i]);
    for (size_t i = 0; scope && i < scope->symbols.count; i++) {
        if (scope->symbols.items[i]->kind == KIND_SWITCH)
            translate_switch(emitter, scope->symbols.items[i]);
    }
    for (size_t i = 0; i < count; i++) {
        JumpTarget *following = new_target(emitter);

        translate_statement(emitter, stmt->block.statements.items[i], i + 1 < count ? following : next);
        place_target(emitter, following);
    }
}

void translate_statement(Emitter *emitter, const CheckedStmt *stmt, const JumpTarget *next)
{
    const ProgramPoint *outer = emitter->point;

    if (stmt->point.span.source)
        emitter->point = &stmt->point;
    for (size_t i = 0; i < stmt->labels.count; i++) {
        place_target(emitter, &listing_entry(emitter->listing, stmt->labels.items[i])->target);
        PUSH(emitter->arena, emitter->labels, stmt->labels.items[i]);
    }
    if (emitter->listing->unit->image && translate_byte_statement(emitter, stmt, next)) {
        emitter->point = outer;
        return;
    }
    switch (stmt->kind) {
    case CHECKED_CASE: translate_case(emitter, stmt, next); break;
    case CHECKED_LOOP: translate_loop(emitter, stmt, next); break;
    case CHECKED_WITH: translate_with(emitter, stmt, next); break;
    case CHECKED_BREAK: emit_jump(emitter, emitter->loop.on_break); break;
    case CHECKED_CONTINUE: emit_jump(emitter, emitter->loop.on_continue); break;
    case CHECKED_RETURN: emit_jump(emitter, emitter->end); break;
    case CHECKED_DUMMY: break;
    case CHECKED_ASSIGN:
        (stmt->assign.targets.items[0]->datatype ? translate_data_assignment : translate_assignment)(emitter,
                                                                                                     stmt);
        break;
    case CHECKED_PROCEDURE_STATEMENT:
        if (stmt->expr->kind == CHECKED_CALL || stmt->expr->kind == CHECKED_INDIRECT_CALL)
            translate_call(emitter, stmt->expr, false);
        else
            translate_value(emitter, stmt->expr);
        break;
    case CHECKED_GOTO: translate_goto(emitter, stmt->expr); break;
    case CHECKED_IF: translate_if(emitter, stmt, next); break;
    case CHECKED_FOR: translate_for(emitter, stmt, next); break;
    case CHECKED_BLOCK: translate_block(emitter, stmt, next); break;
    }
    emitter->point = outer;
}
