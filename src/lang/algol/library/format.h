/* format.h: Knuth's format strings (1964), which `output` and `outlist` use.
 * A format is run from left to right. It stops at each item that needs a value, until it gets one. */
#ifndef ALGOL_LIBRARY_FORMAT_H
#define ALGOL_LIBRARY_FORMAT_H

#include "eval/builtin.h"

enum { GROUP_LIMIT = 16 }; /* the depth of parentheses in a format */

typedef struct {
    size_t start;          /* the offset after its "(" */
    int64_t remaining;     /* how often it is still to be repeated; negative if it has no count */
    size_t values, writes; /* the counts of the run when this repetition started */
} FormatGroup;

/* A format that is being run. */
typedef struct {
    int64_t channel;
    String format;
    Span place; /* where the format was written */
    size_t offset;
    size_t values, writes; /* how many values it has printed, and how many other things */
    size_t depth;
    FormatGroup groups[GROUP_LIMIT];
} FormatRun;

/* Takes the next actual as the format of the run. A mistake in the format is a fault. */
void format_start(Call *call, FormatRun *run);
/* Takes the next actual and prints it. An array gives all its elements. */
void format_print_next(Call *call, FormatRun *run);
/* Prints what the format has before its next value. */
void format_finish(const Call *call, FormatRun *run);

#endif
