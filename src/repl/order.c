#include "repl/order.h"

#include "cli/console.h"

Outcome order_ask(const Order *order, Question *question)
{
    Text reply = {.arena = order->arena};
    Outcome outcome = repl_ask(order->repl, question, order->argument, &reply);

    if (reply.length)
        console_say(text_chars(&reply));
    return outcome;
}

Outcome answer(const char *lines)
{
    console_say(lines);
    return OUTCOME_DONE;
}

Outcome order_entry(const Order *order, const char *entry, EntryAction *action, const void *argument)
{
    return repl_gather(order->repl, order->lines, string_of(entry), action, argument);
}
