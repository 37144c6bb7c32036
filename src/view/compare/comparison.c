/* The table has one row for each distinct result. Of a long result it shows the first lines, the last line,
 * and the lines at which the result differs from the others. */
#include "view/compare/comparison.h"

#include <string.h>

#include "view/compare/lines.h"

enum {
    TABLE_WIDTH = 79,
    LABEL_WIDTH = 24, /* or more, if the results leave room */
    GAP = 3,
    WHOLE_LINES = 12, /* a result no longer than this is shown whole */
    FIRST_LINES = 3,
};

typedef struct {
    VECTOR(const ComparedRun *) runs;
    TextLines label, result;
    TextLines shown; /* the lines of the result that are chosen, and any remarks */
} ResultRow;

typedef struct {
    const Comparison *comparison;
    Arena *arena;
    VECTOR(ResultRow) rows;
    Axis last_axis; /* the last that varies; a label lists its choices on one line */
    bool shows_values;
    size_t label_width, result_width;
} ResultTable;

bool comparison_is_silent(const Comparison *comparison)
{
    for (size_t i = 0; i < comparison->runs.count; i++) {
        if (comparison->runs.items[i].outputs[CHANNEL_OUTPUT].text.length)
            return false;
    }
    return true;
}

static bool have_same_result(const Comparison *comparison, const ComparedRun *a, const ComparedRun *b)
{
    for (size_t i = 0; i < CHANNEL_COUNT; i++) {
        String one = a->outputs[i].text, other = b->outputs[i].text;

        if (a->outputs[i].hash != b->outputs[i].hash || one.length != other.length ||
            memcmp(one.bytes, other.bytes, one.length) != 0)
            return false;
    }
    return a->exit_status == b->exit_status && strcmp(a->problem.first_line, b->problem.first_line) == 0 &&
           (!comparison_is_silent(comparison) || a->values_hash == b->values_hash);
}

size_t comparison_result_number(const Comparison *comparison, const ComparedRun *run)
{
    size_t number = 0;

    while (!have_same_result(comparison, &comparison->runs.items[number], run))
        number++;
    return number;
}

static void group_runs(ResultTable *table)
{
    const Comparison *comparison = table->comparison;

    for (size_t i = 0; i < comparison->runs.count; i++) {
        const ComparedRun *run = &comparison->runs.items[i];
        size_t row = 0;

        while (row < table->rows.count &&
               !have_same_result(comparison, table->rows.items[row].runs.items[0], run))
            row++;
        if (row == table->rows.count)
            PUSH(table->arena, table->rows, (ResultRow){0});
        PUSH(table->arena, table->rows.items[row].runs, run);
    }
}

/* For each axis that varies before the last: its choice in `variant`, or its heading if that is NULL. */
static Text label_start(const ResultTable *table, const Variant *variant)
{
    Text text = {.arena = table->arena};

    for (Axis axis = 0; axis < table->last_axis; axis++) {
        if (variants_vary(&table->comparison->variants, axis))
            text_format(&text, "%s: ", variant ? variant_label(*variant, axis) : axis_heading(axis));
    }
    return text;
}

/* Runs that differ only on the last axis share a line: "dynamic: name, value". */
static void add_label(const ResultTable *table, ResultRow *row, size_t width)
{
    const ComparedRun **runs = row->runs.items;
    Axis axis = table->last_axis;

    for (size_t first = 0, end = 0; first < row->runs.count; first = end) {
        Text label = label_start(table, &runs[first]->variant), words = {.arena = table->arena};

        for (; end < row->runs.count && variants_agree_before(runs[first]->variant, runs[end]->variant, axis);
             end++)
            text_format(&words, "%s%s", end > first ? ", " : "", variant_label(runs[end]->variant, axis));
        text_add(&label,
                 axis == AXIS_MODE && end - first == MODE_COUNT ? _("every mode") : text_chars(&words));
        lines_wrap(table->arena, &row->label, text_string(&label), width);
    }
}

static const char *label_heading(const ResultTable *table)
{
    Text heading = label_start(table, NULL);

    text_add(&heading, axis_heading(table->last_axis));
    return text_chars(&heading);
}

static const char *result_heading(const ResultTable *table)
{
    return table->shows_values ? _("final values") : _("output");
}

static void label_rows(ResultTable *table, size_t width)
{
    table->label_width = line_width(label_heading(table));
    for (size_t i = 0; i < table->rows.count; i++) {
        ResultRow *row = &table->rows.items[i];

        row->label.count = 0;
        add_label(table, row, width);
        table->label_width = lines_width(row->label, table->label_width);
    }
}

static void add_lines(const ResultTable *table, ResultRow *row, String rest)
{
    while (rest.length) {
        const char *end = memchr(rest.bytes, '\n', rest.length);
        size_t length = end ? (size_t)(end - rest.bytes) : rest.length;

        lines_wrap(table->arena, &row->result, (String){rest.bytes, length}, table->result_width);
        length += end != NULL;
        rest = (String){rest.bytes + length, rest.length - length};
    }
}

