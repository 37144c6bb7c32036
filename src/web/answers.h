/* answers.h: what the playground asks of the interpreter, besides running the algol60 command itself.
 *
 * Each function takes a command line, as main does, and gives its answer as JSON. It gives NULL if the
 * options are wrong or nothing ran; standard error then says why. Each call gets a new instance of the
 * module, so nothing is freed. */
#ifndef WEB_ANSWERS_H
#define WEB_ANSWERS_H

/* What the editor shows in the text; see marks.h. */
char *web_check(int argc, char **argv);
/* Runs the program, and gives the recording that --html would put in its page. */
char *web_record(int argc, char **argv);
/* The same for an exercise: its sheet. */
char *web_exercise(int argc, char **argv);
/* The page's own words; see words.h. */
char *web_words(int argc, char **argv);
/* The tables of options and of languages, and the options of this command line that have no effect; see
 * menus.h. */
char *web_options(int argc, char **argv);
char *web_sources(int argc, char **argv);
char *web_idle(int argc, char **argv);

/* This one is asked of a prompt that waits for a line. It gives the words that may follow the text, one on
 * each line, or NULL if the name of a file may. */
const char *web_complete(const char *before);

#endif
