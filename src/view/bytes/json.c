/* A snapshot of a memory of bytes, as JSON. Each list of cells is in order of address. */
#include "view/json.h"

#include "view/bytes/bytes.h"

static json_int_t address_of(int64_t position)
{
    return is_byte_position(position) ? position_byte(position) : 0;
}

/* `record` is NULL outside the stack. */
static json_t *cell_json(const Row *row, const Record *record)
{
    json_int_t address = address_of(row_position(row->address, row->count));
    json_t *cell = json_pack("{sI sI ss ss ss sI ss* ss* ss*}", "address", address, "size",
                             (json_int_t)row->count, "role", role_name(row->role), "name", row->name, "value",
                             row->value, "block", (json_int_t)row->block, "type", row->type, "part",
                             *row->part ? row->part : NULL, "owner", *row->owner ? row->owner : NULL);

    if (record)
        cell = with_field(cell, "offset", json_integer(address - address_of(record->sp)));
    if (row->pointer != POINTER_NONE)
        cell = with_field(cell, "points_to", json_integer(address_of(row->points_to)));
    if (row->is_dangling)
        cell = with_field(cell, "dangling", json_true());
    return row->is_dead ? with_field(cell, "dead", json_true()) : cell;
}

static json_t *new_rows(void)
{
    return json_pack("{s[] s[]}", "cells", "folded");
}

/* Folds are listed apart, so that every item of "cells" is a cell. */
static json_t *with_rows(json_t *object, const Rows *rows, const Record *record)
{
    for (size_t i = rows->count; i-- > 0;) {
        const Row *row = &rows->items[i];

        if (!row_is_fold(row))
            with_item(json_object_get(object, "cells"), cell_json(row, record));
        else
            with_item(json_object_get(object, "folded"),
                      json_pack("{sI sI ss ss}", "address",
                                address_of(row_position(row->address, row->count)), "count",
                                (json_int_t)row->count, "role", role_name(row->role), "name", row->name));
    }
    return object;
}

static json_t *record_json(const Record *record)
{
    json_t *object = json_pack("{ss sI sI sI sI s[] s[]}", "procedure", record->procedure, "level",
                               (json_int_t)record->level, "fp", address_of(record->sp), "sp",
                               address_of(record->top), "line", (json_int_t)record->line, "cells", "folded");

    if (record->omitted)
        object = with_field(object, "omitted_before", json_integer((json_int_t)record->omitted));
    return with_rows(object, &record->rows, record);
}

static void add_piece(json_t *object, json_t *heap, const ShownPiece *shown)
{
    const HeapPiece *piece = &shown->piece;

    if (shown->area) {
        with_rows(json_object_get(object, shown->area), &shown->rows, NULL);
        return;
    }

    json_t *item =
        json_pack("{sI sI}", "address", (json_int_t)piece->address, "size", (json_int_t)piece->size);
    if (piece->kind == PIECE_BLOCK) {
        json_object_update_new(item, json_pack("{ss sb s[] s[]}", "type", shown->class_name, "reachable",
                                               piece->is_reachable, "cells", "folded"));
        with_rows(item, &shown->rows, NULL);
    }
    with_item(json_object_get(heap, piece->kind == PIECE_BLOCK ? "blocks" : "free"), item);
}

json_t *with_byte_memory(json_t *object, const Snapshot *snapshot)
{
    const ShownHeap *shown = &snapshot->heap;
    json_t *heap = json_pack("{sI s[] s[]}", "size", (json_int_t)shown->size, "blocks", "free");
    size_t omitted = 0;

    json_object_update_new(object, json_pack("{sI sI sI s[] s[] so so so}", "fp", address_of(snapshot->sp),
                                             "sp", address_of(snapshot->top), "depth",
                                             (json_int_t)snapshot->depth, "records", "dead_records", "static",
                                             new_rows(), "literals", new_rows(), "code", new_rows()));
    for (size_t i = 0; i < snapshot->records.count; i++) {
        const Record *record = &snapshot->records.items[i];

        with_item(json_object_get(object, record->is_dead ? "dead_records" : "records"), record_json(record));
    }
    if (snapshot->results.count)
        with_field(object, "registers", with_rows(new_rows(), &snapshot->results, NULL));
    for (size_t i = shown->pieces.count; i-- > 0;) {
        add_piece(object, heap, &shown->pieces.items[i]);
        omitted += shown->pieces.items[i].omitted;
    }
    return with_field(object, "heap", with_field(heap, "omitted", json_integer((json_int_t)omitted)));
}
