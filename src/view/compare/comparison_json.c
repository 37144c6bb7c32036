#include "view/compare/comparison.h"
#include "view/json.h"

typedef struct {
    String output, message;
} ValidTexts;

static json_t *run_json(const ComparedRun *run, ValidTexts texts, bool has_values)
{
    json_t *variables = json_array();

    for (size_t i = 0; has_values && i < run->values.count; i++)
        variables = with_item(variables, json_pack("{ss ss}", "name", run->values.items[i].name, "value",
                                                   run->values.items[i].value));
    return json_pack("{ss ss si ss% sb ss% so}", "pass", mode_name(run->pass), "scope",
                     scope_rule_name(run->dynamic_scope), "exit", run->status, "output", texts.output.bytes,
                     texts.output.length, "output_is_cut", run->is_output_cut, "message", texts.message.bytes,
                     texts.message.length, "variables", variables);
}

void comparison_write_json(const Comparison *comparison, Arena *arena, FILE *stream)
{
    ValidTexts *texts = NEW_ARRAY(arena, ValidTexts, comparison->count);
    Text line = {.arena = arena};

    for (size_t i = 0; i < comparison->count; i++)
        texts[i] = (ValidTexts){arena_valid(arena, comparison->items[i].output),
                                arena_valid(arena, string_of(comparison->items[i].message))};

    json_t *runs = json_array();
    for (size_t i = 0; i < comparison->count; i++)
        runs = with_item(runs, run_json(&comparison->items[i], texts[i], comparison_is_silent(comparison)));
    text_add_json(&line, json_pack("{si so}", "version", JSON_VERSION, "runs", runs));
    fputs(text_chars(&line), stream);
}
