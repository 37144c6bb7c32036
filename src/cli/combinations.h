/* combinations.h: which options make sense together. An option that can have no effect is refused. */
#ifndef CLI_COMBINATIONS_H
#define CLI_COMBINATIONS_H

#include "cli/options.h"

/* False, with a message, if they do not. It also lets the name of the output file choose the format. */
bool combination_check(Arena *arena, Options *options);

/* A sentence that says why this option has no effect among the others, or NULL if it has one. */
const char *combination_no_effect(Arena *arena, const Options *options, const GivenOption *given);

/* The rules that rows of the table name. Each gives the end of the sentence "OPTION needs …", or NULL if
 * nothing is lacking. */
typedef const char *Lack(const Options *options);

Lack lacks_blank_picture, lacks_exercise, lacks_bytes, lacks_cells, lacks_checks, lacks_levels, lacks_dialect,
    lacks_display, lacks_dynamic_scope, lacks_names_to_find, lacks_labels, lacks_picture_or_page, lacks_place,
    lacks_objects, lacks_run, lacks_shown_picture, lacks_splitting, lacks_steps, lacks_view, lacks_worksheet;

#endif
