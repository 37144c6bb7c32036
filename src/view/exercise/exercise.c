#include <inttypes.h>
#include <string.h>

#include "translations/catalogs.h"
#include "view/exercise/questions.h"

/* They are the same in a browser and at a command line, so both find the same key. */
enum { STEPS = 1000 * 1000, SECONDS = 10, MEMORY = 64 << 20, OUTPUT = 256 << 10 };
/* Many alternatives never end, and they give only hints. */
enum { ALTERNATIVE_STEPS = 50 * 1000, ALTERNATIVE_SECONDS = 1, MOST_ASKED_RUNS = 16 };

/* The rules that a student may confuse, the likeliest first. */
static const struct {
    Axis axis;
    const char *choices;
} rules[] = {
    {AXIS_MODE, "pass"}, {AXIS_SCOPE, "scope,binding"}, {AXIS_STORAGE, "storage"},
    {AXIS_FIT, "fit"},   {AXIS_COLLECTOR, "collect"},
};

/* The host. Every run reads the same input. */

static int read_input(void *context)
{
    Exercise *exercise = context;
    const Host *host = &exercise->host;

    if (exercise->input_position == exercise->input.length) {
        int byte = exercise->has_all_input || !host->read ? EOF : host->read(host->context);

        if (byte == EOF)
            return EOF;
        text_add_bytes(&exercise->input, &(char){(char)byte}, 1);
    }
    return (unsigned char)exercise->input.bytes[exercise->input_position++];
}

static void pass_message_on(void *context, const char *text)
{
    const Host *host = &((Exercise *)context)->host;

    if (host->message)
        host->message(host->context, text);
}

static void drop_message(void *context, const char *text)
{
    (void)context, (void)text;
}

CompareRequest exercise_again(Exercise *exercise)
{
    CompareRequest request = exercise->request;

    exercise->input_position = 0;
    exercise->has_all_input = true;
    request.frontend.host.message = drop_message;
    return request;
}

/* Runs */

static Outcome run(Exercise *exercise, CompareRequest request, RunWatcher watcher, Comparison *comparison)
{
    /* A comparison measures the heap only if it has a fit. */
    request.variants.counts[AXIS_FIT] += !request.variants.counts[AXIS_FIT];
    request.request.watcher = watcher;
    return compare_runs(exercise->arena, &request, comparison);
}

Outcome run_asked(Exercise *exercise, RunWatcher watcher, Comparison *asked)
{
    return run(exercise, exercise->request, watcher, asked);
}

static const char *cause_of(Arena *arena, Axis axis, const char *title)
{
    if (axis == AXIS_MODE || axis == AXIS_STORAGE)
        /* TRANSLATORS: %s is "by name" or "on a stack" */
        return arena_format(arena, _("That is the result %s."), title);
    /* TRANSLATORS: %s is "dynamic scope" or "best fit" */
    return arena_format(arena, _("That is the result with %s."), title);
}

static void add_alternatives(Exercise *exercise, const Comparison *asked, size_t rule, Variants *variants,
                             Alternatives *alternatives)
{
    Arena *arena = exercise->arena;
    Axis axis = rules[rule].axis;
    Variants choices;

    variants_parse(&choices, arena, rules[rule].choices);
    for (size_t i = 0; i < asked->runs.count; i++) {
        const ComparedRun *run = &asked->runs.items[i];

        if ((axis == AXIS_FIT || axis == AXIS_COLLECTOR) && !run->heap.exists &&
            !exercise->request.variants.counts[axis])
            continue;
        for (size_t j = 0; j < choices.list.count; j++) {
            Variant variant = run->variant;
            const char *title = variant_title(arena, choices.list.items[j]);

            variant.choices[axis] = choices.list.items[j].choices[axis];

            Settings settings = variant_apply(variant, exercise->request.settings);
            if (variant.choices[axis] == run->variant.choices[axis] || heap_options_conflict(&settings.heap))
                continue;
            PUSH(arena, variants->list, variant);
            PUSH(arena, *alternatives, (Alternative){.asked = i, .cause = cause_of(arena, axis, title)});
        }
    }
}

