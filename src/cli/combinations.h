/* combinations.h: which options make sense together. An option that would have no effect is refused. */
#ifndef CLI_COMBINATIONS_H
#define CLI_COMBINATIONS_H

#include "cli/options.h"

/* False, with a message, if they do not.
 * It also takes back a format that the name of the output file chose, if a view does not have it. */
bool combination_check(Options *options);

#endif
