/* machine.h: the memory and the registers of one running program.
 *
 * The two stacks
 *
 * The program's records lie on the ALGOL stack, which is the one that pictures show. The interpreter walks a
 * tree by recursion, so each ALGOL call also takes room on the C stack. Both stacks lie in one piece of
 * memory, and grow towards each other:
 *
 *                                 base         TOP                   the running C function
 *                                  |            |                           |
 *     | marks | constants | own <- | ALGOL stack ->       free       <- C stack | results |
 *
 * So one comparison, in machine_has_room, holds both to --max-memory. An interrupt makes the same comparison
 * fail, so a call needs no second test. Own variables lie below the base, at negative addresses. */
#ifndef MACHINE_MACHINE_H
#define MACHINE_MACHINE_H

#include <stdatomic.h>

#include "base/diag.h"
#include "machine/cell.h"
#include "machine/channel.h"
#include "machine/frames.h"
#include "machine/heap/heap.h"

/* For one request. 0 is no limit. */
typedef struct {
    uint64_t steps;
    uint64_t output; /* bytes, to all channels together */
    double seconds;
} Limits;

/* What a run changes as it goes in and out of calls. A jump or a fault skips the code that would put these
 * back, so whoever catches one restores them all together. */
typedef struct {
    const AuxFrame *aux_frame; /* the newest; never NULL */
    CallFrame *call;           /* the newest; never NULL */
    struct Landing *landings;  /* see eval/jumps.c */

    size_t holds;            /* see heap/holds.h */
    size_t results;          /* see results.h */
    bool heap_is_frozen;     /* see machine_tell */
    size_t display_changes;  /* see one_display.h */
    size_t name_changes;     /* see shallow_access.h */
    Closure unfinished_jump; /* the label of a jump that is leaving the records of blocks; see eval/jumps.h */
} Registers;

/* What the units that were built on the machine have declared. */
typedef struct {
    SymbolList owns;
    VECTOR(const Procedure *) procedures; /* only under static storage */
    VECTOR(const ClosureCode *) codes; /* by the id of a symbol: how to reach it, given its record; or NULL */
    VECTOR(const struct LoadedClass *) classes; /* by their numbers */
    size_t constants;                           /* cells in use */
} Declarations;

/* Which cells of the stack have died, and when; see pointer.h. */
typedef struct {
    const Cell *first;
    uint32_t time;
    const Procedure *returning;
} Death;

typedef struct {
    VECTOR(Death) list;
    uint32_t time;
    const Cell *above_pointers; /* no live pointer leads to this cell, or to a higher one */
} Deaths;

struct Machine {
    Registers registers;
    _Atomic size_t reserve; /* bytes that must stay between the stacks; an interrupt makes it huge */
    atomic_bool is_interrupted;
    uint64_t steps_left, thunks_left;
    Cell *base;

    bool is_probed;   /* the tree reports events, and the marks are kept */
    bool tells_steps; /* it also reports each step of a call and of a return */
    bool is_strict;
    bool is_unchecked;        /* to read an unassigned value is only a warning */
    bool has_stored_the_mark; /* see data.h */
    bool binds_shallow;
    Collector collector; /* for which the tree is built */
    StorageRules storage;
    const struct RecordStore *store;
    struct Observer *observers;
    Cell *last_read; /* kept by probes */

    Memory *memory;
    Arena arena;  /* for what lives as long as the machine */
    Diags *diags; /* where a fault goes */
    Channels channels;
    uint64_t random_state;
    struct LibraryState *library_state; /* the standard procedures make it when they first need it */
    void *language_state;               /* the same for the primitives of a language whose types nest */
    int exit_status;                    /* a program that stops itself may choose it */
    Declarations declared;
    struct OneDisplay *one_display; /* NULL unless the scheme has one */
    struct KeptRecords *kept;       /* NULL until a record is kept; see heap_store.h */
    struct ShallowAccess *shallow;  /* NULL except during a run with shallow access */
    struct SearchMemo *search_memos;
    uint64_t last_serial;
    Deaths deaths;
    const SourceLanguage *language; /* of the unit that was built last */

    Limits limits;
    atomic_bool is_out_of_time;
    atomic_bool is_paused; /* the debugger is waiting for its user, so the time does not count */
    _Atomic double seconds_used;

