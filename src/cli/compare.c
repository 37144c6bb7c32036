#include "cli/compare.h"

#include "cli/console.h"
#include "cli/pictures.h"
#include "view/compare/comparison.h"
#include "view/compare/cost.h"

CompareRequest compare_request(const Options *options, const Input *inputs)
{
    return (CompareRequest){
        .frontend = {console_host(), console_open_session, console_close_session, console_take_interrupt},
        .settings = options->settings,
        .variants = options->variants,
        .request = {.inputs = inputs, .count = options->files.count}};
}

/* JSON holds the messages of the runs, and it is the same in every language. So those runs are in English. */
static void choose_language_of_runs(const Options *options)
{
    if (options->format == FORMAT_JSON)
        language_use(LANGUAGE_ENGLISH);
}

/* Draws the pictures of --stack-at in each run. */
typedef struct {
    const Options *options;
    const Variants *variants;
    FILE *stream;
    Arena arena; /* on the memory of the run's session */
    Pictures *pictures;
    Arena *command_arena;
    PictureList *kept; /* by each run, if the pictures are to stand side by side */
} ComparedPictures;

static void start_pictures(void *context, const WatchedRun *run)
{
    ComparedPictures *compared = context;

    compared->arena = (Arena){.memory = &run->session->memory};
    compared->pictures = pictures_new(
        &compared->arena, compared->options, run->compiled, compared->stream,
        variant_name(&compared->arena, compared->variants, compared->variants->list.items[run->index]));
    if (!compared->pictures)
        failure_throw(&run->session->memory, OUTCOME_REJECTED);
    session_add_observer(run->session, pictures_observer(compared->pictures));
}

static void finish_pictures(void *context, const WatchedRun *run)
{
    ComparedPictures *compared = context;

    pictures_finish(compared->pictures);
    if (compared->kept)
        compared->kept[run->index] = pictures_kept(compared->command_arena, compared->pictures);
    else if (compared->options->format == FORMAT_TEXT)
        fputs("\n", compared->stream);
}

int compare_program(Arena *arena, const Options *options, const Input *inputs, FILE *stream)
{
    CompareRequest request = compare_request(options, inputs);
    Comparison comparison;
    Text out = {.arena = arena};
    ComparedPictures pictures = {
        .options = options, .variants = &request.variants, .stream = stream, .command_arena = arena};

    if (options->stack_places.count && pictures_stand_side_by_side(options))
        pictures.kept = NEW_ARRAY(arena, PictureList, request.variants.list.count);
    if (options->stack_places.count)
        request.request.watcher =
            (RunWatcher){.start = start_pictures, .finish = finish_pictures, .context = &pictures};
    choose_language_of_runs(options);

    Outcome outcome = compare_runs(arena, &request, &comparison);
    if (outcome == OUTCOME_INTERRUPTED)
        fputs(_("algol60: the comparison was interrupted\n"), stderr);
    if (outcome != OUTCOME_DONE)
        return outcome_status(outcome);
    if (pictures.kept &&
        !pictures_write_side_by_side(arena, options, pictures.kept, comparison.runs.count, stream))
        return STATUS_FAULT;
    /* In SVG, the pictures are the whole result. So no table tells why a run has none. */
    for (size_t i = 0; options->format == FORMAT_SVG && i < comparison.runs.count; i++) {
        const ComparedRun *run = &comparison.runs.items[i];

        if (run->outcome == OUTCOME_REJECTED)
            console_note("%s has no picture: %s", variant_title(arena, run->variant), run->problem.message);
    }
    if (options->format == FORMAT_JSON)
        comparison_json(&out, &comparison);
    else if (options->format == FORMAT_TEXT && !options->stops) /* the runs have not come to their results */
        comparison_table(&out, &comparison);
    fputs(text_chars(&out), stream);
    return 0;
}

int compare_costs(Arena *arena, const Options *options, const Input *inputs, FILE *stream)
{
    CompareRequest request = compare_request(options, inputs);
    CostTable table;
    Text out = {.arena = arena};

    choose_language_of_runs(options);

    Outcome outcome = count_costs(arena, request, &table);
    if (outcome != OUTCOME_DONE)
        return outcome_status(outcome);
    (options->format == FORMAT_JSON ? cost_json : cost_text)(&out, &table);
    fputs(text_chars(&out), stream);
    return 0;
}
