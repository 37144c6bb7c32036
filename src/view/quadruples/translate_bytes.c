/* What only a language with a memory of bytes has: widths in bytes, pointer arithmetic, stores inside
 * expressions, and actuals that are pushed from the right. */
#include <inttypes.h>

#include "program/bytes.h"
#include "view/quadruples/emitter.h"

/* NO_OPERAND if it is 1. */
static Operand width_of(Emitter *emitter, const DataType *type)
{
    if (type && type->size_in)
        return name_operand(emitter, type->size_in);
    return type && type->size > 1 ? integer_operand(type->size) : NO_OPERAND;
}

static Operand scaled(Emitter *emitter, Operand count, const DataType *element)
{
    Operand width = width_of(emitter, element);

    if (width.kind == OPERAND_CONSTANT && count.kind == OPERAND_CONSTANT)
        return integer_operand((int64_t)((uint64_t)width.integer * (uint64_t)count.integer));
    return width.kind ? emit_operation(emitter, width, OP_MULTIPLY, count, TYPE_INTEGER) : count;
}

/* The subscripts of one array are combined first, and the width comes last: A[y][z] lies 4 * (y * 20 + z)
 * bytes after A. Gives that number of elements, and in `array` the address of A. */
static Operand count_elements(Emitter *emitter, const CheckedExpr *element, DataAddress *array)
{
    const CheckedExpr *base = element->access.base;

    if (base->kind != CHECKED_INDEX || base->datatype->kind != DATA_ARRAY) {
        *array = base->type == TYPE_POINTER ? (DataAddress){.base = translate_value(emitter, base)}
                                            : find_address(emitter, base);
        if (expr_may_call(element->access.subscript) && base->type == TYPE_POINTER)
            array->base = protect_from_calls(emitter, array->base);
        return translate_value(emitter, element->access.subscript);
    }

    Operand rows = count_elements(emitter, base, array);
    Operand count =
        emit_operation(emitter, rows, OP_MULTIPLY, integer_operand(base->datatype->high + 1), TYPE_INTEGER);
    Operand column = translate_value(emitter, element->access.subscript);
    Quadruple *sum = emit(emitter, QUAD_BINARY, count, column, count);

    sum->op = OP_ADD;
    sum->type = TYPE_INTEGER;
    return count;
}

DataAddress find_element_in_bytes(Emitter *emitter, const CheckedExpr *element)
{
    DataAddress address;
    Operand bytes = scaled(emitter, count_elements(emitter, element, &address), element->datatype);

    address.index =
        address.index.kind ? emit_operation(emitter, address.index, OP_ADD, bytes, TYPE_INTEGER) : bytes;
    return address;
}

static Operand translate_pointer_arithmetic(Emitter *emitter, const CheckedExpr *expr)
{
    CheckedExpr *operands[] = {expr->operation.left, expr->operation.right};
    OperandList values = translate_values(emitter, (CheckedExprList){operands, 2, 2});
    const DataType *element = operands[0]->datatype->element;

    if (operands[1]->type != TYPE_POINTER)
        return emit_operation(emitter, values.items[0], expr->operation.op,
                              scaled(emitter, values.items[1], element), TYPE_POINTER);

    Operand bytes = emit_operation(emitter, values.items[0], OP_SUBTRACT, values.items[1], TYPE_INTEGER);
    Operand width = width_of(emitter, element);
    return width.kind ? emit_operation(emitter, bytes, OP_QUOTIENT, width, TYPE_INTEGER) : bytes;
}

static Operand truth_of(Emitter *emitter, const CheckedExpr *expr)
{
    JumpTarget *if_true = new_target(emitter), *if_false = new_target(emitter), *end = new_target(emitter);

    translate_condition(emitter, expr, if_true, if_false);
    place_target(emitter, if_false);

    Operand result = emit_value(emitter, QUAD_COPY, integer_operand(0), NO_OPERAND, TYPE_INTEGER);
    emit_jump(emitter, end);
    place_target(emitter, if_true);
    emit(emitter, QUAD_COPY, integer_operand(1), NO_OPERAND, result)->type = TYPE_INTEGER;
    place_target(emitter, end);
    return result;
}

/* As in the textbooks, integers have no sizes here. Only a cut to one or two bytes gets a quadruple. */
static Operand translate_conversion(Emitter *emitter, const CheckedExpr *expr)
{
    const CheckedExpr *operand = expr->operation.right;
    const DataType *from = operand->datatype, *to = expr->datatype;

    if (!to) {
        translate_effect(emitter, operand);
        return NO_OPERAND;
    }
    if (to->kind == DATA_BOOLEAN)
        return truth_of(emitter, operand);

    Operand value = translate_value(emitter, operand);
    if ((from->kind == DATA_REAL) != (to->kind == DATA_REAL))
        return emit_value(emitter, to->kind == DATA_REAL ? QUAD_INT_TO_REAL : QUAD_TRUNCATE, value,
                          NO_OPERAND, expr->type);
    if (!datatype_is_ordinal(to) || to->size > 2 ||
        (from->size <= 2 && to->low <= from->low && from->high <= to->high))
        return value;
    return emit_value(
        emitter, QUAD_WRAP, value,
        (Operand){.kind = OPERAND_CONSTANT,
                  .text = arena_format(emitter->arena, "%" PRId64 "..%" PRId64, to->low, to->high)},
        expr->type);
}

