/* json.h: Jansson's values on their way into a text.
 * Jansson gives NULL when memory runs out. These pass a NULL on, so that it is caught once, at the end.
 * A throw would leak them, so take what is needed from an arena before making the first. */
#ifndef VIEW_JSON_H
#define VIEW_JSON_H

#include <jansson.h>

#include "base/text.h"

enum { JSON_VERSION = 1 };

/* Each takes over both values, and returns the first with the second added. */
json_t *with_item(json_t *array, json_t *item);
json_t *with_field(json_t *object, const char *key, json_t *value);

/* Any bytes as a JSON string, with U+FFFD for those that are not UTF-8. It works in the arena. */
json_t *valid_json_string(Arena *arena, String bytes);

/* Takes over the value, and adds it as one line. Throws OUTCOME_NO_MEMORY if it is NULL. */
void text_add_json(Text *out, json_t *value);

#endif
