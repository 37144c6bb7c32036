#include "view/stack/stack_text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "view/stack/caption.h"
#include "view/stack/graph.h"
#include "view/stack/heap_rows.h"

enum {
    MARK_WIDTH = 4,
    PANEL_GAP = 2,
    ANSWER_WIDTH = 10, /* a worksheet leaves at least this room for a value */
};

typedef struct {
    Text *out;
    const Snapshot *snapshot;
    size_t mark_width, address_width, label_width, value_width;
} TextTable;

static const char *word(const TextTable *table, const char *english)
{
    return translated(table->snapshot->style.language, english);
}

/* The borders and arrows are ASCII, because terminals disagree on the width of other drawing characters. */
static const char *arrow(PointerKind pointer)
{
    if (pointer == POINTER_CONTROL)
        return "==> ";
    if (pointer == POINTER_DISPLAY)
        return "..> ";
    return pointer == POINTER_NONE ? "" : "--> ";
}

static const char *label_text(const Row *row)
{
    return row_is_fold(row) ? "..." : row->label;
}

static const char *value_column(const TextTable *table, const Row *row)
{
    Arena *arena = table->out->arena;

    if (row_is_fold(row))
        return arena_format(arena, "%zu %s", row->count,
                            word(table, table->snapshot->has_bytes ? N_("bytes") : N_("cells")));
    if (row->is_dangling && row->pointer != POINTER_NONE)
        return arena_format(arena, "-x> %s", row->value);
    return row->pointer == POINTER_NONE ? row->value
                                        : arena_format(arena, "%s%s", arrow(row->pointer), row->value);
}

static void widen(size_t *width, const char *text)
{
    size_t needed = string_width(string_of(text));

    if (needed > *width)
        *width = needed;
}

static void measure(TextTable *table, const Rows *rows)
{
    for (size_t i = 0; i < rows->count; i++) {
        widen(&table->label_width, label_text(&rows->items[i]));
        widen(&table->value_width, value_column(table, &rows->items[i]));
    }
    if (rows->count) {
        widen(&table->address_width, caption_address(table->out->arena, rows->items[0].address));
        widen(&table->address_width, caption_address(table->out->arena, LAST(*rows).address));
    }
}

/* A rule is a line across the table. Its heading stands beside it. */
static void add_rule(const TextTable *table, const char *address, char stroke, const char *heading)
{
    const size_t widths[] = {table->label_width, table->value_width};

    text_format(table->out, "%*s ", (int)(table->mark_width + table->address_width), address);
    for (size_t column = 0; column < COUNT_OF(widths); column++) {
        text_add(table->out, "+");
        for (size_t i = 0; i < widths[column] + 2; i++)
            text_add_bytes(table->out, &stroke, 1);
    }
    text_format(table->out, "+%s%s\n", *heading ? " " : "", heading);
}

static void add_row(const TextTable *table, const Row *row, const char *mark)
{
    const SnapshotStyle *style = &table->snapshot->style;
    Text *out = table->out;
    /* A short figure has no rules between blocks, so a TOP says which block it belongs to. */
    const char *remarks =
        style->show && row->role == ROLE_TOP ? row->block_title : row_remarks(out->arena, row);

    text_add_padded(out, mark, table->mark_width);
    text_format(out, "%*s | ", (int)table->address_width,
                address_text(out->arena, style, row_position(row->address, row->count)));
    text_add_padded(out, label_text(row), table->label_width);
    text_add(out, " | ");
    text_add_padded(out, value_column(table, row), table->value_width);
    text_format(out, " |%s%s\n", *remarks ? " " : "", remarks);
}

static const char *group_heading(const TextTable *table, const Row *row)
{
    return caption_join(table->out->arena, row->block_title,
                        row->role == ROLE_ELEMENT && !table->snapshot->has_bytes ? word(table, N_("arrays"))
                                                                                 : "");
}

static bool starts_group(const Row *row, const Row *above)
{
    if (!above || is_byte_position(row->address))
        return above ? row->block != above->block : row->block;
    return row->block != above->block || (row->role == ROLE_ELEMENT) != (above->role == ROLE_ELEMENT) ||
           (row->role == ROLE_UNUSED) != (above->role == ROLE_UNUSED);
}

/* The index of the item that comes at this position on the page. */
static size_t page_order(const TextTable *table, size_t position, size_t count)
{
    return table->snapshot->style.grows_up ? count - 1 - position : position;
}

static void add_rows(const TextTable *table, const char *address, const char *heading, const Rows *rows)
{
    const Row *above = NULL;

    add_rule(table, address, '=', heading);
    for (size_t i = 0; i < rows->count; i++) {
        const Row *row = &rows->items[page_order(table, i, rows->count)];

        if (!table->snapshot->style.show && starts_group(row, above))
            add_rule(table, "", '-', group_heading(table, row));
        add_row(table, row, snapshot_mark(table->out->arena, table->snapshot, row));
        above = row;
    }
}

static void add_gap(const TextTable *table, size_t omitted, const char *what)
{
    if (!omitted)
        return;
    add_rule(table, "", '=', "");
    text_add_blanks(table->out, table->mark_width + table->address_width + 1);
    text_format(table->out, ": %zu %s\n", omitted, word(table, what));
}

