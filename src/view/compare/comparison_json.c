#include "view/compare/comparison.h"
#include "view/json.h"
#include "view/stack/stack_json.h"

static json_t *files_json(Arena *arena, const ComparedRun *run)
{
    json_t *files = json_array();

    for (int channel = CHANNEL_OUTPUT + 1; channel < CHANNEL_COUNT; channel++) {
        const ChannelOutput *output = &run->outputs[channel];

        if (output->text.length)
            json_array_append_new(files, json_pack("{si so sb}", "channel", channel, "output",
                                                   valid_json_string(arena, output->text), "output_is_cut",
                                                   output->is_cut));
    }
    return files;
}

static json_t *heap_json(Arena *arena, const ComparedRun *run)
{
    const HeapOptions *options = &run->settings.heap;
    const FinalHeap *heap = &run->heap;

    return json_pack("{ss ss so sI sI sI}", "fit",
                     options->fit == FIT_FIXED ? arena_format(arena, "fixed:%u", options->fixed_size)
                                               : fit_name(options->fit),
                     "collect", collector_name(options->collector), "free", free_list_json(heap->free),
                     "live", (json_int_t)heap->live, "leaked", (json_int_t)heap->leaked, "collections",
                     (json_int_t)heap->collections);
}

static json_t *run_json(Arena *arena, const ComparedRun *run, bool has_values)
{
    const Settings *settings = &run->settings;
    const ChannelOutput *output = &run->outputs[CHANNEL_OUTPUT];
    json_t *variables = json_array();

    for (size_t i = 0; has_values && i < run->values.count; i++)
        json_array_append_new(variables, json_pack("{ss ss}", "name", run->values.items[i].name, "value",
                                                   run->values.items[i].value));

    json_t *json =
        json_pack("{ss ss si so sb so so so}", "pass", mode_name(settings->pass), "scope",
                  settings->dynamic_scope ? "dynamic" : "static", "exit", run->exit_status, "output",
                  valid_json_string(arena, output->text), "output_is_cut", output->is_cut, "message",
                  valid_json_string(arena, string_of(run->problem.first_line)), "variables", variables,
                  "files", files_json(arena, run));
    json_object_set_new(json, "storage", json_string(scheme_storage(&settings->scheme)->name));
    if (run->variant.choices[AXIS_RECORD])
        json_object_set_new(json, "record", json_string(run->variant.choices[AXIS_RECORD]->word));
    if (settings->dynamic_scope)
        json_object_set_new(json, "binding", json_string(settings->binds_shallow ? "shallow" : "deep"));
    if (run->heap.exists)
        json_object_set_new(json, "heap", heap_json(arena, run));
    return json;
}

void comparison_json(Text *out, const Comparison *comparison)
{
    bool has_values = comparison_is_silent(comparison);
    json_t *runs = json_array();

    for (size_t i = 0; i < comparison->runs.count; i++)
        json_array_append_new(runs, run_json(out->arena, &comparison->runs.items[i], has_values));
    text_add_json(out, json_pack("{si so}", "version", JSON_VERSION, "runs", runs));
}
