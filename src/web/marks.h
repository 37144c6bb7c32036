/* marks.h: what the editor shows in a program's text. The interpreter's own lexer and checker find it, so the
 * page knows no spelling and no rule of the language. */
#ifndef WEB_MARKS_H
#define WEB_MARKS_H

#include <jansson.h>

#include "session/session.h"

/* {"tokens": [[from, to, style], …], "problems": [{"from", "to", "severity", "message"}, …],
 *  "looks_like": the name of the language in which the text plainly is, or null}
 * Places count UTF-16 units, as JavaScript does. */
json_t *editor_marks(Arena *arena, const Settings *settings, const Input *input);

#endif
