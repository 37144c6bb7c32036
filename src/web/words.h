/* words.h: every word that the playground shows by itself. Its scripts have none, so C's translation covers
 * them. */
#ifndef WEB_WORDS_H
#define WEB_WORDS_H

#include <jansson.h>

/* An object from keys to texts. The page fills in a name in braces, such as {file}. */
json_t *playground_words(void);

#endif
