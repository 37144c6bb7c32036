#include "view/stack/layout_view.h"

#include <inttypes.h>

#include "view/json.h"
#include "view/stack/caption.h"

typedef VECTOR(const Scope *) Blocks;

/* Each block comes before those inside it, as in the text. */
static void gather_blocks(Arena *arena, Blocks *blocks, const Scope *block)
{
    PUSH(arena, *blocks, block);
    for (size_t i = 0; i < block->inner_blocks.count; i++)
        gather_blocks(arena, blocks, block->inner_blocks.items[i]);
}

static Rows rows_of(Arena *arena, const Pieces *pieces, Language language)
{
    Rows rows = {0};

    for (size_t i = 0; i < pieces->count; i++) {
        Piece piece = pieces->items[i];

        /* The cells of an unspecified formal are named as an expression would use them. */
        if (piece.kind == KIND_UNSPECIFIED)
            piece.kind = KIND_SIMPLE;
        for (size_t index = 0; index < piece.count; index++)
            PUSH(arena, rows, caption_row(arena, &piece, index, language));
    }
    return rows;
}

/* With offsets for addresses. */
static Rows record_rows(Arena *arena, const Procedure *procedure, const Blocks *blocks, Language language)
{
    Pieces pieces = {0};

    pieces_add_head(arena, &pieces, record_owner(procedure->scope), 0);
    for (size_t i = 0; i < blocks->count; i++)
        pieces_add_block(arena, &pieces, blocks->items[i], 0);
    return rows_of(arena, &pieces, language);
}

static Rows own_rows(Arena *arena, const CheckedUnit *checked, Language language)
{
    Pieces pieces = {0};

    pieces_add_owns(arena, &pieces, &checked->owns);
    return rows_of(arena, &pieces, language);
}

static size_t widest_label(const Rows *rows)
{
    size_t widest = 0;

    for (size_t i = 0; i < rows->count; i++) {
        size_t width = string_width(string_of(rows->items[i].label));

        widest = width > widest ? width : widest;
    }
    return widest;
}

static void add_row(Text *out, const Row *row, size_t width)
{
    text_format(out, "%6" PRId64 "  ", row->address);
    text_add_padded(out, row->label, *row->note ? width + 2 : 0);
    text_format(out, "%s\n", row->note);
}

/* Of many siblings only the first is named, or the list would grow as the square of their number. */
static void add_block_heading(Text *out, const Scope *block, Language language)
{
    const Scope *outer = block->parent->block;
    const char *word = translated(language, "block");

    text_format(out, "  %s %zu, %s", word, block->number,
                caption_line(out->arena, span_line(block->span), language));
    if (outer->number)
        text_format(out, ", %s %s %zu", translated(language, "inside"), word, outer->number);
    if (outer->inner_blocks.count > 1)
        text_format(out, ", %s %s %zu", translated(language, "shares cells with"), word,
                    outer->inner_blocks.items[outer->inner_blocks.items[0] == block]->number);
    text_add(out, "\n");
}

void layout_procedure_text(Text *out, const Procedure *procedure, Language language)
{
    Blocks blocks = {0};

    gather_blocks(out->arena, &blocks, procedure->scope);

    Rows rows = record_rows(out->arena, procedure, &blocks, language);
    size_t width = widest_label(&rows), next_block = procedure->scope->kind == SCOPE_PROCEDURE;

    text_format(out, "%s %s, %s %zu, %s L = %" PRId32 "\n", translated(language, "record"), procedure->name,
                translated(language, "level"), procedure->level, translated(language, "length"),
                procedure->length);
    for (size_t i = 0; i < rows.count; i++) {
        if (rows.items[i].block && rows.items[i].role == ROLE_TOP)
            add_block_heading(out, blocks.items[next_block++], language);
        add_row(out, &rows.items[i], width);
    }
}

void layout_text(Text *out, const CheckedUnit *checked, Language language)
{
    Rows owns = own_rows(out->arena, checked, language);
    size_t width = widest_label(&owns);

    for (size_t i = 0; i < checked->procedures.count; i++) {
        text_add(out, i ? "\n" : "");
        layout_procedure_text(out, checked->procedures.items[i], language);
    }
    if (owns.count)
        text_format(out, "\n%s\n", translated(language, "static area"));
    for (size_t i = 0; i < owns.count; i++)
        add_row(out, &owns.items[i], width);
}

static json_t *cells_json(const Rows *rows)
{
    json_t *cells = json_array();

    for (size_t i = 0; i < rows->count; i++) {
        const Row *row = &rows->items[i];
        json_t *cell = json_pack("{sI ss ss sI}", "offset", (json_int_t)row->address, "role",
                                 role_name(row->role), "name", row->name, "block", (json_int_t)row->block);

        cells = with_item(cells, *row->part ? with_field(cell, "part", json_string(row->part)) : cell);
    }
    return cells;
}

static json_t *blocks_json(const Blocks *blocks)
{
    json_t *list = json_array();

    for (size_t i = 1; i < blocks->count; i++) {
        const Scope *block = blocks->items[i];

        list = with_item(list, json_pack("{sI sI sI}", "block", (json_int_t)block->number, "inside",
                                         (json_int_t)block->parent->block->number, "line",
                                         (json_int_t)span_line(block->span)));
    }
    return list;
}

typedef struct {
    Blocks blocks;
    Rows rows;
} Plan;

static json_t *procedure_json(const Procedure *procedure, const Plan *plan)
{
    return json_pack("{ss sI si so so}", "procedure", procedure->name, "level", (json_int_t)procedure->level,
                     "length", procedure->length, "cells", cells_json(&plan->rows), "blocks",
                     blocks_json(&plan->blocks));
}

void layout_json(Text *out, const CheckedUnit *checked)
{
    Rows owns = own_rows(out->arena, checked, LANGUAGE_ENGLISH);
    Plan *plans = NEW_ARRAY(out->arena, Plan, checked->procedures.count);

    for (size_t i = 0; i < checked->procedures.count; i++) {
        const Procedure *procedure = checked->procedures.items[i];

        gather_blocks(out->arena, &plans[i].blocks, procedure->scope);
        plans[i].rows = record_rows(out->arena, procedure, &plans[i].blocks, LANGUAGE_ENGLISH);
    }

    json_t *procedures = json_array();
    for (size_t i = 0; i < checked->procedures.count; i++)
        procedures = with_item(procedures, procedure_json(checked->procedures.items[i], &plans[i]));
    text_add_json(out, json_pack("{si so s{so}}", "version", JSON_VERSION, "procedures", procedures, "static",
                                 "cells", cells_json(&owns)));
}
