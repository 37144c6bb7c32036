/* fault.h: ending a run. Each of these adds a message with the chain of calls to the machine's list,
 * tells the observers, and throws (see failure_catch). `sp` is the environment of the code at fault. */
#ifndef MACHINE_FAULT_H
#define MACHINE_FAULT_H

#include "machine/machine.h"

COLD _Noreturn void fault(const EventOrigin *origin, Cell *sp, const char *format, ...) PRINTF_LIKE(3, 4);

/* In two steps, for a fault that has notes of its own or another outcome. */
COLD Diag *fault_message(const EventOrigin *origin, const char *format, ...) PRINTF_LIKE(2, 3);
COLD _Noreturn void fault_throw(const EventOrigin *origin, Cell *sp, Diag *message, Outcome outcome);

/* A mistake is a fault that --unchecked turns into a warning. A place that has had its warning stays quiet,
 * and so do all places once the list of messages is full. So call the other two only if the first says yes.
 */
bool mistake_is_new(const EventOrigin *origin);
COLD Diag *mistake_message(const EventOrigin *origin, const char *format, ...) PRINTF_LIKE(2, 3);
COLD void mistake_end(const EventOrigin *origin, Cell *sp, Diag *message);

/* Code that may take long without running a statement calls this. It returns if the run may go on. */
void fault_if_interrupted(const EventOrigin *origin, Cell *sp);
/* After a read or a write has failed. */
COLD _Noreturn void fault_channel(const EventOrigin *origin, Cell *sp);
/* After machine_has_room has said no: the cause is an interrupt, the limit of time, or the limit of memory.
 */
COLD _Noreturn void fault_no_room(const EventOrigin *origin, Cell *sp);
COLD _Noreturn void fault_no_steps(const EventOrigin *origin, Cell *sp);

/* For the arguments of a message; the text lives as long as the message. */
const char *fault_quote(const EventOrigin *origin);
const char *fault_value(const EventOrigin *origin, Type type, Cell cell);
const char *fault_limit(const EventOrigin *origin);
/* Who has set the limit of memory. */
const char *fault_limit_setter(const EventOrigin *origin);

/* "64M", or "100 bytes". */
const char *size_text(Arena *arena, uint64_t bytes);

/* Checks that the stack may grow up to `top`. */
ALWAYS_INLINE void ensure_room(const EventOrigin *origin, Cell *sp, const Cell *top)
{
    if (UNLIKELY(!machine_has_room(origin->machine, top)))
        fault_no_room(origin, sp);
}

#endif
