#include "view/stack/rows.h"

#include <assert.h>

#include "machine/array.h"
#include "machine/data_text.h"
#include "machine/heap/names.h"
#include "view/stack/caption.h"
#include "view/stack/contents.h"

/* A record may have this many ranges for each cell that the style allows in one range. */
enum { RANGES_PER_CELL = 8 };

void row_blank(Row *row, const SnapshotStyle *style)
{
    if (!style_blanks(style, row->role))
        return;
    row->value = row->note = row->detail = row->target = "";
    row->pointer = POINTER_NONE;
    row->is_dangling = false;
}

const char *row_remarks(Arena *arena, const Row *row)
{
    const char *note = caption_join(arena, row->note, row->detail);

    return *row->target ? arena_format(arena, "%s%s→ %s", note, *note ? " " : "", row->target) : note;
}

const char *address_text(Arena *arena, const SnapshotStyle *style, int64_t address)
{
    return style->blank & GROUP_ADDRESSES ? "" : caption_address(arena, address);
}

/* The address alone says enough about a TOP, and about the elements of an array. */
static const char *target_text(const RowMaker *maker, const Row *row)
{
    if (row->pointer == POINTER_NONE || row->pointer == POINTER_TOP || row->role == ROLE_DOPE)
        return "";
    /* While objects move, an address may already be that of a block that is not there yet. */
    if (row->points_to >= HEAP_ORIGIN && heap_is_moving(&maker->stack->machine->heap))
        return "";
    if (row->pointer == POINTER_REFERENCE && row->points_to >= HEAP_ORIGIN) {
        const char *name =
            heap_object_name(&maker->stack->machine->heap, (HeapAddress)area_address(row->points_to));

        if (name)
            return name;
    }
    if (row->pointer == POINTER_DATA)
        return shown_cell_name(maker->arena, maker->stack, row->points_to, row->target_type,
                               maker->style->language);

    const ShownRecord *record = shown_record_at(maker->stack, row->points_to);
    return record ? record->name : "";
}

/* The last entry but one of a display is the access link. The others stay, so that no address is missing. */
static bool reduce_to_access_link(Row *row, const CellRange *display, size_t index, const Language *language)
{
    bool is_link = index + 2 == display->count;

    row->label = is_link ? translated(language, "access link") : "display";
    if (!is_link)
        row->pointer = POINTER_NONE;
    return is_link;
}

static void add_cell(RowMaker *maker, Rows *rows, const CellRange *range, size_t index)
{
    const SnapshotStyle *style = maker->style;
    Row row = contents_row(maker->arena, maker->stack->machine, range, index, style->language);

    if (range->role == ROLE_DISPLAY && style->access_links &&
        !reduce_to_access_link(&row, range, index, style->language) && style->show &&
        !style_keeps(style, row.address, 1))
        return;
    /* The temporary of a finished statement keeps its bits, but it refers to nothing. */
    if (row.role == ROLE_TEMPORARY && row.pointer == POINTER_REFERENCE &&
        !heap_is_root(&maker->stack->heap, range_cell(maker->stack->machine, range, index)))
        row.pointer = POINTER_NONE;
    row.target = target_text(maker, &row);
    row_blank(&row, style);
    PUSH(maker->arena, *rows, row);
    maker->made++;
}

/* The fold starts at the cell of the range that has this index. */
static void add_fold(RowMaker *maker, Rows *rows, const CellRange *range, size_t index, size_t count)
{
    const Language *language = maker->style->language;
    Row row = caption_row(maker->arena, range, index, language);

    row.address = range_address(range) + (int64_t)index;
    row.count = count;
    row.is_whole = false;
    row.label = "…";
    row.part = row.note = row.detail = "";
    row.value = arena_format(maker->arena, "… %zu %s …", count, translated(language, "cells"));
    PUSH(maker->arena, *rows, row);
}

/* How many of `count` cells, from `address` up, come before the first one that must be kept. */
static size_t foldable_cells(const SnapshotStyle *style, int64_t address, size_t count)
{
    for (size_t i = 0; i < style->kept_count; i++) {
        const AddressRange *kept = &style->kept[i];

        if (kept->address < address + (int64_t)count && address < kept->address + (int64_t)kept->count)
            count = kept->address > address ? (size_t)(kept->address - address) : 0;
    }
    return count;
}

