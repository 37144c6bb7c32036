/* options.h: the command line, once it has been read. option_table.h lists the options. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "session/variant.h"
#include "view/style.h"

enum { STATUS_FAULT = 1, STATUS_USAGE = 2, STATUS_LIMIT = 3, STATUS_INTERRUPTED = 130 };

/* Words of the command line. */
typedef VECTOR(const char *) Words;

typedef struct OptionRow OptionRow;

typedef struct {
    const OptionRow *row;
    const char *value; /* or NULL */
} GivenOption;

typedef struct {
    VECTOR(GivenOption) given;
    bool prints_help, prints_version, lists_options;

    Settings settings;
    Words files;
    Words entries; /* -e */
    Words libraries;
    const char *encoding;
    bool is_interactive, only_checks, debugs;

    bool compares, shows_cost;
    Variants variants; /* the runs of --compare */
    bool traces, shows_layout, shows_calls, shows_quadruples;
    Words stack_places;
    bool stops; /* after the last picture of those */
    const char *html_file, *output_file;
    const char *mark_folder, *task; /* of an exercise */
    Format format;
    SnapshotStyle style;
} Options;

/* Returns -1 to go on, or the exit status, having printed the help, the version or what is wrong. */
int options_parse(Options *options, Arena *arena, int argc, char **argv);

/* The last use of an option such as "--format", or NULL if it was not given. */
const GivenOption *options_find(const Options *options, const char *name);

/* Whether they ask for a view that is made while the program runs. */
static inline bool options_watch(const Options *options)
{
    return options->traces || options->stack_places.count || options->shows_calls;
}

#endif