    Heap heap;
    struct ByteMemory *bytes; /* NULL unless the program runs in a memory of bytes; see bytes/memory.h */
    size_t claimed_bytes;     /* what that memory, or the kept records, count against the limit */

    char *mapping;
    size_t mapping_size;
    size_t limit;        /* of memory */
    bool is_cramped;     /* the system would not grant the limit that was asked for */
    size_t spare;        /* bytes between the stacks that the program may not use */
    size_t static_cells; /* in use below the base */
    size_t static_limit;
    Cell *constants;
    struct ResultRegister *results;
    Cell *returned_record; /* of the call that has returned last */
    uint8_t *marks;        /* a bit for each cell of the stack, which is set while the cell is unassigned */
    AuxFrame no_frame;     /* the end of the chain */
    CallFrame program_call;
};

/* Reserves room for `limit` bytes, or for as much of that as the system allows, but touches none of it.
 * Returns false if the system allows almost nothing. */
bool machine_open(Machine *machine, Memory *memory, size_t limit);
void machine_close(Machine *machine);

/* Calls work(context) on the machine's C stack, and returns what it threw.
 * Everything that recurses over a program runs in this way. */
Outcome machine_host(Machine *machine, void (*work)(void *), void *context);
/* Safe in a signal handler, and from another thread. */
void machine_interrupt(Machine *machine);

/* What a run has left of its limits. */
typedef struct {
    uint64_t steps, thunks, output;
    double seconds_used;
} Allowance;

Allowance machine_allowance(const Machine *machine);
/* Both also forget any interrupt. The second gives the run the whole of each limit. */
void machine_set_allowance(Machine *machine, Allowance allowance);
void machine_reset_limits(Machine *machine);
/* Goes back to registers that were saved earlier in the run. */
void machine_restore(Machine *machine, const Registers *saved);
/* Forgets what has been declared since `earlier` was copied from machine->declared. */
void machine_forget_declarations(Machine *machine, const Declarations *earlier);
/* Gives the pages above `top` back to the system. Only between runs. */
void machine_release(Machine *machine, const Cell *top);

/* What is left of the limit of memory, when the stack reaches up to `top`. */
size_t machine_free_bytes(const Machine *machine, const Cell *top);
/* The static area and the heap count against that limit. Call this after the size of one has changed. */
void machine_update_reserve(Machine *machine);

/* 64 random bits. A seed gives the same ones on every system. */
uint64_t machine_random(Machine *machine);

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
    uintptr_t c_stack = (uintptr_t)__builtin_frame_address(0);
    uint64_t reserve = atomic_load_explicit(&machine->reserve, memory_order_relaxed);

    return (uintptr_t)top + reserve < c_stack;
}

/* Whether `sp` is the newest record and runs its own code, so that no auxiliary frame lies above it.
 * Mostly, a newer record has a higher address. Only this file and the fast tree rely on that. */
ALWAYS_INLINE bool machine_runs_own_code(const Machine *machine, const Cell *sp)
{
    const Cell *below_frame = machine->registers.aux_frame->record;

    return LIKELY(machine->storage.is_ordered) ? sp > below_frame
                                               : below_frame != machine->registers.call->record;
}

/* False only if it is certain that the frame was opened before the live record `sp` was made. */
static inline bool machine_frame_may_use(const Machine *machine, const AuxFrame *frame, const Cell *sp)
{
    return machine->storage.is_ordered ? frame->record >= sp : frame->record != NULL;
}

/* The TOP of a block of the newest record: a cell of that record, or else the TOP register. */
ALWAYS_INLINE Cell **machine_block_top(const Machine *machine, Cell *sp, int32_t top_offset)
{
    return top_offset == NO_CELL ? &machine->registers.call->top : &sp[top_offset].address;
}

/* For code that has the environment `sp`, and stands in a block with this offset of its TOP. */
ALWAYS_INLINE StackTop machine_stack_top(const Machine *machine, Cell *sp, int32_t top_offset)
{
    const AuxFrame *frame = machine->registers.aux_frame;

    if (machine_runs_own_code(machine, sp))
        return (StackTop){sp, *machine_block_top(machine, sp, top_offset)};
    return (StackTop){frame->record, frame->top};
}

/* How many calls are active: 0 in the program. It is right only while the tree has probes. */
static inline size_t machine_depth(const Machine *machine)
{
    return machine->registers.call->depth;
}

#endif
