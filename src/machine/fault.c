#include "machine/fault.h"

#include "machine/activation.h"
#include "machine/observer.h"

Diag *fault_message(const EventOrigin *origin, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    Diag *message = diag_vadd(origin->machine->diags, SEVERITY_FAULT, origin->point->span, format, arguments);
    va_end(arguments);
    return message;
}

void fault_throw(const EventOrigin *origin, Cell *sp, Diag *message, Outcome outcome)
{
    frames_describe(origin->machine, origin->point, sp, message);
    machine_tell(&(Event){.kind = EVENT_FAULT, .origin = origin, .sp = sp, .fault = message});
    failure_throw(origin->machine->memory, outcome);
}

void fault(const EventOrigin *origin, Cell *sp, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    Diag *message = diag_vadd(origin->machine->diags, SEVERITY_FAULT, origin->point->span, format, arguments);
    va_end(arguments);
    fault_throw(origin, sp, message, OUTCOME_FAULT);
}

void fault_no_room(const EventOrigin *origin, Cell *sp)
{
    if (origin->machine->is_interrupted)
        fault_throw(origin, sp, fault_message(origin, "interrupted"), OUTCOME_INTERRUPTED);
    fault_throw(origin, sp,
                fault_message(origin,
                              "the stack has reached the memory limit of %s; is the recursion endless? "
                              "%s sets the limit",
                              fault_limit(origin), fault_limit_setter(origin)),
                OUTCOME_LIMIT);
}

void fault_no_steps(const EventOrigin *origin, Cell *sp)
{
    const Machine *machine = origin->machine;

    fault_throw(origin, sp,
                fault_message(origin, "stopped at the limit of %zu step%s%s", machine->max_steps,
                              plural(machine->max_steps),
                              machine->thunks_left ? "" : ", spent in evaluating parameters called by name"),
                OUTCOME_LIMIT);
}

const char *fault_quote(const EventOrigin *origin)
{
    return span_excerpt(origin->machine->diags->arena, origin->point->span);
}

const char *fault_value(const EventOrigin *origin, Type type, Cell cell)
{
    return value_text(origin->machine->diags->arena, type, cell);
}

const char *fault_limit(const EventOrigin *origin)
{
    static const char *const units[] = {" bytes", "K", "M", "G", "T"};
    size_t amount = origin->machine->limit, unit = 0;

    for (; amount % 1024 == 0 && unit + 1 < COUNT_OF(units); unit++)
        amount /= 1024;
    return arena_format(origin->machine->diags->arena, "%zu%s", amount, units[unit]);
}

const char *fault_limit_setter(const EventOrigin *origin)
{
    return origin->machine->is_cramped ? "the system (ulimit)" : "--max-memory";
}
