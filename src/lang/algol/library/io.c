/* What input and output share: channel numbers and failures. */
#include "lang/algol/library/tables.h"
#include "machine/array.h"

void call_poll(const Call *call)
{
    fault_if_interrupted(call_origin(call), call->sp);
}

const char *call_excerpt(const Call *call, String text)
{
    return arena_excerpt(call_origin(call)->machine->diags->arena, text, 40);
}

/* A large array takes a long time, so the loop over it must notice an interrupt. */
Value element_value(const Call *call, const Cell *dope, Type type, size_t index)
{
    call_poll(call);
    return (Value){.type = type, .cell = dope[DOPE_ELEMENTS].address[index]};
}
