/* The table of costs, as text and as JSON. */
#include <inttypes.h>
#include <string.h>

#include "view/compare/cost.h"
#include "view/compare/lines.h"
#include "view/json.h"

enum { KEPT = 5, SEARCHES, SAVES, FIGURES, NOTE_WIDTH = 76 };

static const struct {
    const char *heading, *field;
} columns[FIGURES] = {
    {N_("records"), "records"},         {N_("link cells"), "link_cells"},
    {N_("block cells"), "block_cells"}, {N_("links followed"), "links_followed"},
    {N_("highest TOP"), "highest_top"}, {N_("records kept"), "kept_records"},
    {N_("searches"), "searches"},       {N_("saves"), "saves"},
};

static int64_t figure(const Cost *cost, size_t column)
{
    const int64_t figures[FIGURES] = {(int64_t)cost->records,     (int64_t)cost->link_cells,
                                      (int64_t)cost->block_cells, (int64_t)cost->links_followed,
                                      cost->highest_top,          (int64_t)cost->kept_records,
                                      (int64_t)cost->searches,    (int64_t)cost->saves};

    return figures[column];
}

/* The last run has the scheme that was asked for, unless that is one of the usual ones. */
static bool has_column(const CostTable *table, size_t column)
{
    const Settings *last = &LAST(table->comparison.runs).settings;

    if (column == KEPT)
        return scheme_storage(&last->scheme)->keeps_records;
    return column < KEPT || last->dynamic_scope;
}

static const char *record_name(Arena *arena, const Scheme *scheme)
{
    return scheme_storage(scheme)->is_permanent ? scheme_storage(scheme)->name
                                                : scheme_record_name(arena, scheme);
}

static const char *row_name(Arena *arena, const Scheme *scheme)
{
    return arena_format(arena, "%s%s%s%s", record_name(arena, scheme),
                        scheme_gives_blocks_records(scheme) ? " --blocks=records" : "",
                        scheme_storage(scheme)->keeps_records ? " --storage=heap" : "",
                        scheme->has_shallow_access ? " --access=shallow" : "");
}

/* The names of the schemes are English words, so another language says what the usual ones mean. */
static const char *row_label(Arena *arena, const Scheme *scheme)
{
    static const char *const meanings[][2] = {
        {"blocks", N_("blocks share a record")},
        {"blocks --blocks=records", N_("each block has a record")},
        {"links", N_("the static chain")},
        {"display", N_("a display in each record")},
        {"dragon-display", N_("one display for the machine")},
        {"static", N_("static storage for all")},
    };
    const char *name = row_name(arena, scheme);

    for (size_t i = 0; language_in_use() != LANGUAGE_ENGLISH && i < COUNT_OF(meanings); i++) {
        if (strcmp(name, meanings[i][0]) == 0)
            return _(meanings[i][1]);
    }
    return name;
}

/* Every scheme has the faults of the program itself, and the first scheme has no others. */
static bool cannot_run(const Comparison *comparison, const ComparedRun *run)
{
    return run->outcome == OUTCOME_REJECTED ||
           (run->outcome == OUTCOME_FAULT &&
            strcmp(run->problem.message, comparison->runs.items[0].problem.message) != 0);
}

static void add_note(Text *out, const char *note)
{
    TextLines lines = {0};

    lines_wrap(out->arena, &lines, string_of(note), NOTE_WIDTH);
    for (size_t i = 0; i < lines.count; i++)
        text_format(out, "%s%s\n", i ? "  " : "\n", lines.items[i]);
}

static const char *problem_text(Arena *arena, const RunProblem *problem)
{
    return problem->line ? arena_format(arena, _("line %zu: %s"), problem->line, problem->message)
                         : problem->first_line;
}

static void add_notes(Text *out, const Comparison *comparison)
{
    const ComparedRun *first = &comparison->runs.items[0];

    for (size_t i = 0; i < comparison->runs.count; i++) {
        const ComparedRun *run = &comparison->runs.items[i];
        const char *name = row_label(out->arena, &run->settings.scheme),
                   *problem = problem_text(out->arena, &run->problem);

        if (cannot_run(comparison, run))
            add_note(out, arena_format(out->arena, _("%s cannot run this program: %s"), name, problem));
        else if (i == 0 && outcome_status(run->outcome) != 0)
            add_note(out,
                     arena_format(out->arena, _("The figures count only the part of the run before this: %s"),
                                  problem));
        else if (outcome_status(run->outcome) != outcome_status(first->outcome) &&
                 outcome_status(run->outcome) != 0)
            add_note(out, arena_format(out->arena, _("%s ended early: %s"), name, problem));
        else if (first->outcome == OUTCOME_FAULT && outcome_status(run->outcome) == 0)
            add_note(out, arena_format(out->arena, _("Under %s the program runs to its end."), name));
        else if (run->outputs[CHANNEL_OUTPUT].hash != first->outputs[CHANNEL_OUTPUT].hash)
            add_note(out, arena_format(out->arena, _("Under %s the program prints something else."), name));
    }
}

void cost_text(Text *out, const CostTable *table)
{
    const Comparison *comparison = &table->comparison;
    TextLines texts[1 + FIGURES] = {0}, *names = &texts[0], *figures = &texts[1];

    PUSH(out->arena, *names, _("scheme"));
    for (size_t column = 0; column < FIGURES; column++)
        PUSH(out->arena, figures[column], _(columns[column].heading));
    for (size_t i = 0; i < comparison->runs.count; i++) {
        const ComparedRun *run = &comparison->runs.items[i];

        PUSH(out->arena, *names, row_label(out->arena, &run->settings.scheme));
        for (size_t column = 0; column < FIGURES; column++)
            PUSH(out->arena, figures[column],
                 cannot_run(comparison, run)
                     ? "-"
                     : arena_format(out->arena, "%" PRId64, figure(&table->costs[i], column)));
    }

    size_t shown = 0;
    for (size_t column = 0; column < FIGURES; column++) {
        if (has_column(table, column))
            figures[shown++] = figures[column];
    }
    lines_write_table(out, texts, 1 + shown, 1);
    add_notes(out, comparison);
}

void cost_json(Text *out, const CostTable *table)
{
    json_t *schemes = json_array();

    for (size_t i = 0; i < table->comparison.runs.count; i++) {
        const ComparedRun *run = &table->comparison.runs.items[i];
        const Scheme *scheme = &run->settings.scheme;
        json_t *row = json_pack("{s:s, s:s, s:s, s:i}", "record", record_name(out->arena, scheme), "blocks",
                                scheme->blocks_are_records ? "records" : "shared", "storage",
                                scheme_storage(scheme)->name, "exit", run->exit_status);

        if (run->settings.dynamic_scope)
            with_field(row, "access", json_string(scheme->has_shallow_access ? "shallow" : "deep"));
        for (size_t column = 0; column < FIGURES; column++) {
            if (has_column(table, column))
                with_field(row, columns[column].field,
                           run->outcome == OUTCOME_REJECTED ? json_null()
                                                            : json_integer(figure(&table->costs[i], column)));
        }
        if (*run->problem.first_line)
            with_field(row, "message", valid_json_string(out->arena, string_of(run->problem.first_line)));
        with_item(schemes, row);
    }
    text_add_json(out, json_pack("{s:i, s:o}", "version", JSON_VERSION, "schemes", schemes));
}
