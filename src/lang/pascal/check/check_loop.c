/* Repetitive statements (6.8.3.6). */
#include "lang/pascal/check/checker.h"

static CheckedStmt *loop_body(PascalChecker *checker, const PascalStmt *stmt)
{
    checker->block->loops++;

    CheckedStmt *body = pascal_check_inner(checker, stmt, false);
    checker->block->loops--;
    return body;
}

CheckedStmt *pascal_check_while_or_repeat(PascalChecker *checker, const PascalStmt *stmt)
{
    CheckedStmt *checked = new_stmt(&checker->base, CHECKED_LOOP, stmt->span);

    if (stmt->kind == PASCAL_STMT_WHILE)
        checked->repeat.test = pascal_check_as(checker, stmt->value, checker->types.boolean);
    checked->repeat.body = loop_body(checker, stmt->body);
    if (stmt->kind == PASCAL_STMT_REPEAT)
        checked->repeat.until = pascal_check_as(checker, stmt->value, checker->types.boolean);
    return checked;
}

static CheckedExpr *control_variable(PascalChecker *checker, const PascalExpr *expr)
{
    CheckedExpr *variable = pascal_need_ordinal(checker, pascal_check_target(checker, expr));

    if (is_error(variable))
        return variable;
    if (variable->kind != CHECKED_VARIABLE) {
        diag_error(checker->diags, expr->span,
                   "a 'for' loop counts with a plain variable, not with a part of one");
        return pascal_error(checker, expr->span);
    }

    const Symbol *symbol = variable->named.use.symbol;
    Span threat = pascal_facts(checker, symbol)->threat;
    if (symbol->scope != checker->base.scope)
        pascal_check_extension(checker, expr->span,
                               N_("a 'for' loop whose variable is not declared in its own block"));
    else if (threat.source && checker->mode.is_iso)
        diag_note(diag_error(checker->diags, expr->span,
                             "in ISO Pascal, no procedure may change the variable of a 'for' loop"),
                  threat, "this may change '%s'", symbol->name->text);
    return variable;
}

/* Evaluates something once, before the loop. */
static CheckedExpr *kept(PascalChecker *checker, CheckedExpr *bound, const char *purpose, StmtVector *steps)
{
    Span span = bound->point.span;

    if (is_constant(bound))
        return bound;

    const DataType *type = bound->datatype;
    const Symbol *cell = pascal_temporary(
        checker, purpose, type->kind == DATA_INTEGER ? checker->types.wide : details_of(type)->host,
        MODE_VALUE, span);
    PUSH(checker->arena, *steps,
         new_assignment(&checker->base, span, pascal_variable(checker, cell, span), bound));
    return pascal_typed(pascal_variable(checker, cell, span), type);
}

static CheckedExpr *compared(PascalChecker *checker, Operator op, const CheckedExpr *left,
                             const CheckedExpr *right, Span span)
{
    return pascal_operation(checker, op, checker->types.boolean, span,
                            pascal_again(checker, left, left->point.span),
                            pascal_again(checker, right, right->point.span));
}

static CheckedExpr *in_range(PascalChecker *checker, CheckedExpr *value, const DataType *type)
{
    return lies_within(value->datatype, type)
               ? value
               : pascal_retype(checker, CHECKED_RANGE_CHECK, type,
                               pascal_again(checker, value, value->point.span));
}

static CheckedStmt *counting_loop(PascalChecker *checker, const PascalStmt *stmt, const CheckedExpr *variable,
                                  const CheckedExpr *last, CheckedStmt *body)
{
    CheckedStmt *loop = new_stmt(&checker->base, CHECKED_LOOP, stmt->span);
    Span span = variable->point.span, heading = span_join(span, stmt->limit->span);
    CheckedExpr *value = pascal_again(checker, variable, span);

    if (value->type == TYPE_BOOLEAN)
        value = pascal_retype(checker, CHECKED_RANGE_CHECK, checker->types.wide, value);
    value = pascal_operation(checker, stmt->counts_down ? OP_SUBTRACT : OP_ADD, checker->types.wide, heading,
                             value, pascal_integer(checker, span, 1));
    if (variable->type == TYPE_BOOLEAN)
        value = pascal_retype(checker, CHECKED_RANGE_CHECK, variable->datatype, value);
    loop->repeat.body = body;
    loop->repeat.until =
        compared(checker, stmt->counts_down ? OP_NOT_GREATER : OP_NOT_LESS, variable, last, heading);
    loop->repeat.advance =
        implicit(new_assignment(&checker->base, heading, pascal_again(checker, variable, span), value));
    return loop;
}

/* The variable never passes the limit, so a loop may count up to the last value of its type (6.8.3.9):
 *
 *     limit := last;
 *     if first <= limit then begin v := first; repeat body; if v >= limit then break; v := v + 1 until false
 * end
 */
