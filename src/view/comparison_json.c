#include "view/comparison.h"
#include "view/json.h"

static json_t *valid_string(Arena *arena, String string)
{
    Text text = {.arena = arena};

    text_add_valid(&text, string);
    return json_stringn(text_chars(&text), text.length);
}

static json_t *run_json(const ComparedRun *run, Arena *arena, bool has_values)
{
    json_t *variables = json_array();

    for (size_t i = 0; has_values && i < run->values.count; i++)
        variables = with_item(variables, json_pack("{ss ss}", "name", run->values.items[i].name, "value",
                                                   run->values.items[i].value));
    return json_pack("{ss ss si so sb so so}", "pass", mode_name(run->pass), "scope",
                     scope_rule_name(run->dynamic_scope), "exit", run->status, "output",
                     valid_string(arena, run->output), "output_is_cut", run->is_output_cut, "message",
                     valid_string(arena, string_of(run->message)), "variables", variables);
}

void comparison_write_json(const Comparison *comparison, Arena *arena, FILE *stream)
{
    json_t *runs = json_array();
    Text line = {.arena = arena};

    for (size_t i = 0; i < comparison->count; i++)
        runs = with_item(runs, run_json(&comparison->items[i], arena, comparison_is_silent(comparison)));

    text_add_json(&line, json_pack("{si so}", "version", JSON_VERSION, "runs", runs));
    fputs(text_chars(&line), stream);
}
