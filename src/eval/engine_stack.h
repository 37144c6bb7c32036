/* engine_stack.h: going on with a deep recursion in a browser. platform.h explains the engine's stack. */
#ifndef EVAL_ENGINE_STACK_H
#define EVAL_ENGINE_STACK_H

#include "machine/fault.h"
#include "platform/platform.h"

/* Calls work(context). If the browser has no more stack to give, that is a fault of the code at `origin`. */
static inline void run_on_new_engine_stack(const EventOrigin *origin, Cell *sp, void (*work)(void *),
                                           void *context)
{
    Registers registers = origin->machine->registers;

    if (platform_run_on_new_engine_stack(work, context))
        return;
    machine_restore(origin->machine, &registers);
    fault_throw(origin, sp, fault_message(origin, "the browser's stack is full; is the recursion endless?"),
                OUTCOME_LIMIT);
}

#endif