/* A variable takes a row for each of its parts. Its long arrays are folded, and so is the rest of it after
 * too many rows. */
static void add_data_range(RowMaker *maker, Rows *rows, const CellRange *range, const SnapshotStyle *limits,
                           bool is_shown)
{
    size_t most =
        rows->count + RANGES_PER_CELL * (limits->cells > limits->elements ? limits->cells : limits->elements);

    for (size_t i = 0; i < range->count;) {
        int64_t address = range_address(range) + (int64_t)i;
        bool has_data = range_has_data(range, i);
        DataPart leaf = has_data ? range_part(range, i, (PartQuery){0}) : (DataPart){.size = 1};
        DataPart part = has_data ? range_part(range, i, (PartQuery){.elements = limits->elements}) : leaf;
        size_t size = leaf.type && leaf.type->kind == DATA_PROCEDURE ? 1 : (size_t)leaf.size;
        size_t wanted = !is_shown || rows->count >= most ? range->count - i
                        : part.kind == DATA_PART_FOLDED  ? (size_t)part.size
                                                         : 0;
        size_t skipped = foldable_cells(maker->style, address, wanted);

        /* A cell that must be kept may lie in the middle of a string. */
        if (skipped && skipped < wanted && range_has_data(range, i + skipped))
            skipped = (size_t)range_part(range, i + skipped, (PartQuery){0}).offset - i;
        if (skipped > range->count || skipped < size + is_shown)
            add_cell(maker, rows, range, i);
        else if (is_shown)
            add_fold(maker, rows, range, i, size = skipped);
        else
            size = skipped;
        i += size;
    }
}

static const char *elements_text(const RowMaker *maker, const CellRange *range)
{
    const Machine *machine = maker->stack->machine;
    Text text = {.arena = maker->arena};

    if (range->datatype)
        return data_text(text.arena, machine, range->datatype, range_cell(machine, range, 0));
    for (size_t i = 0; i < range->count && i < maker->style->elements; i++)
        text_format(&text, "%s%s", i ? " " : "",
                    contents_row(text.arena, machine, range, i, maker->style->language).value);
    text_add(&text, range->count > maker->style->elements ? " …" : "");
    return text_chars(&text);
}

/* References need a row each, for their arrows. So does a cell that must be kept. */
static bool takes_one_row(const RowMaker *maker, const CellRange *range)
{
    const SnapshotStyle *style = maker->style;
    const DataType *type = range->datatype;

    if (!(style->forms & FORM_ARRAY_ROWS) || !range->symbols || !range->count ||
        range->type == TYPE_REFERENCE)
        return false;
    if (range->count > style->elements && style_keeps(style, range_address(range), range->count))
        return false;
    return type ? type->kind == DATA_ARRAY && !type->has_pointers && range_has_data(range, 0)
                : range->role == ROLE_ELEMENT || range->role == ROLE_DOPE;
}

/* An array or its dope vector. A short figure leaves the dope vector out, because the label has the bounds.
 */
static void add_one_row(RowMaker *maker, Rows *rows, const CellRange *range)
{
    Arena *arena = maker->arena;
    const SnapshotStyle *style = maker->style;
    Row row = contents_row(arena, maker->stack->machine, range, 0, style->language);

    if (range->role == ROLE_DOPE && style->show && !style_keeps(style, row.address, range->count))
        return;
    row.count = range->count;
    row.is_whole = true;
    row.label = caption_identifier(arena, range->symbols[0]->name->text);
    if (range->role != ROLE_DOPE)
        row.value = elements_text(maker, range);
    if (range->role == ROLE_ELEMENT && range->dope && !range->datatype)
        row.label = arena_format(arena, "%s%s", row.label, dope_bounds_text(arena, range->dope));
    row_blank(&row, style);
    PUSH(arena, *rows, row);
    maker->made++;
}

