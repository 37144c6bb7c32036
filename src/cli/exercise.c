#include "cli/exercise.h"

#include <dirent.h>
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/combinations.h"
#include "cli/compare.h"
#include "cli/console.h"
#include "cli/option_table.h"
#include "view/exercise/marks.h"
#include "view/exercise/sheet.h"
#include "view/json.h"
#include "view/page/page.h"

enum { EXERCISE_VERSION = 1, DEEPEST_FOLDER = 4 };

static int make(Exercise *exercise, const Options *options, const Input *inputs)
{
    exercise->request = compare_request(options, inputs);
    exercise->style = options->style;
    exercise->place = options->stack_places.count ? options->stack_places.items[0] : NULL;

    Outcome outcome = exercise_make(exercise);
    if (exercise->problem)
        complain("%s", exercise->problem);
    return outcome_status(outcome);
}

/* The exercise as plain data. algol60-exercises(7) has the format. */

static bool is_about_this_command(const OptionRow *row)
{
    static const char *const names[] = {"--html", "--task", "--encoding", "--language", "--color"};

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(row->name, names[i]) == 0)
            return true;
    }
    return false;
}

static json_t *pack(const Exercise *exercise, const Options *options, const Input *inputs)
{
    Arena *arena = exercise->arena;
    json_t *words = json_array(), *files = json_array();

    for (size_t i = 0; i < options->given.count; i++) {
        const GivenOption *given = &options->given.items[i];
        const char *word =
            given->value ? arena_format(arena, "%s=%s", given->row->name, given->value) : given->row->name;

        if (!is_about_this_command(given->row))
            json_array_append_new(words, valid_json_string(arena, string_of(word)));
    }
    for (size_t i = 0; i < options->files.count; i++)
        json_array_append_new(files, json_pack("[oo]", valid_json_string(arena, string_of(inputs[i].name)),
                                               valid_json_string(arena, inputs[i].text)));
    return json_pack("{si so so so so}", "version", EXERCISE_VERSION, "files", files, "options", words,
                     "input", valid_json_string(arena, text_string(&exercise->input)), "task",
                     valid_json_string(arena, string_of(options->task ? options->task : "")));
}

static String text_in(Arena *arena, const json_t *value)
{
    size_t length = json_string_length(value);

    return (String){arena_copy(arena, length ? json_string_value(value) : "", length), length};
}

/* Reads the options of the data as a command line would be read. False, with a message, if that fails. */
static bool unpack(Exercise *exercise, const json_t *data, Options *options, const Input **inputs)
{
    Arena *arena = exercise->arena;
    const json_t *files = json_object_get(data, "files"), *words = json_object_get(data, "options");
    Input *unpacked = NEW_ARRAY(arena, Input, json_array_size(files) + 1);
    const char *page = options->files.items[0], *folder = options->mark_folder;
    Words line = {0};

    if (json_integer_value(json_object_get(data, "version")) > EXERCISE_VERSION) {
        complain("%s: this exercise needs a newer version of algol60", page);
        return false;
    }
    PUSH(arena, line, "algol60");
    PUSH(arena, line, arena_format(arena, "--language=%s", language_code(language_in_use())));
    PUSH(arena, line, arena_format(arena, "--mark=%s", folder));
    for (size_t i = 0; i < json_array_size(words); i++)
        PUSH(arena, line, text_in(arena, json_array_get(words, i)).bytes);
    PUSH(arena, line, "--");
    for (size_t i = 0; i < json_array_size(files); i++) {
        const json_t *file = json_array_get(files, i);

        unpacked[i] = (Input){.name = text_in(arena, json_array_get(file, 0)).bytes,
                              .text = text_in(arena, json_array_get(file, 1))};
        PUSH(arena, line, unpacked[i].name);
    }

    String input = text_in(arena, json_object_get(data, "input"));
    text_add_bytes(&exercise->input, input.bytes, input.length);
    exercise->has_all_input = true;
    *inputs = unpacked;
    optind = 0; /* getopt starts again */
    if (options_parse(options, arena, (int)line.count, (char **)line.items) < 0 && options->style.blank &&
        options->files.count == json_array_size(files) && combination_check(arena, options))
        return true;
    complain("%s: the exercise in this page is damaged", page);
    return false;
}

