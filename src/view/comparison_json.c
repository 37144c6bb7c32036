#include <jansson.h>

#include "view/comparison.h"

static json_t *valid_string(Arena *arena, String string)
{
    Text text = {.arena = arena};

    text_add_valid(&text, string);
    return json_stringn(text_chars(&text), text.length);
}

/* Jansson takes over the reference even when it fails, and accepts NULL on either side. */
static json_t *appended(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

static json_t *run_json(const ComparedRun *run, Arena *arena, bool has_values)
{
    json_t *variables = json_array();

    for (size_t i = 0; has_values && i < run->values.count; i++)
        variables = appended(variables, json_pack("{ss ss}", "name", run->values.items[i].name, "value",
                                                  run->values.items[i].value));
    return json_pack("{ss ss si so sb so so}", "pass", mode_name(run->pass), "scope",
                     scope_rule_name(run->dynamic_scope), "exit", run->status, "output",
                     valid_string(arena, run->output), "output_is_cut", run->is_output_cut, "message",
                     valid_string(arena, string_of(run->message)), "variables", variables);
}

void comparison_write_json(const Comparison *comparison, Arena *arena, FILE *stream)
{
    json_t *runs = json_array();

    for (size_t i = 0; i < comparison->count; i++)
        runs = appended(runs, run_json(&comparison->items[i], arena, comparison_is_silent(comparison)));

    json_t *whole = json_pack("{si so}", "version", 1, "runs", runs);
    if (!whole)
        heap_throw(arena->heap, OUTCOME_NO_MEMORY);
    json_dumpf(whole, stream, 0);
    fputc('\n', stream);
    json_decref(whole);
}
