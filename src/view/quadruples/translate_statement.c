/* Statements and declarations. The code of a statement either reaches its own end, or jumps to `next`. */
#include "view/quadruples/translator.h"

/* The left parts are found first, from left to right, and then the value (Report 4.2.3). */
static void translate_assignment(Translator *translator, const CheckedStmt *stmt)
{
    CheckedExprList targets = stmt->assign.targets;
    LeftPart *parts = NEW_ARRAY(translator->arena, LeftPart, targets.count);

    for (size_t i = 0; i < targets.count; i++) {
        parts[i] = translate_left_part(translator, targets.items[i]);
        /* In a[i] := i := 0, the element is chosen by the old value of i. */
        if (parts[i].index.kind == OPERAND_NAME && i + 1 < targets.count)
            parts[i].index = emit_value(translator, QUAD_COPY, parts[i].index, NO_OPERAND, TYPE_INTEGER);
        else if (parts[i].index.kind == OPERAND_NAME && may_call(stmt->assign.value))
            parts[i].index = protect_from_calls(translator, parts[i].index);
    }

    Operand value = translate_value(translator, stmt->assign.value);
    for (size_t i = targets.count; i-- > 0;)
        emit(translator, parts[i].store, value, parts[i].index, parts[i].base)->type = targets.items[i]->type;
}

static bool is_local_label(const Translator *translator, const CheckedExpr *expr)
{
    return expr->kind == CHECKED_LABEL && expr->named.use.symbol->storage != STORAGE_FORMAL &&
           expr->named.use.symbol->scope->procedure == translator->section->procedure;
}

static void translate_goto(Translator *translator, const CheckedExpr *expr)
{
    if (is_local_label(translator, expr)) {
        emit_jump(translator, &listing_entry(translator->listing, expr->named.use.symbol)->target);
    } else if (expr->kind == CHECKED_CONDITIONAL) {
        JumpTarget *then = new_target(translator), *otherwise = new_target(translator);

        translate_condition(translator, expr->conditional.condition, then, otherwise);
        place_target(translator, then);
        translate_goto(translator, expr->conditional.then);
        place_target(translator, otherwise);
        translate_goto(translator, expr->conditional.otherwise);
    } else {
        emit(translator, QUAD_GOTO, translate_value(translator, expr), NO_OPERAND, NO_OPERAND);
    }
}

