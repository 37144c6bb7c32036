/* Expressions that have a DataType become nodes. */
#include "eval/builder.h"
#include "eval/data_nodes.h"
#include "eval/operators.h"
#include "eval/reach.h"
#include "eval/statements.h"
#include "eval/thunks.h"
#include "eval/variables.h"

/* The two places of a variable (see places.h). They share their subscripts and pointers. */
typedef struct {
    Node *to_read, *to_assign;
} Places;

static Places build_places(Builder *builder, const CheckedExpr *expr);

static Places same_place(Node *place)
{
    return (Places){place, place};
}

Node *build_own_cells(Builder *builder, const ProgramPoint *point, const Symbol *symbol)
{
    return symbol ? node_variable(&builder->maker, point, symbol, symbol->type, reach_symbol(point, symbol))
                  : NULL;
}

static bool uses_closure(const CheckedExpr *expr)
{
    return expr->kind == CHECKED_VARIABLE &&
           (!use_is_static(expr->named.use) || symbol_holds_closure(expr->named.use.symbol));
}

static Access build_closure_access(Builder *builder, const CheckedExpr *expr)
{
    NodeMaker *maker = &builder->maker;
    Node *closure = build_closure(builder, &expr->point, expr->named.use);

    return (Access){.value = node_force(maker, &expr->point, expr->named.use.symbol, expr->type, closure),
                    .variable = node_closure_variable(maker, expr, closure)};
}

static Places build_name(Builder *builder, const CheckedExpr *expr)
{
    NodeMaker *maker = &builder->maker;
    const Symbol *symbol = expr->named.use.symbol;
    bool has_mode =
        (symbol->storage == STORAGE_FORMAL && !symbol_is_open_array(symbol)) || symbol_is_holder(symbol);
    Mode mode = has_mode ? symbol->mode : MODE_VALUE;

    if (uses_closure(expr)) {
        Access access = build_closure_access(builder, expr);

        return (Places){node_cells_of(maker, expr, access.value), access.variable};
    }

    NameAddress address = reach_symbol(&expr->point, symbol);
    if (mode == MODE_REFERENCE)
        return same_place(node_shared_variable(maker, expr, address));
    if (mode == MODE_NEED)
        return same_place(node_needed_variable(maker, expr, address));
    address.offset += formal_value_cell(mode);
    return same_place(node_variable(maker, &expr->point, symbol, expr->type, address));
}

static Places build_part(Builder *builder, const CheckedExpr *expr)
{
    NodeMaker *maker = &builder->maker;
    Places whole = build_places(builder, expr->access.base);
    const Node *subscript = expr->kind == CHECKED_INDEX ? build_expr(builder, expr->access.subscript) : NULL;
    Places part = {subscript ? node_index(maker, expr, whole.to_read, subscript)
                             : node_field(maker, expr, whole.to_read, false),
                   NULL};

    /* The elements of a dynamic array are variables, wherever the array has come from. */
    if (expr->access.base->datatype->kind == DATA_DYNAMIC_ARRAY ||
        (whole.to_assign == whole.to_read && (subscript || !expr->access.member->arm)))
        return same_place(part.to_read);
    if (whole.to_assign)
        part.to_assign = subscript ? node_index(maker, expr, whole.to_assign, subscript)
                                   : node_field(maker, expr, whole.to_assign, true);
    return part;
}

static Node *build_primitive(Builder *builder, const CheckedExpr *expr)
{
    const CheckedExprList *exprs = &expr->primitive.operands;
    NodeList operands = {NEW_ARRAY(builder->maker.arena, Node *, exprs->count), exprs->count};

    for (size_t i = 0; i < exprs->count; i++)
        operands.items[i] = primitive_assigns(expr->primitive.function, i)
                                ? build_place(builder, exprs->items[i])
                                : build_expr(builder, exprs->items[i]);
    return node_primitive(&builder->maker, expr, operands,
                          build_own_cells(builder, &expr->point, expr->result_in));
}

