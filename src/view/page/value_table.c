#include "view/page/value_table.h"

enum { FLAGS = JSON_COMPACT | JSON_ENCODE_ANY };

size_t json_text_size(const json_t *value)
{
    return json_dumpb(value, NULL, 0, FLAGS);
}

ValueTable value_table_new(Arena *arena, json_t *owner, const char *key)
{
    ValueTable table = {.values = json_array(), .spellings.arena = arena};

    json_object_set_new(owner, key, table.values);
    return table;
}

json_int_t value_table_add(ValueTable *table, Arena *scratch, json_t *value)
{
    size_t length = json_text_size(value);
    char *text = NEW_ARRAY(scratch, char, length);

    json_dumpb(value, text, length, FLAGS);

    uint32_t index = names_intern(&table->spellings, (String){text, length})->id;
    if (index == json_array_size(table->values)) {
        json_array_append(table->values, value);
        table->size += length + 1;
    }
    json_decref(value);
    return index;
}
