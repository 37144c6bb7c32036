#include "view/stack/layout_view.h"

#include "view/json.h"
#include "view/stack/layout_rows.h"
#include "view/stack/rows.h"
#include "view/stack/stack_json.h"

static size_t widest_label(const Rows *rows, size_t widest)
{
    for (size_t i = 0; i < rows->count; i++) {
        size_t width = string_width(string_of(rows->items[i].label));

        widest = width > widest ? width : widest;
    }
    return widest;
}

static void add_rows(Text *out, const Rows *rows, size_t width, const SnapshotStyle *style)
{
    for (size_t i = 0; i < rows->count; i++) {
        const Row *row = &rows->items[style->grows_up ? rows->count - 1 - i : i];
        const char *remarks = row_remarks(out->arena, row);
        const char *offset = address_text(out->arena, style, row->address);

        text_format(out, "%6s  ", *offset ? offset : "___");
        text_add_padded(out, row->label, *remarks ? width + 2 : 0);
        text_format(out, "%s\n", remarks);
    }
}

void layout_procedure_text(Text *out, const Procedure *procedure, const SnapshotStyle *style)
{
    LayoutTable table = layout_of_record(out->arena, procedure, style);
    size_t width = 0, count = table.blocks.count;

    for (size_t i = 0; i < count; i++)
        width = widest_label(&table.blocks.items[i].rows, width);
    text_format(out, "%s %s\n", translated(style->language, "record"), table.title);
    for (size_t i = 0; i < count; i++) {
        const LayoutSection *block = &table.blocks.items[style->grows_up ? count - 1 - i : i];

        /* Below its blocks, the procedure's own cells need a heading too. */
        if (block->rows.count && (*block->title || i > 0))
            text_format(out, "  %s\n", *block->title ? block->title : procedure->name);
        add_rows(out, &block->rows, width, style);
    }
}

void layout_text(Text *out, const CheckedUnit *checked, const SnapshotStyle *style)
{
    Rows owns = layout_of_statics(out->arena, checked, style);

    for (size_t i = 0; i < checked->procedures.count; i++) {
        text_add(out, i ? "\n" : "");
        layout_procedure_text(out, checked->procedures.items[i], style);
    }
    if (owns.count)
        text_format(out, "\n%s\n", translated(style->language, "static area"));
    add_rows(out, &owns, widest_label(&owns, 0), style);
}

static json_t *with_cells(json_t *cells, const Rows *rows)
{
    for (size_t i = 0; i < rows->count; i++) {
        const Row *row = &rows->items[i];

        with_item(cells,
                  json_pack("{sI ss ss sI ss* ss*}", "offset", (json_int_t)row->address, "role",
                            role_name(row->role), "name", row->name, "block", (json_int_t)row->block, "part",
                            *row->part ? row->part : NULL, "owner", *row->owner ? row->owner : NULL));
    }
    return cells;
}

static json_t *block_json(const Scope *block)
{
    return json_pack("{sI sI sI}", "block", (json_int_t)block->number, "inside",
                     (json_int_t)block->parent->block->number, "line", (json_int_t)span_line(block->span));
}

static json_t *procedure_json(const LayoutTable *table)
{
    const Procedure *procedure = table->procedure;
    json_t *cells = json_array(), *blocks = json_array();

    for (size_t i = 0; i < table->blocks.count; i++) {
        with_cells(cells, &table->blocks.items[i].rows);
        if (i > 0)
            with_item(blocks, block_json(table->blocks.items[i].scope));
    }
    return json_pack("{ss sI si so so}", "procedure", procedure->name, "level", (json_int_t)procedure->level,
                     "length", procedure->length, "cells", cells, "blocks", blocks);
}

void layout_json(Text *out, const CheckedUnit *checked, const SnapshotStyle *style)
{
    SnapshotStyle plain = stack_json_style(*style);
    Rows owns = layout_of_statics(out->arena, checked, &plain);
    json_t *procedures = json_array();

    for (size_t i = 0; i < checked->procedures.count; i++) {
        LayoutTable table = layout_of_record(out->arena, checked->procedures.items[i], &plain);

        with_item(procedures, procedure_json(&table));
    }
    text_add_json(out, json_pack("{si so s{so}}", "version", JSON_VERSION, "procedures", procedures, "static",
                                 "cells", with_cells(json_array(), &owns)));
}
