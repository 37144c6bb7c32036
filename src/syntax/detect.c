#include "syntax/detect.h"

#include "syntax/cursor.h"
#include "syntax/literal.h"

static bool decides(const Word *word, KeywordStyle style, bool is_entry)
{
    if (is_entry)
        return !word->is_optional || style >= KEYWORDS_QUOTED;
    return word->kind == TOKEN_BEGIN || word->kind == TOKEN_COMMENT || word->kind == TOKEN_PROCEDURE;
}

/* A quote in a comment opens no string. */
static bool has_semicolon(Cursor cursor)
{
    for (bool in_comment = false;;) {
        Cursor ahead = cursor;
        const Word *word = cursor_take_word(&ahead, KEYWORDS_QUOTED);

        if (word && word->kind == TOKEN_COMMENT)
            in_comment = true;
        else if (cursor_take(&ahead, ".,"))
            in_comment = false;
        if (!in_comment && literal_skip_string(&cursor))
            continue;
        int32_t character = cursor_next(&cursor);
        if (character == ';' || character == END_OF_TEXT)
            return character == ';';
    }
}

static bool starts_in_upper_case(Cursor cursor)
{
    cursor_take(&cursor, "'");
    cursor_next(&cursor); /* the first letter is no guide: Boolean */
    while (cursor_peek(cursor) == UNDERLINE || is_blank(cursor_peek(cursor)))
        cursor_next(&cursor);
    return cursor_peek(cursor) < 'a';
}

Spelling detect_spelling(String text, bool is_entry)
{
    Cursor cursor = {text, 0};

    if (cursor_take_bytes(&cursor, "#!"))
        cursor_skip_line(&cursor);
    while (cursor_peek(cursor) != END_OF_TEXT) {
        for (KeywordStyle style = KEYWORDS_LOWER; style <= KEYWORDS_UNDERLINED; style++) {
            Cursor ahead = cursor;
            const Word *word = cursor_take_word(&ahead, style);

            if (word && decides(word, style, is_entry)) {
                bool is_dotted = style == KEYWORDS_QUOTED && !has_semicolon((Cursor){text, 0});

                return (Spelling){style, starts_in_upper_case(cursor), is_dotted};
            }
        }
        if (is_entry && literal_skip_string(&cursor))
            continue;
        if (!is_letter(cursor_next(&cursor)))
            continue;
        /* The rest of a name, up to an underlined letter. */
        for (Cursor ahead = cursor; is_name_part(cursor_next(&ahead)) && cursor_peek(ahead) != UNDERLINE;)
            cursor = ahead;
    }
    return (Spelling){.style = KEYWORDS_LOWER};
}
