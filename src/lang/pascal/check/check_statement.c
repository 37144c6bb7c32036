/* Statements (6.8), but for the loops. */
#include "lang/pascal/check/checker.h"

CheckedStmt *pascal_check_inner(PascalChecker *checker, const PascalStmt *stmt, bool is_open)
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

/* In ISO Pascal, a goto reaches the labels of the sequences around it, and nothing deeper (6.8.1). */
static CheckedStmt *compound_statement(PascalChecker *checker, const PascalStmt *stmt)
{
    CheckedStmt *checked = new_stmt(&checker->base, CHECKED_BLOCK, stmt->span);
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

/* Whether the value is `target + …`, and the target is a long string. */
static bool extends(const CheckedExpr *value, const CheckedExpr *target)
{
    if (value->kind != CHECKED_PRIMITIVE || value->primitive.function != &pascal_concatenate.primitive ||
        !datatype_is_long_string(target->datatype))
        return false;

    String first = span_text(value->primitive.operands.items[0]->point.span),
           text = span_text(target->point.span);
    return first.length == text.length && memcmp(first.bytes, text.bytes, text.length) == 0;
}

static CheckedStmt *assignment(PascalChecker *checker, const PascalStmt *stmt)
{
    size_t effects = checker->effects;
    CheckedExpr *target = pascal_check_left_side(checker, stmt->target);
    bool has_effects = checker->effects > effects;
    CheckedExpr *value = pascal_check_as(checker, stmt->value, target->datatype);

    if (has_effects || !extends(value, target))
        return new_assignment(&checker->base, stmt->span, target, value);
    /* The string is not copied, so a loop that builds one takes linear time. */
    return pascal_evaluate(
        checker, pascal_apply(checker, &pascal_extend, NULL, stmt->span, value->primitive.operands));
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
    CheckedStmt *checked = new_stmt(&checker->base, label ? CHECKED_GOTO : CHECKED_DUMMY, stmt->span);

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
    PUSH(checker->arena, steps, new_stmt(&checker->base, CHECKED_RETURN, span));
    return pascal_steps(checker, span, steps);
}

static CheckedStmt *if_statement(PascalChecker *checker, const PascalStmt *stmt)
{
    CheckedStmt *checked = new_stmt(&checker->base, CHECKED_IF, stmt->span);
    size_t busy = checker->block->busy_temporaries.count;

    checked->branch.condition = pascal_check_as(checker, stmt->value, checker->types.boolean);
    pascal_release_temporaries(checker, busy);
    checked->branch.then = pascal_check_inner(checker, stmt->body, true);
    checked->branch.otherwise = stmt->otherwise ? pascal_check_inner(checker, stmt->otherwise, true) : NULL;
    return checked;
}

/* A string selects by its place among all the labels. */
static CheckedExpr *string_selector(PascalChecker *checker, const PascalStmt *stmt, CheckedExpr *string,
                                    PlacedLabels *labels)
{
    CheckedExprList operands = OPERANDS(checker, string);

    for (size_t arm = 0; arm < stmt->arms.count; arm++) {
        for (size_t i = 0; i < stmt->arms.items[arm].labels.count; i++) {
            CheckedExpr *label = pascal_check_constant(checker, stmt->arms.items[arm].labels.items[i]);
            int64_t place = (int64_t)operands.count;

            PUSH(checker->arena, operands,
                 has_kind(label, DATA_CHARACTER) ? label : pascal_need_string(checker, label));
            PUSH(checker->arena, *labels, (PlacedLabel){{place, place, arm}, label->point.span});
        }
    }
    return pascal_apply(checker, &pascal_place_among, checker->types.integer, string->point.span, operands);
}

static CheckedStmt *case_statement(PascalChecker *checker, const PascalStmt *stmt)
{
    CheckedStmt *checked = new_stmt(&checker->base, CHECKED_CASE, stmt->span);
    PlacedLabels labels = {0};
    CheckedExpr *selector = pascal_check_expression(checker, stmt->value);
    bool has_strings = is_string(selector->datatype) && !checker->mode.is_iso;

    checked->cases.selector = has_strings ? string_selector(checker, stmt, selector, &labels)
                                          : pascal_need_ordinal(checker, selector);
    for (size_t i = 0; i < stmt->arms.count; i++) {
        if (!has_strings)
            pascal_add_case_labels(checker, &labels, stmt->arms.items[i].labels,
                                   checked->cases.selector->datatype, i);
        PUSH(checker->arena, checked->cases.arms,
             pascal_check_inner(checker, stmt->arms.items[i].body, false));
    }
    sort_case_labels(&checker->base, &labels);
    for (size_t i = 0; i < labels.count; i++)
        PUSH(checker->arena, checked->cases.labels, labels.items[i].label);
    if (stmt->otherwise)
        checked->cases.otherwise = pascal_check_inner(checker, stmt->otherwise, false);
    else if (!checker->mode.is_iso)
        checked->cases.otherwise = implicit(new_stmt(&checker->base, CHECKED_DUMMY, stmt->span));
    return checked;
}

static CheckedStmt *with_statement(PascalChecker *checker, const PascalStmt *stmt)
{
    CheckedExpr *record = pascal_check_expression(checker, stmt->value);

    if (!has_kind(record, DATA_RECORD))
        record = pascal_mismatch(checker, record, _("a record"));

    CheckedStmt *hold = pascal_hold(checker, &record);
    PUSH(checker->arena, checker->opened, record);

    CheckedStmt *body = pascal_check_inner(checker, stmt->body, !hold);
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
    return new_stmt(&checker->base, CHECKED_DUMMY, stmt->span);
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
    case PASCAL_STMT_REPEAT: return pascal_check_while_or_repeat(checker, stmt);
    case PASCAL_STMT_FOR: return (stmt->limit ? pascal_check_for : pascal_check_for_in)(checker, stmt);
    case PASCAL_STMT_WITH: return with_statement(checker, stmt);
    }
    return new_stmt(&checker->base, CHECKED_DUMMY, stmt->span);
}

CheckedStmt *pascal_check_statement(PascalChecker *checker, const PascalStmt *stmt)
{
    size_t busy = checker->block->busy_temporaries.count;
    Symbol *label = place_label(checker, stmt);
    PascalWrapping outer = checker->wraps;

    checker->wraps = stmt->wraps;

    CheckedStmt *checked = unlabelled(checker, stmt);
    checker->wraps = outer;
    if (label)
        PUSH(checker->arena, checked->labels, label);
    pascal_release_temporaries(checker, busy);
    return checked;
}
