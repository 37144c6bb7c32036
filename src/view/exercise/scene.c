#include "view/exercise/scene.h"

#include <string.h>

#include "view/stack/caption.h"

static void add_cells(Arena *arena, Scene *scene, Rows rows, const Record *record, int64_t origin)
{
    for (size_t i = 0; i < rows.count; i++)
        PUSH(arena, scene->cells, (SceneCell){origin + rows.items[i].address, &rows.items[i], record});
}

Scene scene_take(Arena *arena, const Event *event, SnapshotStyle style)
{
    const Snapshot *snapshot =
        snapshot_take(arena, event->origin->machine, event->origin->point, event->sp, style);
    Scene scene = {.snapshot = snapshot};

    add_cells(arena, &scene, snapshot->statics, NULL, 0);
    for (size_t i = 0; i < snapshot->records.count; i++)
        add_cells(arena, &scene, snapshot->records.items[i].rows, &snapshot->records.items[i], 0);
    add_cells(arena, &scene, snapshot->display, NULL, DISPLAY_ORIGIN);
    add_cells(arena, &scene, snapshot->results, NULL, 0);
    for (size_t i = 0; i < snapshot->heap.pieces.count; i++)
        add_cells(arena, &scene, snapshot->heap.pieces.items[i].rows, NULL, 0);
    return scene;
}

const SceneCell *scene_cell(const Scene *scene, int64_t address)
{
    for (size_t i = 0; i < scene->cells.count; i++) {
        const SceneCell *cell = &scene->cells.items[i];

        if (cell->address <= address && address < cell->address + (int64_t)cell->row->count)
            return cell;
    }
    return NULL;
}

/* The names of records */

/* The title of a whole picture ends with the level. */
static const char *name_in_title(Arena *arena, const Snapshot *snapshot, const Record *record)
{
    const char *comma = snapshot->style.show ? NULL : strrchr(record->title, ',');

    return comma ? arena_copy(arena, record->title, (size_t)(comma - record->title)) : record->title;
}

static const Record *record_at(const Snapshot *snapshot, int64_t sp)
{
    for (size_t i = 0; i < snapshot->records.count; i++) {
        if (snapshot->records.items[i].sp == sp)
            return &snapshot->records.items[i];
    }
    return NULL;
}

const char *record_name(const Scenes *scenes, const Record *record)
{
    const Record *shown = record_at(scenes->worksheet, record->sp);

    return shown ? name_in_title(scenes->arena, scenes->worksheet, shown) : record->procedure;
}

/* A link may be written as an address, or as any name that only its record has. */
static Answers record_answers(const Scenes *scenes, int64_t sp)
{
    Answers answers = {0};

    answers_add(scenes->arena, &answers, caption_address(scenes->arena, sp));
    for (size_t i = 0; i < scenes->forms.count; i++) {
        const Snapshot *snapshot = scenes->forms.items[i].snapshot;
        const Record *record = record_at(snapshot, sp);
        size_t titles = 0, procedures = 0;

        for (size_t j = 0; record && j < snapshot->records.count; j++) {
            titles += strcmp(snapshot->records.items[j].title, record->title) == 0;
            procedures += strcmp(snapshot->records.items[j].procedure, record->procedure) == 0;
        }
        if (titles == 1)
            answers_add(scenes->arena, &answers, name_in_title(scenes->arena, snapshot, record));
        if (procedures == 1)
            answers_add(scenes->arena, &answers, record->procedure);
    }
    return answers;
}

/* The values of cells */

static bool is_link(const Row *row)
{
    return row->pointer == POINTER_CONTROL || row->pointer == POINTER_DISPLAY ||
           row->pointer == POINTER_SEARCH || row->pointer == POINTER_ENVIRONMENT;
}

static bool is_pointer(const Row *row)
{
    return row->pointer == POINTER_DATA || row->pointer == POINTER_REFERENCE;
}

