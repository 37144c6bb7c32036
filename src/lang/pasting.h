/* pasting.h: messages for a text that was copied or saved together with something that is not the program. */
#ifndef LANG_PASTING_H
#define LANG_PASTING_H

#include "base/diag.h"

/* The message for NOT_UTF8 outside a comment. It is not translated yet. Report it once, and read no further.
 */
extern const char not_utf8_message[];

/* Call this for a text with syntax errors. If a Markdown fence or line numbers are the cause, it replaces all
 * the messages by one that says so, and returns true. */
bool explain_pasted_text(Diags *diags, const Source *source);

#endif
