/* lines.h: where entries come from, a line at a time: a text, a pipe or a terminal. */
#ifndef REPL_LINES_H
#define REPL_LINES_H

#include "base/text.h"

/* A text is (Lines){.name = name, .rest = text}. */
typedef struct {
    const char *name;
    String rest;     /* what has come and is not yet taken */
    String line;     /* the one in hand, without its end; valid until the next is taken */
    size_t number;   /* of that line */
    bool is_passage; /* written as a whole, so an entry may go on after a line at which it could end */
    struct Keyboard *keyboard; /* where more comes from, if anywhere */
} Lines;

/* Standard input, which the entries share with the program. The program takes it by whole lines,
 * so what it leaves of a line is never mistaken for an entry. */
typedef struct Keyboard {
    Lines lines;
    Text chunk; /* holds lines.rest */
    bool is_terminal, has_ended;
    char data[4096]; /* the line that the program is reading */
    size_t data_length, data_taken;
} Keyboard;

typedef enum { LINE_TAKEN, LINE_NONE, LINE_CANCELLED } LineStatus;

void keyboard_open(Keyboard *keyboard, Arena *arena);
/* A byte for the program, or EOF. */
int keyboard_read(Keyboard *keyboard);
/* Forgets the rest of the program's line if that is blank, or if the program has failed. */
void keyboard_settle(Keyboard *keyboard, bool has_failed);

/* The prompt is shown only by a terminal that has to be waited for. */
LineStatus lines_take(Lines *lines, const char *prompt);
void lines_put_back(Lines *lines);
/* The next line that has come and is not blank; empty if there is none. */
String lines_peek(const Lines *lines);

/* Without the blanks at both ends. */
String trimmed(String string);

#endif
