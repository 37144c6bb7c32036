/* words.h: every word that the stepper shows by itself. Its scripts have none, so C's translation covers
 * them. */
#ifndef VIEW_PAGE_WORDS_H
#define VIEW_PAGE_WORDS_H

#include <jansson.h>

/* An object from keys to texts. The stepper fills in a name in braces, such as {line}. */
json_t *stepper_words(void);

#endif
