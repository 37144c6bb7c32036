/* Text that is no symbol. The lexer makes one token of it, with a message that says what is wrong. */
#include <string.h>

#include "lang/algol/syntax/hints.h"
#include "lang/algol/syntax/lexer.h"
#include "lang/pasting.h"

/* If the keywords of the text have no quotes, then the writer meant the quotes as a string. */
static bool is_inside_quotes(const Lexer *lexer, int32_t character)
{
    if (!spelling_reserves_words(lexer->spelling))
        return is_letter(character) || character == ' ';
    return character != '\'' && character != '\n' && character != END_OF_TEXT;
}

/* For a word that is quoted or underlined. */
static const char *unknown_keyword(const Lexer *lexer, Span span)
{
    Arena *arena = lexer->reading->arena;
    const char *shown = span_excerpt(arena, span);
    Text letters = {.arena = arena};

    for (Cursor cursor = {span_text(span), 0}; cursor_peek(cursor) != END_OF_TEXT;) {
        int32_t character = cursor_next(&cursor);

        if (character != '\'' && character != '_' && character != UNDERLINE && character != NOT_UTF8)
            text_add_character(&letters, character);
    }
    if (lexer->spelling.has_classes && hint_simula_word(text_string(&letters)))
        return hint_simula_word(text_string(&letters));
    if (spelling_reserves_words(lexer->spelling) && spelling_word(text_chars(&letters), letters.length))
        return arena_format(arena, _("%s is marked as a keyword, but the first keyword of this text is not"),
                            shown);

    size_t first_word = strcspn(text_chars(&letters), " ");
    bool has_blank = first_word < letters.length;
    if (!spelling_reserves_words(lexer->spelling) && has_blank &&
        spelling_word(text_chars(&letters), first_word))
        return arena_format(arena, _("%s is not a keyword; each keyword has quotes of its own"), shown);
    if (spelling_reserves_words(lexer->spelling) || has_blank)
        return arena_format(arena, _("%s is neither a keyword nor a string; a string stands in \"…\""),
                            shown);

    Nearest nearest = {.wanted = text_chars(&letters)};
    for (const Word *word = common_symbols.words; !word->is_optional; word++)
        nearest_offer(&nearest, word->text);
    if (!nearest.best)
        return arena_format(arena, _("%s is not a keyword"), shown);
    return arena_format(
        arena, _("%s is not a keyword; did you mean %s?"), shown,
        spelling_show(arena, lexer->spelling, spelling_word(nearest.best, strlen(nearest.best))->kind));
}

void lexer_scan_unknown(Lexer *lexer, Token *token)
{
    Arena *arena = lexer->reading->arena;
    size_t start = lexer->cursor.offset;
    int32_t character = cursor_next(&lexer->cursor);
    Cursor ahead = lexer->cursor;

    token->kind = TOKEN_BAD;
    if (character == NOT_UTF8) {
        token->problem = not_utf8_message;
        return;
    }
    if (character == '\'') {
        while (is_inside_quotes(lexer, cursor_peek(ahead)))
            cursor_next(&ahead);
        if (cursor_take(&ahead, "'"))
            lexer->cursor = ahead;
    }
    if (character == '_') {
        while (is_letter(cursor_peek(lexer->cursor)))
            cursor_next(&lexer->cursor);
    }
    while (cursor_peek(lexer->cursor) == UNDERLINE) {
        ahead = lexer->cursor;
        cursor_next(&ahead);
        lexer->cursor = ahead;
        if (is_letter(cursor_next(&ahead)) && cursor_peek(ahead) == UNDERLINE)
            lexer->cursor = ahead;
    }

    Span span = {lexer->source, (uint32_t)start, (uint32_t)lexer->cursor.offset};
    const char *shown = span_excerpt(arena, span);
    Cursor second = {lexer->cursor.text, start};
    cursor_next(&second);
    if (second.offset < lexer->cursor.offset)
        token->problem = unknown_keyword(lexer, span);
    else if (character > ' ' && character < 0x7F)
        token->problem = arena_format(arena, _("'%s' is not a symbol of ALGOL 60 here"), shown);
    else
        token->problem =
            arena_format(arena, _("'%s' (U+%04X) is not a symbol of ALGOL 60"), shown, (unsigned)character);
}
