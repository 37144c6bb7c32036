#include "view/stack/layout_view.h"

#include <inttypes.h>

#include "view/json.h"
#include "view/stack/caption.h"
#include "view/stack/layout_rows.h"
#include "view/stack/rows.h"
#include "view/stack/stack_json.h"
#include "view/stack/uses.h"

enum { OFFSET_WIDTH = 6 };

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
        const char *offset = address_text(out->arena, style, row_position(row->address, row->count));

        text_format(out, "%*s  ", OFFSET_WIDTH, *offset ? offset : "___");
        text_add_padded(out, row->label, *remarks ? width + 2 : 0);
        text_format(out, "%s\n", remarks);
    }
}

static int32_t shown_offset(const Symbol *symbol)
{
    return symbol_is_fixed_array(symbol) ? symbol->fixed_elements.offset : symbol->offset;
}

static void add_uses(Text *out, const Procedure *procedure, size_t width, const SnapshotStyle *style)
{
    VariableUses uses = uses_of_procedure(out->arena, procedure);

    if (uses.count)
        text_format(out, "  %s\n", translated(style->language, "uses, as (levels out, offset)"));
    for (size_t i = 0; i < uses.count; i++) {
        const VariableUse *use = &uses.items[i];

        text_add_blanks(out, OFFSET_WIDTH + 2);
        text_add_padded(out, caption_identifier(out->arena, use->symbol->name->text), width);
        if (style->blank & GROUP_ADDRESSES)
            text_add(out, "  (___, ___)\n");
        else
            text_format(out, "  (%zu, %" PRId32 ")\n", use->levels, shown_offset(use->symbol));
    }
}

void layout_procedure_text(Text *out, const Procedure *procedure, const SnapshotStyle *style)
{
    LayoutTable table = layout_of_record(out->arena, procedure, style);
    size_t width = 0, count = table.sections.count;
    bool has_title_above = false;

    for (size_t i = 0; i < count; i++)
        width = widest_label(&table.sections.items[i].rows, width);
    text_format(out, "%s %s\n", translated(style->language, "record"), table.title);
    for (size_t i = 0; i < count; i++) {
        const LayoutSection *section = &table.sections.items[style->grows_up ? count - 1 - i : i];

        /* Below its blocks, the procedure's own cells need a heading too. */
        if (section->rows.count && (*section->title || has_title_above))
            text_format(out, "  %s\n",
                        *section->title ? section->title
                                        : caption_procedure(out->arena, procedure, style->language));
        has_title_above |= section->rows.count && *section->title;
        add_rows(out, &section->rows, width, style);
    }
    if (style_shows(style, ROLE_LOCAL) && !procedure->model)
        add_uses(out, procedure, width, style);
}

static void add_table(Text *out, const char *what, LayoutTable table, const SnapshotStyle *style)
{
    text_format(out, "%s %s\n", translated(style->language, what), table.title);
    for (size_t i = 0, width = 0; i < table.sections.count; i++) {
        const LayoutSection *section = &table.sections.items[i];

        if (section->rows.count && *section->title)
            text_format(out, "  %s\n", section->title);
        width = widest_label(&section->rows, table.has_arms ? width : 0);
        add_rows(out, &section->rows, width, style);
    }
}

void layout_class_text(Text *out, const Class *class, const SnapshotStyle *style)
{
    add_table(out, "class", layout_of_class(out->arena, class, style), style);
}

void layout_text(Text *out, const CheckedUnit *checked, const SnapshotStyle *style)
{
    Rows owns = layout_of_statics(out->arena, checked, style);

    for (size_t i = first_shown_procedure(checked);
         style_shows_stack(style, checked->classes.count) && i < checked->procedures.count; i++) {
        text_add(out, i > first_shown_procedure(checked) ? "\n" : "");
        layout_procedure_text(out, checked->procedures.items[i], style);
    }
    for (size_t i = 0; style_shows(style, ROLE_CLASS) && i < checked->classes.count; i++) {
        text_add(out, i || style_shows_stack(style, true) ? "\n" : "");
        layout_class_text(out, checked->classes.items[i], style);
    }

    RecordTypes types = layout_record_types(out->arena, checked);
    for (size_t i = 0; style_shows(style, ROLE_LOCAL) && i < types.count; i++) {
        text_add(out, "\n");
        add_table(out, "type", layout_of_type(out->arena, checked, types.items[i], style), style);
    }
    if (owns.count)
        text_format(out, "\n%s\n", translated(style->language, "static area"));
    add_rows(out, &owns, widest_label(&owns, 0), style);
}

