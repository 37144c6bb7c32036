#include "view/stack/layout_rows.h"

#include "view/bytes/bytes.h"
#include "view/stack/caption.h"
#include "view/stack/rows.h"

static Row layout_row(Arena *arena, const CellRange *range, size_t index, const Language *language)
{
    Row row = caption_row(arena, range, index, language);

    if (range_has_data(range, index)) {
        row.name = row.label = caption_identifier(arena, range->symbols[0]->name->text);
        row.part = index ? "value" : "";
        if (index)
            row.label = arena_format(arena, "%s %s", row.name, translated(language, row.part));
        layout_describe_type(arena, &row, range->datatype, range->count - index, language);
    } else if (range->datatype && index == 0) {
        layout_describe_type(arena, &row, range->datatype, 1, language);
    }
    return row;
}

static Rows rows_of(Arena *arena, const CellRanges *ranges, const SnapshotStyle *style)
{
    Rows rows = {0};

    for (size_t i = 0; i < ranges->count; i++) {
        CellRange range = ranges->items[i];

        /* The cells of an unspecified formal get the names that they have when the actual is an expression.
         */
        if (range.kind == KIND_UNSPECIFIED)
            range.kind = KIND_SIMPLE;
        for (size_t index = 0; style_shows(style, caption_role(&range)) && index < range.count;
             index += LAST(rows).count) {
            PUSH(arena, rows, layout_row(arena, &range, index, style->language));
            row_blank(&LAST(rows), style);
        }
    }
    return rows;
}

/* The title names only one sibling. A list of all siblings would make the layout grow quadratically. */
static const char *block_title(Arena *arena, const Scope *block, const Language *language)
{
    const Scope *outer = block->parent->block;
    Text title = {.arena = arena};

    text_format(&title, "%s, %s", caption_block(arena, block, language),
                caption_line(arena, span_line(block->span), language));
    if (outer->number)
        text_format(&title, ", %s %s", translated(language, "inside"), caption_block(arena, outer, language));
    if (outer->inner_blocks.count > 1 && !scheme_storage(block->procedure->scheme)->is_permanent)
        text_format(
            &title, ", %s %s", translated(language, "shares cells with"),
            caption_block(arena, outer->inner_blocks.items[outer->inner_blocks.items[0] == block], language));
    return text_chars(&title);
}

typedef struct {
    Arena *arena;
    const SnapshotStyle *style;
    LayoutTable table;
    Rows elements; /* under static storage, one fold for each array */
} LayoutMaker;

static void add_section(LayoutMaker *maker, const Scope *scope, const char *title, Rows rows)
{
    PUSH(maker->arena, maker->table.sections, (LayoutSection){scope, title, rows});
}

static void add_fixed_elements(LayoutMaker *maker, Symbol *const *array)
{
    const Language *language = maker->style->language;
    CellRange range = {.role = ROLE_LOCAL,
                       .address = (*array)->fixed_elements.offset,
                       .symbols = array,
                       .block = (*array)->scope->block};
    Row row = caption_row(maker->arena, &range, 0, language);

    row.role = ROLE_ELEMENT;
    row.count = (size_t)(*array)->fixed_elements.count;
    row.note = row.value = arena_format(maker->arena, "%zu %s", row.count, translated(language, "cells"));
    if (row.count > 0 && style_shows(maker->style, ROLE_ELEMENT))
        PUSH(maker->arena, maker->elements, row);
}

static void add_inner_blocks(LayoutMaker *maker, const Scope *outer)
{
    for (size_t i = 0; i < outer->arrays.count; i++)
        add_fixed_elements(maker, &outer->arrays.items[i]);
    for (size_t i = 0; i < outer->inner_blocks.count; i++) {
        const Scope *block = outer->inner_blocks.items[i];
        CellRanges ranges = {0};

        map_add_block(maker->arena, &ranges, block, 0);
        add_section(maker, block,
                    block->is_body ? "" : block_title(maker->arena, block, maker->style->language),
                    rows_of(maker->arena, &ranges, maker->style));
        add_inner_blocks(maker, block);
    }
}

