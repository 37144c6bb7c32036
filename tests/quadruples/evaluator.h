/* evaluator.h: runs the JSON form of --quadruples, as algol60-schemes(7) defines it.
 * It shares no code with the interpreter, so that the two can be compared. */
#ifndef QUADRUPLES_EVALUATOR_H
#define QUADRUPLES_EVALUATOR_H

#include "base/text.h"

#define TOO_MANY_STEPS "there are too many steps"

/* Adds what the program prints to `out`, and works in the arena of that text. Returns NULL if the program
 * ends. If not, it returns the reason, such as TOO_MANY_STEPS or `enough_output` bytes.
 * The listing has no run-time checks, so a wrong subscript or a division by zero gives 0. */
const char *evaluate_quadruples(const char *json, Text *out, size_t enough_output);

#endif
