#include "view/stack/stack_json.h"

#include "view/bytes/bytes.h"
#include "view/json.h"

SnapshotStyle stack_json_style(SnapshotStyle chosen)
{
    return (SnapshotStyle){.show = chosen.show,
                           .blank = chosen.blank,
                           .elements = 10000,
                           .cells = 10000,
                           .records = 3000,
                           .pieces = 10000};
}

static json_t *cell_json(const Row *row)
{
    json_t *cell = json_pack("{sI ss ss ss sI}", "address", (json_int_t)area_address(row->address), "role",
                             role_name(row->role), "name", row->name, "value", row->value, "block",
                             (json_int_t)row->block);

    if (row->count > 1)
        cell = with_field(cell, "size", json_integer((json_int_t)row->count));
    if (*row->part)
        cell = with_field(cell, "part", json_string(row->part));
    if (*row->owner)
        cell = with_field(cell, "owner", json_string(row->owner));
    if (row->pointer != POINTER_NONE)
        cell = with_field(cell,
                          is_register_address(row->points_to) ? "points_to_register"
                          : row->points_to < HEAP_ORIGIN      ? "points_to"
                                                              : "points_to_heap",
                          json_integer(area_address(row->points_to)));
    if (row->is_dangling)
        cell = with_field(cell, "dangling", json_true());
    return cell;
}

static json_t *fold_json(const Row *row)
{
    return json_pack("{sI sI ss ss}", "address", (json_int_t)area_address(row->address), "count",
                     (json_int_t)row->count, "role", role_name(row->role), "name", row->name);
}

/* Folds are listed apart, so that every item of "cells" is a cell. */
static json_t *with_rows(json_t *object, const Rows *rows)
{
    json_t *cells = json_array(), *folds = json_array();

    for (size_t i = 0; i < rows->count; i++) {
        if (rows->items[i].count == 1 || rows->items[i].is_whole)
            cells = with_item(cells, cell_json(&rows->items[i]));
        else
            folds = with_item(folds, fold_json(&rows->items[i]));
    }
    return with_field(with_field(object, "cells", cells), "folded", folds);
}

static json_t *record_json(const Record *record, bool has_stack)
{
    json_t *object = json_pack("{ss sI sI sI sI}", "procedure", record->procedure, "level",
                               (json_int_t)record->level, "sp", (json_int_t)record->sp, "top",
                               (json_int_t)record->top, "line", (json_int_t)record->line);

    if (record->first != record->sp)
        object = with_field(object, "first", json_integer(record->first));
    if (record->access_link >= 0)
        object = with_field(object, "access_link", json_integer(record->access_link));
    if (!has_stack)
        object = with_field(object, "active", json_boolean(record->is_active));
    if (record->has_returned)
        object = with_field(object, "reachable", json_boolean(record->is_reachable));
    if (record->omitted)
        object = with_field(object, "omitted_before", json_integer((json_int_t)record->omitted));
    return with_rows(object, &record->rows);
}

static json_t *thunk_json(const RunningThunk *thunk)
{
    return json_pack("{ss ss sI sI}", "formal", thunk->formal, "text", thunk->text, "line",
                     (json_int_t)thunk->line, "environment", (json_int_t)thunk->environment);
}

/* NULL if the scheme has no such display. */
static json_t *display_json(const Rows *display)
{
    json_t *entries = display->count ? json_array() : NULL;

    for (size_t i = 0; i < display->count; i++)
        with_item(entries, display->items[i].pointer == POINTER_NONE
                               ? json_null()
                               : json_integer(display->items[i].points_to));
    return entries;
}

static json_t *block_json(const ShownPiece *shown, bool has_count, size_t omitted)
{
    const HeapPiece *piece = &shown->piece;
    json_t *block =
        json_pack("{sI sI ss sb}", "address", (json_int_t)piece->address, "size", (json_int_t)piece->size,
                  "class", shown->class_name, "reachable", piece->is_reachable);

    if (shown->name)
        block = with_field(block, "name", json_string(shown->name));
    if (has_count)
        block = with_field(block, "count", json_integer(piece->count));
    if (omitted)
        block = with_field(block, "omitted_before", json_integer((json_int_t)omitted));
    return with_rows(block, shown->rows.items[0].is_piece ? &(Rows){0} : &shown->rows);
}

json_t *free_list_json(Chunks chunks)
{
    json_t *list = json_array();

    for (size_t i = 0; i < chunks.count; i++)
        list = with_item(list, json_pack("{sI sI}", "address", (json_int_t)chunks.items[i].address, "size",
                                         (json_int_t)chunks.items[i].size));
    return list;
}

/* NULL if the program has no heap. */
static json_t *heap_json(const ShownHeap *heap)
{
    if (!heap->pieces.count)
        return NULL;

    json_t *blocks = json_array();
    for (size_t i = 0, omitted = 0; i < heap->pieces.count; i++) {
        const ShownPiece *shown = &heap->pieces.items[i];

        omitted += shown->omitted;
        if (shown->piece.kind == PIECE_BLOCK) {
            blocks = with_item(blocks, block_json(shown, heap->counts_references, omitted));
            omitted = 0;
        }
    }
    return json_pack("{sI so so sI}", "size", (json_int_t)heap->size, "blocks", blocks, "free",
                     free_list_json(heap->free_list), "omitted_free", (json_int_t)heap->omitted_chunks);
}

static json_t *with_cell_memory(json_t *object, const Snapshot *snapshot)
{
    json_t *records = json_array(), *thunks = json_array();

    for (size_t i = 0; i < snapshot->records.count; i++)
        records = with_item(records, record_json(&snapshot->records.items[i], snapshot->has_stack));
    for (size_t i = 0; i < snapshot->thunks.count; i++)
        thunks = with_item(thunks, thunk_json(&snapshot->thunks.items[i]));
    json_object_update_new(
        object,
        json_pack("{sI sI sI so so so sI so* so* so*}", "sp", (json_int_t)snapshot->sp, "top",
                  (json_int_t)snapshot->top, "depth", (json_int_t)snapshot->depth, "records", records,
                  "static", with_rows(json_object(), &snapshot->statics), "thunks", thunks, "omitted_thunks",
                  (json_int_t)snapshot->omitted_thunks, "display", display_json(&snapshot->display),
                  "registers", snapshot->results.count ? with_rows(json_object(), &snapshot->results) : NULL,
                  "heap", heap_json(&snapshot->heap)));
    return object;
}

void stack_json(Text *out, const Snapshot *snapshot, const char *place, size_t time, const char *variant)
{
    json_t *object = json_pack("{si ss sI ss sI}", "version", JSON_VERSION, "file", snapshot->file, "line",
                               (json_int_t)snapshot->line, "at", place, "time", (json_int_t)time);

    object = snapshot->has_bytes ? with_byte_memory(object, snapshot) : with_cell_memory(object, snapshot);
    text_add_json(out, variant ? with_field(object, "variant", json_string(variant)) : object);
}