/* A long range keeps two thirds of its limit at the start, and one third at the end. */
static void add_range(RowMaker *maker, Rows *rows, const CellRange *range)
{
    SnapshotStyle limits =
        maker->made < SNAPSHOT_ROWS ? *maker->style : snapshot_style(LANGUAGE_ENGLISH, false);
    size_t limit = range->role == ROLE_ELEMENT ? limits.elements : limits.cells;
    bool is_shown = range->is_in_heap || style_shows(maker->style, caption_role(range));
    size_t first_folded = limit - limit / 3, end_folded = range->count > limit ? range->count - limit / 3 : 0;

    if (is_shown && takes_one_row(maker, range)) {
        add_one_row(maker, rows, range);
        return;
    }
    if (range->datatype) {
        add_data_range(maker, rows, range, &limits, is_shown);
        return;
    }
    for (size_t i = 0; i < range->count;) {
        size_t folded = i >= first_folded && i < end_folded
                            ? foldable_cells(maker->style, range_address(range) + (int64_t)i, end_folded - i)
                            : 0;
        size_t hidden =
            is_shown ? 0 : foldable_cells(maker->style, range_address(range) + (int64_t)i, range->count - i);

        /* Of a part that --show leaves out, only the cells that must be kept are drawn. */
        if (hidden) {
            i += hidden;
        } else if (folded > 1) { /* a fold takes a row itself, so it never stands for just one cell */
            add_fold(maker, rows, range, i, folded);
            i += folded;
        } else {
            add_cell(maker, rows, range, i++);
        }
    }
}

static CellRanges shown_ranges(const RowMaker *maker, const CellRanges *ranges)
{
    CellRanges shown = {0};

    if (!maker->style->show)
        return *ranges;
    for (size_t i = 0; i < ranges->count; i++) {
        const CellRange *range = &ranges->items[i];

        if (style_shows(maker->style, caption_role(range)) ||
            style_keeps(maker->style, range_address(range), range->count))
            PUSH(maker->arena, shown, *range);
    }
    return shown;
}

/* A record with very many arrays or formals keeps those at its two ends. */
Rows rows_make(RowMaker *maker, const CellRanges *ranges)
{
    CellRanges shown = shown_ranges(maker, ranges);
    size_t cells = maker->style->cells;
    size_t at_each_end = shown.count / RANGES_PER_CELL > cells ? cells * RANGES_PER_CELL / 2 : shown.count;
    Rows rows = {0};

    for (size_t i = 0; i < shown.count;) {
        size_t end = i, folded = 0;

        while (i >= at_each_end && end < shown.count - at_each_end &&
               !style_keeps(maker->style, range_address(&shown.items[end]), shown.items[end].count))
            folded += shown.items[end++].count;
        if (folded > 1) {
            add_fold(maker, &rows, &shown.items[i], 0, folded);
            i = end;
        } else {
            add_range(maker, &rows, &shown.items[i++]);
        }
    }
    return rows;
}

Rows rows_of_display(RowMaker *maker, const OneDisplay *display, const Scheme *scheme)
{
    CellRange entries = {
        .role = ROLE_DISPLAY, .count = display->entries.count, .first_level = scheme->first_level};
    Rows rows = {0};

    for (size_t level = 0; style_shows(maker->style, ROLE_DISPLAY) && level < entries.count; level++) {
        Row row = caption_row(maker->arena, &entries, level, maker->style->language);

        contents_point(maker->arena, maker->stack->machine, &row, POINTER_DISPLAY,
                       display->entries.items[level], maker->style->language);
        row.target = target_text(maker, &row);
        row_blank(&row, maker->style);
        PUSH(maker->arena, rows, row);
    }
    return rows;
}

Rows rows_of_results(RowMaker *maker)
{
    const ShownStack *stack = maker->stack;
    const Machine *machine = stack->machine;
    Rows rows = {0};

    for (size_t i = 0; i < stack->records.count; i++) {
        const ShownRecord *record = &stack->records.items[i];

        if (record->is_pending || !result_is_in_register(record->procedure))
            continue;

        CellRange range = map_result_register(machine, record->procedure, machine->base + record->sp);
        CellContents contents = range_contents(machine, &range, 0);
        int64_t address = shown_address(machine, contents.cell);
        bool is_newest = (size_t)area_address(address) + 1 == machine->registers.results;

        if (style_keeps(maker->style, address, 1) ||
            (style_shows(maker->style, ROLE_RESULT) && (is_newest || contents.what != HOLDS_UNASSIGNED))) {
            add_cell(maker, &rows, &range, 0);
            assert(rows.items);
            LAST(rows).address = address;
            if (record->number)
                LAST(rows).label = record->name;
        }
    }
    return rows;
}
