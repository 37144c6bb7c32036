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

typedef struct {
    Text *out;
    String bytes;
    bool has_failed; /* Jansson overlooks a failure in writing a key */
} Addition;

static void add(void *context)
{
    Addition *addition = context;

    text_add_bytes(addition->out, addition->bytes.bytes, addition->bytes.length);
}

/* A throw must not jump over Jansson, which has memory of its own to free. */
static int add_bytes(const char *bytes, size_t length, void *context)
{
    Addition *addition = context;

    addition->bytes = (String){bytes, length};
    addition->has_failed |= failure_catch(addition->out->arena->memory, add, addition) != OUTCOME_DONE;
    return addition->has_failed ? -1 : 0;
}

void text_add_json(Text *out, json_t *value)
{
    Addition addition = {.out = out};
    int status = json_dump_callback(value, add_bytes, &addition, 0);

    json_decref(value);
    if (status != 0)
        failure_throw(out->arena->memory, OUTCOME_NO_MEMORY);
    text_add(out, "\n");
}

json_t *valid_json_string(Arena *arena, String bytes)
{
    String text = arena_valid(arena, bytes);

    return json_stringn(text.bytes, text.length);
}
