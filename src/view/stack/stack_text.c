#include "view/stack/stack_text.h"

#include <inttypes.h>

#include "view/stack/caption.h"

enum { MARK_WIDTH = 4 };

typedef struct {
    Text *out;
    const Snapshot *snapshot;
    size_t address_width, label_width, value_width;
} Table;

static const char *expr(const Table *table, const char *english)
{
    return translated(table->snapshot->style.language, english);
}

/* The borders and arrows are ASCII, since terminals disagree on the width of the prettier characters. */
static const char *arrow(PointerKind pointer)
{
    if (pointer == POINTER_CONTROL)
        return "==> ";
    if (pointer == POINTER_DISPLAY)
        return "..> ";
    return pointer == POINTER_NONE ? "" : "--> ";
}

static const char *label_text(const Row *row)
{
    return row->count > 1 ? "..." : row->label;
}

static const char *value_column(const Table *table, const Row *row)
{
    Arena *arena = table->out->arena;

    if (row->count > 1)
        return arena_format(arena, "%zu %s", row->count, expr(table, "cells"));
    return row->pointer == POINTER_NONE ? row->value
                                        : arena_format(arena, "%s%s", arrow(row->pointer), row->value);
}

static void widen(size_t *width, const char *text)
{
    size_t needed = string_width(string_of(text));

    if (needed > *width)
        *width = needed;
}

static void measure(Table *table, const Rows *rows)
{
    for (size_t i = 0; i < rows->count; i++) {
        widen(&table->label_width, label_text(&rows->items[i]));
        widen(&table->value_width, value_column(table, &rows->items[i]));
    }
    if (rows->count) {
        widen(&table->address_width, arena_format(table->out->arena, "%" PRId64, rows->items[0].address));
        widen(&table->address_width, arena_format(table->out->arena, "%" PRId64, LAST(*rows).address));
    }
}

/* A line across the table, with a heading beside it. */
static void add_rule(const Table *table, char stroke, const char *heading)
{
    const size_t widths[] = {table->label_width, table->value_width};

    text_add_blanks(table->out, MARK_WIDTH + table->address_width + 1);
    for (size_t column = 0; column < COUNT_OF(widths); column++) {
        text_add(table->out, "+");
        for (size_t i = 0; i < widths[column] + 2; i++)
            text_add_bytes(table->out, &stroke, 1);
    }
    text_format(table->out, "+%s%s\n", *heading ? " " : "", heading);
}

static void add_row(const Table *table, const Row *row)
{
    const Snapshot *snapshot = table->snapshot;
    bool is_top = row->address + (int64_t)row->count - 1 == snapshot->top;
    Text *out = table->out;

    text_add_padded(out, row->address == snapshot->sp ? "SP" : is_top ? "TOP" : "", MARK_WIDTH);
    text_format(out, "%*" PRId64 " | ", (int)table->address_width, row->address);
    text_add_padded(out, label_text(row), table->label_width);
    text_add(out, " | ");
    text_add_padded(out, value_column(table, row), table->value_width);
    text_format(out, " |%s%s\n", *row->note ? " " : "", row->note);
}

static const char *group_heading(const Table *table, const Row *row)
{
    const char *block =
        row->block ? arena_format(table->out->arena, "%s %zu", expr(table, "block"), row->block) : "";

    return caption_join(table->out->arena, block, row->role == ROLE_ELEMENT ? expr(table, "arrays") : "");
}

static bool starts_group(const Row *row, const Row *before)
{
    return row->block != before->block || (row->role == ROLE_ELEMENT) != (before->role == ROLE_ELEMENT) ||
           (row->role == ROLE_UNUSED) != (before->role == ROLE_UNUSED);
}

static void add_rows(const Table *table, const Rows *rows)
{
    for (size_t i = 0; i < rows->count; i++) {
        const Row *row = &rows->items[i];

        if (i > 0 && starts_group(row, row - 1))
            add_rule(table, '-', group_heading(table, row));
        add_row(table, row);
    }
}

static void add_record(const Table *table, const Record *record)
{
    Arena *arena = table->out->arena;
    const char *line = record->line ? caption_line(arena, record->line, table->snapshot->style.language) : "";

    if (record->omitted) {
        add_rule(table, '=', "");
        text_add_blanks(table->out, MARK_WIDTH + table->address_width + 1);
        text_format(table->out, ": %zu %s\n", record->omitted, expr(table, "records left out"));
    }
    add_rule(table, '=',
             caption_join(arena, arena_format(arena, "%s %s", expr(table, "record"), record->title), line));
    add_rows(table, &record->rows);
}

static void add_thunks(const Table *table)
{
    const Snapshot *snapshot = table->snapshot;

    if (snapshot->omitted_thunks)
        text_format(table->out, "%zu %s\n", snapshot->omitted_thunks, expr(table, "older thunks left out"));
    for (size_t i = 0; i < snapshot->thunks.count; i++) {
        const RunningThunk *thunk = &snapshot->thunks.items[i];

        text_format(table->out, "thunk %s = %s, %s, %s --> %" PRId64 "\n", thunk->formal, thunk->text,
                    caption_line(table->out->arena, thunk->line, snapshot->style.language),
                    expr(table, "environment"), thunk->environment);
    }
}

void stack_text(Text *out, const Snapshot *snapshot)
{
    Table table = {.out = out, .snapshot = snapshot};

    measure(&table, &snapshot->statics);
    for (size_t i = 0; i < snapshot->records.count; i++)
        measure(&table, &snapshot->records.items[i].rows);
    if (snapshot->statics.count) {
        add_rule(&table, '=', expr(&table, "static area"));
        add_rows(&table, &snapshot->statics);
    }
    for (size_t i = 0; i < snapshot->records.count; i++)
        add_record(&table, &snapshot->records.items[i]);
    add_rule(&table, '=', "");
    add_thunks(&table);
}
