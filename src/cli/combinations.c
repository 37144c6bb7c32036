#include "cli/combinations.h"

#include <string.h>

#include "cli/console.h"
#include "cli/option_table.h"
#include "cli/output_names.h"
#include "cli/prompt.h"
#include "lang/languages.h"

/* Options that have no effect. At the prompt, a command can ask for any view and change most settings. */

/* An exercise is marked with the options that have made its page. */
static bool has_page(const Options *options)
{
    return options->html_file || options->mark_folder;
}

/* Whether the test is true for the settings of some run. */
static bool some_run(const Options *options, bool (*test)(const Settings *settings))
{
    for (size_t i = 0; i < options->variants.list.count; i++) {
        Settings settings = variant_apply(options->variants.list.items[i], options->settings);

        if (test(&settings))
            return true;
    }
    return !options->compares && test(&options->settings);
}

static bool has_dynamic_scope(const Settings *settings)
{
    return settings->dynamic_scope;
}

static bool splits_chunks(const Settings *settings)
{
    return settings->heap.fit != FIT_FIXED;
}

const char *lacks_bytes(const Options *options)
{
    return options->settings.language->has_bytes || options->settings.data_model == MODEL_LP64
               ? NULL
               : _("a program in C");
}

const char *lacks_cells(const Options *options)
{
    return options->settings.language->has_bytes
               ? _("another language than C, which has its own frames and blocks")
               : NULL;
}

const char *lacks_checks(const Options *options)
{
    return options->settings.language->takes_unchecked ? NULL : _("a program in Pascal or C");
}

const char *lacks_levels(const Options *options)
{
    for (size_t i = 0; i < options->given.count; i++) {
        if (options->given.items[i].row->ways && strcmp(options->given.items[i].row->name, "--check") != 0)
            return NULL;
    }
    return !options->settings.scheme.first_level || prompt_is_wanted(options)
               ? NULL
               : _("a view, such as --stack-at, --layout, --calls, --trace or --compare");
}

const char *lacks_dialect(const Options *options)
{
    if (language_dialect(options->settings.language, options->settings.dialect))
        return NULL;
    return _("a program in the language that has this dialect; --source chooses the language");
}

const char *lacks_dynamic_scope(const Options *options)
{
    bool asks_nothing = !options->settings.binds_shallow; /* static scope binds deep too */

    return asks_nothing || prompt_is_wanted(options) || some_run(options, has_dynamic_scope)
               ? NULL
               : "--scope=dynamic";
}

const char *lacks_names_to_find(const Options *options)
{
    bool asks_nothing = !options->settings.scheme.has_shallow_access;

    return asks_nothing || some_run(options, has_dynamic_scope) ? NULL : "--scope=dynamic";
}

const char *lacks_run(const Options *options)
{
    return options->shows_quadruples ? _("a run, and --quadruples runs nothing") : NULL;
}

const char *lacks_objects(const Options *options)
{
    return lacks_cells(options) ? lacks_cells(options) : lacks_run(options);
}

const char *lacks_splitting(const Options *options)
{
    return some_run(options, splits_chunks) ? lacks_run(options)
                                            : _("a fit that splits chunks, such as --fit=first");
}

const char *lacks_steps(const Options *options)
{
    if (prompt_is_wanted(options) || options->shows_quadruples || options->traces || has_page(options))
        return NULL;
    return _("--quadruples, --trace, --html or --debug");
}

static const char *lacks_picture(const Options *options)
{
    const SnapshotStyle *style = &options->style;
    bool asks_nothing =
        !style->show && !style->forms && !style->blank && !style->grows_up && !style->access_links;

    if (asks_nothing || prompt_is_wanted(options) || options->shows_layout || options->stack_places.count)
        return NULL;
    return _("a picture: --stack-at or --layout");
}

const char *lacks_picture_or_page(const Options *options)
{
    return has_page(options) || !lacks_picture(options) ? NULL
                                                        : _("a picture: --stack-at, --layout or --html");
}

const char *lacks_exercise(const Options *options)
{
    return has_page(options) && options->style.blank ? NULL : _("an exercise: --html with --blank");
}

