/* memory.h: the one source of memory, and the one way out of a failure.
 * A Memory remembers its blocks, so nothing leaks when a failure jumps over their owners. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stddef.h>

/* How a piece of work ended. */
typedef enum {
    OUTCOME_DONE,
    OUTCOME_STOPPED, /* the program called stop */
    OUTCOME_FAULT,
    OUTCOME_REJECTED,
    OUTCOME_INCOMPLETE, /* an entry that more text could finish */
    OUTCOME_LIMIT,
    OUTCOME_NO_MEMORY,   /* the system refused; no message has been made yet */
    OUTCOME_OVER_BUDGET, /* Memory.budget was passed; no message has been made yet */
    OUTCOME_INTERRUPTED,
} Outcome;

/* Like malloc, with a context. Blocks are given back with free.
 * Arenas ask it for every object separately, so that a test can refuse each in turn. */
typedef void *Allocator(void *context, size_t size);

/* All zero is empty, and uses malloc. */
typedef struct Memory {
    Allocator *allocate;
    void *context;
    void (*exhausted)(void); /* optional: it ends the process when the system refuses, in place of a throw */
    struct MemoryBlock *blocks;
    size_t used, budget; /* in bytes; a budget of 0 is no limit */
    /* Optional. Arenas call it for each object, so any work that builds something can be stopped by a throw.
     */
    void (*poll)(void *context);
    void *poll_context;
    struct Trap *trap;
} Memory;

static inline void memory_poll(const Memory *memory)
{
    if (memory->poll)
        memory->poll(memory->poll_context);
}

/* Uninitialised memory. Throws OUTCOME_NO_MEMORY rather than return NULL. */
void *memory_allocate(Memory *memory, size_t size);
void memory_free(Memory *memory, void *bytes);
void memory_free_all(Memory *memory);

/* Calls work(context), and returns OUTCOME_DONE or what it threw. Calls may nest. */
Outcome failure_catch(Memory *memory, void (*work)(void *), void *context);
_Noreturn void failure_throw(Memory *memory, Outcome outcome);

/* The exit status that the manual gives for an outcome. */
int outcome_status(Outcome outcome);

#endif
