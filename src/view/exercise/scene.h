/* scene.h: the stack at the place of an exercise, and the ways in which a student may write what is in it.
 * Only this folder uses it. */
#ifndef VIEW_EXERCISE_SCENE_H
#define VIEW_EXERCISE_SCENE_H

#include "view/exercise/questions.h"

typedef struct {
    int64_t address; /* as in a picture */
    const Row *row;
    const Record *record; /* NULL outside the stack */
} SceneCell;

/* The cells of one snapshot, as one list. */
typedef struct {
    const Snapshot *snapshot;
    VECTOR(SceneCell) cells;
} Scene;

typedef struct {
    Arena *arena;
    Scene shown;               /* in the style of the exercise */
    const Snapshot *worksheet; /* the same with its blanks. Its names of records give no actual away. */
    Scene whole;               /* with the parts that this style leaves out */
    /* Both of those in each language, because a student may know the picture in any of these forms. */
    VECTOR(Scene) forms;
    Alternatives alternatives;
    VECTOR(Scene) others; /* for each alternative; one that has not come to the place has no cells */
} Scenes;

Scene scene_take(Arena *arena, const Event *event, SnapshotStyle style);
/* The row that holds this address, or NULL. */
const SceneCell *scene_cell(const Scene *scene, int64_t address);

/* "R #2", as the exercise shows it. */
const char *record_name(const Scenes *scenes, const Record *record);
/* The ways to write what a cell holds. The first is the value in English. */
Answers cell_answers(const Scenes *scenes, int64_t address);

/* Gives the question about this cell its rule and the causes of its wrong answers. */
void explain_cell(const Scenes *scenes, const SceneCell *cell, Question *question);

#endif
