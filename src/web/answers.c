#include "web/answers.h"

#include "cli/combinations.h"
#include "cli/compare.h"
#include "cli/console.h"
#include "cli/exercise.h"
#include "cli/files.h"
#include "view/page/recording.h"
#include "web/marks.h"
#include "web/menus.h"
#include "web/words.h"

typedef json_t *Question(Arena *arena, const Options *options, const Input *inputs);

static json_t *idle(Arena *arena, const Options *options, const Input *inputs)
{
    (void)inputs;
    return idle_options(arena, options);
}

static char *answer(Question *question, int argc, char **argv)
{
    Memory memory = {.exhausted = console_exit_without_memory};
    Arena arena = {.memory = &memory};
    Options options;

    console_open();
    if (options_parse(&options, &arena, argc, argv) >= 0 ||
        (question != idle && !combination_check(&arena, &options)))
        return NULL;

    Input *inputs = NEW_ARRAY(&arena, Input, options.files.count);
    for (size_t i = 0; question != idle && i < options.files.count; i++) {
        if (!read_source(&arena, options.files.items[i], options.encoding, &inputs[i]))
            return NULL;
    }

    json_t *value = question(&arena, &options, inputs);
    return value ? json_dumps(value, JSON_COMPACT) : NULL;
}

static json_t *check(Arena *arena, const Options *options, const Input *inputs)
{
    return options->files.count == 1 ? editor_marks(arena, &options->settings, inputs) : NULL;
}

static json_t *record(Arena *arena, const Options *options, const Input *inputs)
{
    CompareRequest request = compare_request(options, inputs);
    json_t *recording = NULL;

    recording_make(arena, &request, options->style, NULL, &recording);
    return recording;
}

static json_t *exercise(Arena *arena, const Options *options, const Input *inputs)
{
    json_t *sheet = NULL;

    if (options->style.blank)
        exercise_sheet(arena, options, inputs, &sheet);
    return sheet;
}

static json_t *words(Arena *arena, const Options *options, const Input *inputs)
{
    (void)arena, (void)options, (void)inputs;
    return playground_words();
}

static json_t *menus(Arena *arena, const Options *options, const Input *inputs)
{
    (void)options, (void)inputs;
    return option_menus(arena);
}

static json_t *sources(Arena *arena, const Options *options, const Input *inputs)
{
    (void)arena, (void)options, (void)inputs;
    return source_menu();
}

char *web_check(int argc, char **argv)
{
    return answer(check, argc, argv);
}

char *web_record(int argc, char **argv)
{
    return answer(record, argc, argv);
}

char *web_exercise(int argc, char **argv)
{
    return answer(exercise, argc, argv);
}

char *web_words(int argc, char **argv)
{
    return answer(words, argc, argv);
}

char *web_options(int argc, char **argv)
{
    return answer(menus, argc, argv);
}

char *web_sources(int argc, char **argv)
{
    return answer(sources, argc, argv);
}

char *web_idle(int argc, char **argv)
{
    return answer(idle, argc, argv);
}
