/* options.h: the command line. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "session/session.h"
#include "view/style.h"

enum { STATUS_FAULT = 1, STATUS_USAGE = 2, STATUS_LIMIT = 3, STATUS_INTERRUPTED = 130 };

/* Words of the command line. */
typedef VECTOR(const char *) Words;

typedef struct {
    Settings settings;
    Words files;
    Words entries; /* -e */
    Words libraries;
    const char *encoding;
    bool is_interactive, only_checks, debugs;

    bool compares, shows_cost;
    const char *compared; /* the list after --compare=, or NULL */
    bool traces, shows_layout, shows_calls, shows_quadruples;
    Words stack_places;
    const char *html_file, *output_file;
    Format format;
    bool has_format; /* --format was given, so the name of the output file does not choose it */
    SnapshotStyle style;
} Options;

/* Returns -1 to go on, or the exit status, having printed the help, the version or what is wrong. */
int options_parse(Options *options, Arena *arena, int argc, char **argv);

/* Whether they ask for a view that is made while the program runs. */
static inline bool options_watch(const Options *options)
{
    return options->traces || options->stack_places.count || options->shows_calls;
}

#endif
