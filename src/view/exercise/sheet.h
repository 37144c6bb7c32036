/* sheet.h: an exercise as the one JSON value that page/sheet.js shows. That file describes its fields. */
#ifndef VIEW_EXERCISE_SHEET_H
#define VIEW_EXERCISE_SHEET_H

#include <jansson.h>

#include "view/exercise/exercise.h"

/* Runs a finished exercise once more, to record it for the stepper. The caller owns `*sheet`, which is NULL
 * unless the outcome is OUTCOME_DONE. */
Outcome sheet_make(Exercise *exercise, json_t **sheet);

#endif
