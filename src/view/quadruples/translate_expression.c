/* Expressions become values in temporaries, and conditions become jumps. */
#include "program/signature.h"
#include "view/quadruples/emitter.h"

Operand protect_from_calls(Emitter *emitter, Operand operand)
{
    if (operand.kind != OPERAND_NAME || operand.is_address || operand.name->symbol->kind != KIND_SIMPLE ||
        operand.name->symbol->type == TYPE_AGGREGATE)
        return operand;

    const Symbol *symbol = operand.name->symbol;
    if (operand.name->may_change_in_call || symbol_is_own(symbol) ||
        symbol->scope->procedure != emitter->section->procedure ||
        (symbol->storage == STORAGE_FORMAL && symbol->mode == MODE_REFERENCE))
        return emit_value(emitter, QUAD_COPY, operand, NO_OPERAND, symbol->type);
    return operand;
}

OperandList translate_values(Emitter *emitter, CheckedExprList exprs)
{
    OperandList values = {0};
    size_t last_call = 0;

    for (size_t i = 1; i < exprs.count; i++)
        last_call = expr_may_call(exprs.items[i]) ? i : last_call;
    for (size_t i = 0; i < exprs.count; i++) {
        Operand value = translate_value(emitter, exprs.items[i]);

        PUSH(emitter->arena, values, i < last_call ? protect_from_calls(emitter, value) : value);
    }
    return values;
}

typedef struct {
    Operand left, right;
} OperandPair;

static OperandPair translate_pair(Emitter *emitter, const CheckedExpr *left, const CheckedExpr *right)
{
    Operand first = translate_value(emitter, left);

    if (expr_may_call(right))
        first = protect_from_calls(emitter, first);
    return (OperandPair){first, translate_value(emitter, right)};
}

/* The direction of the comparison depends on the sign of the step. A step of 0 never ends the loop. */
static void translate_until_test(Emitter *emitter, const CheckedExpr *test, const JumpTarget *if_true,
                                 const JumpTarget *if_false)
{
    OperandPair pair = translate_pair(emitter, test->within.value, test->within.limit);
    Operand step = translate_value(emitter, test->within.step);
    JumpTarget *downward = new_target(emitter);

    emit_relation(emitter, step, OP_EQUAL, integer_operand(0), if_true);
    emit_relation(emitter, step, OP_LESS, integer_operand(0), downward);
    emit_relation(emitter, pair.left, OP_NOT_GREATER, pair.right, if_true);
    emit_jump(emitter, if_false);
    place_target(emitter, downward);
    emit_relation(emitter, pair.left, OP_NOT_LESS, pair.right, if_true);
    emit_jump(emitter, if_false);
}

/* ALGOL 60 evaluates both operands. So the code can skip the right one only if it has no side effect. */
static bool can_short_circuit(const CheckedExpr *expr)
{
    Operator op = expr->operation.op;

    return (op == OP_AND || op == OP_OR || op == OP_IMPLIES) && !expr_may_call(expr->operation.right);
}

static void translate_short_circuit(Emitter *emitter, const CheckedExpr *expr, const JumpTarget *if_true,
                                    const JumpTarget *if_false)
{
    JumpTarget *right = new_target(emitter);

    if (expr->operation.op == OP_OR)
        translate_condition(emitter, expr->operation.left, if_true, right);
    else
        translate_condition(emitter, expr->operation.left, right,
                            expr->operation.op == OP_AND ? if_false : if_true);
    place_target(emitter, right);
    translate_condition(emitter, expr->operation.right, if_true, if_false);
}

/* An arm that is a constant needs no code. So `a and b`, which is `if a then b else false`, has the
 * textbooks'. */
static void translate_choice(Emitter *emitter, const CheckedExpr *expr, const JumpTarget *if_true,
                             const JumpTarget *if_false)
{
    const CheckedExpr *arms[] = {expr->conditional.then, expr->conditional.otherwise};
    JumpTarget *starts = NEW_ARRAY(emitter->arena, JumpTarget, COUNT_OF(arms));
    const JumpTarget *targets[COUNT_OF(arms)];

    for (size_t i = 0; i < COUNT_OF(arms); i++)
        targets[i] = arms[i]->kind != CHECKED_CONSTANT ? &starts[i] : arms[i]->integer ? if_true : if_false;
    translate_condition(emitter, expr->conditional.condition, targets[0], targets[1]);
    for (size_t i = 0; i < COUNT_OF(arms); i++) {
        place_target(emitter, &starts[i]);
        if (arms[i]->kind != CHECKED_CONSTANT)
            translate_condition(emitter, arms[i], if_true, if_false);
    }
}

void translate_condition(Emitter *emitter, const CheckedExpr *expr, const JumpTarget *if_true,
                         const JumpTarget *if_false)
{
    if (expr->kind == CHECKED_CONSTANT) {
        emit_jump(emitter, expr->integer ? if_true : if_false);
    } else if (expr->kind == CHECKED_UNTIL_TEST) {
        translate_until_test(emitter, expr, if_true, if_false);
    } else if (expr->kind == CHECKED_UNARY && expr->operation.op == OP_NOT) {
        /* NOLINTNEXTLINE(readability-suspicious-call-argument): "not" exchanges the two targets. */
        translate_condition(emitter, expr->operation.right, if_false, if_true);
    } else if (expr->kind == CHECKED_CONDITIONAL && expr->datatype) {
        translate_choice(emitter, expr, if_true, if_false);
    } else if (expr->kind == CHECKED_BINARY && can_short_circuit(expr)) {
        translate_short_circuit(emitter, expr, if_true, if_false);
    } else if (expr->kind == CHECKED_BINARY && operator_is_relation(expr->operation.op)) {
        OperandPair pair = translate_pair(emitter, expr->operation.left, expr->operation.right);

        emit_relation(emitter, pair.left, expr->operation.op, pair.right, if_true);
        emit_jump(emitter, if_false);
    } else {
        Operand value = translate_value(emitter, expr);

        emit(emitter, QUAD_JUMP_IF_TRUE, value, NO_OPERAND, target_operand(if_true));
        emit_jump(emitter, if_false);
    }
}

