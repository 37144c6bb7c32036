/* Statements (6.8). */
#include "lang/pascal/check/checker.h"

static CheckedStmt *make(PascalChecker *checker, CheckedStmtKind kind, Span span)
{
    return new_stmt(&checker->base, kind, span);
}

static CheckedExpr *condition(PascalChecker *checker, const PascalExpr *expr)
{
    return pascal_check_as(checker, expr, checker->types.boolean);
}

/* A statement inside another one. A jump from outside may not enter it, unless `is_open`. */
static CheckedStmt *inner(PascalChecker *checker, const PascalStmt *stmt, bool is_open)
{
    BlockState *block = checker->block;
    Span reach = block->reach;
    bool is_outermost = block->is_outermost;

    if (!is_open || checker->mode.is_iso) {
        block->reach = stmt->label.name ? span_join(stmt->label.span, stmt->span) : stmt->span;
        block->is_outermost = false;
    }

    CheckedStmt *checked = pascal_check_statement(checker, stmt);
    block->reach = reach;
    block->is_outermost = is_outermost;
    return checked;
}

static CheckedStmt *loop_body(PascalChecker *checker, const PascalStmt *stmt)
{
    checker->block->loops++;

    CheckedStmt *body = inner(checker, stmt, false);
    checker->block->loops--;
    return body;
}

/* In ISO Pascal, a goto reaches the labels of the sequences around it, and nothing deeper (6.8.1). */
static CheckedStmt *compound_statement(PascalChecker *checker, const PascalStmt *stmt)
{
    CheckedStmt *checked = make(checker, CHECKED_BLOCK, stmt->span);
    BlockState *block = checker->block;
    Span reach = block->reach;
    bool is_outermost = block->is_outermost;

    if (checker->mode.is_iso && stmt != block->body) {
        block->reach = stmt->span;
        block->is_outermost = false;
    }
    for (size_t i = 0; i < stmt->list.count; i++)
        PUSH(checker->arena, checked->block.statements, pascal_check_statement(checker, stmt->list.items[i]));
    checked->block.end = checker_point(&checker->base, stmt->end);
    block->reach = reach;
    block->is_outermost = is_outermost;
    return checked;
}

static CheckedStmt *assignment(PascalChecker *checker, const PascalStmt *stmt)
{
    CheckedExpr *target = pascal_check_left_side(checker, stmt->target);

    return new_assignment(&checker->base, stmt->span, target,
                          pascal_check_as(checker, stmt->value, target->datatype));
}

static Symbol *find_label(PascalChecker *checker, PascalName name)
{
    Symbol *label = environment_find(checker->base.environment, name.name);

    if (label && label->kind == KIND_LABEL)
        return label;
    if (checker_is_new_mistake(&checker->base, name.name))
        diag_error(checker->diags, name.span,
                   "the label %s is not declared; labels are declared as in 'label %s;'", name.name->text,
                   name.name->text);
    return NULL;
}

static CheckedStmt *goto_statement(PascalChecker *checker, const PascalStmt *stmt)
{
    const Symbol *label = find_label(checker, stmt->destination);
    CheckedStmt *checked = make(checker, label ? CHECKED_GOTO : CHECKED_DUMMY, stmt->span);

    if (!label)
        return checked;
    checked->expr =
        named_expr(&checker->base, CHECKED_LABEL, checker_use(&checker->base, stmt->destination.span, label),
                   stmt->destination.span);
    PUSH(checker->arena, checker->jumps, (Jump){label, stmt->span, label->scope != checker->base.scope});
    return checked;
}

static Symbol *place_label(PascalChecker *checker, const PascalStmt *stmt)
{
    Symbol *label = stmt->label.name ? find_label(checker, stmt->label) : NULL;

    if (!label)
        return NULL;

    Facts *facts = pascal_facts(checker, label);
    if (label->scope != checker->base.scope) {
        pascal_note_declaration(
            diag_error(checker->diags, stmt->label.span,
                       "the label %s belongs to an outer block, so it must stand in that block",
                       label->name->text),
            label);
        return NULL;
    }
    if (facts->site.source)
        diag_note(diag_error(checker->diags, stmt->label.span, "the label %s stands before two statements",
                             label->name->text),
                  facts->site, "the other label is here");
    facts->site = stmt->label.span;
    facts->reach = checker->block->reach;
    facts->is_outermost = checker->block->is_outermost;
    return label;
}