static const char *record_heading(const TextTable *table, const Record *record)
{
    const SnapshotStyle *style = &table->snapshot->style;
    Arena *arena = table->out->arena;

    const char *heading = record->title;

    if (!style->show)
        heading = caption_join(arena, arena_format(arena, "%s %s", word(table, N_("record")), record->title),
                               record->line ? caption_line(arena, record->line, style->language) : "");
    return caption_join(arena, heading,
                        !table->snapshot->has_stack && record->is_active ? word(table, N_("active")) : "");
}

static void add_stack(const TextTable *table)
{
    const Snapshot *snapshot = table->snapshot;
    bool grows_up = snapshot->style.grows_up;

    if (snapshot->statics.count && !grows_up)
        add_rows(table, "", word(table, N_("static area")), &snapshot->statics);
    for (size_t i = 0; i < snapshot->records.count; i++) {
        const Record *record = &snapshot->records.items[page_order(table, i, snapshot->records.count)];

        add_gap(table, grows_up ? 0 : record->omitted, N_("records left out"));
        /* A short figure may lack the first cell of a record, so the heading has its address. */
        add_rows(table,
                 snapshot->style.show && !snapshot->has_bytes
                     ? address_text(table->out->arena, &snapshot->style, record->first)
                     : "",
                 record_heading(table, record), &record->rows);
        add_gap(table, grows_up ? record->omitted : 0, N_("records left out"));
    }
    if (snapshot->statics.count && grows_up)
        add_rows(table, "", word(table, N_("static area")), &snapshot->statics);
    add_rule(table, "", '=', "");
}

static void add_results(const TextTable *table)
{
    const Snapshot *snapshot = table->snapshot;

    if (snapshot->results.count) {
        text_add(table->out, "\n");
        add_rows(table, "", word(table, N_("register")), &snapshot->results);
        add_rule(table, "", '=', "");
    }
}

static void add_thunks(const TextTable *table)
{
    const Snapshot *snapshot = table->snapshot;

    if (snapshot->omitted_thunks)
        text_format(table->out, "%zu %s\n", snapshot->omitted_thunks,
                    word(table, N_("older thunks left out")));
    for (size_t i = 0; i < snapshot->thunks.count; i++) {
        const RunningThunk *thunk = &snapshot->thunks.items[i];

        if (style_blanks(&snapshot->style, ROLE_FORMAL)) {
            text_format(table->out, "thunk %s\n", thunk->formal);
            continue;
        }
        text_format(table->out, "thunk %s = %s, %s, %s --> %s\n", thunk->formal, thunk->text,
                    caption_line(table->out->arena, thunk->line, snapshot->style.language),
                    word(table, N_("environment")), caption_address(table->out->arena, thunk->environment));
    }
}

/* A terminal has no room for it beside the stack, so it follows the stack. H0 is always at the top. */
static void add_heap(TextTable table)
{
    const ShownHeap *heap = &table.snapshot->heap;
    const SnapshotStyle *style = &table.snapshot->style;

    for (size_t i = 0; i < heap->pieces.count; i++) {
        measure(&table, &heap->pieces.items[i].rows);
        widen(&table.mark_width, arena_format(table.out->arena, "%s ", heap->pieces.items[i].mark));
    }
    for (size_t i = 0; i < heap->pieces.count; i++) {
        const ShownPiece *shown = &heap->pieces.items[i];

        add_gap(&table, shown->omitted, N_("blocks and chunks left out"));
        add_rule(&table, "", *shown->title || shown->omitted ? '=' : '-', shown->title);
        for (size_t j = 0; j < shown->rows.count; j++)
            add_row(&table, &shown->rows.items[j], j ? "" : shown->mark);
    }
    add_rule(&table, "", '=', "");
    text_format(table.out, "%s:", word(&table, N_("free list")));
    if (!(style->blank & (GROUP_HEAP | GROUP_ADDRESSES)))
        text_format(table.out, " %s",
                    heap_free_list_text(table.out->arena, heap->free_list, heap->omitted_chunks,
                                        table.snapshot->has_bytes, style->language));
    text_add(table.out, "\n");
}

static void add_lower_areas(const TextTable *table)
{
    const ShownHeap *heap = &table->snapshot->heap;
    bool grows_up = table->snapshot->style.grows_up;

    for (size_t i = 0; i < heap->pieces.count; i++) {
        const ShownPiece *shown = &heap->pieces.items[page_order(table, i, heap->pieces.count)];
        bool starts_heap = !shown->area && (!i || shown[grows_up ? 1 : -1].area);

        add_gap(table, grows_up ? 0 : shown->omitted, N_("blocks and chunks left out"));
        add_rule(table, "", shown->area || starts_heap ? '=' : '-',
                 starts_heap   ? word(table, "heap")
                 : shown->area ? shown->title
                               : "");
        for (size_t j = 0; j < shown->rows.count; j++)
            add_row(table, &shown->rows.items[page_order(table, j, shown->rows.count)], j ? "" : shown->mark);
        add_gap(table, grows_up ? shown->omitted : 0, N_("blocks and chunks left out"));
    }
    add_rule(table, "", '=', "");
}

