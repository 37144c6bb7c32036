#include "machine/machine.h"

#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>

#include "check/check.h"

enum { MEBIBYTE = 1 << 20, CONSTANT_CELLS = 1 << 20, THUNKS_PER_STEP = 10, FREE_THUNKS = 10000000 };

/* The headroom is for the recursion that NESTING_LIMIT bounds, which never looks at the stack.
 * AddressSanitizer has larger frames, and cannot clean up after a jump over more than 64 MiB. */
#ifdef ADDRESS_SANITIZED
static const size_t headroom = 48 * (size_t)MEBIBYTE, largest_limit = 48 * (size_t)MEBIBYTE;
#else
static const size_t headroom = 16 * (size_t)MEBIBYTE, largest_limit = (size_t)1 << 44;
#endif

static size_t whole_mebibytes(size_t bytes)
{
    return (bytes + MEBIBYTE - 1) / MEBIBYTE * MEBIBYTE;
}

static bool map(Machine *machine, size_t limit)
{
    size_t stack_bytes = whole_mebibytes(limit) + headroom;
    size_t mark_bytes = whole_mebibytes(stack_bytes / sizeof(Cell) / 8);
    size_t static_bytes =
        whole_mebibytes(limit < OFFSET_LIMIT * sizeof(Cell) ? limit : OFFSET_LIMIT * sizeof(Cell));
    size_t size = mark_bytes + CONSTANT_CELLS * sizeof(Cell) + static_bytes + stack_bytes;
    void *mapping =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

    if (mapping == MAP_FAILED)
        return false;
    machine->mapping = mapping;
    machine->mapping_size = size;
    machine->limit = limit;
    machine->marks = mapping;
    machine->constants = (Cell *)mapping + mark_bytes / sizeof(Cell);
    machine->static_limit = static_bytes / sizeof(Cell);
    machine->base = machine->constants + CONSTANT_CELLS + machine->static_limit;
#ifdef MADV_HUGEPAGE
    /* A deep recursion is mostly page faults. The ends, which every run touches, stay small. */
    madvise((char *)machine->base + MEBIBYTE, stack_bytes - 2 * (size_t)MEBIBYTE, MADV_HUGEPAGE);
#endif
    return true;
}

bool machine_open(Machine *machine, Memory *memory, size_t limit)
{
    machine->memory = memory;
    machine->detour = &machine->no_detour;
    limit = limit < largest_limit ? limit : largest_limit;
    if (map(machine, limit))
        return true;
    /* Under "ulimit -v", take half of what is to be had, and leave the rest to the heap. */
    machine->is_cramped = true;
    for (limit /= 2; limit >= MEBIBYTE; limit /= 2) {
        if (map(machine, limit)) {
            machine_close(machine);
            return map(machine, limit / 2);
        }
    }
    return false;
}

void machine_close(Machine *machine)
{
    if (machine->mapping)
        munmap(machine->mapping, machine->mapping_size);
    machine->mapping = NULL;
}

void machine_interrupt(Machine *machine)
{
    machine->is_interrupted = true;
    machine->reserve = SIZE_MAX / 2;
}

static void set_reserve(Machine *machine)
{
    machine->reserve = machine->spare + machine->static_cells * sizeof(Cell);
    if (machine->is_interrupted)
        machine_interrupt(machine);
}

void machine_rearm(Machine *machine)
{
    machine->is_interrupted = false;
    set_reserve(machine);
    machine->steps_left = machine->max_steps;
    if (__builtin_mul_overflow(machine->max_steps, THUNKS_PER_STEP, &machine->thunks_left) ||
        __builtin_add_overflow(machine->thunks_left, FREE_THUNKS, &machine->thunks_left))
        machine->thunks_left = UINT64_MAX;
}

typedef struct {
    Machine *machine;
    void (*work)(void *);
    void *context;
    sigset_t signals;
    Outcome outcome;
} Job;

static void *run_job(void *context)
{
    Job *job = context;
    Machine *machine = job->machine;
    /* ALGOL's numbers have a decimal point, whatever the locale of a program that embeds us. */
    locale_t numbers = newlocale(LC_ALL_MASK, "C", (locale_t)0);

    if (!numbers)
        return NULL;
    uselocale(numbers);
    pthread_sigmask(SIG_SETMASK, &job->signals, NULL);
    machine->spare = (size_t)((char *)__builtin_frame_address(0) - (char *)machine->base) - machine->limit;
    machine->detour = &machine->no_detour;
    machine->landings = NULL;
    machine->pinned = NULL;
    set_reserve(machine);
    job->outcome = failure_catch(machine->memory, job->work, job->context);
    uselocale(LC_GLOBAL_LOCALE);
    freelocale(numbers);
    return NULL;
}

Outcome machine_host(Machine *machine, void (*work)(void *), void *context)
{
    Job job = {.machine = machine, .work = work, .context = context, .outcome = OUTCOME_NO_MEMORY};
    pthread_attr_t attributes;
    pthread_t thread;
    sigset_t all;

    if (pthread_attr_init(&attributes) != 0)
        return OUTCOME_NO_MEMORY;
    pthread_attr_setstack(&attributes, machine->base,
                          (size_t)(machine->mapping + machine->mapping_size - (char *)machine->base));
    /* Signals must reach the thread that may be waiting for input, not this one. */
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &job.signals);
    if (pthread_create(&thread, &attributes, run_job, &job) == 0)
        pthread_join(thread, NULL);
    pthread_sigmask(SIG_SETMASK, &job.signals, NULL);
    pthread_attr_destroy(&attributes);
    return job.outcome;
}

void machine_release(Machine *machine, const Cell *top)
{
    size_t kept = whole_mebibytes((size_t)((const char *)(top + 1) - machine->mapping));

    madvise(machine->mapping + kept, machine->mapping_size - kept, MADV_DONTNEED);
}

int32_t machine_constant(Machine *machine, Cell value)
{
    if (machine->constant_count == CONSTANT_CELLS)
        return 0;

    Cell *cell = &machine->constants[machine->constant_count++];
    *cell = value;
    return (int32_t)machine_address(machine, cell);
}

Cell *machine_extend_static(Machine *machine, size_t cells)
{
    if (cells > machine->static_limit - machine->static_cells ||
        (machine->static_cells + cells) * sizeof(Cell) > machine->limit)
        return NULL;
    machine->static_cells += cells;
    set_reserve(machine);
    return memset(machine->base - machine->static_cells, 0, cells * sizeof(Cell));
}
