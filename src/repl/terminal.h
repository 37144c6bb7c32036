/* terminal.h: line editing, history and completion, by GNU readline. Only for when standard input is a
 * terminal. Readline has one state per process, and so has this. */
#ifndef REPL_TERMINAL_H
#define REPL_TERMINAL_H

#include "repl/lines.h"

/* Adds to `words`, one on each line, what may follow the text `before`. False asks for file names instead. */
typedef bool Completer(void *context, String before, Text *words);

void terminal_open(Memory *memory, Completer *complete, void *context);
/* Adds what was typed or pasted, with a line end, to `text`. */
LineStatus terminal_read(const char *prompt, Text *text);
/* Makes all that was read since the last of these two calls one item of the history, or drops it. */
void terminal_remember(void);
void terminal_forget(void);
/* Puts an item into the history as if it had been typed. */
void terminal_add_history(const char *item);

#endif
