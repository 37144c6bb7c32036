/* menus.h: the tables of options and of languages, for the playground's menus. */
#ifndef WEB_MENUS_H
#define WEB_MENUS_H

#include <jansson.h>

#include "cli/options.h"

/* The groups of --help, translated:
 *
 *     [{title, options: [{option, argument, help, label, is_action, is_optional, values}]}]
 *
 * Only an option with a menu has a label. Each value is {word, description}, and the default comes first. */
json_t *option_menus(Arena *arena);

/* The languages of programs: [{name, title, suffixes}]. An unknown suffix means the first. */
json_t *source_menu(void);

/* The given options that have no effect among the others: [{option, reason}]. */
json_t *idle_options(Arena *arena, const Options *options);

#endif
