/* words.h: lines of words with blanks between them, as a saved session has. */
#ifndef BASE_WORDS_H
#define BASE_WORDS_H

#include "base/text.h"

/* Adds a blank, and then any bytes as one word. A byte that would end the word becomes % and two hex digits.
 */
void text_add_word(Text *text, String bytes);

/* The rest of a line, which reading changes. A word that is missing or wrong sets `is_damaged`, and reads as
 * a harmless value. So a reader needs to test only once, at the end. */
typedef struct {
    char *rest;
    bool is_damaged;
} WordReader;

char *words_next(WordReader *words);
/* A word that text_add_word has written. A NUL follows its bytes. */
String words_string(WordReader *words);
/* It gives `low` if the word is no number from `low` to `high`. */
int64_t words_integer(WordReader *words, int64_t low, int64_t high);

#endif
