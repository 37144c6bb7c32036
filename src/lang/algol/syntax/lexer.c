#include "lang/algol/syntax/lexer.h"

#include <string.h>

#include "lang/algol/syntax/literal.h"

static bool take_section_end(const Lexer *lexer, Cursor *cursor)
{
    const Symbols *dialect = lexer->spelling.dialect;

    return dialect && dialect->section_end && cursor_take_bytes(cursor, dialect->section_end);
}

static bool at_program_end(const Lexer *lexer)
{
    Cursor ahead = lexer->cursor;

    return cursor_peek(ahead) == END_OF_TEXT || take_section_end(lexer, &ahead);
}

/* A title is a first section that has no keyword. */
static void skip_title(Lexer *lexer)
{
    for (Cursor ahead = lexer->cursor; !cursor_take_word(&ahead, lexer->spelling);) {
        if (take_section_end(lexer, &ahead)) {
            lexer->cursor = ahead;
            return;
        }
        if (cursor_next(&ahead) == END_OF_TEXT)
            return;
    }
}

Lexer lexer_start(Reading *reading, const Source *source, Spelling spelling)
{
    Lexer lexer = {reading, source, spelling, {source->text, 0}, TOKEN_SEMICOLON, {0}};

    reading->scratch.arena = reading->arena;
    if (cursor_take_bytes(&lexer.cursor, "#!"))
        cursor_skip_line(&lexer.cursor);
    cursor_skip_blanks(&lexer.cursor);
    if (cursor_take_bytes(&lexer.cursor, "#lang"))
        cursor_skip_line(&lexer.cursor);
    if (spelling.has_keywords && spelling.dialect && spelling.dialect->section_end)
        skip_title(&lexer);
    return lexer;
}

String lexer_data(const Lexer *lexer)
{
    Lexer rest = *lexer;

    if (!take_section_end(lexer, &rest.cursor))
        return (String){0};

    size_t start = rest.cursor.offset;
    while (!at_program_end(&rest))
        cursor_next(&rest.cursor);
    return (String){rest.cursor.text.bytes + start, rest.cursor.offset - start};
}

Lexer lexer_within(const Lexer *lexer, Span span)
{
    Lexer part = *lexer;

    part.cursor = (Cursor){{lexer->source->text.bytes, span.end}, span.start};
    part.previous = TOKEN_SEMICOLON;
    return part;
}

static bool is_declared(const Lexer *lexer, size_t start, size_t end)
{
    String text = {lexer->source->text.bytes + start, end - start};

    return names_intern(lexer->reading->names, text)->flags & NAME_DECLARED;
}

/* A word that is a symbol, and not a name, in this reading. */
static const Word *take_keyword(const Lexer *lexer, Cursor *cursor)
{
    Cursor ahead = *cursor;
    const Word *word = cursor_take_word(&ahead, lexer->spelling);

    if (word && word->is_optional && spelling_reserves_words(lexer->spelling)) {
        if (word->kind == TOKEN_CODE || word->kind == TOKEN_EOP)
            return NULL;
        lexer->reading->met_operator_word = true;
        if (!lexer->reading->operator_words || is_declared(lexer, cursor->offset, ahead.offset))
            return NULL;
    }
    if (word)
        *cursor = ahead;
    return word;
}

static bool at_name_part(const Lexer *lexer, Cursor cursor)
{
    int32_t character = cursor_next(&cursor);

    if (character == '_' && (spelling_styles(lexer->spelling) & STYLE(UNDERSCORED)))
        return false;
    return is_name_part(character) && cursor_peek(cursor) != UNDERLINE;
}

/* Blanks inside a name mean nothing, so the name continues to the next keyword or mark. */
static void scan_name(Lexer *lexer, Token *token)
{
    Text *text = &lexer->reading->scratch;

    text_truncate(text, 0);
    for (;;) {
        while (at_name_part(lexer, lexer->cursor))
            text_add_character(text, cursor_next(&lexer->cursor));

        Cursor ahead = lexer->cursor;
        cursor_skip_blanks(&ahead);
        if (!at_name_part(lexer, ahead) || take_keyword(lexer, &ahead))
            break;
        if (!token->first_word)
            token->first_word = (uint32_t)name_normalized(text->arena, text_string(text)).length;
        lexer->cursor = ahead;
    }
    token->kind = TOKEN_NAME;
    token->name = names_intern(lexer->reading->names, name_normalized(text->arena, text_string(text)));
}

static bool ends_operand(TokenKind kind)
{
    return kind == TOKEN_NAME || kind == TOKEN_INTEGER_NUMBER || kind == TOKEN_REAL_NUMBER ||
           kind == TOKEN_TRUE || kind == TOKEN_FALSE || kind == TOKEN_CLOSE || kind == TOKEN_CLOSE_BRACKET ||
           kind == TOKEN_NONE;
}

