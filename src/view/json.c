#include "view/json.h"

json_t *with_item(json_t *array, json_t *item)
{
    json_array_append_new(array, item);
    return array;
}

json_t *with_field(json_t *object, const char *key, json_t *value)
{
    json_object_set_new(object, key, value);
    return object;
}

static int add_bytes(const char *bytes, size_t length, void *out)
{
    text_add_bytes(out, bytes, length);
    return 0;
}

void text_add_json(Text *out, json_t *value)
{
    json_dump_callback(value, add_bytes, out, 0);
    json_decref(value);
    text_add(out, "\n");
}

json_t *valid_json_string(Arena *arena, String bytes)
{
    String text = arena_valid(arena, bytes);

    return json_stringn(text.bytes, text.length);
}

json_t *words_json(const PageWord *words, size_t count)
{
    json_t *object = json_object();

    for (size_t i = 0; i < count; i++)
        with_field(object, words[i].key, json_string(_(words[i].text)));
    return object;
}
