#include "view/stack/heap_rows.h"

#include <stdlib.h>

#include "machine/heap/names.h"
#include "view/stack/caption.h"

/* To look at this many cells or pieces of the heap costs as much as to visit one range. */
enum { CELLS_PER_RANGE = 256, PIECES_PER_RANGE = 4 };

typedef VECTOR(int64_t) Addresses;

static const char *mark_of(const RowMaker *maker, const HeapPiece *piece)
{
    const Language *language = maker->style->language;

    switch (piece->sign) {
    case SIGN_MARKED: return translated(language, "marked");
    case SIGN_WILL_MOVE:
    case SIGN_COPIED: return arena_format(maker->arena, "→ H%u", piece->link);
    /* TRANSLATORS: the two pointers of Cheney's collector */
    case SIGN_SCAN: return translated(language, "scan");
    case SIGN_NEXT: return translated(language, "next");
    case SIGN_NONE: break;
    }
    if (piece->kind != PIECE_BLOCK || !maker->stack->machine->heap.counts_references)
        return "";
    /* TRANSLATORS: the reference count of an object */
    return arena_format(maker->arena, translated(language, "count %u"), piece->count);
}

static const char *note_of(const RowMaker *maker, const HeapPiece *piece)
{
    const Language *language = maker->style->language;

    if (piece->sign == SIGN_COPIED)
        return translated(language, "copied");
    if (piece->kind == PIECE_BLOCK)
        return piece->is_reachable ? "" : translated(language, "unreachable");
    /* Every other free list is in order of address. */
    if (piece->kind == PIECE_CHUNK && maker->stack->machine->heap.options.fit == FIT_FIXED)
        return arena_format(maker->arena, translated(language, "number %u in the free list"), piece->count);
    return "";
}

/* The title of the part of the heap that starts at this address, or "". */
static const char *title_at(const RowMaker *maker, HeapAddress address)
{
    const Heap *heap = &maker->stack->machine->heap;
    const Language *language = maker->style->language;
    HeapAddress half = heap_upper_half(heap);
    bool is_current = address == heap->start;

    if (address && address != half)
        return "";

    const char *part = caption_cells(maker->arena, heap->size, language);
    if (half && heap->is_collecting)
        part = translated(language, is_current ? N_("from-space") : N_("to-space"));
    else if (half)
        part = translated(language, is_current ? N_("the half in use") : N_("the other half"));
    return caption_join(maker->arena, translated(language, "heap"), part);
}

/* One row for all the cells of a piece that has no attributes. */
static Row whole_piece_row(const RowMaker *maker, const HeapPiece *piece)
{
    bool is_free = piece->kind == PIECE_CHUNK || maker->stack->machine->heap.is_collecting;
    CellRange range = {
        .role = is_free ? ROLE_FREE : ROLE_UNUSED, .address = piece->address, .is_in_heap = true};
    Row row = caption_row(maker->arena, &range, 0, maker->style->language);

    row.count = piece->size;
    row.is_piece = true;
    row.value = maker->style->blank ? "" : caption_cells(maker->arena, piece->size, maker->style->language);
    if (piece->kind == PIECE_BLOCK) {
        row.role = ROLE_CLASS;
        row.label = block_class.name;
    }
    return row;
}

static ShownPiece show_piece(RowMaker *maker, Arena *scratch, HeapPiece piece, size_t omitted)
{
    const Machine *machine = maker->stack->machine;
    const Class *class =
        piece.kind == PIECE_BLOCK ? object_class(machine, machine->heap.cells + piece.address)->class : NULL;
    ShownPiece shown = {.piece = piece,
                        .title = title_at(maker, piece.address),
                        .class_name = class ? caption_identifier(maker->arena, class->name) : "",
                        .name = class ? heap_object_name(&machine->heap, piece.address) : NULL,
                        .mark = maker->style->blank ? "" : mark_of(maker, &piece),
                        .omitted = omitted};

    if (class && class != &block_class) {
        CellRanges ranges = map_object(scratch, machine, piece.address);

        shown.rows = rows_make(maker, &ranges);
    } else {
        PUSH(maker->arena, shown.rows, whole_piece_row(maker, &piece));
    }
    shown.rows.items[0].note = maker->style->blank ? "" : note_of(maker, &piece);
    if (shown.name && !maker->style->blank)
        shown.rows.items[0].label = shown.name;
    return shown;
}

