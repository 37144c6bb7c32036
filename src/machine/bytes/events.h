/* events.h: what an event has in place of `cell` and `value`, if the run is in a memory of bytes. */
#ifndef MACHINE_BYTES_EVENTS_H
#define MACHINE_BYTES_EVENTS_H

#include "machine/bytes/memory.h"
#include "machine/observer.h"

typedef struct EventBytes {
    ByteRange range;      /* that were stored, found, given out or freed; its size is 0 if there are none */
    const DataType *type; /* of the value; NULL if there is none, or if a library function has stored it */
    Cell value;           /* only of a thunk */
} EventBytes;

static inline void tell_bytes(EventKind kind, User user, const Symbol *symbol, EventBytes bytes)
{
    machine_tell(
        &(Event){.kind = kind, .origin = user.origin, .sp = user.sp, .symbol = symbol, .bytes = &bytes});
}

static inline void tell_block(User user, HeapStepKind kind, ByteRange block)
{
    machine_tell(&(Event){.kind = EVENT_HEAP,
                          .origin = user.origin,
                          .sp = user.sp,
                          .heap_step = &(HeapStep){.kind = kind},
                          .bytes = &(EventBytes){.range = block}});
}

#endif