static void add_value(Arena *arena, Answers *answers, const Row *row)
{
    static const char *const no_address[] = {"none", "nil", "null", "NULL"};
    const char *digits = row->value + strcspn(row->value, "0123456789");

    answers_add(arena, answers, row->value);
    if (is_pointer(row))
        answers_add(arena, answers, row->target);
    /* "line 9" and "3 cells" */
    if (row->role == ROLE_RETURN || row->is_piece)
        answers_add(arena, answers, arena_copy(arena, digits, strspn(digits, "0123456789")));
    for (size_t i = 0; i < COUNT_OF(no_address); i++) {
        for (size_t j = 0; strcmp(row->value, no_address[i]) == 0 && j < COUNT_OF(no_address); j++)
            answers_add(arena, answers, no_address[j]);
    }
}

/* "" unless the cell is in the picture, and no other cell has its label. */
static const char *label_at(const Scene *scene, int64_t address)
{
    const SceneCell *cell = scene_cell(scene, address);

    for (size_t i = 0; cell && i < scene->cells.count; i++) {
        if (&scene->cells.items[i] != cell && strcmp(scene->cells.items[i].row->label, cell->row->label) == 0)
            return "";
    }
    return cell && cell->record && !row_is_fold(cell->row) ? cell->row->label : "";
}

Answers cell_answers(const Scenes *scenes, int64_t address)
{
    Answers answers = {0};

    for (size_t i = 0; i < scenes->forms.count; i++) {
        const SceneCell *cell = scene_cell(&scenes->forms.items[i], address);

        if (!cell || row_is_fold(cell->row))
            continue;
        add_value(scenes->arena, &answers, cell->row);
        if (is_pointer(cell->row))
            answers_add(scenes->arena, &answers, label_at(&scenes->forms.items[i], cell->row->points_to));

        Answers names = is_link(cell->row) ? record_answers(scenes, cell->row->points_to) : (Answers){0};
        for (size_t j = 0; j < names.count; j++)
            answers_add(scenes->arena, &answers, names.items[j]);
    }
    return answers;
}

/* The causes of wrong answers */

static bool is_access_link(const Scenes *scenes, const SceneCell *cell)
{
    return cell->row->role == ROLE_ACCESS ||
           (cell->row->role == ROLE_DISPLAY && cell->record && is_link(cell->row) &&
            scenes->shown.snapshot->style.access_links);
}

static const char *rule_of(const Scenes *scenes, const SceneCell *cell)
{
    Role role = cell->row->role;

    if (is_access_link(scenes, cell))
        return arena_format(scenes->arena, _("The access link goes to the record that declares %s."),
                            cell->record->procedure);
    if (role == ROLE_OLD_SP)
        return _("The control link goes to the record of the caller.");
    if (role == ROLE_DISPLAY)
        return _("Each entry of a display goes to the visible record that has its level.");
    if (role == ROLE_SAVED_DISPLAY)
        return _("This cell keeps the entry of the display that the call has replaced.");
    if (role == ROLE_GLOBAL_DISPLAY)
        return _("This cell has the address of the display that the call has copied.");
    if (role == ROLE_RETURN)
        return _("The return address is the line of the call.");
    if (role == ROLE_TOP)
        return _("A TOP is the address of the last cell that its block uses, arrays included.");
    if (role == ROLE_OLD_TOP)
        return _("The old TOP is the last cell that was in use before the call.");
    if (cell->row->pointer == POINTER_ENVIRONMENT)
        return _("The environment is the record whose names that code sees.");
    return is_pointer(cell->row) ? _("This cell holds an address.") : "";
}

