#include "view/page/recording.h"

#include <string.h>

#include "view/compare/comparison.h"
#include "view/json.h"
#include "view/page/words.h"
#include "view/trace/narration.h"

enum { RECORDING_VERSION = 2, QUOTED_COLUMNS = 60 };

/* Gives each run a recorder, and collects what the recorders make. */
typedef struct {
    Sources sources;
    SnapshotStyle style;
    Follower *follower;
    Recorder *recorder; /* of the run that is going on */

    json_t **runs; /* NULL for a run that did not start */
} RecordedRuns;

static void start_run(void *context, const WatchedRun *run)
{
    RecordedRuns *recorded = context;

    recorded->recorder =
        recorder_new(&run->session->memory, recorded->sources, recorded->style, recorded->follower);
    session_add_observer(run->session, recorder_observer(recorded->recorder));
}

static void note_output(void *context, String bytes)
{
    recorder_print(((RecordedRuns *)context)->recorder, bytes);
}

static void finish_run(void *context, const WatchedRun *run)
{
    RecordedRuns *recorded = context;

    recorded->runs[run->index] = recorder_finish(recorded->recorder, run->outcome);
}

/* A single run reads, writes and reports through the frontend's host, as it would without a recorder. */
static Outcome record_single_run(const RecordedRuns *recorded, CompareRequest request, json_t *runs)
{
    request.settings.is_probed = true;

    Session *session = request.frontend.open_session(&request.settings, request.frontend.host);
    if (!session)
        return OUTCOME_NO_MEMORY;

    Outcome outcome = session_run(session, &request.request);
    request.frontend.close_session(session);
    if (recorded->runs[0])
        json_array_append_new(runs, recorded->runs[0]);
    return outcome;
}

/* The output of a run, from the first word in which the runs differ. It is empty if they do not. */
static String differing_output(const Comparison *comparison, const ComparedRun *run)
{
    String output = run->outputs[CHANNEL_OUTPUT].text;
    size_t start = output.length;

    for (size_t i = 0; i < comparison->runs.count; i++) {
        String other = comparison->runs.items[i].outputs[CHANNEL_OUTPUT].text;
        size_t common = 0;

        while (common < start && common < other.length && output.bytes[common] == other.bytes[common])
            common++;
        start = common;
    }
    while (start && start < output.length && !strchr(" \n", output.bytes[start - 1]))
        start--;
    while (output.length > start && strchr(" \n", output.bytes[output.length - 1]))
        output.length--;
    return (String){output.bytes + start, output.length - start};
}

/* The steps of a run that was cut do not show its result, so its last sentence tells it. */
static const char *ending_with_result(Arena *arena, const Comparison *comparison, const ComparedRun *run)
{
    String output = differing_output(comparison, run);
    Text ending = {.arena = arena}, values = {.arena = arena};

    text_add(&ending, narrate_ending(run->outcome));
    if (output.length)
        text_format(&ending, _(" Where the outputs first differ, it prints “%s”."),
                    arena_excerpt(arena, output, QUOTED_COLUMNS));
    for (size_t i = 0; i < run->values.count; i++) {
        const FinalValue *value = &run->values.items[i];
        bool differs = false;

        for (const ComparedRun *other = comparison->runs.items;
             other < comparison->runs.items + comparison->runs.count; other++)
            differs |= i < other->values.count && strcmp(other->values.items[i].value, value->value) != 0;
        if (differs)
            text_format(&values, "%s%s = %s", values.length ? ", " : "", value->name, value->value);
    }
    if (values.length)
        text_format(&ending, _(" At its end, %s."),
                    arena_excerpt(arena, text_string(&values), QUOTED_COLUMNS));
    return text_chars(&ending);
}

static Outcome record_variants(RecordedRuns *recorded, Arena *arena, CompareRequest request, json_t *runs)
{
    Comparison comparison;
    Outcome outcome = compare_runs(arena, &request, &comparison);

    for (size_t i = 0; i < comparison.runs.count; i++) {
        const ComparedRun *run = &comparison.runs.items[i];
        json_t *json = recorded->runs[i];

        if (!json) {
            json = recorder_finish(recorder_new(arena->memory, recorded->sources, recorded->style, NULL),
                                   run->outcome);
            json_object_set_new(json, "message", valid_json_string(arena, string_of(run->problem.full_text)));
        }
        if (json_is_true(json_object_get(json, "cut")))
            json_object_set_new(
                json, "ending",
                valid_json_string(arena, string_of(ending_with_result(arena, &comparison, run))));
        json_object_set_new(json, "result",
                            json_integer((json_int_t)comparison_result_number(&comparison, run)));
        json_object_set_new(json, "title", json_string(variant_title(arena, run->variant)));
        json_object_set_new(json, "name",
                            json_string(variant_name(arena, &comparison.variants, run->variant)));
        json_array_append_new(runs, json);
    }
    return outcome;
}

static json_t *sources_json(Arena *arena, Sources sources)
{
    json_t *json = json_array();

    for (size_t i = 0; i < sources.count; i++)
        json_array_append_new(json,
                              json_pack("[oo]", valid_json_string(arena, string_of(sources.items[i]->name)),
                                        valid_json_string(arena, sources.items[i]->text)));
    return json;
}

Outcome recording_make(Arena *arena, const CompareRequest *request, SnapshotStyle style, Follower *follower,
                       json_t **recording)
{
    size_t variants = request->variants.list.count;
    RecordedRuns recorded = {
        .style = style, .follower = follower, .runs = NEW_ARRAY(arena, json_t *, variants ? variants : 1)};
    json_t *runs = json_array();

    for (size_t i = 0; i < request->request.count; i++) {
        const Input *input = &request->request.inputs[i];

        if (input->text.length <= SOURCE_LIMIT) /* the session will refuse a longer one */
            PUSH(arena, recorded.sources, source_new(arena, input->name, input->text));
    }

    CompareRequest watched = *request;
    watched.request.watcher =
        (RunWatcher){.start = start_run, .printed = note_output, .finish = finish_run, .context = &recorded};

    Outcome outcome = variants ? record_variants(&recorded, arena, watched, runs)
                               : record_single_run(&recorded, watched, runs);
    *recording = NULL;
    if (json_array_size(runs) && outcome != OUTCOME_REJECTED && outcome != OUTCOME_NO_MEMORY)
        *recording =
            json_pack("{si so sb so sO}", "version", RECORDING_VERSION, "words", stepper_words(), "growsUp",
                      style.grows_up, "sources", sources_json(arena, recorded.sources), "runs", runs);
    json_decref(runs);
    return outcome;
}
