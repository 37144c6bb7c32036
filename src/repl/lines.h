/* lines.h: the lines that entries are made of. They come from a text or from the REPL's host. */
#ifndef REPL_LINES_H
#define REPL_LINES_H

#include "repl/repl.h"

/* The lines of a text are (Lines){.name = name, .rest = text}. A line ends with LF, CR LF or CR. */
typedef struct {
    const char *name;
    String rest;      /* the text that has arrived and is not taken yet */
    String line;      /* the current line, without its end; it is valid until the next is taken */
    size_t number;    /* of the current line */
    bool reads_ahead; /* a file or a paste: the next line can continue an entry that looks complete */
    struct SharedInput *input; /* where more lines come from, or NULL */
} Lines;

/* The host's input, which both the REPL and the running program read. The program takes whole lines from it,
 * so the REPL never mistakes the rest of the program's line for an entry. */
typedef struct SharedInput {
    const ReplHost *host;
    Lines lines;
    Text arrived;    /* it holds lines.rest */
    Text typed;      /* the lines of the next item of the history */
    char data[4096]; /* the line that the program is reading */
    size_t data_length, data_taken;
} SharedInput;

void shared_input_open(SharedInput *input, Arena *arena, const ReplHost *host);
/* A byte for the program, or EOF. */
int shared_input_read(SharedInput *input);
/* After a run: drops the rest of the program's line if that is blank, or if the run has failed. */
void shared_input_end_run(SharedInput *input, bool has_failed);
/* Makes one item of the history from all lines since the last call of these two, or drops the lines. */
void shared_input_remember(SharedInput *input);
void shared_input_forget(SharedInput *input);

/* The host shows the prompt only if it has to wait for the line. */
LineStatus lines_take(Lines *lines, const char *prompt);
void lines_put_back(Lines *lines);
/* The next line that has arrived and is not blank. It is empty if there is none. */
String lines_peek(const Lines *lines);

/* Without the blanks at both ends. */
String trimmed(String string);
bool starts_with(String string, const char *start);

#endif