/* The other links of the same record, and then every other record. */
static void explain_link(const Scenes *scenes, const SceneCell *cell, Question *question)
{
    Arena *arena = scenes->arena;
    const Snapshot *snapshot = scenes->whole.snapshot;
    const Record *target = record_at(snapshot, cell->row->points_to);

    for (size_t i = 0; cell->record && i < scenes->whole.cells.count; i++) {
        const SceneCell *other = &scenes->whole.cells.items[i];

        if (!other->record || other->record->sp != cell->record->sp || !is_link(other->row))
            continue;
        question_explain(arena, question, record_answers(scenes, other->row->points_to),
                         other->row->pointer == POINTER_CONTROL ? _("That is the control link.")
                         : is_access_link(scenes, other)
                             ? _("That is the access link.")
                             : arena_format(arena, _("That is what %s holds."), other->row->label));
    }
    if (cell->record)
        question_explain(arena, question, record_answers(scenes, cell->record->sp),
                         _("That is this record itself."));
    for (size_t i = 0; i < snapshot->records.count; i++) {
        const Record *record = &snapshot->records.items[i];
        bool is_twin = target && strcmp(record->procedure, target->procedure) == 0;

        question_explain(
            arena, question, record_answers(scenes, record->sp),
            is_twin ? arena_format(arena, _("That is another activation of %s."), record->procedure)
                    : arena_format(arena, _("That is the record of %s."), record_name(scenes, record)));
    }
    if (target && !snapshot->has_bytes)
        question_explain(arena, question,
                         (Answers){&(const char *){caption_address(arena, target->first)}, 1, 1},
                         _("That is the first cell of the right record, but its SP points to another cell."));
}

static size_t record_index(const Scene *scene, const Record *record)
{
    return (size_t)(record - scene->snapshot->records.items);
}

/* Under another rule a cell of the stack may have another address, and a formal may have other parts. */
static bool is_counterpart(const Scenes *scenes, const SceneCell *cell, const Scene *scene,
                           const SceneCell *other)
{
    if (!cell->record || !other->record)
        return cell->address == other->address && cell->row->role == other->row->role;
    return record_index(&scenes->shown, cell->record) == record_index(scene, other->record) &&
           strcmp(cell->record->procedure, other->record->procedure) == 0 &&
           strcmp(cell->row->name, other->row->name) == 0 && cell->row->block == other->row->block &&
           (cell->row->role == ROLE_FORMAL || strcmp(cell->row->part, other->row->part) == 0);
}

static void explain_by_alternatives(const Scenes *scenes, const SceneCell *cell, Question *question)
{
    for (size_t i = 0; i < scenes->others.count; i++) {
        const Scene *scene = &scenes->others.items[i];

        for (const SceneCell *other = scene->cells.items;
             other && other < scene->cells.items + scene->cells.count; other++) {
            Answers answers = {0};

            if (row_is_fold(other->row) || is_link(other->row) || !is_counterpart(scenes, cell, scene, other))
                continue;
            add_value(scenes->arena, &answers, other->row);
            question_explain(scenes->arena, question, answers, scenes->alternatives.items[i].cause);
        }
    }
}

static void explain_by_namesakes(const Scenes *scenes, const SceneCell *cell, Question *question)
{
    for (size_t i = 0; i < scenes->whole.cells.count; i++) {
        const SceneCell *other = &scenes->whole.cells.items[i];

        if (other->record && cell->record && other->record->sp != cell->record->sp &&
            strcmp(other->row->label, cell->row->label) == 0)
            question_explain(scenes->arena, question, cell_answers(scenes, other->address),
                             arena_format(scenes->arena, _("That is the %s of %s."), other->row->label,
                                          record_name(scenes, other->record)));
    }
}

void explain_cell(const Scenes *scenes, const SceneCell *cell, Question *question)
{
    const Row *row = cell->row;
    bool is_data = row->role == ROLE_FORMAL || row->role == ROLE_LOCAL || row->role == ROLE_ELEMENT ||
                   row->role == ROLE_RESULT || row->role == ROLE_TEMPORARY || row->address >= HEAP_ORIGIN;

    question->rule = rule_of(scenes, cell);
    if (is_link(row))
        explain_link(scenes, cell, question);
    else if (is_data)
        explain_by_alternatives(scenes, cell, question);
    if (is_pointer(row))
        question_explain(scenes->arena, question, cell_answers(scenes, row->points_to),
                         _("That is the value of the cell that it points to."));
    explain_by_namesakes(scenes, cell, question);
}
