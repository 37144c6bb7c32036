/* menus.h: the table of options, for the playground's menus. */
#ifndef WEB_MENUS_H
#define WEB_MENUS_H

#include <jansson.h>

#include "cli/options.h"

/* The groups of --help, translated:
 *
 *     [{title, options: [{option, argument, help, label, is_action, is_list, is_open, values}]}]
 *
 * Only an option with a menu has a label. Each value is {word, description}, and the default comes first. */
json_t *option_menus(Arena *arena);

/* The given options that have no effect among the others: [{option, reason}]. */
json_t *idle_options(Arena *arena, const Options *options);

#endif