const char *lacks_blank_picture(const Options *options)
{
    if (!has_page(options))
        return NULL;
    if (!options->style.blank)
        return _("--blank, to make the page an exercise");
    return options->stack_places.count == 1 && !options->compares ? NULL
                                                                  : _("one place and one run in an exercise");
}

static const char *lacks_question(const Options *options)
{
    unsigned blank = options->style.blank;

    if (blank & GROUP_OUTPUT && (!has_page(options) || options->stack_places.count))
        return _("--html, and no --stack-at, for 'output'");
    if (has_page(options) && !options->stack_places.count)
        return blank & ~(unsigned)(GROUP_OUTPUT | GROUP_HEAP) ? _("a place for its picture: --stack-at")
                                                              : NULL;
    return lacks_picture(options);
}

const char *lacks_place(const Options *options)
{
    return options->stack_places.count ? NULL : "--stack-at";
}

static bool has_display(const Settings *settings)
{
    Reach reach = scheme_reach(&settings->scheme);

    return reach == REACH_DISPLAY || reach == REACH_ONE_DISPLAY;
}

static bool has_access_links(const Settings *settings)
{
    return scheme_reach(&settings->scheme) == REACH_ACCESS_LINKS;
}

/* A list may name a single kind of link only if some run has it. Otherwise a worksheet would be its own key.
 */
static const char *lacks_link(const Options *options, unsigned groups)
{
    bool draws_as_access = options->style.access_links && some_run(options, has_display);

    if ((groups & GROUP_LINKS) == GROUP_LINKS || prompt_is_wanted(options))
        return NULL;
    if (groups & GROUP_ACCESS && !draws_as_access && !some_run(options, has_access_links))
        return _("a record that has access links, such as --record=links");
    if (groups & GROUP_DISPLAY && !some_run(options, has_display))
        return _("a record that has a display, such as --record=display");
    return groups & GROUP_SEARCH && !some_run(options, has_dynamic_scope) ? "--scope=dynamic" : NULL;
}

const char *lacks_worksheet(const Options *options)
{
    const char *lacking = lacks_question(options);

    return lacking ? lacking : lacks_link(options, options->style.blank);
}

const char *lacks_labels(const Options *options)
{
    if (options->style.language == language_in_use() || prompt_is_wanted(options) || options->shows_layout ||
        options->stack_places.count || has_page(options) || options->shows_calls)
        return NULL;
    return _("a picture; --language chooses the language of everything else");
}

const char *lacks_shown_picture(const Options *options)
{
    if (options->style.forms && (options->shows_layout || options->format == FORMAT_JSON))
        return _("--stack-at as text or SVG, or --html, for 'graph' and 'array-rows'");

    const char *lacking = lacks_picture_or_page(options);
    return lacking ? lacking : lacks_link(options, options->style.show);
}

const char *lacks_display(const Options *options)
{
    Reach reach = scheme_reach(&options->settings.scheme);

    if (options->variants.counts[AXIS_RECORD])
        return lacks_picture_or_page(options);
    if (reach == REACH_DISPLAY || (reach == REACH_ACCESS_LINKS && options->style.access_links))
        return lacks_picture_or_page(options);
    if (reach == REACH_ONE_DISPLAY && !options->style.access_links)
        return lacks_picture_or_page(options);
    return options->style.access_links ? _("a record that has access links, such as --record=links")
                                       : _("a record that has a display, such as --record=display");
}

const char *lacks_view(const Options *options)
{
    if (!options->output_file && options->format == FORMAT_TEXT)
        return NULL;
    if (options->html_file)
        return _("another view than --html, which writes a file of its own");
    for (size_t i = 0; i < options->given.count; i++) {
        if (options->given.items[i].row->formats)
            return NULL;
    }
    return _("a view, such as --stack-at, --layout, --calls, --trace or --compare");
}

/* Whether the option asks for something that no run of the comparison has, as in --pass=need
 * --compare=name,value. */
static bool is_overridden(Arena *arena, const Options *options, const GivenOption *given)
{
    const Variants *variants = &options->variants;
    const Choice *choice =
        choice_of_option(arena, given->row->name + strspn(given->row->name, "-"), given->value);

    if (!choice || choice->value == 0 || !variants->counts[choice->axis])
        return false;
    for (size_t i = 0; i < variants->list.count; i++) {
        if (choice_includes(choice, variants->list.items[i].choices[choice->axis]))
            return false;
    }
    return true;
}