static json_t *with_cells(json_t *cells, const Rows *rows)
{
    for (size_t i = 0; i < rows->count; i++) {
        const Row *row = &rows->items[i];
        json_int_t offset = is_byte_position(row->address)
                                ? position_byte(row_position(row->address, row->count))
                                : row->address;
        json_t *cell = json_pack("{sI ss ss sI ss* ss*}", "offset", offset, "role", role_name(row->role),
                                 "name", row->name, "block", (json_int_t)row->block, "part",
                                 *row->part ? row->part : NULL, "owner", *row->owner ? row->owner : NULL);

        if (row->type) {
            with_field(cell, "type", json_string(row->type));
            with_field(cell, "size", json_integer((json_int_t)row->count));
        }
        if (row->role == ROLE_ELEMENT)
            with_field(cell, "count", json_integer((json_int_t)row->count));
        if (row->role == ROLE_UNUSED && row->type)
            json_decref(cell); /* padding shows in the offsets of its neighbours */
        else
            with_item(cells, cell);
    }
    return cells;
}

static json_t *block_json(const Scope *block)
{
    return json_pack("{sI sI sI ss*}", "block", (json_int_t)block->number, "inside",
                     (json_int_t)block->parent->block->number, "line", (json_int_t)span_line(block->span),
                     "label", block->label ? block->label->text : NULL);
}

static json_t *uses_json(VariableUses uses)
{
    json_t *list = json_array();

    for (size_t i = 0; i < uses.count; i++)
        with_item(list,
                  json_pack("{ss sI si}", "name", uses.items[i].symbol->name->text, "levels",
                            (json_int_t)uses.items[i].levels, "offset", shown_offset(uses.items[i].symbol)));
    return list;
}

static json_t *procedure_json(Arena *arena, const LayoutTable *table)
{
    const Procedure *procedure = table->procedure;
    json_t *cells = json_array(), *blocks = json_array();

    for (size_t i = 0; i < table->sections.count; i++) {
        with_cells(cells, &table->sections.items[i].rows);
        if (table->sections.items[i].scope)
            with_item(blocks, block_json(table->sections.items[i].scope));
    }
    return json_pack("{ss sI si so so so so*}", "procedure", procedure->name, "level",
                     (json_int_t)shown_level(procedure), "length", procedure->length, "cells", cells,
                     "blocks", blocks, "uses",
                     uses_json(procedure->model ? (VariableUses){0} : uses_of_procedure(arena, procedure)),
                     "address", procedure->extent ? json_integer(procedure->address) : NULL);
}

static json_t *class_json(const Class *class, const LayoutTable *table)
{
    json_t *dispatch = json_array();

    for (size_t i = 0; i < class->dispatch.count; i++) {
        const Dispatch *entry = &class->dispatch.items[i];

        with_item(dispatch,
                  json_pack("{ss ss?}", "name", entry->specification->name->text, "defined_in",
                            entry->definition ? entry->definition->procedure->member_of->name : NULL));
    }
    return json_pack("{ss ss? si so so}", "class", class->name, "prefix",
                     class->prefix ? class->prefix->name : NULL, "length", class->cells, "cells",
                     with_cells(json_array(), &table->sections.items[0].rows), "dispatch", dispatch);
}

/* NULL if the language has no such types. */
static json_t *types_json(Arena *arena, const CheckedUnit *checked, const SnapshotStyle *style)
{
    RecordTypes types = layout_record_types(arena, checked);
    json_t *list = checked->has_datatypes ? json_array() : NULL;

    for (size_t i = 0; i < types.count; i++) {
        LayoutTable table = layout_of_type(arena, checked, types.items[i], style);
        json_t *members = json_array();

        for (size_t j = 0; j < table.sections.count; j++)
            with_cells(members, &table.sections.items[j].rows);
        with_item(list, json_pack("{ss si so}", "name", datatype_name(types.items[i]), "size",
                                  types.items[i]->size, "members", members));
    }
    return list;
}

void layout_json(Text *out, const CheckedUnit *checked, const SnapshotStyle *style)
{
    SnapshotStyle plain = stack_json_style(*style);
    Rows owns = layout_of_statics(out->arena, checked, &plain);
    json_t *procedures = json_array(), *classes = checked->classes.count ? json_array() : NULL;

    for (size_t i = first_shown_procedure(checked); i < checked->procedures.count; i++) {
        LayoutTable table = layout_of_record(out->arena, checked->procedures.items[i], &plain);

        with_item(procedures, procedure_json(out->arena, &table));
    }
    for (size_t i = 0; i < checked->classes.count; i++) {
        LayoutTable table = layout_of_class(out->arena, checked->classes.items[i], &plain);

        with_item(classes, class_json(checked->classes.items[i], &table));
    }
    text_add_json(out, json_pack("{si so so* so* s{so}}", "version", JSON_VERSION, "procedures", procedures,
                                 "classes", classes, "types", types_json(out->arena, checked, &plain),
                                 "static", "cells", with_cells(json_array(), &owns)));
}
