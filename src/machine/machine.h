/* machine.h: the memory and registers of one running program.
 *
 *     | constants | static area <- | base -> ALGOL stack          C stack <- |
 *
 * Both stacks lie in one mapping and grow towards each other, so one comparison guards both. */
#ifndef MACHINE_MACHINE_H
#define MACHINE_MACHINE_H

#include <stdatomic.h>

#include "base/diag.h"
#include "machine/cell.h"
#include "machine/channel.h"

/* What a node is there for: enough to word a fault or tell an observer. */
typedef struct {
    Machine *machine;
    const ProgramPoint *point;
    const Symbol *symbol; /* the name that it uses, if any */
} EventOrigin;

/* Code can run in the environment of an older record while newer ones are alive: a thunk, a switch element,
 * an actual that follows others. A detour, kept on the C stack, then says where the real top is. */
typedef struct Detour {
    const struct Detour *outer;
    Cell *record; /* the newest */
    Cell *top;
    const EventOrigin *origin; /* where it was taken, */
    Cell *sp;                  /* and in which environment */
    Closure thunk;             /* no code while a call evaluates its actuals */
} Detour;

/* An address that must follow its element if an own array is resized. */
typedef struct PinnedAddress {
    struct PinnedAddress *outer;
    Cell **address;
} PinnedAddress;

struct Machine {
    const Detour *detour;   /* never NULL */
    _Atomic size_t reserve; /* bytes that must stay between the stacks; an interrupt makes it huge */
    atomic_bool is_interrupted;
    uint64_t steps_left, thunks_left;
    bool is_probed; /* the tree that runs has probes, and the marks are kept */
    bool is_strict;
    bool binds_shallow;
    Cell *base;

    struct Landing *landings;
    PinnedAddress *pinned;
    struct Observer *observers;
    Cell *last_read; /* kept by probes */
    Memory *memory;
    Diags *diags; /* where a fault goes */
    Channels channels;
    uint64_t random_state;
    SymbolList owns;

    char *mapping;
    size_t mapping_size;
    size_t limit, max_steps;
    bool is_cramped;     /* the system would not grant the limit that was asked for */
    size_t spare;        /* bytes between the stacks that are not the program's to use */
    size_t static_cells; /* in use below the base */
    size_t static_limit;
    Cell *constants;
    size_t constant_count;
    uint8_t *marks; /* a bit for each cell of the stack: set while it is unassigned */
    Detour no_detour;
};

/* Reserves, without touching, room for `limit` bytes, or for as much of that as the system allows.
 * Returns false if it allows next to nothing. */
bool machine_open(Machine *machine, Memory *memory, size_t limit);
void machine_close(Machine *machine);

/* Calls work(context) on the machine's C stack, in a thread of its own, and waits for it.
 * Returns what it threw. Everything that recurses over a program runs this way. */
Outcome machine_host(Machine *machine, void (*work)(void *), void *context);
/* Safe in a signal handler, and from another thread. */
void machine_interrupt(Machine *machine);
/* Forgets any interrupt, and starts counting steps afresh. */
void machine_rearm(Machine *machine);
/* Gives the pages above `top` back to the system. Only between runs. */
void machine_release(Machine *machine, const Cell *top);

/* A cell outside the stack that holds this value, as an offset from the base; 0 if there is no room. */
int32_t machine_constant(Machine *machine, Cell value);
/* Zeroed cells at the low end of the static area; NULL if they would pass the limit. */
Cell *machine_extend_static(Machine *machine, size_t cells);

static inline int64_t machine_address(const Machine *machine, const Cell *cell)
{
    return cell - machine->base;
}

/* Whether the stack may grow up to `top`, and no interrupt is waiting. */
ALWAYS_INLINE bool machine_has_room(const Machine *machine, const Cell *top)
{
    return (uintptr_t)top + atomic_load_explicit(&machine->reserve, memory_order_relaxed) <
           (uintptr_t)__builtin_frame_address(0);
}

/* The top of the stack, and the newest record, as code sees them whose block has its TOP at `top_offset`. */
typedef struct {
    Cell *record, *top;
} StackTop;

ALWAYS_INLINE StackTop machine_stack_top(const Machine *machine, Cell *sp, int32_t top_offset)
{
    const Detour *detour = machine->detour;

    if (sp > detour->record)
        return (StackTop){sp, sp[top_offset].address};
    return (StackTop){detour->record, detour->top};
}

#endif
