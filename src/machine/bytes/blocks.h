/* blocks.h: the heap of a memory of bytes. It uses the fits and the free list of machine/heap, with a word
 * for each cell. A block has no header; the table keeps its size and the serial of its object. */
#ifndef MACHINE_BYTES_BLOCKS_H
#define MACHINE_BYTES_BLOCKS_H

#include "machine/bytes/objects.h"

/* The sizes in the options count bytes. They are rounded up to whole words. */
void blocks_open(User user, const HeapOptions *options);

static inline Address block_address(const ByteMemory *memory, HeapAddress block)
{
    return (Address)memory->image->heap_start + block * (Address)memory->model->word;
}

static inline Object *block_object(const ByteMemory *memory, HeapAddress block)
{
    return object_row(memory, memory->heap.locks[block]);
}

/* The object of the block that holds an address of the heap; NULL in a free chunk. */
Object *block_around(const ByteMemory *memory, Address address);

COLD _Noreturn void fault_out_of_memory(User user);
/* A call has found no room. This makes it a fault of the heap, if that has taken most of the memory. */
COLD void blame_full_heap(User user);

#endif