void pascal_check_jumps(PascalChecker *checker, size_t earlier)
{
    const Scope *scope = checker->base.scope;
    size_t kept = earlier;

    for (size_t i = earlier; i < checker->jumps.count; i++) {
        Jump jump = checker->jumps.items[i];
        const Facts *facts = pascal_facts(checker, jump.label);

        if (jump.label->scope != scope)
            checker->jumps.items[kept++] = jump;
        else if (!facts->site.source && !checker->mode.is_iso)
            diag_error(checker->diags, jump.span, "no statement has the label %s", jump.label->name->text);
        else if (facts->site.source && (jump.leaves_procedure ? !facts->is_outermost
                                                              : jump.span.start < facts->reach.start ||
                                                                    jump.span.start >= facts->reach.end))
            diag_note(diag_error(checker->diags, jump.span, "a 'goto' cannot enter a statement from outside"),
                      facts->site, "the label is here");
    }
    checker->jumps.count = kept;
    for (size_t i = 0; i < scope->symbols.count && checker->mode.is_iso; i++) {
        const Symbol *label = scope->symbols.items[i];

        if (label->kind == KIND_LABEL && !pascal_facts(checker, label)->site.source)
            diag_error(checker->diags, label->span, "no statement has the label %s", label->name->text);
    }
}

CheckedStmt *pascal_check_return(PascalChecker *checker, Span span, const PascalExpr *value)
{
    Procedure *procedure = checker->base.scope->procedure;
    StmtVector steps = {0};

    if (value && !procedure->result) {
        diag_error(checker->diags, value->span, "only a function has a result");
    } else if (value) {
        CheckedExpr *result = pascal_result(checker, procedure, span);

        PUSH(checker->arena, steps,
             new_assignment(&checker->base, span, result, pascal_check_as(checker, value, result->datatype)));
    }
    PUSH(checker->arena, steps, make(checker, CHECKED_RETURN, span));
    return pascal_steps(checker, span, steps);
}

static CheckedStmt *if_statement(PascalChecker *checker, const PascalStmt *stmt)
{
    CheckedStmt *checked = make(checker, CHECKED_IF, stmt->span);
    size_t busy = checker->block->busy_temporaries.count;

    checked->branch.condition = condition(checker, stmt->value);
    pascal_release_temporaries(checker, busy);
    checked->branch.then = inner(checker, stmt->body, true);
    checked->branch.otherwise = stmt->otherwise ? inner(checker, stmt->otherwise, true) : NULL;
    return checked;
}

static CheckedStmt *case_statement(PascalChecker *checker, const PascalStmt *stmt)
{
    CheckedStmt *checked = make(checker, CHECKED_CASE, stmt->span);
    PlacedLabels labels = {0};

    checked->cases.selector = pascal_need_ordinal(checker, pascal_check_expression(checker, stmt->value));
    for (size_t i = 0; i < stmt->arms.count; i++) {
        pascal_add_case_labels(checker, &labels, stmt->arms.items[i].labels,
                               checked->cases.selector->datatype, i);
        PUSH(checker->arena, checked->cases.arms, inner(checker, stmt->arms.items[i].body, false));
    }
    pascal_sort_case_labels(checker, &labels);
    for (size_t i = 0; i < labels.count; i++)
        PUSH(checker->arena, checked->cases.labels, labels.items[i].label);
    if (stmt->otherwise)
        checked->cases.otherwise = inner(checker, stmt->otherwise, false);
    else if (!checker->mode.is_iso)
        checked->cases.otherwise = pascal_implicit(make(checker, CHECKED_DUMMY, stmt->span));
    return checked;
}

static CheckedStmt *while_or_repeat(PascalChecker *checker, const PascalStmt *stmt)
{
    CheckedStmt *checked = make(checker, CHECKED_LOOP, stmt->span);

    if (stmt->kind == PASCAL_STMT_WHILE)
        checked->repeat.test = condition(checker, stmt->value);
    checked->repeat.body = loop_body(checker, stmt->body);
    if (stmt->kind == PASCAL_STMT_REPEAT)
        checked->repeat.until = condition(checker, stmt->value);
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

/* Evaluates a bound once, before the loop. */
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
    bool fits = value->datatype->low >= type->low && value->datatype->high <= type->high;

    return fits ? value
                : pascal_retype(checker, CHECKED_RANGE_CHECK, type,
                                pascal_again(checker, value, value->point.span));
}