static const char *record_title(Arena *arena, const Procedure *procedure, const SnapshotStyle *style)
{
    const Language *language = style->language;
    bool is_blank = style->blank & GROUP_ADDRESSES;
    Text title = {.arena = arena};

    text_format(&title, "%s, %s %zu, %s L = %s", caption_procedure(title.arena, procedure, language),
                translated(language, "level"), shown_level(procedure), translated(language, "length"),
                is_blank ? "___" : address_text(arena, style, procedure->length));
    if (procedure->extent)
        text_format(&title, ", %s %s", translated(language, "address"),
                    is_blank ? "___" : address_text(arena, style, procedure->address));
    return text_chars(&title);
}

/* A scheme may put parts of the record on both sides of the blocks. */
LayoutTable layout_of_record(Arena *arena, const Procedure *procedure, const SnapshotStyle *style)
{
    if (procedure->model)
        return layout_of_frame(arena, procedure, style);

    LayoutMaker maker = {arena, style,
                         .table = {.procedure = procedure, .title = record_title(arena, procedure, style)}};
    const Procedure *owner = scope_record_owner(procedure->scope);
    CellRanges parts = {0}, before = {0}, after = {0};

    map_add_parts(arena, &parts, owner, 0);
    for (size_t i = 0; i < parts.count; i++) {
        CellRanges *side = parts.items[i].address < owner->offsets[PART_LOCALS] ? &before : &after;

        PUSH(arena, *side, parts.items[i]);
    }
    map_add_block(arena, &before, procedure->scope, 0);
    add_section(&maker, NULL, "", rows_of(arena, &before, style));
    add_inner_blocks(&maker, procedure->scope);

    bool has_blocks = maker.table.sections.count > 1 && !LAST(maker.table.sections).scope->is_body;
    add_section(&maker, NULL, has_blocks ? translated(style->language, "after the blocks") : "",
                rows_of(arena, &after, style));
    add_section(&maker, NULL, translated(style->language, "arrays"), maker.elements);
    return maker.table;
}

static Rows dispatch_rows(Arena *arena, const Class *class, const SnapshotStyle *style)
{
    Rows rows = {0};

    for (size_t i = 0; i < class->dispatch.count; i++) {
        const Symbol *definition = class->dispatch.items[i].definition;
        Row row = caption_row(arena, &(CellRange){.role = ROLE_CLASS}, i, style->language);

        row.name = row.label = caption_identifier(arena, class->dispatch.items[i].specification->name->text);
        row.note = definition
                       ? arena_format(arena, translated(style->language, "defined in %s"),
                                      caption_identifier(arena, definition->procedure->member_of->name))
                       : translated(style->language, "not defined");
        row_blank(&row, style);
        PUSH(arena, rows, row);
    }
    return rows;
}

LayoutTable layout_of_class(Arena *arena, const Class *class, const SnapshotStyle *style)
{
    const Language *language = style->language;
    const char *title = caption_identifier(arena, class->name);
    SnapshotStyle whole = *style;
    CellRanges ranges = {0};

    if (class->prefix)
        title = arena_format(arena, translated(language, "%s, prefix %s"), title,
                             caption_identifier(arena, class->prefix->name));
    if (!(style->blank & GROUP_ADDRESSES))
        title = caption_join(arena, title, caption_cells(arena, (size_t) class->cells, language));
    whole.show = 0;
    map_add_object(arena, &ranges, class, 0);
    for (size_t i = 0; i < ranges.count; i++)
        ranges.items[i].is_in_heap = false; /* these are offsets, and not addresses */

    LayoutMaker maker = {arena, style, .table.title = title};
    add_section(&maker, NULL, "", rows_of(arena, &ranges, &whole));
    add_section(&maker, NULL, translated(language, "dispatch table"), dispatch_rows(arena, class, style));
    return maker.table;
}

Rows layout_of_statics(Arena *arena, const CheckedUnit *checked, const SnapshotStyle *style)
{
    CellRanges ranges = {0};

    if (checked->image)
        return layout_of_byte_statics(arena, checked, style);
    map_add_owns(arena, &ranges, &checked->owns);
    return rows_of(arena, &ranges, style);
}
