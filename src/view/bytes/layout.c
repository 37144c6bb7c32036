/* Frames, records and statics as they are fixed before the run. A frame has its high offsets first. */
#include "view/bytes/bytes.h"
#include "view/bytes/rows.h"
#include "view/stack/caption.h"
#include "view/stack/rows.h"

typedef struct {
    Arena *arena;
    const SnapshotStyle *style;
    const DataModel *model;
    LayoutTable table;
    Rows rows; /* of the section in hand */
    const Scope *block;
} Maker;

static const char *word(const Maker *maker, const char *english)
{
    return translated(maker->style->language, english);
}

/* NULL if the style leaves the row out. `type` may be NULL. */
static Row *add_row(Maker *maker, Role role, const char *name, int32_t offset, int32_t size, const char *type)
{
    Row row = byte_row(role, 0, (uint32_t)size);

    if ((role == ROLE_UNUSED && size <= 0) || !style_shows(maker->style, role))
        return NULL;
    row.address = offset;
    row.count = size ? row.count : 1;
    row.block = maker->block ? maker->block->number : 0;
    row.name = caption_identifier(maker->arena, name);
    row.label = type ? row.name : word(maker, name);
    row.type = type ? caption_identifier(maker->arena, type) : "";
    row.note = role == ROLE_FORMAL      ? word(maker, "formal")
               : role == ROLE_TEMPORARY ? word(maker, "temporary")
                                        : "";
    row.detail = caption_join(maker->arena, row.type,
                              maker->style->blank & GROUP_ADDRESSES
                                  ? ""
                                  : caption_bytes(maker->arena, (uint64_t)size, maker->style->language));
    row_blank(&row, maker->style);
    PUSH(maker->arena, maker->rows, row);
    return &LAST(maker->rows);
}

static void add_padding(Maker *maker, int32_t offset, int32_t end)
{
    if (!(maker->style->blank & GROUP_ADDRESSES))
        add_row(maker, ROLE_UNUSED, "padding", offset, end - offset, NULL);
}

static void end_section(Maker *maker, const char *title)
{
    PUSH(maker->arena, maker->table.sections, (LayoutSection){maker->block, title, maker->rows});
    maker->rows = (Rows){0};
}

static void add_formal_rows(Maker *maker, const Symbol *formal)
{
    int32_t size = (int32_t)symbol_bytes(maker->model, formal), all = formal_bytes(maker->model, formal);
    int32_t address = formal->offset + all - maker->model->word;
    bool has_address = formal->mode == MODE_VALUE_RESULT;
    Row *row =
        has_address ? add_row(maker, ROLE_FORMAL, formal->name->text, address, maker->model->word, "") : NULL;

    if (row) {
        row->part = "address";
        row->label = arena_format(maker->arena, "%s %s", row->name, word(maker, row->part));
    }
    add_padding(maker, formal->offset + size, has_address ? address : formal->offset + all);
    row = add_row(maker, ROLE_FORMAL, formal->name->text, formal->offset, size,
                  datatype_name(formal->datatype));
    if (row && formal->mode != MODE_VALUE && !style_blanks(maker->style, ROLE_FORMAL))
        row->note = caption_join(maker->arena, row->note, word(maker, mode_phrase(formal->mode)));
}

/* They lie below `end`. */
static void add_variables(Maker *maker, Role role, SymbolList variables, int32_t end)
{
    for (size_t i = 0; i < variables.count; i++) {
        const Symbol *variable = variables.items[i];
        int32_t size = variable_bytes(maker->model, variable->datatype);

        if (role != ROLE_TEMPORARY)
            add_padding(maker, variable->offset + size, end);
        add_row(maker, variable->datatype->size_in ? ROLE_DOPE : role, variable->name->text, variable->offset,
                size, datatype_name(variable->datatype));
        end = variable->offset;
    }
}

static void add_blocks(Maker *maker, const Scope *outer)
{
    for (size_t i = 0; i < outer->inner_blocks.count; i++) {
        const Scope *block = maker->block = outer->inner_blocks.items[i];

        add_variables(maker, ROLE_LOCAL, block->variables, block->end);
        add_variables(maker, ROLE_TEMPORARY, block->temporaries, 0);
        if (maker->rows.count)
            end_section(maker, block->is_body
                                   ? ""
                                   : caption_join(maker->arena,
                                                  caption_block(maker->arena, block, maker->style->language),
                                                  caption_line(maker->arena, span_line(block->span),
                                                               maker->style->language)));
        add_blocks(maker, block);
    }
}

LayoutTable layout_of_frame(Arena *arena, const Procedure *procedure, const SnapshotStyle *style)
{
    const DataModel *model = procedure->model;
    Maker maker = {
        arena, style, model,
        .table = {.procedure = procedure, .title = caption_identifier(arena, procedure->shown_name)}};

    if (!(style->blank & GROUP_ADDRESSES))
        maker.table.title = caption_join(arena, maker.table.title,
                                         caption_bytes(arena, (uint64_t)procedure->length, style->language));
    for (size_t i = procedure->formals.count; i-- > 0;)
        add_formal_rows(&maker, procedure->formals.items[i]);
    add_row(&maker, ROLE_RETURN, "return address", model->word, model->word, NULL);

    Row *link = add_row(&maker, ROLE_OLD_SP, "old fp", 0, model->word, NULL);
    if (link && !style_blanks(style, ROLE_OLD_SP))
        link->note = word(&maker, "control link");
    end_section(&maker, "");
    add_blocks(&maker, procedure->scope);
    return maker.table;
}

LayoutTable layout_of_byte_record(Arena *arena, const DataType *type, const SnapshotStyle *style)
{
    SnapshotStyle whole = *style;
    Maker maker = {arena, &whole, .table.title = caption_identifier(arena, datatype_name(type))};
    int32_t end = 0;

    whole.show = 0;
    if (!(style->blank & GROUP_ADDRESSES))
        maker.table.title =
            arena_format(arena, translated(style->language, "%s, %s, alignment %d"), maker.table.title,
                         caption_bytes(arena, (uint64_t)type->size, style->language), (int)type->alignment);
    for (size_t i = 0; i < type->fields.members.count; i++) {
        const Member *member = type->fields.members.items[i];

        add_padding(&maker, end, member->offset);
        add_row(&maker, ROLE_LOCAL, member->name ? member->name->text : "", member->offset,
                member->type->size, datatype_name(member->type));
        end = member->offset + member->type->size > end ? member->offset + member->type->size : end;
    }
    add_padding(&maker, end, type->size);
    end_section(&maker, "");
    return maker.table;
}

Rows layout_of_byte_statics(Arena *arena, const CheckedUnit *checked, const SnapshotStyle *style)
{
    Maker maker = {.arena = arena, .style = style};

    for (size_t i = checked->image->statics.count; i-- > 0;) {
        const Symbol *variable = checked->image->statics.items[i];
        const Procedure *owner = variable->scope->procedure;
        Row *row = add_row(&maker, ROLE_LOCAL, variable->name->text, 0, variable->datatype->size,
                           datatype_name(variable->datatype));

        if (!row)
            continue;
        /* A layout is one column, so its positions stay in the first area. */
        row->address = area_address(byte_positions((Address)variable->offset, (uint32_t)row->count).address);
        row->owner = owner->level ? caption_identifier(arena, owner->name) : "";
        if (owner->level && !style_blanks(style, ROLE_LOCAL))
            row->note = arena_format(arena, translated(style->language, "static in %s"), row->owner);
    }
    return maker.rows;
}
