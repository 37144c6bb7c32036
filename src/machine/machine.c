#include "machine/machine.h"

#include <string.h>

#include "machine/bytes/memory.h"
#include "machine/heap/holds.h"
#include "machine/one_display.h"
#include "machine/record_store.h"
#include "machine/shallow_access.h"
#include "platform/platform.h"

enum { MEBIBYTE = 1 << 20, CONSTANT_CELLS = 1 << 20, THUNKS_PER_STEP = 10, FREE_THUNKS = 10000000 };

static size_t whole_mebibytes(size_t bytes)
{
    return (bytes + MEBIBYTE - 1) / MEBIBYTE * MEBIBYTE;
}

static bool reserve_memory(Machine *machine, size_t limit)
{
    /* The headroom is for recursion over the program's text. NESTING_LIMIT bounds that, so it is not checked.
     */
    size_t stack_bytes = whole_mebibytes(limit) + platform_stack_headroom;
    /* A call takes more than six times as much of the stacks as its result register does. */
    size_t result_bytes = whole_mebibytes(stack_bytes / 6);
    size_t mark_bytes = whole_mebibytes((stack_bytes + result_bytes) / sizeof(Cell) / 8);
    size_t own_cells = limit / sizeof(Cell) < OFFSET_LIMIT ? limit / sizeof(Cell) : OFFSET_LIMIT;
    size_t static_bytes = whole_mebibytes(own_cells * sizeof(Cell));
    size_t size = mark_bytes + CONSTANT_CELLS * sizeof(Cell) + static_bytes + stack_bytes + result_bytes;
    void *mapping = platform_reserve(size);

    if (!mapping)
        return false;
    machine->mapping = mapping;
    machine->mapping_size = size;
    machine->limit = limit;
    machine->marks = mapping;
    machine->constants = (Cell *)mapping + mark_bytes / sizeof(Cell);
    machine->static_limit = static_bytes / sizeof(Cell);
    machine->base = machine->constants + CONSTANT_CELLS + machine->static_limit;
    machine->results = (void *)(machine->base + stack_bytes / sizeof(Cell));
    machine->program_call = (CallFrame){.record = machine->base, .top = machine->base};
    /* A deep recursion spends most of its time on page faults. Every run touches the two ends, so they stay
     * small. */
    platform_expect_heavy_use((char *)machine->base + MEBIBYTE, stack_bytes - 2 * (size_t)MEBIBYTE);
    return true;
}

const RecordStore *record_store(StorageKind kind)
{
    static const RecordStore *const stores[] = {
        [STACK_STORAGE] = &stack_store, [STATIC_STORAGE] = &static_store, [HEAP_STORAGE] = &heap_store};

    return stores[kind];
}

void machine_choose_storage(Machine *machine, StorageKind kind)
{
    machine->storage = *storage_rules(kind);
    machine->store = record_store(kind);
}

bool machine_open(Machine *machine, Memory *memory, size_t limit)
{
    machine->memory = machine->arena.memory = machine->heap.arena.memory = machine->heap.scratch.memory =
        memory;
    machine->registers = (Registers){.aux_frame = &machine->no_frame, .call = &machine->program_call};
    limit = limit < platform_largest_limit ? limit : platform_largest_limit;
    if (reserve_memory(machine, limit))
        return true;
    /* Under "ulimit -v", take half of what the system gives, and leave the rest to malloc. */
    machine->is_cramped = true;
    for (limit /= 2; limit >= MEBIBYTE; limit /= 2) {
        if (reserve_memory(machine, limit)) {
            machine_close(machine);
            return reserve_memory(machine, limit / 2);
        }
    }
    return false;
}

void machine_close(Machine *machine)
{
    memory_close(machine);
    heap_close(machine);
    if (machine->mapping)
        platform_release(machine->mapping, machine->mapping_size);
    machine->mapping = NULL;
}

void machine_interrupt(Machine *machine)
{
    machine->is_interrupted = true;
    machine->reserve = SIZE_MAX / 2;
}

static size_t reserved_bytes(const Machine *machine)
{
    return machine->spare + machine->static_cells * sizeof(Cell) + heap_bytes(&machine->heap) +
           machine->claimed_bytes;
}

size_t machine_free_bytes(const Machine *machine, const Cell *top)
{
    size_t gap = (uintptr_t)__builtin_frame_address(0) - (uintptr_t)top;

    return gap > reserved_bytes(machine) ? gap - reserved_bytes(machine) : 0;
}

void machine_update_reserve(Machine *machine)
{
    machine->reserve = reserved_bytes(machine);
    if (machine->is_interrupted)
        machine_interrupt(machine);
}

Allowance machine_allowance(const Machine *machine)
{
    return (Allowance){machine->steps_left, machine->thunks_left, machine->channels.bytes_left,
                       machine->seconds_used};
}

