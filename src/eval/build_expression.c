/* Checked expressions become nodes. */
#include "eval/builder.h"
#include "eval/bytes/bytes.h"
#include "eval/data_nodes.h"
#include "eval/objects.h"
#include "eval/operators.h"
#include "eval/probes.h"
#include "eval/thunks.h"

NodeList build_exprs(Builder *builder, CheckedExprList exprs)
{
    NodeList nodes = {NEW_ARRAY(builder->maker.arena, Node *, exprs.count), exprs.count};

    for (size_t i = 0; i < exprs.count; i++)
        nodes.items[i] = build_expr(builder, exprs.items[i]);
    return nodes;
}

Node *count_if_limited(Builder *builder, Node *value)
{
    return builder->maker.machine->limits.steps && value->may_call ? node_counted(&builder->maker, value)
                                                                   : value;
}

static Node *build_constant(Builder *builder, const CheckedExpr *expr)
{
    Cell value = expr->type == TYPE_REAL ? (Cell){.real = expr->real} : (Cell){.integer = expr->integer};

    if (expr->type == TYPE_AGGREGATE)
        value.address = (Cell *)expr->cells;
    return node_constant(&builder->maker, &expr->point, expr->type, value);
}

static Node *build_conversion(Builder *builder, const CheckedExpr *expr)
{
    const CheckedExpr *operand = expr->operation.right;

    if (operand->kind != CHECKED_VARIABLE || operand->type != TYPE_ANY)
        return node_convert(&builder->maker, &expr->point, expr->type, build_expr(builder, operand));
    /* A closure converts what it finds by itself, and only it can tell that an integer is a label. */
    return node_force(&builder->maker, &operand->point, operand->named.use.symbol, expr->type,
                      build_closure(builder, &operand->point, operand->named.use));
}

static Node *build_binary(Builder *builder, const CheckedExpr *expr)
{
    NodeMaker *maker = &builder->maker;
    Node *left = build_expr(builder, expr->operation.left),
         *right = build_expr(builder, expr->operation.right);

    if (left->type == TYPE_REFERENCE || left->type == TYPE_POINTER)
        return node_compare_references(maker, &expr->point, expr->operation.op, left, right);

    Node *node = node_binary(maker, &expr->point, expr->operation.op, expr->type, left, right);
    return expr->type == TYPE_REAL && expr->datatype ? node_finite(maker, expr, node) : node;
}

static Node *build_value(Builder *builder, const CheckedExpr *expr)
{
    NodeMaker *maker = &builder->maker;
    const ProgramPoint *point = &expr->point;

    switch (expr->kind) {
    case CHECKED_FIELD:
    case CHECKED_INDEX:
    case CHECKED_DEREFERENCE:
    case CHECKED_ADDRESS:
    case CHECKED_RANGE_CHECK:
    case CHECKED_WRAP:
    case CHECKED_SEQUENCE:
    case CHECKED_PRIMITIVE:
    case CHECKED_PROCEDURE_VALUE: return build_data_value(builder, expr);
    case CHECKED_ERROR:
    case CHECKED_STRING:
    case CHECKED_WHOLE_NAME: break; /* the first is never built, and the others only as actuals */
    case CHECKED_CONSTANT: return build_constant(builder, expr);
    case CHECKED_LABEL:
        if (expr->named.use.symbol->storage != STORAGE_FORMAL)
            return build_closure(builder, point, expr->named.use);
        return build_access(builder, expr, true, false).value;
    case CHECKED_VARIABLE:
        return expr->datatype ? build_data_value(builder, expr)
                              : build_access(builder, expr, true, false).value;
    case CHECKED_ELEMENT:
    case CHECKED_SWITCH: return build_access(builder, expr, true, false).value;
    case CHECKED_INDIRECT_CALL:
    case CHECKED_CALL: return build_call(builder, expr, expr->type);
    case CHECKED_NEW: return build_new(builder, expr);
    case CHECKED_CLASS_TEST:
        return node_class_test(maker, point, expr->test.kind, build_expr(builder, expr->test.object),
                               expr->test.wanted);
    case CHECKED_CONVERT:
        return node_narrow(maker, point, build_conversion(builder, expr),
                           expr->type == TYPE_REFERENCE ? expr->qualification : NULL);
    case CHECKED_UNARY:
        return node_unary(maker, point, expr->operation.op, build_expr(builder, expr->operation.right));
    case CHECKED_BINARY: return build_binary(builder, expr);
    case CHECKED_CONDITIONAL:
        return node_choice(maker, point, build_expr(builder, expr->conditional.condition),
                           build_expr(builder, expr->conditional.then),
                           build_expr(builder, expr->conditional.otherwise));
    case CHECKED_UNTIL_TEST:
        return node_until_test(maker, point, build_expr(builder, expr->within.value),
                               build_expr(builder, expr->within.limit),
                               build_expr(builder, expr->within.step));
    }
    __builtin_unreachable();
}

Node *build_expr(Builder *builder, const CheckedExpr *expr)
{
    Node *node = builder->substitute ? builder->substitute(builder, expr) : NULL;

    /* In a memory of bytes, only the conditions and selectors of the control nodes come here. */
    if (!node)
        node = point_has_bytes(&expr->point) ? build_byte_test(builder, expr) : build_value(builder, expr);
    node->may_call = expr_may_call(expr);
    return expr->type != TYPE_AGGREGATE && expr->kept_in ? node_keep(&builder->maker, expr->kept_in, node)
                                                         : node;
}
