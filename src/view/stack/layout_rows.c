#include "view/stack/layout_rows.h"

#include "view/stack/caption.h"
#include "view/stack/rows.h"

static Rows rows_of(Arena *arena, const Pieces *ranges, const SnapshotStyle *style)
{
    Rows rows = {0};

    for (size_t i = 0; i < ranges->count; i++) {
        Piece range = ranges->items[i];

        /* The cells of an unspecified formal get the names that they have when the actual is an expression.
         */
        if (range.kind == KIND_UNSPECIFIED)
            range.kind = KIND_SIMPLE;
        for (size_t index = 0; style_shows(style, range.role) && index < range.count; index++) {
            PUSH(arena, rows, caption_row(arena, &range, index, style->language));
            row_blank(&LAST(rows), style);
        }
    }
    return rows;
}

/* The title names only one sibling. A list of all siblings would make the layout grow quadratically. */
static const char *block_title(Arena *arena, const Scope *block, Language language)
{
    const Scope *outer = block->parent->block;
    Text title = {.arena = arena};

    text_format(&title, "%s, %s", caption_block(arena, block, language),
                caption_line(arena, span_line(block->span), language));
    if (outer->number)
        text_format(&title, ", %s %s", translated(language, "inside"), caption_block(arena, outer, language));
    if (outer->inner_blocks.count > 1)
        text_format(
            &title, ", %s %s", translated(language, "shares cells with"),
            caption_block(arena, outer->inner_blocks.items[outer->inner_blocks.items[0] == block], language));
    return text_chars(&title);
}

static void add_block(Arena *arena, LayoutTable *table, const Scope *block, const SnapshotStyle *style)
{
    Pieces ranges = {0};
    bool is_first = !table->blocks.count;

    if (is_first)
        pieces_add_head(arena, &ranges, record_owner(block), 0);
    pieces_add_block(arena, &ranges, block, 0);
    PUSH(arena, table->blocks,
         (LayoutSection){block, is_first ? "" : block_title(arena, block, style->language),
                         rows_of(arena, &ranges, style)});
    for (size_t i = 0; i < block->inner_blocks.count; i++)
        add_block(arena, table, block->inner_blocks.items[i], style);
}

LayoutTable layout_of_record(Arena *arena, const Procedure *procedure, const SnapshotStyle *style)
{
    Language language = style->language;
    LayoutTable table = {.procedure = procedure};

    table.title =
        arena_format(arena, "%s, %s %zu, %s L = %s", procedure->name, translated(language, "level"),
                     procedure->level, translated(language, "length"),
                     style->blank & GROUP_ADDRESSES ? "___" : address_text(arena, style, procedure->length));
    add_block(arena, &table, procedure->scope, style);
    return table;
}

Rows layout_of_statics(Arena *arena, const CheckedUnit *checked, const SnapshotStyle *style)
{
    Pieces ranges = {0};

    pieces_add_owns(arena, &ranges, &checked->owns);
    return rows_of(arena, &ranges, style);
}