void machine_set_allowance(Machine *machine, Allowance allowance)
{
    machine->steps_left = allowance.steps;
    machine->thunks_left = allowance.thunks;
    machine->channels.bytes_left = allowance.output;
    machine->seconds_used = allowance.seconds_used;
    machine->is_out_of_time = false;
    machine->is_interrupted = false;
    machine_update_reserve(machine);
}

void machine_reset_limits(Machine *machine)
{
    const Limits *limits = &machine->limits;
    uint64_t thunks;

    if (__builtin_mul_overflow(limits->steps, THUNKS_PER_STEP, &thunks) ||
        __builtin_add_overflow(thunks, FREE_THUNKS, &thunks))
        thunks = UINT64_MAX;
    machine_set_allowance(
        machine, (Allowance){limits->steps, thunks, limits->output ? limits->output : UINT64_MAX, 0});
}

bool machine_is_active(const Machine *machine, const Procedure *procedure)
{
    const CallFrame *call = machine->registers.call;

    while (call && call->procedure != procedure)
        call = call->caller;
    return call != NULL;
}

void machine_restore(Machine *machine, const Registers *saved)
{
    if (machine->one_display)
        one_display_undo(machine, saved->display_changes);
    shallow_undo(machine, saved->name_changes, NULL, NULL);
    holds_release(machine, saved->holds);
    machine->registers = *saved;
}

void machine_forget_declarations(Machine *machine, const Declarations *earlier)
{
    if (machine->store->forget)
        machine->store->forget(machine);
    machine->declared.owns.count = earlier->owns.count;
    machine->declared.procedures.count = earlier->procedures.count;
    machine->declared.codes.count = earlier->codes.count;
    machine->declared.classes.count = earlier->classes.count;
    machine->declared.constants = earlier->constants;
}

typedef struct {
    Machine *machine;
    void (*work)(void *);
    void *context;
    Outcome outcome;
    double last_tick;
} HostedWork;

static void run_hosted(void *context)
{
    HostedWork *hosted = context;
    Machine *machine = hosted->machine;
    Registers registers = machine->registers;

    machine->spare = (size_t)((char *)__builtin_frame_address(0) - (char *)machine->base) - machine->limit;
    machine_update_reserve(machine);
    hosted->outcome = failure_catch(machine->memory, hosted->work, hosted->context);
    machine_restore(machine, &registers);
}

static bool has_passed_time_limit(HostedWork *hosted)
{
    Machine *machine = hosted->machine;
    double now = platform_seconds(), passed = now - hosted->last_tick;

    hosted->last_tick = now;
    if (machine->is_paused || machine->limits.seconds <= 0)
        return false;
    machine->seconds_used = machine->seconds_used + passed;
    return machine->seconds_used >= machine->limits.seconds;
}

static void watch_over(void *context)
{
    HostedWork *hosted = context;
    Machine *machine = hosted->machine;
    const Channels *channels = &machine->channels;
    bool is_late = has_passed_time_limit(hosted);

    if (is_late) {
        machine->is_out_of_time = true;
        machine_interrupt(machine);
    }
    /* A Ctrl-C ends a read that waits. But if it comes just before the wait starts, the read misses it. */
    if ((is_late || (machine->is_interrupted && channels->is_in_host_read)) && channels->host.wake)
        channels->host.wake();
}

Outcome machine_host(Machine *machine, void (*work)(void *), void *context)
{
    HostedWork hosted = {machine, work, context, OUTCOME_NO_MEMORY, platform_seconds()};
    bool needs_watching = machine->limits.seconds > 0 || machine->channels.host.wake;
    PlatformJob job = {run_hosted, needs_watching ? watch_over : NULL, &hosted};

    machine->seconds_used = 0;
    platform_run_on_stack(machine->base, (size_t)((char *)machine->results - (char *)machine->base), job);
    return hosted.outcome;
}

void machine_release(Machine *machine, const Cell *top)
{
    size_t kept = whole_mebibytes((size_t)((const char *)(top + 1) - machine->mapping));

    platform_discard(machine->mapping + kept, machine->mapping_size - kept);
}

int32_t machine_constant(Machine *machine, Cell value)
{
    if (machine->declared.constants == CONSTANT_CELLS)
        return 0;

    Cell *cell = &machine->constants[machine->declared.constants++];
    *cell = value;
    return (int32_t)machine_address(machine, cell);
}

Cell *machine_extend_static(Machine *machine, size_t cells)
{
    if (cells > machine->static_limit - machine->static_cells ||
        (machine->static_cells + cells) * sizeof(Cell) > machine->limit)
        return NULL;
    machine->static_cells += cells;
    machine_update_reserve(machine);
    return memset(machine->base - machine->static_cells, 0, cells * sizeof(Cell));
}

/* The method is SplitMix64. */
uint64_t machine_random(Machine *machine)
{
    uint64_t bits = machine->random_state += 0x9E3779B97F4A7C15U;

    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}
