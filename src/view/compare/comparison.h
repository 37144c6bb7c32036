/* comparison.h: the results of one program under several modes and scope rules, as a table or as JSON. */
#ifndef VIEW_COMPARE_COMPARISON_H
#define VIEW_COMPARE_COMPARISON_H

#include <stdio.h>

#include "base/text.h"
#include "syntax/vocabulary.h"

typedef struct {
    const char *name; /* an array's has its bounds */
    const char *value;
} FinalValue;

typedef struct {
    Mode pass;
    bool dynamic_scope;
    int status;
    String output;
    bool is_output_cut;
    const char *message;       /* the first line of what ended the run, or "" */
    const char *short_message; /* the same, with less said about the place */
    VECTOR(FinalValue) values; /* of the outermost variables, if it printed nothing */
    /* Hashes of all the output and all the values, which may be more than was kept. */
    uint64_t output_hash, values_hash;
} ComparedRun;

typedef VECTOR(ComparedRun) Comparison;

/* Whether no run printed anything, so that the final values are the result. */
bool comparison_is_silent(const Comparison *comparison);

/* Both work in the arena, and leave it to the caller to ask the stream whether a write failed. */
void comparison_write_table(const Comparison *comparison, Arena *arena, FILE *stream);
void comparison_write_json(const Comparison *comparison, Arena *arena, FILE *stream);

static inline const char *scope_rule_name(bool dynamic_scope)
{
    return dynamic_scope ? "dynamic" : "static";
}

#endif
