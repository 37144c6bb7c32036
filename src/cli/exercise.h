/* exercise.h: the exercise that the options describe, as a page or as marks. Failures are reported here. */
#ifndef CLI_EXERCISE_H
#define CLI_EXERCISE_H

#include <jansson.h>

#include "cli/options.h"

/* Gives what view/page/sheet.js shows, and returns the exit status. The caller owns `*sheet`, which is NULL
 * after a failure. */
int exercise_sheet(Arena *arena, const Options *options, const Input *inputs, json_t **sheet);

/* --mark. The one input may also be the page of an exercise, which holds all the rest. */
int exercise_mark(Arena *arena, const Options *given, const Input *inputs, FILE *stream);

#endif
