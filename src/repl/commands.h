/* commands.h: the lines that start with a colon. One table gives their names, help and completion. */
#ifndef REPL_COMMANDS_H
#define REPL_COMMANDS_H

#include "repl/prompt.h"
#include "repl/terminal.h"

/* Whether the line has the colon; or, at a stop, starts with a command's name and can be nothing else. */
bool command_is_meant(Repl *repl, String line);
/* Carries out the line in hand. */
Outcome command_run(Repl *repl, Lines *lines);
/* The context is the Repl. */
Completer command_complete;

#endif
