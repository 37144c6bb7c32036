/* help.h: the table of options as text, for a person and for the shell. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "base/text.h"

/* The text of --help, in lines of at most 80 columns. */
void help_text(Text *out);

/* The text of --list-options, which api/completion.bash reads. Each line has an option and then its values:
 * "--scope= static dynamic". The "=" says that it needs a value. */
void help_list(Text *out);

#endif