static void emit_return(Emitter *emitter, Operand value)
{
    const SymbolList *formals = &emitter->section->procedure->formals;

    for (size_t i = 0; i < formals->count; i++) {
        if (mode_copies_back(formals->items[i]->mode))
            emit(emitter, QUAD_COPY_BACK, name_operand(emitter, formals->items[i]), NO_OPERAND, NO_OPERAND);
    }
    emit(emitter, value.kind ? QUAD_RETURN_VALUE : QUAD_RETURN, value, NO_OPERAND, NO_OPERAND);
}

static bool is_result_store(const CheckedExpr *expr)
{
    if (expr->kind != CHECKED_PRIMITIVE || expr->primitive.function != &bytes_store)
        return false;

    const CheckedExpr *target = expr->primitive.operands.items[0];
    return target->kind == CHECKED_VARIABLE && target->named.use.symbol->storage == STORAGE_RESULT;
}

static Operand translate_store(Emitter *emitter, const CheckedExpr *expr, bool is_used)
{
    const CheckedExpr *target = expr->primitive.operands.items[0],
                      *source = expr->primitive.operands.items[1];
    const Primitive *function = expr->primitive.function;

    /* Only a return statement does this, so the CHECKED_RETURN that follows has nothing left to do. */
    if (is_result_store(expr)) {
        emit_return(emitter, translate_value(emitter, source));
        emitter->has_returned = true;
        return NO_OPERAND;
    }
    if (target->type == TYPE_AGGREGATE) {
        Operand address = translate_data_address(emitter, target), value = translate_value(emitter, source);

        emit(emitter, QUAD_MOVE, value, integer_operand(target->datatype->size), address);
        return address;
    }

    LeftPart place = find_scalar(emitter, target);
    Operand old = place.base;

    if (place.store != QUAD_COPY && expr_may_call(LAST(expr->primitive.operands))) {
        place.index = protect_from_calls(emitter, place.index);
        place.base = protect_from_calls(emitter, place.base);
    }
    if (LAST(expr->primitive.operands) != source)
        emitter->amount = translate_value(emitter, LAST(expr->primitive.operands));
    if (function != &bytes_store && place.store != QUAD_COPY)
        old = emit_value(emitter, place.store == QUAD_STORE_INDEXED ? QUAD_LOAD_INDEXED : QUAD_LOAD_INDIRECT,
                         place.base, place.index, expr->type);
    else if (function == &bytes_update_after && is_used)
        old = emit_value(emitter, QUAD_COPY, old, NO_OPERAND, expr->type);
    emitter->old_value = old;

    Operand value = translate_value(emitter, source);
    emit(emitter, place.store, value, place.index, place.base)->type = expr->type;
    return function == &bytes_update_after ? old : value;
}

static bool is_store(const CheckedExpr *expr)
{
    const Primitive *function = expr->kind == CHECKED_PRIMITIVE ? expr->primitive.function : NULL;

    return function == &bytes_store || function == &bytes_update || function == &bytes_update_after;
}

/* A par is a push, so each follows its own actual at once. */
static Operand translate_pushing_call(Emitter *emitter, const CheckedExpr *call, bool is_used)
{
    const Symbol *callee = call->named.use.symbol;
    const Procedure *procedure = callee ? callee->procedure : NULL;
    Operand called = callee ? name_operand(emitter, callee)
                            : protect_from_calls(emitter, translate_value(emitter, call->named.use.object));

    for (size_t i = call->named.argument_count; i-- > 0;) {
        const Argument *actual = &call->named.arguments[i];
        Mode mode =
            procedure && i < procedure->formals.count ? procedure->formals.items[i]->mode : MODE_VALUE;
        Operand value =
            mode == MODE_VALUE
                ? translate_value(emitter, actual->expr)
                : translate_actual(emitter, actual, (FormalSpec){KIND_SIMPLE, actual->expr->type, mode, NULL},
                                   false);
        Quadruple *par = emit(emitter, QUAD_PAR, value, NO_OPERAND, NO_OPERAND);

        par->call = call;
        par->callee = procedure;
        par->index = i;
        par->mode = mode;
    }

    Operand result = is_used && call->datatype ? new_temporary(emitter) : NO_OPERAND;
    Quadruple *quadruple = emit(emitter, result.kind ? QUAD_CALL_FUNCTION : QUAD_CALL, called,
                                integer_operand((int64_t)call->named.argument_count), result);
    quadruple->type = result.kind ? call->type : TYPE_NONE;
    quadruple->call = call;
    quadruple->callee = procedure;
    return result;
}

