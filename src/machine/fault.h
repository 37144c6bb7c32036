/* fault.h: ending a run. Each of these adds a message with the chain of calls to the machine's list,
 * tells the observers, and throws to the heap's trap. `sp` is the environment of the code at fault. */
#ifndef MACHINE_FAULT_H
#define MACHINE_FAULT_H

#include "machine/machine.h"

COLD _Noreturn void fault(const EventOrigin *origin, Cell *sp, const char *format, ...) PRINTF_LIKE(3, 4);

/* In two steps, for a fault that has notes of its own or another outcome. */
COLD Diag *fault_message(const EventOrigin *origin, const char *format, ...) PRINTF_LIKE(2, 3);
COLD _Noreturn void fault_throw(const EventOrigin *origin, Cell *sp, Diag *message, Outcome outcome);

/* When machine_has_room has said no: an interrupt, or the limit of memory. */
COLD _Noreturn void fault_no_room(const EventOrigin *origin, Cell *sp);
COLD _Noreturn void fault_no_steps(const EventOrigin *origin, Cell *sp);

/* For the arguments of a message; the text lives as long as the message. */
const char *fault_quote(const EventOrigin *origin);
const char *fault_value(const EventOrigin *origin, Type type, Cell cell);
const char *fault_limit(const EventOrigin *origin);
/* Whom to ask for more memory. */
const char *fault_limit_setter(const EventOrigin *origin);

#endif
