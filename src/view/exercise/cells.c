/* "Fill in the stack": a question for each cell that the style leaves blank at one place of the run. */
#include <inttypes.h>
#include <string.h>

#include "view/draw/series.h"
#include "view/exercise/scene.h"
#include "view/stack/caption.h"
#include "view/stack/rows.h"

typedef struct {
    Observer observer;
    Exercise *exercise;
    Languages languages;
    SnapshotStyle filled; /* the style of the exercise, with nothing blank */
    Scenes scenes;
    PictureRows key, worksheet; /* the same rows, with and without the answers */
    Memory *memory;             /* of the run that is going on, */
    size_t run;                 /* and its index */
} Examiner;

static SnapshotStyle restyled(SnapshotStyle style, const Language *language, unsigned show)
{
    style.language = language;
    style.show = show;
    return style;
}

static void take_key(Examiner *examiner, const Event *event)
{
    Exercise *exercise = examiner->exercise;
    Arena *arena = exercise->arena;
    Scenes *scenes = &examiner->scenes;
    SnapshotStyle filled = examiner->filled, blank = filled;

    blank.blank = exercise->style.blank;
    scenes->shown = scene_take(arena, event, filled);
    scenes->worksheet = scene_take(arena, event, blank).snapshot;
    scenes->whole = scene_take(arena, event, restyled(filled, filled.language, 0));
    for (size_t i = 0; i < examiner->languages.count; i++) {
        const Language *language = examiner->languages.items[i];

        PUSH(arena, scenes->forms, scene_take(arena, event, restyled(filled, language, filled.show)));
        PUSH(arena, scenes->forms, scene_take(arena, event, restyled(filled, language, 0)));
    }
    examiner->key = picture_rows(arena, scenes->shown.snapshot);
    examiner->worksheet = picture_rows(arena, scenes->worksheet);
    exercise->line = scenes->shown.snapshot->line;
}

static void take_alternative(Examiner *examiner, const Event *event)
{
    Scenes *scenes = &examiner->scenes;

    while (scenes->others.count < examiner->run)
        PUSH(scenes->arena, scenes->others, (Scene){0});
    PUSH(scenes->arena, scenes->others, scene_take(scenes->arena, event, examiner->filled));
}

static void notice(Observer *observer, const Event *event)
{
    Examiner *examiner = (Examiner *)observer;
    Location *location = &examiner->exercise->location;

    if (!location_arrives(location, event) || !location_wants_arrival(location))
        return;
    (examiner->scenes.shown.snapshot ? take_alternative : take_key)(examiner, event);
    failure_throw(examiner->memory, OUTCOME_STOPPED);
}

static void watch(void *context, const WatchedRun *run)
{
    Examiner *examiner = context;

    examiner->memory = &run->session->memory;
    examiner->run = run->index;
    location_restart(&examiner->exercise->location);
    session_add_observer(run->session, &examiner->observer);
}

static void find_place_and_watch(void *context, const WatchedRun *run)
{
    Exercise *exercise = ((Examiner *)context)->exercise;
    const CompiledUnit *compiled = run->compiled;
    const char *problem = NULL;

    if (location_read(&exercise->location, exercise->arena, exercise->place, (UnitList){&compiled, 1, 1},
                      &problem) != LOCATION_FOUND) {
        exercise->problem = arena_format(exercise->arena, "--stack-at=%s: %s", exercise->place, problem);
        failure_throw(&run->session->memory, OUTCOME_REJECTED);
    }
    watch(context, run);
}

/* Questions */

static int add_question(Exercise *exercise, Question question)
{
    PUSH(exercise->arena, exercise->questions, question);
    return (int)exercise->questions.count - 1;
}

/* Nothing can be learnt from the links of the program itself, or from the saved state of the machine. */
static bool is_worth_asking(const Scene *scene, const SceneCell *cell)
{
    Role role = cell->row->role;
    bool is_in_program = cell->record == scene->snapshot->records.items;
    bool is_linkage = role == ROLE_OLD_SP || role == ROLE_RETURN || role == ROLE_GLOBAL_DISPLAY ||
                      role == ROLE_OLD_TOP || role == ROLE_PARAMETER_COUNT || role == ROLE_DISPLAY ||
                      role == ROLE_ACCESS || role == ROLE_SAVED_DISPLAY || role == ROLE_SEARCH_LINK;

    return role != ROLE_STATE && !(is_in_program && is_linkage);
}

static int ask_for_cell(const Examiner *examiner, const SceneCell *cell, const PictureRow *row,
                        const char *address)
{
    const Scenes *scenes = &examiner->scenes;
    Arena *arena = scenes->arena;
    Question question = {
        .label = arena_format(arena, "%s%s%s%s%s", cell->record ? record_name(scenes, cell->record) : "",
                              cell->record ? ": " : "", address, *address ? " " : "", row->label),
        .identity = arena_format(arena, "%" PRId64 " %s", cell->address, cell->row->name),
        .key = cell->row->value,
        .right = cell_answers(scenes, cell->address),
        .row = *row};

    explain_cell(scenes, cell, &question);
    return add_question(examiner->exercise, question);
}

