/* json.h: adds one of Jansson's values to a text.
 * Nothing here checks Jansson for a lack of memory. The host gives Jansson an allocator that cannot fail. */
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

/* A text of a page, with the key under which its scripts ask for it. */
typedef struct {
    const char *key, *text;
} PageWord;

/* An object with the texts in the language in use. */
json_t *words_json(const PageWord *words, size_t count);

/* Takes over the value, and adds it as one line. */
void text_add_json(Text *out, json_t *value);

#endif
