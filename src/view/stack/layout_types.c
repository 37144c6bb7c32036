/* The record types of a program, with the offset of each field. */
#include <stdlib.h>

#include "machine/data_text.h"
#include "view/bytes/bytes.h"
#include "view/stack/caption.h"
#include "view/stack/layout_rows.h"
#include "view/stack/rows.h"

static bool is_listed(const RecordTypes *types, const DataType *type)
{
    for (size_t i = 0; i < types->count; i++) {
        if (datatype_shares_cells(types->items[i], type))
            return true;
    }
    return false;
}

static void list_type(Arena *arena, RecordTypes *types, const DataType *type);

static void list_fields(Arena *arena, RecordTypes *types, const FieldList *fields)
{
    for (size_t i = 0; i < fields->members.count; i++)
        list_type(arena, types, fields->members.items[i]->type);
    for (size_t i = 0; fields->variants && i < fields->variants->arms.count; i++)
        list_fields(arena, types, &fields->variants->arms.items[i]->fields);
}

/* The target of a pointer has a name, so it is found by that. */
static void list_type(Arena *arena, RecordTypes *types, const DataType *type)
{
    while (type && type->kind != DATA_RECORD)
        type = type->kind == DATA_POINTER ? NULL : type->element;
    if (!type || is_listed(types, type))
        return;
    PUSH(arena, *types, type);
    list_fields(arena, types, &type->fields);
}

RecordTypes layout_record_types(Arena *arena, const CheckedUnit *checked)
{
    RecordTypes types = {0};

    for (size_t i = 0; checked->has_datatypes && i < checked->scopes.count; i++) {
        const SymbolList *symbols = &checked->scopes.items[i]->symbols;

        for (size_t j = 0; j < symbols->count; j++) {
            if (symbols->items[j]->kind == KIND_TYPE || symbols->items[j]->kind == KIND_SIMPLE)
                list_type(arena, &types, symbols->items[j]->datatype);
        }
    }
    return types;
}

void layout_describe_type(Arena *arena, Row *row, const DataType *type, size_t cells,
                          const Language *language)
{
    row->count = cells;
    row->is_whole = true;
    row->type = caption_identifier(arena, datatype_name(type));
    row->detail = caption_join(arena, row->detail, row->type);
    if (cells > 1)
        row->detail = caption_join(arena, row->detail, caption_cells(arena, cells, language));
}

typedef struct {
    Arena *arena;
    const SnapshotStyle *style;
    const SourceLanguage *source;
    LayoutTable table;
} TypeMaker;

static Row field_row(const TypeMaker *maker, const char *name, int32_t offset)
{
    Row row = caption_row(maker->arena, &(CellRange){.role = ROLE_LOCAL, .address = offset}, 0,
                          maker->style->language);

    row.name = row.label = caption_identifier(maker->arena, name);
    return row;
}

static const char *arm_title(const TypeMaker *maker, const Arm *arm)
{
    const Member *tag = arm->part->tag;
    Text title = {.arena = maker->arena};

    text_format(&title, "%s ", translated(maker->style->language, "variant"));
    for (size_t i = 0; tag && i < arm->labels.count; i++)
        text_format(&title, "%s%s", i ? ", " : "",
                    ordinal_text(maker->arena, maker->source, tag->type, arm->labels.items[i].low));
    if (!tag)
        text_format(&title, "%d", arm->number);
    return caption_identifier(maker->arena, text_chars(&title));
}

static void add_fields(TypeMaker *maker, const FieldList *fields, const char *title)
{
    const Language *language = maker->style->language;
    Rows rows = {0};

    for (size_t i = 0; i < fields->members.count; i++) {
        const Member *member = fields->members.items[i];

        PUSH(maker->arena, rows, field_row(maker, member->name->text, member->offset));
        layout_describe_type(maker->arena, &LAST(rows), member->type, (size_t)member->type->size, language);
        row_blank(&LAST(rows), maker->style);
    }
    if (fields->variants) {
        PUSH(maker->arena, rows, field_row(maker, "", fields->variants->offset));
        LAST(rows).part = "variant";
        LAST(rows).label = translated(language, "variant");
        LAST(rows).note = translated(language, "hidden: which one is active");
    }
    PUSH(maker->arena, maker->table.sections, (LayoutSection){NULL, title, rows});
    for (size_t i = 0; fields->variants && i < fields->variants->arms.count; i++)
        add_fields(maker, &fields->variants->arms.items[i]->fields,
                   arm_title(maker, fields->variants->arms.items[i]));
}

LayoutTable layout_of_type(Arena *arena, const CheckedUnit *checked, const DataType *type,
                           const SnapshotStyle *style)
{
    TypeMaker maker = {arena, style, checked->main->language,
                       .table.title = caption_identifier(arena, datatype_name(type))};

    if (checked->image)
        return layout_of_byte_record(arena, type, style);
    if (!(style->blank & GROUP_ADDRESSES))
        maker.table.title =
            caption_join(arena, maker.table.title, caption_cells(arena, (size_t)type->size, style->language));
    maker.table.has_arms = true;
    add_fields(&maker, &type->fields, "");
    return maker.table;
}