/* If the addresses are blank, each heading asks where its record starts. The first one tells. */
static void ask_for_start(const Examiner *examiner, const PictureRow *heading, SheetRow *row)
{
    const Snapshot *snapshot = examiner->scenes.shown.snapshot;
    Arena *arena = examiner->scenes.arena;

    for (size_t i = 0; i < snapshot->records.count; i++) {
        const Record *record = &snapshot->records.items[i];

        if (record->first != heading->address)
            continue;

        const char *start = caption_address(arena, record->first), *sp = caption_address(arena, record->sp);
        Question question = {
            .label = arena_format(arena, _("%s: first address"), record_name(&examiner->scenes, record)),
            .identity = "start",
            .key = start,
            .rule = _("Count the cells of the older records."),
            .row = *heading};

        answers_add(arena, &question.right, start);
        question_explain(arena, &question, (Answers){&sp, 1, 1},
                         _("That is its SP, and not its first cell."));
        row->note = _("first address");
        if (i == 0)
            row->value = start;
        else
            row->question = add_question(examiner->exercise, question);
    }
}

static SheetRow make_row(const Examiner *examiner, const PictureRow *key, const PictureRow *blank)
{
    Exercise *exercise = examiner->exercise;
    bool is_heading = strncmp(blank->kind, "heading", strlen("heading")) == 0;
    const SceneCell *cell = key->count ? scene_cell(&examiner->scenes.shown, key->address) : NULL;
    SheetRow row = {.kind = blank->kind,
                    .address = cell ? address_text(exercise->arena, &exercise->style,
                                                   row_position(cell->row->address, cell->row->count))
                                    : "",
                    .label = blank->label,
                    .note = blank->note,
                    .value = blank->value,
                    .mark = blank->mark,
                    .question = NO_QUESTION};

    if (is_heading && exercise->style.blank & GROUP_ADDRESSES && !examiner->scenes.worksheet->has_bytes)
        ask_for_start(examiner, key, &row);
    if (!cell || !*key->value || *blank->value)
        return row;
    if (is_worth_asking(&examiner->scenes.shown, cell))
        row.question = ask_for_cell(examiner, cell, key, row.address);
    else
        row.value = key->value;
    return row;
}

static Outcome refuse_missed_place(Exercise *exercise, const ComparedRun *run)
{
    Arena *arena = exercise->arena;
    const char *reason =
        series_missing(&(PictureSeries){.arena = arena}, &(SeriesPlace){.location = exercise->location});

    return exercise_refuse(exercise,
                           arena_format(arena, "--stack-at=%s: %s%s%s", exercise->place, reason,
                                        *run->problem.first_line ? "\n" : "", run->problem.first_line));
}

static const char *instructions(const Exercise *exercise)
{
    const Location *location = &exercise->location;
    Text text = {.arena = exercise->arena};

    if (location->kind == LOCATION_LINE && !location->caller)
        text_format(&text, _("Fill in the picture as it is just before line %zu is run.\n"), location->line);
    else
        text_format(&text, _("Fill in the picture as it is when the run comes to %s.\n"), location->place);
    if (location->count > 1)
        text_format(&text, _("Take time number %zu that the run comes there.\n"), location->count);
    else
        text_add(&text, _("Take the first time that the run comes there.\n"));
    text_add(&text,
             _("For a link, write the address or the name of the record. For a return address, write the "
               "line. Write “none” for no address, and “?” for no value.\n"));
    return text_chars(&text);
}

Outcome ask_about_picture(Exercise *exercise)
{
    Arena *arena = exercise->arena;
    Examiner examiner = {.observer.notice = notice,
                         .exercise = exercise,
                         .languages = all_languages(arena),
                         .filled = exercise->style,
                         .scenes.arena = arena};
    Comparison asked;

    examiner.filled.blank = 0;
    examiner.filled.forms &= ~(unsigned)FORM_GRAPH; /* a sheet is a table */

    Outcome outcome =
        run_asked(exercise, (RunWatcher){.start = find_place_and_watch, .context = &examiner}, &asked);
    if (outcome != OUTCOME_DONE)
        return outcome;
    if (!examiner.scenes.shown.snapshot)
        return refuse_missed_place(exercise, asked.runs.items);
    outcome = run_alternatives(exercise, &asked, (RunWatcher){.start = watch, .context = &examiner},
                               &examiner.scenes.alternatives);
    if (outcome != OUTCOME_DONE)
        return outcome;
    for (size_t i = 0; i < examiner.key.count && exercise->questions.count <= MOST_QUESTIONS; i++)
        PUSH(arena, exercise->rows,
             make_row(&examiner, &examiner.key.items[i], &examiner.worksheet.items[i]));
    if (!exercise->questions.count)
        return exercise_refuse(exercise, _("the picture has none of the parts that --blank names"));
    if (exercise->questions.count > MOST_QUESTIONS)
        return exercise_refuse(
            exercise, arena_format(arena, _("an exercise can have at most %d blanks"), MOST_QUESTIONS));
    exercise->instructions = instructions(exercise);
    return OUTCOME_DONE;
}
