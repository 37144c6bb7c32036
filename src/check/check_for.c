/* The for statement, expanded into assignments and tests as the Report (4.6.4) defines it. */
#include "check/checker.h"

/* (V - C) * sign(θ) <= 0, as a comparison so that it cannot overflow. */
static Term *limit_test(Checker *checker, Span span, Term *variable, Term *limit, Term *step)
{
    if (step->kind == TERM_CONSTANT) {
        double size = step->type == TYPE_REAL ? step->real : (double)step->integer;

        if (size != 0)
            return check_binary(checker, size > 0 ? OP_NOT_GREATER : OP_NOT_LESS, span, variable, limit);
    }

    Type type = common_type(variable->type, limit->type);
    Term *test = new_term(checker, TERM_WITHIN, TYPE_BOOLEAN, span);
    test->within.value = convert(checker, variable, type);
    test->within.limit = convert(checker, limit, type);
    test->within.step = step;
    return test;
}

static void check_step_until(Checker *checker, const ForElement *written, Span span, Term *variable,
                             LoopElement *element)
{
    Term *step = arithmetic(checker, check_expression(checker, written->step));
    Term *limit = arithmetic(checker, check_expression(checker, written->limit));

    if (step->kind != TERM_CONSTANT && step->type != TYPE_ERROR) {
        Type type = step->type == TYPE_ANY ? TYPE_REAL : step->type;
        Symbol *held = checker_temporary(checker, "step", step->site.span, type);
        Term *theta = named_term(checker, TERM_VARIABLE, (Use){.symbol = held}, step->site.span);

        element->step = assignment(checker, step->site.span, theta, step);
        step = theta;
    }
    element->test = limit_test(checker, span, variable, limit, step);
    element->advance =
        assignment(checker, span, variable, check_binary(checker, OP_ADD, span, variable, step));
}

void check_for(Checker *checker, const Stmt *stmt, Action *action)
{
    Term *variable = arithmetic(checker, check_left_part(checker, stmt->loop.variable, false));

    action->kind = ACTION_FOR;
    for (size_t i = 0; i < stmt->loop.elements.count; i++) {
        const ForElement *written = &stmt->loop.elements.items[i];
        Term *value = arithmetic(checker, check_expression(checker, written->value));
        LoopElement element = {.start = assignment(checker, stmt->span, variable, value)};

        if (written->step)
            check_step_until(checker, written, stmt->span, variable, &element);
        else if (written->condition)
            element.test = check_as(checker, written->condition, TYPE_BOOLEAN);
        PUSH(checker->arena, action->loop.elements, element);
    }
    if (stmt->loop.elements.count > 1)
        action->loop.selector = checker_temporary(checker, "for element", stmt->span, TYPE_INTEGER);
    action->loop.body = check_body(checker, stmt->loop.body);
}