/* A memory of bytes is one column, as in the books. */
static void add_byte_memory(TextTable table)
{
    const Snapshot *snapshot = table.snapshot;
    bool has_stack = style_shows_stack(&snapshot->style, snapshot->heap.size),
         has_both = has_stack && snapshot->heap.pieces.count;
    bool is_stack_first = !snapshot->style.grows_up;

    measure(&table, &snapshot->results);
    widen(&table.mark_width, "fp, sp ");
    for (size_t i = 0; i < snapshot->records.count; i++)
        measure(&table, &snapshot->records.items[i].rows);
    for (size_t i = 0; i < snapshot->heap.pieces.count; i++) {
        measure(&table, &snapshot->heap.pieces.items[i].rows);
        widen(&table.mark_width, snapshot->heap.pieces.items[i].mark);
    }
    if (has_stack && is_stack_first)
        add_stack(&table);
    if (snapshot->heap.pieces.count && !is_stack_first)
        add_lower_areas(&table);
    if (has_both)
        text_format(table.out, "%*s: %s\n", (int)(table.mark_width + table.address_width + 1), "",
                    word(&table, N_("free space")));
    if (snapshot->heap.pieces.count && is_stack_first)
        add_lower_areas(&table);
    if (has_stack && !is_stack_first)
        add_stack(&table);
    add_results(&table);
    add_thunks(&table);
}

/* It is narrow, so that it fits a terminal together with the stack. */
static String display_panel(const TextTable *table)
{
    const Rows *display = &table->snapshot->display;
    Text out = {.arena = table->out->arena};
    size_t width = strlen("..> 00");
    int digits = snprintf(NULL, 0, "%zu", display->count - 1 + table->snapshot->first_level);

    if (!display->count)
        return text_string(&out);
    for (size_t i = 0; i < display->count; i++)
        widen(&width, value_column(table, &display->items[i]));

    const char *rule =
        arena_format(out.arena, "%*s +%.*s+", digits, "", (int)width + 2, "============================");
    text_format(&out, "%*s  display\n%s\n", digits, "", rule);
    for (size_t i = 0; i < display->count; i++) {
        const Row *entry = &display->items[page_order(table, i, display->count)];

        text_format(&out, "%*" PRId64 " | ", digits, entry->address + (int64_t)table->snapshot->first_level);
        text_add_padded(&out, value_column(table, entry), width);
        text_add(&out, " |\n");
    }
    text_format(&out, "%s\n", rule);
    return text_string(&out);
}

/* Takes the first line off the text. */
static String next_line(String *text)
{
    const char *end = text->length ? memchr(text->bytes, '\n', text->length) : NULL;
    String line = {end ? text->bytes : "", end ? (size_t)(end - text->bytes) : 0};

    if (end)
        *text = (String){end + 1, text->length - line.length - 1};
    return line;
}

void text_side_by_side(Text *out, String left, String right)
{
    size_t width = 0;

    for (String rest = left; rest.length;) {
        size_t needed = string_width(next_line(&rest)) + PANEL_GAP;

        width = needed > width ? needed : width;
    }
    while (left.length || right.length) {
        String start = next_line(&left), end = next_line(&right);

        text_add_bytes(out, start.bytes, start.length);
        text_add_blanks(out, end.length ? width - string_width(start) : 0);
        text_add_bytes(out, end.bytes, end.length);
        text_add(out, "\n");
    }
}

static void add_stack_and_display(TextTable table)
{
    const Snapshot *snapshot = table.snapshot;
    Text *out = table.out, stack = {.arena = out->arena};

    table.out = &stack;
    measure(&table, &snapshot->statics);
    measure(&table, &snapshot->results);
    widen(&table.mark_width, arena_format(out->arena, "%s ", snapshot->sp_name));
    widen(&table.mark_width, arena_format(out->arena, "%s ", snapshot->top_name));
    for (size_t i = 0; i < snapshot->records.count; i++)
        measure(&table, &snapshot->records.items[i].rows);
    widen(&table.address_width, caption_address(out->arena, LAST(snapshot->records).sp));
    add_stack(&table);
    add_results(&table);
    text_side_by_side(out, display_panel(&table), text_string(&stack));
}

void stack_text(Text *out, const Snapshot *snapshot)
{
    TextTable table = {out, snapshot, MARK_WIDTH, .value_width = snapshot->style.blank ? ANSWER_WIDTH : 0};

    if (snapshot_is_graph(snapshot)) {
        graph_text(out, picture_rows(out->arena, snapshot));
        return;
    }
    if (snapshot->has_bytes) {
        add_byte_memory(table);
        return;
    }
    if (style_shows_stack(&snapshot->style, snapshot->heap.pieces.count)) {
        add_stack_and_display(table);
        add_thunks(&table);
        text_add(out, snapshot->heap.pieces.count ? "\n" : "");
    }
    if (snapshot->heap.pieces.count)
        add_heap(table);
}