static Operand boolean_operand(bool value)
{
    return (Operand){.kind = OPERAND_CONSTANT, .type = TYPE_BOOLEAN, .integer = value};
}

static Operand translate_binary(Emitter *emitter, const CheckedExpr *expr)
{
    OperandPair pair = translate_pair(emitter, expr->operation.left, expr->operation.right);

    if (!operator_is_relation(expr->operation.op))
        return emit_operation(emitter, pair.left, expr->operation.op, pair.right, expr->type);

    JumpTarget *if_true = new_target(emitter), *end = new_target(emitter);
    emit_relation(emitter, pair.left, expr->operation.op, pair.right, if_true);

    Operand result = emit_value(emitter, QUAD_COPY, boolean_operand(false), NO_OPERAND, TYPE_BOOLEAN);
    emit_jump(emitter, end);
    place_target(emitter, if_true);
    emit(emitter, QUAD_COPY, boolean_operand(true), NO_OPERAND, result)->type = TYPE_BOOLEAN;
    place_target(emitter, end);
    return result;
}

static Operand translate_conditional(Emitter *emitter, const CheckedExpr *expr)
{
    JumpTarget *then = new_target(emitter), *otherwise = new_target(emitter);
    JumpTarget *end = new_target(emitter);

    translate_condition(emitter, expr->conditional.condition, then, otherwise);
    place_target(emitter, then);

    Operand value = translate_value(emitter, expr->conditional.then);
    Operand result = emit_value(emitter, QUAD_COPY, value, NO_OPERAND, expr->type);
    emit_jump(emitter, end);
    place_target(emitter, otherwise);
    value = translate_value(emitter, expr->conditional.otherwise);
    emit(emitter, QUAD_COPY, value, NO_OPERAND, result)->type = expr->type;
    place_target(emitter, end);
    return result;
}

static Operand constant_operand(Emitter *emitter, const CheckedExpr *expr)
{
    Operand constant = {.kind = OPERAND_CONSTANT, .type = expr->type};

    if (expr->datatype && expr->type != TYPE_REAL)
        return data_constant(emitter, expr->datatype,
                             expr->type == TYPE_AGGREGATE ? expr->cells : &expr->integer);
    if (expr->type == TYPE_STRING)
        constant.string = &expr->string;
    else if (expr->type == TYPE_REAL)
        constant.real = expr->real;
    else
        constant.integer = expr->integer;
    return constant;
}

Operand translate_value_as(Emitter *emitter, const CheckedExpr *expr, Type type)
{
    bool is_name = expr->kind == CHECKED_VARIABLE || expr->kind == CHECKED_WHOLE_NAME;

    /* The thunk of a formal without a specification is asked for the type that is needed. */
    if (is_name && expr->named.use.symbol->kind == KIND_UNSPECIFIED)
        return emit_value(emitter, QUAD_THUNK_VALUE, name_operand(emitter, expr->named.use.symbol),
                          NO_OPERAND, type);

    Operand value = translate_value(emitter, expr);
    if (expr->type == type || !type_is_arithmetic(type))
        return value;
    return emit_value(emitter, type == TYPE_REAL ? QUAD_INT_TO_REAL : QUAD_ROUND, value, NO_OPERAND, type);
}

Operand translate_value(Emitter *emitter, const CheckedExpr *expr)
{
    Operand value;

    if (emitter->listing->unit->image && translate_byte_value(emitter, expr, &value))
        return value;
    switch (expr->kind) {
    case CHECKED_FIELD:
    case CHECKED_INDEX:
    case CHECKED_DEREFERENCE:
    case CHECKED_ADDRESS:
    case CHECKED_RANGE_CHECK:
    case CHECKED_WRAP:
    case CHECKED_SEQUENCE:
    case CHECKED_PRIMITIVE:
    case CHECKED_PROCEDURE_VALUE: return translate_data(emitter, expr);
    case CHECKED_ERROR:
    case CHECKED_NEW:
    case CHECKED_CLASS_TEST:
    case CHECKED_UNTIL_TEST: break; /* the last is translated only as a condition, and the others never */
    case CHECKED_CONSTANT:
    case CHECKED_STRING: return constant_operand(emitter, expr);
    case CHECKED_WHOLE_NAME: return name_operand(emitter, expr->named.use.symbol);
    case CHECKED_VARIABLE:
        return expr->datatype ? translate_data(emitter, expr) : translate_variable(emitter, expr);
    case CHECKED_LABEL:
    case CHECKED_ELEMENT:
    case CHECKED_SWITCH: return translate_variable(emitter, expr);
    case CHECKED_INDIRECT_CALL:
    case CHECKED_CALL: return translate_call(emitter, expr, true);
    case CHECKED_CONVERT: return translate_value_as(emitter, expr->operation.right, expr->type);
    case CHECKED_UNARY: {
        Operand operand = translate_value(emitter, expr->operation.right);

        if (expr->operation.op == OP_PLUS)
            return operand;
        return emit_operation(emitter, operand, expr->operation.op, NO_OPERAND, expr->type);
    }
    case CHECKED_BINARY: return translate_binary(emitter, expr);
    case CHECKED_CONDITIONAL: return translate_conditional(emitter, expr);
    }
    return NO_OPERAND;
}
