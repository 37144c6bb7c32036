#include "base/heap.h"

#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct HeapBlock {
    struct HeapBlock *previous, *next;
} HeapBlock;

typedef struct Trap {
    jmp_buf jump;
    struct Trap *outer;
    volatile Outcome outcome;
} Trap;

void *heap_allocate(Heap *heap, size_t size)
{
    HeapBlock *block = NULL;

    if (size < SIZE_MAX / 2) {
        size += sizeof *block;
        block = heap->allocate ? heap->allocate(heap->context, size) : malloc(size);
    }
    if (!block)
        heap_throw(heap, OUTCOME_NO_MEMORY);
    *block = (HeapBlock){.next = heap->blocks};
    if (heap->blocks)
        heap->blocks->previous = block;
    heap->blocks = block;
    return block + 1;
}

void heap_free(Heap *heap, void *memory)
{
    HeapBlock *block = (HeapBlock *)memory - 1;

    if (block->next)
        block->next->previous = block->previous;
    if (block->previous)
        block->previous->next = block->next;
    else
        heap->blocks = block->next;
    free(block);
}

void heap_free_all(Heap *heap)
{
    while (heap->blocks) {
        HeapBlock *block = heap->blocks;

        heap->blocks = block->next;
        free(block);
    }
}

Outcome heap_try(Heap *heap, void (*work)(void *), void *context)
{
    Trap trap = {.outer = heap->trap, .outcome = OUTCOME_DONE};

    heap->trap = &trap;
    if (_setjmp(trap.jump) == 0)
        work(context);
    heap->trap = trap.outer;
    return trap.outcome;
}

void heap_throw(Heap *heap, Outcome outcome)
{
    heap->trap->outcome = outcome;
    _longjmp(heap->trap->jump, 1);
}

int outcome_status(Outcome outcome)
{
    static const int statuses[] = {
        [OUTCOME_DONE] = 0,       [OUTCOME_STOPPED] = 0, [OUTCOME_FAULT] = 1,     [OUTCOME_REJECTED] = 2,
        [OUTCOME_INCOMPLETE] = 2, [OUTCOME_LIMIT] = 3,   [OUTCOME_NO_MEMORY] = 3, [OUTCOME_INTERRUPTED] = 130,
    };

    return statuses[outcome];
}
