/* options.h: how large the heap is, how it gives out its cells, and how it takes them back. */
#ifndef MACHINE_HEAP_OPTIONS_H
#define MACHINE_HEAP_OPTIONS_H

#include "base/text.h"

/* The most cells in a heap. An address has 32 bits. */
enum { HEAP_LIMIT = 1 << 30 };
enum { MOST_OBJECT_NAMES = 64 };

typedef enum { FIT_FIRST, FIT_NEXT, FIT_BEST, FIT_WORST, FIT_FIXED } Fit;
typedef enum { COLLECT_MARK_SWEEP, COLLECT_NONE, COLLECT_COUNT, COLLECT_COMPACT, COLLECT_COPY } Collector;

/* All zero gives the defaults. */
typedef struct {
    /* The sizes of free chunks that lie end to end and never merge. With none, the heap grows as needed. */
    VECTOR(uint32_t) chunks;
    Fit fit;
    uint32_t fixed_size; /* of every block, under FIT_FIXED */
    uint32_t min_chunk;  /* a smaller remainder goes with the block; 0 means 1 */
    bool takes_high_end; /* of the chunk that is split */
    Collector collector;
    VECTOR(const char *) names; /* of the first objects that are made; see names.h */
    bool is_stressed;           /* for tests: each allocation collects, and moves the whole heap in memory */
} HeapOptions;

/* Each reads the value of one option: "64,32", "fixed:4", "2", "copy". It returns false if that is wrong. */
bool heap_read_chunks(HeapOptions *options, Arena *arena, const char *text);
bool heap_read_fit(HeapOptions *options, const char *text);
bool heap_read_min_chunk(HeapOptions *options, const char *text);
bool heap_read_collector(HeapOptions *options, const char *text);
bool heap_read_names(HeapOptions *options, Arena *arena, const char *text);

/* A sentence that says why the options do not go together, or NULL. */
const char *heap_options_conflict(const HeapOptions *options);

/* As the options spell them. The name of FIT_FIXED is "fixed". */
const char *fit_name(Fit fit);
const char *collector_name(Collector collector);

static inline bool collector_moves(Collector collector)
{
    return collector == COLLECT_COMPACT || collector == COLLECT_COPY;
}

/* Whether it finds the live objects by following references from the roots. */
static inline bool collector_traces(Collector collector)
{
    return collector == COLLECT_MARK_SWEEP || collector_moves(collector);
}

#endif
