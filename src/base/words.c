#include "base/words.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

void text_add_word(Text *text, String bytes)
{
    text_add(text, " ");
    for (size_t i = 0; i < bytes.length; i++) {
        unsigned char byte = (unsigned char)bytes.bytes[i];

        if (byte <= ' ' || byte == '%' || byte == ';')
            text_format(text, "%%%02x", byte);
        else
            text_add_bytes(text, &bytes.bytes[i], 1);
    }
}

char *words_next(WordReader *words)
{
    char *word = words->rest;

    words->is_damaged |= !*word;
    words->rest += strcspn(word, " ");
    if (*words->rest)
        *words->rest++ = '\0';
    return word;
}

String words_string(WordReader *words)
{
    char *word = words_next(words), *end = word;

    for (const char *next = word; *next; next++) {
        if (*next == '%' && isxdigit((unsigned char)next[1]) && isxdigit((unsigned char)next[2])) {
            *end++ = (char)strtol((char[]){next[1], next[2], '\0'}, NULL, 16);
            next += 2;
        } else {
            *end++ = *next;
        }
    }
    *end = '\0';
    return (String){word, (size_t)(end - word)};
}

int64_t words_integer(WordReader *words, int64_t low, int64_t high)
{
    char *end;

    errno = 0;

    int64_t number = strtoll(words_next(words), &end, 10);
    if (!*end && !errno && low <= number && number <= high)
        return number;
    words->is_damaged = true;
    return low;
}
