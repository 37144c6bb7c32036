/* image.h: the state of a machine between two entries, as lines of text. algol60-repl(7) gives the format.
 *
 * An image has the variables, the heap, the random numbers and the channels. It does not have the
 * declarations, which a saved session keeps as their text. It names each variable and never gives its
 * address. So a session can be loaded under another storage scheme, on top of other entries, and by a later
 * release.
 *
 * All of these functions run on the machine's stack. */
#ifndef REPL_IMAGE_H
#define REPL_IMAGE_H

#include "session/session.h"

typedef struct Image Image;

void image_write(Text *out, const Session *session);

/* An image is restored in three steps. The first only cuts the text into lines, and may run on any stack.
 * `is_partial` says that the text is the "values" of format 2, which has only the visible variables. */
Image *image_read(Arena *arena, Session *session, const Input *text, bool is_partial);
/* The second is for each saved unit in turn, in place of its run. */
void image_declare(Image *image, CompiledUnit *unit);
/* The third gives those units their values. It returns the number of the first damaged line, or 0. */
size_t image_restore(Image *image);

#endif
