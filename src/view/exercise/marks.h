/* marks.h: marks the files in which students have saved their answers, as the rows of a CSV file.
 * algol60-exercises(7) has both formats. Only the name and the answers are taken from a student's file. */
#ifndef VIEW_EXERCISE_MARKS_H
#define VIEW_EXERCISE_MARKS_H

#include "view/exercise/exercise.h"

enum { LARGEST_ANSWERS_FILE = 1 << 20 };

/* Each adds one line to `out`, and works in its arena. */
void marks_add_heading(Text *out, const Exercise *exercise);
void marks_add_row(Text *out, const Exercise *exercise, const char *file, String contents);
/* For something that could not be read. */
void marks_add_skipped(Text *out, const Exercise *exercise, const char *file, const char *reason);

#endif
