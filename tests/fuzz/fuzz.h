/* fuzz.h: what the libFuzzer targets share. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include <stdlib.h>

#include "machine/heap/options.h"
#include "program/scheme.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The options of a run are drawn from a hash of its input. So any program is a seed just as it is,
 * its mutants try it under all options, and a finding can be repeated from its file alone. */
static inline uint64_t choices_for(String input)
{
    uint64_t hash = 0xCBF29CE484222325U;

    for (size_t i = 0; i < input.length; i++)
        hash = (hash ^ (uint8_t)input.bytes[i]) * 0x100000001B3U;
    return hash ^ hash >> 32;
}

/* A number below `count`. */
static inline unsigned choose(uint64_t *choices, unsigned count)
{
    unsigned choice = (unsigned)(*choices % count);

    *choices /= count;
    return choice;
}

/* Half of the heaps are so small that they are soon full. */
static inline HeapOptions choose_heap(uint64_t *choices)
{
    static uint32_t size = 60;
    HeapOptions options = {.collector = (Collector)choose(choices, COLLECT_COPY + 1)};

    options.fit = (Fit)choose(choices, FIT_FIXED);
    options.is_stressed = choose(choices, 4) == 0;
    options.chunks.items = &size;
    options.chunks.count = choose(choices, 2);
    return options;
}

static inline void require(bool promise)
{
    if (!promise)
        abort();
}

/* Half of the runs have the default scheme, which the fast tree serves. */
static inline Scheme choose_scheme(uint64_t *choices)
{
    static const char *const records[] = {"blocks", "simple",         "links", "display",
                                          "dragon", "dragon-display", "ustc"};
    Arena arena = {.memory = &(Memory){.exhausted = abort}};
    Scheme scheme = {0};

    if (choose(choices, 2))
        return scheme;
    if (choose(choices, 4) == 0)
        return (Scheme){.storage = STATIC_STORAGE};
    scheme.blocks_are_records = choose(choices, 2);
    require(!scheme_read_record(&arena, records[choose(choices, COUNT_OF(records))], &scheme.record));
    arena_clear(&arena);
    return scheme;
}

/* Whatever a program holds, a message about it is UTF-8 that cannot command a terminal. */
static inline void require_printable(String message)
{
    for (size_t offset = 0; offset < message.length;) {
        int32_t character = string_next(message, &offset);

        require(character >= ' ' || character == '\n');
    }
}

#endif
