/* leaks.h: which blocks of the heap a program can still reach. Nothing is ever collected. */
#ifndef MACHINE_BYTES_LEAKS_H
#define MACHINE_BYTES_LEAKS_H

#include "machine/bytes/frame.h"

/* A frame, as far as it lies on the stack now. */
typedef struct {
    const ByteFrame *frame;
    const ProgramPoint *point; /* where its own code stands; NULL while its caller is making it */
    Address low;
} LiveFrame;

/* The oldest comes first. */
typedef VECTOR(LiveFrame) LiveFrames;

/* By the first word of each block: whether some chain of pointers leads to it. Without frames, every byte of
 * the stack counts. `in_hand` is a block that has just been given out, or 0. The bytes that were searched are
 * added to `effort`. */
const bool *reachable_blocks(Arena *arena, const ByteMemory *memory, LiveFrames frames, Address in_hand,
                             size_t *effort);

#endif
