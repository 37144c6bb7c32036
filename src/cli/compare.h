/* compare.h: --compare, which prints the results of session/compare.h. */
#ifndef CLI_COMPARE_H
#define CLI_COMPARE_H

#include "cli/options.h"
#include "session/compare.h"

/* A request to run the program on the console. With --compare it has the variants of that list. */
CompareRequest compare_request(const Options *options, const Input *inputs);

/* --compare: writes the pictures of --stack-at and then the table to `stream`. Returns the exit status. */
int compare_program(Arena *arena, const Options *options, const Input *inputs, FILE *stream);

/* --cost: the same for the table of costs. */
int compare_costs(Arena *arena, const Options *options, const Input *inputs, FILE *stream);

#endif
