#include "lang/algol/syntax/cursor.h"

#include <string.h>

static bool is_ascii_letter(int32_t character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

bool cursor_take(Cursor *cursor, const char *mark)
{
    Cursor ahead = *cursor, wanted = {string_of(mark), 0};

    while (cursor_next(&ahead) == cursor_next(&wanted)) {
        if (wanted.offset == wanted.text.length) {
            *cursor = ahead;
            return true;
        }
        cursor_skip_blanks(&ahead);
    }
    return false;
}

typedef struct {
    char letters[LONGEST_WORD];
    size_t length;
} Letters;

static bool add_letter(Letters *word, int32_t character)
{
    if (!is_ascii_letter(character) || word->length == LONGEST_WORD)
        return false;
    word->letters[word->length++] = (char)character;
    return true;
}

static bool is_go(const Letters *word)
{
    return word->length == 2 && (word->letters[0] | 0x20) == 'g' && (word->letters[1] | 0x20) == 'o';
}

static const Word *find_word(const Letters *word, const Spelling *spelling)
{
    const Word *known = spelling_word(word->letters, word->length);

    if (!known && spelling->has_classes)
        known = spelling_word_in(class_symbols.words, word->letters, word->length);
    return known || !spelling->dialect
               ? known
               : spelling_word_in(spelling->dialect->words, word->letters, word->length);
}

/* Reads a whole word in a style that shows where the word ends. */
static bool read_word(Cursor *cursor, KeywordStyle style, Letters *word)
{
    int32_t quote = style == KEYWORDS_QUOTED ? '\'' : '"';

    if (style <= KEYWORDS_UPPER) {
        while (is_name_part(cursor_peek(*cursor))) {
            if (!add_letter(word, cursor_next(cursor)))
                return false;
        }
        return true;
    }
    if (cursor_next(cursor) != quote)
        return false;
    for (int32_t character; (character = cursor_next(cursor)) != quote;) {
        if (!is_blank(character) && !add_letter(word, character))
            return false;
    }
    return true;
}

static bool has_case(const Letters *word, KeywordStyle style)
{
    if (style > KEYWORDS_UPPER || (word->length == 7 && memcmp(word->letters, "Boolean", 7) == 0))
        return true;
    for (size_t i = 0; i < word->length; i++) {
        if ((word->letters[i] < 'a') != (style == KEYWORDS_UPPER))
            return false;
    }
    return true;
}

static const Word *take_whole_word(Cursor *cursor, KeywordStyle style, const Spelling *spelling)
{
    Cursor ahead = *cursor;
    Letters word = {0};

    if (!read_word(&ahead, style, &word))
        return NULL;
    if (is_go(&word)) {
        cursor_skip_blanks(&ahead);
        if (!read_word(&ahead, style, &word))
            return NULL;
    }

    const Word *known = find_word(&word, spelling);
    if (!known || !has_case(&word, style))
        return NULL;
    *cursor = ahead;
    return known;
}

/* Reads one letter of a keyword, with the mark that the style puts before or after it. */
static bool read_letter(Cursor *cursor, KeywordStyle style, Letters *word)
{
    if (style == KEYWORDS_UNDERLINED)
        return add_letter(word, cursor_next(cursor)) && cursor_next(cursor) == UNDERLINE;

    bool is_marked = cursor_take_bytes(cursor, style == KEYWORDS_FLAGGED ? "!" : "_");
    if (style == KEYWORDS_FLAGGED ? is_marked != (word->length == 0) && !is_go(word) : !is_marked)
        return false;
    return add_letter(word, cursor_next(cursor));
}

/* In the other styles nothing shows where a word ends, so this takes the longest known word. */
static const Word *take_longest_word(Cursor *cursor, KeywordStyle style, const Spelling *spelling)
{
    Cursor ahead = *cursor;
    Letters word = {0};
    const Word *longest = NULL;

    while (read_letter(&ahead, style, &word)) {
        const Word *known = find_word(&word, spelling);

        if (known) {
            longest = known;
            *cursor = ahead;
        }
        while (is_go(&word) && (is_blank(cursor_peek(ahead)) || cursor_peek(ahead) == UNDERLINE ||
                                cursor_take_bytes(&(Cursor){ahead.text, ahead.offset}, "_ ")))
            cursor_next(&ahead);
    }
    return longest;
}

const Word *cursor_take_word(Cursor *cursor, Spelling spelling)
{
    unsigned styles = spelling_styles(spelling);
    const Word *word = NULL;

    for (KeywordStyle style = KEYWORDS_LOWER; !word && styles >> style; style++) {
        bool shows_end = style <= KEYWORDS_UPPER || (CARD_STYLES >> style & 1);

        if (styles >> style & 1)
            word = (shows_end ? take_whole_word : take_longest_word)(cursor, style, &spelling);
    }
    return word;
}
