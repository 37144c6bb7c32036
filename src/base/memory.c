#include "base/memory.h"

#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>

#include "base/attributes.h"

typedef struct MemoryBlock {
    struct MemoryBlock *previous, *next;
    uint64_t size;
} MemoryBlock;

typedef struct Trap {
    jmp_buf jump;
    struct Trap *outer;
    volatile Outcome outcome;
} Trap;

void *memory_allocate(Memory *memory, size_t size)
{
    MemoryBlock *block = NULL;

    if (memory->budget && (memory->used > memory->budget || size > memory->budget - memory->used))
        failure_throw(memory, OUTCOME_OVER_BUDGET);
    if (size < SIZE_MAX / 2) {
        size += sizeof *block;
        block = memory->allocate ? memory->allocate(memory->context, size) : malloc(size);
    }
    if (!block && memory->exhausted)
        memory->exhausted();
    if (!block)
        failure_throw(memory, OUTCOME_NO_MEMORY);
    *block = (MemoryBlock){.next = memory->blocks, .size = size};
    memory->used += size;
    if (memory->blocks)
        memory->blocks->previous = block;
    memory->blocks = block;
    return block + 1;
}

void memory_free(Memory *memory, void *bytes)
{
    MemoryBlock *block = (MemoryBlock *)bytes - 1;

    memory->used -= (size_t)block->size;
    if (block->next)
        block->next->previous = block->previous;
    if (block->previous)
        block->previous->next = block->next;
    else
        memory->blocks = block->next;
    free(block);
}

void memory_free_all(Memory *memory)
{
    while (memory->blocks) {
        MemoryBlock *block = memory->blocks;

        memory->blocks = block->next;
        free(block);
    }
}

/* In WebAssembly, a long jump is an exception. WebKit does not catch one that comes from the last call of a
 * `try` (WebKit bug 299629). So the work is called through this function, and its result is stored. */
NEVER_INLINE static Outcome run_work(void (*work)(void *), void *context)
{
    volatile Outcome outcome = OUTCOME_DONE;

    work(context);
    return outcome;
}

Outcome failure_catch(Memory *memory, void (*work)(void *), void *context)
{
    Trap trap = {.outer = memory->trap, .outcome = OUTCOME_DONE};

    memory->trap = &trap;
    if (_setjmp(trap.jump) == 0)
        trap.outcome = run_work(work, context);
    memory->trap = trap.outer;
    return trap.outcome;
}

void failure_throw(Memory *memory, Outcome outcome)
{
    memory->trap->outcome = outcome;
    _longjmp(memory->trap->jump, 1);
}

int outcome_status(Outcome outcome)
{
    static const int statuses[] = {
        [OUTCOME_DONE] = 0,      [OUTCOME_STOPPED] = 0,     [OUTCOME_FAULT] = 1,
        [OUTCOME_REJECTED] = 2,  [OUTCOME_INCOMPLETE] = 2,  [OUTCOME_LIMIT] = 3,
        [OUTCOME_NO_MEMORY] = 3, [OUTCOME_OVER_BUDGET] = 3, [OUTCOME_INTERRUPTED] = 130,
    };

    return statuses[outcome];
}
