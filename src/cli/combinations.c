#include "cli/combinations.h"

#include <string.h>
#include <sys/stat.h>

#include "cli/console.h"

/* An action is an option that asks for something to be done. Each action belongs to one or more ways of
 * running. Two actions can be given together only if they share a way. */
enum {
    CHECKING = 1,
    WATCHING = 2,
    COMPARING = 4,
    PAGING = 8,
    PROMPTING = 16,
    CHECKING_ENTRIES = 32,
    TRANSLATING = 64,
    COSTING = 128,
};
enum { TEXT = 1 << FORMAT_TEXT, JSON = 1 << FORMAT_JSON, SVG = 1 << FORMAT_SVG, DOT = 1 << FORMAT_DOT };

typedef struct {
    bool is_given;
    const char *option;
    unsigned ways;
    unsigned formats; /* 0 if it writes no view */
    const char *format_names;
    const char *command; /* what does the same at the prompt */
} Action;

static bool actions_agree(const Action *actions, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t j = i + 1; actions[i].is_given && j < count; j++) {
            if (!actions[j].is_given || actions[i].ways & actions[j].ways)
                continue;
            if (actions[j].ways & PROMPTING && !actions[j].formats && actions[i].command)
                complain("%s cannot be used with %s; at the prompt there is %s", actions[i].option,
                         actions[j].option, actions[i].command);
            else
                complain("%s cannot be used with %s", actions[i].option, actions[j].option);
            return false;
        }
    }
    return true;
}

static bool action_can_be_done(const Action *action, const Options *options)
{
    if (!options->files.count && !(action->ways & (PROMPTING | CHECKING_ENTRIES)))
        complain("%s needs the file of a program; - is standard input", action->option);
    else if (!action->formats || action->formats & 1U << options->format)
        return true;
    else
        complain("%s takes --format=%s", action->option, action->format_names);
    return false;
}

static bool is_same_file(const char *path, const char *other)
{
    struct stat one, two;

    return stat(path, &one) == 0 && stat(other, &two) == 0 && S_ISREG(one.st_mode) &&
           one.st_dev == two.st_dev && one.st_ino == two.st_ino;
}

static bool may_be_written(const Options *options, const char *option, const char *path)
{
    if (path && (!*path || strcmp(path, "-") == 0)) {
        complain("%s needs the name of a file; standard output is /dev/stdout", option);
        return false;
    }
    for (size_t i = 0; path && i < options->files.count; i++) {
        if (is_same_file(path, options->files.items[i])) {
            complain("%s would write over the program %s", option, options->files.items[i]);
            return false;
        }
    }
    return true;
}

/* "--html main.alg more.alg" would make the first of the program's files the page. */
static bool page_is_no_source(const Options *options)
{
    const char *page = options->html_file, *suffix = page ? strrchr(page, '.') : NULL;

    for (size_t i = 0; suffix && i < options->files.count; i++) {
        const char *other = strrchr(options->files.items[i], '.');

        if (other && !strchr(other, '/') && strcmp(other, suffix) == 0) {
            complain("--html would write the page to %s, which looks like a program; try --html=page.html",
                     page);
            return false;
        }
    }
    return true;
}

/* Of these options the page knows only --show, and the other views draw no cells. */
static bool style_has_a_picture(const Options *options)
{
    const SnapshotStyle *style = &options->style;
    const char *option = style->show && !options->html_file ? "--show"
                         : style->blank                     ? "--blank"
                         : style->grows_up                  ? "--grow"
                                                            : NULL;
    bool has_prompt =
        !options->files.count || options->entries.count || options->is_interactive || options->debugs;

    if (!option || has_prompt || options->shows_layout || options->stack_places.count)
        return true;
    complain("%s needs a picture: --stack-at or --layout", option);
    return false;
}

/* The suffix of the output file is only a wish. If a view lacks that format, the file gets text. */
static void settle_format(Options *options, const Action *actions, size_t count)
{
    for (size_t i = 0; !options->has_format && i < count; i++) {
        if (actions[i].is_given && actions[i].formats && !(actions[i].formats & 1U << options->format))
            options->format = FORMAT_TEXT;
    }
}

bool combination_check(Options *options)
{
    const Action actions[] = {
        {options->only_checks, "--check", CHECKING | CHECKING_ENTRIES, 0, NULL, NULL},
        {options->shows_layout, "--layout", CHECKING, TEXT | JSON | SVG, "text|json|svg", ":layout"},
        {options->shows_quadruples, "--quadruples", TRANSLATING, TEXT | JSON, "text|json", NULL},
        {options->stack_places.count > 0, "--stack-at", WATCHING | COMPARING, TEXT | JSON | SVG,
         "text|json|svg", _(":break, then :stack")},
        {options->shows_calls, "--calls", WATCHING, TEXT | JSON | DOT, "text|json|dot", NULL},
        {options->traces, "--trace", WATCHING | PROMPTING, TEXT, "text", NULL},
        {options->compares, "--compare", COMPARING | PAGING,
         options->stack_places.count ? TEXT | JSON | SVG : TEXT | JSON, "text|json", ":compare"},
        {options->shows_cost, "--cost", COSTING, TEXT | JSON, "text|json", NULL},
        {options->html_file != NULL, "--html", PAGING, 0, NULL, NULL},
        {options->entries.count > 0, "-e", PROMPTING | CHECKING_ENTRIES, 0, NULL, NULL},
        {options->is_interactive, "-i", PROMPTING | CHECKING_ENTRIES, 0, NULL, NULL},
        {options->debugs, "--debug", PROMPTING, 0, NULL, NULL},
    };
    bool has_view = false;

    settle_format(options, actions, COUNT_OF(actions));
    if (!actions_agree(actions, COUNT_OF(actions)) || !style_has_a_picture(options))
        return false;
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        if (actions[i].is_given && !action_can_be_done(&actions[i], options))
            return false;
        has_view = has_view || (actions[i].is_given && actions[i].formats);
    }
    if ((options->output_file || options->format != FORMAT_TEXT) && (!has_view || options->html_file)) {
        const char *option = options->output_file ? "-o" : "--format";

        if (options->html_file)
            complain("%s cannot be used with --html, which writes a file of its own", option);
        else
            complain(
                "%s needs a view: --layout, --quadruples, --stack-at, --calls, --trace, --compare or --cost",
                option);
        return false;
    }
    if (options->settings.tells_steps && !options->shows_quadruples && !options->traces &&
        !options->html_file && !options->debugs && !options->is_interactive && options->files.count) {
        complain("--sequences needs --quadruples, --trace, --html or --debug");
        return false;
    }
    if (options->settings.scheme.is_static &&
        (options->settings.scheme.record.count || options->settings.scheme.blocks_are_records)) {
        complain("--storage=static has one fixed record for each procedure, so it cannot be used with "
                 "--record or --blocks=records; --storage=stack can");
        return false;
    }
    if (options->compares && options->format == FORMAT_SVG && !options->output_file) {
        complain("each run of --compare gets SVG files of its own, so -o must name them, as in -o stack.svg");
        return false;
    }
    return may_be_written(options, "-o", options->output_file) &&
           may_be_written(options, "--html", options->html_file) && page_is_no_source(options);
}
