/* Checked expressions become nodes. */
#include "eval/bytes/bytes.h"
#include "eval/bytes/nodes.h"
#include "eval/statements.h"

Node *node_of(Builder *builder, const CheckedExpr *expr, IntegerFunction *function, const Node *first,
              const Node *second)
{
    Node *node = node_new(&builder->maker, TYPE_INTEGER, &expr->point,
                          expr->kind == CHECKED_VARIABLE ? expr->named.use.symbol : NULL);

    node->as.integer = function;
    node->data.expr = expr;
    node->data.base = first;
    node->data.other = second;
    return node;
}

static int64_t number(const Node *node, Cell *sp)
{
    (void)sp;
    return node->constant.integer;
}

Node *node_number(Builder *builder, const CheckedExpr *expr, int64_t value)
{
    Node *node = node_of(builder, expr, number, NULL, NULL);

    node->constant.integer = value;
    node->is_leaf = true;
    return node;
}

static int64_t choose(const Node *node, Cell *sp)
{
    return eval_integer(eval_integer(node->choice.condition, sp) ? node->choice.then : node->choice.otherwise,
                        sp);
}

static Node *build_choice(Builder *builder, const CheckedExpr *expr, Usage usage)
{
    const Node *then = build_byte_operand(builder, expr->conditional.then, usage);
    const Node *otherwise = build_byte_operand(builder, expr->conditional.otherwise, usage);
    Node *node = node_of(builder, expr, choose, NULL, NULL);

    node->choice.condition = build_byte_test(builder, expr->conditional.condition);
    node->choice.then = then;
    node->choice.otherwise = otherwise;
    return node;
}

static int64_t after_statements(const Node *node, Cell *sp)
{
    run_statements(node->data.base, sp);
    return eval_integer(node->data.other, sp);
}

Node *build_after_effect(Builder *builder, const CheckedExpr *sequence, const Node *value)
{
    Node *effect =
        build_stmt(builder, sequence->sequence.effect, node_end(&builder->maker, &sequence->point));

    return node_of(builder, sequence, after_statements, effect, value);
}

static int64_t old_value(const Node *node, Cell *sp)
{
    (void)sp;
    return node_memory(node)->old_value;
}

static int64_t amount(const Node *node, Cell *sp)
{
    (void)sp;
    return node_memory(node)->amount;
}

static Node *build_primitive(Builder *builder, const CheckedExpr *expr, Usage usage)
{
    const Primitive *function = expr->primitive.function;

    if (function == &bytes_old_value)
        return node_of(builder, expr, old_value, NULL, NULL);
    if (function == &bytes_amount)
        return node_of(builder, expr, amount, NULL, NULL);
    if (function == &bytes_elements)
        return build_variable_array(builder, expr);
    if (function == &bytes_further_actuals)
        return build_further_actuals(builder, expr);
    if (function == &bytes_next_actual)
        return build_next_actual(builder, expr);
    if (function->run)
        return build_byte_call(builder, expr, usage != VALUE_IS_DROPPED);

    const CheckedExpr *target = expr->primitive.operands.items[0];
    bool is_result = target->kind == CHECKED_VARIABLE && target->named.use.symbol->storage == STORAGE_RESULT;
    return is_result ? build_result_store(builder, expr) : build_store(builder, expr, usage);
}

/* A variable whose value is dropped is not read, but what leads to it is evaluated. */
static Node *build_variable(Builder *builder, const CheckedExpr *expr, Usage usage)
{
    if (expr->kind == CHECKED_VARIABLE && usage == VALUE_IS_DROPPED)
        return node_number(builder, expr, 0);
    if (usage == VALUE_IS_DROPPED || !expr->datatype || expr->datatype->size_in ||
        expr->datatype->kind == DATA_PROCEDURE)
        return build_pointer_to(builder, expr, false);
    return build_load(builder, expr, usage == VALUE_IS_COPIED);
}

/* A value that is only copied may be unassigned. It stays a copy only if the conversion cannot fail. */
Usage usage_of_converted(const CheckedExpr *conversion, Usage usage)
{
    if (!conversion->datatype)
        return VALUE_IS_DROPPED;
    return usage != VALUE_IS_COPIED || conversion->type == conversion->operation.right->type ||
                   conversion->type == TYPE_REAL
               ? usage
               : VALUE_IS_USED;
}

static Node *build_conversion(Builder *builder, const CheckedExpr *expr, Usage usage)
{
    Node *value = build_byte_operand(builder, expr->operation.right, usage);

    return usage == VALUE_IS_DROPPED ? value : build_byte_conversion(builder, expr, value);
}

