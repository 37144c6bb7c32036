#include "lang/algol/syntax/detect.h"

#include "lang/algol/syntax/cursor.h"
#include "lang/algol/syntax/literal.h"

/* Whether the keyword before the cursor is only a string such as "end", or a negation such as !true. */
static bool has_other_meaning(const Word *word, KeywordStyle style, Cursor after)
{
    if (style == KEYWORDS_FLAGGED)
        return is_name_part(cursor_peek(after)) || word->is_optional || word->kind == TOKEN_TRUE ||
               word->kind == TOKEN_FALSE;
    cursor_skip_blanks(&after);

    int32_t next = cursor_peek(after);
    return style == KEYWORDS_DOUBLE_QUOTED &&
           (next == ')' || next == ',' || next == ';' || next == END_OF_TEXT);
}

static bool decides(const Word *word, KeywordStyle style, bool is_entry)
{
    if (is_entry)
        return !word->is_optional || style >= KEYWORDS_QUOTED;
    return word->kind == TOKEN_BEGIN || word->kind == TOKEN_COMMENT || word->kind == TOKEN_PROCEDURE;
}

/* A quote in a comment opens no string. */
static bool has_semicolon(Cursor cursor, KeywordStyle style)
{
    for (bool in_comment = false;;) {
        Cursor ahead = cursor;
        const Word *word = cursor_take_word(&ahead, (Spelling){.style = style});

        if (word && word->kind == TOKEN_COMMENT)
            in_comment = true;
        else if (cursor_take(&ahead, ".,"))
            in_comment = false;
        if (!in_comment && style == KEYWORDS_QUOTED && literal_skip_string(&cursor))
            continue;
        int32_t character = cursor_next(&cursor);
        if (character == ';' || character == END_OF_TEXT)
            return character == ';';
    }
}

static bool starts_in_upper_case(Cursor cursor)
{
    while (cursor_peek(cursor) == '_' || !is_letter(cursor_peek(cursor)))
        cursor_next(&cursor);
    cursor_next(&cursor); /* the first letter does not show the case, because of "Boolean" */
    while (cursor_peek(cursor) == UNDERLINE || cursor_peek(cursor) == '_' || is_blank(cursor_peek(cursor)))
        cursor_next(&cursor);
    return cursor_peek(cursor) < 'a';
}

static Spelling spelling_at(Cursor keyword, KeywordStyle style)
{
    static const Symbols *const usual_dialects[] = {[KEYWORDS_UNDERLINED] = &x1_symbols,
                                                    [KEYWORDS_DOUBLE_QUOTED] = &cdc_symbols,
                                                    [KEYWORDS_UNDERSCORED] = &kdf9_symbols,
                                                    [KEYWORDS_FLAGGED] = &kdf9_symbols};
    Spelling spelling = {.style = style, .has_keywords = true, .dialect = usual_dialects[style]};

    spelling.is_upper = starts_in_upper_case(keyword);
    spelling.has_no_semicolons =
        spelling_is_for_cards(spelling) && !has_semicolon((Cursor){keyword.text, 0}, style);
    return spelling;
}

Spelling spelling_with_dialect(Spelling spelling, const Symbols *dialect)
{
    if (dialect && (!spelling.has_keywords || (dialect->styles >> spelling.style & 1)))
        spelling.dialect = dialect;
    return spelling;
}

static Spelling detect(String text, bool is_entry, bool has_classes)
{
    Cursor cursor = {text, 0};

    if (cursor_take_bytes(&cursor, "#!"))
        cursor_skip_line(&cursor);
    while (cursor_peek(cursor) != END_OF_TEXT) {
        for (KeywordStyle style = KEYWORDS_LOWER; style <= KEYWORDS_FLAGGED; style++) {
            Cursor ahead = cursor;
            const Word *word =
                cursor_take_word(&ahead, (Spelling){.style = style, .has_classes = has_classes});

            if (word && decides(word, style, is_entry) && !has_other_meaning(word, style, ahead))
                return spelling_at(cursor, style);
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

Spelling detect_spelling(String text, bool is_entry)
{
    return detect(text, is_entry, false);
}

Spelling spelling_with_classes(Spelling spelling, String text)
{
    if (!spelling.has_keywords)
        spelling = spelling_with_dialect(detect(text, true, true), spelling.dialect);
    spelling.has_classes = true;
    return spelling;
}
