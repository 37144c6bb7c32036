/* compare.h: --compare and :compare, which print the results of session/compare.h. */
#ifndef CLI_COMPARE_H
#define CLI_COMPARE_H

#include "cli/options.h"
#include "session/compare.h"

/* A request to run the program on the console. With --compare it has the variants of that list.
 * False, with a message, if the list is wrong. */
bool compare_request(CompareRequest *request, Arena *arena, const Options *options, const Input *inputs);

/* --compare: writes the pictures of --stack-at and then the table to `stream`. Returns the exit status. */
int compare_program(Arena *arena, const Options *options, const Input *inputs, FILE *stream);

/* :compare: writes the table for the request's entry to standard output, and leaves the session as it was.
 * `list` is as for variants_parse. Input comes from the session's host. The outcome is DONE if there is a
 * table. It is INCOMPLETE, with no message, if the request may continue and its text ends too soon. */
Outcome compare_entry(Arena *arena, Session *session, const Request *request, const char *list);

#endif
