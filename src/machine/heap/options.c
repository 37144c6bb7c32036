#include "machine/heap/options.h"

#include <string.h>

#include "base/language.h"
#include "base/number.h"

const char *fit_name(Fit fit)
{
    static const char *const names[] = {[FIT_FIRST] = "first",
                                        [FIT_NEXT] = "next",
                                        [FIT_BEST] = "best",
                                        [FIT_WORST] = "worst",
                                        [FIT_FIXED] = "fixed"};

    return names[fit];
}

const char *collector_name(Collector collector)
{
    static const char *const names[] = {[COLLECT_MARK_SWEEP] = "mark-sweep",
                                        [COLLECT_NONE] = "none",
                                        [COLLECT_COUNT] = "count",
                                        [COLLECT_COMPACT] = "compact",
                                        [COLLECT_COPY] = "copy"};

    return names[collector];
}

/* Reads a number from 1 to HEAP_LIMIT, and returns the text after it. Returns NULL if there is none. */
static const char *read_cells(const char *text, uint32_t *cells)
{
    uint64_t number;

    text = count_read(text, &number);
    *cells = (uint32_t)number;
    return number >= 1 && number <= HEAP_LIMIT ? text : NULL;
}

static bool read_only_cells(const char *text, uint32_t *cells)
{
    const char *rest = read_cells(text, cells);

    return rest && !*rest;
}

bool heap_read_chunks(HeapOptions *options, Arena *arena, const char *text)
{
    uint32_t total = 0, size;

    memset(&options->chunks, 0, sizeof options->chunks);
    while ((text = read_cells(text + strspn(text, " "), &size)) && (total += size) <= HEAP_LIMIT) {
        PUSH(arena, options->chunks, size);
        if (*text != ',')
            return !*text;
        text++;
    }
    return false;
}

bool heap_read_fit(HeapOptions *options, const char *text)
{
    static const char fixed[] = "fixed:";

    for (options->fit = FIT_FIRST; options->fit < FIT_FIXED; options->fit++) {
        if (strcmp(text, fit_name(options->fit)) == 0)
            return true;
    }
    return strncmp(text, fixed, strlen(fixed)) == 0 &&
           read_only_cells(text + strlen(fixed), &options->fixed_size);
}

bool heap_read_min_chunk(HeapOptions *options, const char *text)
{
    return read_only_cells(text, &options->min_chunk);
}

bool heap_read_collector(HeapOptions *options, const char *text)
{
    for (Collector collector = 0; collector <= COLLECT_COPY; collector++) {
        if (strcmp(text, collector_name(collector)) == 0) {
            options->collector = collector;
            return true;
        }
    }
    return false;
}

bool heap_read_names(HeapOptions *options, Arena *arena, const char *text)
{
    memset(&options->names, 0, sizeof options->names);
    do {
        Text name = {.arena = arena};

        text += strspn(text, " ");
        text_add_printable(&name, (String){text, strcspn(text, ",")});
        if (!name.length || options->names.count == MOST_OBJECT_NAMES)
            return false;
        for (size_t i = 0; i < options->names.count; i++) {
            if (strcmp(options->names.items[i], text_chars(&name)) == 0)
                return false;
        }
        PUSH(arena, options->names, text_chars(&name));
        text += strcspn(text, ",");
    } while (*text++);
    return true;
}

const char *heap_options_conflict(const HeapOptions *options)
{
    if (!collector_moves(options->collector))
        return NULL;
    if (options->chunks.count > 1)
        return _("a collector that moves objects needs a heap in one piece, so give --heap one size");
    if (options->fit == FIT_FIXED)
        return _("a collector that moves objects cannot be used with blocks of a fixed size");
    return NULL;
}
