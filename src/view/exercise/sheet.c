#include "view/exercise/sheet.h"

#include <string.h>

#include "view/json.h"
#include "view/page/recording.h"

enum { NO_STEP = -1 };

static const PageWord words[] = {
    {"program", N_("Program")},
    {"options", N_("Options")},
    {"input", N_("Input")},
    {"questions", N_("Questions")},
    {"check", N_("Check")},
    {"right", N_("Right.")},
    {"wrong", N_("That is not right.")},
    {"unanswered", N_("There is no answer.")},
    {"score", N_("{right} of {count} are right.")},
    {"showMe", N_("Show me")},
    {"answerIs", N_("The answer is {key}.")},
    {"back", N_("Back to the exercise")},
    {"solution", N_("Worked answer")},
    {"student", N_("Your name")},
    {"saveAnswers", N_("Save my answers")},
    {"honesty", N_("This page can always work out the key. So it is for practice and homework, and not for "
                   "examinations.")},
};

/* The step at which each cell of the picture was last written, before the run came to the place. */

typedef struct {
    const char *value; /* at the last step; NULL if the cell was not in use */
    json_int_t step;
} Writing;

typedef struct {
    Follower follower;
    Exercise *exercise;
    Writing *writings; /* for each question */
    size_t steps;
    bool has_arrived;
} Moments;

static bool is_heading(const PictureRow *row)
{
    return strncmp(row->kind, "heading", strlen("heading")) == 0;
}

/* A cell of a record that returns is forgotten, because the next call may write the same value there. */
static void follow_cell(Moments *moments, Writing *writing, const PictureRow *wanted, PictureRows picture,
                        bool returns)
{
    bool is_in_newest = false, may_be_hidden = false;

    for (const PictureRow *row = picture.items; row < picture.items + picture.count; row++) {
        bool is_hiding = strcmp(row->kind, "gap") == 0 || strcmp(row->value, "⋮") == 0;

        if (!row->count)
            is_in_newest = strcmp(row->kind, "heading active") == 0;
        may_be_hidden |= is_hiding;
        if (is_hiding || row->address != wanted->address || is_heading(row) != is_heading(wanted))
            continue;
        if (!writing->value || strcmp(writing->value, row->value) != 0)
            *writing = (Writing){arena_format(moments->exercise->arena, "%s", row->value),
                                 (json_int_t)moments->steps - 1};
        if (returns && is_in_newest)
            writing->value = NULL;
        return;
    }
    if (!may_be_hidden)
        writing->value = NULL;
}

static void follow(Follower *follower, const Event *event, const StackLog *log)
{
    Moments *moments = (Moments *)follower;
    Exercise *exercise = moments->exercise;
    size_t steps = json_array_size(log->rows.steps);
    bool is_step = steps > moments->steps;
    bool stores = (event->kind == EVENT_STORE || event->kind == EVENT_COPY_BACK) && log->named.count;

    if (moments->has_arrived)
        return;
    moments->steps = steps;
    moments->has_arrived =
        location_arrives(&exercise->location, event) && location_wants_arrival(&exercise->location);

    bool returns =
        event->kind == EVENT_RETURN && event->origin->machine->storage.is_stack && !moments->has_arrived;
    for (size_t i = 0; i < exercise->questions.count; i++) {
        const PictureRow *wanted = &exercise->questions.items[i].row;
        Writing *writing = &moments->writings[i];

        if (is_step)
            follow_cell(moments, writing, wanted, log->rows.last, returns);
        /* What happens between two steps is shown by the second. A store counts even if it changes nothing.
         */
        if ((stores && wanted->address <= LAST(log->named).address &&
             LAST(log->named).address < wanted->address + (int64_t)wanted->count) ||
            (moments->has_arrived && (!writing->value || strcmp(writing->value, wanted->value) != 0)))
            writing->step = (json_int_t)steps;
    }
}

/* The step that prints first, or else the last one. */
static json_int_t step_of_result(const json_t *run, bool is_about_end)
{
    const json_t *printed = json_object_get(run, "printed");
    size_t step = 0;

    while (step + 1 < json_array_size(printed) &&
           (is_about_end || !json_integer_value(json_array_get(printed, step))))
        step++;
    return (json_int_t)step;
}

/* JSON */

static json_t *text_json(Arena *arena, const char *text)
{
    return valid_json_string(arena, string_of(text));
}

static json_t *question_json(Arena *arena, const Question *question, json_int_t step)
{
    json_t *right = json_array(), *wrong = json_array();

    for (size_t i = 0; i < question->right.count; i++)
        json_array_append_new(right, text_json(arena, question->right.items[i]));
    for (size_t i = 0; i < question->wrong.count; i++)
        json_array_append_new(wrong, json_pack("[os]", text_json(arena, question->wrong.items[i].answer),
                                               question->wrong.items[i].cause));
    return json_pack("{ss so so so ss si sI}", "label", question->label, "key",
                     text_json(arena, question->key), "right", right, "wrong", wrong, "rule", question->rule,
                     "run", (int)question->run, "step", step);
}

static json_t *questions_json(const Moments *moments, const json_t *recording)
{
    const Exercise *exercise = moments->exercise;
    json_t *questions = json_array();

    for (size_t i = 0; i < exercise->questions.count; i++) {
        const Question *question = &exercise->questions.items[i];
        const json_t *run = json_array_get(json_object_get(recording, "runs"), question->run);
        json_int_t step = !exercise->place       ? step_of_result(run, question->is_about_end)
                          : moments->has_arrived ? moments->writings[i].step
                                                 : NO_STEP;

        json_array_append_new(questions, question_json(exercise->arena, question, step));
    }
    return questions;
}

static json_t *rows_json(const Exercise *exercise)
{
    json_t *rows = json_array();

    for (const SheetRow *row = exercise->rows.items; row < exercise->rows.items + exercise->rows.count; row++)
        json_array_append_new(rows, json_pack("{ss ss ss ss ss ss si}", "kind", row->kind, "address",
                                              row->address, "label", row->label, "note", row->note, "value",
                                              row->value, "mark", row->mark, "question", row->question));
    return rows;
}

Outcome sheet_make(Exercise *exercise, json_t **sheet)
{
    CompareRequest request = exercise_again(exercise);
    SnapshotStyle style = exercise->style;
    Moments moments = {.follower.notice = follow,
                       .exercise = exercise,
                       .writings = NEW_ARRAY(exercise->arena, Writing, exercise->questions.count)};
    json_t *recording;

    style.blank = 0;
    style.forms &= exercise->place ? ~(unsigned)FORM_GRAPH : ~0U;
    if (exercise->place)
        location_restart(&exercise->location);

    Outcome outcome = recording_make(exercise->arena, &request, style,
                                     exercise->place ? &moments.follower : NULL, &recording);
    *sheet = outcome != OUTCOME_DONE
                 ? NULL
                 : json_pack("{ss ss si so so so sO}", "fingerprint", exercise->fingerprint, "instructions",
                             exercise->instructions, "line", (int)exercise->line, "rows", rows_json(exercise),
                             "questions", questions_json(&moments, recording), "words",
                             words_json(words, COUNT_OF(words)), "recording", recording);
    json_decref(recording);
    return outcome;
}
