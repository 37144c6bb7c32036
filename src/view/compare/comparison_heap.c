/* The table of the heaps that the runs of a comparison have left. */
#include <inttypes.h>

#include "view/compare/comparison.h"
#include "view/compare/lines.h"
#include "view/stack/heap_rows.h"

enum { LABEL, FREE_LIST, LIVE, LEAKED, COLLECTIONS, COLUMNS };
enum { FREE_LIST_WIDTH = 34, LISTED_CHUNKS = 12 };

/* The choices of the run on the axes that vary. Without a run, their headings. */
static const char *label_of(Arena *arena, const Comparison *comparison, const ComparedRun *run)
{
    Text label = {.arena = arena};

    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        if (variants_vary(&comparison->variants, axis))
            text_format(&label, "%s%s", label.length ? ": " : "",
                        run ? variant_label(run->variant, axis) : axis_heading(axis));
    }
    return text_chars(&label);
}

static void add_free_list(Arena *arena, TextLines *column, const ComparedRun *run)
{
    Chunks chunks = run->heap.free;
    size_t omitted = chunks.count > LISTED_CHUNKS ? chunks.count - LISTED_CHUNKS : 0;

    chunks.count -= omitted;
    lines_wrap(arena, column,
               string_of(heap_free_list_text(arena, chunks, omitted, run->settings.language->has_bytes,
                                             language_in_use())),
               FREE_LIST_WIDTH);
}

static void add_run(Arena *arena, TextLines *columns, const char *label, const ComparedRun *run)
{
    const FinalHeap *heap = &run->heap;
    const uint64_t figures[] = {[LIVE] = heap->live, [LEAKED] = heap->leaked, heap->collections};

    PUSH(arena, columns[LABEL], label);
    for (size_t i = LIVE; i < COLUMNS; i++)
        PUSH(arena, columns[i], heap->exists ? arena_format(arena, "%" PRIu64, figures[i]) : "-");
    if (heap->exists)
        add_free_list(arena, &columns[FREE_LIST], run);
    else
        PUSH(arena, columns[FREE_LIST], _("(no heap)"));
    for (size_t i = 0; i < COLUMNS; i++) {
        while (columns[i].count < columns[FREE_LIST].count)
            PUSH(arena, columns[i], "");
    }
}

void comparison_heap_table(Text *out, const Comparison *comparison)
{
    const char *headings[] = {label_of(out->arena, comparison, NULL), _("free list"), _("live"), _("leaked"),
                              _("collections")};
    TextLines columns[COLUMNS] = {0};

    for (size_t i = 0; i < COLUMNS; i++)
        PUSH(out->arena, columns[i], headings[i]);
    for (const ComparedRun *run = comparison->runs.items;
         run < comparison->runs.items + comparison->runs.count; run++)
        add_run(out->arena, columns, label_of(out->arena, comparison, run), run);
    lines_write_table(out, columns, COLUMNS, LIVE);
}
