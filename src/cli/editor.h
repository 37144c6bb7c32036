/* editor.h: runs the user's text editor for :edit. A function that fails says why, and returns false. */
#ifndef CLI_EDITOR_H
#define CLI_EDITOR_H

#include "base/text.h"

bool editor_edit_file(Arena *arena, const char *path);
/* Replaces the text with the edited text, which lives in the arena. */
bool editor_edit_text(Arena *arena, String *text);

#endif
