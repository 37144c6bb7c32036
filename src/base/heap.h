/* heap.h: the one source of memory, and the one way out of a failure.
 * A heap remembers its blocks, so nothing leaks when a failure jumps over their owners. */
#ifndef BASE_HEAP_H
#define BASE_HEAP_H

#include <stddef.h>

/* How a piece of work ended. */
typedef enum {
    OUTCOME_DONE,
    OUTCOME_STOPPED, /* the program called stop */
    OUTCOME_FAULT,
    OUTCOME_REJECTED,
    OUTCOME_INCOMPLETE, /* an entry that more text could finish */
    OUTCOME_LIMIT,
    OUTCOME_NO_MEMORY, /* the system refused; no message has been made yet */
    OUTCOME_INTERRUPTED,
} Outcome;

/* Like malloc, with a context. Blocks are given back with free.
 * Arenas ask it for every object separately, so that a test can refuse each in turn. */
typedef void *Allocator(void *context, size_t size);

/* All zero is an empty heap that uses malloc. */
typedef struct Heap {
    Allocator *allocate;
    void *context;
    struct HeapBlock *blocks;
    struct Trap *trap;
} Heap;

/* Uninitialised memory. Throws OUTCOME_NO_MEMORY rather than return NULL. */
void *heap_allocate(Heap *heap, size_t size);
void heap_free(Heap *heap, void *memory);
void heap_free_all(Heap *heap);

/* Calls work(context), and returns OUTCOME_DONE or what it threw. Calls may nest. */
Outcome heap_try(Heap *heap, void (*work)(void *), void *context);
_Noreturn void heap_throw(Heap *heap, Outcome outcome);

/* The exit status that the manual gives for an outcome. */
int outcome_status(Outcome outcome);

#endif