static void add_files(const ResultTable *table, ResultRow *row)
{
    for (int channel = CHANNEL_OUTPUT + 1; channel < CHANNEL_COUNT; channel++) {
        String written = row->runs.items[0]->outputs[channel].text;
        Text text = {.arena = table->arena};

        if (!written.length)
            continue;
        text_format(&text, _("to channel %d: "), channel);
        text_add_bytes(&text, written.bytes, written.length);
        add_lines(table, row, text_string(&text));
    }
}

static void add_values(const ResultTable *table, ResultRow *row)
{
    const ComparedRun *run = row->runs.items[0];

    for (size_t i = 0; i < run->values.count; i++) {
        const FinalValue *value = &run->values.items[i];

        lines_wrap(table->arena, &row->result,
                   string_of(arena_format(table->arena, "%s = %s", value->name, value->value)),
                   table->result_width);
    }
}

/* Puts each row's values side by side, in columns, if they all fit. */
static void join_values(ResultTable *table)
{
    size_t widths[WHOLE_LINES] = {0}, total = 0;

    for (size_t i = 0; i < table->rows.count; i++) {
        const ResultRow *row = &table->rows.items[i];

        if (row->result.count > WHOLE_LINES || row->result.count != row->runs.items[0]->values.count)
            return;
        for (size_t j = 0; j < row->result.count; j++) {
            size_t width = line_width(row->result.items[j]) + GAP;

            if (width > widths[j]) {
                total += width - widths[j];
                widths[j] = width;
            }
        }
    }
    for (size_t i = 0; total <= table->result_width + GAP && i < table->rows.count; i++) {
        TextLines *result = &table->rows.items[i].result;
        Text line = {.arena = table->arena};

        for (size_t j = 0; j < result->count; j++)
            text_add_padded(&line, result->items[j], j + 1 < result->count ? widths[j] : 0);
        if (result->count) {
            result->items[0] = text_chars(&line);
            result->count = 1;
        }
    }
}

/* Marks the first lines, the last line, and for any two results the first line at which they differ. */
static bool *important_lines(const ResultTable *table, size_t count)
{
    bool *is_important = NEW_ARRAY(table->arena, bool, count);

    for (size_t i = 0; i < count; i++)
        is_important[i] = count <= WHOLE_LINES || i < FIRST_LINES || i + 1 == count;
    for (size_t i = 0; i < table->rows.count; i++) {
        for (size_t j = 0; j < i; j++) {
            size_t line = lines_in_common(table->rows.items[i].result, table->rows.items[j].result);

            if (line < count)
                is_important[line] = true;
        }
    }
    return is_important;
}

static const char *problem_text(Arena *arena, const RunProblem *problem)
{
    if (!problem->line)
        return problem->first_line;
    return problem->severity == SEVERITY_FAULT
               ? arena_format(arena, _("line %zu: fault: %s"), problem->line, problem->message)
               : arena_format(arena, _("line %zu: error: %s"), problem->line, problem->message);
}

static bool is_cut(const ComparedRun *run)
{
    for (size_t i = 0; i < CHANNEL_COUNT; i++) {
        if (run->outputs[i].is_cut)
            return true;
    }
    return false;
}

static bool has_written(const ComparedRun *run)
{
    for (size_t i = 0; i < CHANNEL_COUNT; i++) {
        if (run->outputs[i].text.length)
            return true;
    }
    return false;
}

static void choose_lines(const ResultTable *table, ResultRow *row)
{
    const ComparedRun *run = row->runs.items[0];
    const bool *is_important = important_lines(table, row->result.count);
    Arena *arena = table->arena;
    size_t skipped = 0;

    for (size_t i = 0; i < row->result.count; i++) {
        if (!is_important[i]) {
            skipped++;
            continue;
        }
        if (skipped)
            PUSH(arena, row->shown,
                 skipped == 1
                     ? row->result.items[i - 1]
                     : arena_format(arena, PLURAL("… %zu line …", "… %zu lines …", skipped), skipped));
        PUSH(arena, row->shown, row->result.items[i]);
        skipped = 0;
    }
    if (is_cut(run))
        PUSH(arena, row->shown, _("… and more than can be kept"));
    if (*run->problem.message)
        lines_wrap(arena, &row->shown, string_of(problem_text(arena, &run->problem)), table->result_width);
    if (run->outcome == OUTCOME_STOPPED && run->exit_status)
        PUSH(arena, row->shown, arena_format(arena, _("(exit status %d)"), run->exit_status));
    if (!row->shown.count)
        PUSH(arena, row->shown, _("(nothing)"));
}

/* If two rows look alike, the reader must be told why they are not one row. */
static void note_hidden_difference(const ResultTable *table, ResultRow *row)
{
    for (const ResultRow *other = table->rows.items; other < row; other++) {
        if (other->shown.count == row->shown.count &&
            lines_in_common(other->shown, row->shown) == row->shown.count) {
            PUSH(table->arena, row->shown, _("(differs in white space, or in what is not shown)"));
            return;
        }
    }
}

static void write_line(const ResultTable *table, const char *label, const char *result, Text *out)
{
    text_add_padded(out, label, *result ? table->label_width + GAP : 0);
    text_format(out, "%s\n", result);
}