Node *build_byte_expression(Builder *builder, const CheckedExpr *expr, Usage usage)
{
    Usage inner = usage == VALUE_IS_DROPPED ? usage : VALUE_IS_USED;

    switch (expr->kind) {
    case CHECKED_CONSTANT: return node_number(builder, expr, held_constant(expr));
    case CHECKED_STRING:
    case CHECKED_VARIABLE:
    case CHECKED_FIELD:
    case CHECKED_INDEX:
    case CHECKED_DEREFERENCE: return build_variable(builder, expr, usage);
    case CHECKED_WHOLE_NAME: return build_pointer_to(builder, expr, false);
    case CHECKED_ADDRESS: return build_pointer_to(builder, expr->access.base, false);
    case CHECKED_CONVERT: return build_conversion(builder, expr, usage_of_converted(expr, usage));
    case CHECKED_UNARY:
    case CHECKED_BINARY: return build_operator(builder, expr);
    case CHECKED_CONDITIONAL: return build_choice(builder, expr, inner);
    case CHECKED_SEQUENCE:
        return build_after_effect(builder, expr, build_byte_operand(builder, expr->sequence.value, inner));
    case CHECKED_PRIMITIVE: return build_primitive(builder, expr, usage);
    case CHECKED_CALL:
    case CHECKED_INDIRECT_CALL: return build_byte_call(builder, expr, usage != VALUE_IS_DROPPED);
    case CHECKED_ERROR:
    case CHECKED_ELEMENT:
    case CHECKED_LABEL:
    case CHECKED_SWITCH:
    case CHECKED_UNTIL_TEST:
    case CHECKED_NEW:
    case CHECKED_CLASS_TEST:
    case CHECKED_RANGE_CHECK:
    case CHECKED_WRAP:
    case CHECKED_PROCEDURE_VALUE: break; /* such a unit has none of these */
    }
    __builtin_unreachable();
}

Node *build_byte_operand(Builder *builder, const CheckedExpr *expr, Usage usage)
{
    Node *node = builder->substitute_in_bytes ? builder->substitute_in_bytes(builder, expr, usage) : NULL;

    return node ? node : build_byte_expression(builder, expr, usage);
}

Node *build_byte_value(Builder *builder, const CheckedExpr *expr)
{
    return build_byte_operand(builder, expr, VALUE_IS_USED);
}

static int64_t is_not_zero(const Node *node, Cell *sp)
{
    return real_of(eval_integer(node->data.base, sp)) != 0;
}

Node *build_byte_test(Builder *builder, const CheckedExpr *expr)
{
    Node *value = build_byte_value(builder, expr);

    return expr->type == TYPE_REAL ? node_of(builder, expr, is_not_zero, value, NULL) : value;
}

/* Statements */

static const Node *perform(const Node *node, Cell *sp, unsigned fuel)
{
    eval_integer(node->expression, sp);
    return proceed(node->next, sp, fuel);
}

static const Node *leave(const Node *node, Cell *sp, unsigned fuel)
{
    (void)fuel;
    frame_of(sp)->left_at = node->origin.point;
    return NULL;
}

static NEVER_INLINE void tell_jump(const Node *node, Cell *sp)
{
    machine_tell(&(Event){
        .kind = EVENT_JUMP, .origin = &node->origin, .sp = sp, .symbol = node->origin.symbol, .cell = sp});
}

static const Node *told_jump(const Node *node, Cell *sp, unsigned fuel)
{
    tell_jump(node, sp);
    return proceed(node->next, sp, fuel);
}

static Node *build_jump(Builder *builder, const CheckedStmt *stmt)
{
    const Symbol *label = stmt->expr->named.use.symbol;
    Node *node =
        with_block_changes(builder, &stmt->point, label->scope, declared_nodes(builder, label)->target);

    if (stmt->is_implicit || !is_watched(builder, &stmt->point))
        return node;
    node = node_statement(&builder->maker, &stmt->point, told_jump, node);
    node->origin.symbol = label;
    return node;
}

Node *build_byte_statement(Builder *builder, const CheckedStmt *stmt, Node *next)
{
    if (stmt->kind == CHECKED_GOTO)
        return build_jump(builder, stmt);
    if (stmt->kind == CHECKED_RETURN)
        return node_statement(&builder->maker, &stmt->point, leave, NULL);
    if (stmt->kind != CHECKED_PROCEDURE_STATEMENT)
        return NULL;

    Node *node = node_statement(&builder->maker, &stmt->point, perform, next);
    node->expression = build_byte_operand(builder, stmt->expr, VALUE_IS_DROPPED);
    return node;
}