int exercise_sheet(Arena *arena, const Options *options, const Input *inputs, json_t **sheet)
{
    Exercise exercise = {.arena = arena};
    int status = make(&exercise, options, inputs);

    *sheet = NULL;
    if (status == 0)
        status = outcome_status(sheet_make(&exercise, sheet));
    if (*sheet)
        json_object_set_new(*sheet, "exercise", pack(&exercise, options, inputs));
    return status;
}

/* Marking */

/* NULL, or why the file has not been read. */
static const char *read_answers(const char *path, const struct stat *status, Text *contents)
{
    char block[1 << 12];

    /* A link could lead to any of the teacher's files, and a pipe might never end. */
    if (!S_ISREG(status->st_mode))
        return _("This is not an ordinary file.");

    FILE *stream = fopen(path, "r");
    if (!stream)
        return system_error_text(errno);
    for (size_t count;
         contents->length <= LARGEST_ANSWERS_FILE && (count = fread(block, 1, sizeof block, stream));)
        text_add_bytes(contents, block, count);
    fclose(stream);
    return contents->length > LARGEST_ANSWERS_FILE ? _("This file is too large to hold answers.") : NULL;
}

static bool mark_folder(const Exercise *exercise, const char *folder, const char *prefix, int depth,
                        FILE *stream);

/* A course's web site often gives each student a folder. */
static void mark_entry(const Exercise *exercise, const char *folder, const char *prefix, const char *entry,
                       int depth, FILE *stream)
{
    Arena arena = {.memory = exercise->arena->memory};
    const char *path = arena_format(&arena, "%s/%s", folder, entry),
               *name = arena_format(&arena, "%s%s", prefix, entry);
    Text contents = {.arena = &arena}, row = {.arena = &arena};
    const char *problem = NULL;
    struct stat status;

    if (lstat(path, &status) != 0) {
        problem = system_error_text(errno);
    } else if (S_ISDIR(status.st_mode) && depth < DEEPEST_FOLDER) {
        if (!mark_folder(exercise, path, arena_format(&arena, "%s/", name), depth + 1, stream))
            problem = system_error_text(errno);
    } else {
        problem = read_answers(path, &status, &contents);
        if (!problem)
            marks_add_row(&row, exercise, name, string_of(text_chars(&contents)));
    }
    if (problem)
        marks_add_skipped(&row, exercise, name, problem);
    fputs(text_chars(&row), stream);
    arena_clear(&arena);
}

/* False, with errno, if the folder cannot be read. */
static bool mark_folder(const Exercise *exercise, const char *folder, const char *prefix, int depth,
                        FILE *stream)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);

    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;

        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            mark_entry(exercise, folder, prefix, name, depth, stream);
        free(entries[i]);
    }
    if (count >= 0)
        free((void *)entries);
    return count >= 0;
}

int exercise_mark(Arena *arena, const Options *given, const Input *inputs, FILE *stream)
{
    Exercise exercise = {.arena = arena, .input.arena = arena};
    Options options = *given;
    Text heading = {.arena = arena};
    DIR *folder = opendir(given->mark_folder);

    if (!folder) {
        complain("%s: cannot read it: %s", given->mark_folder, system_error_text(errno));
        return STATUS_USAGE;
    }
    closedir(folder);
    if (!options.style.blank) {
        json_t *sheet = page_read_sheet(inputs[0].text);
        bool is_read = sheet && unpack(&exercise, json_object_get(sheet, "exercise"), &options, &inputs);

        if (!sheet)
            complain("--mark needs an exercise: its page, or its program with --blank");
        json_decref(sheet);
        if (!is_read)
            return STATUS_USAGE;
    }

    int status = make(&exercise, &options, inputs);
    if (status != 0)
        return status;
    marks_add_heading(&heading, &exercise);
    fputs(text_chars(&heading), stream);
    return mark_folder(&exercise, given->mark_folder, "", 0, stream) ? 0 : STATUS_FAULT;
}
