/* compare.h: one program, or one entry, run under several parameter modes and scope rules. */
#ifndef CLI_COMPARE_H
#define CLI_COMPARE_H

#include "cli/options.h"

/* What one run of a comparison differs in. */
typedef struct {
    Mode pass;
    bool dynamic_scope;
} Variant;

typedef VECTOR(Variant) Variants;

/* Reads "name,value,dynamic". A NULL list is every mode. `settings` give what a list leaves open.
 * False, with a message, if the list is wrong. */
bool variants_parse(Variants *variants, Arena *arena, const char *list, const Settings *settings);
/* The settings for one run: these, under the variant, with a step limit, and changing no file. */
Settings variant_settings(Variant variant, const Settings *settings);

/* Input that several runs are to see alike. A byte is read from the source only when a run first asks for it.
 * Start with (Replay){.source = console_host(), .bytes.arena = arena}. */
typedef struct {
    Host source;
    Text bytes;
    size_t position; /* set it to 0 before each run */
    bool has_ended;
} Replay;

/* A byte, or EOF. It never throws, so a host's `read` may call it. */
int replay_read(Replay *replay);

/* --compare: writes the table, in the options' format, to `stream`. Returns the exit status. */
int compare_program(Arena *arena, const Options *options, const Input *inputs, FILE *stream);

/* :compare: writes the table for the request's entry to standard output, and leaves the session as it was.
 * `list` is as for variants_parse. Input comes from the session's host. The outcome is DONE if there is a
 * table, and INCOMPLETE, with no message, if the request may continue and its text ends too soon. */
Outcome compare_entry(Session *session, const Request *request, const char *list);

#endif
