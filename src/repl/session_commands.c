/* The commands that look at the session, change its settings, or run an entry in some special way. */
#include <string.h>
#include <time.h>

#include "cli/compare.h"
#include "cli/console.h"
#include "library/library.h"
#include "repl/order.h"
#include "repl/questions.h"

Outcome command_names(const Order *order)
{
    return order_ask(order, ask_names);
}

static const CheckedStmt *last_action(const CheckedStmt *action)
{
    while (action->kind == CHECKED_BLOCK && !action->block.end.span.source && action->block.statements.count)
        action = LAST(action->block.statements);
    return action;
}

/* An expression is checked as a call of the procedure that shows it. */
static void find_type(void *context, const CompiledUnit *compiled)
{
    const CheckedStmt *action = last_action(compiled->checked->main->body);
    const char **type = context;

    if (action->kind != CHECKED_PROCEDURE_STATEMENT)
        return;

    const CheckedExpr *call = action->expr;
    if (call->named.use.symbol->builtin != library_registry.show) {
        *type = "a procedure";
        return;
    }

    const Argument *argument = call->named.arguments;
    Type found = argument->expr->type;
    if (found == TYPE_ANY)
        *type = "known only at run time";
    else
        *type = argument->kind == KIND_SIMPLE ? type_name(found) : kind_description(argument->kind, found);
}

static Outcome tell_type(Repl *repl, const Request *request, const void *order)
{
    const char *type = NULL;
    Request checked = *request;

    checked.only_checks = true;
    checked.built = find_type;
    checked.context = &type;

    Outcome outcome = repl_perform(repl, &checked, NULL);
    if (outcome != OUTCOME_DONE)
        return outcome;
    if (!type) {
        complain("only an expression has a type");
        return OUTCOME_REJECTED;
    }
    if (strncmp(type, "a ", 2) == 0 || strncmp(type, "an ", 3) == 0)
        type = strchr(type, ' ') + 1;
    return answer(arena_format(((const Order *)order)->arena, "%s\n", type));
}

Outcome command_type(const Order *order)
{
    return order_entry(order, order->argument, tell_type, order);
}

static double seconds_on(clockid_t clock)
{
    struct timespec now;

    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static Outcome perform_timed(Repl *repl, const Request *request, const void *order)
{
    double start = seconds_on(CLOCK_MONOTONIC), used = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    Outcome outcome = repl_perform(repl, request, NULL);

    if (outcome != OUTCOME_INCOMPLETE && outcome != OUTCOME_REJECTED)
        console_say(
            arena_format(((const Order *)order)->arena, "time: %.3f s, of which %.3f s in the processor\n",
                         seconds_on(CLOCK_MONOTONIC) - start, seconds_on(CLOCK_PROCESS_CPUTIME_ID) - used));
    return outcome;
}

Outcome command_time(const Order *order)
{
    return order_entry(order, order->argument, perform_timed, order);
}

Outcome command_reset(const Order *order)
{
    console_close_session(order->repl->session);
    return repl_open_session(order->repl) ? OUTCOME_DONE : OUTCOME_LIMIT;
}

Outcome command_quit(const Order *order)
{
    order->repl->is_leaving = true;
    return OUTCOME_DONE;
}

Outcome command_pass(const Order *order)
{
    Mode *pass = &order->repl->session->settings.pass;

    if (!*order->argument)
        return answer(arena_format(order->arena, "%s\n", mode_name(*pass)));
    if (mode_from_name(order->argument, pass))
        return OUTCOME_DONE;
    complain(":pass takes name, value, reference, value-result, result, need or macro, not '%s'",
             order->argument);
    return OUTCOME_REJECTED;
}

Outcome command_trace(const Order *order)
{
    Repl *repl = order->repl;
    const char *argument = order->argument;
    bool was_on = repl->is_tracing, is_off = strcmp(argument, "off") == 0;

    if (!repl_set_tracing(repl, *argument ? !is_off : !was_on))
        return OUTCOME_LIMIT;
    if (!*argument)
        return answer(was_on ? "tracing is off\n" : "tracing is on\n");
    if (is_off || strcmp(argument, "on") == 0)
        return OUTCOME_DONE;

    Outcome outcome = order_entry(order, argument, repl_perform, NULL);
    repl_set_tracing(repl, was_on);
    return outcome;
}

static Outcome perform_compared(Repl *repl, const Request *request, const void *list)
{
    console_say("");
    repl->session->settings.is_probed = false;

    Arena arena = {.memory = repl->memory};
    Outcome outcome = compare_entry(&arena, repl->session, request, list);
    arena_clear(&arena);
    keyboard_settle(&repl->keyboard, false);
    return outcome;
}

/* A list of modes stands right after the name, as on the command line: ":compare=name,value p(i)". */
Outcome command_compare(const Order *order)
{
    const char *entry = order->argument, *list = NULL;

    if (*entry == '=') {
        size_t length = strcspn(entry, " \t");

        list = arena_copy(order->arena, entry + 1, length - 1);
        entry += length + strspn(entry + length, " \t");
    }
    return order_entry(order, entry, perform_compared, list);
}
