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

static int64_t and_then(const Node *node, Cell *sp)
{
    return eval_integer(node->choice.condition, sp) ? eval_integer(node->choice.then, sp) : 0;
}

static int64_t or_else(const Node *node, Cell *sp)
{
    return eval_integer(node->choice.condition, sp) ? 1 : eval_integer(node->choice.otherwise, sp);
}

static bool is_number(const Node *node, int64_t value)
{
    return node->is_leaf && node->constant.integer == value;
}

static Node *build_expression(Builder *builder, const CheckedExpr *expr, bool is_used);

static Node *build_choice(Builder *builder, const CheckedExpr *expr, bool is_used)
{
    const Node *then = build_expression(builder, expr->conditional.then, is_used);
    const Node *otherwise = build_expression(builder, expr->conditional.otherwise, is_used);
    Node *node = node_of(builder, expr,
                         is_number(otherwise, 0) ? and_then
                         : is_number(then, 1)    ? or_else
                                                 : choose,
                         NULL, NULL);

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

static Node *build_primitive(Builder *builder, const CheckedExpr *expr, bool is_used)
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
        return build_byte_call(builder, expr, is_used);

    const CheckedExpr *target = expr->primitive.operands.items[0];
    bool is_result = target->kind == CHECKED_VARIABLE && target->named.use.symbol->storage == STORAGE_RESULT;
    return is_result ? build_result_store(builder, expr) : build_store(builder, expr, is_used);
}

/* A variable whose value is dropped is not read, but what leads to it is evaluated. */
static Node *build_variable(Builder *builder, const CheckedExpr *expr, bool is_used)
{
    if (expr->kind == CHECKED_VARIABLE && !is_used)
        return node_number(builder, expr, 0);
    if (!expr->datatype || expr->datatype->size_in || expr->datatype->kind == DATA_PROCEDURE)
        return build_pointer_to(builder, expr, false);
    return is_used ? build_load(builder, expr, false) : build_pointer_to(builder, expr, false);
}

static Node *build_expression(Builder *builder, const CheckedExpr *expr, bool is_used)
{
    switch (expr->kind) {
    case CHECKED_CONSTANT:
        if (expr->type != TYPE_REAL)
            return node_number(builder, expr, expr->integer);
        return node_number(builder, expr,
                           held_real(expr->datatype->size == 4 ? (float)expr->real : expr->real));
    case CHECKED_STRING:
    case CHECKED_VARIABLE:
    case CHECKED_FIELD:
    case CHECKED_INDEX:
    case CHECKED_DEREFERENCE: return build_variable(builder, expr, is_used);
    case CHECKED_WHOLE_NAME: return build_pointer_to(builder, expr, false);
    case CHECKED_ADDRESS: return build_pointer_to(builder, expr->access.base, false);
    case CHECKED_CONVERT:
        return expr->datatype && is_used
                   ? build_byte_conversion(builder, expr, build_byte_value(builder, expr->operation.right))
                   : build_expression(builder, expr->operation.right, false);
    case CHECKED_UNARY:
    case CHECKED_BINARY: return build_operator(builder, expr);
    case CHECKED_CONDITIONAL: return build_choice(builder, expr, is_used);
    case CHECKED_SEQUENCE:
        return build_after_effect(builder, expr, build_expression(builder, expr->sequence.value, is_used));
    case CHECKED_PRIMITIVE: return build_primitive(builder, expr, is_used);
    case CHECKED_CALL:
    case CHECKED_INDIRECT_CALL: return build_byte_call(builder, expr, is_used);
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

Node *build_byte_value(Builder *builder, const CheckedExpr *expr)
{
    return build_expression(builder, expr, true);
}

Node *build_copied_value(Builder *builder, const CheckedExpr *expr)
{
    /* Such a conversion cannot fail, whatever the bytes are. */
    if (expr->kind == CHECKED_CONVERT &&
        (expr->type == expr->operation.right->type || expr->type == TYPE_REAL))
        return build_byte_conversion(builder, expr, build_copied_value(builder, expr->operation.right));
    return expr_is_variable(expr) && !datatype_is_aggregate(expr->datatype) ? build_load(builder, expr, true)
                                                                            : build_byte_value(builder, expr);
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

static bool is_zero(const CheckedExpr *expr)
{
    return expr->kind == CHECKED_CONSTANT && expr->type != TYPE_REAL && !expr->integer;
}

/* A conditional needs no value here: each of its parts goes on to one of the two successors. */
Node *build_byte_branch(Builder *builder, const ProgramPoint *point, const CheckedExpr *test, Node *then,
                        Node *otherwise)
{
    if (test->kind == CHECKED_CONSTANT && test->type != TYPE_REAL)
        return test->integer ? then : otherwise;
    if (test->kind == CHECKED_CONDITIONAL)
        return build_byte_branch(
            builder, point, test->conditional.condition,
            build_byte_branch(builder, point, test->conditional.then, then, otherwise),
            build_byte_branch(builder, point, test->conditional.otherwise, then, otherwise));
    if (test->kind == CHECKED_BINARY && is_zero(test->operation.right) &&
        test->operation.left->type != TYPE_POINTER) {
        if (test->operation.op == OP_NOT_EQUAL)
            return build_byte_branch(builder, point, test->operation.left, then, otherwise);
        if (test->operation.op == OP_EQUAL)
            return build_byte_branch(builder, point, test->operation.left, otherwise, then);
    }

    Node *condition = build_byte_test(builder, test);
    Node *node = node_branch(&builder->maker, point, condition, then, otherwise);
    RunFunction *fused = branch_for_relation(condition);

    if (fused)
        node->as.run = fused;
    return node;
}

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
    if (stmt->kind == CHECKED_IF)
        return build_byte_branch(
            builder, &stmt->point, stmt->branch.condition, build_stmt(builder, stmt->branch.then, next),
            stmt->branch.otherwise ? build_stmt(builder, stmt->branch.otherwise, next) : next);
    if (stmt->kind != CHECKED_PROCEDURE_STATEMENT)
        return NULL;

    const Node *effect = build_expression(builder, stmt->expr, false);
    RunFunction *store = statement_for_store(effect);
    Node *node = node_statement(&builder->maker, &stmt->point, store ? store : perform, next);

    node->expression = effect;
    return node;
}
