/* Loops, `case` and `with`. */
#include "view/quadruples/emitter.h"

void translate_loop(Emitter *emitter, const CheckedStmt *stmt, const JumpTarget *next)
{
    JumpTarget *again = new_target(emitter), *body = new_target(emitter), *after_body = new_target(emitter);
    JumpTarget *advance = new_target(emitter);
    bool has_ending = stmt->repeat.until || stmt->repeat.advance;
    LoopTargets outer = emitter->loop;

    place_target(emitter, again);
    if (stmt->repeat.test)
        translate_condition(emitter, stmt->repeat.test, body, next);
    place_target(emitter, body);
    emitter->loop = (LoopTargets){next, has_ending ? after_body : again};
    translate_statement(emitter, stmt->repeat.body, emitter->loop.on_continue);
    emitter->loop = outer;
    place_target(emitter, after_body);
    if (stmt->repeat.until)
        translate_condition(emitter, stmt->repeat.until, next, stmt->repeat.advance ? advance : again);
    if (stmt->repeat.until && !stmt->repeat.advance)
        return;
    place_target(emitter, advance);
    if (stmt->repeat.advance)
        translate_statement(emitter, stmt->repeat.advance, again);
    emit_jump(emitter, again);
}

static void test_label(Emitter *emitter, const DataType *type, Operand selector, const CaseLabel *label,
                       const JumpTarget *arm)
{
    JumpTarget *further = new_target(emitter);

    if (label->low == label->high) {
        emit_relation(emitter, selector, OP_EQUAL, data_constant(emitter, type, &label->low), arm);
        return;
    }
    emit_relation(emitter, selector, OP_LESS, data_constant(emitter, type, &label->low), further);
    emit_relation(emitter, selector, OP_NOT_GREATER, data_constant(emitter, type, &label->high), arm);
    place_target(emitter, further);
}

/* As in the textbooks, the tests come after the arms, when all the labels are known. */
void translate_case(Emitter *emitter, const CheckedStmt *stmt, const JumpTarget *next)
{
    size_t count = stmt->cases.arms.count;
    Operand selector = translate_value(emitter, stmt->cases.selector);
    JumpTarget *tests = new_target(emitter), *arms = NEW_ARRAY(emitter->arena, JumpTarget, count);

    emit_jump(emitter, tests);
    for (size_t i = 0; i < count; i++) {
        place_target(emitter, &arms[i]);
        translate_statement(emitter, stmt->cases.arms.items[i], next);
        emit_jump(emitter, next);
    }
    place_target(emitter, tests);
    for (size_t i = 0; i < stmt->cases.labels.count; i++) {
        const CaseLabel *label = &stmt->cases.labels.items[i];

        test_label(emitter, stmt->cases.selector->datatype, selector, label, &arms[label->arm]);
    }
    if (stmt->cases.otherwise)
        translate_statement(emitter, stmt->cases.otherwise, next);
    else
        emit(emitter, QUAD_HALT, NO_OPERAND, NO_OPERAND, NO_OPERAND);
}

void translate_with(Emitter *emitter, const CheckedStmt *stmt, const JumpTarget *next)
{
    Operand address = translate_data_address(emitter, stmt->with.variable);

    emit(emitter, QUAD_COPY, address, NO_OPERAND, cell_operand(emitter, stmt->with.holder));
    translate_statement(emitter, stmt->with.body, next);
}