static void add_targets(Arena *arena, Addresses *targets, const Rows *rows, size_t most)
{
    for (size_t i = 0; i < rows->count && targets->count < most; i++) {
        if (rows->items[i].pointer != POINTER_NONE && rows->items[i].points_to >= HEAP_ORIGIN)
            PUSH(arena, *targets, rows->items[i].points_to);
    }
}

static int compare_addresses(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

/* What the rows of the stack point to in the heap, in order. If that is too much, the newest records win. */
static Addresses targets_of_stack(Arena *arena, const Snapshot *snapshot)
{
    Addresses targets = {0};

    for (size_t i = snapshot->records.count; i-- > 0;)
        add_targets(arena, &targets, &snapshot->records.items[i].rows, snapshot->style.pieces / 3);
    add_targets(arena, &targets, &snapshot->statics, snapshot->style.pieces / 3);
    if (targets.count)
        qsort(targets.items, targets.count, sizeof *targets.items, compare_addresses);
    return targets;
}

/* If there are too many pieces, a third of the limit goes to each end, and a third to the stack's targets. */
static void add_pieces(RowMaker *maker, Arena *scratch, Snapshot *snapshot, size_t total)
{
    const HeapSurvey *survey = &maker->stack->heap;
    const SnapshotStyle *style = &snapshot->style;
    size_t at_each_end = total > style->pieces ? style->pieces / 3 : total;
    size_t index = 0, omitted = 0, next_target = 0;
    HeapAddress half = heap_upper_half(&survey->machine->heap);
    Addresses targets = targets_of_stack(scratch, snapshot);

    FOR_EACH_PIECE(survey, piece)
    {
        int64_t address = HEAP_ORIGIN + piece.address;
        bool is_wanted = !piece.address || piece.address == half || piece.address + piece.size == half ||
                         index + 1 == total || style_keeps(style, address, piece.size);

        is_wanted |= (index < at_each_end || total - index <= at_each_end) && maker->made < SNAPSHOT_ROWS;
        for (; next_target < targets.count && targets.items[next_target] < address + piece.size;
             next_target++)
            is_wanted = true;
        if (is_wanted)
            PUSH(maker->arena, snapshot->heap.pieces, show_piece(maker, scratch, piece, omitted));
        omitted = is_wanted ? 0 : omitted + 1;
        index++;
    }
}

void heap_rows_add(const RowMaker *maker, Arena *scratch, Snapshot *snapshot)
{
    const HeapSurvey *survey = &maker->stack->heap;
    const Heap *heap = &survey->machine->heap;
    SnapshotStyle style = snapshot->style;
    RowMaker heap_maker = {maker->arena, &style, maker->stack, 0};
    size_t total = 0;

    /* For --show and --blank the heap is one part, whatever its cells hold. */
    style.show = 0;
    style.blank = style.blank & GROUP_HEAP ? ~0U : 0;
    snapshot->heap = (ShownHeap){.size = heap->size, .counts_references = heap->counts_references};
    for (size_t i = 0; i < survey->free_list.count && i < style.pieces; i++)
        PUSH(maker->arena, snapshot->heap.free_list, survey->free_list.items[i]);
    snapshot->heap.omitted_chunks = survey->free_list.count - snapshot->heap.free_list.count;
    FOR_EACH_PIECE(survey, piece)
    total++;
    add_pieces(&heap_maker, scratch, snapshot, total);
    snapshot->ranges +=
        heap_maker.made + (total + survey->roots.list.count) / PIECES_PER_RANGE +
        (heap->size + survey->free_list.count + survey->roots.cells_searched) / CELLS_PER_RANGE;
}

const char *heap_free_list_text(Arena *arena, Chunks chunks, size_t omitted, bool has_bytes,
                                const Language *language)
{
    Text text = {.arena = arena};

    for (size_t i = 0; i < chunks.count; i++) {
        text_add(&text, i ? ", " : "");
        /* TRANSLATORS: the size and the address of a free chunk */
        text_format(&text, translated(language, has_bytes ? N_("%u at 0x%x") : N_("%u at H%u")),
                    chunks.items[i].size, chunks.items[i].address);
    }
    if (omitted)
        text_format(&text, translated(language, ", and %zu more"), omitted);
    return chunks.count ? text_chars(&text) : translated(language, "(empty)");
}
