/* questions.h: what the two kinds of exercise share. Only this folder uses it. */
#ifndef VIEW_EXERCISE_QUESTIONS_H
#define VIEW_EXERCISE_QUESTIONS_H

#include "view/exercise/exercise.h"

enum { MOST_QUESTIONS = 100 };

/* One of the runs that are asked about, with one rule changed. */
typedef struct {
    size_t asked;
    const char *cause; /* "That is the result by reference." */
    ComparedRun *run;
} Alternative;

typedef VECTOR(Alternative) Alternatives;

/* Each adds its rows and questions. */
Outcome ask_about_results(Exercise *exercise);
Outcome ask_about_picture(Exercise *exercise);

/* Runs the variants of the request. */
Outcome run_asked(Exercise *exercise, RunWatcher watcher, Comparison *asked);
/* The watcher sees the runs in the order of the alternatives. */
Outcome run_alternatives(Exercise *exercise, const Comparison *asked, RunWatcher watcher,
                         Alternatives *alternatives);

/* English, and each language that the command has. */
typedef VECTOR(const Language *) Languages;
Languages all_languages(Arena *arena);

/* Adds the answer, unless it is empty or there already. */
void answers_add(Arena *arena, Answers *answers, const char *answer);
/* Gives these answers a cause, unless they have one. */
void question_explain(Arena *arena, Question *question, Answers answers, const char *cause);

/* Notes why the request is no exercise, and returns the outcome for that. */
Outcome exercise_refuse(Exercise *exercise, const char *problem);

#endif