static bool scan_mark(Lexer *lexer, Token *token, const Mark *marks)
{
    int32_t first = cursor_peek(lexer->cursor);

    for (const Mark *mark = marks; mark && mark->text; mark++) {
        if ((first < 0x80 && mark->text[0] != first) ||
            (mark->styles && !(mark->styles >> lexer->spelling.style & 1)) ||
            !cursor_take(&lexer->cursor, mark->text))
            continue;
        token->kind =
            mark->before_operand && !ends_operand(lexer->previous) ? mark->before_operand : mark->kind;
        return true;
    }
    return false;
}

/* Chinese sentences often contain "；", so it ends a comment only at the end of a line. */
static bool take_comment_end(const Lexer *lexer, Cursor *cursor)
{
    Cursor ahead = *cursor;

    if (cursor_take_bytes(cursor, ";") || (lexer->spelling.has_no_semicolons && cursor_take(cursor, ".,")))
        return true;
    if (!cursor_take_bytes(&ahead, "；"))
        return false;
    while (cursor_peek(ahead) != '\n' && is_blank(cursor_peek(ahead)))
        cursor_next(&ahead);
    if (cursor_peek(ahead) != '\n' && cursor_peek(ahead) != END_OF_TEXT)
        return false;
    *cursor = ahead;
    return true;
}

/* Looks for a "；" in the GBK encoding at the end of a line. In UTF-8 these bytes do not end the comment, so
 * the next statement would be lost. The cursor goes back to the last byte, and the lexer rejects it. */
static bool back_to_gbk_semicolon(Cursor *cursor, size_t start)
{
    bool is_utf8 = true;

    for (Cursor ahead = {{cursor->text.bytes, cursor->offset}, start}; cursor_peek(ahead) != END_OF_TEXT;) {
        is_utf8 = cursor_next(&ahead) != NOT_UTF8 && is_utf8;
        if (!is_utf8 && cursor_peek(ahead) == '\n' &&
            memcmp(ahead.text.bytes + ahead.offset - 2, "\xA3\xBB", 2) == 0) {
            cursor->offset = ahead.offset - 1;
            return true;
        }
    }
    return false;
}

/* Stops before the symbol that ends the comment. */
static void skip_comment_text(Lexer *lexer)
{
    for (Cursor ahead = lexer->cursor;
         !take_comment_end(lexer, &ahead) && cursor_next(&ahead) != END_OF_TEXT;)
        lexer->cursor = ahead;
}

static bool at_end_of_end_comment(const Lexer *lexer, bool is_empty, bool is_ascii)
{
    Cursor ahead = lexer->cursor;

    if (at_program_end(lexer) || (is_ascii && cursor_peek(ahead) == ';') || take_comment_end(lexer, &ahead))
        return true;
    if (is_empty && spelling_is_for_cards(lexer->spelling) && cursor_take(&ahead, ".,"))
        return true;

    const Word *word = cursor_take_word(&ahead, lexer->spelling);
    return word && (word->kind == TOKEN_END || word->kind == TOKEN_ELSE ||
                    (word->kind == TOKEN_EOP && !spelling_reserves_words(lexer->spelling)));
}

/* Takes a whole word, so that the last letters of "progend" are not read as a keyword. */
static bool take_underlined_word(Cursor *cursor)
{
    size_t start = cursor->offset;

    if (cursor_take_word(cursor, (Spelling){.style = KEYWORDS_UNDERLINED}))
        return true;
    for (Cursor ahead = *cursor; is_letter(cursor_next(&ahead)) && cursor_next(&ahead) == UNDERLINE;)
        *cursor = ahead;
    return cursor->offset > start;
}

/* After end, everything up to the next ";", end or else is a comment. */
static Span skip_end_comment(Lexer *lexer)
{
    bool is_ascii = true;

    cursor_skip_blanks(&lexer->cursor);
    size_t start = lexer->cursor.offset;
    while (!at_end_of_end_comment(lexer, lexer->cursor.offset == start, is_ascii)) {
        if (lexer->spelling.style == KEYWORDS_UNDERLINED && take_underlined_word(&lexer->cursor))
            continue;

        int32_t character = cursor_next(&lexer->cursor);
        is_ascii = is_ascii && character < 0x80;
        while (spelling_reserves_words(lexer->spelling) && is_name_part(character) &&
               is_name_part(cursor_peek(lexer->cursor)))
            character = cursor_next(&lexer->cursor);
    }
    back_to_gbk_semicolon(&lexer->cursor, start);
    return (Span){lexer->source, (uint32_t)start, (uint32_t)lexer->cursor.offset};
}

/* If no operand stands before "power", it can only be a name. This may be its declaration. */
static bool is_misplaced_operator(const Lexer *lexer, const Word *word)
{
    return word->is_optional && spelling_reserves_words(lexer->spelling) && word->kind != TOKEN_NOT &&
           word->kind != TOKEN_PROCEDURE && !ends_operand(lexer->previous);
}

/* A dot before a letter selects an attribute. Before a digit it belongs to a number. */
static bool scan_class_symbol(Lexer *lexer, Token *token)
{
    Cursor after_dot = lexer->cursor;
    bool is_dot = cursor_take(&after_dot, ".");
    Cursor next = after_dot;

    cursor_skip_blanks(&next);
    if (!is_dot || !is_letter(cursor_peek(next)))
        return scan_mark(lexer, token, class_symbols.marks);
    lexer->cursor = after_dot;
    token->kind = TOKEN_DOT;
    return true;
}

