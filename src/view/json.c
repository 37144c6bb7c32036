#include "view/json.h"

json_t *with_item(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

json_t *with_field(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static int add_bytes(const char *bytes, size_t length, void *out)
{
    text_add_bytes(out, bytes, length);
    return 0;
}

void text_add_json(Text *out, json_t *value)
{
    int status = json_dump_callback(value, add_bytes, out, 0);

    json_decref(value);
    if (status != 0)
        heap_throw(out->arena->heap, OUTCOME_NO_MEMORY);
    text_add(out, "\n");
}