const char *combination_no_effect(Arena *arena, const Options *options, const GivenOption *given)
{
    const OptionRow *row = given->row;
    const char *lacking = row->lacks ? row->lacks(options) : NULL;

    if (lacking)
        return arena_format(arena, _("%s needs %s"), row->name, lacking);
    if (is_overridden(arena, options, given))
        return arena_format(
            arena, _("%s=%s has no effect, because the list of --compare decides that; add it to the list"),
            row->name, given->value);
    return NULL;
}

/* Actions */

static bool actions_agree(const OptionRow *one, const OptionRow *other)
{
    if (!one->ways || !other->ways || one->ways & other->ways)
        return true;
    if (one->ways & PROMPTING && !one->formats && other->command)
        complain("%s cannot be used with %s; at the prompt there is %s", other->name, one->name,
                 _(other->command));
    else
        complain("%s cannot be used with %s", one->name, other->name);
    return false;
}

/* The given options, once each, in the order of the table. */
typedef VECTOR(const OptionRow *) Rows;

static Rows given_rows(Arena *arena, const Options *options)
{
    Rows rows = {0};

    FOR_EACH_OPTION (row) {
        if (options_find(options, row->name))
            PUSH(arena, rows, row);
    }
    return rows;
}

static bool has_program(const OptionRow *row, const Options *options)
{
    if (options->files.count || !row->ways || row->ways & (PROMPTING | CHECKING_ENTRIES))
        return true;
    complain("%s needs the file of a program; - is standard input", row->name);
    return false;
}

static bool has_effect(Arena *arena, const OptionRow *row, const Options *options)
{
    const char *reason = combination_no_effect(arena, options, options_find(options, row->name));

    if (reason)
        complain("%s", reason);
    return !reason;
}

static bool has_format(Arena *arena, const OptionRow *row, const Options *options)
{
    /* When a comparison draws pictures, they can be its whole result. */
    bool only_draws = row->ways & COMPARING && options->stack_places.count && options->format == FORMAT_SVG;

    if (!row->formats || row->formats & 1U << options->format || only_draws)
        return true;
    if (options_find(options, "--format"))
        complain("%s takes --format=%s", row->name, format_names(arena, row->formats));
    else
        complain("%s cannot write %s; it takes --format=%s", row->name, options->output_file,
                 format_names(arena, row->formats));
    return false;
}

static bool settings_agree(const Options *options)
{
    const Scheme *scheme = &options->settings.scheme;
    const char *conflict = heap_options_conflict(&options->settings.heap);

    if (conflict)
        complain("%s", conflict);
    else if (scheme_storage(scheme)->is_permanent && (scheme->record.count || scheme->blocks_are_records))
        complain("--storage=static has one fixed record for each procedure, so it cannot be used with "
                 "--record or --blocks=records; --storage=stack can");
    else if (scheme_storage(scheme)->keeps_records && options->shows_quadruples &&
             options->settings.tells_steps)
        complain("--quadruples --sequences lists the instructions for a stack, so it cannot be used with "
                 "--storage=heap");
    else if (options->shows_calls && options->stack_places.count && options->format == FORMAT_SVG)
        complain("an SVG file holds one picture, so give either --calls or --stack-at");
    else if (options->compares && options->format == FORMAT_SVG && !options->output_file)
        complain("each run of --compare gets SVG files of its own, so -o must name them, as in -o stack.svg");
    else
        return true;
    return false;
}

bool combination_check(Arena *arena, Options *options)
{
    Rows rows = given_rows(arena, options);

    if (options->output_file && !options_find(options, "--format"))
        options->format = format_of_name(arena, options->output_file);
    for (size_t i = 0; i < rows.count; i++) {
        for (size_t j = i + 1; j < rows.count; j++) {
            if (!actions_agree(rows.items[i], rows.items[j]))
                return false;
        }
    }
    for (size_t i = 0; i < rows.count; i++) {
        const OptionRow *row = rows.items[i];

        if (!has_program(row, options) || !has_effect(arena, row, options) ||
            !has_format(arena, row, options))
            return false;
    }
    return settings_agree(options) && output_names_check(options);
}
