/* questions.h: the commands that look at the names and the stack, from a stop or from between entries. */
#ifndef REPL_QUESTIONS_H
#define REPL_QUESTIONS_H

#include "repl/prompt.h"

Question ask_names, ask_where, ask_stack, ask_layout, ask_explain;
/* Sets a breakpoint. */
Question ask_break;
/* Each name that is declared, on a line of its own. */
Question ask_words;
/* Whether the argument is declared. It never complains. */
Question ask_declared;

/* The declaration that is visible by that name, or NULL. */
const Symbol *visible_symbol(const ProgramPoint *point, const char *name);

#endif
