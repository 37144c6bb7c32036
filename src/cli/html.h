/* html.h: --html, which runs a program and writes the page that steps through the run. */
#ifndef CLI_HTML_H
#define CLI_HTML_H

#include "cli/options.h"

/* Returns the exit status: the program's own, or with --compare 0 if there is a page.
 * A program that is rejected leaves the file as it was. */
int html_program(Arena *arena, const Options *options, const Input *inputs);

#endif