static const char *rule(Arena *arena, size_t width)
{
    Text text = {.arena = arena};

    for (size_t i = 0; i < width; i++)
        text_add(&text, "─");
    return text_chars(&text);
}

static void write_rows(const ResultTable *table, Text *out)
{
    bool has_tall_row = false;

    for (size_t i = 0; i < table->rows.count; i++)
        has_tall_row =
            has_tall_row || table->rows.items[i].shown.count > 1 || table->rows.items[i].label.count > 1;
    write_line(table, label_heading(table), result_heading(table), out);
    for (size_t i = 0; i < table->rows.count; i++) {
        const ResultRow *row = &table->rows.items[i];

        if (i == 0 || has_tall_row)
            write_line(table, rule(table->arena, table->label_width), rule(table->arena, table->result_width),
                       out);
        for (size_t j = 0; j < row->label.count || j < row->shown.count; j++)
            write_line(table, j < row->label.count ? row->label.items[j] : "",
                       j < row->shown.count ? row->shown.items[j] : "", out);
    }
}

/* Wraps the results to the greatest width that they may have. Then narrows the column to the widest line. */
static void fill_rows(ResultTable *table)
{
    size_t width = line_width(result_heading(table));

    for (size_t i = 0; i < table->rows.count; i++) {
        ResultRow *row = &table->rows.items[i];

        if (table->shows_values)
            add_values(table, row);
        else
            add_lines(table, row, row->runs.items[0]->outputs[CHANNEL_OUTPUT].text);
    }
    if (table->shows_values)
        join_values(table);
    for (size_t i = 0; i < table->rows.count; i++)
        add_files(table, &table->rows.items[i]);
    for (size_t i = 0; i < table->rows.count; i++) {
        choose_lines(table, &table->rows.items[i]);
        note_hidden_difference(table, &table->rows.items[i]);
        width = lines_width(table->rows.items[i].shown, width);
    }
    table->result_width = width;
}

static void write_remark(const char *remark, Text *out)
{
    TextLines lines = {0};

    lines_wrap(out->arena, &lines, string_of(remark), TABLE_WIDTH);
    for (size_t i = 0; i < lines.count; i++)
        text_format(out, "%s\n", lines.items[i]);
}

static const char *fixed_remark(Arena *arena, const SourceLanguage *language, const FixedFormals *fixed)
{
    if (!language->has_mode_clauses)
        return arena_format(arena,
                            _("In %s (line %zu), the heading fixes the mode of %s. Change it to compare."),
                            fixed->procedure, fixed->line, fixed->formals);
    return arena_format(
        arena, _("In %s (line %zu), the clause '%s %s' fixes the mode. Remove it to compare."),
        fixed->procedure, fixed->line,
        fixed->mode == MODE_VALUE_RESULT ? "value result" : mode_name(fixed->mode), fixed->formals);
}

/* One row can mean that the comparison could not show a difference. This says why. */
static void explain_one_row(const ResultTable *table, Text *out)
{
    const Comparison *comparison = table->comparison;
    const ComparedRun *run = &comparison->runs.items[0];
    Text remarks = {.arena = out->arena};

    if (variants_vary(&comparison->variants, AXIS_MODE)) {
        if (!comparison->has_varied_formal)
            write_remark(_("No formal parameter takes its mode from the comparison."), &remarks);
        if (comparison->has_named_formal)
            write_remark(_("A formal that --pass names has that mode in every run."), &remarks);
        for (size_t i = 0; i < comparison->fixed.count; i++)
            write_remark(fixed_remark(out->arena, run->settings.language, &comparison->fixed.items[i]),
                         &remarks);
    }
    if (!has_written(run) && !*run->problem.message && !variants_concern_heap(&comparison->variants))
        write_remark(
            arena_format(out->arena,
                         _("Nothing is printed, and the table sees only the outermost variables. Add a "
                           "statement such as %s after the call that you want to compare."),
                         run->settings.language->print_example),
            &remarks);
    if (remarks.length)
        text_format(out, "\n%s", text_chars(&remarks));
}

void comparison_table(Text *out, const Comparison *comparison)
{
    ResultTable table = {.comparison = comparison, .arena = out->arena};

    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        if (variants_vary(&comparison->variants, axis))
            table.last_axis = axis;
    }
    for (size_t i = 0; i < comparison->runs.count; i++)
        table.shows_values = table.shows_values || comparison->runs.items[i].values.count;
    table.shows_values = table.shows_values && comparison_is_silent(comparison);
    group_runs(&table);
    label_rows(&table, LABEL_WIDTH);
    table.result_width = TABLE_WIDTH - GAP - table.label_width;
    fill_rows(&table);
    label_rows(&table, TABLE_WIDTH - GAP - table.result_width);
    write_rows(&table, out);
    if (table.rows.count == 1 && comparison->runs.count > 1)
        explain_one_row(&table, out);
    if (variants_concern_heap(&comparison->variants)) {
        text_add(out, "\n");
        comparison_heap_table(out, comparison);
    }
}
