/* The for statement, expanded into assignments and tests as the Report (4.6.4) defines it. */
#include "lang/algol/check/checker.h"

/* (V - C) * sign(θ) <= 0, as a comparison so that it cannot overflow. */
static CheckedExpr *limit_test(Checker *checker, Span span, CheckedExpr *variable, CheckedExpr *limit,
                               CheckedExpr *step)
{
    if (step->kind == CHECKED_CONSTANT) {
        double size = step->type == TYPE_REAL ? step->real : (double)step->integer;

        if (size != 0)
            return check_binary(checker, size > 0 ? OP_NOT_GREATER : OP_NOT_LESS, span, variable, limit);
    }

    Type type = common_type(variable->type, limit->type);
    CheckedExpr *test = new_expr(checker, CHECKED_UNTIL_TEST, TYPE_BOOLEAN, span);
    test->within.value = convert(checker, variable, type);
    test->within.limit = convert(checker, limit, type);
    test->within.step = step;
    return test;
}

static void check_step_until(Checker *checker, const ForElement *written, Span span, CheckedExpr *variable,
                             LoopElement *element)
{
    CheckedExpr *step = arithmetic(checker, check_expression(checker, written->step));
    CheckedExpr *limit = arithmetic(checker, check_expression(checker, written->limit));

    if (step->kind != CHECKED_CONSTANT && step->type != TYPE_ERROR) {
        Type type = step->type == TYPE_ANY ? TYPE_REAL : step->type;
        Symbol *held = checker_temporary(checker, N_("step"), step->point.span, type);
        CheckedExpr *theta =
            named_expr(checker, CHECKED_VARIABLE, (NameUse){.symbol = held}, step->point.span);

        element->step = assignment(checker, step->point.span, theta, step);
        step = theta;
    }
    element->test = limit_test(checker, span, variable, limit, step);
    element->advance =
        assignment(checker, span, variable, check_binary(checker, OP_ADD, span, variable, step));
}

/* A reference cannot be counted. A Boolean variable can only go through a list of single values. */
static bool takes_other_than_numbers(const Stmt *stmt, Type type)
{
    for (size_t i = 0; i < stmt->loop.elements.count; i++) {
        if (stmt->loop.elements.items[i].step ||
            (stmt->loop.elements.items[i].condition && type == TYPE_BOOLEAN))
            return false;
    }
    return type == TYPE_BOOLEAN || type == TYPE_REFERENCE || (type == TYPE_ANY && stmt->denotes);
}

void check_for(Checker *checker, const Stmt *stmt, CheckedStmt *checked)
{
    CheckedExpr *variable = check_left_part(checker, stmt->loop.variable, false);
    bool is_number = !takes_other_than_numbers(stmt, variable->type);

    check_denotes(checker, stmt, variable);
    if (is_number)
        variable = arithmetic(checker, variable);
    checked->kind = CHECKED_FOR;
    variable->is_controlled_variable = true;
    for (size_t i = 0; i < stmt->loop.elements.count; i++) {
        const ForElement *written = &stmt->loop.elements.items[i];
        CheckedExpr *value = check_expression(checker, written->value);

        if (is_number)
            value = arithmetic(checker, value);

        LoopElement element = {.start = assignment(checker, stmt->span, variable, value)};

        if (written->step)
            check_step_until(checker, written, stmt->span, variable, &element);
        else if (written->condition)
            element.test = check_as(checker, written->condition, TYPE_BOOLEAN);
        PUSH(checker->arena, checked->loop.elements, element);
    }
    if (stmt->loop.elements.count > 1)
        checked->loop.selector = checker_temporary(checker, N_("for element"), stmt->span, TYPE_INTEGER);
    checked->loop.body = check_body(checker, stmt->loop.body);
}

void check_while(Checker *checker, const Stmt *stmt, CheckedStmt *checked)
{
    checked->kind = CHECKED_FOR;
    PUSH(checker->arena, checked->loop.elements,
         (LoopElement){.test = check_as(checker, stmt->branch.condition, TYPE_BOOLEAN)});
    checked->loop.body = check_body(checker, stmt->branch.then);
}