static Places build_places(Builder *builder, const CheckedExpr *expr)
{
    NodeMaker *maker = &builder->maker;

    if (!expr_is_variable(expr))
        return (Places){node_cells_of(maker, expr, build_expr(builder, expr)), NULL};
    if (expr->kind == CHECKED_VARIABLE)
        return build_name(builder, expr);
    if (expr->kind == CHECKED_DEREFERENCE)
        return same_place(node_dereference(maker, expr, build_expr(builder, expr->access.base)));
    return expr->kind == CHECKED_PRIMITIVE ? same_place(build_primitive(builder, expr))
                                           : build_part(builder, expr);
}

/* A part of a value, such as a field of a function's result, has cells too. */
Node *build_place(Builder *builder, const CheckedExpr *expr)
{
    Places places = build_places(builder, expr);

    return places.to_assign ? places.to_assign : places.to_read;
}

/* A formal called by need that is assigned to as a whole no longer needs its thunk. */
Node *build_data_assignment(Builder *builder, const CheckedStmt *stmt, Node *next)
{
    const CheckedExpr *target = stmt->assign.targets.items[0];
    bool is_name = target->kind == CHECKED_VARIABLE && !uses_closure(target);
    const Symbol *symbol = is_name ? target->named.use.symbol : NULL;
    bool drops_thunk = is_name && symbol->storage == STORAGE_FORMAL && symbol->mode == MODE_NEED;
    const Node *place = drops_thunk ? node_need_variable(&builder->maker, &target->point, symbol,
                                                         target->type, reach_symbol(&target->point, symbol))
                                    : build_place(builder, target);

    return node_assign_data(&builder->maker, stmt, place, build_expr(builder, stmt->assign.value), next);
}

static bool is_ordinal_conversion(const CheckedExpr *expr)
{
    return expr->kind == CHECKED_RANGE_CHECK || expr->kind == CHECKED_WRAP;
}

Access build_data_access(Builder *builder, const CheckedExpr *expr)
{
    NodeMaker *maker = &builder->maker;
    bool is_widened = expr->kind == CHECKED_CONVERT && expr->type == TYPE_REAL;

    if ((is_widened || is_ordinal_conversion(expr)) && expr->operation.right->datatype) {
        Access operand = build_data_access(builder, expr->operation.right);

        return (Access){.value = is_widened ? node_convert(maker, &expr->point, TYPE_REAL, operand.value)
                                            : node_ordinal_conversion(maker, expr, operand.value),
                        .contents =
                            operand.contents ? node_copied_conversion(maker, expr, operand.contents) : NULL};
    }
    if (!expr_is_variable(expr))
        return (Access){.value = build_expr(builder, expr)};
    if (uses_closure(expr))
        return build_closure_access(builder, expr);

    Places places = build_places(builder, expr);
    return (Access){node_contents(maker, expr, places.to_read, true), places.to_assign,
                    node_contents(maker, expr, places.to_read, false)};
}

Node *build_data_value(Builder *builder, const CheckedExpr *expr)
{
    NodeMaker *maker = &builder->maker;
    const ProgramPoint *point = &expr->point;

    if (uses_closure(expr))
        return build_closure_access(builder, expr).value;
    if (expr_is_variable(expr))
        return node_contents(maker, expr, build_places(builder, expr).to_read, true);
    if (is_ordinal_conversion(expr))
        return node_ordinal_conversion(maker, expr, build_expr(builder, expr->operation.right));
    if (expr->kind == CHECKED_ADDRESS)
        return node_pointer_to(maker, expr, build_place(builder, expr->access.base));
    if (expr->kind == CHECKED_SEQUENCE)
        return node_sequence(maker, expr, build_stmt(builder, expr->sequence.effect, node_end(maker, point)),
                             build_expr(builder, expr->sequence.value));
    if (expr->kind == CHECKED_PROCEDURE_VALUE)
        return node_procedure_value(maker, expr, build_closure(builder, point, expr->named.use));
    return build_primitive(builder, expr);
}