static void translate_if(Translator *translator, const CheckedStmt *stmt, const JumpTarget *next)
{
    JumpTarget *then = new_target(translator), *otherwise = new_target(translator);

    translate_condition(translator, stmt->branch.condition, then, stmt->branch.otherwise ? otherwise : next);
    place_target(translator, then);
    translate_statement(translator, stmt->branch.then, next);
    if (!stmt->branch.otherwise)
        return;
    emit_jump(translator, next);
    place_target(translator, otherwise);
    translate_statement(translator, stmt->branch.otherwise, next);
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
static const JumpTarget *translate_for_element(Translator *translator, const LoopElement *element,
                                               const JumpTarget *body, const JumpTarget *done)
{
    JumpTarget *again = new_target(translator), *test = new_target(translator);

    if (element->step)
        translator->step = new_temporary(translator);
    place_target(translator, again);
    if (element->start)
        translate_assignment(translator, element->start);
    if (!element->test)
        return done;
    if (element->advance) {
        if (element->step)
            translate_assignment(translator, element->step);
        emit_jump(translator, test);
        place_target(translator, again);
        if (element->step)
            translate_assignment(translator, element->step);
        translate_assignment(translator, element->advance);
    }
    place_target(translator, test);
    translate_condition(translator, element->test, body, done);
    return again;
}

/* The elements share one copy of the body. A temporary tells the body which element to go back to. */
static void translate_for_list(Translator *translator, const CheckedStmt *stmt, const JumpTarget *next)
{
    size_t count = stmt->loop.elements.count;
    const JumpTarget **again = NEW_ARRAY(translator->arena, const JumpTarget *, count);
    JumpTarget *body = new_target(translator), *after_body = new_target(translator);
    Operand selector = new_temporary(translator);

    for (size_t i = 0; i < count; i++) {
        JumpTarget *chosen = new_target(translator), *done = new_target(translator);

        again[i] = translate_for_element(translator, &stmt->loop.elements.items[i], chosen,
                                         i + 1 < count ? done : next);
        place_target(translator, chosen);
        emit(translator, QUAD_COPY, integer_operand((int64_t)i + 1), NO_OPERAND, selector)->type =
            TYPE_INTEGER;
        if (i + 1 < count)
            emit_jump(translator, body);
        place_target(translator, done);
    }
    place_target(translator, body);
    translate_statement(translator, stmt->loop.body, after_body);
    place_target(translator, after_body);
    for (size_t i = 0; i + 1 < count; i++)
        emit_relation(translator, selector, OP_EQUAL, integer_operand((int64_t)i + 1), again[i]);
    emit_jump(translator, again[count - 1]);
}

static void translate_for(Translator *translator, const CheckedStmt *stmt, const JumpTarget *next)
{
    if (stmt->loop.elements.count > 1) {
        translate_for_list(translator, stmt, next);
        return;
    }

    JumpTarget *body = new_target(translator);
    const JumpTarget *again = translate_for_element(translator, stmt->loop.elements.items, body, next);
    place_target(translator, body);
    translate_statement(translator, stmt->loop.body, again);
    emit_jump(translator, again);
}

static bool are_constants(CheckedExprList exprs)
{
    for (size_t i = 0; i < exprs.count; i++) {
        if (exprs.items[i]->kind != CHECKED_CONSTANT)
            return false;
    }
    return true;
}

/* Constant bounds go into the symbol table, and need no code. */
static void translate_arrays(Translator *translator, const ArraySegment *segment)
{
    bool is_fixed = are_constants(segment->bounds);

    translator->point = &segment->point;

    OperandList bounds = translate_values(translator, segment->bounds);
    for (size_t i = 0; i < segment->arrays.count; i++) {
        Operand array = name_operand(translator, segment->arrays.items[i]);

        if (is_fixed) {
            array.name->bounds = segment->bounds.items;
            PUSH(translator->arena, translator->section->tables, array.name);
            continue;
        }
        for (size_t j = 0; j < bounds.count; j += 2)
            emit(translator, QUAD_BOUNDS, bounds.items[j], bounds.items[j + 1], NO_OPERAND);
        emit(translator, QUAD_ARRAY, array, integer_operand((int64_t)bounds.count / 2), NO_OPERAND);
    }
}

/* An element is evaluated each time that it is selected (Report 5.3.4), so it is a label or a thunk. */
static void translate_switch(Translator *translator, const Symbol *symbol)
{
    NameEntry *entry = listing_entry(translator->listing, symbol);

    entry->elements.count = 0;
    for (size_t i = 0; i < symbol->elements.count; i++) {
        const CheckedExpr *element = symbol->elements.items[i];
        bool is_label = element->kind == CHECKED_LABEL && !is_name_formal(element->named.use.symbol);

        PUSH(translator->arena, entry->elements,
             is_label ? name_operand(translator, element->named.use.symbol)
                      : new_thunk(translator, element, TYPE_LABEL, NULL));
    }
    PUSH(translator->arena, translator->section->tables, entry);
}

static void translate_block(Translator *translator, const CheckedStmt *stmt, const JumpTarget *next)
{
    const Scope *scope = stmt->block.scope;
    size_t count = stmt->block.statements.count;

    if (stmt->block.procedure)
        emit(translator, QUAD_CALL, procedure_operand(translator, stmt->block.procedure), integer_operand(0),
             NO_OPERAND)
            ->callee = stmt->block.procedure;
    if (scope && scope != translator->section->block)
        emit(translator, QUAD_BLOCK, (Operand){.kind = OPERAND_BLOCK, .block = scope}, NO_OPERAND,
             NO_OPERAND);
    for (size_t i = 0; i < stmt->block.segments.count; i++)
        translate_arrays(translator, &stmt->block.segments.items[i]);
    for (size_t i = 0; scope && i < scope->symbols.count; i++) {
        if (scope->symbols.items[i]->kind == KIND_SWITCH)
            translate_switch(translator, scope->symbols.items[i]);
    }
    for (size_t i = 0; i < count; i++) {
        JumpTarget *following = new_target(translator);

        translate_statement(translator, stmt->block.statements.items[i], i + 1 < count ? following : next);
        place_target(translator, following);
    }
}

void translate_statement(Translator *translator, const CheckedStmt *stmt, const JumpTarget *next)
{
    const ProgramPoint *outer = translator->point;

    translator->point = &stmt->point;
    for (size_t i = 0; i < stmt->labels.count; i++) {
        place_target(translator, &listing_entry(translator->listing, stmt->labels.items[i])->target);
        PUSH(translator->arena, translator->labels, stmt->labels.items[i]);
    }
    switch (stmt->kind) {
    case CHECKED_CASE:
    case CHECKED_LOOP:
    case CHECKED_BREAK:
    case CHECKED_CONTINUE:
    case CHECKED_RETURN:
    case CHECKED_WITH:
    case CHECKED_DUMMY: break;
    case CHECKED_ASSIGN: translate_assignment(translator, stmt); break;
    case CHECKED_PROCEDURE_STATEMENT: translate_call(translator, stmt->expr, false); break;
    case CHECKED_GOTO: translate_goto(translator, stmt->expr); break;
    case CHECKED_IF: translate_if(translator, stmt, next); break;
    case CHECKED_FOR: translate_for(translator, stmt, next); break;
    case CHECKED_BLOCK: translate_block(translator, stmt, next); break;
    }
    translator->point = outer;
}