static CheckedStmt *counting_loop(PascalChecker *checker, const PascalStmt *stmt, const CheckedExpr *variable,
                                  const CheckedExpr *last, CheckedStmt *body)
{
    CheckedStmt *loop = make(checker, CHECKED_LOOP, stmt->span);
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
    loop->repeat.advance = pascal_implicit(
        new_assignment(&checker->base, heading, pascal_again(checker, variable, span), value));
    return loop;
}

/* The variable never passes the limit, so a loop may count up to the last value of its type (6.8.3.9):
 *
 *     limit := last;
 *     if first <= limit then begin v := first; repeat body; if v >= limit then break; v := v + 1 until false
 * end
 */
static CheckedStmt *for_statement(PascalChecker *checker, const PascalStmt *stmt)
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

    CheckedStmt *test = make(checker, CHECKED_IF, stmt->span);
    test->branch.condition = compared(checker, stmt->counts_down ? OP_NOT_LESS : OP_NOT_GREATER, first, last,
                                      span_join(stmt->value->span, stmt->limit->span));
    if (is_constant(test->branch.condition) && test->branch.condition->integer) {
        steps = entered;
    } else {
        pascal_implicit(entered.items[0]);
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

static CheckedStmt *with_statement(PascalChecker *checker, const PascalStmt *stmt)
{
    CheckedExpr *record = pascal_check_expression(checker, stmt->value);

    if (!has_kind(record, DATA_RECORD))
        record = pascal_mismatch(checker, record, _("a record"));

    CheckedStmt *hold = pascal_hold(checker, &record);
    PUSH(checker->arena, checker->opened, record);

    CheckedStmt *body = inner(checker, stmt->body, !hold);
    checker->opened.count--;
    if (!hold)
        return body;
    hold->point.span = stmt->span;
    hold->with.body = body;
    return hold;
}

/* A book's "… x …" only says that the statements use x. */
static CheckedStmt *mention(PascalChecker *checker, const PascalStmt *stmt)
{
    const PascalExpr *expr = stmt->value;
    const Symbol *symbol = pascal_named_symbol(checker, expr);

    if (expr->kind == PASCAL_EXPR_CALL || (symbol && symbol->kind == KIND_PROCEDURE))
        return pascal_check_procedure_call(checker, expr);
    pascal_check_expression(checker, expr);
    return make(checker, CHECKED_DUMMY, stmt->span);
}

static CheckedStmt *unlabelled(PascalChecker *checker, const PascalStmt *stmt)
{
    switch (stmt->kind) {
    case PASCAL_STMT_EMPTY: break;
    case PASCAL_STMT_ASSIGN: return assignment(checker, stmt);
    case PASCAL_STMT_CALL: return pascal_check_procedure_call(checker, stmt->value);
    case PASCAL_STMT_MENTION: return mention(checker, stmt);
    case PASCAL_STMT_GOTO: return goto_statement(checker, stmt);
    case PASCAL_STMT_RETURN: return pascal_check_return(checker, stmt->span, stmt->value);
    case PASCAL_STMT_COMPOUND: return compound_statement(checker, stmt);
    case PASCAL_STMT_IF: return if_statement(checker, stmt);
    case PASCAL_STMT_CASE: return case_statement(checker, stmt);
    case PASCAL_STMT_WHILE:
    case PASCAL_STMT_REPEAT: return while_or_repeat(checker, stmt);
    case PASCAL_STMT_FOR: return for_statement(checker, stmt);
    case PASCAL_STMT_WITH: return with_statement(checker, stmt);
    }
    return make(checker, CHECKED_DUMMY, stmt->span);
}

CheckedStmt *pascal_check_statement(PascalChecker *checker, const PascalStmt *stmt)
{
    size_t busy = checker->block->busy_temporaries.count;
    Symbol *label = place_label(checker, stmt);
    CheckedStmt *checked = unlabelled(checker, stmt);

    if (label)
        PUSH(checker->arena, checked->labels, label);
    pascal_release_temporaries(checker, busy);
    return checked;
}