CheckedStmt *pascal_check_for(PascalChecker *checker, const PascalStmt *stmt)
{
    CheckedExpr *variable = control_variable(checker, stmt->target);
    const DataType *type = is_qword(variable) ? checker->types.natural : variable->datatype;
    size_t effects = checker->effects;
    CheckedExpr *first = pascal_need_host(checker, pascal_check_expression(checker, stmt->value), type);
    CheckedExpr *last = pascal_need_host(checker, pascal_check_expression(checker, stmt->limit), type);
    StmtVector steps = {0}, entered = {0};

    if (is_error(variable) || is_error(first) || is_error(last))
        return loop_body(checker, stmt->body);
    if (checker->effects > effects)
        first = kept(checker, first, N_("start"), &steps);
    last = kept(checker, last, N_("limit"), &steps);
    pascal_facts(checker, variable->named.use.symbol)->is_counting = true;

    CheckedStmt *body = loop_body(checker, stmt->body);
    CheckedExpr *last_in_range = in_range(checker, last, type);
    pascal_facts(checker, variable->named.use.symbol)->is_counting = false;
    PUSH(checker->arena, entered,
         new_assignment(&checker->base, stmt->span, variable, in_range(checker, first, type)));
    if (last_in_range != last && !is_constant(last_in_range))
        PUSH(checker->arena, entered, pascal_evaluate(checker, last_in_range));
    PUSH(checker->arena, entered, counting_loop(checker, stmt, variable, last, body));

    CheckedStmt *test = new_stmt(&checker->base, CHECKED_IF, stmt->span);
    test->branch.condition = compared(checker, stmt->counts_down ? OP_NOT_LESS : OP_NOT_GREATER, first, last,
                                      span_join(stmt->value->span, stmt->limit->span));
    if (is_constant(test->branch.condition) && test->branch.condition->integer) {
        steps = entered;
    } else {
        implicit(entered.items[0]);
        test->branch.then = pascal_steps(checker, stmt->span, entered);
        PUSH(checker->arena, steps, test);
    }
    if (checker->mode.is_iso)
        PUSH(checker->arena, steps,
             pascal_evaluate(
                 checker,
                 pascal_primitive(checker, &primitive_unassign, NULL, stmt->span,
                                  OPERANDS(checker, pascal_again(checker, variable, variable->point.span)))));
    return pascal_steps(checker, stmt->span, steps);
}

/* An array stays where it is; anything else is copied first. */
static CheckedExpr *kept_collection(PascalChecker *checker, CheckedExpr *collection, CheckedStmt **hold,
                                    StmtVector *steps)
{
    if (has_kind(collection, DATA_ARRAY) || has_kind(collection, DATA_OPEN_ARRAY)) {
        *hold = pascal_hold(checker, &collection);
        return collection;
    }
    if (has_kind(collection, DATA_SET) || has_kind(collection, DATA_STRING) ||
        has_kind(collection, DATA_DYNAMIC_ARRAY))
        return kept(checker, collection, N_("values"), steps);
    return pascal_mismatch(checker, collection, _("a string or an array"));
}

/* A hidden index runs through the subscripts of an array or a string, or through all that a set may hold:
 *
 *     index := first; while index < end do begin v := values[index]; body; index := index + 1 end
 */
CheckedStmt *pascal_check_for_in(PascalChecker *checker, const PascalStmt *stmt)
{
    const DataType *wide = checker->types.wide;
    Span span = span_join(stmt->target->span, stmt->value->span);
    CheckedStmt *hold = NULL, *loop = new_stmt(&checker->base, CHECKED_LOOP, stmt->span);
    StmtVector steps = {0};
    CheckedExpr *variable = pascal_check_target(checker, stmt->target);
    CheckedExpr *values =
        kept_collection(checker, pascal_check_expression(checker, stmt->value), &hold, &steps);

    if (is_error(values))
        return loop_body(checker, stmt->body);

    bool is_set = has_kind(values, DATA_SET);
    const DataType *type = is_set ? values->datatype->element : values->datatype;
    CheckedExpr *index =
        pascal_variable(checker, pascal_temporary(checker, N_("index"), wide, MODE_VALUE, span), span);
    CheckedExpr *first = pascal_integer(checker, span, is_string(type) ? 1 : type->low);
    CheckedExpr *end =
        is_set ? pascal_integer(checker, span, type->high + 1)
               : pascal_arithmetic(checker, OP_ADD, span, first, pascal_length_of(checker, values, span));
    CheckedExpr *value = is_set ? pascal_retype(checker, CHECKED_RANGE_CHECK, type, index)
                                : pascal_element(checker, values, index, stmt->value->span);

    PUSH(checker->arena, steps, new_assignment(&checker->base, span, index, first));
    PUSH(checker->arena, steps, loop);
    loop->repeat.test = compared(checker, OP_LESS, index, end, span);
    loop->repeat.advance = implicit(
        new_assignment(&checker->base, span, index,
                       pascal_arithmetic(checker, OP_ADD, span, index, pascal_integer(checker, span, 1))));

    CheckedStmt *block = implicit(new_stmt(&checker->base, CHECKED_BLOCK, stmt->span));
    PUSH(checker->arena, block->block.statements,
         new_assignment(&checker->base, span, variable, pascal_convert(checker, value, variable->datatype)));
    PUSH(checker->arena, block->block.statements, loop_body(checker, stmt->body));
    block->block.end = block->point;
    loop->repeat.body = block;
    if (is_set) {
        loop->repeat.body = implicit(new_stmt(&checker->base, CHECKED_IF, stmt->span));
        loop->repeat.body->branch.condition = pascal_apply(checker, &pascal_is_in, checker->types.boolean,
                                                           span, OPERANDS(checker, index, values));
        loop->repeat.body->branch.then = block;
    }
    return pascal_within(hold, pascal_steps(checker, stmt->span, steps));
}
