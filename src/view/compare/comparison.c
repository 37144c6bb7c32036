/* The table has a row for each distinct result. A long result is cut down to its first lines and those
 * that tell it from the others. */
#include "view/compare/comparison.h"

#include <string.h>

enum {
    TABLE_WIDTH = 79,
    LABEL_WIDTH = 24, /* or more, if the results leave room */
    GAP = 3,
    WHOLE_LINES = 12, /* a result no longer than this is shown whole */
    FIRST_LINES = 3,
};

typedef VECTOR(const char *) Lines;

typedef struct {
    VECTOR(const ComparedRun *) runs;
    Lines label, result, shown;
} Row;

typedef struct {
    const Comparison *comparison;
    Arena *arena;
    VECTOR(Row) rows;
    size_t mode_count, scope_count;
    bool shows_values;
    size_t label_width, result_width;
} Table;

bool comparison_is_silent(const Comparison *comparison)
{
    for (size_t i = 0; i < comparison->count; i++) {
        if (comparison->items[i].output.length)
            return false;
    }
    return true;
}

static size_t width_of(const char *line)
{
    return string_width(string_of(line));
}

static size_t widest(Lines lines, size_t least)
{
    for (size_t i = 0; i < lines.count; i++)
        least = width_of(lines.items[i]) > least ? width_of(lines.items[i]) : least;
    return least;
}

static String without_last_blanks(String string)
{
    while (string.length && string.bytes[string.length - 1] == ' ')
        string.length--;
    return string;
}

/* Adds one line of any length, broken at blanks where it has some. */
static void wrap(Arena *arena, Lines *lines, String line, size_t width)
{
    Text printable = {.arena = arena};

    text_add_printable(&printable, line);

    String rest = without_last_blanks(text_string(&printable));
    do {
        String piece = string_fit(rest, width);
        size_t end = piece.length;

        while (end > 0 && end < rest.length && rest.bytes[end] != ' ')
            end--;
        piece.length = end ? end : piece.length;
        PUSH(arena, *lines, arena_copy(arena, piece.bytes, without_last_blanks(piece).length));
        while (piece.length < rest.length && rest.bytes[piece.length] == ' ')
            piece.length++;
        rest = (String){rest.bytes + piece.length, rest.length - piece.length};
    } while (rest.length);
}

static bool have_same_result(const Table *table, const ComparedRun *a, const ComparedRun *b)
{
    return a->status == b->status && strcmp(a->message, b->message) == 0 &&
           a->output_hash == b->output_hash && a->output.length == b->output.length &&
           memcmp(a->output.bytes, b->output.bytes, a->output.length) == 0 &&
           (!table->shows_values || a->values_hash == b->values_hash);
}

static void group_runs(Table *table)
{
    const Comparison *comparison = table->comparison;

    for (size_t i = 0; i < comparison->count; i++) {
        const ComparedRun *run = &comparison->items[i];
        size_t row = 0;

        while (row < table->rows.count && !have_same_result(table, table->rows.items[row].runs.items[0], run))
            row++;
        if (row == table->rows.count)
            PUSH(table->arena, table->rows, (Row){0});
        PUSH(table->arena, table->rows.items[row].runs, run);
        table->mode_count += run->dynamic_scope == comparison->items[0].dynamic_scope;
        table->scope_count += run->pass == comparison->items[0].pass;
    }
}

/* The modes of the row's runs under one scope rule. */
static void add_label(const Table *table, Row *row, bool dynamic_scope, size_t width)
{
    Text modes = {.arena = table->arena};
    size_t count = 0;

    for (size_t i = 0; i < row->runs.count; i++) {
        if (row->runs.items[i]->dynamic_scope == dynamic_scope)
            text_format(&modes, "%s%s", count++ ? ", " : "", mode_name(row->runs.items[i]->pass));
    }
    if (!count)
        return;

    const char *label = count == MODE_COUNT ? "every mode" : text_chars(&modes);
    if (table->scope_count > 1)
        label = table->mode_count > 1
                    ? arena_format(table->arena, "%s: %s", scope_rule_name(dynamic_scope), label)
                    : scope_rule_name(dynamic_scope);
    wrap(table->arena, &row->label, string_of(label), width);
}

static const char *label_heading(const Table *table)
{
    if (table->scope_count == 1)
        return "mode";
    return table->mode_count == 1 ? "scope" : "scope: mode";
}

static const char *result_heading(const Table *table)
{
    return table->shows_values ? "final values" : "output";
}

static void label_rows(Table *table, size_t width)
{
    table->label_width = width_of(label_heading(table));
    for (size_t i = 0; i < table->rows.count; i++) {
        Row *row = &table->rows.items[i];

        row->label.count = 0;
        add_label(table, row, false, width);
        add_label(table, row, true, width);
        table->label_width = widest(row->label, table->label_width);
    }
}

static void add_output(const Table *table, Row *row)
{
    String rest = row->runs.items[0]->output;

    while (rest.length) {
        const char *end = memchr(rest.bytes, '\n', rest.length);
        size_t length = end ? (size_t)(end - rest.bytes) : rest.length;

        wrap(table->arena, &row->result, (String){rest.bytes, length}, table->result_width);
        length += end != NULL;
        rest = (String){rest.bytes + length, rest.length - length};
    }
}

static void add_values(const Table *table, Row *row)
{
    const ComparedRun *run = row->runs.items[0];

    for (size_t i = 0; i < run->values.count; i++) {
        const FinalValue *value = &run->values.items[i];

        wrap(table->arena, &row->result,
             string_of(arena_format(table->arena, "%s = %s", value->name, value->value)),
             table->result_width);
    }
}