Outcome run_alternatives(Exercise *exercise, const Comparison *asked, RunWatcher watcher,
                         Alternatives *alternatives)
{
    CompareRequest request = exercise_again(exercise);
    Comparison comparison;

    *alternatives = (Alternatives){0};
    request.variants = (Variants){0};
    request.settings.max_steps = ALTERNATIVE_STEPS;
    request.settings.max_seconds = ALTERNATIVE_SECONDS;
    /* A student is likeliest to confuse the rules that the exercise is about. */
    for (int is_asked = true; is_asked >= false; is_asked--) {
        for (size_t rule = 0; rule < COUNT_OF(rules); rule++) {
            if ((exercise->request.variants.counts[rules[rule].axis] > 1) == is_asked)
                add_alternatives(exercise, asked, rule, &request.variants, alternatives);
        }
    }

    Outcome outcome = run(exercise, request, watcher, &comparison);
    for (size_t i = 0; i < comparison.runs.count; i++)
        alternatives->items[i].run = &comparison.runs.items[i];
    return outcome == OUTCOME_REJECTED ? OUTCOME_DONE : outcome;
}

/* Questions */

Languages all_languages(Arena *arena)
{
    Languages languages = {0};

    PUSH(arena, languages, LANGUAGE_ENGLISH);
    for (const Language *const *each = catalogs; *each; each++) {
        const Language *language;

        if (language_find((*each)->code, &language))
            PUSH(arena, languages, language);
    }
    return languages;
}

void answers_add(Arena *arena, Answers *answers, const char *answer)
{
    for (size_t i = 0; i < answers->count; i++) {
        if (strcmp(answers->items[i], answer) == 0)
            return;
    }
    if (*answer)
        PUSH(arena, *answers, answer);
}

static bool is_known(const Question *question, const char *answer)
{
    for (size_t i = 0; i < question->right.count; i++) {
        if (strcmp(question->right.items[i], answer) == 0)
            return true;
    }
    for (size_t i = 0; i < question->wrong.count; i++) {
        if (strcmp(question->wrong.items[i].answer, answer) == 0)
            return true;
    }
    return false;
}

void question_explain(Arena *arena, Question *question, Answers answers, const char *cause)
{
    for (size_t i = 0; i < answers.count; i++) {
        if (!is_known(question, answers.items[i]))
            PUSH(arena, question->wrong, (WrongAnswer){answers.items[i], cause});
    }
}

Outcome exercise_refuse(Exercise *exercise, const char *problem)
{
    exercise->problem = problem;
    return OUTCOME_REJECTED;
}

/* FNV-1a. */
static const char *fingerprint_of(const Exercise *exercise)
{
    uint64_t hash = 0xcbf29ce484222325;

    for (size_t i = 0; i < exercise->questions.count; i++) {
        const Question *question = &exercise->questions.items[i];
        const char *text =
            arena_format(exercise->arena, "%s=%s\n", question->identity, question->right.items[0]);

        for (; *text; text++)
            hash = (hash ^ (unsigned char)*text) * 0x100000001b3;
    }
    return arena_format(exercise->arena, "%016" PRIx64, hash);
}

static void set_limits(Settings *settings)
{
    settings->files = FILES_REFUSED;
    settings->no_fuse = true; /* a browser has only the plain tree */
    settings->max_steps = settings->max_steps ? settings->max_steps : STEPS;
    settings->max_seconds = settings->max_seconds > 0 ? settings->max_seconds : SECONDS;
    settings->max_memory = settings->max_memory ? settings->max_memory : MEMORY;
    settings->max_output = settings->max_output ? settings->max_output : OUTPUT;
}

Outcome exercise_make(Exercise *exercise)
{
    CompareRequest *request = &exercise->request;
    Arena *arena = exercise->arena;

    set_limits(&request->settings);
    exercise->input.arena = arena;
    exercise->host = request->frontend.host;
    request->frontend.host = (Host){
        .read = read_input, .message = pass_message_on, .wake = exercise->host.wake, .context = exercise};
    if (!request->variants.list.count)
        PUSH(arena, request->variants.list, (Variant){0});
    if (request->variants.list.count > MOST_ASKED_RUNS)
        return exercise_refuse(
            exercise, arena_format(arena, _("an exercise can compare at most %d runs"), MOST_ASKED_RUNS));

    Outcome outcome = exercise->place ? ask_about_picture(exercise) : ask_about_results(exercise);
    if (outcome == OUTCOME_DONE)
        exercise->fingerprint = fingerprint_of(exercise);
    return outcome;
}
