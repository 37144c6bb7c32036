#include "view/page/row_log.h"

#include <stdlib.h>
#include <string.h>

enum { NEAR = 256 }; /* cells; a pointer that reaches further is probably the same in every record */

RowLog row_log_new(Arena *arena, json_t *owner, const char *key)
{
    json_t *json = json_pack("{s[]}", "steps");
    RowLog log = {.steps = json_object_get(json, "steps")};

    json_object_set_new(owner, key, json);
    log.notes = value_table_new(arena, json, "notes");
    log.looks = value_table_new(arena, json, "looks");
    log.rows = value_table_new(arena, json, "rows");
    return log;
}

size_t row_log_size(const RowLog *log)
{
    return log->steps_size + log->notes.size + log->looks.size + log->rows.size;
}

/* Addresses are written as distances, so the records of a recursion can share their rows. */
static json_int_t row_index(RowLog *log, Arena *scratch, const PictureRow *row, int64_t address_before)
{
    json_t *place = row->is_placed ? json_pack("[ii]", row->column, row->line) : NULL;
    json_int_t look = value_table_add(&log->looks, scratch,
                                      json_pack("[sIbsssbIo*]", row->kind, (json_int_t)row->count,
                                                row->opens_block, row->label, row->mark, row->arrow,
                                                row->is_variable, (json_int_t)row->records, place));
    json_int_t note = value_table_add(&log->notes, scratch, json_string(row->note));
    json_int_t reach = row->target - row->address;
    json_t *value = row->is_pointer && llabs(reach) < NEAR ? json_integer(reach) : json_string(row->value);

    return value_table_add(
        &log->rows, scratch,
        json_pack("[IIIo]", look, (json_int_t)(row->address - address_before), note, value));
}

/* Appends to `list` the indexes of the rows from `first` up to `end`. */
static json_t *add_rows(RowLog *log, Arena *scratch, json_t *list, PictureRows rows, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        json_array_append_new(
            list, json_integer(row_index(log, scratch, &rows.items[i], i ? rows.items[i - 1].address : 0)));
    return list;
}

bool is_same_row(const PictureRow *a, const PictureRow *b)
{
    return a->address == b->address && a->count == b->count && a->opens_block == b->opens_block &&
           a->records == b->records && a->column == b->column && a->line == b->line &&
           strcmp(a->value, b->value) == 0 && strcmp(a->label, b->label) == 0 &&
           strcmp(a->note, b->note) == 0 && strcmp(a->mark, b->mark) == 0 && strcmp(a->kind, b->kind) == 0 &&
           strcmp(a->arrow, b->arrow) == 0;
}

/* Adds the splices that turn the last picture into this one. Both are in order of address. */
static void add_splices(RowLog *log, Arena *scratch, json_t *step, PictureRows rows)
{
    const PictureRow *old = log->last.items;
    size_t passed = 0, old_count = log->last.count;

    for (size_t next = 0; next < rows.count || passed < old_count; next++, passed++) {
        size_t first = next, first_passed = passed;

        while (next < rows.count && passed < old_count && !is_same_row(&old[passed], &rows.items[next])) {
            int64_t distance = old[passed].address - rows.items[next].address;

            passed += distance <= 0;
            next += distance >= 0;
        }
        if (next == rows.count || passed == old_count) {
            next = rows.count;
            passed = old_count;
        }
        if (next > first || passed > first_passed)
            json_array_append_new(step, add_rows(log, scratch,
                                                 json_pack("[ii]", (int)first, (int)(passed - first_passed)),
                                                 rows, first, next));
    }
}

void row_log_add(RowLog *log, Arena *scratch, PictureRows picture, AddressRanges named, PictureRows folded)
{
    json_t *addresses = json_array();
    json_t *step =
        json_pack("[oo]", addresses, add_rows(log, scratch, json_array(), folded, 0, folded.count));

    for (size_t i = 0; i < named.count; i++)
        json_array_append_new(addresses, json_integer(named.items[i].address));
    add_splices(log, scratch, step, picture);
    json_array_append_new(log->steps, step);
    log->steps_size += json_text_size(step) + 1;
    log->last = picture;
}
