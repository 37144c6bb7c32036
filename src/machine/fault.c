#include "machine/fault.h"

#include <inttypes.h>

#include "machine/bytes/blocks.h"
#include "machine/call_chain.h"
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
    call_chain_describe(origin->machine, origin->point, sp, message);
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

bool mistake_is_new(const EventOrigin *origin)
{
    const Diags *diags = origin->machine->diags;
    Span span = origin->point->span;

    if (!origin->machine->is_unchecked)
        return true;
    for (size_t i = 0; i < diags->list.count; i++) {
        Span earlier = diags->list.items[i]->span;

        if (earlier.source == span.source && earlier.start == span.start && earlier.end == span.end)
            return false;
    }
    return diags->warnings < ERROR_LIMIT;
}

Diag *mistake_message(const EventOrigin *origin, const char *format, ...)
{
    Severity severity = origin->machine->is_unchecked ? SEVERITY_WARNING : SEVERITY_FAULT;
    va_list arguments;

    va_start(arguments, format);
    Diag *message = diag_vadd(origin->machine->diags, severity, origin->point->span, format, arguments);
    va_end(arguments);
    return message;
}

void mistake_end(const EventOrigin *origin, Cell *sp, Diag *message)
{
    if (!origin->machine->is_unchecked)
        fault_throw(origin, sp, message, OUTCOME_FAULT);
}

void fault_if_interrupted(const EventOrigin *origin, Cell *sp)
{
    const Machine *machine = origin->machine;

    if (machine->is_out_of_time)
        fault_throw(origin, sp,
                    fault_message(origin, "stopped at the time limit of %g s", machine->limits.seconds),
                    OUTCOME_LIMIT);
    if (machine->is_interrupted)
        fault_throw(origin, sp, fault_message(origin, "interrupted"), OUTCOME_INTERRUPTED);
}

void fault_no_room(const EventOrigin *origin, Cell *sp)
{
    fault_if_interrupted(origin, sp);
    if (origin->machine->bytes)
        blame_full_heap((User){origin, sp});
    if (origin->machine->storage.keeps_records)
        fault_throw(origin, sp,
                    fault_message(origin,
                                  "the records in the heap have reached the memory limit of %s; is a "
                                  "recursion, or a chain of closures, endless? %s sets the limit",
                                  fault_limit(origin), fault_limit_setter(origin)),
                    OUTCOME_LIMIT);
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
    uint64_t steps = machine->limits.steps;

    fault_throw(
        origin, sp,
        fault_message(origin,
                      machine->thunks_left
                          ? PLURAL("stopped at the limit of %" PRIu64 " step",
                                   "stopped at the limit of %" PRIu64 " steps", steps)
                          : PLURAL("stopped at the limit of %" PRIu64
                                   " step, spent in evaluating parameters called by name or array bounds",
                                   "stopped at the limit of %" PRIu64
                                   " steps, spent in evaluating parameters called by name or array bounds",
                                   steps),
                      steps),
        OUTCOME_LIMIT);
}

void fault_channel(const EventOrigin *origin, Cell *sp)
{
    const Machine *machine = origin->machine;

    fault_if_interrupted(origin, sp);
    if (machine->channels.is_over_limit)
        fault_throw(origin, sp,
                    fault_message(origin, "stopped at the output limit of %s",
                                  size_text(machine->diags->arena, machine->limits.output)),
                    OUTCOME_LIMIT);
    fault(origin, sp, "%s", machine->channels.problem);
}

const char *fault_quote(const EventOrigin *origin)
{
    return span_excerpt(origin->machine->diags->arena, origin->point->span);
}

const char *fault_value(const EventOrigin *origin, Type type, Cell cell)
{
    return value_text(origin->machine->diags->arena, type, cell);
}

const char *size_text(Arena *arena, uint64_t bytes)
{
    static const char *const units[] = {N_(" bytes"), "K", "M", "G", "T"};
    size_t unit = 0;

    for (; bytes % 1024 == 0 && unit + 1 < COUNT_OF(units); unit++)
        bytes /= 1024;
    return arena_format(arena, "%" PRIu64 "%s", bytes, _(units[unit]));
}

const char *fault_limit(const EventOrigin *origin)
{
    return size_text(origin->machine->diags->arena, origin->machine->limit);
}

const char *fault_limit_setter(const EventOrigin *origin)
{
    return origin->machine->is_cramped ? _("the system (ulimit)") : "--max-memory";
}
