/* value_table.h: a JSON array that holds each value once, so that an index can stand for a value. */
#ifndef VIEW_PAGE_VALUE_TABLE_H
#define VIEW_PAGE_VALUE_TABLE_H

#include <jansson.h>

#include "base/names.h"

typedef struct {
    json_t *values;
    Names spellings; /* the id of a value's JSON text is its index */
    size_t size;     /* of the array as JSON text */
} ValueTable;

/* Adds an empty array to `owner` under this key. The table's own data lives in the arena. */
ValueTable value_table_new(Arena *arena, json_t *owner, const char *key);
/* Takes over the value, and returns its index. It works in `scratch`. */
json_int_t value_table_add(ValueTable *table, Arena *scratch, json_t *value);

/* The length of the value as JSON text. */
size_t json_text_size(const json_t *value);

#endif