void translate_effect(Emitter *emitter, const CheckedExpr *expr)
{
    if (is_store(expr)) {
        translate_store(emitter, expr, false);
    } else if (expr->kind == CHECKED_CALL || expr->kind == CHECKED_INDIRECT_CALL) {
        translate_pushing_call(emitter, expr, false);
    } else if (expr->kind == CHECKED_CONDITIONAL) {
        JumpTarget *then = new_target(emitter), *otherwise = new_target(emitter), *end = new_target(emitter);

        translate_condition(emitter, expr->conditional.condition, then, otherwise);
        place_target(emitter, then);
        translate_effect(emitter, expr->conditional.then);
        emit_jump(emitter, end);
        place_target(emitter, otherwise);
        translate_effect(emitter, expr->conditional.otherwise);
        place_target(emitter, end);
    } else if (expr->kind == CHECKED_SEQUENCE) {
        JumpTarget *after = new_target(emitter);

        translate_statement(emitter, expr->sequence.effect, after);
        place_target(emitter, after);
        translate_effect(emitter, expr->sequence.value);
    } else {
        translate_value(emitter, expr);
    }
}

static Operand constant_of(Emitter *emitter, const CheckedExpr *expr)
{
    if (expr->kind == CHECKED_STRING)
        return (Operand){.kind = OPERAND_CONSTANT, .type = TYPE_STRING, .string = &expr->string};
    if (expr->type == TYPE_REAL)
        return (Operand){.kind = OPERAND_CONSTANT, .type = TYPE_REAL, .real = expr->real};

    Operand constant = integer_operand(expr->integer);
    if (expr->integer < 0 && !datatype_is_signed(expr->datatype))
        constant.text = arena_format(emitter->arena, "%" PRIu64, (uint64_t)expr->integer);
    return constant;
}

bool translate_byte_value(Emitter *emitter, const CheckedExpr *expr, Operand *value)
{
    CheckedExprKind kind = expr->kind;

    if (kind == CHECKED_CONSTANT || kind == CHECKED_STRING)
        *value = constant_of(emitter, expr);
    else if (kind == CHECKED_CONVERT)
        *value = translate_conversion(emitter, expr);
    else if (kind == CHECKED_CALL || kind == CHECKED_INDIRECT_CALL)
        *value = translate_pushing_call(emitter, expr, true);
    else if (kind == CHECKED_BINARY && operator_is_relation(expr->operation.op))
        *value = truth_of(emitter, expr);
    else if (kind == CHECKED_BINARY && expr->operation.left->type == TYPE_POINTER)
        *value = translate_pointer_arithmetic(emitter, expr);
    else if (is_store(expr))
        *value = translate_store(emitter, expr, true);
    else if (kind == CHECKED_PRIMITIVE && expr->primitive.function == &bytes_old_value)
        *value = emitter->old_value;
    else if (kind == CHECKED_PRIMITIVE && expr->primitive.function == &bytes_amount)
        *value = emitter->amount;
    else
        return false;
    return true;
}

/* Statements */

/* The arms are only jumps, so each test goes straight to its label. */
static void translate_switch_tests(Emitter *emitter, const CheckedStmt *stmt, const JumpTarget *next)
{
    Operand selector = translate_value(emitter, stmt->cases.selector);

    for (size_t i = 0; i < stmt->cases.labels.count; i++) {
        const CaseLabel *label = &stmt->cases.labels.items[i];
        const Symbol *target = stmt->cases.arms.items[label->arm]->expr->named.use.symbol;

        emit_relation(emitter, selector, OP_EQUAL, integer_operand(label->low),
                      &listing_entry(emitter->listing, target)->target);
    }
    translate_statement(emitter, stmt->cases.otherwise, next);
}

bool translate_byte_statement(Emitter *emitter, const CheckedStmt *stmt, const JumpTarget *next)
{
    if (stmt->kind == CHECKED_PROCEDURE_STATEMENT) {
        translate_effect(emitter, stmt->expr);
    } else if (stmt->kind == CHECKED_CASE) {
        translate_switch_tests(emitter, stmt, next);
    } else if (stmt->kind == CHECKED_RETURN) {
        if (!emitter->has_returned)
            emit_return(emitter, NO_OPERAND);
        emitter->has_returned = false;
    } else {
        return false;
    }
    return true;
}

static bool ends_with_return(const CheckedStmt *stmt)
{
    while (stmt->kind == CHECKED_BLOCK && stmt->block.statements.count)
        stmt = LAST(stmt->block.statements);
    return stmt->kind == CHECKED_RETURN ||
           (stmt->kind == CHECKED_PROCEDURE_STATEMENT && is_result_store(stmt->expr));
}

/* No run reaches what the checker has added after a last return statement. */
void translate_byte_body(Emitter *emitter, const CheckedStmt *body)
{
    CheckedStmt *reached = NEW(emitter->arena, CheckedStmt);
    JumpTarget *end = new_target(emitter);
    size_t count = body->block.statements.count;

    *reached = *body;
    if (count > 1 && LAST(body->block.statements)->is_implicit &&
        ends_with_return(body->block.statements.items[count - 2]))
        reached->block.statements.count--;
    translate_statement(emitter, reached, end);
    place_target(emitter, end);
    emitter->has_returned = false;
    if (body->block.end.span.source)
        emitter->point = &body->block.end;
    if (!ends_with_return(reached))
        emit_return(emitter, NO_OPERAND);
}