static bool scan_dialect_symbol(Lexer *lexer, Token *token)
{
    const Symbols *dialect = lexer->spelling.dialect;

    if (!dialect)
        return false;
    if (literal_at_dialect_ten(lexer))
        return literal_scan_number(lexer, token);
    return literal_scan_string(lexer, token, dialect->quotes) || scan_mark(lexer, token, dialect->marks);
}

static void scan_common_symbol(Lexer *lexer, Token *token)
{
    if (is_letter(cursor_peek(lexer->cursor)) && at_name_part(lexer, lexer->cursor))
        scan_name(lexer, token);
    else if (!ends_operand(lexer->previous) && literal_at_raised_point(lexer->cursor))
        literal_scan_number(lexer, token);
    else if (!scan_mark(lexer, token, common_symbols.marks) &&
             !literal_scan_string(lexer, token, common_symbols.quotes) && !literal_scan_number(lexer, token))
        lexer_scan_unknown(lexer, token);
}

static void scan(Lexer *lexer, Token *token)
{
    Cursor after_word = lexer->cursor;
    bool may_be_word = !spelling_reserves_words(lexer->spelling) || is_letter(cursor_peek(after_word));
    const Word *word = may_be_word ? take_keyword(lexer, &after_word) : NULL;

    if (word && !is_misplaced_operator(lexer, word)) {
        token->kind = word->kind;
        lexer->cursor = after_word;
    } else if (at_program_end(lexer)) {
        token->kind = TOKEN_END_OF_TEXT;
    } else if (!(lexer->spelling.has_classes && scan_class_symbol(lexer, token)) &&
               !scan_dialect_symbol(lexer, token)) {
        scan_common_symbol(lexer, token);
    }
}

Token lexer_next(Lexer *lexer)
{
    Token token;

    lexer->comment = (Span){0};
    for (;;) {
        cursor_skip_blanks(&lexer->cursor);
        token = (Token){.span = {lexer->source, (uint32_t)lexer->cursor.offset, 0}};
        scan(lexer, &token);
        if (!token.span.end)
            token.span.end = (uint32_t)lexer->cursor.offset;
        if (token.kind != TOKEN_COMMENT)
            break;
        skip_comment_text(lexer);
        if (lexer->previous != TOKEN_SEMICOLON && lexer->previous != TOKEN_BEGIN)
            break;
        lexer->comment =
            (Span){lexer->source, lexer->comment.source ? lexer->comment.start : token.span.start,
                   (uint32_t)lexer->cursor.offset};
        if (back_to_gbk_semicolon(&lexer->cursor, token.span.end)) {
            lexer->comment = (Span){0}; /* in the right encoding it holds no statement */
            continue;
        }
        if (!take_comment_end(lexer, &lexer->cursor)) {
            token.kind = TOKEN_UNFINISHED;
            token.problem = N_("this comment has no ';' to end it");
            break;
        }
    }
    if (token.kind == TOKEN_END)
        token.comment = skip_end_comment(lexer);
    lexer->previous = token.kind;
    return token;
}

Span lexer_next_comment(Lexer *lexer)
{
    Token keyword = {0};

    cursor_skip_blanks(&lexer->cursor);
    scan(lexer, &keyword);

    uint32_t start = (uint32_t)lexer->cursor.offset;
    skip_comment_text(lexer);

    Span text = {lexer->source, start, (uint32_t)lexer->cursor.offset};
    take_comment_end(lexer, &lexer->cursor);
    return keyword.kind == TOKEN_COMMENT ? text : (Span){0};
}

void lexer_split_name(Lexer *lexer, Token *token, TokenKind kind)
{
    lexer->cursor.offset = token->span.start;
    while (at_name_part(lexer, lexer->cursor))
        cursor_next(&lexer->cursor);
    token->span.end = (uint32_t)lexer->cursor.offset;
    token->kind = lexer->previous = kind;
}

void lexer_split_denote(Lexer *lexer, Token *token)
{
    lexer->cursor.offset = token->span.start;
    lexer->spelling.has_classes = false;
    *token = lexer_next(lexer);
    lexer->spelling.has_classes = true;
}

bool lexer_take_delimiter(Lexer *lexer, Span close)
{
    Cursor ahead = {lexer->cursor.text, close.end};

    cursor_skip_blanks(&ahead);
    if (!is_letter(cursor_peek(ahead)))
        return false;
    while ((is_letter(cursor_peek(ahead)) && (cursor_peek(ahead) != '_' || at_name_part(lexer, ahead))) ||
           is_blank(cursor_peek(ahead)))
        cursor_next(&ahead);
    if (!cursor_take(&ahead, ":(") && !(spelling_is_for_cards(lexer->spelling) && cursor_take(&ahead, "..(")))
        return false;
    lexer->cursor = ahead;
    lexer->previous = TOKEN_COMMA;
    return true;
}
