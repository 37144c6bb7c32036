/* exercise.h: questions about a run, with their key and the likely causes of wrong answers.
 *
 * An exercise is a command with something left blank. With a place, the student fills in a picture of the
 * stack. Without one, the student predicts the result of each run. The key comes from running the program.
 * The causes come from running it again under every other rule, and from the other cells of the picture.
 *
 *     request ──→ exercise_make ──→ questions ──→ sheet.h: a page for the student
 *                                             └─→ marks.h: a table for the teacher
 *
 * So each question is a table of answers, and to mark one is only to look it up. That is why a page without
 * the interpreter gives the same marks as the command. Everything lives in the caller's arena. */
#ifndef VIEW_EXERCISE_EXERCISE_H
#define VIEW_EXERCISE_EXERCISE_H

#include "debug/location.h"
#include "session/compare.h"
#include "view/stack/picture.h"

typedef VECTOR(const char *) Answers;

typedef struct {
    const char *answer, *cause;
} WrongAnswer;

typedef struct {
    const char *label;         /* it names the question outside its row: "R #2: access link" */
    const char *identity;      /* the same in every human language */
    const char *key;           /* the answer that a student is shown */
    Answers right;             /* in every human language; the first is the key in English */
    VECTOR(WrongAnswer) wrong; /* the likeliest cause comes first */
    const char *rule;          /* it follows every wrong answer; or "" */
    size_t run;                /* of a prediction: the index of its variant */
    bool is_about_end;         /* of that run, and not about its output */
    PictureRow row;            /* of a picture: the cell, or the heading of the record, with its value */
} Question;

enum { NO_QUESTION = -1 };

/* A row of what the student sees. */
typedef struct {
    const char *kind; /* as in a picture */
    const char *address, *label, *note, *value, *mark;
    int question; /* its index, or NO_QUESTION */
} SheetRow;

typedef struct {
    /* The caller fills in these. */
    Arena *arena;
    CompareRequest request; /* without variants, there is one run */
    SnapshotStyle style;    /* its `blank` says what is asked */
    const char *place;      /* NULL for a prediction */
    Text input;             /* the host's input is added to this, */
    bool has_all_input;     /* unless this is set */

    const char *problem; /* why there are no questions; NULL if the host has been told */
    const char *instructions;
    size_t line; /* of the place */
    Location location;
    VECTOR(SheetRow) rows;
    VECTOR(Question) questions;
    /* A hash of the questions and their key. It does not depend on comments, names of files or languages. */
    const char *fingerprint;

    Host host; /* the caller's; the request gets one that repeats the input */
    size_t input_position;
} Exercise;

/* Runs the program, with limits and without files. There are questions only if it returns OUTCOME_DONE. */
Outcome exercise_make(Exercise *exercise);

/* A request for another run of a finished exercise. It reads the same input, and gives no messages. */
CompareRequest exercise_again(Exercise *exercise);

#endif