/* Puts each row's values side by side, in columns, if they all fit. */
static void join_values(Table *table)
{
    size_t widths[WHOLE_LINES] = {0}, total = 0;

    for (size_t i = 0; i < table->rows.count; i++) {
        const Row *row = &table->rows.items[i];

        if (row->result.count > WHOLE_LINES || row->result.count != row->runs.items[0]->values.count)
            return;
        for (size_t j = 0; j < row->result.count; j++) {
            size_t width = width_of(row->result.items[j]) + GAP;

            if (width > widths[j]) {
                total += width - widths[j];
                widths[j] = width;
            }
        }
    }
    for (size_t i = 0; total <= table->result_width + GAP && i < table->rows.count; i++) {
        Lines *result = &table->rows.items[i].result;
        Text line = {.arena = table->arena};

        for (size_t j = 0; j < result->count; j++)
            text_add_padded(&line, result->items[j], j + 1 < result->count ? widths[j] : 0);
        if (result->count) {
            result->items[0] = text_chars(&line);
            result->count = 1;
        }
    }
}

static size_t common_lines(Lines a, Lines b)
{
    size_t count = 0;

    while (count < a.count && count < b.count && strcmp(a.items[count], b.items[count]) == 0)
        count++;
    return count;
}

/* The first lines, the last, and the first at which any two results part. */
static bool *telling_lines(const Table *table, size_t count)
{
    bool *tells = NEW_ARRAY(table->arena, bool, count);

    for (size_t i = 0; i < count; i++)
        tells[i] = count <= WHOLE_LINES || i < FIRST_LINES || i + 1 == count;
    for (size_t i = 0; i < table->rows.count; i++) {
        for (size_t j = 0; j < i; j++) {
            size_t line = common_lines(table->rows.items[i].result, table->rows.items[j].result);

            if (line < count)
                tells[line] = true;
        }
    }
    return tells;
}

static void choose_lines(const Table *table, Row *row)
{
    const ComparedRun *run = row->runs.items[0];
    const bool *tells = telling_lines(table, row->result.count);
    Arena *arena = table->arena;
    size_t skipped = 0;

    for (size_t i = 0; i < row->result.count; i++) {
        if (!tells[i]) {
            skipped++;
            continue;
        }
        if (skipped)
            PUSH(arena, row->shown,
                 skipped == 1 ? row->result.items[i - 1] : arena_format(arena, "… %zu lines …", skipped));
        PUSH(arena, row->shown, row->result.items[i]);
        skipped = 0;
    }
    if (run->is_output_cut)
        PUSH(arena, row->shown, "… and more than can be kept");
    if (*run->message)
        wrap(arena, &row->shown, string_of(run->short_message), table->result_width);
    if (!row->shown.count)
        PUSH(arena, row->shown, "(nothing)");
}

/* Two rows that look alike would pass for a failure to group them. */
static void note_hidden_difference(const Table *table, Row *row)
{
    for (const Row *other = table->rows.items; other < row; other++) {
        if (other->shown.count == row->shown.count &&
            common_lines(other->shown, row->shown) == row->shown.count) {
            PUSH(table->arena, row->shown, "(differs in white space, or in what is not shown)");
            return;
        }
    }
}

static void write_line(const Table *table, const char *label, const char *result, FILE *stream)
{
    Text line = {.arena = table->arena};

    text_add_padded(&line, label, *result ? table->label_width + GAP : 0);
    fprintf(stream, "%s%s\n", text_chars(&line), result);
}

static const char *rule(Arena *arena, size_t width)
{
    Text text = {.arena = arena};

    for (size_t i = 0; i < width; i++)
        text_add(&text, "─");
    return text_chars(&text);
}

static void write_rows(const Table *table, FILE *stream)
{
    bool has_tall_row = false;

    for (size_t i = 0; i < table->rows.count; i++)
        has_tall_row =
            has_tall_row || table->rows.items[i].shown.count > 1 || table->rows.items[i].label.count > 1;
    write_line(table, label_heading(table), result_heading(table), stream);
    for (size_t i = 0; i < table->rows.count; i++) {
        const Row *row = &table->rows.items[i];

        if (i == 0 || has_tall_row)
            write_line(table, rule(table->arena, table->label_width), rule(table->arena, table->result_width),
                       stream);
        for (size_t j = 0; j < row->label.count || j < row->shown.count; j++)
            write_line(table, j < row->label.count ? row->label.items[j] : "",
                       j < row->shown.count ? row->shown.items[j] : "", stream);
    }
}

/* Wraps the results to the width that they may have, then narrows that to what they take. */
static void fill_rows(Table *table)
{
    size_t width = width_of(result_heading(table));

    for (size_t i = 0; i < table->rows.count; i++)
        (table->shows_values ? add_values : add_output)(table, &table->rows.items[i]);
    if (table->shows_values)
        join_values(table);
    for (size_t i = 0; i < table->rows.count; i++) {
        choose_lines(table, &table->rows.items[i]);
        note_hidden_difference(table, &table->rows.items[i]);
        width = widest(table->rows.items[i].shown, width);
    }
    table->result_width = width;
}

void comparison_write_table(const Comparison *comparison, Arena *arena, FILE *stream)
{
    Table table = {.comparison = comparison, .arena = arena};

    for (size_t i = 0; i < comparison->count; i++)
        table.shows_values = table.shows_values || comparison->items[i].values.count;
    table.shows_values = table.shows_values && comparison_is_silent(comparison);
    group_runs(&table);
    label_rows(&table, LABEL_WIDTH);
    table.result_width = TABLE_WIDTH - GAP - table.label_width;
    fill_rows(&table);
    label_rows(&table, TABLE_WIDTH - GAP - table.result_width);
    write_rows(&table, stream);
}
