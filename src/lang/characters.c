#include "lang/characters.h"

#include <string.h>
#include <utf8proc.h>

enum { ZERO_WIDTH_SPACE = 0x200B, BYTE_ORDER_MARK = 0xFEFF };

static bool is_in_categories(int32_t character, utf8proc_category_t first, utf8proc_category_t last)
{
    return character >= 0x80 && utf8proc_category(character) >= first && utf8proc_category(character) <= last;
}

/* The ASCII character that a Chinese keyboard or a typesetter has replaced by this one. */
static int32_t plain_form(int32_t character)
{
    static const struct {
        int32_t written, plain;
    } forms[] = {
        {U'−', '-'}, {U'∗', '*'},  {U'∕', '/'},  {U'⁄', '/'},  {U'∶', ':'},  {U'∣', '|'},  {U'ˆ', '^'},
        {U'˜', '~'}, {U'【', '['}, {U'】', ']'}, {U'《', '<'}, {U'》', '>'}, {U'。', '.'},
    };

    if (character >= (int32_t)U'！' && character <= (int32_t)U'～')
        return character - (int32_t)U'！' + '!';
    if (character >= (int32_t)U'‐' && character <= (int32_t)U'―') /* the hyphens and dashes */
        return '-';
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (forms[i].written == character)
            return forms[i].plain;
    }
    return character;
}

/* Unicode's format characters only guide the layout of a page. Two of them separate words. */
static bool is_invisible(int32_t character)
{
    return is_in_categories(character, UTF8PROC_CATEGORY_CF, UTF8PROC_CATEGORY_CF) &&
           character != ZERO_WIDTH_SPACE && character != BYTE_ORDER_MARK;
}

int32_t cursor_next_exact(Cursor *cursor)
{
    return cursor->offset < cursor->text.length ? string_next(cursor->text, &cursor->offset) : END_OF_TEXT;
}

/* An invisible character goes with the character before it. So does a second underline. */
int32_t cursor_next_wide(Cursor *cursor)
{
    int32_t character = cursor_next_exact(cursor);

    for (Cursor ahead = *cursor;; *cursor = ahead) {
        int32_t next = cursor_next_exact(&ahead);

        if (!is_invisible(next) && !(next == UNDERLINE && character == UNDERLINE))
            return character < 0x80 ? character : plain_form(character);
    }
}

bool is_blank(int32_t character)
{
    return character == ' ' || (character >= '\t' && character <= '\r') ||
           is_in_categories(character, UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP) ||
           is_in_categories(character, UTF8PROC_CATEGORY_CF, UTF8PROC_CATEGORY_CF);
}

bool is_letter(int32_t character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           character == '_' || is_in_categories(character, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LO);
}

/* An accent belongs to its letter. An underline marks a keyword in old texts. */
bool is_name_part(int32_t character)
{
    return is_letter(character) || is_digit(character) ||
           (character != UNDERLINE &&
            is_in_categories(character, UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_MC));
}

static bool is_curly_quote(int32_t character)
{
    return character >= (int32_t)U'‘' && character <= (int32_t)U'‟';
}

int32_t quote_kind(int32_t character)
{
    if (is_curly_quote(character))
        return character < (int32_t)U'“' ? '\'' : '"';
    character = plain_form(character);
    return character == '\'' || character == '"' ? character : 0;
}

bool quote_closes(int32_t opening, int32_t character)
{
    return character == opening || (is_curly_quote(opening) && is_curly_quote(character) &&
                                    quote_kind(opening) == quote_kind(character));
}

void cursor_skip_blanks(Cursor *cursor)
{
    for (Cursor ahead = *cursor; is_blank(cursor_next(&ahead)); *cursor = ahead) {
        /* A writer may underline two keywords and also the blank between them. */
        if (cursor_peek(ahead) == UNDERLINE)
            cursor_next(&ahead);
    }
}

void cursor_skip_line(Cursor *cursor)
{
    while (cursor->offset < cursor->text.length && cursor->text.bytes[cursor->offset] != '\n')
        cursor->offset++;
}

bool cursor_take_text(Cursor *cursor, const char *text)
{
    Cursor ahead = *cursor;

    for (Cursor wanted = {string_of(text), 0}; wanted.offset < wanted.text.length;) {
        if (cursor_next(&ahead) != cursor_next(&wanted))
            return false;
    }
    *cursor = ahead;
    return true;
}

bool cursor_take_bytes(Cursor *cursor, const char *bytes)
{
    size_t length = strlen(bytes);

    if (cursor->text.length - cursor->offset < length ||
        memcmp(cursor->text.bytes + cursor->offset, bytes, length) != 0)
        return false;
    cursor->offset += length;
    return true;
}

static bool is_ascii(String text)
{
    for (size_t i = 0; i < text.length; i++) {
        if ((uint8_t)text.bytes[i] >= 0x80)
            return false;
    }
    return true;
}

/* This is Unicode's form NFKC, except that several accents on one letter keep their order. */
String name_normalized(Arena *arena, String name)
{
    enum { MOST_PARTS = 18 }; /* of one character, as Unicode guarantees */
    const utf8proc_option_t form = UTF8PROC_STABLE | UTF8PROC_COMPAT | UTF8PROC_COMPOSE;
    VECTOR(int32_t) characters = {0};

    if (is_ascii(name))
        return name;
    for (Cursor cursor = {name, 0}; is_name_part(cursor_peek(cursor));) {
        int32_t parts[MOST_PARTS];
        utf8proc_ssize_t count = utf8proc_decompose_char(cursor_next(&cursor), parts, MOST_PARTS, form, NULL);

        for (utf8proc_ssize_t i = 0; i < count; i++)
            PUSH(arena, characters, parts[i]);
    }
    PUSH(arena, characters, 0); /* room for the NUL that utf8proc_reencode adds */

    utf8proc_ssize_t length =
        utf8proc_reencode(characters.items, (utf8proc_ssize_t)characters.count - 1, form);
    return (String){(const char *)characters.items, (size_t)length};
}

String cursor_take_name(Cursor *cursor, Arena *arena)
{
    size_t start = cursor->offset;

    while (is_name_part(cursor_peek(*cursor)))
        cursor_next(cursor);
    return name_normalized(arena, (String){cursor->text.bytes + start, cursor->offset - start});
}
