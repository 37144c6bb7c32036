/* The commands that set breakpoints, go on from a stop, and look at the stack. */
#include <stdlib.h>

#include "cli/console.h"
#include "repl/order.h"
#include "repl/questions.h"

Outcome command_break(const Order *order)
{
    Repl *repl = order->repl;
    Text list = {.arena = order->arena};

    /* Only code with probes knows its lines. */
    repl->session->settings.is_probed = true;
    if (*order->argument)
        return order_ask(order, ask_break);
    breakpoints_describe(&repl->debugger.breakpoints, &list);
    return answer(text_chars(&list));
}

Outcome command_delete(const Order *order)
{
    Breakpoints *breakpoints = &order->repl->debugger.breakpoints;
    char *end;
    size_t number = strtoul(order->argument, &end, 10);

    if (!*order->argument) {
        breakpoints->list.count = 0;
    } else if (*end || !breakpoints_delete(breakpoints, number)) {
        complain("there is no breakpoint %s; :break lists them", order->argument);
        return OUTCOME_REJECTED;
    }
    return OUTCOME_DONE;
}

static Outcome resume(const Order *order, Pace pace)
{
    Debugger *debugger = &order->repl->debugger;

    /* One :next too many must not cost the look at the fault. */
    if (debugger->is_at_fault && (pace != PACE_CONTINUE || debugger->is_whole_program)) {
        complain("the run cannot go on after its fault");
        return OUTCOME_REJECTED;
    }
    debugger_resume(debugger, pace);
    return OUTCOME_DONE;
}

Outcome command_step(const Order *order)
{
    Debugger *debugger = &order->repl->debugger;

    if (debugger->stop && *order->argument) {
        complain("at a stop, :step takes nothing after it");
        return OUTCOME_REJECTED;
    }
    if (debugger->stop)
        return resume(order, PACE_STEP);
    debugger_arm(debugger);
    if (!*order->argument)
        return answer("the next entry will stop at its first statement\n");

    Outcome outcome = order_entry(order, order->argument, repl_perform, NULL);
    debugger->pace = PACE_CONTINUE;
    return outcome;
}

Outcome command_next(const Order *order)
{
    return resume(order, PACE_NEXT);
}

Outcome command_finish(const Order *order)
{
    return resume(order, PACE_FINISH);
}

Outcome command_continue(const Order *order)
{
    return resume(order, PACE_CONTINUE);
}

Outcome command_where(const Order *order)
{
    const Debugger *debugger = &order->repl->debugger;

    if (debugger->stop)
        return order_ask(order, ask_where);
    if (!debugger->fault_where)
        return answer("nothing is running\n");
    console_say("at the last fault:\n");
    return answer(debugger->fault_where);
}

Outcome command_stack(const Order *order)
{
    const Debugger *debugger = &order->repl->debugger;

    if (debugger->stop || !debugger->fault_stack)
        return order_ask(order, ask_stack);
    console_say("at the last fault:\n");
    return answer(debugger->fault_stack);
}

Outcome command_layout(const Order *order)
{
    return order_ask(order, ask_layout);
}

Outcome command_explain(const Order *order)
{
    return order_ask(order, ask_explain);
}
